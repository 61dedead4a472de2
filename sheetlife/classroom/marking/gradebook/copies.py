"""The copies of a gradebook that a teacher may have saved, and what was typed in each.

An *entry* is a cell in which the teacher has put something other than we did. It is known by its
*place*, which is the same in every copy: a pupil's number and a column, or a cell of the scale.
"""

import hashlib
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeAlias

from sheetlife.classroom.lesson import Lesson
from sheetlife.classroom.marking.gradebook import columns, entering, memory
from sheetlife.classroom.marking.gradebook.grades import GRADES, LEAST
from sheetlife.classroom.marking.gradebook.memory import Memory, recall
from sheetlife.classroom.paths import GRADEBOOK
from sheetlife.classroom.rubric import grade_scale
from sheetlife.errors import InputError
from sheetlife.files import read_bytes
from sheetlife.formula.addresses import Cell
from sheetlife.formula.book import Book
from sheetlife.formula.syntax.printing import spell
from sheetlife.formula.syntax.tree import Node, Value
from sheetlife.formula.values import shown
from sheetlife.handins import HandIn, collect
from sheetlife.handins.converting import saved_as_xlsx
from sheetlife.lifebook.settings import named_area
from sheetlife.messages import message
from sheetlife.workbook.edit import MAX_BYTES, Editor

Typed: TypeAlias = Value | Node

OWN_COLUMN = "'"
"""Begins the place of a column that the teacher has added, which is known by its heading."""

_ANYWHERE = Cell(1000, 100)
"""Formulas are compared as they would read here, since rows may have been sorted."""


class Slot(NamedTuple):
    """Where a place is in one copy, and what we put there."""

    sheet: str
    cell: Cell
    ours: Typed


@dataclass
class Copy:
    """A gradebook of this lesson."""

    book: Book
    memory: Memory
    lesson: Lesson
    file: HandIn | None = None
    """None for a blank one."""
    rows: dict[int, int] = field(init=False)
    """By the pupils' numbers. The teacher may have deleted some."""

    def __post_init__(self) -> None:
        self.rows = entering.rows_of_pupils(self.grades, self.lesson.assignments)

    @cached_property
    def grades(self) -> columns.NamedColumns:
        """Raises `InputError` if they are gone."""
        table = columns.find(self.book, columns.of_grades(self.lesson))
        if table is None:
            raise InputError(message("marking.no_grades", path=self.book.source))
        return table

    @cached_property
    def is_edited(self) -> bool:
        """Whether anyone has typed in it since it was last marked."""
        return contents_of(self.book) != self.memory.contents

    @cached_property
    def slots(self) -> dict[str, Slot]:
        """By place."""
        return dict(self._slots_of_pupils()) | dict(self._slots_of_scale())

    @cached_property
    def entries(self) -> dict[str, Typed]:
        """By place. None is a cell of ours that the teacher has cleared."""
        now = {
            at: columns.typed(self.book.sheet(it.sheet), it.cell) for at, it in self.slots.items()
        }
        return {place: typed for place, typed in now.items() if typed != self.slots[place].ours}

    def editor(self, name: str) -> Editor | None:
        """None for an .ods where there is no LibreOffice to save it as .xlsx."""
        assert self.file
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            path: Path | None = self.file.converted or self.file.stored_at
            if self.file.file.lower().endswith(".ods"):
                path = saved_as_xlsx([self.file], Path(scratch)).get(self.file)
            return Editor(read_bytes(path, limit=MAX_BYTES), name) if path else None

    def _slots_of_pupils(self) -> Iterator[tuple[str, Slot]]:
        table = self.grades
        cols = dict(table.cols)
        for col in sorted(table.used(table.heading_row) - set(cols.values())):
            heading = table.sheet.stored_at(Cell(table.heading_row, col))
            cols.setdefault(OWN_COLUMN + shown(heading), col)
        for pupil in (each for each in self.lesson.assignments if each.number in self.rows):
            written = self.memory.written.get("grades", {}).get(str(pupil.number), {})
            ours: dict[str, Typed] = {it: getattr(pupil, it) or None for it in columns.WHO}
            for column, col in cols.items():
                cell = Cell(self.rows[pupil.number], col)
                is_formula = column in columns.COMPUTED and table.sheet.fill_at(cell)
                put = table.typed(cell) if is_formula else written.get(column, ours.get(column))
                yield f"{pupil.number} {column}", Slot(table.sheet.name, cell, put)

    def _slots_of_scale(self) -> Iterator[tuple[str, Slot]]:
        least, grades = zip(*grade_scale(self.memory.lang), strict=True)
        usual = {columns.name_of_most(it.key): (it.out_of,) for it in self.lesson.rubric}
        for name, values in (usual | {LEAST: least, GRADES: grades}).items():
            if found := named_area(self.book, name):
                sheet, area = found
                for at, row in enumerate(area.rows[:100]):
                    ours = values[at] if at < len(values) else None
                    yield f"{name} {at}", Slot(sheet, Cell(row, area.left), ours)


def as_text(typed: Typed) -> str:
    """An entry as it is remembered, compared and told."""
    return "=" + spell(typed, _ANYWHERE) if isinstance(typed, Node) else shown(typed)


def contents_of(book: Book) -> str:
    """A digest of the formulas and constants on all the sheets but the memory's."""
    digest = hashlib.sha256()
    for sheet in (book.sheet(name) for name in book.sheet_names if name != memory.SHEET):
        for cell in (
            Cell(row, col) for row in sheet.rows[1:].tolist() for col in sheet.cols[1:].tolist()
        ):
            if (typed := columns.typed(sheet, cell)) is not None:
                digest.update(f"{cell}{as_text(typed)}\n".encode(errors="replace"))
    return digest.hexdigest()[:24]


@contextmanager
def gradebooks_in(folder: Path, called: str | None = None) -> Iterator[list[HandIn]]:
    """The gradebook, and what Calc or an old Excel offers to save it as. `called` is the folder."""
    paths = (folder / GRADEBOOK.with_suffix(suffix).name for suffix in (".xlsx", ".ods", ".xls"))
    found = [path for path in paths if path.is_file()]
    with collect(found if called is None else {called + it.name: it for it in found}) as pile:
        yield pile.workbooks


def lesson_remembered(file: HandIn) -> Lesson | None:
    """None unless the file is a gradebook that knows its lesson."""
    remembered = recall(file.read())
    return remembered.lesson if remembered else None
