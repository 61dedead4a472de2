"""Ties a checked file to a pupil of the lesson, and gives it points."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path

from sheetlife.check import Fault
from sheetlife.classroom.answers import judge_answers
from sheetlife.classroom.assignment import Assignment
from sheetlife.classroom.lesson import Lesson
from sheetlife.classroom.marking import owners
from sheetlife.classroom.marking.assessing import scoring
from sheetlife.classroom.marking.assessing.assessment import Assessment
from sheetlife.classroom.marking.assessing.checked_file import CheckedFile, check_file
from sheetlife.classroom.marking.assessing.diagnosing import diagnoses_of
from sheetlife.classroom.marking.gradebook.memory import recall
from sheetlife.classroom.marking.phrases import Translations, called, translations
from sheetlife.errors import InputError
from sheetlife.files.seal import is_sealed
from sheetlife.handins import HandIn
from sheetlife.life import Universe
from sheetlife.messages import message


def assess(
    lesson: Lesson, file: HandIn, shared: Collection[str] = (), solved: Path | None = None
) -> Assessment | None:
    """None for a gradebook. The names of the `shared` folders tell nothing.

    The teacher's solutions earn points only in their folder, `solved`, where they are a trial.
    """
    checked, universe = check_file(file, lang=lesson.lang), lesson.universe
    if checked.workbook and not checked.record:
        if recall(checked.workbook):
            return None
        if universe != Universe(*universe.shape):  # a book that was made by hand cannot tell it
            checked = check_file(file, lang=lesson.lang, rule=universe.rule, edges=universe.edges)
    pupil, sender = _pupils_of(checked, file.name, lesson, shared)
    bare = Assessment(
        file.file,
        file.name,
        pupil.number if pupil else None,
        sender=sender.number if sender else None,
        digest=file.digest(),
        is_stand_in=solved is not None and file.stored_at.parent.resolve() == solved.resolve(),
        report=checked.report,
    )
    if obstacle := _obstacle(checked, lesson, pupil, bare.is_stand_in):
        return replace(bare, notes=[_shortened(obstacle, file)])
    assert pupil
    try:
        scored = _scored(bare, checked if checked.record else checked.held_to(pupil), pupil, lesson)
    except InputError as error:  # a sheet is read only once it is needed
        return replace(bare, notes=[_shortened(message("notes.unreadable", reason=error), file)])
    has_nothing = scored.merit(lesson.rubric)[0] == 0
    return replace(scored, is_untouched=has_nothing and is_sealed(file.stored_at))


def passed_over(lesson: Lesson, file: HandIn, shared: Collection[str]) -> Assessment:
    """A file that is no workbook. If it is named for a pupil, the teacher should look at it."""
    pupil = owners.likely_owner(file.name, lesson.assignments, shared)
    number, note = pupil.number if pupil else None, translations(message("notes.no_workbook"))
    return Assessment(file.file, file.name, number, notes=[note], is_workbook=False)


def _pupils_of(
    checked: CheckedFile, name: str, lesson: Lesson, shared: Collection[str]
) -> tuple[Assignment | None, Assignment | None]:
    """Whose the file is, and the classmate under whose name it came."""
    pupils = lesson.assignments
    if checked.record and (owner := replace(checked.record, is_solution=False)) in pupils:
        return owner, owners.sender_of(name, owner, pupils, shared)
    pupil = owners.likely_owner(name, pupils, shared)
    if pupil is None and checked.retyped_name:
        pupil = owners.likely_owner(f"{checked.retyped_name}.xlsx", pupils)
    return pupil, None


def _shortened(note: str, file: HandIn) -> Translations:
    """An error gives the whole path, for which the gradebook has no room."""
    return {lang: text.replace(file.file, file.name) for lang, text in translations(note).items()}


def _obstacle(
    checked: CheckedFile, lesson: Lesson, pupil: Assignment | None, is_stand_in: bool
) -> str | None:
    """Why the file gets no points from us."""
    report, record = checked.report, checked.record
    if not report.is_readable:
        return message("notes.unreadable", reason=report.faults[0].message)
    if checked.retyped_name is not None:
        return message("assignment.record-altered")
    if record and replace(record, is_solution=False) not in lesson.assignments:
        return message("notes.other_lesson", owner=called(record), label=record.lesson)
    if record and record.is_solution and not is_stand_in:
        return message("notes.solution")
    return None if pupil else message("notes.nobody_s")


def _scored(
    bare: Assessment, checked: CheckedFile, pupil: Assignment, lesson: Lesson
) -> Assessment:
    assert checked.workbook
    keys = {name: lesson.keys[pupil.variant][name] for name in pupil.answered}
    answers = judge_answers(checked.workbook, keys, lesson.universe)
    notes = [*_notes(checked, pupil, lesson)]
    if any(each.level == scoring.UNCHECKED for each in answers.values()):
        notes.append(message("notes.answers_unchecked"))
    report, levels = checked.report, dict(checked.levels)
    return replace(
        bare,
        levels=levels | {name: each.level for name, each in answers.items()},
        deductions=scoring.deductions(pupil, report, levels) if checked.book else (),
        diagnoses=list(diagnoses_of(report, pupil)),
        notes=list(map(translations, notes)),
        report=report,
    )


def _notes(checked: CheckedFile, pupil: Assignment, lesson: Lesson) -> Iterable[str]:
    report = checked.report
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
    if lender := checked.lender(pupil, lesson.assignments):
        yield message("notes.borrowed_start", owner=called(lender, lesson.assignments))
    is_unexplained = checked.levels.get("formulas") == scoring.UNCHECKED and not report.doubts
    if (
        is_unexplained
        and checked.book
        and (fill := scoring.misplaced_formulas(pupil, checked.book))
    ):
        yield message("notes.misplaced", sheet=fill.sheet, cell=fill.first)


def _with_its_place(fault: Fault) -> str:
    return (
        message("notes.at", place=fault.place, what=fault.message) if fault.place else fault.message
    )
