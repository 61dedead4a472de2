"""Functions that round, and those that divide into whole parts."""

from collections.abc import Callable
from dataclasses import replace
from decimal import ROUND_DOWN, ROUND_HALF_UP, ROUND_UP, Decimal
from functools import partial

import numpy as np

from sheetlife.formula.conversion import fifteen_digits
from sheetlife.formula.functions.coercion import (
    aligned,
    arithmetic,
    as_numbers,
    ceil,
    differing,
    floor,
    integers,
    not_in_calc,
    require_one_error,
)
from sheetlife.formula.functions.comparing import nearly_equal
from sheetlife.formula.functions.entry import Context, Function, of_values
from sheetlife.formula.functions.numeric.entries import of_numbers, of_strict_numbers
from sheetlife.formula.obstacles import Obstacle, UnknownRule
from sheetlife.formula.operands import OMITTED, Closure, Operand
from sheetlife.formula.syntax.tree import ErrorValue
from sheetlife.formula.values import ERROR, Floats, Values
from sheetlife.messages import message

_EXACT_POWERS = 22
"""A float holds the powers of ten exactly up to this one."""
_ZERO, _ONE = np.zeros((1, 1, 1)), np.ones((1, 1, 1))


def _rounded(way: str, context: Context, numbers: Floats, digits: Floats = _ZERO) -> Floats:
    """Round the number that its first 15 digits spell: 2.675 is not 2.67499999…"""
    numbers, places = np.broadcast_arrays(numbers, np.clip(integers(digits), -400, 400))
    up, down = 10.0 ** np.maximum(places, 0), 10.0 ** np.maximum(-places, 0)
    scaled = np.abs(numbers) * up / down + 0.5 * (way == ROUND_HALF_UP)
    whole = np.ceil(scaled) if way == ROUND_UP else np.floor(scaled)
    results: Floats = np.copysign(whole / up * down, numbers) + 0.0
    is_clear = np.abs(scaled - np.rint(scaled)) > scaled * 1e-14
    is_done = (places >= 0) & (numbers == np.rint(numbers))
    results[is_done] = numbers[is_done]
    doubtful = ~(is_done | (is_clear & (np.abs(places) <= _EXACT_POWERS)))
    pairs = zip(numbers[doubtful].tolist(), places[doubtful].tolist(), strict=True)
    results[doubtful] = [_rounded_in_decimal(way, *pair) for pair in pairs]
    return results


def _rounded_in_decimal(way: str, number: float, places: int) -> float:
    digits = fifteen_digits(number)
    if digits.adjusted() + places >= 15:
        return number
    return float(digits.quantize(Decimal(1).scaleb(-places), way)) + 0.0


def _mround(context: Context, numbers: Floats, multiple: Floats) -> Values:
    """The quotient is taken as it comes out, so 6.05 is nearer to 6 than to 6.1."""
    quotient = np.nan_to_num(numbers / multiple, posinf=0, neginf=0)
    count = np.copysign(np.floor(np.abs(quotient) + 0.5), quotient)
    result, opposed = (
        Values.numbers(count * multiple + 0.0),
        np.sign(numbers) * np.sign(multiple) < 0,
    )
    if opposed.any() and context.ask_dialect().arguments_are_strict:
        return result.where(opposed, ErrorValue.NUM)
    return result


def _away_to_parity(parity: int, context: Context, numbers: Floats) -> Floats:
    """EVEN and ODD."""
    whole = np.ceil(np.abs(numbers))
    if (whole != ceil(np.abs(numbers))).any() and context.in_calc():
        whole = ceil(np.abs(numbers))
    size = whole + (whole + parity) % 2
    rounded: Floats = np.where(numbers < 0, -size, size)
    return rounded


def _multiple(context: Context, up: bool, numbers: Floats, step: Floats) -> Floats:
    """So many steps, rounded up or down."""
    multiples: Floats = (ceil if up else floor)(numbers / step) * step + 0.0
    return np.where((step == 0) | (numbers == 0), 0.0, multiples)


def _by_signed_step(up: bool, context: Context, numbers: Floats, step: Floats) -> Values:
    """CEILING and FLOOR, which a negative step turns about."""
    result = Values.numbers(_multiple(context, up, numbers, step))
    result = result.where((numbers > 0) & (step < 0), ErrorValue.NUM)
    is_void = (step == 0) & (numbers != 0)
    return result if up else differing(context, result, is_void, ErrorValue.DIV0, ErrorValue.VALUE)


