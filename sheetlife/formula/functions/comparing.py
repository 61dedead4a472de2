"""Which of two values is the less, as the comparison operators and the lookups see it."""

import numpy as np

from sheetlife.formula.functions.entry import Context
from sheetlife.formula.functions.texts.alphabet import places, places_with_case
from sheetlife.formula.values import EMPTY, LOGICAL, NUMBER, TEXT, Floats, Mask, Values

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


def order(context: Context, left: Values, right: Values, *, may_mind_case: bool = False) -> Floats:
    """-1, 0 or 1. An empty cell is 0, "" or FALSE, as the other side needs."""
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
        first, second = places(context, texts)[which.reshape(pairs.shape)]
        if (
            may_mind_case
            and context.book.matching.minds_case
            and (first == second).any()
            and context.in_calc()
        ):
            first, second = places_with_case(context, texts)[which.reshape(pairs.shape)]
        signs[words] = np.sign(first - second)
    return signs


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
