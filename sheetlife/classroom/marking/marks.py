"""A mark for each file: the checker's report, set against the assignment that the book records."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Unpack

from sheetlife.check import Options, Report, require_valid_options
from sheetlife.check.csv_table import Row, report_row, write_csv
from sheetlife.classroom.assignment import TASKS, Assignment
from sheetlife.classroom.marking import owners
from sheetlife.classroom.marking.assessing.checked_file import (
    CheckedFile,
    Standing,
    check_file,
    for_each,
)
from sheetlife.classroom.marking.assessing.scoring import UNCHECKED
from sheetlife.classroom.marking.assessing.tampering import record_fault
from sheetlife.classroom.marking.inbox import lesson_around
from sheetlife.feedback import Progress, no_progress, notices
from sheetlife.files import PathLike
from sheetlife.handins import HandIn, Paths, Pile, collect
from sheetlife.messages import message
from sheetlife.templates import wording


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
        summary = [f"{_called(self, self.report.lang)} — {', '.join(tasks)}"] if self.tasks else []
        return "\n".join([headline, *(f"  {line}" for line in (*summary, *self.notes)), *faults])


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
            checked = [_checked(files[0], progress, **options)]
        else:
            checked = list(for_each(partial(_checked, **options), files, progress))
    named = [(file.name, each) for file, each in zip(files, checked, strict=True)]
    records = [each.record for each in checked if each.record]
    pupils = [record for at, record in enumerate(records) if record not in records[:at]]
    shared = owners.shared_folders([name for name, _ in named], pupils) if pupils else ()
    return [_mark(name, each, named, pupils, shared) for name, each in named]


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
    return [it for it in pile.workbooks if not lesson_around(it)] or pile.workbooks


def _checked(
    file: HandIn, progress: Progress = no_progress, **options: Unpack[Options]
) -> CheckedFile:
    return check_file(file, progress, **options).closed()


def _mark(
    name: str,
    checked: CheckedFile,
    pile: Sequence[tuple[str, CheckedFile]],
    pupils: Sequence[Assignment],
    shared: Collection[str],
) -> Mark:
    """With no register, the class is the `pupils` whose books are in the pile."""
    report, record, lang = checked.report, checked.record, checked.report.lang
    if record is None:
        is_stray = checked.retyped_name is None and pupils and report.is_readable
        note = (message("notes.no_record", lang),) if is_stray else ()
        return Mark(report, checked.retyped_name, notes=note)
    notes = [message("notes.solution", lang)] if record.is_solution else []
    if twins := [its for its, other in pile if other.record == record and other is not checked]:
        notes.append(message("notes.twins", lang, files=twins[:5]))
    if lender := checked.lender(record, pupils):
        notes.append(message("notes.borrowed_start", lang, owner=_called(lender, lang)))
    classmates = [it for it in pupils if it == record or it.file_stem != record.file_stem]
    implied = [record, *owners.implied_classmates(name, record)]
    senders = (owners.sender_of(name, record, it, shared) for it in (classmates, implied))
    if sender := next(filter(None, senders), None):
        fault = record_fault("copy", lang, owner=_called(record, lang), sender=sender.pupil)
        report = replace(report, faults=(fault, *report.faults))
    tasks = {task: checked.standing(task) for task in checked.levels}
    unfinished = (task for task in tasks if tasks[task] == "unfinished")
    begun = tuple(task for task in unfinished if checked.levels[task] not in ("none", UNCHECKED))
    return Mark(report, record.pupil, record.variant, tasks, tuple(notes), begun)


def _standings(mark: Mark, lang: str) -> dict[str, str]:
    words = wording(lang, "marking")
    return {
        words["tasks"][task]: words["standings"]["partly" if task in mark.begun else standing]
        for task, standing in mark.tasks.items()
    }


def _called(mark: Mark | Assignment, lang: str) -> str:
    key = "marking.pupil_and_variant" if mark.pupil else "marking.variant"
    return message(key, lang, pupil=mark.pupil, variant=mark.variant)
