"""Accounts for every other range of a board's shape: as a helper, a true copy, or a doubt."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, pairwise

import numpy as np

from sheetlife.check.claims import Claim, Game, Site
from sheetlife.check.discovery import FoundGame
from sheetlife.check.discovery.grids import middle_of, parts_of
from sheetlife.check.discovery.loose_ends import helpers_of
from sheetlife.check.discovery.precedents import Tracer
from sheetlife.check.findings import Finding
from sheetlife.check.foreign.game import as_copy
from sheetlife.check.kinds import Cause
from sheetlife.check.referee.replay import stepped, strays_among
from sheetlife.check.regions import Region, lies_in, moved, overlap, shift_between
from sheetlife.check.unfolding import Unfolded
from sheetlife.life import Board


class Accounts:
    """Of the ranges beside one game, which is one of all that were found."""

    def __init__(self, book: Unfolded, game: Game, games: list[FoundGame]) -> None:
        self.book, self.game, self.tracer, self.first = book, game, Tracer(book), game.claims[0]
        self.sites = list(dict.fromkeys([self.first.before, *(it.after for it in game.claims)]))
        links = [link for found in games for link in found.links]
        self.boards = [board for link in links for board in (link.counted, link.after)]
        self.starts = [found.links[0].before for found in games]
        self.helpers = helpers_of(games)
        self.doubts: list[Finding] = []

    def whole_game(self) -> Game:
        """With the copies that show it, and with any generation that was pasted over."""
        views, others = [], []
        for block in self._blocks():
            if view := self._view(block):
                views.append(view)
            elif block[1].shape == self.first.after.layout.area.shape:
                others.append(block)
        slots = list(self._slots(self.sites[-1], +1))
        for block in strays_among(self.book.calculation, self.game, others, slots):
            self.doubts.append(Finding(Cause("unproved/step"), *block))
        game = replace(self.game, claims=[*self.game.claims, *views])
        if game.start is None:
            return game
        self._doubt_misplaced(views)
        if later := self._pasted(self.sites[-1], +1):
            last = self.game.claims[-1]
            step = replace(last, before=last.after, after=later, generation=last.generation + 1)
            return replace(game, claims=[*game.claims, replace(step, counted=None, halves=None)])
        if earlier := self._pasted(game.start, -1):
            step = replace(self.first, before=earlier, after=game.start, counted=None, halves=None)
            rest = (replace(it, generation=it.generation + 1) for it in game.claims)
            return Game(earlier, [step, *rest])
        return game

    def _blocks(self) -> Iterator[Region]:
        """Formulas in the board's shape, or a line short of it, that no generation reads."""
        shape, blocks = self.first.after.layout.area.shape, list[Region]()
        for sheet in map(self.book.sheet, self.book.book.sheet_names):
            down, across = np.nonzero(sheet.fill_numbers)
            cells = [(it.rows, it.cols) for it in sheet.fills.values() if len(it.rows) > 1]
            cells += [(sheet.rows[down], sheet.cols[across])] * bool(len(down))
            parts = {area for rows, cols in cells for _, area in parts_of(rows, cols)}
            for area in sorted(parts, key=lambda it: (-sum(it.shape), it)):
                lack, block = np.subtract(shape, area.shape), (sheet.name, area)
                is_known = any(overlap(block, it) for it in chain(self.boards, self.starts, blocks))
                if lack.min() == 0 and lack.sum() < 2 and not is_known:
                    blocks.append(block)
        return (it for it in blocks if not any(lies_in(cell, it) for cell in self.helpers))

    def _view(self, block: Region) -> Claim | None:
        """That a block is a copy of the board that a cell in its middle copies."""
        (sheet, area), cell = block, middle_of(block[1])
        for place in self.tracer.originals((sheet, cell)):
            for number, site in enumerate(self.sites):
                if lies_in(place, site.region):
                    board, (row, col) = site.layout.area, place[1]
                    aligned = moved(board, cell.row - row, cell.col - col)
                    claim = replace(self.first, relation="copy", before=site, generation=number)
                    view = as_copy(self.book, claim, (sheet, aligned), cell)
                    if view and area.shape == board.shape:  # though it may read a line too far
                        return replace(view, after=Site.of(block, view.after.notation))
                    return view
        return None

    def _doubt_misplaced(self, views: list[Claim]) -> None:
        """Pictures that leave a generation out may show the wrong one, unless a cell chooses it."""
        shown = [view.generation for view in views]
        for view in views:
            is_chosen = any(map(self.book.assumed, self.book.fills_in(*view.after.region)))
            is_repeated = shown.count(view.generation) > 1 and len(set(shown)) < len(self.sites) - 1
            is_early = view.generation == max(shown) < len(self.sites) - 1
            if (is_early or is_repeated) and not is_chosen:
                cause = Cause.of("unproved/picture", board=str(view.before))
                self.doubts.append(Finding(cause, *view.after.region))

    def _slots(self, site: Site, way: int) -> Iterator[Region]:
        """Where the generation after a board, or before it, would lie."""
        tabs = self.book.book.sheet_names
        for one, other in pairwise(self.sites):
            tab = tabs.index(site.sheet) + way * (tabs.index(other.sheet) - tabs.index(one.sheet))
            down, across = shift_between(one.layout.area, other.layout.area)
            area = moved(site.layout.area, way * down, way * across)
            if 0 <= tab < len(tabs) and min(area.first) > 0:
                yield tabs[tab], area

    def _pasted(self, site: Site, way: int) -> Site | None:
        """A typed board that is this one's next generation, or its last. Any other typed board
        that stands where a generation should is a doubt."""
        slots, own = list(self._slots(site, way)), self._board(site)
        elsewhere = ((name, site.layout.area) for name in self.book.book.sheet_names)
        for region in dict.fromkeys([*slots, *elsewhere]):
            other = Site.of(region, site.notation)
            if self.book.fills_in(*region) or (typed := self._board(other)) is None or own is None:
                continue
            earlier, later = (own, typed)[::way]
            is_known = any(np.all(typed == self._board(it)) for it in self.sites)
            is_next = (stepped(earlier, self.first.edges, self.first.rule) == later).all()
            if not typed.any() or any(overlap(region, it.region) for it in self.sites):
                continue
            if is_next and not (is_known and self._is_read(region)):
                return other
            is_idle = not is_known and not self._is_read(region)
            if region in slots and (is_idle or (way > 0 and region in self.starts)):
                self.doubts.append(Finding(Cause.of("unproved/typed", board=str(site)), *region))
        return None

    def _board(self, site: Site) -> Board | None:
        values, failed = self.book.calculation.attempt(site.sheet, *site.cells)
        alive = site.notation.is_alive(values)
        return alive if (~failed & (alive | site.notation.is_dead(values))).all() else None

    def _is_read(self, region: Region) -> bool:
        return any(
            overlap((read.sheet, read.reach(fill.rows, fill.cols)), region)
            for fill in self.book.all_fills()
            for read in self.book.needs(fill).reads
        )
