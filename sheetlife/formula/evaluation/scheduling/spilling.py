"""Where a dynamic array may spill."""

import numpy as np

from sheetlife.formula.addresses import MAX_COLS, MAX_ROWS, Area, Cell
from sheetlife.formula.book import Book, Sheet
from sheetlife.formula.limits import MAX_SPILL
from sheetlife.formula.obstacles import Obstacle
from sheetlife.formula.values import EMPTY, Values
from sheetlife.messages import message


def wanted_area(anchor: Cell, result: Values) -> Area:
    """The cells that a result needs. They may lie past the end of the sheet."""
    height, width, _ = result.shape
    if height * width > MAX_SPILL:
        raise Obstacle("too-large", message("formula.spill_limit", limit=MAX_SPILL))
    return Area(*anchor, anchor.row + height - 1, anchor.col + width - 1)


def is_free(book: Book, sheet: Sheet, area: Area) -> bool:
    """Whether the array that is anchored in an area's first cell may take all of it."""
    if area.first == area.last:
        return True
    if area.bottom > MAX_ROWS or area.right > MAX_COLS:
        return False
    tables = (table.area for table in book.tables.values() if table.sheet == sheet.name)
    if any(map(area.overlaps, (*sheet.merged, *tables))):
        return False
    window = sheet.window(area)
    taken = (sheet.fill_numbers[window] != 0) | (sheet.stored.kind[window] != EMPTY)
    own = sheet.spill_from(area.first) or area
    own = own._replace(bottom=min(own.bottom, area.bottom), right=min(own.right, area.right))
    return int(np.count_nonzero(taken)) == own.shape[0] * own.shape[1]
