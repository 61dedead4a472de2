"""What is demanded of cells in time, besides the rule: some are known, and some are alike."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sheetlife.life import Board, Universe
from sheetlife.life.tiles import Ints

Mask: TypeAlias = NDArray[np.bool_]

NOWHERE = -1
"""Stands for a place off the board, which is dead."""


@dataclass(frozen=True, eq=False)
class Ties:
    """Each array has an entry for each *place*: the cells of generation 0, then of 1, and so on.

    It may end before the last generation. A place past its end is free.
    """

    leaders: Ints
    """The first of the places that are like this one."""
    alive: Mask
    dead: Mask

    @classmethod
    def of(cls, alive: Mask, dead: Mask, likenesses: Iterable[Ints] = ()) -> Self:
        """A likeness gives for each place another that must be the same, or `NOWHERE`."""
        alive, dead, leaders = alive.ravel(), dead.flatten(), np.arange(dead.size)
        pairs = []
        for likeness in likenesses:
            dead[likeness == NOWHERE] = True
            places = np.flatnonzero(likeness != NOWHERE)
            pairs += [(places, likeness[places]), (likeness[places], places)]
        while any((leaders[one] != leaders[other]).any() for one, other in pairs):
            for one, other in pairs:
                np.minimum.at(leaders, one, leaders[other])
        return cls(leaders, np.isin(leaders, leaders[alive]), np.isin(leaders, leaders[dead]))

    @property
    def contradict(self) -> bool:
        """Whether some place would have to be both alive and dead."""
        return bool((self.alive & self.dead).any())

    def imposed(self, board: Board) -> Board:
        """Generation 0, changed so that it keeps to them."""
        first = slice(board.size)
        cells = (board.take(self.leaders[first]) | self.alive[first]) & ~self.dead[first]
        return cells.reshape(board.shape)

    def broken(self, board: Board) -> Board:
        """The cells of generation 0 that do not keep to them, with all that are like those."""
        leaders = self.leaders[: board.size].reshape(board.shape)
        return np.isin(leaders, leaders[self.imposed(board) != board])

    def twins(self, place: int) -> list[int]:
        """All the places that are like this one, and itself."""
        return self._classes.get(self.leaders.item(place)) or [place]

    @cached_property
    def _classes(self) -> dict[int, list[int]]:
        classes: dict[int, list[int]] = {}
        for place in np.flatnonzero(self.leaders != np.arange(len(self.leaders))).tolist():
            leader = self.leaders.item(place)
            classes.setdefault(leader, [leader]).append(place)
        return classes


def numbers_of(places: Ints, universe: Universe) -> Ints:
    """The number of the cell at each (row, sheared column), or `NOWHERE` off the board."""
    rows = places[..., 0]
    cols = places[..., 1] - universe.grid.shear(rows)
    inside = (rows >= 0) & (rows < universe.rows) & (cols >= 0) & (cols < universe.cols)
    return np.where(inside, rows * universe.cols + cols, NOWHERE)
