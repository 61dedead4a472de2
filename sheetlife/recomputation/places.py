"""Finds what a user means by a place: a cell, a range, a name, part of a table, or `A1#`."""

from typing import NamedTuple

import numpy as np

from sheetlife.errors import InputError, LimitError
from sheetlife.formula.addresses import MAX_COLS, MAX_ROWS, Area, Cell, parse_place
from sheetlife.formula.book import Book
from sheetlife.formula.evaluation import Calculation
from sheetlife.formula.limits import MAX_RANGE
from sheetlife.formula.operands import Reference
from sheetlife.formula.syntax.lexing import FormulaSyntaxError
from sheetlife.formula.syntax.parsing import parse
from sheetlife.formula.syntax.printing import quoted
from sheetlife.formula.syntax.tree import (
    ErrorValue,
    Name,
    Node,
    Range,
    Ref,
    TableRef,
    call,
    fixed,
    fixed_range,
)
from sheetlife.formula.values import Values
from sheetlife.messages import message


class SheetArea(NamedTuple):
    """A rectangle of cells, and the sheet that it is on."""

    sheet: str
    area: Area

    def __str__(self) -> str:
        return f"{quoted(self.sheet)}!{self.area}"


def whole_sheet(calculation: Calculation, name: str) -> SheetArea:
    """From A1 to the last cell. The area of an empty sheet has no rows."""
    name = calculation.book.sheet(name).name
    last = calculation.extent(name)
    what = message("recompute.sheet_up_to", name=name, last=str(last))
    return _within_limit(calculation.book, what, SheetArea(name, Area(1, 1, *last)))


def find(calculation: Calculation, text: str, home: str | None = None) -> SheetArea | Values:
    """Where a place is; or the values of a name that stands for no cells.

    A place that names no sheet is on `home`, or on the only sheet.
    """
    book = calculation.book
    home = _home(book, home)
    sheet = book.sheet(home).name if home else book.sheet_names[0]
    here = np.ones(1, np.intp)
    explicit = calculation.explicit(sheet, _formula(book, text, home), as_array=True)
    [(_, result)] = calculation.operand(explicit, sheet, here, here)
    if not isinstance(result, Reference):
        return (result if isinstance(result, Values) else Values.of(ErrorValue.VALUE))[..., 0]
    area = result.reach
    if area.shape[0] == MAX_ROWS:
        area = area._replace(bottom=calculation.extent(result.sheet).row)
    if area.shape[1] == MAX_COLS:
        area = area._replace(right=calculation.extent(result.sheet).col)
    return _within_limit(book, text, SheetArea(result.sheet, area))


def find_cells(calculation: Calculation, text: str, home: str | None = None) -> SheetArea:
    """As `find`, but a name that stands for no cells is refused."""
    found = find(calculation, text, home)
    if isinstance(found, Values):
        raise InputError(message("recompute.no_place", source=calculation.book.source, place=text))
    return found


def can_move(book: Book, text: str, home: str | None) -> bool:
    """Whether a change may move a place: a spill, whole rows or columns, or a computed name."""
    home = _home(book, home)
    node = _formula(book, text, home)
    meaning = book.meaning(node, home) if isinstance(node, Name) else node
    if not isinstance(meaning, Range):
        return not isinstance(meaning, Ref | TableRef | None)
    first, last = meaning.first, meaning.last
    return last.row - first.row + 1 == MAX_ROWS or last.col - first.col + 1 == MAX_COLS


def _home(book: Book, home: str | None) -> str | None:
    return home or (book.sheet_names[0] if len(book.sheet_names) == 1 else None)


def _formula(book: Book, text: str, home: str | None) -> Node:
    def on_a_sheet(name: str | None) -> str:
        if not (name := name or home):
            example = f"{quoted(book.sheet_names[0])}!{text.strip()}"
            raise InputError(
                message("recompute.which_sheet", source=book.source, place=text, example=example)
            )
        return book.sheet(name).name

    try:
        node = parse(text.strip(), Cell(1, 1))
    except FormulaSyntaxError:
        node = None
    if isinstance(node, Name) and (book.meaning(node, home) or node.name.upper() in book.tables):
        return node
    if isinstance(node, TableRef):
        return node
    try:
        sheet, area = parse_place(text.strip().removesuffix("#"))
    except InputError:
        if not isinstance(node, Range):  # whole rows or columns
            raise InputError(
                message("recompute.no_place", source=book.source, place=text)
            ) from None
        on_a_sheet(node.first.sheet)
        return node
    if text.strip().endswith("#"):
        return call("ANCHORARRAY", fixed(area.first, on_a_sheet(sheet)))
    return fixed_range(area, on_a_sheet(sheet))


def _within_limit(book: Book, what: str, place: SheetArea) -> SheetArea:
    rows, cols = place.area.shape
    if rows * cols > MAX_RANGE:
        size = {"rows": rows, "cols": cols, "limit": MAX_RANGE}
        raise LimitError(message("recompute.too_large", source=book.source, what=what, **size))
    return place
