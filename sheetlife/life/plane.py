"""A colony on the endless plane, and the boards that show it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from sheetlife.errors import InputError
from sheetlife.life.grid import Grid
from sheetlife.life.rule import Rule
from sheetlife.life.tiles import Ints, Tiles
from sheetlife.life.universe import Board, Colony, Edges, Universe
from sheetlife.messages import Message, message


class Box(NamedTuple):
    """A rectangle of the plane, in a board's rows and columns."""

    top: int
    left: int
    rows: int
    cols: int

    @classmethod
    def around(cls, places: Ints, grid: Grid) -> Self:
        """The smallest that holds these places, or else one cell."""
        if not len(places):
            return cls(0, 0, 1, 1)
        rows, cols = places[:, 0], places[:, 1] - grid.shear(places[:, 0])
        return cls(int(rows.min()), int(cols.min()), int(np.ptp(rows)) + 1, int(np.ptp(cols)) + 1)

    def joined(self, other: "Box") -> "Box":
        """The smallest that holds both."""
        top, left = min(self.top, other.top), min(self.left, other.left)
        bottom = max(self.top + self.rows, other.top + other.rows)
        right = max(self.left + self.cols, other.left + other.cols)
        return Box(top, left, bottom - top, right - left)

    def clipped(self, other: "Box") -> "Box":
        """What it shares with another, which it must overlap."""
        top, left = max(self.top, other.top), max(self.left, other.left)
        bottom = min(self.top + self.rows, other.top + other.rows)
        right = min(self.left + self.cols, other.left + other.cols)
        return Box(top, left, bottom - top, right - left)

    def grown(self, margin: int, least: tuple[int, int] = (1, 1)) -> "Box":
        """With a margin on every side, and more if that leaves it less than so large."""
        rows, cols = max(self.rows + 2 * margin, least[0]), max(self.cols + 2 * margin, least[1])
        top, left = self.top - (rows - self.rows) // 2, self.left - (cols - self.cols) // 2
        return Box(top, left, rows, cols)


@dataclass(frozen=True, eq=False)
class PlaneColony:
    """Live cells on the endless plane, with their rule."""

    rule: Rule
    places: Ints
    """A (row, column) for each live cell. On hexagons the columns are sheared, as Golly's are."""
    generation: int = 0

    def __post_init__(self) -> None:
        if self.rule.fills_emptiness:
            raise InputError(message("life.fills_the_plane", rule=str(self.rule)))

    @classmethod
    def of(cls, colony: Colony) -> Self:
        """A board's cells, with its edges taken away."""
        universe = colony.universe
        return cls(universe.rule, places_on(colony.board, universe.grid), colony.generation)

    @property
    def population(self) -> int:
        """How many cells are alive."""
        return len(self.places)

    @property
    def description(self) -> Message:
        """Such as "endless plane, B3/S23", ready to be worded in any language."""
        return message("life.plane", rule=str(self.rule))

    @property
    def box(self) -> Box:
        """The smallest that holds the live cells."""
        return Box.around(self.places, self.rule.grid)

    def history(self) -> Iterator["PlaneColony"]:
        """This generation, the next, and so on for ever."""
        colony, tiles = self, Tiles.of([self.places], self.rule)
        while True:
            yield colony
            tiles, _ = tiles.leap(1)
            colony = PlaneColony(self.rule, tiles.cells(), colony.generation + 1)

    def within(self, box: Box) -> "PlaneColony":
        """Only the cells that lie in a box."""
        rows, cols = self.places.T
        down, across = rows - box.top, cols - self.rule.grid.shear(rows) - box.left
        inside = (down >= 0) & (down < box.rows) & (across >= 0) & (across < box.cols)
        return replace(self, places=self.places[inside])

    def on_board(self, box: Box | None = None, edges: Edges = "dead") -> Colony:
        """The cells that lie in a box, or else all of them, in a universe of that size."""
        box, grid = box or self.box, self.rule.grid
        # A board begins with a row that is not indented, and a torus ends before one.
        top = box.top - box.top % grid.period
        height = box.top + box.rows - top
        height += -height % grid.period if edges == "torus" else 0
        universe = Universe(height, box.cols, self.rule, edges)
        board, (rows, cols) = universe.empty(), self.within(box).places.T
        board[rows - top, cols - grid.shear(rows) - box.left] = True
        return Colony(universe, board, self.generation)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, PlaneColony)
            and self.rule == other.rule
            and np.array_equal(np.unique(self.places, axis=0), np.unique(other.places, axis=0))
        )

    def __str__(self) -> str:
        return str(self.on_board())


def places_on(board: Board, grid: Grid) -> Ints:
    """A board's live cells, as rows of (row, sheared column)."""
    rows, cols = np.nonzero(board)
    return np.column_stack([rows, cols + grid.shear(rows)]).astype(np.int64)
