"""Sorts the cells of a fill into classes, so that proving one cell proves its whole class.

Two cells are alike if everything that their formula can reach plays the same part for both: the
same neighbour, the same helper formula, the same constant.
"""

import numpy as np

from sheetlife.check.claims import OFF_BOARD
from sheetlife.check.proof.terms import Terms
from sheetlife.check.unfolding import Read
from sheetlife.formula.book import Fill
from sheetlife.formula.effort import spend
from sheetlife.formula.syntax.tree import exact
from sheetlife.formula.values import Ints, Mask

_MOST_REACHED = 1_000
"""Cells that one formula may reach, through its helpers too, for classes to be worth finding."""


class _IrregularError(Exception):
    """The formula can tell where it is, or reaches too far: no two cells are sure to be alike."""


def classify(terms: Terms, fill: Fill, rows: Ints, cols: Ints) -> Ints | None:
    """A class number for each cell, from 0; or None if each must be proved by itself."""
    classifier = _Classifier(terms, terms.neighbourhoods(rows, cols))
    try:
        classifier.follow(fill, rows, cols, np.ones(len(rows), bool))
    except (_IrregularError, RecursionError):
        return None
    labels = np.zeros(len(rows), np.intp)
    for trait in (*classifier.traits, *classifier.sameness()):
        if (trait != trait[0]).any():
            trait = trait - trait.min()
            _, labels = np.unique(labels * (trait.max() + 1) + trait, return_inverse=True)
    return labels


class _Classifier:
    def __init__(self, terms: Terms, neighbourhoods: Ints) -> None:
        self.terms, self.book = terms, terms.book
        self.identities = list(neighbourhoods)
        """For each neighbour and each cell reached: which cell of the board it is, if it is one."""
        self.traits: list[Ints] = []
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
            raise _IrregularError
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
            raise _IrregularError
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
                self.traits += values.distinct()[1], failed.astype(np.intp)
