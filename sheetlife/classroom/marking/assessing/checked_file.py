"""The one assessment of a file, for `check` and `mark` alike: checked, and held to its record."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Literal, Self, TypeAlias, TypeVar, Unpack

import numpy as np

from sheetlife.check import Options, Report, check_book
from sheetlife.classroom.assignment import AlteredRecordError, Assignment, read_assignment
from sheetlife.classroom.marking.assessing import scoring
from sheetlife.classroom.marking.assessing.tampering import held_to, record_fault
from sheetlife.classroom.marking.assessing.tasks import faults_of
from sheetlife.errors import InputError
from sheetlife.feedback import Progress, no_progress
from sheetlife.formula.book import Book
from sheetlife.handins import HandIn
from sheetlife.lifebook import LifeBook

Outcome = TypeVar("Outcome")

Standing: TypeAlias = Literal["done", "unfinished", "wrong", "unchecked"]


@dataclass(frozen=True)
class CheckedFile:
    """A checked file. Once it is `closed`, it can be sent to another process."""

    report: Report
    workbook: Book | None = None
    """None if the file is unreadable."""
    book: LifeBook | None = None
    """None unless it has sheetlife's layout."""
    record: Assignment | None = None
    """None if it was not handed out, or its record is erased or altered."""
    retyped_name: str | None = None
    """Whom an altered record names."""
    levels: Mapping[str, str] = field(default_factory=dict)
    """Of the rubric, for each task of the assignment that it is held to."""

    def held_to(self, assignment: Assignment) -> Self:
        """With what only an assignment can tell. Raises `InputError` for a damaged sheet."""
        report = held_to(assignment, self.report, self.book)
        levels = scoring.task_levels(assignment, report, self.book)
        return replace(self, report=report, levels=levels)

    def standing(self, task: str) -> Standing:
        """A task's level in a word, which tells what is wrong from what is not written yet."""
        if self.levels[task] == "done":
            return "done"
        faults = [it for it in faults_of(task, self.report) if not scoring.is_little(it)]
        if not all(fault.is_unwritten for fault in faults):
            return "wrong"
        return "unfinished" if faults else "unchecked"

    def lender(self, own: Assignment, pupils: Iterable[Assignment]) -> Assignment | None:
        """The pupil who was handed the book's start, if that is not its own."""
        start = self.report.start
        if start is None or np.array_equal(start, own.start.board):
            return None
        return next((it for it in pupils if np.array_equal(start, it.start.board)), None)

    def closed(self) -> Self:
        """Without the workbook."""
        return replace(self, workbook=None, book=None)


def check_file(
    file: HandIn, progress: Progress = no_progress, **options: Unpack[Options]
) -> CheckedFile:
    """An unreadable file gives a report that says so."""
    try:
        workbook = file.read()
        path = file.converted or file.path
        report, book = check_book(workbook, path=path, progress=progress, **options)
        try:
            record = read_assignment(workbook)
        except AlteredRecordError as error:
            faults = record_fault("record-altered", report.lang), *report.faults
            return CheckedFile(replace(report, faults=faults), workbook, book, None, error.pupil)
        checked = CheckedFile(report, workbook, book, record)
        return checked.held_to(record) if record else checked
    except InputError as error:
        return CheckedFile(Report.unreadable(file.file, error, options.get("lang") or "en"))


def for_each(
    job: Callable[[HandIn], Outcome], files: Sequence[HandIn], progress: Progress
) -> Iterator[Outcome]:
    """The job's outcome for each file, in order. The job and its outcomes must pickle."""
    from sheetlife.workers import ordered_map  # checking a lone file must start quickly

    progress(0, len(files))
    with closing(ordered_map(job, files)) as outcomes:
        for done, outcome in enumerate(outcomes, start=1):
            yield outcome
            progress(done, len(files))
