"""Marks returned books: the checker's faults, set against the assignment that each records."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, TypeAlias, Unpack

import numpy as np

from sheetlife.check import Fault, Report, check_files, find_workbooks, write_csv
from sheetlife.check.batch import Options
from sheetlife.check.marks import report_row
from sheetlife.check.structure import misnamed_sheets
from sheetlife.classroom import tampering
from sheetlife.classroom.assignment import (
    ENTRY_CELLS,
    SOLUTIONS,
    TASKS,
    AlteredRecordError,
    Assignment,
    read_assignment,
)
from sheetlife.classroom.tampering import fault
from sheetlife.feedback import Progress, no_progress
from sheetlife.files import PathLike
from sheetlife.formula.addresses import parse_place
from sheetlife.layout import SETTINGS, generation_of, sheet_name
from sheetlife.life import Board
from sheetlife.lifebook import LifeBook
from sheetlife.templates import wording

Standing: TypeAlias = Literal["done", "unfinished", "wrong"]

_TEXT_FOR_A_NUMBER = ("text-one", "setting-not-a-number")
"""Such a cell differs from the one handed out, but that is a slip and no change of the task."""


@dataclass(frozen=True)
class Mark:
    """A checked file. One that is not an exercise book has nothing but its report."""

    report: Report
    pupil: str | None = None
    variant: int | None = None
    tasks: Mapping[str, Standing] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    """What the teacher should know, though it is no fault."""

    def as_json(self) -> dict[str, Any]:
        more = {key: getattr(self, key) for key in ("pupil", "variant", "tasks", "notes")}
        return self.report.as_json() | ({} if self.pupil is None else more)

    def __str__(self) -> str:
        headline, *faults = str(self.report).split("\n")
        words = wording(self.report.lang, "marking")
        tasks = (
            f"{words['tasks'][task]}: {words['standings'][it]}" for task, it in self.tasks.items()
        )
        summary = [f"{_owner(self, self.report.lang)} — {', '.join(tasks)}"] if self.tasks else []
        return "\n".join([headline, *(f"  {line}" for line in (*summary, *self.notes)), *faults])


@dataclass(frozen=True)
class _Returned:
    """What is kept of a book for comparing it with the others. A folder may hold hundreds."""

    mark: Mark
    assignment: Assignment | None = None
    start: Board | None = None


def mark_files(
    paths: Iterable[PathLike], *, progress: Progress = no_progress, **options: Unpack[Options]
) -> list[Mark]:
    """As `check_files`, and an exercise book is also held to its assignment and its classmates.

    In a lesson's own folder, the teacher's solutions are passed over.
    """
    paths = list(paths)
    solved = {Path(path) / SOLUTIONS for path in paths}
    found = find_workbooks(*paths)
    files = [file for file in found if file.parent not in solved] or found
    pile = [_marked(report) for report in check_files(files, progress=progress, **options)]
    return [_compared(each, pile) for each in pile]


def write_marks(path: PathLike, marks: Sequence[Mark], lang: str = "en") -> None:
    """A CSV table with a row for each file. With exercise books, it begins with the pupil."""
    words = wording(lang, "marking")
    tasks = [task for task in TASKS if any(task in mark.tasks for mark in marks)]

    def row(mark: Mark) -> dict[str, str | int]:
        first_cells = tuple(replace(it, cell=it.first_cell) for it in mark.report.faults)
        return {
            words["csv"]["pupil"]: mark.pupil or "",
            words["csv"]["variant"]: mark.variant or "",
            **{words["tasks"][it]: words["standings"].get(mark.tasks.get(it), "") for it in tasks},
            **report_row(replace(mark.report, faults=first_cells), lang),
            words["csv"]["notes"]: " ".join(mark.notes),
        }

    is_lesson = any(mark.pupil is not None for mark in marks)
    write_csv(path, (row(mark) if is_lesson else mark.report for mark in marks), lang)


def _marked(report: Report) -> _Returned:
    book, lang, report = report.book, report.lang, replace(report, book=None)
    try:
        assignment = read_assignment(book.workbook) if book else None
    except AlteredRecordError as error:
        altered = fault("record-altered", lang, SETTINGS, ENTRY_CELLS["pupil"])
        return _Returned(Mark(replace(report, faults=(altered, *report.faults)), error.pupil))
    if book is None or assignment is None:
        return _Returned(Mark(report))
    start = tampering.start_in(book)
    changes = list(tampering.rule_faults(assignment, book, lang))
    if start is not None:
        changes += tampering.start_faults(assignment, start, book, lang)
    mistyped = {(it.sheet, it.first_cell) for it in report.faults if it.kind in _TEXT_FOR_A_NUMBER}
    changes = [it for it in changes if (it.sheet, it.first_cell) not in mistyped]
    faults = _with_missing_sheets(report.faults, assignment, book, lang)
    is_proved = start is not None and report.universe is not None
    tasks = {task: _standing(task, faults, book, is_proved) for task in assignment.tasks}
    notes = (wording(lang, "marking")["notes"]["solution"],) if assignment.is_solution else ()
    report = replace(report, faults=(*changes, *faults))
    return _Returned(
        Mark(report, assignment.pupil, assignment.variant, tasks, notes), assignment, start
    )


def _with_missing_sheets(
    faults: Sequence[Fault], assignment: Assignment, book: LifeBook, lang: str
) -> list[Fault]:
    """Only the assignment tells how many are wanted, so its fault stands for the checker's."""
    wanted = [sheet_name(number) for number in range(assignment.generations + 1)]
    misnamed = misnamed_sheets(book)
    missing = [name for name in wanted if not book.workbook.find(name) and name not in misnamed]
    if not missing:
        return list(faults)
    others = [it for it in faults if it.kind != "sheet-missing" or set(it.sheets) - set(missing)]
    first = fault("sheet-missing", lang, missing[0], sheets=", ".join(missing), last=wanted[-1])
    return [*others, replace(first, sheets=tuple(missing))]


