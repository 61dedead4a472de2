"""Recomputes a sheet of any workbook in Python, with no office suite."""

import sys
from collections.abc import Mapping
from typing import TypeAlias

import numpy as np

from sheetlife.errors import InputError, LimitError
from sheetlife.files import PathLike
from sheetlife.formula.addresses import Area, parse_place
from sheetlife.formula.book import Book
from sheetlife.formula.calculation import Calculation
from sheetlife.formula.lexing import FormulaSyntaxError
from sheetlife.formula.operators import reading
from sheetlife.formula.parsing import parse
from sheetlife.formula.tree import ErrorValue, Node, Value
from sheetlife.lifebook.settings import named_area
from sheetlife.workbook.read import read_workbook

__all__ = ["ErrorValue", "Value", "recompute", "typed"]

MAX_CELLS = 50_000_000
"""From A1 to the last cell of the sheet that is returned, and in one change."""

Changes: TypeAlias = Mapping[str, Value]


def recompute(path: PathLike, sheet: str, changes: Changes | None = None) -> list[list[Value]]:
    """A sheet's rows from A1, computed afresh. The file is left as it is.

    `changes` maps a cell (`"settings!B4"`), a range or a name (`"VGV"`) to what is put there
    first: a number, a text, a logical, None to clear it, or a formula that begins with `=`.
    """
    book = read_workbook(path)
    name = book.sheet(sheet).name
    for place, content in (changes or {}).items():
        book = _changed(book, place, content, name)
    last = book.sheet(name).extent
    whole = Area(1, 1, *last)
    _require_within_limit(book, f"sheet {name!r}, up to {last},", whole)
    return Calculation(book).area(name, whole).tolist() if last.row else []


def typed(text: str) -> Value:
    """What a spreadsheet makes of text typed in a cell. An apostrophe first keeps it text."""
    if text.startswith("'"):
        return text[1:]
    if len(text) > 1 and text[0] == text[-1] == '"':
        return text[1:-1]
    return reading(text) if text else None


def _changed(book: Book, place: str, content: Value, own_sheet: str) -> Book:
    try:
        sheet, area = named_area(book, place.strip(), own_sheet) or parse_place(place)
    except InputError:
        raise InputError(
            f"{book.source}: {place!r} is neither a cell, a range nor a name of one: "
            "write it like settings!B4"
        ) from None
    _require_within_limit(book, place, area)
    entry: Value | Node = content.item() if isinstance(content, np.generic) else content
    if not isinstance(entry, int | float | str | ErrorValue | None):
        raise InputError(f"{book.source}: {place} cannot hold a {type(entry).__name__}")
    if isinstance(entry, int | float) and not abs(entry) <= sys.float_info.max:
        raise InputError(f"{book.source}: {place} cannot hold a number that is not finite")
    if isinstance(entry, str) and entry.startswith("="):
        try:
            entry = parse(entry, area.first)
        except FormulaSyntaxError as error:
            raise InputError(f"the formula for {place} cannot be read: {error}") from None
    return book.with_sheet(book.sheet(sheet or own_sheet).typed_over(area, entry))


def _require_within_limit(book: Book, what: str, area: Area) -> None:
    rows, cols = area.shape
    if rows * cols > MAX_CELLS:
        raise LimitError(
            f"{book.source}: {what} is {rows:,} × {cols:,} cells; the limit is {MAX_CELLS:,}"
        )
