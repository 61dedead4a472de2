"""Sorts the cells of a fill into classes, so that proving one cell proves its whole class.

Two cells are alike if everything that their formula can reach plays the same part for both: the
same neighbour, the same helper formula, the same constant.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from sheetlife.check.claims import OFF_BOARD
from sheetlife.check.proof.terms import Terms
from sheetlife.check.proof.truth_table import TruthTable
from sheetlife.check.regions import lies_in
from sheetlife.check.unfolding import Read
from sheetlife.formula.book import Fill
from sheetlife.formula.effort import spend
from sheetlife.formula.obstacles import UncomputableError
from sheetlife.formula.syntax.tree import exact
from sheetlife.formula.values import Ints, Mask, groups

_CELLS_AT_ONCE = 100_000
_FEW = 4
_MOST_REACHED = 1_000
"""Cells that one formula may reach, through its helpers too, for classes to be worth finding."""


class PositionalError(Exception):
    """A formula can tell where it is, or reaches too far: no two cells are sure to be alike."""


def classes_of(terms: Terms, fill: Fill) -> Iterator[Fill]:
    """Raises `PositionalError` if each cell must be proved by itself."""
    for start in range(0, len(fill.rows), _CELLS_AT_ONCE):
        cells = part_of(fill, slice(start, start + _CELLS_AT_ONCE))
        classifier = _Classifier(terms, terms.neighbourhoods(cells.rows, cells.cols))
        try:
            classifier.follow(fill, cells.rows, cells.cols, np.ones(len(cells.rows), bool))
        except RecursionError:
            raise PositionalError from None
        by_constants = _labels(classifier.constants, len(cells.rows))
        for members in groups(
            _labels([*classifier.traits, *classifier.sameness()], len(cells.rows))
        ):
            alike, parts = part_of(cells, members), list(groups(by_constants[members]))
            if parts[_FEW:] and _spares_the_constants(terms, alike):
                yield alike
            else:
                yield from (part_of(alike, part) for part in parts)


def part_of(fill: Fill, cells: Ints | slice) -> Fill:
    return replace(fill, rows=fill.rows[cells], cols=fill.cols[cells])


def _labels(traits: list[Ints], count: int) -> Ints:
    """The same number only for cells that agree in every trait."""
    labels = np.zeros(count, np.intp)
    for trait in traits:
        if (trait != trait[0]).any():
            trait = trait - trait.min()
            _, labels = np.unique(labels * (trait.max() + 1) + trait, return_inverse=True)
    return labels


def _spares_the_constants(terms: Terms, alike: Fill) -> bool:
    """Whether one cell, and so each, never gets to the constants that tell them apart: a seed is
    not read while its switch is off."""
    try:
        table = TruthTable(terms, alike, alike.first)
    except UncomputableError:
        return False
    return not (table.extras or table.of_other_boards) and not any(
        lies_in(constant, (read.sheet, read.at(cell)))
        for (_, cell), fill in table.fills.items()
        for read in terms.book.needs(fill).reads
        for constant in table.constants
        if not read.is_fixed or terms.depends_on_a_board(read, fill)
    )


class _Classifier:
    def __init__(self, terms: Terms, neighbourhoods: Ints) -> None:
        self.terms, self.book = terms, terms.book
        self.identities = list(neighbourhoods)
        """For each neighbour and each cell reached: which cell of the board it is, if it is one."""
        self.traits: list[Ints] = []
        self.constants: list[Ints] = []
        self.reached = 0

    def sameness(self) -> list[Ints]:
        """Which cell it is does not matter, only which of those before it it is the same as."""
        identities = np.array(list({line.tobytes(): line for line in self.identities}.values()))
        return [
            np.where(mine < 0, mine, (identities[: k + 1] == mine).argmax(axis=0))
            for k, mine in enumerate(identities)
        ]

    def follow(self, fill: Fill, rows: Ints, cols: Ints, active: Mask) -> None:
        """Trace what the fill's cells at these places read, for the cells that get this far."""
        needs = self.book.needs(fill)
        if not needs.is_local:
            raise PositionalError
        # The others go along with the first that is active, and their traits are blanked.
        rows, cols = (np.where(active, line, line[active.argmax()]) for line in (rows, cols))
        for read in needs.reads:
            if read.is_fixed and not self.terms.depends_on_a_board(read, fill):
                continue  # all cells see the same constants there
            for there in self._cells(read, rows, cols):
                self._reach(read.sheet, there[0], there[1], active)

    def _cells(self, read: Read, rows: Ints, cols: Ints) -> list[tuple[Ints, ...]]:
        area = read.seen_from(rows, cols)
        height, width = int(area.heights.max()), int(area.widths.max())
        self.reached += height * width
        is_ragged = area.heights.min() < height or area.widths.min() < width
        if is_ragged or self.reached > _MOST_REACHED:
            raise PositionalError
        return [
            np.broadcast_arrays(area.top + down, area.left + across, rows)
            for down, across in np.ndindex(height, width)
        ]

    def _reach(self, name: str, rows: Ints, cols: Ints, active: Mask) -> None:
        spend(2_000 + len(rows))
        terms = self.terms
        identities, is_border = terms.identities(name, rows, cols)
        self.identities.append(np.where(active, identities, OFF_BOARD))
        if any(exact(dead.inside) != exact(dead.copied) for dead in terms.dead):
            self.traits.append((is_border & active).astype(np.intp))
        elsewhere = active & (identities == OFF_BOARD)
        if not elsewhere.any():
            return
        on_another_board = elsewhere & terms.is_on_another_board(name, rows, cols)
        constant = elsewhere & ~on_another_board
        sheet = self.book.sheet(name)
        numbers = sheet.numbers_of(rows, cols) * constant
        helpers = np.zeros(len(rows), np.intp)
        for number in np.flatnonzero(np.bincount(numbers)).tolist():
            if number and terms.is_helper(sheet.fills[number]):
                helpers[numbers == number] = number
                self.follow(sheet.fills[number], rows, cols, numbers == number)
        self.traits += on_another_board.astype(np.intp), helpers
        constant &= helpers == 0
        if constant.any():
            for calculation in terms.calculations:
                values, failed = calculation.attempt(name, rows * constant, cols)
                self.constants += values.distinct()[1], failed.astype(np.intp)