def _standing(task: str, faults: list[Fault], book: LifeBook, is_proved: bool) -> Standing:
    own = [each for each in faults if _task_of(each, book) == task]
    if not all(each.is_unwritten for each in own):
        return "wrong"
    return "done" if is_proved and not own else "unfinished"


def _task_of(found: Fault, book: LifeBook) -> str | None:
    if found.kind in ("name-missing", "name-wrong"):
        return "names"
    if found.kind in ("sheet-missing", "sheet-misnamed"):
        return "formulas"
    generations = {generation_of(sheet) for sheet in found.sheets} - {None}
    if not generations or not found.first_cell or found.kind == "stale-value":
        return None
    rows, cols = book.layout.universe.shape
    row, col = book.layout.position(parse_place(found.first_cell)[1].first) or (0, 0)
    if row in (-1, rows) or col in (-1, cols):
        return "border"
    return "formulas" if generations != {0} else None


def _compared(returned: _Returned, pile: list[_Returned]) -> Mark:
    """The mark, with whatever shows that the book or its start is a classmate's."""
    mark, assignment = returned.mark, returned.assignment
    file, lang = mark.report.file, mark.report.lang
    words, notes, faults = wording(lang, "marking")["notes"], mark.notes, mark.report.faults
    if assignment is None:
        is_stray = mark.pupil is None and any(each.assignment for each in pile)
        return (
            replace(mark, notes=(words["no_record"],))
            if is_stray and mark.report.is_readable
            else mark
        )
    others = [each for each in pile if each is not returned]
    twins = [each.mark.report.file for each in others if each.assignment == assignment]
    if twins:
        notes += (words["twins"].format(files=", ".join(Path(it).name for it in twins[:5])),)
    if tampering.is_named_for_another(file, assignment) or (
        twins and not tampering.is_named_for_owner(file, assignment)
    ):
        copy = fault("copy", lang, SETTINGS, ENTRY_CELLS["pupil"], owner=_owner(mark, lang))
        faults = (copy, *faults)
    if returned.start is not None and not np.array_equal(returned.start, assignment.start.board):
        lenders = (
            each.mark
            for each in others
            if each.assignment and np.array_equal(returned.start, each.assignment.start.board)
        )
        if lender := next(lenders, None):
            notes += (words["borrowed_start"].format(owner=_owner(lender, lang)),)
    return replace(mark, report=replace(mark.report, faults=faults), notes=notes)


def _owner(mark: Mark, lang: str) -> str:
    variant = f"{wording(lang, 'marking')['csv']['variant']} {mark.variant}"
    return f"{mark.pupil}, {variant}" if mark.pupil else variant
