"""A sheet as a pattern: a generation of a Life workbook, or any drawing made of ones."""

import numpy as np

from sheetlife.errors import InputError
from sheetlife.files import PathLike
from sheetlife.formula.addresses import Area
from sheetlife.formula.calculation import Calculation
from sheetlife.formula.printing import quoted
from sheetlife.formula.values import EMPTY, TEXT
from sheetlife.layout import generation_of, sheet_name
from sheetlife.life import Board, Colony, require_within_limit
from sheetlife.lifebook.book import LifeBook
from sheetlife.lifebook.cells import as_typed, first_of, is_dead
from sheetlife.workbook.read import read_workbook


def read_sheet(path: PathLike, sheet: str | None = None) -> Colony | Board:
    """With no sheet named: `00i`, or else the first sheet."""
    book = LifeBook(Calculation(read_workbook(path)))
    default = sheet_name(0) if 0 in book.sheets else book.workbook.sheet_names[0]
    name = book.workbook.sheet(sheet or default).name
    generation = generation_of(name)
    if generation is None or 0 not in book.sheets:
        return _drawing(book.calculation, name)
    return Colony(book.vetted().universe, book.board(generation))


def _drawing(calculation: Calculation, name: str) -> Board:
    """Its box is that of the ones and the zeros. Titles and notes around it are passed over."""
    sheet, where = calculation.book.sheet(name), f"{calculation.book.source}: {quoted(name)}"
    rows, cols = np.broadcast_arrays(sheet.rows[:, None], sheet.cols)
    values = calculation.cells(name, rows, cols)
    alive, dead = (values.is_numeric & (values.number == 1)) | values.holds("1"), is_dead(values)
    dead |= values.holds("0")
    drawn = alive | (dead & (values.kind != EMPTY) & ((values.kind != TEXT) | values.holds("0")))
    if not drawn.any():
        raise InputError(f"{where}: nothing is drawn on this sheet: a live cell is the number 1")
    box = Area(*(int(pick(line[drawn])) for pick in (np.min, np.max) for line in (rows, cols)))
    require_within_limit(*box.shape, f"{where}: the drawing")
    inside = sheet.window(box)
    if (strange := ~(alive | dead)[inside]).any():
        raise InputError(
            f"{where}!{first_of(strange, rows[inside], cols[inside])} is "
            f"{as_typed(values[inside][strange].item(0))}, "
            "but a drawing has only 1, 0 and empty cells"
        )
    board = np.zeros(box.shape, bool)
    board[rows[alive] - box.top, cols[alive] - box.left] = True
    return board
