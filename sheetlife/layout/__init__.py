"""Where everything is in a Life workbook, for those who write one and those who read one.

People build this same workbook by hand and keep it for years, so none of it may move.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sheetlife.formula.addresses import Area, Cell
from sheetlife.life import Board, Grid, Universe

SETTINGS = "settings"
OVERVIEW = "overview"

START, STEPS, WATCH = "start", "steps", "watch"
"""An endless book's sheets after `settings`. Each reads only those before it, and they are in
the same order by tab and by name, since Excel is said to iterate in one or the other."""

PLAYING, GENERATION, POPULATION, BOARD = "PLAYING", "GENERATION", "POPULATION", "BOARD"
"""The names that an endless book gives to the parts of `watch`."""

FIGURE, SOUP, FIGURES = "FIGURE", "SOUP", "FIGURES"
"""Name the two cells of `watch` that choose another start than the drawing, and the list."""

BOUND_CELLS = {"NGV": Cell(2, 2), "VGV": Cell(4, 2), "NPZ": Cell(6, 2), "VPZ": Cell(8, 2)}
"""The four names on `settings`, in the order of `life.Bounds`."""

RULE_NAME = "RULE"
"""Names the table that the `table` formula looks into, as does any for a rule with a gap."""

CHANGES, CHANGES_CELL = "CHANGES", Cell(10, 2)
"""The switch on `settings` that shows births and deaths in colour."""

ITSELF, BEFORE = "ITSELF", "BEFORE"
"""On each later generation sheet, they name a cell, and the same cell of the sheet before."""

FORMAT_VERSION = 2
"""Of an endless book. One with a sheet for each generation is laid out as it was in format 1."""


class Record(NamedTuple):
    """What formulas alone cannot tell. On `settings`: field names in column A, values in B."""

    format: int
    rows: int
    cols: int
    edges: str
    grid: str
    generation: int
    """The number of the generation that is on `00i`."""
    language: str


RECORD_CELLS = {field: Cell(row, 2) for row, field in enumerate(Record._fields, start=20)}


def rule_table(grid: Grid) -> Area:
    """A row for each sum of a cell and its neighbours, from 0; columns for dead and alive."""
    return Area(top=3, left=6, bottom=3 + grid.degree + 1, right=7)


def sheet_name(generation: int) -> str:
    """`07i` for 7."""
    return f"{generation:02}i"


def generation_of(sheet: str) -> int | None:
    """7 for `07i`; None for a sheet that holds no generation."""
    match = re.fullmatch(r"([0-9]{2}|[1-9][0-9]{2})[iI]", sheet)
    return int(match[1]) if match else None


class Subgrid(NamedTuple):
    """Cells of a board that are evenly spaced on the sheet. Row or column -1 is the border."""

    rows: range
    cols: range

    def of(self, board: Board) -> Board:
        """A view of these cells. A side of the border shows the far edge, as on a torus."""
        top, left = self.rows[0] % board.shape[0], self.cols[0] % board.shape[1]
        return board[top :: self.rows.step, left:][: len(self.rows), : len(self.cols)]


@dataclass(frozen=True)
class Layout:
    """Maps a board's cells, counted from 0, to a generation sheet's addresses and back.

    A brick is `span` columns wide, so that rows can be offset; its value is in the first.
    """

    universe: Universe
    origin: Cell = Cell(2, 2)  # noqa: RUF009 (a tuple)

    @cached_property
    def span(self) -> int:
        return self.universe.grid.period

    def address(self, row: int, col: int) -> Cell:
        """Also of the border: rows -1 and `rows`, columns -1 and `cols`."""
        left = self.origin.col + self.span - 1  # the border is a whole brick wide
        return Cell(self.origin.row + row, left + col * self.span + row % self.span)

    def position(self, cell: Cell) -> tuple[int, int] | None:
        """The inverse of `address`; None outside the border and in a brick's second half."""
        row = cell.row - self.origin.row
        col, remainder = divmod(cell.col - self.address(row, 0).col, self.span)
        framed = -1 <= row <= self.universe.rows and -1 <= col <= self.universe.cols
        return (row, col) if framed and not remainder else None

    @cached_property
    def area(self) -> Area:
        """The rectangle around the universe: B2:CW51 by default."""
        return self.around(Subgrid(range(self.universe.rows), range(self.universe.cols)))

    @cached_property
    def values_area(self) -> Area:
        """The rectangle with the value of every cell, and none of the border's."""
        left, right = self.columns_of(range(self.universe.cols))
        return self.area._replace(left=left, right=right)

    @cached_property
    def framed_area(self) -> Area:
        """The same with the border: A1:CX52 by default."""
        return self.around(
            Subgrid(range(-1, self.universe.rows + 1), range(-1, self.universe.cols + 1))
        )

    def around(self, part: Subgrid) -> Area:
        """The smallest rectangle that holds a part's bricks whole."""
        kinds = part.rows[: self.span]
        return Area(
            top=self.origin.row + part.rows[0],
            left=min(self.address(row, part.cols[0]).col for row in kinds),
            bottom=self.origin.row + part.rows[-1],
            right=max(self.address(row, part.cols[-1]).col for row in kinds) + self.span - 1,
        )

    def columns_of(self, strip: range) -> tuple[int, int]:
        """The first and last sheet column with a strip's values in every row, and no others."""
        return self.address(0, strip[0]).col, self.address(0, strip[-1] + 1).col - 1

    def on_sheet(self, part: Subgrid) -> tuple[range, range]:
        """The sheet's rows and columns for a part whose rows are equally indented."""
        first = self.address(part.rows[0], part.cols[0])
        last = self.address(part.rows[-1], part.cols[-1])
        return (
            range(first.row, last.row + 1, part.rows.step),
            range(first.col, last.col + 1, self.span),
        )

    def subgrids(self, rows: range, cols: range) -> Iterator[Subgrid]:
        """A rectangle of the board, split into sets of equally indented rows."""
        for first in range(min(self.span, len(rows))):
            yield Subgrid(rows[first :: self.span], cols)

    def inside(self) -> Iterator[Subgrid]:
        return self.subgrids(range(self.universe.rows), range(self.universe.cols))

    def border(self) -> Iterator[Subgrid]:
        """The four sides and the four corners."""
        rows, cols = self.universe.shape
        for down in (range(-1, 0), range(rows), range(rows, rows + 1)):
            for across in (range(-1, 0), range(cols), range(cols, cols + 1)):
                if (down, across) != (range(rows), range(cols)):
                    yield from self.subgrids(down, across)

    def neighbour_offsets(self) -> list[tuple[int, int]]:
        """From a cell's address to each neighbour's. On the sheet, every row has the same."""
        here = self.address(0, 0)
        there = (self.address(*offset) for offset in self.universe.grid.offsets(0))
        return [(cell.row - here.row, cell.col - here.col) for cell in there]


BITS = 25
"""Cells of a row that are packed in one number, a *code*. Excel 2007's MOD fails on a quotient
of 2^27 or more."""


def strips(universe: Universe) -> list[range]:
    """The board's columns, in runs that make one code of each row."""
    cols = range(universe.cols)
    return [cols[left : left + BITS] for left in cols[::BITS]]
