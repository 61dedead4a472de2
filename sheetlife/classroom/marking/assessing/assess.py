"""Ties each file to a pupil of the lesson, and scores it."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from sheetlife.check import Fault, Report
from sheetlife.classroom.answers import judge_answers
from sheetlife.classroom.assignment import Assignment
from sheetlife.classroom.folder import SavedLesson
from sheetlife.classroom.marking.assessing import scoring
from sheetlife.classroom.marking.assessing.assessment import Assessment
from sheetlife.classroom.marking.assessing.checked_file import CheckedFile, check_file
from sheetlife.classroom.marking.assessing.diagnosing import diagnoses_of
from sheetlife.classroom.marking.assessing.tampering import held_to
from sheetlife.classroom.marking.phrases import Translations, called, translations
from sheetlife.classroom.marking.sorting import owners
from sheetlife.classroom.marking.sorting.inbox import is_among_solutions
from sheetlife.errors import InputError
from sheetlife.files.seal import is_sealed
from sheetlife.handins import HandIn
from sheetlife.life import Universe
from sheetlife.messages import message


def assess(lesson: SavedLesson, shared: Collection[str], file: HandIn) -> Assessment:
    """The record in a book tells whose it is, unless the file is named for someone else.

    The names of the `shared` folders tell nothing.
    """
    universe = lesson.assignments[0].start.universe
    checked = check_file(file, lang=lesson.lang)
    if checked.workbook and not checked.record and universe != Universe(*universe.shape):
        # A book that was made by hand cannot tell its grid and edges.
        checked = check_file(file, lang=lesson.lang, rule=universe.rule, edges=universe.edges)
    record = checked.record and replace(checked.record, is_solution=False)
    owner = next((each for each in lesson.assignments if each == record), None)
    pupil = owners.named_in(file.name, lesson.assignments, owner, shared) or owner
    if pupil is None and checked.retyped_name:
        pupil = owners.named_in(f"{checked.retyped_name}.xlsx", lesson.assignments, None)
    bare = Assessment(file.file, file.name, pupil.number if pupil else None, report=checked.report)
    if obstacle := _obstacle(checked, lesson, pupil, owner):
        copied_from = owner.number if owner and owner is not pupil else None
        return replace(bare, notes=[_shortened(obstacle, file)], copied_from=copied_from)
    assert pupil
    try:
        scored = _scored(bare, checked, pupil, lesson)
    except InputError as error:  # a sheet is read only once it is needed
        return replace(bare, notes=[_shortened(message("notes.unreadable", reason=error), file)])
    if scored.merit(lesson.rubric)[0] == 0 and is_sealed(Path(file.path or file.file)):
        return replace(scored, notes=[*scored.notes, translations(message("notes.untouched"))])
    return scored


def passed_over(lesson: SavedLesson, shared: Collection[str], file: HandIn) -> Assessment:
    """A file that is no workbook. If it is named for a pupil, the teacher should look at it."""
    pupil = owners.named_in(file.name, lesson.assignments, None, shared)
    note = translations(message("notes.no_workbook"))
    return Assessment(file.file, file.name, pupil.number if pupil else None, notes=[note])


def _shortened(note: str, file: HandIn) -> Translations:
    """An error gives the whole path, for which the gradebook has no room."""
    return {lang: text.replace(file.file, file.name) for lang, text in translations(note).items()}


def _obstacle(
    checked: CheckedFile, lesson: SavedLesson, pupil: Assignment | None, owner: Assignment | None
) -> str | None:
    """Why the file gets no points from us."""
    report, record = checked.report, checked.record
    if not report.is_readable:
        return message("notes.unreadable", reason=report.faults[0].message)
    if checked.retyped_name is not None:
        return message("assignment.record-altered")
    if record and not owner:
        return message("notes.other_lesson", owner=called(record), seed=record.seed)
    if pupil is None:
        return message("notes.nobody_s")
    if owner and owner is not pupil:
        return message("assignment.copy", owner=called(owner, lesson.assignments))
    return None


def _scored(
    bare: Assessment, checked: CheckedFile, pupil: Assignment, lesson: SavedLesson
) -> Assessment:
    assert checked.workbook
    report = held_to(pupil, checked.report, checked.book)
    levels = scoring.task_levels(pupil, report, checked.book)
    keys = lesson.keys.get(pupil.variant, {})
    answers = judge_answers(checked.workbook, keys, pupil.start.universe)
    is_ours = checked.book is not None
    is_solution = checked.record is not None and checked.record.is_solution
    notes = [*_notes(checked, report, pupil, lesson)]
    if levels.get("formulas") == scoring.UNCHECKED and checked.book and not report.doubts:
        fill = scoring.misplaced_formulas(pupil, checked.book)
        notes += [message("notes.misplaced", sheet=fill.sheet, cell=fill.first)] if fill else []
    if any(each.level == scoring.UNCHECKED for each in answers.values()):
        notes.append(message("notes.answers_unchecked"))
    return replace(
        bare,
        levels=levels | {name: each.level for name, each in answers.items()},
        deductions=scoring.deductions(pupil, report, levels) if is_ours else (),
        diagnoses=list(diagnoses_of(report, pupil)),
        notes=list(map(translations, notes)),
        is_stand_in=is_solution and is_among_solutions(bare.file),
        report=report,
    )


def _notes(
    checked: CheckedFile, report: Report, pupil: Assignment, lesson: SavedLesson
) -> Iterable[str]:
    for doubt in report.doubts[:2]:
        yield _with_its_place(doubt)
    if report.layout not in ("sheetlife", None):
        yield message("notes.other_layout/plays" if report.plays else "notes.other_layout")
    elif report.universe is None and report.faults and not report.doubts:
        yield _with_its_place(report.faults[0])
    if checked.record is None:
        yield message("notes.by_name")
    elif checked.record.is_solution:
        yield message("notes.solution")
    if report.start is not None and not np.array_equal(report.start, pupil.start.board):
        lenders = (it for it in lesson.assignments if np.array_equal(report.start, it.start.board))
        if lender := next(lenders, None):
            yield message("notes.borrowed_start", owner=called(lender, lesson.assignments))


def _with_its_place(fault: Fault) -> str:
    return (
        message("notes.at", place=fault.place, what=fault.message) if fault.place else fault.message
    )
