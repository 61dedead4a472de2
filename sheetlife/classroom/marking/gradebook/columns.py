"""The gradebook's columns. Each has a defined name, which follows it wherever it is moved."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from sheetlife.classroom.lesson import Lesson
from sheetlife.classroom.rubric import TASK_LEVELS, Item
from sheetlife.formula.addresses import Cell
from sheetlife.formula.book import Book, Sheet
from sheetlife.formula.syntax.tree import Node, Value
from sheetlife.lifebook.settings import named_area

WHO, COMPUTED = ("number", "pupil", "variant"), ("status", "total", "out_of", "grade")
DEDUCTED = "deductions"
MISTAKES = ("common_mistake", "how_many", "guide_step", "who")
"""No exercise may share a name with a column, as `mistake` and `step` would."""

STRAYS = ("stray", "why")


@dataclass(frozen=True)
class NamedColumns:
    """Some columns of a sheet, as the teacher has left them."""

    sheet: Sheet
    heading_row: int
    cols: Mapping[str, int]

    @property
    def rows(self) -> list[int]:
        """Those below the heading that hold anything."""
        return [
            row for row in self.sheet.rows.tolist() if row > self.heading_row and self.used(row)
        ]

    def cell(self, row: int, column: str) -> Cell:
        """Of a column that is there."""
        return Cell(row, self.cols[column])

    def value(self, row: int, column: str) -> Value:
        """None in a column that was deleted."""
        return self.sheet.stored_at(self.cell(row, column)) if column in self.cols else None

    def typed(self, cell: Cell) -> Value | Node:
        """A cell's formula, or else its constant."""
        return typed(self.sheet, cell)

    def used(self, row: int) -> set[int]:
        """The columns in which a row holds anything."""
        cols = self.sheet.cols[1:].tolist()
        return {col for col in cols if self.typed(Cell(row, col)) is not None}


def typed(sheet: Sheet, cell: Cell) -> Value | Node:
    """A cell's formula, or else its constant."""
    fill, value = sheet.fill_at(cell), sheet.stored_at(cell)
    return fill.formula if fill else None if value == "" else value


def of_grades(lesson: Lesson) -> list[str]:
    """All that the sheet of grades may have."""
    return [*WHO, *COMPUTED, "comment", "notes", DEDUCTED, *(item.key for item in lesson.rubric)]


def checked_columns(rubric: tuple[Item, ...]) -> list[str]:
    """Those that marking fills in with points."""
    tasks = [item.key for item in rubric if item.key in TASK_LEVELS]
    exercises = [item.key for item in rubric if not item.by_hand and item.key not in tasks]
    return [*tasks, DEDUCTED, *exercises]


def numbered_title(item: Item, lesson: Lesson, lang: str) -> str:
    """An exercise has its number on the worksheet, by which paper is marked."""
    if not lesson.exercises or item.key not in lesson.exercises:
        return item.title(lang)
    return f"{lesson.exercises.index(item.key) + 1}. {item.title(lang)}"


def name_of(column: str) -> str:
    """It stands for the top two cells of the column, so that deleting either does no harm."""
    return f"marks_{column.replace('-', '_')}"


def name_of_most(column: str) -> str:
    """It stands for the most points of a column for paper, which the teacher may change."""
    return f"most_{column.replace('-', '_')}"


def most_points(book: Book, column: str) -> Value:
    """Of a column for paper."""
    place = named_area(book, name_of_most(column))
    return place and book.sheet(place[0]).stored_at(place[1].first)


def find(book: Book, columns: Iterable[str]) -> NamedColumns | None:
    """Where the columns of one sheet are now. None if all were deleted."""
    places = {column: place for column in columns if (place := named_area(book, name_of(column)))}
    if not places:
        return None
    sheet, area = next(iter(places.values()))
    cols = {column: at.left for column, (its_sheet, at) in places.items() if its_sheet == sheet}
    return NamedColumns(book.sheet(sheet), area.top, cols)
