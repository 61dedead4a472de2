"""Where each part of the overview is.

    title
    chosen generation
    verdict                (weights)
    chart                  player       (working cells)  (codes)
    census

What is in brackets is hidden.
"""

from dataclasses import dataclass
from functools import cached_property

from sheetlife.formula.addresses import MAX_COLS, MAX_ROWS, Area, Cell
from sheetlife.layout import Layout
from sheetlife.life import Universe

BITS = 25
"""Cells of a row in one code. Excel 2007's MOD fails on a quotient of 2^27 or more."""

CENSUS_COLUMNS = {"sheet": 1, "generation": 2, "population": 3, "births": 4, "deaths": 5}

_WORKING_COLUMNS = ("shown", "period", "since")


@dataclass(frozen=True)
class Places:
    universe: Universe
    generations: int

    chosen = Cell(2, 3)
    verdict = Cell(3, 3)
    weights_row = 4

    @cached_property
    def player(self) -> Layout:
        return Layout(self.universe, Cell(self.weights_row + 1, len(CENSUS_COLUMNS) + 2))

    @cached_property
    def census(self) -> Area:
        """A row a generation, without the headings."""
        top = self.player.area.bottom + 4
        return Area(top, 1, top + self.generations, len(CENSUS_COLUMNS))

    def census_column(self, name: str) -> Area:
        return self.census._replace(left=CENSUS_COLUMNS[name], right=CENSUS_COLUMNS[name])

    def working_column(self, name: str) -> int:
        return self.player.area.right + 1 + _WORKING_COLUMNS.index(name)

    @cached_property
    def strips(self) -> list[range]:
        """The board's columns, in runs that make one code of each row."""
        cols = range(self.universe.cols)
        return [cols[left : left + BITS] for left in cols[::BITS]]

    @cached_property
    def codes(self) -> Area:
        """A column a generation: the first strip's rows, beside the player's, then the next's."""
        top, left = self.player.area.top, self.working_column(_WORKING_COLUMNS[-1]) + 1
        height = len(self.strips) * self.universe.rows
        return Area(top, left, top + height - 1, left + self.generations)

    def codes_of(self, generation: int) -> Area:
        col = self.codes.left + generation
        return self.codes._replace(left=col, right=col)

    @property
    def last_row(self) -> int:
        return max(self.census.bottom, self.codes.bottom)

    @property
    def fit_on_a_sheet(self) -> bool:
        return self.last_row <= MAX_ROWS and self.codes.right <= MAX_COLS

    @property
    def formulas(self) -> int:
        """About how many there are: the player's, and the codes with their shown column."""
        return self.universe.rows * self.universe.cols + len(self.codes.rows) * (
            self.generations + 2
        )
