"""Functions of whole numbers: divisors, counts of choices, and other bases than ten."""

import math
import string
from collections.abc import Callable
from functools import partial

import numpy as np

from sheetlife.formula.functions.coercion import (
    as_numbers,
    as_text,
    cut,
    first_error,
    not_in_calc,
    number_in,
)
from sheetlife.formula.functions.entry import Context
from sheetlife.formula.functions.numeric.samples import (
    Addend,
    Sample,
    of_any_number,
    outcome,
)
from sheetlife.formula.functions.scalars import of_scalars
from sheetlife.formula.obstacles import UnknownRule
from sheetlife.formula.operands import OMITTED, Operand, Union
from sheetlife.formula.syntax.tree import ErrorValue, Value
from sheetlife.formula.values import EMPTY, ERROR, LOGICAL, NUMBER, TEXT, Values

_EXACT_BELOW = 2**53
_LARGEST_FACTORIAL = 170
_TOO_MANY_FACTORS = 1_100
"""The number of ways to choose so many is past any float."""
_DIGITS = string.digits + string.ascii_uppercase
_WIDTH = 10
"""Digits of DEC2BIN and its kin. A negative number has them all, in two's complement."""
_LONGEST = 255


def _whole_numbers(context: Context, argument: Operand) -> Addend:
    """Excel reads the texts in a range, and takes an empty cell for 0 unless it stands alone."""
    values = context.table(argument)
    is_odd = (values.kind != NUMBER) & (values.kind != ERROR)
    counted = values.kind != EMPTY
    if is_odd.any() and context.in_excel():
        values = values.where(values.kind == LOGICAL, ErrorValue.VALUE)
        counted |= not values.is_single
    else:
        context.refuse((values.kind == TEXT) | ~counted & values.is_single, UnknownRule())
    numbers = as_numbers(context, values)
    return Addend(numbers.number, counted & (numbers.kind == NUMBER), first_error(numbers))


def _of_all(combine: Callable[..., int], context: Context, *arguments: Operand) -> Values:
    """GCD and LCM."""
    if any(each is OMITTED or isinstance(each, Union) for each in arguments):
        if arguments[0] is OMITTED and context.in_excel():
            return Values.of(ErrorValue.NA)
        raise UnknownRule

    def result(numbers: list[float]) -> Value:
        if not numbers or min(numbers) < 0:
            return ErrorValue.NUM if numbers else ErrorValue.VALUE
        is_vast = max(numbers) >= _EXACT_BELOW
        return _EXACT_BELOW if is_vast else min(combine(*map(cut, numbers)), _EXACT_BELOW)

    sample = Sample(context, [_whole_numbers(context, each) for each in arguments])
    results = Values.listing(map(result, sample.lists())).reshape(1, 1, -1)
    is_vast = results.number == _EXACT_BELOW
    is_unclear = sample.has_failed & sample.has(sample.numbers < 0)
    not_in_calc(context, is_vast | (sample.count == 0) | is_unclear)
    return outcome(results.where(is_vast, ErrorValue.NUM), sample.parts)


def _fact(context: Context, count: int) -> Value:
    if count > _LARGEST_FACTORIAL:
        return ErrorValue.NUM if context.in_excel() else ErrorValue.VALUE
    return math.factorial(count)


def _combin(context: Context, count: int, chosen: int) -> Value:
    is_valid = 0 <= chosen <= count and min(chosen, count - chosen) < _TOO_MANY_FACTORS
    return math.comb(count, chosen) if is_valid else ErrorValue.NUM


def _permut(context: Context, count: int, chosen: int) -> Value:
    is_valid = 0 <= chosen <= min(count, _LARGEST_FACTORIAL)
    return math.perm(count, chosen) if is_valid else ErrorValue.NUM


def _base(context: Context, number: int, base: int, width: int = 0) -> Value:
    if number >= _EXACT_BELOW or width > _LONGEST:
        raise UnknownRule
    if number < 0 or not 2 <= base <= len(_DIGITS) or width < 0:
        return ErrorValue.NUM
    return np.base_repr(number, base).zfill(width)


def _decimal(context: Context, text: str, base: int) -> Value:
    """Calc also takes marks of the base, as in `0xFF` and `101b`."""
    digits = text.upper()
    if not 2 <= base <= len(_DIGITS):
        return ErrorValue.NUM
    if not set(digits) <= set(_DIGITS[:base]):
        if set(digits) & set("XBH \t"):
            raise UnknownRule
        return ErrorValue.NUM
    if len(digits) > _LONGEST:
        raise UnknownRule
    return int(digits or "0", base)


def _from_ten(base: int, context: Context, given: Value, width: float | None = None) -> Value:
    number = number_in(context, given) if isinstance(given, str) else given or 0.0
    if not isinstance(number, float):
        raise UnknownRule
    whole, half = cut(number), base**_WIDTH // 2
    if (whole != number and number < 0) or (width and cut(width) != int(width)):
        raise UnknownRule
    if not -half <= whole < half or (width is not None and not 1 <= cut(width) <= _WIDTH):
        return ErrorValue.NUM
    digits = np.base_repr(whole % (2 * half), base)
    if width is None or whole < 0:
        return digits
    return digits.zfill(cut(width)) if len(digits) <= cut(width) else ErrorValue.NUM


def _to_ten(base: int, context: Context, given: Value) -> Value:
    digits = as_text(context, given).upper()
    if len(digits) > _WIDTH or not set(digits) <= set(_DIGITS[:base]):
        return ErrorValue.NUM
    half: int = base**_WIDTH // 2
    return (int(digits or "0", base) + half) % (2 * half) - half


FUNCTIONS = {
    "BASE": of_scalars(_base),
    "BIN2DEC": of_scalars(partial(_to_ten, 2), strict=True),
    "COMBIN": of_scalars(_combin),
    "DEC2BIN": of_scalars(partial(_from_ten, 2), strict=True),
    "DEC2HEX": of_scalars(partial(_from_ten, 16), strict=True),
    "DECIMAL": of_scalars(_decimal),
    "FACT": of_scalars(_fact),
    "GCD": of_any_number(partial(_of_all, math.gcd)),
    "HEX2DEC": of_scalars(partial(_to_ten, 16), strict=True),
    "LCM": of_any_number(partial(_of_all, math.lcm)),
    "PERMUT": of_scalars(_permut),
}
