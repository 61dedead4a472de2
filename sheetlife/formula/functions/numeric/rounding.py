"""Functions that round, and those that divide into whole parts."""

from decimal import ROUND_DOWN, ROUND_HALF_UP, ROUND_UP, Decimal
from functools import partial

import numpy as np

from sheetlife.formula.conversion import fifteen_digits
from sheetlife.formula.functions.coercion import floor, integers
from sheetlife.formula.functions.comparing import nearly_equal
from sheetlife.formula.functions.entry import Context
from sheetlife.formula.functions.numeric.entries import of_numbers, of_strict_numbers
from sheetlife.formula.obstacles import Obstacle
from sheetlife.formula.syntax.tree import ErrorValue
from sheetlife.formula.values import Floats, Values
from sheetlife.messages import message

_EXACT_POWERS = 22
"""A float holds the powers of ten exactly up to this one."""
_NO_DIGITS = np.zeros((1, 1, 1))


def _rounded(way: str, context: Context, numbers: Floats, digits: Floats = _NO_DIGITS) -> Floats:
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
    nearest = _rounded(ROUND_HALF_UP, context, np.nan_to_num(numbers / multiple)) * multiple
    result, opposed = Values.numbers(nearest), np.sign(numbers) * np.sign(multiple) < 0
    if opposed.any() and context.ask_dialect().arguments_are_strict:
        return result.where(opposed, ErrorValue.NUM)
    return result


def _away_to_parity(parity: int, context: Context, numbers: Floats) -> Floats:
    """EVEN and ODD."""
    size = np.ceil((np.abs(numbers) - parity) / 2) * 2 + parity
    rounded: Floats = np.where(numbers < 0, -size, size)
    return rounded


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
    return Values.numbers(whole + 0.0).where(divisor == 0, ErrorValue.DIV0)


FUNCTIONS = {
    "EVEN": of_numbers(partial(_away_to_parity, 0), 1),
    "INT": of_numbers(lambda context, numbers: floor(numbers), 1),
    "MOD": of_numbers(_mod, 2),
    "MROUND": of_strict_numbers(_mround),
    "ODD": of_numbers(partial(_away_to_parity, 1), 1),
    "QUOTIENT": of_strict_numbers(_quotient),
    "ROUND": of_numbers(partial(_rounded, ROUND_HALF_UP), 1, 2),
    "ROUNDDOWN": of_numbers(partial(_rounded, ROUND_DOWN), 1, 2),
    "ROUNDUP": of_numbers(partial(_rounded, ROUND_UP), 1, 2),
    "TRUNC": of_numbers(partial(_rounded, ROUND_DOWN), 1, 2),
}
