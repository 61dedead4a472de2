"""An endless book, opened: its start, and the board that it showed when it was saved."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sheetlife.errors import InputError
from sheetlife.feedback import notices
from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.syntax.printing import quoted
from sheetlife.formula.syntax.tree import Name
from sheetlife.layout import BOARD, FIGURE, GENERATION, PLAYING, SOUP, START, STEPS, WATCH, Layout
from sheetlife.life import Colony
from sheetlife.lifebook.book import LifeBook
from sheetlife.lifebook.cells import addresses, board_of, first_of
from sheetlife.lifebook.settings import named_area
from sheetlife.messages import message

SHEETS = (START, STEPS, WATCH)
"""Besides `settings`."""


class Shown(NamedTuple):
    """What the sheet `watch` shows."""

    colony: Colony
    generation: int


def is_endless(book: LifeBook) -> bool:
    """Whether sheetlife built it so."""
    has_switch = book.workbook.meaning(Name(PLAYING), None) is not None
    is_ours = has_switch or all(map(book.workbook.find, SHEETS))
    return is_ours and not book.sheets and book.record is not None


def colony_on(book: LifeBook, sheet: str | None) -> Colony | None:
    """By default the one that is shown. None for a sheet of the user's own."""
    if sheet is None or sheet.casefold() == WATCH:
        return board_shown(book).colony
    return start_of(book) if sheet.casefold() == START else None


def start_of(book: LifeBook) -> Colony:
    """What is drawn on `start`, under the rule as it now stands."""
    sheet, places = book.workbook.sheet(START).name, addresses(book.layout)
    values = book.calculation.cells(sheet, *places)
    return Colony(book.universe, board_of(values, book.source, sheet, places))


def board_shown(book: LifeBook) -> Shown:
    """With play on, these are the stored values: to compute them would be to make a step."""
    sheet, switch = _named(book, PLAYING)
    if book.calculation.cell(sheet, switch.first) != 1:
        return Shown(chosen_start(book), book.first_generation)

    sheet, counter = _named(book, GENERATION)
    generation = book.workbook.sheet(sheet).stored_at(counter.first)
    if not isinstance(generation, float) or not generation.is_integer():
        raise InputError(message("lifebook.no_stored_board", source=book.source))
    return Shown(_stored_colony(book, *_board_place(book)), int(generation))


def choices(book: LifeBook) -> list[tuple[str, Area]]:
    """The cells that choose another start than the drawing. Format 1 has none."""
    return [place for name in (FIGURE, SOUP) if (place := named_area(book.workbook, name))]


def chosen_start(book: LifeBook) -> Colony:
    """The figure or the soup that is chosen on `watch`, or else the drawing."""
    if not any(book.calculation.cell(sheet, area.first) for sheet, area in choices(book)):
        return start_of(book)
    sheet, layout = _board_place(book)
    at_rest = book.calculation.changed([(*_named(book, PLAYING), 0.0)])
    values = at_rest.cells(sheet, *addresses(layout))
    return Colony(book.universe, board_of(values, book.source, sheet, addresses(layout)))


def _board_place(book: LifeBook) -> tuple[str, Layout]:
    sheet, area = _named(book, BOARD)
    layout = replace(book.layout, origin=Cell(area.top, area.left - book.layout.span + 1))
    if layout.area != area:
        size = {"rows": book.universe.rows, "cols": book.universe.cols}
        raise InputError(
            message("lifebook.board_moved", source=book.source, area=str(area), **size)
        )
    return sheet, layout


def _named(book: LifeBook, name: str) -> tuple[str, Area]:
    if place := named_area(book.workbook, name):
        return place
    raise InputError(message("lifebook.lacks_name", source=book.source, name=name))


def _stored_colony(book: LifeBook, name: str, layout: Layout) -> Colony:
    sheet, places = book.workbook.sheet(name), addresses(layout)
    index = sheet.index(*places)
    values = sheet.stored.take(index)
    if np.all(values.holds(None)):
        raise InputError(message("lifebook.no_stored_board", source=book.source))
    board = board_of(values, book.source, name, places)
    # The sheet may be unprotected, as it was in format 1.
    if (erased := sheet.fill_numbers.take(index) == 0).any():
        place = f"{quoted(name)}!{first_of(erased, *places)}"
        notices.warning(message("lifebook.lost_formula", source=book.source, place=place))
    return Colony(book.universe, board)
