"""Traces the precedents of single cells: the cells that they read, and those that these read."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from sheetlife.check.regions import Place, Region, lies_in, overlap
from sheetlife.check.unfolding import Read, Unfolded
from sheetlife.check.unfolding.reads import distinct_nodes, needs_of
from sheetlife.formula.addresses import Cell
from sheetlife.formula.book import Fill
from sheetlife.formula.effort import spend
from sheetlife.formula.syntax.tree import Call

_WIDEST = 5
"""A range with a longer side is a table or a whole board, and no neighbourhood."""
_MOST_TRACED = 300
DEEPEST = 6
"""How many grids may lie between one board and the next."""


class Tracer:
    def __init__(self, book: Unfolded) -> None:
        self.book = book
        self.nearby = lru_cache(maxsize=50_000)(self._nearby)

    def fill_at(self, place: Place) -> Fill | None:
        return self.book.sheet(place[0]).fill_at(place[1]) if min(place[1]) > 0 else None

    def _nearby(self, place: Place, fixed_too: bool = False) -> list[Place]:
        """What a cell reads for itself, leaving out what all the cells of its fill share."""
        fill, cells = self.fill_at(place), list[Place]()
        for read in self.book.needs(fill).reads if fill else ():
            if fill and (fixed_too or not self._is_shared(read, fill)):
                area = read.at(place[1])
                if max(area.shape) <= _WIDEST:
                    cells += ((read.sheet, Cell(*it)) for it in product(area.rows, area.cols))
        spend(100 * len(cells))
        return list(dict.fromkeys(cells))

    def levels(self, place: Place, fixed_too: bool = False) -> Iterator[list[Place]]:
        """Its direct precedents, then theirs, and so on. Each cell comes once."""
        seen, level = set[Place](), [place]
        for _ in range(DEEPEST):
            found = (cell for each in level for cell in self.nearby(each, fixed_too))
            level = [cell for cell in dict.fromkeys(found) if cell not in seen]
            seen.update(level)
            if not level or len(seen) > _MOST_TRACED:
                return
            yield level

    def originals(self, place: Place) -> Iterator[Place]:
        """The cell that this one copies, the one that this copies, and so on."""
        for _ in range(DEEPEST):
            if len(reads := self.nearby(place)) != 1:
                return
            yield (place := reads[0])

    def between(self, place: Place, board: Region) -> list[Fill]:
        """The formulas on the way from a cell back to a board, its own first."""
        places = [place]
        for each in places:
            beyond = (it for it in self.nearby(each) if not lies_in(it, board) and it not in places)
            places += list(beyond)[: _MOST_TRACED - len(places)]
        return list(dict.fromkeys(filter(None, map(self.fill_at, places))))

    def shared_by(self, fills: list[Fill], board: Region) -> list[Region]:
        """The settings of these formulas: cells off the board that they read with a full `$`."""
        regions = (
            (read.sheet, read.at(fill.first))
            for fill in fills
            for read in (*self.book.needs(fill).reads, *self.book.assumed(fill))
            if read.is_fixed
        )
        return [it for it in dict.fromkeys(regions) if not overlap(it, board)]

    def conditions_in(self, fills: list[Fill]) -> list[Region]:
        """The settings by which alone an IF chooses, as it does by a switch."""
        regions = []
        for fill in fills:
            for node in distinct_nodes(fill.formula):
                if isinstance(node, Call) and node.function in ("IF", "CHOOSE") and node.arguments:
                    reads = needs_of(node.arguments[0], fill.sheet, self.book.book).reads
                    if len(reads) <= 2 and all(read.is_fixed for read in reads):
                        regions += [(read.sheet, read.at(fill.first)) for read in reads]
        return regions

    def typed_behind(self, region: Region) -> list[Region]:
        """The typed cells that a setting is computed from, or else the setting itself."""
        regions = [region]
        for sheet, area in regions:
            for fill in self.book.fills_in(sheet, area)[:_MOST_TRACED]:
                reads = ((it.sheet, it.at(fill.first)) for it in self.book.needs(fill).reads)
                regions += [it for it in reads if it not in regions][: _MOST_TRACED - len(regions)]
        return [it for it in regions if not self.book.fills_in(*it)]

    def _is_shared(self, read: Read, fill: Fill) -> bool:
        return read.is_fixed and len(fill.rows) > 1
