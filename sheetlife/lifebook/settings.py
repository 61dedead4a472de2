"""What the sheet `settings` says: the record of what the book is, and the rule as it stands."""

import re

import numpy as np

from sheetlife.errors import InputError
from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.book import Book, Fill, Sheet
from sheetlife.formula.calculation import Calculation
from sheetlife.formula.operators import numeral
from sheetlife.formula.tree import Name, Range, Ref, walk
from sheetlife.formula.values import TEXT, shown
from sheetlife.layout import (
    BOUND_CELLS,
    FORMAT_VERSION,
    RECORD_CELLS,
    RULE_NAME,
    SETTINGS,
    Record,
    rule_table,
    sheet_name,
)
from sheetlife.life import GRIDS, Bounds, Grid, Rule
from sheetlife.lifebook.cells import as_typed, is_alive, is_dead
from sheetlife.templates import LANGUAGES

_CHOICES = {"edges": ("torus", "dead"), "grid": tuple(GRIDS), "language": tuple(LANGUAGES)}
_LEAST = {"format": 1, "rows": 1, "cols": 1, "generation": 0}


def read_record(book: Book) -> Record | None:
    """None for a book that was made by hand."""
    cells = _record_cells(book.sheet(SETTINGS)) if book.find(SETTINGS) else {}
    if len(cells) < len(RECORD_CELLS) - 2:
        return None
    cells = RECORD_CELLS | cells
    version = book.sheet(SETTINGS).stored_at(cells["format"])
    if isinstance(version, float) and version > FORMAT_VERSION:
        raise InputError(
            f"{book.source}: this workbook has format {shown(version)}, and this sheetlife reads "
            f"up to {FORMAT_VERSION}: upgrade sheetlife"
        )
    return Record._make(_field(book, field, cell) for field, cell in cells.items())


def _record_cells(sheet: Sheet) -> dict[str, Cell]:
    """Found by their labels, since a row or a column that the user inserts moves them."""
    cells = {}
    for field in RECORD_CELLS:
        for down, across in np.argwhere(sheet.stored.holds(field))[:1]:
            cells[field] = Cell(int(sheet.rows[down]), int(sheet.cols[across]) + 1)
    return cells


def _field(book: Book, field: str, cell: Cell) -> int | str:
    value = book.sheet(SETTINGS).stored_at(cell)
    text = shown(value).strip().lower()
    if field in _CHOICES:
        if text in _CHOICES[field]:
            return text
        wanted = " or ".join(_CHOICES[field])
    else:
        number = numeral(text)
        if number is not None and number.is_integer() and number >= _LEAST[field]:
            return int(number)
        wanted = f"a whole number from {_LEAST[field]}"
    raise InputError(
        f"{book.source}: {SETTINGS}!{cell} records the book's {field} and must be {wanted}, "
        f"but it is {as_typed(value) or 'empty'}"
    )


def guess_language(book: Book) -> str:
    """Of a hand-made book, by the labels beside its four numbers."""
    if book.find(SETTINGS) is None:
        return "en"
    values = book.sheet(SETTINGS).stored
    texts, _ = values[values.kind == TEXT].distinct()
    return "ru" if any(re.search("[а-яё]", str(text), re.IGNORECASE) for text in texts) else "en"


def named_area(book: Book, name: str, seen_from: str | None = None) -> tuple[str, Area] | None:
    """The cells that a name stands for, if it is a plain reference with all its `$`."""
    meaning = book.meaning(Name(name), seen_from)
    if not isinstance(meaning, Ref | Range):
        return None
    first, last = (meaning, meaning) if isinstance(meaning, Ref) else (meaning.first, meaning.last)
    sheet = book.find(first.sheet or "")
    if sheet is None or not all(ref.row_fixed and ref.col_fixed for ref in (first, last)):
        return None
    (top, bottom), (left, right) = sorted((first.row, last.row)), sorted((first.col, last.col))
    return sheet, Area(top, left, bottom, right)


def shows_a_table(book: Book, grid: Grid) -> bool:
    """Told by the sums, from 0 up, that label the rows of a table that sheetlife built."""
    table, sheet = rule_table(grid), book.sheet(SETTINGS)
    labels = [sheet.stored_at(Cell(row, table.left - 1)) for row in table.rows]
    return labels == list(range(len(labels)))


def follows_the_names(fill: Fill) -> bool:
    """Whether a formula in the rule's table is more than a way to write a constant, like =""."""
    return any(isinstance(node, Name | Ref | Range) for node in walk(fill.formula))


def is_live(book: Book, sheet: str, table: Area) -> bool:
    found = book.sheet(sheet)
    return any(map(follows_the_names, found.fills_among(found.fill_numbers[found.window(table)])))


def rule_in_table(calculation: Calculation, sheet: str, table: Area, grid: Grid) -> Rule:
    entries = calculation.area(sheet, table)
    alive = is_alive(entries)
    for down, across in np.argwhere(~alive & ~is_dead(entries))[:1].tolist():
        raise InputError(
            f"{calculation.book.source}: {sheet}!{Cell(table.top + down, table.left + across)} is "
            f"in the table {RULE_NAME} and must be 1 or empty, "
            f"not {as_typed(entries.item(down, across))}"
        )
    birth, survival = (frozenset(np.flatnonzero(c).tolist()) for c in (alive[:-1, 0], alive[1:, 1]))
    return Rule(birth, survival, grid)


def rule_in_bounds(calculation: Calculation, grid: Grid) -> Rule | None:
    """None if the book has no numbers for a rule at all."""
    book, values = calculation.book, {}
    for name, cell in BOUND_CELLS.items():
        sheet, area = named_area(book, name, sheet_name(1)) or (SETTINGS, Area(*cell, *cell))
        value = calculation.cell(sheet, area.first) if book.find(sheet) else None
        values[f"{sheet}!{area.first} ({name})"] = value
    if all(value is None for value in values.values()):
        return None
    numbers = [value for value in values.values() if isinstance(value, float)]
    for place, value in values.items():
        if not isinstance(value, float):
            shown_value = as_typed(value) or "empty"
            raise InputError(f"{book.source}: {place} must be a number, but it is {shown_value}")
    return Rule.from_bounds(Bounds(*numbers), grid)
