"""Finds the grids of formulas in which each cell depends on a 3×3 window of another grid."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, product
from typing import NamedTuple

import numpy as np

from sheetlife.check.discovery.precedents import DEEPEST, Tracer
from sheetlife.check.regions import Place, Region, around, beside, lies_in, moved
from sheetlife.formula.addresses import MAX_COLS, MAX_ROWS, Area, Cell
from sheetlife.formula.values import Ints, groups

_WINDOW = list(product((-1, 0, 1), repeat=2))
_WHOLE, _MOST_OF_IT, _PART_OF_IT, _AT_A_CORNER = 8, 6, 4, 3
"""How many cells of a window a formula reads: if right, with a mistake or two, and at the least."""
_MOST_SINGLE_CELLS = 3_000
"""Of the formulas that are in one cell only, how many are looked at."""
_SMALLEST = 3


@dataclass(frozen=True)
class CountingGrid:
    sheet: str
    area: Area
    cell: Cell
    """A typical one."""
    centre: Place
    """Of that cell's window."""
    depth: int
    """1 if the cell reads its window itself, 2 if through one helper grid, and so on."""

    @property
    def region(self) -> Region:
        return self.sheet, self.area

    @property
    def counted(self) -> Region:
        """The grid that the windows are centred on."""
        return self.aligned(self.centre)

    def aligned(self, place: Place) -> Region:
        """The grid of this size in which a cell stands where the typical one does here."""
        return place[0], moved(
            self.area, place[1].row - self.cell.row, place[1].col - self.cell.col
        )


class _Search(NamedTuple):
    least: int
    """Cells of a window."""
    deepest: int
    is_for_wide_blocks: bool
    is_for_a_stray_dollar: bool = False
    """Such a formula is right only in the first cell of its fill."""


_SEARCHES = [
    *(
        _Search(least, depth, is_for_wide_blocks=least < _WHOLE)
        for depth in range(1, DEEPEST + 1)
        for least in (_WHOLE, _MOST_OF_IT)
    ),
    _Search(_MOST_OF_IT, DEEPEST, is_for_wide_blocks=True, is_for_a_stray_dollar=True),
    _Search(_PART_OF_IT, DEEPEST, is_for_wide_blocks=True),
]
"""Near and whole windows come first. Seen from a corner, a window lies a generation too far."""


def counting_grids(tracer: Tracer) -> list[CountingGrid]:
    blocks, grids = _blocks(tracer), list[CountingGrid]()
    for search, (sheet, area) in product(_SEARCHES, blocks):
        cell = area.first if search.is_for_a_stray_dollar else middle_of(area)
        written = tracer.book.book.sheet(sheet).fill_at(cell)
        if search.is_for_a_stray_dollar and written and written.is_spread:
            continue
        is_too_thin = search.is_for_wide_blocks and min(area.shape) < _SMALLEST
        if is_too_thin or any(lies_in((sheet, cell), grid.region) for grid in grids):
            continue
        if window := _window(tracer, (sheet, cell), search):
            grid = _grown(tracer, CountingGrid(sheet, area, cell, *window))
            if min(grid.area.shape) >= _SMALLEST and min(grid.counted[1].first) > 0:
                grids.append(grid)
    return grids


def _blocks(tracer: Tracer) -> list[Region]:
    """The rectangles that fills are made of, the largest first."""
    book, blocks = tracer.book, list[tuple[int, int, Region]]()
    for fill in book.all_fills():
        if reads := book.needs(fill).reads:
            breadth = sum(len(read.corners) ** 2 for read in reads)
            parts = parts_of(fill.rows, fill.cols)
            whole = book.book.sheet(fill.sheet).fill_at(fill.first)
            if whole and whole.is_spread:  # its pieces are one grid
                parts = iter([(len(whole.rows), whole.area)])
            blocks += ((count, breadth, (fill.sheet, area)) for count, area in parts)
    blocks.sort(key=lambda block: block[:2], reverse=True)
    several = sum(count > 1 for count, _, _ in blocks)
    return list(dict.fromkeys(block[2] for block in blocks[: several + _MOST_SINGLE_CELLS]))


