"""A sheet, a range or a defined name of any workbook. Only this module of `patterns` reads one."""

import re

import numpy as np

from sheetlife.check import find_start
from sheetlife.errors import InputError, LimitError
from sheetlife.feedback import notices
from sheetlife.files import PathLike
from sheetlife.formula.addresses import Area, Cell, parse_place, unquoted
from sheetlife.formula.book import Book
from sheetlife.formula.evaluation import Calculation
from sheetlife.formula.syntax.printing import quoted
from sheetlife.formula.syntax.tree import ErrorValue, Name, Value
from sheetlife.formula.values import Values, shown
from sheetlife.life import Board, Colony
from sheetlife.lifebook import LifeBook, read_sheet
from sheetlife.lifebook.settings import named_area
from sheetlife.messages import message
from sheetlife.patterns import geometry
from sheetlife.patterns.complaints import blaming, excerpt
from sheetlife.patterns.formats import marks
from sheetlife.patterns.pattern import Pattern
from sheetlife.workbook.read import read_workbook

_DEAD = {"", "false", "ложь", "dead", "мертва", "мёртвая", *marks.DEAD}
_SAME_MARK = {"true": "1", "истина": "1", "х": "x", "о": "o"}

# Calc writes `$Sheet1.B2:$Sheet1.F6` or `Sheet1.B2:.F6`, and Excel allows `Sheet1!B2:Sheet1!F6`.
_SHEET_TWICE = re.compile(r"(?P<start>(?P<sheet>.+)[!.][$\w]+:)(?P<again>.*)[!.](?P<end>[$\w]+)")


def read(path: PathLike, part: str | None) -> Pattern:
    """`part` is what follows the `#`. A sheet goes before a range or a name that is spelt alike."""
    book = read_workbook(path)
    if part is None:
        return _whole_sheet(book, None)
    if sheet := book.find(part) or book.find(unquoted(part)):
        return _whole_sheet(book, sheet)
    sheet, area = _locate(book, part.strip())
    source = f"{path}#{part}"
    with blaming(source):
        geometry.require_room(*area.shape)
    values = _values(book, sheet, area, source)
    with blaming(source):
        cells = _alive(values, area)
    if not cells.any():
        notices.warning(message("patterns.empty_range", source=source))
    return Pattern(cells)


def _whole_sheet(workbook: Book, sheet: str | None) -> Pattern:
    """Of a stranger's Life workbook, it is the start that `check` finds."""
    book = LifeBook(Calculation(workbook))
    if not book.has_our_layout and (found := find_start(workbook)):
        site, start = found
        if sheet in (None, site.sheet):
            notices.info(message("patterns.start_found", source=book.source, start=str(site)))
            return Pattern.of(start)
    drawn = read_sheet(book, sheet)
    return Pattern.of(drawn) if isinstance(drawn, Colony) else Pattern(drawn)


def _locate(book: Book, part: str) -> tuple[str, Area]:
    """The sheet and the cells of a defined name or an address."""
    owner, _, name = part.rpartition("!")
    # A name may belong to a sheet, and then is found without it if no other sheet has the same.
    scopes = [book.sheet(unquoted(owner)).name] if owner and ":" not in part else book.sheet_names
    places = {place: scope for scope in scopes if (place := named_area(book, name, scope))}
    if len(places) == 1:
        return next(iter(places))
    if places:
        raise _which_sheet(book, next(iter(places.values())), name)
    if any(book.meaning(Name(name), scope) for scope in scopes):
        raise InputError(message("patterns.name_is_no_range", path=book.source, name=name))

    twice = _SHEET_TWICE.fullmatch(part)
    if twice and unquoted(twice["again"]) in ("", unquoted(twice["sheet"])):
        part = twice["start"] + twice["end"]
    if not re.search("[!:]", part):  # `Day2` is more likely a mistyped sheet than a lone cell
        book.sheet(unquoted(part))  # refuses it, and lists the sheets
    with blaming(book.source):
        sheet, area = parse_place(part)
    if sheet is None and len(book.sheet_names) > 1:
        raise _which_sheet(book, book.sheet_names[0], part)
    return book.sheet(sheet or book.sheet_names[0]).name, area


def _which_sheet(book: Book, sheet: str, part: str) -> InputError:
    example = f"{quoted(sheet)}!{part}"
    return InputError(message("patterns.which_sheet", path=book.source, example=example))


def _values(book: Book, name: str, area: Area, source: str) -> Values:
    """Recomputed; or as last saved, if they cannot be, as when the book iterates."""
    try:
        return Calculation(book, presses=0).area(name, area)
    except LimitError:
        raise
    except InputError as error:
        sheet = book.sheet(name)
        places = sheet.index(np.array(area.rows)[:, None], np.array(area.cols))
        stored, has_formula = sheet.stored.take(places), sheet.fill_numbers.take(places) > 0
        if stored.holds(None)[has_formula].all():  # a script wrote the book, and nothing opened it
            raise
        notices.warning(message("patterns.stored_values", source=source, cause=error))
        return stored


def _alive(values: Values, area: Area) -> Board:
    """Whatever one mark stands among the dead cells."""
    distinct, which = values.distinct()
    live = [index for index, value in enumerate(distinct) if _mark(value) not in _DEAD]

    def example(index: int) -> tuple[str, str]:
        down, across = np.unravel_index((which == index).argmax(), which.shape)
        text = excerpt(shown(distinct[index]))
        cell = Cell(area.top + int(down), area.left + int(across))
        return str(cell), f'"{text}"' if isinstance(distinct[index], str) else text

    for index in live:
        if isinstance(distinct[index], ErrorValue):
            cell, value = example(index)
            raise InputError(message("patterns.error_in_range", cell=cell, value=value))
    for index in live:
        if _mark(distinct[index]) != _mark(distinct[live[0]]):
            (cell, value), (other_cell, other) = example(live[0]), example(index)
            raise InputError(
                message(
                    "patterns.two_marks", cell=cell, value=value, other_cell=other_cell, other=other
                )
            )
    return np.isin(which, live)


def _mark(value: Value) -> str:
    """One spelling for 1, "1" and TRUE, and for a letter in either case or alphabet."""
    text = shown(value).strip().casefold()
    return _SAME_MARK.get(text, text)
