"""Functions that tell what kind of thing a value or a cell is."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from sheetlife.formula.functions.coercion import as_numbers, floor, is_lone, not_a_range
from sheetlife.formula.functions.entry import (
    Context,
    Evaluator,
    Function,
    Signature,
    Takes,
    of_ranges,
    of_values,
)
from sheetlife.formula.functions.numeric.entries import strictly
from sheetlife.formula.functions.references import require_own
from sheetlife.formula.obstacles import Obstacle, UnknownRule
from sheetlife.formula.operands import Closure, Operand, Reference, Union, common
from sheetlife.formula.syntax.tree import ErrorValue, Value
from sheetlife.formula.values import EMPTY, ERROR, LOGICAL, NUMBER, TEXT, Mask, Values
from sheetlife.messages import message

_TYPES = np.array([1, 1, 4, 2, 16])
"""By kind."""
_ERROR_TYPES: dict[Value, Value] = dict(zip(ErrorValue, (1, 2, 3, 4, 5, 6, 7, 9, 14), strict=True))
_TYPES_IN_CALC = 2, 5, 7
_ARRAY_TYPE, _LAMBDA_TYPE = 64.0, 128.0


def _is_number(context: Context, values: Values) -> Values:
    if (values.kind == LOGICAL).any() and context.ask_dialect().logicals_are_numbers:
        return Values.logicals(values.is_numeric)
    return Values.logicals(values.kind == NUMBER)


def _has_parity(remainder: int, context: Context, operand: Operand | Closure) -> Values:
    values = strictly(context, operand)
    unread = (values.kind == TEXT) | (values.kind == EMPTY)
    if unread.any() and context.in_calc():
        values = values.where(unread, ErrorValue.VALUE)
    numbers = as_numbers(context, values)
    size = np.abs(numbers.number)
    whole = np.floor(size)
    if (whole != floor(size)).any() and context.in_calc():
        whole = floor(size)
    return Values.logicals(whole % 2 == remainder).unless_failed(numbers)


def _corner(context: Context, operand: Operand | Closure) -> Values:
    if isinstance(operand, Closure):
        return Values.of(ErrorValue.VALUE)
    is_a_range = isinstance(operand, Reference) and not operand.is_one_cell
    if is_a_range and context.ask_dialect().n_takes_the_corner:
        assert isinstance(operand, Reference)
        operand = operand.corner
    return context.table(operand)


def _n(context: Context, operand: Operand | Closure) -> Values:
    values = _corner(context, operand)
    return Values.numbers(np.where(values.is_numeric, values.number, 0)).unless_failed(values)


def _t(context: Context, operand: Operand | Closure) -> Values:
    values = _corner(context, operand)
    return Values(values.kind, values.number).where(values.kind < TEXT, "")


def _type(context: Context, operand: Operand | Closure) -> Values:
    if isinstance(operand, Closure):
        return Values.of(_LAMBDA_TYPE)
    values = context.table(operand)
    odd = values.kind == LOGICAL
    if isinstance(operand, Reference):
        sheet = context.book.sheet(operand.sheet)
        odd = odd | (sheet.fill_numbers.take(sheet.index(operand.top, operand.left)) != 0)
    if odd.any() and context.in_calc():
        context.refuse(odd, Obstacle("unsure", message("formula.type_in_calc")))
    return Values.numbers(_TYPES[values.kind]) if is_lone(values) else Values.of(_ARRAY_TYPE)


def _is_reference(context: Context, operand: Operand) -> Values:
    return Values.of(isinstance(operand, Reference | Union))


def _is_formula(context: Evaluator, area: Operand) -> Values:
    if not isinstance(area, Reference):
        return not_a_range(area)
    require_own(context, area)
    height, width = common(area.heights), common(area.widths)
    context.require_room(height * width)
    context.depend_on(area)
    sheet = context.book.sheet(area.sheet)
    rows, cols = area.top + np.arange(height)[:, None, None], area.left + np.arange(width)[:, None]
    numbers = sheet.fill_numbers.take(sheet.index(rows, cols))
    for number in sheet.spilling:
        fill = sheet.fills[number]
        if sheet.spill_from(fill.first) == fill.area:
            spilled = (numbers == number) & ((rows != fill.first.row) | (cols != fill.first.col))
            context.refuse(spilled, Obstacle("unsure", message("formula.spilled_formula")))
    return Values.logicals(numbers != 0)


def _error_type(context: Context, values: Values) -> Values:
    """Calc has errors of its own for bad arguments, and they have no type."""
    types = values.each(lambda value: _ERROR_TYPES.get(value, ErrorValue.NA))
    is_unclear = (types.kind == NUMBER) & ~np.isin(types.number, _TYPES_IN_CALC)
    if is_unclear.any() and context.in_calc():
        context.refuse(is_unclear, UnknownRule())
    return types


def _test(holds: Callable[[Values], Mask]) -> Function:
    return of_values(lambda context, values: Values.logicals(holds(values)), 1)


def _of_one(compute: Callable[..., Values], takes: Takes) -> Function:
    return of_ranges(compute, range(1, 2), Signature((takes,)))


def _parity(remainder: int) -> Function:
    return replace(_of_one(partial(_has_parity, remainder), Takes.CORNER), elementwise=True)


FUNCTIONS = {
    "ERROR.TYPE": of_values(_error_type, 1),
    "ISBLANK": _test(lambda values: values.kind == EMPTY),
    "ISERR": _test(lambda values: (values.kind == ERROR) & ~values.holds(ErrorValue.NA)),
    "ISERROR": _test(lambda values: values.kind == ERROR),
    "ISEVEN": _parity(0),
    "ISFORMULA": replace(_of_one(_is_formula, Takes.PLACE), positional=True),
    "ISLOGICAL": _test(lambda values: values.kind == LOGICAL),
    "ISNA": _test(lambda values: values.holds(ErrorValue.NA)),
    "ISNONTEXT": _test(lambda values: values.kind != TEXT),
    "ISNUMBER": of_values(_is_number, 1),
    "ISODD": _parity(1),
    "ISREF": _of_one(_is_reference, Takes.PLACE),
    "ISTEXT": _test(lambda values: values.kind == TEXT),
    "N": _of_one(_n, Takes.CORNER),
    "T": _of_one(_t, Takes.CORNER),
    "TYPE": _of_one(_type, Takes.CORNER),
}