def parts_of(rows: Ints, cols: Ints) -> Iterator[tuple[int, Area]]:
    """Cells are parted wherever a whole row or column has none of them."""
    for lines in (rows, cols) if len(rows) > 1 else ():
        used = np.unique(lines)
        if len(gaps := used[1:][np.diff(used) > 1]):
            for part in groups(np.searchsorted(gaps, lines, side="right")):
                yield from parts_of(rows[part], cols[part])
            return
    area = Area(int(rows.min()), int(cols.min()), int(rows.max()), int(cols.max()))
    if 2 * len(rows) > area.shape[0] * area.shape[1]:
        yield len(rows), area


def middle_of(area: Area) -> Cell:
    return Cell((area.top + area.bottom) // 2, (area.left + area.right) // 2)


def _window(tracer: Tracer, place: Place, search: _Search) -> tuple[Place, int] | None:
    """The centre of the nearest window among a cell's precedents, and how far back it is."""
    votes: Counter[Place] = Counter()
    reached: set[Place] = set()
    levels = islice(tracer.levels(place, search.is_for_a_stray_dollar), search.deepest)
    for depth, level in enumerate(levels, start=1):
        reached.update(level)
        for sheet, (row, col) in level:
            votes.update((sheet, Cell(row + down, col + across)) for down, across in _WINDOW)
        most = max(votes.values())
        if depth == 1 and list(votes.values()).count(len(_WINDOW)) >= len(_WINDOW):
            return None  # it reads 5×5 cells, as two steps in one do
        if most >= min(search.least, _MOST_OF_IT):
            alone = _read_alone(tracer, place)
            best = (centre for centre, count in votes.items() if count == most)
            centre = max(best, key=lambda it: (it in alone, it[1] == place[1], it in reached))
            is_new = search.deepest in (depth, DEEPEST)  # or else it was tried before
            return (centre, depth) if most >= search.least and is_new else None
    return None


def _read_alone(tracer: Tracer, place: Place) -> set[Place]:
    fill = tracer.fill_at(place)
    reads = tracer.book.needs(fill).reads if fill else []
    return {(read.sheet, read.at(place[1]).first) for read in reads if len(read.corners) == 1}


def _grown(tracer: Tracer, grid: CountingGrid) -> CountingGrid:
    """With each row and column beside it that does the same, as hand-written edges do."""
    area, sides = grid.area, [0, 1, 2, 3]
    while sides:
        line = beside(area, side := sides.pop(0))
        is_on_the_sheet = line.bottom <= MAX_ROWS and line.right <= MAX_COLS
        if is_on_the_sheet and any(_counts_too(tracer, grid, cell) for cell in _samples(line)):
            area = around([area, line])
            sides.append(side)
    return replace(grid, area=area)


def _samples(line: Area) -> list[Cell]:
    rows, cols = (
        np.linspace(it[0], it[-1], 5).astype(int).tolist() for it in (line.rows, line.cols)
    )
    return [middle_of(line), *dict.fromkeys(map(Cell, rows, cols))]


def _counts_too(tracer: Tracer, grid: CountingGrid, cell: Cell) -> bool:
    sheet, centre = grid.centre
    row, col = centre.row + cell.row - grid.cell.row, centre.col + cell.col - grid.cell.col
    reached = set(chain(*islice(tracer.levels((grid.sheet, cell)), grid.depth)))
    steps = [it for it in _WINDOW if (sheet, Cell(row + it[0], col + it[1])) in reached]
    # A copy of the next cell reaches one side of the window, and nothing else.
    is_one_side = any(set(line) in ({-1}, {1}) for line in zip(*steps, strict=True))
    return len(steps) >= _AT_A_CORNER and not is_one_side
