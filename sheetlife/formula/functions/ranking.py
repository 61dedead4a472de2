"""Numbers all the values of some arrays in order, so that integers are sorted and searched."""

from functools import cached_property

import numpy as np

from sheetlife.formula.functions.comparing import nearly_equal
from sheetlife.formula.functions.entry import Context
from sheetlife.formula.functions.texts.alphabet import folded_places, places
from sheetlife.formula.syntax.tree import Value
from sheetlife.formula.values import (
    EMPTY,
    ERROR,
    LOGICAL,
    NUMBER,
    TEXT,
    Floats,
    Ints,
    Values,
    decode,
)

_KINDS = NUMBER, TEXT, LOGICAL, ERROR, EMPTY
"""From the least to the greatest."""


class Ranking:
    """Equal values share a *rank*; the ranks run from 0 with no gap, a kind after a kind.

    Texts that differ only in case are equal. They are in the alphabet's order only if `ordered`.
    """

    def __init__(self, context: Context, *arrays: Values, ordered: bool) -> None:
        kinds = np.concatenate([values.kind.ravel() for values in arrays])
        numbers = np.concatenate([values.number.ravel() for values in arrays])
        counts = np.bincount(kinds, minlength=len(_KINDS))
        is_mixed = counts[LOGICAL] and (counts[NUMBER] or counts[TEXT])
        self._logicals_as = (
            NUMBER if is_mixed and context.ask_dialect().logicals_are_numbers else LOGICAL
        )
        self.hides_logicals = self._logicals_as == NUMBER and (arrays[0].kind == LOGICAL).any()
        """Whether logicals of the first array have the ranks of the numbers 0 and 1."""
        if self._logicals_as == NUMBER:
            kinds[kinds == LOGICAL] = NUMBER
        ranks = np.empty(len(kinds), np.intp)
        self.size = 0
        self._spans: dict[int, range] = {}
        self._examples: list[tuple[int, Floats]] = []
        for kind in _KINDS:
            start = self.size
            if counts[kind] or kind == self._logicals_as:
                chosen = slice(None) if counts[kind] == len(kinds) else kinds == kind
                distinct = np.unique(numbers[chosen])
                own = _places(context, kind, distinct, ordered)
                ranks[chosen] = start + own[distinct.searchsorted(numbers[chosen])]
                self._examples.append((kind, distinct[np.unique(own, return_index=True)[1]]))
                self.size += len(self._examples[-1][1])
            self._spans[kind] = range(start, self.size)
        pieces = np.split(ranks, np.cumsum([values.kind.size for values in arrays[:-1]], dtype=int))
        self.ranks = [p.reshape(values.shape) for p, values in zip(pieces, arrays, strict=True)]
        """Of each array, in its shape."""

    def span(self, kind: int) -> range:
        """The ranks of the values of a kind."""
        return self._spans[self._logicals_as if kind == LOGICAL else kind]

    @cached_property
    def values(self) -> list[Value]:
        """For each rank, a value that has it."""
        return [decode(kind, n) for kind, numbers in self._examples for n in numbers.tolist()]


def _places(context: Context, kind: int, distinct: Floats, ordered: bool) -> Ints:
    if kind == TEXT:
        return places(context, distinct) if ordered else folded_places(context, distinct)
    noisy = nearly_equal(distinct[:-1], distinct[1:])
    if noisy.any() and context.ask_dialect().searches_forgive_noise:
        return np.concatenate([[0], np.cumsum(~noisy)])
    return np.arange(len(distinct))
