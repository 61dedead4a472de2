"""Marks a whole lesson: from what the class handed in to the gradebook and the slips."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from sheetlife.classroom.folder import SavedLesson
from sheetlife.classroom.marking.assessing.assess import assess, passed_over
from sheetlife.classroom.marking.assessing.assessment import Assessment
from sheetlife.classroom.marking.assessing.checked_file import for_each
from sheetlife.classroom.marking.gradebook.columns import MISTAKES, STRAYS
from sheetlife.classroom.marking.gradebook.keeping import OpenGradebook
from sheetlife.classroom.marking.results import Dossier, Gradebook
from sheetlife.classroom.marking.slips import typeset_slips
from sheetlife.classroom.marking.sorting.choosing import best_files, left_over, teachers_notes
from sheetlife.classroom.marking.sorting.inbox import is_work, open_lesson
from sheetlife.classroom.marking.sorting.owners import shared_folders
from sheetlife.classroom.paths import FEEDBACK, GRADEBOOK, make_folder
from sheetlife.errors import InputError
from sheetlife.feedback import Progress, no_progress
from sheetlife.files import PathLike, guard
from sheetlife.handins import Paths, collect
from sheetlife.messages import message
from sheetlife.templates import require_language


def mark_lesson(
    lesson: PathLike | Mapping[str, PathLike],
    work: Paths,
    *,
    out: PathLike | None = None,
    lang: str | None = None,
    force: bool = False,
    progress: Progress = no_progress,
) -> Gradebook:
    """Mark files, folders and zips by a lesson's rubric, and write the gradebook and the slips.

    `lesson` is the folder that `write_handout` filled, or a zip of it. The two files go to `out`,
    by default the lesson's `teacher`. A gradebook that is there already keeps its earlier results,
    and all that the teacher has typed. `force` writes it though it is open, or another lesson's.
    """
    require_language(lang or "en")
    saved, usual_folder = open_lesson(lesson)
    folder = usual_folder if out is None else Path(out)
    if folder.exists():
        make_folder(folder)  # refuses a file
        _require_writable(folder, force)
    workbooks, others = _assessed(saved, work, progress)

    make_folder(folder)
    _require_writable(folder, force)  # it may have been opened meanwhile
    gradebook = OpenGradebook(folder / GRADEBOOK.name, saved, lang, force)
    best = best_files(saved, workbooks, others, gradebook.earlier)
    notes = gradebook.enter_pupils(best, teachers_notes(saved, best, workbooks))
    dossiers = [Dossier(it, best.get(it.number), notes[it.number], {}) for it in saved.assignments]
    strays = left_over(workbooks, others, gradebook.earlier_strays)
    marked = Gradebook(
        folder / GRADEBOOK.name, folder / FEEDBACK.name, gradebook.lang, saved, dossiers, strays
    )
    _enter_lists(gradebook, marked.in_language(gradebook.own_lang))
    rows = gradebook.save(strays)

    dossiers = [replace(each, row=rows.get(each.assignment.number, {})) for each in dossiers]
    marked = replace(marked, dossiers=dossiers)
    slips = typeset_slips(marked)
    with guard.writing(marked.feedback, force) as file:
        file.write(slips)
    return marked


def _require_writable(folder: Path, force: bool) -> None:
    guard.require_writable(folder / GRADEBOOK.name, force, keep=True)
    guard.require_writable(folder / FEEDBACK.name, force)


def _assessed(
    lesson: SavedLesson, work: Paths, progress: Progress
) -> tuple[list[Assessment], list[Assessment]]:
    """The workbooks, and the other files."""
    with collect(work) as pile:
        workbooks = [each for each in pile.workbooks if is_work(each, lesson)]
        others = [each for each in pile.passed_over if is_work(each, lesson)]
        if pile.missing:  # or else a mistyped path would make a class absent
            raise pile.missing[0]
        if not workbooks:
            raise next(iter(pile.empty), InputError(message("marking.no_work")))
        shared = shared_folders([each.name for each in workbooks], lesson.assignments)
        assessed = list(for_each(partial(assess, lesson, shared), workbooks, progress))
    return assessed, [passed_over(lesson, shared, each) for each in others]


def _enter_lists(gradebook: OpenGradebook, marked: Gradebook) -> None:
    gradebook.enter_list(
        MISTAKES,
        [
            (it.title, len(it.pupils), it.step or None, ", ".join(it.pupils))
            for it in marked.mistakes
        ],
    )
    gradebook.enter_list(STRAYS, [(each.name, each.reason) for each in marked.strays])
