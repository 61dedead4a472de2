"""Functions that find a key in a range, and give its place or what stands beside it."""

from dataclasses import replace
from functools import partial

import numpy as np

from sheetlife.formula.functions.coercion import (
    aligned,
    as_numbers,
    as_truths,
    integers,
    is_lone,
    not_in_calc,
    require_one_error,
)
from sheetlife.formula.functions.entry import Context, Evaluator, Signature, Takes, of_ranges
from sheetlife.formula.functions.finding.searching import MISSING, Search
from sheetlife.formula.functions.settings import (
    ErrorResult,
    checked,
    may_fail,
    whole_setting,
)
from sheetlife.formula.obstacles import Obstacle
from sheetlife.formula.operands import OMITTED, Operand, Reference, Union, agreed, common, size
from sheetlife.formula.syntax.tree import ErrorValue
from sheetlife.formula.values import EMPTY, ERROR, TEXT, Ints, Values
from sheetlife.messages import message

_Table = Reference | Values
_LONGEST_KEY = 255
_YES = Values.of(1.0)
_FIRST = np.zeros(1, np.intp)
_WILDCARDS, _REGULAR_EXPRESSION = 2, 3
"""Modes of XMATCH and XLOOKUP."""


def _table(operand: Operand) -> _Table:
    if isinstance(operand, Union):
        raise ErrorResult(ErrorValue.VALUE)
    return checked(operand) if isinstance(operand, Values) and is_lone(operand) else operand


def _across(table: _Table, axis: int, place: Ints) -> _Table:
    """The row (axis 0) or the column (axis 1) at each member's place."""
    if isinstance(table, Values):
        lines = np.arange(table.shape[1 - axis])[:, None]
        index = (place, lines) if axis == 0 else (lines, place)
        values = table[(*index, np.arange(table.shape[2]))]
        return values[None] if axis == 0 else values[:, None]
    line = (table.top, table.left)[axis] + place
    return (
        replace(table, top=line, bottom=line)
        if axis == 0
        else replace(table, left=line, right=line)
    )


def _elements(context: Evaluator, table: _Table, axis: int, along: Ints, across: Ints) -> Values:
    """The cells so far along an axis and across it. Where either is MISSING, nothing is read."""
    down, right = (along, across) if axis == 0 else (across, along)
    if isinstance(table, Values):
        return table[down, right, np.arange(table.shape[2])]
    is_wanted = (down != MISSING) & (right != MISSING)
    return context.cells(
        table.sheet, (table.top + down) * is_wanted, (table.left + right) * is_wanted
    )


def _axis_of(line: _Table, otherwise: ErrorValue) -> int:
    """The axis along which a single column or row runs."""
    heights, widths = size(line)
    if agreed((heights > 1) & (widths > 1)):
        raise ErrorResult(otherwise)
    return int(agreed(widths > 1))


def _read(context: Context, line: _Table) -> tuple[Values, Ints]:
    """A line's cells, but perhaps not the empty ones at its end; and its true length."""
    values = line if isinstance(line, Values) else next(context.contents(line))
    return values.reshape(-1, values.shape[2]), np.maximum(*size(line))


def _places(context: Context, keys: Values, line: _Table, directions: Ints) -> Ints:
    """As MATCH finds them: an equal cell (direction 0), or one in a rising or a falling line."""
    cells, lengths = _read(context, line)
    keys = keys.broadcast(np.broadcast_shapes(keys.shape, directions.shape, lengths.shape))
    empty = keys.kind == EMPTY
    found = _places_of(context, keys.where(empty, 0.0), line, cells, lengths, directions)
    if empty.any():
        as_text = _places_of(context, keys.where(empty, ""), line, cells, lengths, directions)
        if (as_text != found).any() and context.in_calc():  # it seeks "", and Excel 0
            return as_text
    return found


def _places_of(
    context: Context, keys: Values, line: _Table, cells: Values, lengths: Ints, directions: Ints
) -> Ints:
    found = np.full(keys.shape, MISSING)
    for direction in np.unique(directions).tolist():
        own_keys = keys.where(directions != direction, ErrorValue.NA)
        search = Search(context, cells, own_keys, ordered=direction != 0)
        own = search.last_not_past(direction, lengths) if direction else search.matching()
        if isinstance(line, Values):
            search.refuse_odd_in_array(direction)
        elif not direction:
            own = search.or_as_numbers(own)
        found = np.where(own_keys.kind == ERROR, found, own)
    return found


