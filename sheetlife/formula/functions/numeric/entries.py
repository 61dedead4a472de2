"""The entries of functions that numpy computes from arrays of numbers."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from sheetlife.formula.functions.coercion import (
    aligned,
    arithmetic,
    as_numbers,
    not_in_calc,
    require_one_error,
)
from sheetlife.formula.functions.entry import Context, Function, Signature, Takes, of_values
from sheetlife.formula.operands import OMITTED, Closure, Operand, Reference
from sheetlife.formula.syntax.tree import ErrorValue
from sheetlife.formula.values import LOGICAL, Floats, Values

_Compute = Callable[..., Floats | Values]


def of_numbers(compute: _Compute, least: int, most: int | None = None) -> Function:
    """The entry of a function of numbers. What overflows or is no number is #NUM!."""

    return of_values(partial(_computed, compute), least, most)


def _computed(compute: _Compute, context: Context, *values: Values) -> Values:
    if sum(not each.is_plain for each in values) > 1:
        require_one_error(context, *aligned(*(as_numbers(context, each) for each in values)))
    return arithmetic(context, partial(compute, context), *values)


def of_strict_numbers(compute: _Compute) -> Function:
    """The same, for a function of two numbers that came to Excel from the Analysis ToolPak."""

    def call(context: Context, *operands: Operand | Closure) -> Values:
        values = [strictly(context, operand) for operand in operands]
        context.require_room(max(v.shape[0] for v in values) * max(v.shape[1] for v in values))
        return _computed(compute, context, *values)

    return replace(of_values(call, 2), takes=Signature((), (Takes.CORNER,)))


def strictly(context: Context, operand: Operand | Closure) -> Values:
    """An argument of a ToolPak function, which takes no range, no logical and no omission."""
    if operand is OMITTED:
        not_in_calc(context, True)
        return Values.of(ErrorValue.NA)
    is_a_range = isinstance(operand, Reference) and not operand.is_one_cell
    if isinstance(operand, Closure) or (is_a_range and context.ask_dialect().arguments_are_strict):
        return Values.of(ErrorValue.VALUE)
    values = context.table(operand)
    logicals = values.kind == LOGICAL
    if logicals.any() and context.ask_dialect().arguments_are_strict:
        return values.where(logicals, ErrorValue.VALUE)
    return values
