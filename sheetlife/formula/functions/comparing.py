"""Which of two values is the less, as the comparison operators and the lookups see it."""

import numpy as np

from sheetlife.formula.functions.entry import Context
from sheetlife.formula.functions.texts.alphabet import folded_places, places, places_with_case
from sheetlife.formula.values import EMPTY, LOGICAL, NUMBER, TEXT, Floats, Ints, Mask, Values

NOISE = 2.0**-48
"""Spreadsheets take numbers that are relatively this close for equal: 0.1 + 0.2 = 0.3."""

COMPARISONS: dict[str, np.ufunc] = {
    "=": np.equal,
    "<>": np.not_equal,
    "<=": np.less_equal,
    ">=": np.greater_equal,
    "<": np.less,
    ">": np.greater,
}

_FIFTEENTH_DIGIT = 1e-14
_RANKS = np.array([0, 0, 2, 1, 3])
"""By kind: any number is less than any text, and that than any logical."""


def nearly_equal(a: Floats, b: Floats) -> Mask:
    """Whether numbers differ by no more than rounding noise."""
    gap = np.abs(a - b)
    close: Mask = gap <= np.minimum(np.abs(a), np.abs(b)) * NOISE
    if (close & (gap >= 1)).any():  # whole numbers that a float holds exactly have no noise
        close &= (gap < 1) | (np.abs(a) >= 2.0**53)
    return close


def order(context: Context, left: Values, right: Values, by: str | None = None) -> Floats:
    """-1, 0 or 1. An empty cell is 0, "" or FALSE, as the other side needs.

    `by` is the operator, if it is one. Unless that asks which is less, only 0 means anything.
    """
    signs = _numeric_order(context, left.number, right.number)
    if left.kind.max() <= NUMBER and right.kind.max() <= NUMBER:
        return signs
    ours = np.where(left.kind == EMPTY, right.kind, left.kind)
    theirs = np.where(right.kind == EMPTY, left.kind, right.kind)
    mixed = (ours == LOGICAL) != (theirs == LOGICAL)
    if mixed.any() and context.ask_dialect().logicals_are_numbers:
        ours, theirs = (np.where(kind == LOGICAL, NUMBER, kind) for kind in (ours, theirs))
    signs = np.where(ours == theirs, signs, np.sign(_RANKS[ours] - _RANKS[theirs]))
    # The empty text has the number 0, as an empty cell has, and sorts before all others.
    words = (ours == TEXT) & (theirs == TEXT) & (left.number * right.number * signs != 0)
    if words.any():
        pairs = np.stack([side.broadcast(words.shape).number[words] for side in (left, right)])
        texts, which = np.unique(pairs, return_inverse=True)
        first, second = _text_places(context, texts, by)[which.reshape(pairs.shape)]
        signs[words] = np.sign(first - second)
    return signs


def _text_places(context: Context, texts: Floats, by: str | None) -> Ints:
    """Only the operators follow a document that minds case."""
    needs_order = by not in (None, "=", "<>")
    found = (places if needs_order else folded_places)(context, texts)
    if (
        by
        and context.book.matching.minds_case
        and found.max() + 1 < len(texts)
        and context.in_calc()
    ):
        return places_with_case(context, texts) if needs_order else np.arange(len(texts))
    return found


def places_by_operator(context: Context, values: Values, by: str) -> Ints:
    """For values that are neither empty nor errors: numbers that compare as they do."""
    kinds, keys = values.kind, values.number.copy()
    if 0 < np.count_nonzero(kinds == LOGICAL) < len(kinds):
        are_numbers = context.ask_dialect().logicals_are_numbers
        kinds = np.where((kinds == LOGICAL) & are_numbers, NUMBER, kinds)
    if (words := kinds == TEXT).any():
        texts, which = np.unique(keys[words], return_inverse=True)
        keys[words] = _text_places(context, texts, by)[which]
    distinct, which = np.unique(_RANKS[kinds] + 1j * keys, return_inverse=True)
    is_step = _numeric_order(context, distinct.imag[1:], distinct.imag[:-1]) != 0
    found: Ints = np.append(0, (is_step | (np.diff(distinct.real) != 0)).cumsum())[which]
    return found


def _numeric_order(context: Context, a: Floats, b: Floats) -> Floats:
    gap = a - b
    signs: Floats = np.sign(gap)
    near = (np.abs(gap) <= np.abs(b) * _FIFTEENTH_DIGIT) & (gap != 0)
    if near.any():
        ours, theirs = (np.broadcast_to(side, near.shape)[near] for side in (a, b))
        equal = nearly_equal(ours, theirs)
        pairs = zip(ours.tolist(), theirs.tolist(), strict=True)
        alike = np.array([f"{x:.14e}" == f"{y:.14e}" for x, y in pairs])
        if (equal != alike).any() and context.ask_dialect().compares_fifteen_digits:
            equal = alike
        signs[near] *= ~equal
    return signs
