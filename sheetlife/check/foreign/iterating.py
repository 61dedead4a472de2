"""Plays a game whose last board feeds its first, in the order in which Excel iterates.

Each step may be right and the game still wrong, if a cell is computed while its neighbours are
partly of one generation and partly of the next. That depends on the order alone, so any lively
board shows it.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise, product
from typing import Literal

import numpy as np

from sheetlife.check.diagnosis.outcomes import obstacle_findings
from sheetlife.check.discovery import FoundGame
from sheetlife.check.discovery.precedents import Tracer
from sheetlife.check.discovery.probing import Switches, layout_of
from sheetlife.check.findings import Finding
from sheetlife.check.foreign.universe import FoundUniverse
from sheetlife.check.kinds import Cause
from sheetlife.check.proof.premises import Notation
from sheetlife.check.starts import random_board
from sheetlife.check.unfolding import Region, Unfolded
from sheetlife.formula.book import Book, Iteration
from sheetlife.formula.evaluation import Calculation
from sheetlife.formula.obstacles import UncomputableError
from sheetlife.life import Board

SheetOrder = Literal["tab", "name"]

_SETTLING, _WATCHED = 3, 8
"""Passes that let every grid catch up, and passes that are compared."""
_LONGEST_LAG = 4
"""In passes: how long one turn of the loop may take."""
_ENOUGH_CHANGES, _MOST_SOUPS = 6, 12


def sheet_orders(book: Book) -> list[SheetOrder]:
    """Accounts of Excel differ on whether it takes the sheets by their tabs or by their names."""
    is_one = book.sheet_names == sorted(book.sheet_names, key=str.casefold)
    return ["tab"] if is_one else ["tab", "name"]


def order_findings(
    book: Unfolded, game: FoundGame, universe: FoundUniverse, notations: Mapping[Region, Notation]
) -> list[Finding]:
    sheet, area = game.links[0].after
    key = "circular/not-iterating"
    if book.book.iteration:
        try:
            player = _Player(book, game, universe, notations)
            verdicts = {player.plays(order) for order in sheet_orders(book.book)}
        except UncomputableError as error:
            return obstacle_findings(error, book.book)
        if verdicts == {True}:
            return []
        key = "calculation-order" if verdicts == {False} else "unproved/order"
        key = "unproved/still" if verdicts == {None} else key
    return [Finding(Cause(key), sheet, area, area.first, area.shape[0] * area.shape[1])]


class _Player:
    def __init__(
        self,
        book: Unfolded,
        game: FoundGame,
        universe: FoundUniverse,
        notations: Mapping[Region, Notation],
    ) -> None:
        self.book, self.game, self.universe, self.notations = book, game, universe, notations
        self.board = game.links[0].before

    def plays(self, order: SheetOrder) -> bool | None:
        """None if nothing that was typed made it move."""
        for switches in self._ways_to_play():
            book = self.book.calculation.changed(switches).book
            once = replace(book, iteration=Iteration(1, 0))
            settled = Calculation(once, self.book.calculation.dialect, _SETTLING, order).pressed(0)
            if (verdict := self._plays_from(settled.book, order)) is not None:
                return verdict
        return None

    def _ways_to_play(self) -> Iterator[Switches]:
        """A clock cannot be typed over, but what starts it can."""
        tracer, links = Tracer(self.book), self.game.links
        switches = dict.fromkeys(it for link in links for it in link.behaviour.switches)
        typed = tuple(it for it in switches if not self.book.fills_in(*it[:2]))
        yield typed
        clocks = [it for link in links for it in link.settings if self.book.fills_in(*it)]
        behind = dict.fromkeys(it for clock in clocks for it in tracer.typed_behind(clock))
        cells = [it for it in behind if it[1].shape == (1, 1)]
        for cell, value in product(cells[:3], (1.0, 0.0, True, False)):
            yield (*typed, (*cell, value))

    def _plays_from(self, book: Book, order: SheetOrder) -> bool | None:
        """Whether, at some pace, each board follows from the one so many passes ago."""
        paces = set(product(range(1, _LONGEST_LAG + 1), range(1, len(self.game.links) + 1)))
        changes = 0
        for seed in range(_MOST_SOUPS):
            boards = list(self._watched(self._with_a_soup(book, seed), order))
            moves = sum(not np.array_equal(*pair) for pair in pairwise(boards))
            if not moves and (boards[0] != self.universe.step(boards[0])).any():
                return None
            paces = {pace for pace in paces if self._keeps(boards, *pace)}
            changes += moves
            if not paces or changes >= _ENOUGH_CHANGES:
                return bool(paces)
        return None

    def _keeps(self, boards: list[Board], passes: int, generations: int) -> bool:
        for board, later in zip(boards, boards[passes:], strict=False):
            for _ in range(generations):
                board = self.universe.step(board)
            if not np.array_equal(board, later):
                return False
        return True

    def _with_a_soup(self, book: Book, seed: int) -> Book:
        """As if each board of the loop had come to it, and the helper grids had seen that."""
        soups = []
        for link in self.game.links:
            for grid, board in ((link.after, link.after), (link.counted, link.before)):
                layout, alive = layout_of(grid[1], self.universe.rule), self.notations[board].alive
                soups.append((*grid, random_board(layout, alive, link.behaviour.blank, seed)))
        held = Calculation(book, self.book.calculation.dialect, 0).changed(soups).pressed(0).book
        for sheet in list(map(book.sheet, book.sheet_names)):
            other = held.sheet(sheet.name)
            stored = other.stored.take(other.index(sheet.rows[:, None], sheet.cols))
            book = book.with_sheet(replace(sheet, stored=stored))
        return book

    def _watched(self, book: Book, order: SheetOrder) -> Iterator[Board]:
        calculation = Calculation(book, self.book.calculation.dialect, _SETTLING, order)
        for _ in range(_WATCHED):
            yield self.notations[self.board].is_alive(calculation.area(*self.board))
            calculation = calculation.pressed()
