"""The operators on values and on references."""

import sys
from collections.abc import Callable
from functools import partial

import numpy as np

from sheetlife.formula.functions.coercion import (
    aligned,
    arithmetic,
    as_text,
    differing,
    elementwise,
)
from sheetlife.formula.functions.comparing import COMPARISONS, NOISE, nearly_equal, order
from sheetlife.formula.functions.entry import Context
from sheetlife.formula.limits import MAX_TEXT
from sheetlife.formula.obstacles import Obstacle
from sheetlife.formula.operands import Operand, Reference, Union, agreed
from sheetlife.formula.syntax.tree import SPAN, UNION, ErrorValue, Value
from sheetlife.formula.values import Floats, Values
from sheetlife.messages import message

_Operator = Callable[[Context, Values, Values], Values]


def add(context: Context, a: Floats, b: Floats, *, is_last: bool = False) -> Floats:
    """A sum. One that is nothing but rounding noise may count as 0."""
    total = a + b
    if ((np.abs(total) <= np.abs(b) * NOISE) & (total != 0)).any() and (
        is_last or context.ask_dialect().every_sum_drops_noise
    ):
        return np.where(nearly_equal(a, -b), 0.0, total)
    return total


def divide(a: Floats, b: Floats) -> Values:
    """A quotient, or #DIV/0!."""
    return Values.numbers(a / b).where(b == 0, ErrorValue.DIV0)


def power(context: Context, base: Floats, exponent: Floats) -> Values:
    """A power, as `^` and POWER give it."""
    powers = np.power(base, exponent)
    if np.isnan(powers).any():  # an odd root of a negative number
        degree = np.rint(1 / exponent)
        is_odd_root = (base < 0) & (degree % 2 == 1) & nearly_equal(degree, 1 / exponent)
        powers = np.where(is_odd_root, -np.power(-base, exponent), powers)
    underflows = (np.abs(powers) < sys.float_info.min) & (base != 0)
    result = differing(context, Values.numbers(powers), underflows, 0.0, ErrorValue.NUM)
    if ((base == 0) & (exponent <= 0)).any() and not context.ask_dialect().zero_to_the_zero_is_one:
        result = result.where((base == 0) & (exponent == 0), ErrorValue.NUM)
        return result.where((base == 0) & (exponent < 0), ErrorValue.DIV0)
    return result


def _sum(sign: int, is_last: bool, context: Context, left: Values, right: Values) -> Values:
    def compute(a: Floats, b: Floats) -> Floats:
        return add(context, a, b if sign > 0 else -b, is_last=is_last)

    return arithmetic(context, compute, left, right)


def _compare(sign: str, context: Context, left: Values, right: Values) -> Values:
    left, right = aligned(left, right)
    truths = COMPARISONS[sign](order(context, left, right, sign), 0)
    return Values.logicals(truths).unless_failed(left, right)


def _join(context: Context, left: Values, right: Values) -> Values:
    def joined(start: Value, end: Value) -> Value:
        text = as_text(context, start) + as_text(context, end)
        return text if len(text) <= MAX_TEXT else ErrorValue.VALUE

    return elementwise(joined, left, right)


def combined(operator: str, left: Operand, right: Operand) -> Operand:
    """The result of an operator on references: their span, their intersection or their union."""
    if isinstance(left, Values) or isinstance(right, Values):
        failures = [side for side in (left, right) if isinstance(side, Values)]
        return Values.of(ErrorValue.VALUE).unless_failed(*(side[:1, :1] for side in failures))
    if operator == UNION:
        lists = (side.parts if isinstance(side, Union) else (side,) for side in (left, right))
        return Union(tuple(part for parts in lists for part in parts))
    if isinstance(left, Union) or isinstance(right, Union):
        raise Obstacle("unsure", message("formula.union_combined"))
    if left.sheet != right.sheet:
        return Values.of(ErrorValue.VALUE)
    start, end = (np.minimum, np.maximum) if operator == SPAN else (np.maximum, np.minimum)
    both = Reference(
        left.sheet,
        start(left.top, right.top),
        start(left.left, right.left),
        end(left.bottom, right.bottom),
        end(left.right, right.right),
    )
    is_void = agreed((both.heights < 1) | (both.widths < 1))
    return Values.of(ErrorValue.NULL) if is_void else both


BINARY: dict[str, _Operator] = {
    "+": partial(_sum, 1, False),
    "-": partial(_sum, -1, False),
    "*": lambda context, left, right: arithmetic(context, np.multiply, left, right),
    "/": lambda context, left, right: arithmetic(context, divide, left, right),
    "^": lambda context, left, right: arithmetic(context, partial(power, context), left, right),
    "&": _join,
    **{sign: partial(_compare, sign) for sign in COMPARISONS},
}

LAST_BINARY: dict[str, _Operator] = {
    **BINARY,
    "+": partial(_sum, 1, True),
    "-": partial(_sum, -1, True),
}
"""The same, for the operation that gives a formula its result."""

UNARY: dict[str, Callable[[Context, Values], Values]] = {
    "+": lambda context, values: values,
    "-": lambda context, values: arithmetic(context, np.negative, values),
    "%": lambda context, values: arithmetic(context, lambda a: a / 100, values),
}
"""A leading `+` does nothing, even to a text."""
