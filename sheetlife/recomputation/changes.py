"""What a user puts in a place before a workbook is recomputed."""

import re
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime, time
from decimal import Decimal
from typing import TypeAlias, TypeGuard

import numpy as np

from sheetlife.errors import InputError, LimitError
from sheetlife.formula.addresses import Area
from sheetlife.formula.book import Book
from sheetlife.formula.conversion import reading
from sheetlife.formula.dialects import EXCEL, Dialect
from sheetlife.formula.evaluation import Calculation, Change
from sheetlife.formula.functions.dates.written import may_be_a_number
from sheetlife.formula.limits import MAX_TEXT
from sheetlife.formula.regions import Region
from sheetlife.formula.syntax.fills import Entry
from sheetlife.formula.syntax.lexing import FormulaSyntaxError, SemicolonError
from sheetlife.formula.syntax.parsing import parse
from sheetlife.formula.syntax.tree import ArrayFormula, ErrorValue, Node, Value
from sheetlife.formula.values import Values
from sheetlife.messages import message
from sheetlife.recomputation.places import find_cells
from sheetlife.workbook.read import cells

Content: TypeAlias = Value | Decimal | date | time
Changes: TypeAlias = Mapping[str, Content | Sequence[Sequence[Content]]]

_DATE = r"(\d{4})-(\d\d?)-(\d\d?)"
_TIME = r"(\d\d?):(\d\d?)(?::(\d\d?))?"


class _Text(str):
    """A text that is no formula, even if it begins with `=`."""


def typed(text: str, region: Region | None = None) -> Value | datetime | time:
    """What a spreadsheet makes of text typed in a cell. An apostrophe first keeps it text."""
    if text.startswith("'"):
        return _Text(text[1:])
    if len(text) > 1 and text[0] == text[-1] == '"':
        return _Text(text[1:-1])
    english = (region and region.in_english(text)) or text
    with suppress(ValueError):  # there is no such day or hour
        if found := re.fullmatch(rf"{_DATE}(?:(?: +|T){_TIME})?", english.strip(), re.ASCII):
            year, month, day, hour, minute, second = map(int, found.groups("0"))
            return datetime(year, month, day, hour, minute, second)
        if found := re.fullmatch(_TIME, english.strip(), re.ASCII):
            hour, minute, second = map(int, found.groups("0"))
            return time(hour, minute, second)
    value = reading(english) if text else None
    return text if isinstance(value, str) else value


def is_doubtful(content: object) -> bool:
    """Whether what was typed stays a text here, though some spreadsheets would make it a number."""
    return type(content) is str and may_be_a_number(content)


def changes_in(
    calculation: Calculation, place: str, content: object, home: str | None
) -> list[Change]:
    """What typing in a place does, vetted. The formulas among rows are changes of their own."""
    book = calculation.book
    sheet, area = find_cells(calculation, place, home)
    content = content.tolist() if isinstance(content, np.ndarray) else content
    if not (
        isinstance(content, list | tuple) and all(isinstance(row, list | tuple) for row in content)
    ):
        value = _constant(content, book, place)
        return [(sheet, area, _formula(calculation, value, area) if _is_formula(value) else value)]
    if [len(row) for row in content] != [area.shape[1]] * area.shape[0]:
        raise InputError(message("recompute.wrong_shape", source=book.source, place=place))
    values = [_constant(value, book, place) for row in content for value in row]
    made: list[Change] = [(sheet, area, Values.listing(values).reshape(*area.shape))]
    for nth, value in enumerate(values):
        if _is_formula(value):
            down, across = divmod(nth, area.shape[1])
            row, col = area.top + down, area.left + across
            cell = Area(row, col, row, col)
            made.append((sheet, cell, _formula(calculation, value, cell)))
    return made


def retyped(change: Change, dialect: Dialect) -> Change:
    """The same change, as typed in another program."""
    sheet, area, content = change
    formula = content.formula if isinstance(content, ArrayFormula) else content
    return (sheet, area, _entered(formula, area, dialect)) if isinstance(formula, Node) else change


def _is_formula(value: Value) -> TypeGuard[str]:
    return isinstance(value, str) and value.startswith("=") and not isinstance(value, _Text)


def _formula(calculation: Calculation, text: str, area: Area) -> Node:
    try:
        formula = parse(text, area.first)
    except FormulaSyntaxError as error:
        needs_commas = isinstance(error, SemicolonError)
        cause = message("recompute.use_commas", cause=error) if needs_commas else error
        raise InputError(message("recompute.bad_formula", place=str(area), cause=cause)) from None
    return _entered(formula, area, calculation.dialect)


def _entered(formula: Node, area: Area, dialect: Dialect) -> Node:
    """A formula as entered in an area. In Excel, one for a single cell spills."""
    spills = dialect is EXCEL and area.first == area.last
    return (Entry.DYNAMIC if spills else Entry.PLAIN).of(formula)


def _constant(content: object, book: Book, place: str) -> Value:
    source = book.source
    content = content.item() if isinstance(content, np.generic) else content
    if isinstance(content, date | time):
        return cells.date(content.isoformat(), from_1904=book.dates_from_1904)[1]
    content = float(content) if isinstance(content, Decimal) else content
    if not isinstance(content, int | float | str | ErrorValue | None):
        kind = type(content).__name__
        raise InputError(message("recompute.wrong_type", source=source, place=place, type=kind))
    if isinstance(content, int | float) and not abs(content) <= sys.float_info.max:
        raise InputError(message("recompute.not_finite", source=source, place=place))
    if isinstance(content, str) and len(content) > MAX_TEXT:
        raise LimitError(message("recompute.long_text", source=source, place=place, limit=MAX_TEXT))
    return content
