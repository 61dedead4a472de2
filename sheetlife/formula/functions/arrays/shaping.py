"""Functions that make an array, or give the elements of one another shape."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from sheetlife.formula.addresses import MAX_ROWS
from sheetlife.formula.functions.arrays.entries import of_arrays, table_of, turned
from sheetlife.formula.functions.coercion import as_numbers, finite, first_error, integers, is_lone
from sheetlife.formula.functions.entry import Context, Signature, Takes
from sheetlife.formula.functions.settings import ErrorResult, checked, whole_setting
from sheetlife.formula.operands import OMITTED, Operand, Reference, common, size
from sheetlife.formula.syntax.tree import ErrorValue
from sheetlife.formula.values import Values

_ONE = Values.of(1.0)
_NA = Values.of(ErrorValue.NA)


def _filled(context: Context, height: int, width: int, filler: Values, *others: Values) -> Values:
    """A new array, with as many members as the filler and the others need."""
    if max(height, width) > MAX_ROWS:
        raise ErrorResult(ErrorValue.NUM)
    members = max(values.shape[2] for values in (filler, *others))
    context.require_room(height * width, is_shared=members == 1)
    return filler[:1, :1].broadcast((height, width, members)).rearranged(np.copy)


def _sequence(
    context: Context,
    rows: Values,
    cols: Values = OMITTED,
    start: Values = OMITTED,
    step: Values = OMITTED,
) -> Values:
    height, width = (whole_setting(context, side, 1) for side in (rows, cols))
    start, step = (checked(as_numbers(context, _ONE if n is OMITTED else n)) for n in (start, step))
    if min(height, width) < 0 or max(height, width) > MAX_ROWS:
        raise ErrorResult(ErrorValue.VALUE)
    if not height * width:
        raise ErrorResult(ErrorValue.CALC)
    steps = _filled(context, height, width, step, start).number.reshape(height * width, -1)
    steps[0] = start.number.ravel()
    # Excel adds the step again and again, and its rounding noise with it.
    return finite(Values.numbers(steps.cumsum(axis=0).reshape(height, width, -1)))


def _transpose(context: Context, array: Operand) -> Values:
    return turned(1, table_of(context, array))


def _taken(length: int, count: int | None) -> range:
    lines = range(length)
    return lines if count is None else lines[count:] if count < 0 else lines[:count]


def _left_over(length: int, count: int | None) -> range:
    lines = range(length)
    return lines if count is None else lines[:count] if count < 0 else lines[count:]


def _part(
    keep: Callable[[int, int | None], range],
    context: Context,
    array: Operand,
    rows: Values,
    cols: Values = OMITTED,
) -> Operand:
    """TAKE and DROP. Of a range, the result is a reference."""
    source = array if isinstance(array, Reference) else table_of(context, array)
    down, across = (
        keep(common(lengths), None if count is OMITTED else whole_setting(context, count, 0))
        for lengths, count in zip(size(source), (rows, cols), strict=True)
    )
    if not down or not across:
        raise ErrorResult(ErrorValue.CALC)
    if isinstance(source, Values):
        return source[down.start : down.stop, across.start : across.stop]
    top, left = source.top, source.left
    return Reference(
        source.sheet, top + down[0], left + across[0], top + down[-1], left + across[-1]
    )


def _stacked(axis: int, context: Context, *arrays: Operand) -> Values:
    """VSTACK and HSTACK."""
    tables = [turned(axis, context.table(array)) for array in arrays]
    height, width = sum(t.shape[0] for t in tables), max(t.shape[1] for t in tables)
    result, top = _filled(context, height, width, _NA, *tables), 0
    for table in tables:
        result[top : top + table.shape[0], : table.shape[1]] = table
        top += table.shape[0]
    return turned(axis, result)


def _chosen(axis: int, context: Context, array: Operand, *choices: Operand) -> Values:
    """CHOOSEROWS and CHOOSECOLS."""
    table = turned(axis, table_of(context, array))
    lists = [as_numbers(context, context.table(choice)) for choice in choices]
    if any(1 not in each.shape[:2] for each in lists):
        raise ErrorResult(ErrorValue.VALUE)
    wanted = _stacked(0, context, *(each.reshape(-1, 1, each.shape[2]) for each in lists))
    lines, (height, width, members) = integers(wanted.number), table.shape
    checked(first_error(wanted))
    checked(first_error(wanted.where((lines == 0) | (np.abs(lines) > height), ErrorValue.VALUE)))
    context.require_room(len(lines) * width, is_shared=members == wanted.shape[2] == 1)
    return turned(axis, table[lines - (lines > 0), np.arange(width)[:, None], np.arange(members)])


def _wrapped(
    axis: int, context: Context, array: Operand, count: Values, filler: Values = OMITTED
) -> Values:
    """WRAPROWS and WRAPCOLS."""
    line, width = table_of(context, array), whole_setting(context, count, 0)
    if 1 not in line.shape[:2]:
        raise ErrorResult(ErrorValue.VALUE)
    if width < 1:
        raise ErrorResult(ErrorValue.NUM)
    if is_lone(array):
        return line
    line = line.reshape(-1, line.shape[2])
    height = -(-line.shape[0] // width)
    result = _filled(context, height, width, _NA if filler is OMITTED else filler, line[None])
    result = result.reshape(height * width, -1)
    result[: line.shape[0]] = line
    return turned(axis, result.reshape(height, width, -1))


def _expand(
    context: Context, array: Operand, rows: Values, cols: Values = OMITTED, filler: Values = OMITTED
) -> Values:
    table = table_of(context, array)
    old_height, old_width, _ = table.shape
    height, width = (
        whole_setting(context, rows, old_height),
        whole_setting(context, cols, old_width),
    )
    if height < old_height or width < old_width:
        raise ErrorResult(ErrorValue.VALUE)
    result = _filled(context, height, width, _NA if filler is OMITTED else filler, table)
    result[:old_height, :old_width] = table
    return result


_ARRAYS = Signature((), (Takes.ARRAY,))
_FIRST = range(1)

FUNCTIONS = {
    "CHOOSECOLS": of_arrays(partial(_chosen, 1), 2, 255, _ARRAYS, moves=_FIRST),
    "CHOOSEROWS": of_arrays(partial(_chosen, 0), 2, 255, _ARRAYS, moves=_FIRST),
    "DROP": replace(
        of_arrays(partial(_part, _left_over), 2, 3, moves=_FIRST), passes_references=True
    ),
    "EXPAND": of_arrays(_expand, 2, 4, moves=range(0, 4, 3)),
    "HSTACK": of_arrays(partial(_stacked, 1), 1, 254, _ARRAYS, moves=range(255)),
    "SEQUENCE": of_arrays(_sequence, 1, 4, Signature((), (Takes.VALUE,))),
    "TAKE": replace(of_arrays(partial(_part, _taken), 2, 3, moves=_FIRST), passes_references=True),
    "TRANSPOSE": of_arrays(_transpose, 1, 1, moves=_FIRST),
    "VSTACK": of_arrays(partial(_stacked, 0), 1, 254, _ARRAYS, moves=range(255)),
    "WRAPCOLS": of_arrays(partial(_wrapped, 1), 2, 3, moves=range(0, 3, 2)),
    "WRAPROWS": of_arrays(partial(_wrapped, 0), 2, 3, moves=range(0, 3, 2)),
}
