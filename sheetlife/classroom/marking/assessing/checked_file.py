"""Opens and checks the files that came back, on all cores."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import TypeVar, Unpack

from sheetlife.check import Options, Report, check_book
from sheetlife.classroom.assignment import AlteredRecordError, Assignment, read_assignment
from sheetlife.classroom.marking.assessing.tampering import record_fault
from sheetlife.errors import InputError
from sheetlife.feedback import Progress, no_progress
from sheetlife.formula.book import Book
from sheetlife.handins import HandIn
from sheetlife.lifebook import LifeBook

Outcome = TypeVar("Outcome")


@dataclass(frozen=True)
class CheckedFile:
    """A checked file, while it is still open."""

    report: Report
    workbook: Book | None = None
    """None if the file is unreadable."""
    book: LifeBook | None = None
    """None unless it has sheetlife's layout."""
    record: Assignment | None = None
    """None if it was not handed out, or its record is erased or altered."""
    retyped_name: str | None = None
    """Whom an altered record names."""


def check_file(
    file: HandIn, progress: Progress = no_progress, **options: Unpack[Options]
) -> CheckedFile:
    """An unreadable file gives a report that says so."""
    try:
        workbook = file.read()
        report, book = check_book(workbook, path=file.path, progress=progress, **options)
        try:
            return CheckedFile(report, workbook, book, read_assignment(workbook))
        except AlteredRecordError as error:
            faults = record_fault("record-altered", report.lang), *report.faults
            return CheckedFile(replace(report, faults=faults), workbook, book, None, error.pupil)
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
