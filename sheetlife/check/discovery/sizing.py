"""Tells how large a start was meant to be, from all that frames it."""

from collections.abc import Iterator

import numpy as np

from sheetlife.check.discovery.boards import BoardFinder
from sheetlife.check.regions import Region, around, beside, moved, overlap
from sheetlife.formula.addresses import Area
from sheetlife.formula.book import Sheet
from sheetlife.formula.values import EMPTY
from sheetlife.lifebook.cells import is_dead
from sheetlife.lifebook.settings import named_area

_MOST_MARKS = 3


def frames_of(finder: BoardFinder, start: Region) -> Iterator[Area]:
    """The block that is written out there, a name for it, and the cells that helpers count on."""
    book, (sheet, area) = finder.book.book, start
    others = [named_area(book, name, sheet) for _, name in book.names if "XLNM" not in name]
    others += (grid.counted for grid in finder.grids)
    frames = [it[1] for it in others if it and overlap(it, start) and it != start]
    block = _written_block(book.sheet(sheet), area)
    for frame in ([block] if block else []) + frames:
        is_near = all(abs(ours - its) <= 3 for ours, its in zip(area, frame, strict=True))
        if is_near or frame is block:
            yield frame


def as_framed(area: Area, frame: Area) -> Area:
    """Where the start lies, if the formulas read `area` of it. An even margin is only padding."""
    top, left, bottom, right = np.subtract(frame, area) * (-1, -1, 1, 1)
    for (down, across), near, far, other in (
        ((1, 0), top, bottom, (left, right)),
        ((0, 1), left, right, (top, bottom)),
    ):
        excess = int(far - near)
        if near + far == (sum(other) if other[0] == other[1] else 0):
            area = moved(area, down * excess // 2, across * excess // 2)
        elif min(near, far) >= 0:
            area = around([area, moved(area, down * excess, across * excess)])
    return area


def _written_block(sheet: Sheet, area: Area) -> Area | None:
    """The rectangle of marks, or of one formula, that holds the inside of an area."""
    block = Area(area.top + 1, area.left + 1, area.bottom - 1, area.right - 1)
    numbers = np.unique(sheet.numbers_of(*block.grid))
    marks = sheet.stored_in(*block.grid).distinct()[0]
    written = sheet.fill_numbers == numbers[0]
    if not numbers[0]:
        is_mark = np.any([*map(sheet.stored.holds, marks[:_MOST_MARKS]), is_dead(sheet.stored)], 0)
        written &= is_mark & (sheet.stored.kind != EMPTY)
    if not written.take(sheet.index(*block.grid)).all():
        return None
    for side in range(4):
        while written.take(sheet.index(*beside(block, side).grid)).all():
            block = around([block, beside(block, side)])
    return block
