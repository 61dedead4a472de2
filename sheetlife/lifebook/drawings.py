"""A sheet as a pattern: a generation of a Life workbook, or any drawing made of ones."""

from itertools import product

import numpy as np

from sheetlife.errors import InputError
from sheetlife.feedback import notices
from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.evaluation import Calculation
from sheetlife.formula.syntax.printing import quoted
from sheetlife.formula.syntax.tree import Value
from sheetlife.formula.values import TEXT, Ints, Mask
from sheetlife.life import Board, Colony, require_within_limit
from sheetlife.lifebook.book import LifeBook
from sheetlife.lifebook.cells import as_typed, first_of, is_dead
from sheetlife.lifebook.endless import colony_on, is_endless
from sheetlife.messages import message

_NOTATIONS: tuple[tuple[list[Value], list[Value]], ...] = (
    ([1.0, True, "1"], [0.0, False, "0"]),
    ([*"*xXхХoOоО#■█●"], [".", "-", 0.0]),
)
"""The marks for live cells and for dead ones. The first notation that has a live cell is taken."""


def read_sheet(book: LifeBook, sheet: str | None = None) -> Colony | Board:
    """With no sheet named: `00i`, an endless book's board, or the first sheet with a drawing."""
    names = [book.workbook.sheet(sheet).name] if sheet else book.workbook.sheet_names
    if is_endless(book) and (colony := colony_on(book, sheet)):
        return colony
    generation = {name: n for n, name in book.sheets.items()}.get(names[0]) if sheet else 0
    if generation is not None and 0 in book.sheets:
        return Colony(book.validated().universe, book.board(generation))
    for name, (live, dead) in product(names, _NOTATIONS):
        if (board := _drawing(book.calculation, name, live, dead)) is not None:
            return board
    if sheet:
        raise InputError(message("lifebook.blank_sheet", source=book.source, sheet=names[0]))
    raise InputError(message("lifebook.blank_book", source=book.source))


def _drawing(
    calculation: Calculation, name: str, live_marks: list[Value], dead_marks: list[Value]
) -> Board | None:
    """Its box is that of the marks. Titles and notes around it are passed over."""
    sheet, where = calculation.book.sheet(name), f"{calculation.book.source}: {quoted(name)}"
    rows, cols = np.broadcast_arrays(sheet.rows[:, None], sheet.cols)
    values = calculation.cells(name, rows, cols)
    alive, dead = (
        np.any([*map(values.holds, marks)], axis=0) for marks in (live_marks, dead_marks)
    )
    if not alive.any():
        return None
    drawn = alive | dead
    for at in _captions(drawn, (values.kind == TEXT) & ~drawn & ~is_dead(values), rows, cols):
        cell = Cell(int(rows[at]), int(cols[at]))
        notices.info(message("lifebook.caption", where=where, cell=str(cell)))
        alive[at] = drawn[at] = False
    box = _box(drawn, rows, cols)
    require_within_limit(*box.shape, message("lifebook.drawing", where=where))
    inside = sheet.window(box)
    if (strange := ~(drawn | is_dead(values))[inside]).any():
        place = f"{where}!{first_of(strange, rows[inside], cols[inside])}"
        value = as_typed(values[inside][strange].item(0))
        raise InputError(message("lifebook.neither", place=place, value=value))
    # Where every dead cell is written out, a row with nothing in it may be an accident.
    marked_rows, marks = np.unique(rows[drawn], return_counts=True)
    if dead.any() and (marks == len(box.cols)).all() and len(marks) < len(box.rows):
        empty = np.setdiff1d(box.rows, marked_rows)[0]
        notices.warning(message("lifebook.empty_row", where=where, row=int(empty)))
    board = np.zeros(box.shape, bool)
    board[rows[alive] - box.top, cols[alive] - box.left] = True
    return board


def _captions(drawn: Mask, words: Mask, rows: Ints, cols: Ints) -> list[tuple[int, int]]:
    """Marks that follow a word, as in "Generation | 1", and stand apart from all the rest."""
    follows = np.roll(words, 1, axis=1) & drawn & ~np.roll(drawn, -1, axis=1)
    if not (rest := drawn & ~follows).any():
        return []
    top, left, bottom, right = box = _box(rest, rows, cols)
    gap = int(rest.sum() < np.prod(box.shape))  # none is needed if every dead cell is written out
    is_near = (top - gap <= rows) & (rows <= bottom + gap)
    is_near &= (left - gap <= cols) & (cols <= right + gap)
    return [(down, across) for down, across in np.argwhere(follows & ~is_near).tolist()]


def _box(drawn: Mask, rows: Ints, cols: Ints) -> Area:
    return Area(*(int(pick(line[drawn])) for pick in (np.min, np.max) for line in (rows, cols)))
