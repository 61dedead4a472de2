"""Makes the entry of a plain Python function, which is called once for each distinct case.

It takes the context, and then each argument as its annotation says:

- `float`, `str` and `bool` are converted as a spreadsheet does it, and `int` is rounded down.
- `Value` is the value as it is. `Cells` is the values of a range or an array, row by row.
- With `| None`, an argument that is left out after its comma is None, and not 0.

An error among the arguments is the result. Dividing by 0 gives #DIV/0!, and what overflows or is
outside a function's domain #NUM!.
"""

import inspect
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from types import NoneType, UnionType
from typing import TypeAlias, get_args

import numpy as np

from sheetlife.formula.functions.coercion import (
    ObstacleCatcher,
    aligned,
    as_numbers,
    as_text,
    as_truths,
    elementwise,
    first_error,
    floor,
    not_in_calc,
    require_one_error,
)
from sheetlife.formula.functions.entry import Context, Function, Signature, Takes, of_values
from sheetlife.formula.functions.numeric.entries import strictly
from sheetlife.formula.limits import MAX_TEXT
from sheetlife.formula.operands import OMITTED, Operand
from sheetlife.formula.syntax.tree import ErrorValue, Value
from sheetlife.formula.values import ERROR, TEXT, Values

Cells: TypeAlias = list[Value]

_Reader: TypeAlias = Callable[[Value], object]
_MOST_ARGUMENTS = 255


def of_scalars(compute: Callable[..., Value], *, strict: bool = False) -> Function:
    """The entry. `strict` is for a function that came to Excel from the Analysis ToolPak."""
    _, *parameters = inspect.signature(compute).parameters.values()
    given = [each for each in parameters if each.kind is not each.KEYWORD_ONLY]
    least = sum(each.default is each.empty for each in given)
    kinds = [each.annotation for each in given]
    if given[-1].kind is given[-1].VAR_POSITIONAL:
        kinds += kinds[-1:] * (_MOST_ARGUMENTS - len(kinds))

    def call(context: Context, *operands: Operand) -> Values:
        pairs = zip(operands, kinds, strict=False)
        columns, readers = zip(*(_column(context, *pair, strict) for pair in pairs), strict=True)
        require_one_error(context, *aligned(*columns))
        if strict and Cells in map(_plain, kinds[: len(operands)]):  # Calc vets those first
            not_in_calc(context, any((column.kind == ERROR).any() for column in columns))
        counts = (column for column, kind in zip(columns, kinds, strict=False) if kind is int)
        _require_sound_counts(context, columns, counts)
        catcher = ObstacleCatcher(lambda *values: _result(compute, context, readers, values))
        results = elementwise(catcher, *columns)
        catcher.refuse(context, results)
        return results

    one = Takes.CORNER if strict else Takes.VALUE
    takes = tuple(Takes.ARRAY if _plain(kind) == Cells else one for kind in kinds)
    entry = of_values(call, least, len(kinds))
    return replace(entry, takes=Signature(takes), elementwise=Takes.ARRAY not in takes)


def _require_sound_counts(
    context: Context, columns: Sequence[Values], counts: Iterable[Values]
) -> None:
    """Calc may complain of a bad count before it looks at an error beside it."""
    for count in counts:
        for column in columns:
            if not column.is_plain:
                other, own = aligned(column, count)
                not_in_calc(context, (other.kind == ERROR) & (own.kind != ERROR) & (own.number < 1))


def _plain(kind: object) -> object:
    """An annotation without its `| None`."""
    choices = get_args(kind) if isinstance(kind, UnionType) else ()
    return choices[0] if choices[1:] == (NoneType,) else kind


def _column(
    context: Context, operand: Operand, annotation: object, strict: bool
) -> tuple[Values, _Reader]:
    """An argument's values, and what makes of each the thing that the function is given."""
    kind = _plain(annotation)
    if operand is OMITTED and kind is not annotation:
        return OMITTED, lambda value: None
    if kind == Cells:
        table = context.table(operand)
        lists = table.reshape(-1, table.shape[2]).rearranged(np.transpose).tolist()
        members = Values.numbers(np.arange(len(lists))[None, None])
        by_member: dict[Value, Cells] = dict(enumerate(lists))
        return members.unless_failed(first_error(table)), by_member.get
    values = strictly(context, operand) if strict else context.table(operand)
    not_in_calc(context, strict and kind is not annotation and values.kind == TEXT)
    if kind is str:
        return values, lambda value: as_text(context, value)
    if kind is bool:
        return as_truths(context, values), bool
    if kind is int:
        numbers = as_numbers(context, values)
        return Values(numbers.kind, floor(numbers.number)), lambda value: int(value)
    return as_numbers(context, values) if kind is float else values, lambda value: value


def _result(
    compute: Callable[..., Value],
    context: Context,
    readers: Sequence[_Reader],
    values: Sequence[Value],
) -> Value:
    arguments = [read(value) for read, value in zip(readers, values, strict=True)]
    try:
        result = compute(context, *arguments)
        if isinstance(result, str):
            return result if len(result) <= MAX_TEXT else ErrorValue.VALUE
        if isinstance(result, int | float) and not math.isfinite(result):
            return ErrorValue.NUM
    except ZeroDivisionError:
        return ErrorValue.DIV0
    except (OverflowError, ValueError):
        return ErrorValue.NUM
    return result
