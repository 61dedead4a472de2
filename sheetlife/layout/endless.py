"""Where each part of an endless book is.

`steps`                     `watch`
pulse                       playing  generation  population
clock                                                         shown
weights
even: coming  codes
      total
      board
odd:  the same
done
is_odd
"""

from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from sheetlife.formula.addresses import Area, Cell
from sheetlife.layout import BITS, Layout
from sheetlife.life import Universe


class Half(NamedTuple):
    """The part of `steps` that makes the even generations, or the odd ones."""

    parity: int
    coming: Layout
    """The step from the other half's board."""
    codes: Area
    """On its right, a column for each strip: takes it in on its turn, and then holds it."""
    board: Layout
    """Below: the codes, unpacked."""

    @property
    def total(self) -> Cell:
        """Between the two boards: the sum of the codes."""
        return Cell(self.board.origin.row - 1, 1)


@dataclass(frozen=True)
class EndlessLayout:
    """Where an endless book keeps its boards, and the cells that run them."""

    universe: Universe

    pulse = Cell(1, 1)
    """On `steps`: a volatile copy of the switch."""
    clock = Cell(2, 1)
    """On `steps`: how many generations have passed since play was switched on."""
    weights_row = 3
    """On `steps`: what a live cell in each column adds to its code."""
    playing, generation, population = Cell(2, 1), Cell(2, 2), Cell(2, 3)
    """On `watch`, each under its label."""

    @property
    def start(self) -> Layout:
        """On `start`."""
        return Layout(self.universe)

    @property
    def even(self) -> Half:
        return self._half_below(self.weights_row, parity=0)

    @property
    def odd(self) -> Half:
        return self._half_below(self.even.board.area.bottom, parity=1)

    @property
    def halves(self) -> tuple[Half, Half]:
        return self.even, self.odd

    @property
    def done(self) -> Cell:
        """At the foot of `steps`: the clock again, once every code has had its turn."""
        return Cell(self.odd.board.area.bottom + 2, 1)

    @property
    def is_odd(self) -> Cell:
        """Below it: 1 if the odd half has the latest generation."""
        return Cell(self.done.row + 1, 1)

    @property
    def shown(self) -> Layout:
        """On `watch`."""
        return Layout(self.universe, Cell(self.playing.row + 1, self.population.col + 2))

    def _half_below(self, row: int, parity: int) -> Half:
        coming = Layout(self.universe, Cell(row + 2, 2))
        top, _, bottom, right = coming.area
        codes = Area(top, right + 2, bottom, right + 1 + ceil(self.universe.cols / BITS))
        return Half(parity, coming, codes, Layout(self.universe, Cell(bottom + 2, 2)))
