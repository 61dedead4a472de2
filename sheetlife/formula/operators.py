"""The operators on values, and the coercions that they share with the functions."""

import math
import re
from collections.abc import Callable
from functools import partial

import numpy as np

from sheetlife.formula.tree import ErrorValue, Value
from sheetlife.formula.values import EMPTY, ERROR, NUMBER, TEXT, Floats, Mask, Values, shown

MAX_TEXT = 32_767

_NUMERAL = re.compile(r" *([+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?) *(%?) *")
_WORDS: dict[str, Value] = {"TRUE": True, "FALSE": False, **{e.value: e for e in ErrorValue}}
_ROUNDING_NOISE = 2.0**-48
"""Spreadsheets take numbers that are relatively this close for equal: 0.1 + 0.2 = 0.3."""


def numeral(text: str) -> float | None:
    """The number that a text spells, if it does so in every locale."""
    match = _NUMERAL.fullmatch(text)
    if match is None or not math.isfinite(float(match[1])):
        return None
    return float(match[1]) / (100 if match[2] else 1)


def reading(text: str) -> Value:
    """The number, logical or error that a text spells; or else the text."""
    number = numeral(text)
    return _WORDS.get(text.strip().upper(), text) if number is None else number


def as_numbers(values: Values) -> Values:
    """Numbers or errors. Empty is 0, TRUE is 1 and "1" is 1, but "" is #VALUE!."""
    return _coerced(values, numeral)


def as_truths(values: Values) -> Values:
    """Like `as_numbers`, for a condition: any number but 0 is true."""
    words = {"TRUE": 1.0, "FALSE": 0.0}
    return _coerced(values, lambda text: words.get(text.strip().upper(), numeral(text)))


def _coerced(values: Values, read: Callable[[str], float | None]) -> Values:
    def convert(text: Value) -> Value:
        number = read(str(text))
        return ErrorValue.VALUE if number is None else number

    result = Values(np.where(values.kind < TEXT, np.uint8(NUMBER), values.kind), values.number)
    texts = values.kind == TEXT
    if texts.any():
        result = result.rearranged(np.copy)
        result[texts] = values[texts].each(convert)
    return result


def aligned(*operands: Values) -> list[Values]:
    """Arrays that numpy can broadcast together: one that is too short is padded with #N/A."""
    height, width = (max(values.shape[axis] for values in operands) for axis in (0, 1))

    def padded(values: Values) -> Values:
        rows, cols, lanes = values.shape
        shape = (1 if rows == 1 else height, 1 if cols == 1 else width, lanes)
        if shape == values.shape:
            return values
        larger = Values.of(ErrorValue.NA).broadcast(shape).rearranged(np.copy)
        larger[:rows, :cols] = values
        return larger

    return [padded(values) for values in operands]


def arithmetic(compute: Callable[..., Floats | Values], *operands: Values) -> Values:
    """Apply a function of numbers. Errors pass through, and what overflows is #NUM!."""
    numbers = [as_numbers(values) for values in aligned(*operands)]
    with np.errstate(all="ignore"):
        result = compute(*(values.number for values in numbers))
    if not isinstance(result, Values):
        result = Values.numbers(result)
    return result.where(~np.isfinite(result.number), ErrorValue.NUM).unless_failed(*numbers)


def nearly_equal(a: Floats, b: Floats) -> Mask:
    with np.errstate(over="ignore"):
        gap = np.abs(a - b)
    close: Mask = gap <= np.minimum(np.abs(a), np.abs(b)) * _ROUNDING_NOISE
    if (close & (gap >= 1)).any():  # whole numbers that a float holds exactly have no noise
        close &= (gap < 1) | (np.abs(a) >= 2.0**53)
    return close


def subtract(a: Floats, b: Floats) -> Floats:
    return np.where(nearly_equal(a, b), 0.0, a - b)


def divide(a: Floats, b: Floats) -> Values:
    return Values.numbers(a / b).where(b == 0, ErrorValue.DIV0)


def order(left: Values, right: Values) -> Floats:
    """-1, 0 or 1. Any number is less than any text; empty is 0 or "", as the other side needs."""
    signs = np.where(left.number < right.number, -1.0, 1.0)
    signs[nearly_equal(left.number, right.number)] = 0
    left_text, right_text = left.kind == TEXT, right.kind == TEXT
    if not (left_text.any() or right_text.any()):
        return signs
    # The empty text has the number 0, as an empty cell has, and sorts before all others.
    left_text, right_text = (
        left_text | (right_text & (left.kind == EMPTY)),
        right_text | (left_text & (right.kind == EMPTY)),
    )
    signs = np.where(left_text == right_text, signs, np.where(left_text, 1.0, -1.0))
    words = left_text & right_text & (left.number != 0) & (right.number != 0) & (signs != 0)
    if words.any():
        ours, theirs = (side.broadcast(words.shape)[words] for side in (left, right))
        signs[words] = _pairwise(_alphabetical, ours, theirs).number
    return signs


def _alphabetical(left: Value, right: Value) -> Value:
    ours, theirs = str(left).casefold(), str(right).casefold()
    return float((ours > theirs) - (ours < theirs))


def _pairwise(combine: Callable[[Value, Value], Value], left: Values, right: Values) -> Values:
    """Apply a Python function, once for each distinct pair."""
    (ours, our_index), (theirs, their_index) = left.distinct(), right.distinct()
    pair_index = our_index * len(theirs) + their_index
    pairs, which = np.unique(pair_index, return_inverse=True)
    results = (combine(ours[pair // len(theirs)], theirs[pair % len(theirs)]) for pair in pairs)
    return Values.listing(results).take(which.reshape(pair_index.shape))


def _compare(test: np.ufunc, left: Values, right: Values) -> Values:
    left, right = aligned(left, right)
    return Values.logicals(test(order(left, right), 0)).unless_failed(left, right)


def _join(left: Values, right: Values) -> Values:
    def joined(start: Value, end: Value) -> Value:
        text = shown(start) + shown(end)
        return text if len(text) <= MAX_TEXT else ErrorValue.VALUE

    left, right = aligned(left, right)
    return _pairwise(joined, left, right).unless_failed(left, right)


def first_error(values: Values) -> Values:
    """For each cell being computed, the first error in its array; or a value that is none."""
    failed = values.kind == ERROR
    if not failed.any():
        return Values.of(None)
    lanes = values.shape[2]
    first = failed.reshape(-1, lanes).argmax(axis=0)
    return values.reshape(-1, lanes)[first, np.arange(lanes)].reshape(1, 1, lanes)


COMPARISONS: dict[str, np.ufunc] = {
    "=": np.equal,
    "<>": np.not_equal,
    "<=": np.less_equal,
    ">=": np.greater_equal,
    "<": np.less,
    ">": np.greater,
}

BINARY: dict[str, Callable[[Values, Values], Values]] = {
    "+": partial(arithmetic, lambda a, b: subtract(a, -b)),
    "-": partial(arithmetic, subtract),
    "*": partial(arithmetic, np.multiply),
    "/": partial(arithmetic, divide),
    "^": partial(arithmetic, np.power),
    "&": _join,
    **{sign: partial(_compare, test) for sign, test in COMPARISONS.items()},
}

UNARY: dict[str, Callable[[Values], Values]] = {
    "-": partial(arithmetic, np.negative),
    "%": partial(arithmetic, lambda a: a / 100),
}
"""A leading `+` does nothing at all, even to a text or a reference."""
