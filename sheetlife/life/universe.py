"""A bounded world, and how one board in it leads to the next."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from sheetlife.errors import InputError, LimitError
from sheetlife.life.grid import Grid
from sheetlife.life.rule import CONWAY, Rule

Board: TypeAlias = NDArray[np.bool_]
"""Rows × columns, True where a cell is alive."""

Edges: TypeAlias = Literal["torus", "dead"]

MAX_CELLS = 100_000_000


def require_within_limit(rows: int, cols: int, what: str = "the universe") -> None:
    if max(rows * cols, rows, cols) > MAX_CELLS:
        raise LimitError(f"{what} is {rows:,} × {cols:,} cells; the limit is {MAX_CELLS:,} cells")


@dataclass(frozen=True)
class Universe:
    rows: int = 50
    cols: int = 100
    rule: Rule = CONWAY
    edges: Edges = "torus"

    def __post_init__(self) -> None:
        if self.rows < 1 or self.cols < 1:
            raise InputError(f"a universe is at least 1 × 1 cells, not {self.rows} × {self.cols}")
        require_within_limit(self.rows, self.cols)
        if self.edges not in get_args(Edges):
            raise InputError(f"edges are 'torus' or 'dead', not {self.edges!r}")
        if self.wraps and self.rows % self.grid.period:
            raise InputError(
                f"a {self.grid.name} torus needs an even number of rows, not {self.rows}: "
                "every other row is offset, so the last would not fit against the first"
            )

    @property
    def grid(self) -> Grid:
        return self.rule.grid

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, self.cols

    @property
    def wraps(self) -> bool:
        return self.edges == "torus"

    def empty(self) -> Board:
        return np.zeros(self.shape, dtype=bool)

    def locate(self, row: int, col: int) -> tuple[int, int] | None:
        """The cell that a place stands for, also past an edge; None where it is always dead."""
        if self.wraps or (0 <= row < self.rows and 0 <= col < self.cols):
            return row % self.rows, col % self.cols
        return None

    def neighbours(self, row: int, col: int) -> list[tuple[int, int]]:
        """A cell's neighbours. On a thin torus some come twice, or are the cell itself."""
        places = (self.locate(row + down, col + right) for down, right in self.grid.offsets(row))
        return [place for place in places if place is not None]

    def framed(self, cells: NDArray[Any]) -> NDArray[Any]:
        """The cells inside a one-cell border of what lies past each edge: copies, or zeros."""
        frame = np.zeros((*cells.shape[:-2], self.rows + 2, self.cols + 2), cells.dtype)
        frame[..., 1:-1, 1:-1] = cells
        if self.wraps:
            frame[..., 0, :], frame[..., -1, :] = frame[..., -2, :], frame[..., 1, :]
            frame[..., :, 0], frame[..., :, -1] = frame[..., :, -2], frame[..., :, 1]
        return frame

    def count_neighbours(self, board: Board) -> NDArray[np.uint8]:
        frame = self.framed(board).view(np.uint8)
        counts = np.zeros(board.shape, np.uint8)
        for rows, windows in self._windows:
            alike = counts[..., rows, :]
            for down, across in windows:
                alike += frame[..., down, across]
        return counts

    def step(self, board: Board) -> Board:
        """The next generation of a board, or of each in a stack of boards."""
        board = np.asarray(board, dtype=bool)
        cases = self.count_neighbours(board) + board * np.uint8(self.grid.degree + 1)
        return self.rule.table.take(cases)

    def history(self, board: Board) -> Iterator[Board]:
        """Generations 0, 1, 2 and so on, for ever."""
        while True:
            yield board
            board = self.step(board)

    @cached_property
    def _windows(self) -> list[tuple[slice, list[tuple[slice, slice]]]]:
        """For each set of equally indented rows: where in the frame each neighbour is seen."""
        period = self.grid.period
        return [
            (
                slice(first, None, period),
                [
                    (
                        slice(1 + down + first, 1 + down + self.rows, period),
                        slice(1 + right, 1 + right + self.cols),
                    )
                    for down, right in self.grid.offsets(first)
                ],
            )
            for first in range(period)
        ]

    def __str__(self) -> str:
        kind = "torus" if self.wraps else "box with dead edges"
        return f"{self.rows}×{self.cols} {kind}, {self.rule}"


@dataclass(frozen=True, eq=False)
class Colony:
    """A board together with the universe that it lives in."""

    universe: Universe
    board: Board

    def __post_init__(self) -> None:
        object.__setattr__(self, "board", np.asarray(self.board, dtype=bool))
        if self.board.shape != self.universe.shape:
            raise InputError(f"a board of shape {self.board.shape} does not fit a {self.universe}")

    @property
    def population(self) -> int:
        return int(np.count_nonzero(self.board))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Colony)
            and self.universe == other.universe
            and np.array_equal(self.board, other.board)
        )

    def __str__(self) -> str:
        """The whole board, a line a row, in `*` and `.`."""
        marks = np.where(self.board, np.uint8(ord("*")), np.uint8(ord(".")))
        return "\n".join(row.tobytes().decode() for row in marks)
