"""Guesses at oscillators: plays many small soups at once, and sees which of them repeat.

A solver slows down with every generation of the period, and a soup hardly does. So this is how the
longer periods are found. It can prove nothing.
"""

from collections.abc import Iterator

import numpy as np

from sheetlife.life import Board, bits
from sheetlife.life.plane import places_on
from sheetlife.search.effort import Effort
from sheetlife.search.figures.answers import Answer, as_answer, objects_on
from sheetlife.search.figures.plans import Family, Size, Stage

LARGEST_SIDE = 18
"""A larger soup takes too long to settle, and leaves several things in one box."""

_SOUPS = 4096
"""In one array, which should fit in the processor's cache."""
_SETTLING = 20
"""Generations in which a soup may become a figure. Cells that leave the box meanwhile are lost."""


class Guess:
    """Soups of one family, in a box of one size."""

    def __init__(self, stage: Stage, family: Family, size: Size, effort: Effort) -> None:
        self._stage, self._effort = stage, effort
        inner, ties = stage.inner(size), stage.ties(family, size)
        self._cells = np.flatnonzero(inner)
        self._is_free = ~ties.dead[self._cells, None]
        _, self._leaders = np.unique(ties.leaders[self._cells], return_inverse=True)
        places = places_on(inner, stage.universe.grid)
        self._rows, self._bits = (places - places.min(axis=0) + (2, 1)).T

    def answers(self, chance: np.random.Generator, until: float) -> Iterator[Answer]:
        """Figures, maybe the same one again, until the effort's work reaches `until`."""
        cost = len(self._cells) * (_SETTLING + self._stage.wanted.period) // 20
        while self._effort.work < until:
            self._effort.tick()
            self._effort.conflicts += cost
            for board in self._repeating(self._soups(chance)):
                self._effort.conflicts += 20
                parts = objects_on(self._stage, board)
                yield from filter(None, (as_answer(self._stage, part) for part in parts))
                if self._effort.work >= until:
                    return

    def _soups(self, chance: np.random.Generator) -> bits.Rows:
        """From a fifth to three fifths full."""
        lots = chance.integers(0, 250, (self._leaders.max() + 1, _SOUPS), np.uint8)
        is_alive = lots < chance.integers(50, 150, _SOUPS)
        return self._packed(is_alive[self._leaders] & self._is_free)

    def _repeating(self, rows: bits.Rows) -> Iterator[Board]:
        """What the soups become, if it keeps to the box and is back after just the period."""
        wanted, box = self._stage.wanted, self._packed(self._is_free)[1:-1]
        for _ in range(_SETTLING):
            rows[1:-1] = bits.step(rows, wanted.rule) & box
        first, repeats = rows.copy(), np.ones(_SOUPS, bool)
        for generation in range(1, wanted.period + 1):
            rows[1:-1] = bits.step(rows, wanted.rule)
            repeats &= ~(rows[1:-1] & ~box).any(axis=0)
            repeats &= (rows == first).all(axis=0) == (generation == wanted.period)
        for soup in np.unique(first[:, repeats], axis=1).T:
            board = self._stage.universe.empty()
            board.flat[self._cells] = soup[self._rows] >> self._bits & 1
            yield board

    def _packed(self, states: Board) -> bits.Rows:
        """From a row for each cell and a column for each soup. The narrowest words are quickest."""
        word = np.min_scalar_type(2 << self._bits.max())
        rows = np.zeros((self._rows.max() + 3, states.shape[1]), word)
        for state, row, bit in zip(states, self._rows, self._bits.tolist(), strict=True):
            rows[row] |= state.astype(word) << bit
        return rows