def _by_any_step(
    up: bool, context: Context, numbers: Floats, step: Floats = _ONE, mirrored: Floats = _ZERO
) -> Floats:
    """CEILING.MATH and its kin. If mirrored, a negative number goes as its size does."""
    direction = np.where((numbers < 0) & (mirrored != 0), -1, 1)
    return _multiple(context, up, numbers, np.abs(step) * direction)


def _by_like_step(
    up: bool,
    context: Context,
    numbers: Floats,
    step: Floats | None = None,
    mirrored: Floats = _ZERO,
) -> Floats:
    """CEILING and FLOOR in an .ods, whose step must have the number's sign."""
    step = np.copysign(1, numbers) if step is None else step
    multiples = _by_any_step(up, context, numbers, step, mirrored)
    return np.where(np.sign(numbers) * np.sign(step) < 0, np.nan, multiples)


def _with_a_step(compute: Callable[..., Floats], up: bool, most: int) -> Function:
    """A step that is left out after its comma is 1."""
    entry = of_numbers(partial(compute, up), 1, most)

    def call(context: Context, numbers: Values, *others: Values) -> Operand | Closure:
        if others and others[0] is OMITTED:
            if compute is _by_like_step:
                raise UnknownRule
            others = Values.of(1.0), *others[1:]
        return entry.compute(context, numbers, *others)

    return replace(entry, compute=call)


def _mod_of_any(context: Context, dividend: Values, divisor: Values) -> Values:
    """Calc sees a divisor of 0 before it sees that the dividend is no number."""
    if not dividend.is_plain:
        left, right = aligned(*(as_numbers(context, each) for each in (dividend, divisor)))
        not_in_calc(context, (left.kind == ERROR) & (right.kind != ERROR) & (right.number == 0))
        require_one_error(context, left, right)
    return arithmetic(context, partial(_mod, context), dividend, divisor)


def _mod(context: Context, dividend: Floats, divisor: Floats) -> Values:
    remainder = np.mod(dividend, divisor)
    if (is_vast := (np.abs(dividend) > np.abs(divisor) * 2.0**53) & (divisor != 0)).any():
        context.refuse(is_vast, Obstacle("unsure", message("functions.vast_quotient")))
    if (remainder != np.rint(remainder)).any():
        whole = floor(dividend / divisor) * divisor
        is_noise = nearly_equal(dividend, whole) & (remainder != np.rint(remainder))
        if is_noise.any() and context.in_calc():
            remainder = np.where(is_noise, 0.0, remainder)
    return Values.numbers(remainder).where(divisor == 0, ErrorValue.DIV0)


def _quotient(context: Context, dividend: Floats, divisor: Floats) -> Values:
    ratio = dividend / divisor
    whole, forgiving = np.trunc(ratio), np.copysign(floor(np.abs(ratio)), ratio)
    if (np.abs(forgiving - whole) > 0).any() and context.in_calc():
        whole = forgiving
    result = Values.numbers(whole + 0.0)
    return differing(context, result, divisor == 0, ErrorValue.DIV0, ErrorValue.VALUE)


FUNCTIONS = {
    "CEILING": of_numbers(partial(_by_signed_step, True), 2),
    "CEILING.MATH": _with_a_step(_by_any_step, True, 3),
    "CEILING.ODF": _with_a_step(_by_like_step, True, 3),
    "CEILING.PRECISE": _with_a_step(_by_any_step, True, 2),
    "EVEN": of_numbers(partial(_away_to_parity, 0), 1),
    "FLOOR": of_numbers(partial(_by_signed_step, False), 2),
    "FLOOR.MATH": _with_a_step(_by_any_step, False, 3),
    "FLOOR.ODF": _with_a_step(_by_like_step, False, 3),
    "FLOOR.PRECISE": _with_a_step(_by_any_step, False, 2),
    "INT": of_numbers(lambda context, numbers: floor(numbers), 1),
    "ISO.CEILING": _with_a_step(_by_any_step, True, 2),
    "MOD": of_values(_mod_of_any, 2),
    "MROUND": of_strict_numbers(_mround),
    "ODD": of_numbers(partial(_away_to_parity, 1), 1),
    "QUOTIENT": of_strict_numbers(_quotient),
    "ROUND": of_numbers(partial(_rounded, ROUND_HALF_UP), 1, 2),
    "ROUNDDOWN": of_numbers(partial(_rounded, ROUND_DOWN), 1, 2),
    "ROUNDUP": of_numbers(partial(_rounded, ROUND_UP), 1, 2),
    "TRUNC": of_numbers(partial(_rounded, ROUND_DOWN), 1, 2),
}
