"""A mark for each file: the checker's report, set against the assignment that the book records."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeAlias, Unpack

import numpy as np

from sheetlife.check import Options, Report, require_valid_options
from sheetlife.check.csv_table import Row, report_row, write_csv
from sheetlife.classroom.assignment import TASKS, Assignment
from sheetlife.classroom.marking.assessing.checked_file import check_file, for_each
from sheetlife.classroom.marking.assessing.scoring import UNCHECKED, task_levels
from sheetlife.classroom.marking.assessing.tampering import held_to, record_fault
from sheetlife.classroom.marking.assessing.tasks import faults_of, is_judged
from sheetlife.classroom.marking.sorting import owners
from sheetlife.classroom.paths import TEACHER, is_gradebook, is_solution
from sheetlife.feedback import Progress, no_progress, notices
from sheetlife.files import PathLike
from sheetlife.handins import HandIn, Paths, Pile, collect
from sheetlife.messages import message
from sheetlife.templates import wording

Standing: TypeAlias = Literal["done", "unfinished", "wrong", "unchecked"]


@dataclass(frozen=True)
class Mark:
    """A checked file. One that is not an exercise book has nothing but its report."""

    report: Report
    pupil: str | None = None
    variant: int | None = None
    tasks: Mapping[str, Standing] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    """What the teacher should know, though it is no fault."""
    begun: tuple[str, ...] = ()
    """The unfinished tasks that are partly done."""

    def as_json(self) -> dict[str, Any]:
        """What `check --json` prints for it."""
        checked = self.report.as_json()
        more = {key: getattr(self, key) for key in ("pupil", "variant", "tasks")}
        notes = {"notes": [*self.notes, *self.report.notes]}
        return checked | ({} if self.pupil is None else more) | notes

    def __str__(self) -> str:
        headline, *faults = str(self.report).split("\n")
        tasks = (f"{task}: {it}" for task, it in _standings(self, self.report.lang).items())
        summary = [f"{_owner(self, self.report.lang)} — {', '.join(tasks)}"] if self.tasks else []
        return "\n".join([headline, *(f"  {line}" for line in (*summary, *self.notes)), *faults])


_Recorded: TypeAlias = tuple[Mark, Assignment | None]


def mark_files(
    paths: Paths, *, progress: Progress = no_progress, **options: Unpack[Options]
) -> list[Mark]:
    """A mark for each workbook among files, folders and zips. An unreadable one stops nothing.

    An exercise book is also held to its assignment and its classmates. In a lesson's folder or
    zip, the teacher's books are passed over. The options are those of `check_workbook`.
    """
    require_valid_options(**options)
    with collect(paths) as pile:
        files = _to_check(pile)
        if len(files) == 1:  # which may be large, so its own progress is worth showing
            marked = [_marked(files[0], progress, **options)]
        else:
            marked = list(for_each(partial(_marked, **options), files, progress))
    return [_compared(each, marked) for each in marked]


def write_marks(
    path: PathLike, marks: Sequence[Mark], lang: str = "en", *, force: bool = False
) -> None:
    """A CSV table with a row for each file. With exercise books, it begins with the pupil.

    A file of that name which sheetlife did not leave so is first kept, unless `force` is given.
    """
    words = wording(lang, "marking")
    tasks = [words["tasks"][it] for it in TASKS if any(it in mark.tasks for mark in marks)]

    def row(mark: Mark) -> Row:
        first_cells = tuple(replace(it, cell=it.first_cell) for it in mark.report.faults)
        return {
            words["csv"]["pupil"]: mark.pupil or "",
            words["csv"]["variant"]: mark.variant or "",
            **dict.fromkeys(tasks, "") | _standings(mark, lang),
            **report_row(replace(mark.report, faults=first_cells), lang),
            words["csv"]["notes"]: " ".join(mark.notes),
        }

    is_lesson = any(mark.pupil is not None for mark in marks)
    write_csv(path, (row(mark) if is_lesson else mark.report for mark in marks), lang, force=force)


def _to_check(pile: Pile) -> list[HandIn]:
    if pile.passed_over:
        names = [each.file for each in pile.passed_over]
        notices.warning(message("marking.passed_over", n=len(names), files=names))
    if pile.empty:
        raise pile.empty[0]
    return [it for it in pile.workbooks if not _is_the_teachers(it.name)] or pile.workbooks


def _is_the_teachers(name: str) -> bool:
    """`name` begins below what was given, so `teacher/solved` itself can still be checked."""
    *folders, own = name.split("/")
    return is_solution(name) or (folders[-1:] == [TEACHER.name] and is_gradebook(own))


def _marked(
    file: HandIn, progress: Progress = no_progress, **options: Unpack[Options]
) -> _Recorded:
    checked = check_file(file, progress, **options)
    record = checked.record
    if record is None or checked.book is None:
        return Mark(checked.report, checked.retyped_name), None
    report = held_to(record, checked.report, checked.book)
    tasks = {task: _standing(task, report) for task in record.tasks}
    notes = (message("notes.solution", report.lang),) if record.is_solution else ()
    levels = task_levels(record, report, checked.book)
    unfinished = (task for task in tasks if tasks[task] == "unfinished")
    begun = tuple(task for task in unfinished if levels[task] not in ("none", UNCHECKED))
    return Mark(report, record.pupil, record.variant, tasks, notes, begun), record


def _standing(task: str, report: Report) -> Standing:
    faults = [fault for fault in faults_of(task, report) if not fault.is_convention]
    if not all(fault.is_unwritten for fault in faults):
        return "wrong"
    return "unfinished" if faults else "done" if is_judged(task, report) else "unchecked"


def _compared(own: _Recorded, pile: list[_Recorded]) -> Mark:
    """The mark, with whatever shows that the book or its start is a classmate's."""
    mark, record = own
    report, notes = mark.report, mark.notes
    others = [(other, theirs) for other, theirs in pile if theirs and other is not mark]
    if record is None:
        is_stray = mark.pupil is None and others and report.is_readable
        return replace(mark, notes=(message("notes.no_record", report.lang),)) if is_stray else mark
    if twins := [Path(other.report.file).name for other, theirs in others if theirs == record]:
        notes += (message("notes.twins", report.lang, files=", ".join(twins[:5])),)
    if owners.is_named_for_another(report.file, record) or (
        twins and not owners.is_named_for(report.file, record)
    ):
        copy = record_fault("copy", report.lang, owner=_owner(mark, report.lang))
        report = replace(report, faults=(copy, *report.faults))
    start = report.start
    if start is not None and not np.array_equal(start, record.start.board):
        lenders = (other for other, theirs in others if np.array_equal(start, theirs.start.board))
        if lender := next(lenders, None):
            notes += (
                message("notes.borrowed_start", report.lang, owner=_owner(lender, report.lang)),
            )
    return replace(mark, report=report, notes=notes)


def _standings(mark: Mark, lang: str) -> dict[str, str]:
    words = wording(lang, "marking")
    return {
        words["tasks"][task]: words["standings"]["partly" if task in mark.begun else standing]
        for task, standing in mark.tasks.items()
    }


def _owner(mark: Mark, lang: str) -> str:
    key = "marking.pupil_and_variant" if mark.pupil else "marking.variant"
    return message(key, lang, pupil=mark.pupil, variant=mark.variant)
