"""Where each part of the overview is.

    title
    chosen generation
    verdict                (weights)
    chart                  player       (working cells)  (codes)
    counts                                               (later codes)

What is in brackets is hidden.
"""

from dataclasses import dataclass
from functools import cached_property

from sheetlife.formula.addresses import MAX_COLS, MAX_ROWS, Area, Cell
from sheetlife.layout import Layout, strips
from sheetlife.life import Universe

COUNTS_COLUMNS = {"sheet": 1, "generation": 2, "population": 3, "births": 4, "deaths": 5}

_WORKING_COLUMNS = ("shown", "before", "period", "since")


def column(table: Area, index: int) -> Area:
    """Counted from 0."""
    return table._replace(left=table.left + index, right=table.left + index)


@dataclass(frozen=True)
class OverviewLayout:
    """For a universe and the number of its book's last sheet."""

    universe: Universe
    generations: int

    chosen = Cell(2, 3)
    verdict = Cell(3, 3)
    weights_row = 4

    @cached_property
    def player(self) -> Layout:
        return Layout(self.universe, Cell(self.weights_row + 1, len(COUNTS_COLUMNS) + 2))

    @cached_property
    def counts(self) -> Area:
        """A row a generation, without the headings."""
        top = self.player.area.bottom + 4
        return Area(top, 1, top + self.generations, len(COUNTS_COLUMNS))

    def counts_column(self, name: str) -> Area:
        return column(self.counts, COUNTS_COLUMNS[name] - 1)

    def working_column(self, name: str) -> int:
        return self.player.area.right + 1 + _WORKING_COLUMNS.index(name)

    @property
    def inputs(self) -> Cell:
        """Above the codes of the generation before the one that is shown."""
        return Cell(self.weights_row, self.working_column("before"))

    @cached_property
    def strips(self) -> list[range]:
        return strips(self.universe)

    @cached_property
    def codes(self) -> Area:
        """A column a generation: the first strip's rows, beside the player's, then the next's."""
        top, left = self.player.area.top, self.working_column(_WORKING_COLUMNS[-1]) + 1
        height = len(self.strips) * self.universe.rows
        return Area(top, left, top + height - 1, left + self.generations)

    @cached_property
    def later_codes(self) -> Area:
        """Below each column of codes: those of one period later."""
        height = len(self.codes.rows)
        return self.codes._replace(top=self.codes.top + height, bottom=self.codes.bottom + height)

    @property
    def last_row(self) -> int:
        return max(self.counts.bottom, self.later_codes.bottom)

    @property
    def fit_on_a_sheet(self) -> bool:
        return self.last_row <= MAX_ROWS and self.codes.right <= MAX_COLS

    @property
    def formulas(self) -> int:
        """About how many there are: the player's, and the two tables of codes."""
        codes = len(self.codes.rows) * len(self.codes.cols)
        return self.universe.rows * self.universe.cols + 2 * codes