def _unless_missing(context: Context, result: Values, found: Ints, table: _Table) -> Values:
    """Excel finds nothing in a lone value, but `{1}+0` is an array that looks like one here."""
    result = result.where(found == MISSING, ErrorValue.NA)
    if isinstance(table, Values) and is_lone(table):
        context.refuse(found != MISSING, Obstacle("unsure", message("functions.lone_value")))
        return result.where((found == MISSING) & (table.kind == TEXT), ErrorValue.VALUE)
    return result


def _as_keys(context: Context, keys: Values) -> Values:
    """Excel's older lookups seek no text of more than 255 characters."""
    not_in_calc(context, keys is OMITTED)
    if keys.is_plain:
        return keys
    is_long = keys.each(lambda key: isinstance(key, str) and len(key) > _LONGEST_KEY).number > 0
    return keys.where(is_long, ErrorValue.VALUE) if is_long.any() and context.in_excel() else keys


def _match(context: Context, keys: Values, array: Operand, mode: Values = _YES) -> Values:
    line = _table(array)
    _axis_of(line, ErrorValue.NA)
    keys, modes = aligned(_as_keys(context, keys), as_numbers(context, mode))
    found = _places(context, keys, line, np.sign(modes.number).astype(np.intp))
    return _unless_missing(context, Values.numbers(found + 1), found, line).unless_failed(
        keys, modes
    )


def _table_lookup(
    axis: int,
    context: Evaluator,
    keys: Values,
    array: Operand,
    nth: Values,
    is_sorted: Values = _YES,
) -> Values:
    """VLOOKUP and HLOOKUP."""
    table = _table(array)
    keys = _as_keys(context, keys)
    keys, nth, truths = aligned(keys, as_numbers(context, nth), as_truths(context, is_sorted))
    line = _across(table, 1 - axis, _FIRST)
    found = _places(context, keys, line, (truths.number != 0).astype(np.intp))
    across = integers(nth.number) - 1
    is_before, is_past = across < 0, across >= size(table)[1 - axis]
    result = _elements(context, table, axis, found, np.where(is_before | is_past, MISSING, across))
    misplaced = Values.of(None).where(is_before, ErrorValue.VALUE).where(is_past, ErrorValue.REF)
    result = _unless_missing(context, result.unless_failed(misplaced), found, table)
    require_one_error(context, keys, nth, truths)
    if not misplaced.is_plain and (found == MISSING).any() and context.in_calc():
        return result.unless_failed(truths, nth, misplaced, keys)  # it vets the place first
    return result.unless_failed(keys, nth, truths)


def _lookup(context: Evaluator, keys: Values, array: Operand, results: Operand = OMITTED) -> Values:
    """A table is searched along its longer side, and gives what is in its last row or column."""
    table = _table(array)
    heights, widths = size(table)
    axis = int(agreed(widths > heights))
    found = _places(context, keys, _across(table, 1 - axis, _FIRST), _FIRST + 1)
    if results is OMITTED:
        line = _across(table, 1 - axis, size(table)[1 - axis] - 1)
    else:
        line = _table(results)
        axis = _axis_of(line, ErrorValue.NA)
    is_past = found >= size(line)[axis]
    if isinstance(line, Reference):
        context.refuse(is_past, Obstacle("unsure", message("functions.short_results")))
    found = np.where(is_past, MISSING, found)
    result = _elements(context, line, axis, found, np.zeros((1, 1, 1), np.intp))
    return result.where(found == MISSING, ErrorValue.NA).unless_failed(keys)


