"""Many endless planes at once, kept as those tiles of 48×48 cells in which something lives.

A tile borrows a margin of 8 cells from its neighbours, which makes it 64 rows of 64 bits, and can
then leap up to 8 generations by itself. The tiles of all planes leap in one array.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sheetlife.life import bits
from sheetlife.life.bits import Rows
from sheetlife.life.rule import Rule

Ints: TypeAlias = NDArray[np.int64]

LEAP = 8
SIDE = 64 - 2 * LEAP

_INSIDE = np.uint64((1 << SIDE) - 1 << LEAP)
_SHIFT = np.uint64(SIDE)
_DOWN, _PLANE = 1 << 24, 1 << 48
"""What a key gains from a tile to the one below it, and from a plane to the next."""
_MIDDLE = _DOWN // 2
_AT_ONCE = 160
"""So many tiles, and all that is computed of them, stay in the processor's cache."""


@dataclass(frozen=True, eq=False)
class Tiles:
    """One generation of planes that are numbered from 0."""

    rule: Rule
    planes: int
    keys: Ints
    """Each tile's plane, row and column in one number, in rising order."""
    rows: Rows
    """For each tile, its 48 rows. The 8 bits at either end are empty."""

    @classmethod
    def of(cls, planes: Sequence[Ints], rule: Rule) -> Self:
        """From each plane's live cells, as rows of (row, sheared column)."""
        tile, within = np.divmod(np.concatenate(planes), SIDE)
        plane = np.repeat(np.arange(len(planes)), [len(cells) for cells in planes])
        keys, owner = np.unique(plane * _PLANE + (tile + _MIDDLE) @ [_DOWN, 1], return_inverse=True)
        rows = np.zeros((len(keys), SIDE), np.uint64)
        np.bitwise_or.at(rows, (owner, within[:, 0]), (1 << within[:, 1] + LEAP).astype(np.uint64))
        return cls(rule, len(planes), keys, rows)

    def cells(self, plane: int = 0) -> Ints:
        """A plane's live cells, as `of` takes them."""
        own = slice(*self.keys.searchsorted([plane * _PLANE, (plane + 1) * _PLANE]))
        tile, row = self.rows[own].nonzero()
        words = self.rows[own][tile, row].astype("<u8").view(np.uint8)
        word, col = np.divmod(np.unpackbits(words, bitorder="little").view(bool).nonzero()[0], 64)
        corners = np.array(np.divmod(self.keys[own] % _PLANE, _DOWN)) - _MIDDLE
        cells: Ints = corners[:, tile[word]] * SIDE + (row[word], col - LEAP)
        return cells.T

    @property
    def area(self) -> int:
        """How many cells the tiles cover."""
        return len(self.keys) * SIDE**2

    def without(self, planes: Sequence[int]) -> "Tiles":
        """With these planes emptied."""
        stay = ~np.isin(self.keys // _PLANE, planes)
        return Tiles(self.rule, self.planes, self.keys[stay], self.rows[stay])

    def leap(self, generations: int = LEAP) -> tuple["Tiles", Ints]:
        """The planes up to `LEAP` generations on, and each plane's populations on the way."""
        keys, framed = _with_margins(self.keys, self.rows)
        rows = np.empty((len(keys), SIDE), np.uint64)
        counts = np.empty((len(keys), generations), np.int64)
        for first in range(0, len(keys), _AT_ONCE):
            some = slice(first, first + _AT_ONCE)
            rows[some] = _played(framed[some], self.rule, counts[some])
        populations = np.zeros((self.planes, generations), np.int64)
        planes, firsts = np.unique(keys // _PLANE, return_index=True)
        populations[planes] = np.add.reduceat(counts, firsts)
        lives = counts[:, -1] > 0
        return Tiles(self.rule, self.planes, keys[lives], rows[lives]), populations


def _played(framed: Rows, rule: Rule, counts: Ints) -> Rows:
    """Fills in a column of `counts` for each generation, and gives the last without its margins."""
    rows = np.ascontiguousarray(framed.T)  # so that the tiles' nth rows lie side by side
    for generation in range(counts.shape[1]):
        rows = bits.step(rows, rule)
        margin = LEAP - 1 - generation
        inside: bits.Rows = rows[margin : margin + SIDE] & _INSIDE
        counts[:, generation] = np.bitwise_count(inside).sum(axis=0, dtype=np.uint16)
    return inside.T


def _with_margins(keys: Ints, rows: Rows) -> tuple[Ints, Rows]:
    """Each tile with its neighbours' nearest cells around it, and new tiles where life may come."""
    whole, middle = slice(None), slice(LEAP, -LEAP)
    sideways = [(0, whole, rows), (-1, whole, rows << _SHIFT), (1, whole, rows >> _SHIFT)]
    keys, rows = _shared(keys, SIDE, sideways)
    upper, lower = slice(LEAP), slice(-LEAP, None)
    upright = [(0, middle, rows), (-_DOWN, lower, rows[:, upper]), (_DOWN, upper, rows[:, lower])]
    return _shared(keys, 64, upright)


def _shared(keys: Ints, height: int, gifts: list[tuple[int, slice, Rows]]) -> tuple[Ints, Rows]:
    """A gift is the way to a tile's neighbour, some of the rows there, and the cells for them."""
    givers = [np.bitwise_or.reduce(cells, axis=1) > 0 if way else ... for way, _, cells in gifts]
    takers = [keys[giving] + way for giving, (way, _, _) in zip(givers, gifts, strict=True)]
    new_keys = np.sort(np.concatenate(takers))
    new_keys = new_keys[np.diff(new_keys, prepend=-1) > 0]
    rows = np.zeros((len(new_keys), height), np.uint64)
    for giving, taking, (_, place, cells) in zip(givers, takers, gifts, strict=True):
        rows[new_keys.searchsorted(taking), place] |= cells[giving]
    return new_keys, rows
