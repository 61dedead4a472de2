"""Plays a game whose last board feeds its first, in the order in which Excel iterates.

Each step may be right and the game still wrong, if a cell is computed while its neighbours are
partly of one generation and partly of the next. That depends on the order alone, so any lively
board shows it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product
from typing import Literal

import numpy as np

from sheetlife.check.claims import Game, Site, Switches
from sheetlife.check.findings import Finding
from sheetlife.check.kinds import Cause
from sheetlife.check.referee.replay import circle_in, drawing, soup, stepped, testimony
from sheetlife.check.report import Witness
from sheetlife.formula.book import Book, Iteration
from sheetlife.formula.evaluation import Calculation
from sheetlife.life import Board

SheetOrder = Literal["tab", "name"]

_SETTLING, _WATCHED = 3, 8
"""Passes that let every grid catch up, and passes that are compared."""
_LONGEST_LAG = 4
"""In passes: how long one turn of the loop may take."""
_ENOUGH_CHANGES, _MOST_SOUPS = 6, 12


def order_findings(calculation: Calculation, game: Game, ways: Sequence[Switches]) -> list[Finding]:
    """`ways` are settings that may set the game going."""
    book, first = calculation.book, game.claims[0]
    cause, witness = Cause("unproved/still"), None
    if book.iteration is None:
        if circle := circle_in(calculation.changed(ways[0]), first.after.sheet, *first.cells):
            cause = Cause.of("circular/not-iterating", detail=circle)
    else:
        # Accounts of Excel differ on whether it takes the sheets by their tabs or by their names.
        is_one = book.sheet_names == sorted(book.sheet_names, key=str.casefold)
        orders: list[SheetOrder] = ["tab"] if is_one else ["tab", "name"]
        verdicts = [_Player(calculation, game, order).plays(ways) for order in orders]
        if all(it is True for it in verdicts):
            return []
        if all(isinstance(it, Witness) for it in verdicts) and verdicts[0] is not True:
            # Calc's own order is not known, but no order suits a board that is counted in place.
            may_play = book.saved_by_calc and first.counted != first.after.region
            cause = Cause("unproved/calc-order" if may_play else "calculation-order")
            witness = verdicts[0]
        elif any(verdicts):
            cause = Cause("unproved/order")
    rows, cols = (line.ravel() for line in first.cells)
    return [replace(Finding.around(cause, first.after.sheet, rows, cols), witness=witness)]


class _Player:
    """Its verdict is True, a witness, or None if nothing that was typed made the game move."""

    def __init__(self, calculation: Calculation, game: Game, order: SheetOrder) -> None:
        self.calculation, self.claims, self.order = calculation, game.claims, order

    def plays(self, ways: Sequence[Switches]) -> Witness | Literal[True] | None:
        for switches in ways:
            once = replace(self.calculation.changed(switches).book, iteration=Iteration(1, 0))
            if verdict := self._plays_from(self._settled(once).pressed(0).book, switches):
                return verdict
        return None

    def _plays_from(self, book: Book, switches: Switches) -> Witness | Literal[True] | None:
        """Whether, at some pace, each board follows from the one so many passes ago."""
        paces = set(product(range(1, _LONGEST_LAG + 1), range(1, len(self.claims) + 1)))
        changes, claim = 0, replace(self.claims[0], switches=switches)
        site = claim.before
        for seed in range(_MOST_SOUPS):
            passes = list(self._watched(self._with_a_soup(book, seed)))
            boards = [site.notation.is_alive(it.cells(site.sheet, *site.cells)) for it in passes]
            moves = [n for n, pair in enumerate(pairwise(boards)) if not np.array_equal(*pair)]
            if not moves and (boards[0] != self._step(boards[0])).any():
                return None
            paces = {pace for pace in paces if self._keeps(boards, *pace)}
            for nth in () if paces else moves:
                if (wrong := boards[nth + 1] != (expected := self._step(boards[nth]))).any():
                    values = passes[nth + 1].cells(site.sheet, *site.cells)
                    shown = replace(claim, after=site, generation=1)
                    return testimony(passes[nth], site, shown, values, expected, wrong)
            changes += len(moves)
            if not paces or changes >= _ENOUGH_CHANGES:
                return bool(paces) or None
        return None

    def _step(self, board: Board) -> Board:
        return stepped(board, self.claims[0].edges, self.claims[0].rule)

    def _keeps(self, boards: list[Board], passes: int, generations: int) -> bool:
        for board, later in zip(boards, boards[passes:], strict=False):
            for _ in range(generations):
                board = self._step(board)
            if not np.array_equal(board, later):
                return False
        return True

    def _with_a_soup(self, book: Book, seed: int) -> Book:
        """As if each board of the loop had come to it, and the helper grids had seen that."""
        soups = []
        for claim in self.claims:
            counted = Site.of(claim.counted or claim.before.region, claim.before.notation)
            for site in (claim.after, counted):
                soups.append(drawing(site, soup(site, 6 * seed), [claim.dead[0].inside]))
        held = Calculation(book, self.calculation.dialect, 0).changed(soups).pressed(0).book
        for sheet in list(map(book.sheet, book.sheet_names)):
            other = held.sheet(sheet.name)
            stored = other.stored_in(sheet.rows[:, None], sheet.cols)
            book = book.with_sheet(replace(sheet, stored=stored))
        return book

    def _settled(self, book: Book) -> Calculation:
        return Calculation(book, self.calculation.dialect, _SETTLING, self.order)

    def _watched(self, book: Book) -> Iterator[Calculation]:
        calculation = self._settled(book)
        for _ in range(_WATCHED):
            yield calculation
            calculation = calculation.pressed()
