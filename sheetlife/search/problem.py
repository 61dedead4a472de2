"""The question that every search asks: which board, stepped so many times, has these cells?

Some cells of the last generation are known, and `Ties` may say more: that others are known too, or
are the same as each other. So a predecessor, a symmetric one and an oscillator are all asked for.

Cells are numbered in reading order. A *gate* is the rule at one cell in one step, and a cell's
gates in all the steps are its *site*. Open edges need no logic of their own: they are a larger
box with dead edges, in whose margin nobody cares how the cells end up.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from sheetlife.errors import InputError, LimitError
from sheetlife.life import Board, Colony, Grid, Universe
from sheetlife.life.arguments import require_kind, whole_number
from sheetlife.life.grid import Offset
from sheetlife.messages import message
from sheetlife.search.ties import Ties

MAX_CELLS = 1_000_000
MAX_STEPS = 999
MAX_CELL_STEPS = 10_000_000

OUTSIDE = -1
"""Stands for a neighbour beyond a dead edge."""


@dataclass(frozen=True, eq=False)
class Problem:
    """A target, and how many steps before it a board is sought."""

    universe: Universe
    target: Board
    cared: Board
    """The cells that have to end up as in the target."""
    steps: int = 1
    margin: tuple[int, int] = (0, 0)
    """The rows and columns that were added on each side of the user's box."""
    ties: Ties | None = None
    fence: Board | None = None
    """Cells that are tied to be dead only to give the plane an end."""

    @classmethod
    def of(
        cls, target: Colony, steps: int = 1, open_edges: bool = False, cared: Board | None = None
    ) -> Self:
        """The way to a board, or to some of its cells, checked against the limits."""
        require_kind(target, Colony, "target")
        universe, steps = target.universe, whole_number(steps, "steps")
        if not 1 <= steps <= MAX_STEPS:
            raise LimitError(message("search.bad_steps", steps=steps, limit=MAX_STEPS))
        if open_edges and universe.wraps:
            raise InputError(message("search.open_torus"))
        cared = np.ones_like(target.board) if cared is None else cared
        problem = cls(universe, target.board, cared, steps)
        return problem._padded(steps if open_edges else 0, cared=False)

    def fenced(self, room: int) -> Self:
        """On the plane, where all around must end up dead, with so many cells to spare."""
        problem = replace(self, universe=replace(self.universe, edges="dead"))
        problem = problem._padded(room + self.steps, cared=True)
        inside = np.ones(np.subtract(problem.universe.shape, 2 * self.steps), bool)
        return replace(problem, fence=~np.pad(inside, self.steps))

    def _padded(self, cells: int, cared: bool) -> Self:
        down, right = margin(self.universe.grid, cells)
        rows, cols = self.universe.rows + 2 * down, self.universe.cols + 2 * right
        _require_searchable(rows, cols, self.steps)
        border = (down, down), (right, right)
        return replace(
            self,
            universe=replace(self.universe, rows=rows, cols=cols),
            target=np.pad(self.target, border),
            cared=np.pad(self.cared, border, constant_values=cared),
            margin=(down, right),
        )

    def ending_at(self, generation: int, board: Board, steps: int = 1) -> Self:
        """A part of the way: the steps up to a generation in which the cells stand as given."""
        cared = self.depths.reshape(board.shape) >= generation
        ties = self.ties if generation == steps else None
        return replace(self, target=board, cared=cared, steps=steps, ties=ties)

    @cached_property
    def box(self) -> Board:
        """The cells that are not in the margin."""
        inside = np.ones(np.subtract(self.universe.shape, np.multiply(2, self.margin)), bool)
        return np.pad(inside, [(side, side) for side in self.margin])

    @cached_property
    def reach(self) -> Board:
        """The cells that count as part of an answer. Open edges on hexagons have some to spare."""
        return self.widened(self.box | self.cared, self.steps)

    def in_box(self, board: Board) -> Board:
        """A board without the margin."""
        return board[np.ix_(self.box.any(axis=1), self.box.any(axis=0))]

    def is_fenced_in(self, sites: Iterable[int]) -> bool:
        """Whether what is proved of these sites may be due to the fence."""
        return self.fence is not None and bool(self.fence.flat[list(self.around(sites))].any())

    def tied(self, board: Board) -> Board:
        """The board, changed where it has to be to keep to the ties."""
        return self.ties.imposed(board) if self.ties else board

    def history(self, board: Board) -> Iterator[Board]:
        """The generations from a board to the one that should be the target."""
        return islice(self.universe.history(board), self.steps + 1)

    def mistakes(self, board: Board) -> Board:
        """The cells that end up wrong, by the simulator, and those that break the ties."""
        broken = self.ties.broken(board) if self.ties else False
        for _ in range(self.steps):
            board = self.universe.step(board)
        wrong: Board = (board != self.target) & self.cared | broken
        return wrong

    def better(self, *boards: Board) -> Board:
        """The first of those with the fewest mistakes."""
        return min(boards, key=lambda board: int(self.mistakes(board).sum()))

    @cached_property
    def inputs(self) -> NDArray[np.int32]:
        """For each cell, the cells that its gates read, in the order of `neighbourhood`."""
        universe, grid = self.universe, self.universe.grid
        numbers = np.arange(self.target.size, dtype=np.int32).reshape(universe.shape)
        frame = universe.framed(numbers - OUTSIDE) + OUTSIDE
        inputs = np.empty((*universe.shape, grid.degree + 1), np.int32)
        for first in range(grid.period):
            rows = slice(first, None, grid.period)
            for slot, (down, right) in enumerate(sorted([(0, 0), *grid.offsets(first)])):
                seen = frame[1 + down :, 1 + right :][: universe.rows, : universe.cols]
                inputs[rows, :, slot] = seen[rows]
        return inputs.reshape(self.target.size, -1)

    @cached_property
    def depths(self) -> NDArray[np.int16]:
        """For each cell, the last generation in which it can still affect a cell cared for."""
        depths, reach = np.full(self.universe.shape, -1, np.int16), self.cared
        for _ in range(self.steps + 1):
            depths += reach
            reach = self.widened(reach)
        return depths.ravel()

    @cached_property
    def sites(self) -> list[int]:
        """The cells that have any gate."""
        return numbered(self.depths > 0)

    def neighbours(self, cell: int) -> list[int]:
        """On a thin torus some come twice, or are the cell itself."""
        inputs = self.inputs[cell].tolist()
        del inputs[len(inputs) // 2]
        return [near for near in inputs if near != OUTSIDE]

    def around(self, cells: Iterable[int]) -> set[int]:
        """Some cells and their neighbours."""
        return set(self.inputs[list(cells)].ravel().tolist()) - {OUTSIDE}

    def widened(self, cells: Board, distance: int = 1) -> Board:
        """Like `around`, for a whole board's worth of cells."""
        for _ in range(distance):
            if cells.all():
                break
            cells = cells | (self.universe.count_neighbours(cells) > 0)
        return cells

    def mask(self, cells: Iterable[int]) -> Board:
        """A board on which just these cells are set."""
        board = self.universe.empty()
        board.flat[list(cells)] = True
        return board

    def tiles(self, cells: Board, side: int, shift: int = 0) -> list[list[int]]:
        """Some cells, grouped by the square in which they lie. The squares are in reading order."""
        tiles: dict[tuple[int, int], list[int]] = {}
        for cell in numbered(cells):
            row, col = divmod(cell, self.universe.cols)
            tiles.setdefault(((row + shift) // side, (col + shift) // side), []).append(cell)
        return [tiles[place] for place in sorted(tiles)]


def numbered(cells: NDArray[Any]) -> list[int]:
    """The numbers of the cells that are set."""
    numbers: list[int] = np.flatnonzero(cells).tolist()
    return numbers


def neighbourhood(grid: Grid) -> list[Offset]:
    """The way to all that a gate reads, in reading order. The cell itself is in the middle."""
    return sorted([(0, 0), *grid.steps])


def margin(grid: Grid, steps: int) -> tuple[int, int]:
    """The rows and columns that open edges add on each side; brick rows keep their indents."""
    return steps + -steps % grid.period, steps


def _require_searchable(rows: int, cols: int, steps: int) -> None:
    if rows * cols > MAX_CELLS:
        raise LimitError(message("search.too_many_cells", rows=rows, cols=cols, limit=MAX_CELLS))
    if rows * cols * steps > MAX_CELL_STEPS:
        raise LimitError(
            message(
                "search.too_many_cell_steps",
                rows=rows,
                cols=cols,
                steps=steps,
                limit=MAX_CELL_STEPS,
            )
        )
