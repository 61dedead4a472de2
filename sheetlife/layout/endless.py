"""Where each part of an endless book is.

`steps`                               `watch`
pulse, clock, rule and the like       playing  generation  population   figure  soup  warnings
weights, band                                                           shown
even: memory  codes   seeds  figures
      framed
odd:  memory  codes
      framed  latest
populations

Each of the tables holds a board as codes: a row for each row, and a column for each strip.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sheetlife.formula.addresses import Area, Cell
from sheetlife.layout import BITS, FIGURES, Layout, strips
from sheetlife.life import Universe

FIGURE_COLUMNS = (FIGURES, "FIGURE_NAMES", "FIGURE_FIRSTS", "FIGURE_KEYS", "FIGURE_CODES")
"""The names of the library's columns: the list to pick from, and what finds the codes."""

_BETWEEN = 3
"""Rows between two tables: a border of each, and a row for labels."""


class Half(NamedTuple):
    """The part of `steps` that makes the even generations, or the odd ones."""

    parity: int
    memory: Area
    """On its turn it steps from the other half's board, and then it holds the result."""
    codes: Area
    """The board that is in the memory."""
    framed: Area
    """The same with a cell of the next strip on either side. It has a border above and below."""

    @property
    def total(self) -> Cell:
        """Left of the frame: the sum of the memory."""
        return Cell(self.framed.top, 1)


@dataclass(frozen=True)
class EndlessLayout:
    """Where an endless book keeps its boards, and the cells that run them."""

    universe: Universe

    pulse, clock, done, is_odd, rule, figure, signature, started = (Cell(n, 1) for n in range(1, 9))
    """On `steps`. The wording files say what each is, as `steps_pulse` and so on."""
    weights = Area(10, 2, 10, 1 + BITS + 2)
    """On `steps`: the powers of two, from 1, for a framed code."""
    band = Area(13, 2, 12 + BITS + 2, 1 + BITS)
    """On `steps`: a row for each bit of a framed code, and a column for each of a plain one."""
    playing, generation, population = Cell(2, 1), Cell(2, 2), Cell(2, 3)
    """On `watch`, each under its label."""

    @cached_property
    def strips(self) -> list[range]:
        return strips(self.universe)

    @property
    def start(self) -> Layout:
        """On `start`."""
        return Layout(self.universe)

    @cached_property
    def shown(self) -> Layout:
        """On `watch`."""
        return Layout(self.universe, Cell(self.playing.row + 1, self.population.col + 2))

    @property
    def sheet_weights(self) -> Area:
        """Below the weights: one for each column of a sheet that a strip's cells take."""
        row = self.weights.top + 1
        return Area(row, 2, row, 1 + BITS * self.start.span)

    @cached_property
    def halves(self) -> tuple[Half, ...]:
        """The even one, and the odd one."""
        return tuple(
            Half(n, self._table(2 * n, 0), self._table(2 * n, 1), self._table(2 * n + 1, 0))
            for n in (0, 1)
        )

    @property
    def seeds(self) -> Area:
        """The start that is chosen. Its rows are numbered on the left, and its strips above."""
        return self._table(0, 2)

    @property
    def figures(self) -> Cell:
        """The corner of the `FIGURE_COLUMNS`."""
        return Cell(self.seeds.top, self.seeds.right + 2)

    @property
    def latest(self) -> Area:
        """The codes of whichever half stepped last."""
        return self._table(3, 1)

    @property
    def populations(self) -> Area:
        """Under each strip of the latest board."""
        return self.latest._replace(top=self.latest.bottom + 1, bottom=self.latest.bottom + 1)

    def _table(self, down: int, across: int) -> Area:
        rows, cols = self.universe.rows, len(self.strips)
        top = self.band.bottom + _BETWEEN + down * (rows + _BETWEEN)
        left = 2 + across * (cols + 1)
        return Area(top, left, top + rows - 1, left + cols - 1)