def _x_places(context: Context, keys: Values, line: _Table, mode: Values, way: Values) -> Ints:
    """As XMATCH finds them. An empty key finds an empty cell, which is greater than any value."""
    not_in_calc(context, (keys.kind == EMPTY) | (not (mode.is_plain and way.is_plain)))
    side, direction = whole_setting(context, mode, 0), whole_setting(context, way, 1)
    is_halving, backwards = abs(direction) == 2, direction == -1
    if side == _REGULAR_EXPRESSION:
        raise Obstacle("unsure", message("functions.regular_expression"))
    if side not in (-1, 0, 1, _WILDCARDS) or abs(direction) not in (1, 2):
        raise ErrorResult(ErrorValue.VALUE)
    if side == _WILDCARDS and is_halving:
        raise ErrorResult(ErrorValue.VALUE)
    cells, lengths = _read(context, line)
    length = common(lengths)
    if cells.shape[0] < length:  # one empty cell stands for all that were not read
        cells = cells.rearranged(lambda array: np.pad(array, ((0, 1), (0, 0))))
    has_gaps = (cells.kind == EMPTY).any(axis=0)  # Calc takes some empty cells for 0
    not_in_calc(context, has_gaps & (keys.kind != ERROR) & (keys.holds(0.0) | (abs(side) == 1)))
    search = Search(context, cells, keys, ordered=is_halving or abs(side) == 1)
    search.refuse_numerals()
    if is_halving:
        found = search.nearest_in_sorted(side, direction // 2)
    elif side == _WILDCARDS:
        found = search.matching(backwards=backwards)
    else:
        found = search.nearest(side, backwards=backwards)
    found = np.where(keys.kind == ERROR, MISSING, found)
    return np.where(backwards & (found == cells.shape[0] - 1), length - 1, found)


def _xmatch(
    context: Context, keys: Values, array: Operand, mode: Values = OMITTED, way: Values = OMITTED
) -> Values:
    line = _table(array)
    _axis_of(line, ErrorValue.VALUE)
    found = _x_places(context, keys, line, mode, way)
    return Values.numbers(found + 1).where(found == MISSING, ErrorValue.NA).unless_failed(keys)


def _xlookup(
    context: Evaluator,
    keys: Values,
    array: Operand,
    results: Operand,
    spare: Operand = OMITTED,
    mode: Values = OMITTED,
    way: Values = OMITTED,
) -> Operand:
    """For one key it gives a whole row or column of the results; for many, its first cell."""
    failed = keys.kind == ERROR
    if failed.any() and not context.ask_dialect().odd_searches_are_known:
        context.refuse(failed, Obstacle("unsure", message("functions.error_as_key")))
    if keys.is_single:
        checked(keys)
    line, table = _table(array), _table(results)
    axis = _axis_of(line, ErrorValue.VALUE)
    if agreed((np.maximum(*size(line)) == 1) & (size(table)[0] > 1)):
        axis = 1
    if agreed(size(line)[axis] != size(table)[axis]):
        raise ErrorResult(ErrorValue.VALUE)
    found = _x_places(context, keys, line, mode, way)
    spare = Values.of(ErrorValue.NA) if spare is OMITTED else spare
    if keys.is_single:
        return spare if agreed(found == MISSING) else _across(table, axis, found.ravel())
    result = _elements(context, table, axis, found, np.zeros((1, 1, 1), np.intp))
    if (found == MISSING).any():
        result = result.where(found == MISSING, context.table(spare)[:1, :1])
    return result.unless_failed(keys)


_KEY_AND_ARRAY = Signature((Takes.VALUE, Takes.ARRAY), (Takes.VALUE,))
_KEY_AND_ARRAYS = Signature((Takes.VALUE, Takes.ARRAY, Takes.ARRAY, Takes.RANGE), (Takes.VALUE,))

FUNCTIONS = {
    "HLOOKUP": of_ranges(may_fail(partial(_table_lookup, 1)), range(3, 5), _KEY_AND_ARRAY),
    "LOOKUP": of_ranges(may_fail(_lookup), range(2, 4), _KEY_AND_ARRAYS),
    "MATCH": of_ranges(may_fail(_match), range(2, 4), _KEY_AND_ARRAY),
    "VLOOKUP": of_ranges(may_fail(partial(_table_lookup, 0)), range(3, 5), _KEY_AND_ARRAY),
    "XLOOKUP": replace(
        of_ranges(may_fail(_xlookup), range(3, 7), _KEY_AND_ARRAYS), passes_references=True
    ),
    "XMATCH": of_ranges(may_fail(_xmatch), range(2, 5), _KEY_AND_ARRAY),
}
