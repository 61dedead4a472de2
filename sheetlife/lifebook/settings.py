"""What the sheet `settings` says: the record of what the book is, and the rule as it stands."""

import re

import numpy as np

from sheetlife.errors import InputError
from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.book import Book, Fill, Sheet
from sheetlife.formula.conversion import numeral
from sheetlife.formula.evaluation import Calculation
from sheetlife.formula.syntax.printing import quoted
from sheetlife.formula.syntax.tree import Name, Range, Ref, Value, walk
from sheetlife.formula.values import TEXT, shown
from sheetlife.layout import (
    BOUND_CELLS,
    FORMAT_VERSION,
    SETTINGS,
    Record,
    rule_table,
    sheet_name,
)
from sheetlife.life import GRIDS, Bounds, Grid, Rule
from sheetlife.lifebook.cells import as_typed, is_alive, is_dead
from sheetlife.lifebook.sheets import record_cells, settings_sheet
from sheetlife.messages import message
from sheetlife.templates import LANGUAGES

_CHOICES = {"edges": ("torus", "dead"), "grid": tuple(GRIDS), "language": tuple(LANGUAGES)}
_LEAST = {"format": 1, "rows": 1, "cols": 1, "generation": 0}


def read_record(book: Book) -> Record | None:
    """None for a book that was made by hand."""
    name = settings_sheet(book)
    if name is None or not (cells := record_cells(sheet := book.sheet(name))):
        return None
    version = sheet.stored_at(cells["format"])
    if isinstance(version, float) and version > FORMAT_VERSION:
        raise InputError(
            message(
                "lifebook.newer", source=book.source, found=shown(version), known=FORMAT_VERSION
            )
        )
    return Record._make(_field(book, sheet, field, cell) for field, cell in cells.items())


def _field(book: Book, sheet: Sheet, field: str, cell: Cell) -> int | str:
    value = sheet.stored_at(cell)
    text = shown(value).strip().lower()
    if field in _CHOICES:
        if text in _CHOICES[field]:
            return text
        *others, last = _CHOICES[field]
        wanted = message("lifebook.either", others=others, last=last)
    else:
        number = numeral(text)
        if number is not None and number.is_integer() and number >= _LEAST[field]:
            return int(number)
        wanted = message("lifebook.whole_number", least=_LEAST[field])
    raise InputError(
        message(
            "lifebook.wrong_record",
            source=book.source,
            place=f"{quoted(sheet.name)}!{cell}",
            field=field,
            wanted=wanted,
            value=as_typed(value) or message("lifebook.empty"),
        )
    )


def guess_language(book: Book) -> str:
    """Of a hand-made book, by the labels beside its four numbers, or else by its tabs."""
    texts: list[Value] = list(book.sheet_names)
    if name := settings_sheet(book):
        values = book.sheet(name).stored
        texts = [name, *values[values.kind == TEXT].distinct()[0]]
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
    table, sheet = rule_table(grid), book.sheet(settings_sheet(book) or SETTINGS)
    labels = [sheet.stored_at(Cell(row, table.left - 1)) for row in table.rows]
    return labels == list(range(len(labels)))


def follows_the_names(fill: Fill) -> bool:
    """Whether a formula in the rule's table is more than a way to write a constant, like =""."""
    return any(isinstance(node, Name | Ref | Range) for node in walk(fill.formula))


def is_live(book: Book, sheet: str, table: Area) -> bool:
    """Whether the rule's table is computed from the four names."""
    found = book.sheet(sheet)
    return any(map(follows_the_names, found.fills_among(found.fill_numbers[found.window(table)])))


def rule_in_table(calculation: Calculation, sheet: str, table: Area, grid: Grid) -> Rule:
    """Its rows are the sums of a cell and its neighbours, and its columns dead and alive."""
    entries = calculation.area(sheet, table)
    alive = is_alive(entries)
    if (strange := ~alive & ~is_dead(entries)).any():
        down, across = np.argwhere(strange)[0].tolist()
        raise InputError(
            message(
                "lifebook.wrong_table",
                source=calculation.book.source,
                place=f"{quoted(sheet)}!{Cell(table.top + down, table.left + across)}",
                value=as_typed(entries.item(down, across)),
            )
        )
    birth, survival = (frozenset(np.flatnonzero(c).tolist()) for c in (alive[:-1, 0], alive[1:, 1]))
    return Rule(birth, survival, grid)


def rule_in_bounds(calculation: Calculation, grid: Grid) -> Rule | None:
    """None if the book has no numbers for a rule at all."""
    book, values = calculation.book, {}
    usual = settings_sheet(book) or SETTINGS
    for name, cell in BOUND_CELLS.items():
        sheet, area = named_area(book, name, sheet_name(1)) or (usual, Area(*cell, *cell))
        value = calculation.cell(sheet, area.first) if book.find(sheet) else None
        values[f"{sheet}!{area.first} ({name})"] = value
    if all(value is None for value in values.values()):
        return None
    numbers = [value for value in values.values() if isinstance(value, float)]
    for place, value in values.items():
        if not isinstance(value, float):
            found = as_typed(value) or message("lifebook.empty")
            raise InputError(
                message("lifebook.not_a_number", source=book.source, place=place, value=found)
            )
    return Rule.from_bounds(Bounds(*numbers), grid)
