"""A bounded world, and how one board in it leads to the next."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sheetlife.errors import InputError, LimitError
from sheetlife.life.arguments import require_kind, whole_number, wrong_argument
from sheetlife.life.grid import Grid
from sheetlife.life.rule import CONWAY, Rule
from sheetlife.messages import Message, message

Board: TypeAlias = NDArray[np.bool_]
"""Rows × columns, True where a cell is alive."""

Edges: TypeAlias = Literal["torus", "dead"]

MAX_CELLS = 100_000_000

_LIVE_MARKS, _DEAD_MARKS = ("*", "O", "1", "1.0"), (".", "", "0", "0.0")


def require_within_limit(rows: int, cols: int, what: str | None = None) -> None:
    """Refuse a size past `MAX_CELLS`. It is the universe's, unless `what` names another thing."""
    if max(rows * cols, rows, cols) > MAX_CELLS:
        what = what or message("life.the_universe")
        raise LimitError(
            message("life.too_large", what=what, rows=rows, cols=cols, limit=MAX_CELLS)
        )


def parse_edges(edges: object) -> Edges:
    """`torus` or `dead`, in any case."""
    known: tuple[Edges, ...] = get_args(Edges)
    for kind in known:
        if isinstance(edges, str) and edges.strip().lower() == kind:
            return kind
    raise InputError(message("life.unknown_edges", edges=repr(edges)))


@dataclass(frozen=True, init=False)
class Universe:
    """Rows and columns of cells, their rule, and what lies past an edge.

    The rule may be given as text: `Universe(20, 30, "B36/S23", "dead")`.
    """

    rows: int
    cols: int
    rule: Rule
    edges: Edges

    def __init__(
        self, rows: int = 50, cols: int = 100, rule: Rule | str = CONWAY, edges: Edges = "torus"
    ) -> None:
        object.__setattr__(self, "rows", whole_number(rows, "rows"))
        object.__setattr__(self, "cols", whole_number(cols, "cols"))
        object.__setattr__(self, "rule", Rule.parse(rule))
        object.__setattr__(self, "edges", parse_edges(edges))
        if self.rows < 1 or self.cols < 1:
            raise InputError(message("life.too_small", rows=self.rows, cols=self.cols))
        require_within_limit(self.rows, self.cols)
        if self.wraps and self.rows % self.grid.period:
            raise InputError(message("life.odd_rows", rows=self.rows))

    @property
    def description(self) -> Message:
        """Such as "50×100 torus, B3/S23", ready to be worded in any language."""
        if self.wraps:
            return message("life.torus", rows=self.rows, cols=self.cols, rule=str(self.rule))
        return message("life.box", rows=self.rows, cols=self.cols, rule=str(self.rule))

    @property
    def grid(self) -> Grid:
        """The shape of the cells, which comes with the rule."""
        return self.rule.grid

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns, as a board's `shape`."""
        return self.rows, self.cols

    @property
    def wraps(self) -> bool:
        """Whether it is a torus."""
        return self.edges == "torus"

    def empty(self) -> Board:
        """A new board with nothing alive."""
        return np.zeros(self.shape, dtype=bool)

    def centred(self, rows: int, cols: int) -> tuple[int, int]:
        """Where a box of this size begins if it is in the middle, on a row that is not indented."""
        top = (self.rows - rows) // 2
        return top - top % self.grid.period, (self.cols - cols) // 2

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
        """How many live neighbours each cell has."""
        frame = self.framed(board).view(np.uint8)
        counts = np.zeros(board.shape, np.uint8)
        for rows, windows in self._windows:
            alike = counts[..., rows, :]
            for down, across in windows:
                alike += frame[..., down, across]
        return counts

    def step(self, board: ArrayLike) -> Board:
        """The next generation of a board, or of each in a stack of boards."""
        board = self._fitted(board)
        cases = self.count_neighbours(board) + board * np.uint8(self.grid.degree + 1)
        return self.rule.table.take(cases)

    def history(self, board: ArrayLike) -> Iterator[Board]:
        """Generations 0, 1, 2 and so on, for ever."""
        board = self._fitted(board)
        while True:
            yield board
            board = self.step(board)

    def _fitted(self, cells: ArrayLike) -> Board:
        board = _as_board(cells)
        if board.shape[-2:] != self.shape:
            raise _misfit(board, self)
        return board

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
        return str(self.description)


@dataclass(frozen=True, eq=False, init=False)
class Colony:
    """A board together with the universe that it lives in.

    The board may be given as an array, as lists of rows, or drawn in `*` and `.` as `str` draws it.
    """

    universe: Universe
    board: Board
    generation: int
    """Its number, which has no part in comparing colonies."""

    def __init__(self, universe: Universe, board: ArrayLike, generation: int = 0) -> None:
        require_kind(universe, Universe, "universe")
        object.__setattr__(self, "generation", whole_number(generation, "generation"))
        object.__setattr__(self, "universe", universe)
        object.__setattr__(self, "board", _as_board(board))
        if self.board.shape != universe.shape:
            raise _misfit(self.board, universe)

    @property
    def rule(self) -> Rule:
        """The universe's."""
        return self.universe.rule

    @property
    def description(self) -> Message:
        """The universe's."""
        return self.universe.description

    @property
    def population(self) -> int:
        """How many cells are alive."""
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


@dataclass(frozen=True, eq=False, init=False)
class Sketch:
    """A colony in which some cells may be anything. Those are dead in `colony`."""

    colony: Colony
    unknown: Board

    def __init__(self, colony: Colony, unknown: ArrayLike | None = None) -> None:
        require_kind(colony, Colony, "colony")
        universe = colony.universe
        mask = universe.empty() if unknown is None else Colony(universe, unknown).board
        object.__setattr__(self, "colony", Colony(universe, colony.board & ~mask))
        object.__setattr__(self, "unknown", mask)

    def __str__(self) -> str:
        """A line a row, in `*`, `.` and `?`."""
        marks = np.where(self.unknown, "?", np.where(self.colony.board, "*", "."))
        return "\n".join(map("".join, marks.tolist()))


def _as_board(cells: Any) -> Board:
    """Booleans from numbers, or from a drawing: numpy alone would take "." and "0" for alive."""
    if isinstance(cells, np.ndarray) and cells.dtype.kind in "biuf":
        return np.asarray(cells, dtype=bool)
    with suppress(TypeError, ValueError):
        rows = cells.split() if isinstance(cells, str) else cells
        table = np.array([list(row) if isinstance(row, str) else row for row in rows])
        if table.dtype == object:  # a sheet's rows, where None is an empty cell
            table = np.array([[cell or 0 for cell in row] for row in table])
        if table.dtype.kind in "biuf":
            return np.asarray(table, dtype=bool)
        if np.isin(table, [*_LIVE_MARKS, *_DEAD_MARKS]).all():
            return np.isin(table, _LIVE_MARKS)
    raise wrong_argument(cells, "board", message("life.a_board"))


def _misfit(board: Board, universe: Universe) -> InputError:
    return InputError(message("life.misfit", shape=str(board.shape), universe=universe.description))
