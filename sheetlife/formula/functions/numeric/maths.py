"""Powers, logarithms, angles, bits and the product of matrices."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from sheetlife.formula.functions.coercion import differing, finite, first_error, floor
from sheetlife.formula.functions.entry import (
    Context,
    Function,
    Signature,
    Takes,
    cancelling,
    of_ranges,
    of_values,
)
from sheetlife.formula.functions.numeric.entries import of_numbers
from sheetlife.formula.functions.numeric.samples import among
from sheetlife.formula.functions.operators import power
from sheetlife.formula.functions.settings import has_failed
from sheetlife.formula.operands import Operand
from sheetlife.formula.syntax.tree import ErrorValue
from sheetlife.formula.values import Floats, Mask, Values

_BITS_END = 2.0**48
_LONGEST_SHIFT = 53
_ANGLES_END = 2.0**27


def _plain(compute: np.ufunc) -> Function:
    return of_numbers(lambda context, numbers: compute(numbers), 1)


def _unless_strict(context: Context, numbers: Floats, is_odd: Mask) -> Floats:
    """No number where Excel wants none, if this is Excel."""
    if is_odd.any() and context.ask_dialect().arguments_are_strict:
        return np.where(is_odd, np.nan, numbers)
    return numbers


def _of_angle(compute: np.ufunc, context: Context, angle: Floats) -> Floats:
    return _unless_strict(context, compute(angle), np.abs(angle) >= _ANGLES_END)


def _atan2(context: Context, x: Floats, y: Floats) -> Values:
    angles = Values.numbers(np.arctan2(y + 0.0, x + 0.0))
    return differing(context, angles, (x == 0) & (y == 0), ErrorValue.DIV0, 0.0)


def _log(context: Context, numbers: Floats, base: Floats | None = None) -> Floats | Values:
    if base is None:
        return np.log10(numbers)
    result = Values.numbers(np.log(numbers) / np.log(base))
    result = differing(context, result, base == 1, ErrorValue.DIV0, ErrorValue.VALUE)
    return result.where((numbers <= 0) | (base <= 0), ErrorValue.NUM)


def _bits(context: Context, numbers: Floats) -> Floats:
    """The whole numbers that 48 bits hold; for any other, no number."""
    whole = _unless_strict(context, floor(numbers), numbers != np.floor(numbers))
    return np.where((whole >= 0) & (whole < _BITS_END), whole, np.nan)


def _bitwise(combine: np.ufunc, context: Context, *numbers: Floats) -> Floats:
    ours, theirs = (_bits(context, each) for each in numbers)
    combined = combine(ours.astype(np.int64), theirs.astype(np.int64))
    return np.where(np.isnan(ours + theirs), np.nan, combined)


def _shifted(direction: int, context: Context, numbers: Floats, shift: Floats) -> Floats:
    places = np.trunc(shift)
    if (places != floor(shift)).any() and not context.ask_dialect().arguments_are_strict:
        places = floor(shift)
    result = np.floor(_bits(context, numbers) * 2.0 ** (direction * places))
    return _unless_strict(
        context, result, (result >= _BITS_END) | (np.abs(places) > _LONGEST_SHIFT)
    )


def _mmult(context: Context, left: Operand, right: Operand) -> Values:
    matrices = context.table(left), context.table(right)
    (height, inner, _), (other_inner, width, _) = (matrix.shape for matrix in matrices)
    errors = [first_error(matrix) for matrix in matrices]
    if inner != other_inner:
        return Values.of(ErrorValue.VALUE).unless_failed(*errors)
    context.require_room(height * width)
    ours, theirs = (among(context, matrix) for matrix in matrices)
    product = np.moveaxis(np.moveaxis(ours.numbers, 2, 0) @ np.moveaxis(theirs.numbers, 2, 0), 0, 2)
    is_numeric = np.asarray(ours.counted.all((0, 1)) & theirs.counted.all((0, 1)))
    result = finite(Values.numbers(product))
    failure = first_error(result).where(~is_numeric, ErrorValue.VALUE).unless_failed(*errors)
    return failure if has_failed(failure) else result


FUNCTIONS = {
    "ABS": _plain(np.abs),
    "ACOS": _plain(np.arccos),
    "ASIN": _plain(np.arcsin),
    "ATAN": _plain(np.arctan),
    "ATAN2": of_numbers(_atan2, 2),
    "BITAND": of_numbers(partial(_bitwise, np.bitwise_and), 2),
    "BITLSHIFT": of_numbers(partial(_shifted, 1), 2),
    "BITOR": of_numbers(partial(_bitwise, np.bitwise_or), 2),
    "BITRSHIFT": of_numbers(partial(_shifted, -1), 2),
    "BITXOR": of_numbers(partial(_bitwise, np.bitwise_xor), 2),
    "COS": cancelling(of_numbers(partial(_of_angle, np.cos), 1)),
    "DEGREES": _plain(np.degrees),
    "EXP": _plain(np.exp),
    "LN": _plain(np.log),
    "LOG": of_numbers(_log, 1, 2),
    "LOG10": _plain(np.log10),
    "MMULT": replace(
        of_ranges(_mmult, range(2, 3), Signature((), (Takes.ARRAY,))), gives_array=True
    ),
    "PI": of_values(lambda context: Values.of(math.pi), 0),
    "POWER": of_numbers(power, 2),
    "RADIANS": _plain(np.radians),
    "SIGN": _plain(np.sign),
    "SIN": cancelling(of_numbers(partial(_of_angle, np.sin), 1)),
    "SQRT": _plain(np.sqrt),
    "TAN": cancelling(of_numbers(partial(_of_angle, np.tan), 1)),
}
