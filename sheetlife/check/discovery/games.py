"""Joins the boards into games: which follows from which, through which copies, with what edges."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from sheetlife.check.discovery.boards import BoardFinder
from sheetlife.check.discovery.grids import CountingGrid
from sheetlife.check.discovery.precedents import DEEPEST
from sheetlife.check.discovery.probing import Behaviour, Probe
from sheetlife.check.discovery.sizing import as_framed, frames_of
from sheetlife.check.findings import Finding
from sheetlife.check.kinds import Cause
from sheetlife.check.regions import Region, around, lies_in, moved, overlap
from sheetlife.formula.addresses import Area, Cell

_MOST_COPIED = 3
"""A copy of a cell may also read a seed, and itself."""


@dataclass(frozen=True)
class Link:
    """One step of a game."""

    before: Region
    counted: Region
    """The grid whose neighbours are counted: the board before, or a copy of it."""
    after: Region
    probe: Probe
    """Of a typical cell of the board after."""
    behaviour: Behaviour
    wraps: tuple[bool, bool]
    """Whether it seems to join the top to the bottom, and the left to the right."""


@dataclass(frozen=True)
class FoundGame:
    links: tuple[Link, ...]
    """Each comes after the one that makes its board."""

    @property
    def is_loop(self) -> bool:
        """Whether the last board leads back to the first, so that the book must iterate."""
        return any(link.after == self.links[0].before for link in self.links)

    @property
    def wraps(self) -> tuple[bool, bool]:
        down, across = (2 * np.sum([it.wraps for it in self.links], 0) >= len(self.links)).tolist()
        return down, across


class _Source(NamedTuple):
    region: Region
    """Where a step's board before is, as the step's own size and place would have it."""
    board: CountingGrid | None
    """The step that makes that board. None for a start."""


class Joiner:
    def __init__(self, finder: BoardFinder) -> None:
        self.finder, self.book, self.tracer = finder, finder.book, finder.tracer
        self._astray: set[CountingGrid] = set()

    def games(self) -> list[FoundGame]:
        boards = self.finder.boards()
        sources = {grid: self._source(grid, boards) for grid in boards}
        origins = [source.region for source in sources.values()]
        for nth, grid in enumerate(boards):
            # In a row of generations, one that repeats a step was meant to follow the last.
            is_in_a_row = sources[grid].board or 2 < len(boards) == origins.count(origins[nth])
            if is_in_a_row and origins[nth] in origins[:nth]:
                sources[grid] = _Source(boards[nth - 1].region, boards[nth - 1])
                self._astray.add(grid)
        games = []
        for game in (self._game(members, sources) for members in _chains(sources)):
            start = game.links[0].before
            if game.is_loop or not any(overlap(start, it.region) for it in self.finder.grids):
                games.append(game)
            elif all(it.area != start[1] for it in self.finder.loose_ends):
                # It counts neighbours and is no board, so nothing sure can be said of what follows.
                self.finder.loose_ends.append(Finding(Cause("unproved/step"), *start))
        return games

    def _source(self, grid: CountingGrid, boards: list[CountingGrid]) -> _Source:
        """Traces the counted grid back through its copies, to a board or else to the start."""
        level = [grid.centre]
        for _ in range(DEEPEST):
            for place in level:
                if board := next((it for it in boards if lies_in(place, it.region)), None):
                    return _Source(grid.aligned(place), board)
            reads = (self.tracer.nearby(place) for place in level)
            level = [cell for cells in reads if len(cells) <= _MOST_COPIED for cell in cells]
        originals = list(self.tracer.originals(grid.centre))
        region = grid.aligned(originals[-1] if originals else grid.centre)
        if originals and self._is_drawn(region) and self.finder.behaviour(grid, region).fits:
            return _Source(region, None)
        return _Source(self.finder.read_directly(grid), None)

    def _is_drawn(self, region: Region) -> bool:
        """Whether it is typed cells of two states, which may look blank in two ways."""
        if min(region[1].first) < 1 or self.book.fills_in(*region):
            return False
        sheet = self.book.sheet(region[0])
        return len(sheet.stored[sheet.window(region[1])].distinct()[0]) <= 3

    def _game(self, members: list[CountingGrid], sources: dict[CountingGrid, _Source]) -> FoundGame:
        """All the boards get one size, so that a fill which stopped short shows as that."""
        spans: dict[CountingGrid, Area] = {}
        for grid in members:
            (_, area), earlier = sources[grid]
            corner = spans[earlier].first if earlier in spans else Cell(0, 0)
            down, across = corner
            if earlier in spans and area.shape != earlier.area.shape:
                down += area.top - earlier.area.top
                across += area.left - earlier.area.left
            spans[grid] = moved(grid.area, down - grid.area.top, across - grid.area.left)
        whole = around(spans.values())

        def resized(region: Region, grid: CountingGrid) -> Region:
            area = moved(whole, region[1].top - spans[grid].top, region[1].left - spans[grid].left)
            return region[0], moved(area, max(0, 1 - area.top), max(0, 1 - area.left))

        start = resized(sources[members[0]].region, members[0])
        frames = () if sources[members[0]].board else frames_of(self.finder, start)
        if frame := next(iter(frames), None):
            start = start[0], as_framed(start[1], frame)
            if start[1].shape != whole.shape:
                read = resized(sources[members[0]].region, members[0])[1]
                whole = Area(*(np.add(whole, start[1]) - read).tolist())
        links = []
        for grid in members:
            region, earlier = sources[grid]
            before = resized(earlier.region, earlier) if earlier else start
            counted = (
                before
                if grid.counted == region or grid in self._astray
                else resized(grid.counted, grid)
            )
            sized = replace(grid, area=resized(grid.region, grid)[1])
            links.append(self._link(sized, before, counted))
        return FoundGame(tuple(links))

    def _link(self, grid: CountingGrid, before: Region, counted: Region) -> Link:
        probe = self.finder.probe(grid, before)
        behaviour = probe.behaviour(self.finder.likely)
        top, left, bottom, right = grid.area
        row, col = probe.cell
        looks_past = partial(_looks_past, probe, behaviour)
        down = looks_past(Cell(top, col), (-1, 0)) or looks_past(Cell(bottom, col), (1, 0))
        across = looks_past(Cell(row, left), (0, -1)) or looks_past(Cell(row, right), (0, 1))
        return Link(before, counted, grid.region, probe, behaviour, (down, across))


def _looks_past(probe: Probe, behaviour: Behaviour, cell: Cell, way: tuple[int, int]) -> bool:
    """Whether a cell at an edge heeds the cell across it, at the far side of the board."""
    table = probe.table(behaviour, cell, wraps=True)
    if table is None or not table.is_complete:
        return False
    offsets = table.terms.offsets
    nth = offsets.index((offsets[0][0] + way[0], offsets[0][1] + way[1]))
    if not behaviour.responds:
        return table.neighbourhood[nth] in table.cells_read
    which = table.results[0, 0].distinct()[1]
    return bool((which != which[np.arange(len(which)) ^ (1 << nth)]).any())


def _chains(sources: dict[CountingGrid, _Source]) -> Iterator[list[CountingGrid]]:
    """The steps that hang together, from each start, and then round each loop."""

    def is_on_a_loop(grid: CountingGrid) -> bool:
        earlier = sources[grid].board
        for _ in sources:
            if earlier is None or earlier == grid:
                break
            earlier = sources[earlier].board
        return earlier == grid

    done: set[CountingGrid] = set()
    for first, source in sources.items():
        if first not in done and (source.board is None or is_on_a_loop(first)):
            members = [first]
            for member in members:
                members += (g for g, it in sources.items() if it.board == member and g != first)
            done.update(members)
            yield members
