"""Every figure that fits in 4×4 cells, with its future: the stock that exercises are cut from.

Having them all makes it cheap to ask for figures of one difficulty, and lets the answer key
count the right answers, whatever the rule.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sheetlife.life import Board, Grid, Universe

Dice: TypeAlias = np.random.Generator
Numbers: TypeAlias = NDArray[Any]
"""A number, or a yes or no, for each board of a stack."""

SIDE = 4
FIGURES = 2 ** (SIDE * SIDE)
GENERATIONS = 3
"""How far each figure is followed, and how many a pupil makes in an exercise book."""

_BITS = 1 << np.arange(SIDE * SIDE)


@dataclass(frozen=True)
class Atlas:
    """Figure number n has a live cell for each bit of n, and lies in the middle of its board."""

    universe: Universe

    @staticmethod
    def like(universe: Universe, margin: int = 1) -> "Atlas":
        """With a margin, a figure's first step is the same whatever the edges are."""
        return _remembered(replace(universe, rows=SIDE + 2 * margin, cols=SIDE + 2 * margin))

    @cached_property
    def generations(self) -> list[Board]:
        """A stack of all the boards for each generation."""
        boards = np.zeros((FIGURES, *self.universe.shape), dtype=bool)
        self._middle(boards)[:] = (np.arange(FIGURES)[:, None] & _BITS).reshape(-1, SIDE, SIDE)
        stacks = [boards]
        for _ in range(GENERATIONS):
            stacks.append(self.universe.step(stacks[-1]))
        return stacks

    @cached_property
    def populations(self) -> list[Numbers]:
        """Of every figure, for each generation."""
        return [population(stack) for stack in self.generations]

    @cached_property
    def successors(self) -> Numbers:
        """The number of each figure's next generation; -1 where that reaches the margin."""
        numbers = self._middle(self.generations[1]).reshape(FIGURES, -1) @ _BITS
        return np.where(self.populations[0][numbers] == self.populations[1], numbers, -1)

    def history(self, figure: int) -> list[Board]:
        """A figure's board in each generation."""
        return [stack[figure] for stack in self.generations]

    def changes(self, earlier: int, later: int) -> Numbers:
        """In how many cells two generations of each figure differ."""
        return population(self.generations[earlier] ^ self.generations[later])

    def _middle(self, boards: Board) -> Board:
        margin = (self.universe.rows - SIDE) // 2
        return boards[:, margin : margin + SIDE, margin : margin + SIDE]


_remembered = lru_cache(maxsize=8)(Atlas)  # a page asks for one preview after another


def population(boards: Board) -> Numbers:
    """Of each board of a stack."""
    counts: Numbers = boards.sum(axis=(-2, -1))
    return counts


def shuffled(dice: Dice, wanted: Numbers, penalty: Numbers) -> Iterator[int]:
    """The wanted figures: those of least penalty first, and equals in random order."""
    figures = np.flatnonzero(wanted)
    return map(int, figures[np.lexsort((dice.random(len(figures)), penalty[figures]))])


def distance_from_usual(effort: Numbers, among: Numbers) -> Numbers:
    """How far each figure's effort is from the usual one. A difference of 1 does not count."""
    usual = int(np.median(effort[among])) if among.any() else 0
    distance: Numbers = abs(effort - usual) // 2
    return distance


def shape_of(board: Board, grid: Grid) -> bytes:
    """The same for two boards just if one's figure is the other's turned, mirrored or shifted."""
    rows, cols = np.nonzero(board)
    cells = np.array([rows, cols + grid.shear(rows)])
    views: list[bytes] = []
    for _ in range(2):
        cells = np.array(grid.mirror) @ cells
        for _ in range(grid.turns):
            cells = np.array(grid.turn) @ cells
            view = cells - cells.min(axis=1, keepdims=True, initial=board.size)
            views.append(view[:, np.lexsort(view)].tobytes())
    return min(views)
