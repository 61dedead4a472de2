"""Marks a whole lesson: from what the class handed in to the gradebook and the slips."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from sheetlife.classroom.lesson import Lesson
from sheetlife.classroom.marking.assessing.assess import assess, passed_over
from sheetlife.classroom.marking.assessing.assessment import Assessment
from sheetlife.classroom.marking.assessing.checked_file import for_each
from sheetlife.classroom.marking.gradebook.columns import MISTAKES, STRAYS
from sheetlife.classroom.marking.gradebook.copies import gradebooks_in, lesson_remembered
from sheetlife.classroom.marking.gradebook.keeping import OpenGradebook
from sheetlife.classroom.marking.inbox import work_among
from sheetlife.classroom.marking.owners import shared_folders
from sheetlife.classroom.marking.results import Dossier, Gradebook
from sheetlife.classroom.marking.slips import typeset_slips
from sheetlife.classroom.opening import Source, home_of, is_packed, required_lesson
from sheetlife.classroom.paths import FEEDBACK, GRADEBOOK, SOLUTIONS
from sheetlife.classroom.turns import taking_turn
from sheetlife.errors import InputError
from sheetlife.feedback import Progress, no_progress
from sheetlife.files import PathLike, guard
from sheetlife.handins import HandIn, Paths, Pile, collect
from sheetlife.handins.names import is_workbook
from sheetlife.messages import message
from sheetlife.templates import require_language


def mark_lesson(
    lesson: Source,
    work: Paths = (),
    *,
    out: PathLike | None = None,
    lang: str | None = None,
    force: bool = False,
    progress: Progress = no_progress,
) -> Gradebook:
    """Mark files, folders and zips by a lesson's rubric, and write the gradebook and the slips.

    `lesson` is the folder that `write_handout` filled, or a zip of it. The two files go to `out`,
    by default the lesson's `teacher`. A gradebook that is there, or is among the work, keeps its
    earlier results and all that the teacher has typed. With no work, the slips are made again, and
    `lesson` may be the gradebook itself. `force` writes one that is open, or another lesson's.
    """
    require_language(lang or "en")
    with ExitStack() as stack:
        stored, home, copies = stack.enter_context(_opened(lesson, bool(work)))
        usual = Path() if isinstance(lesson, Mapping) else Path(lesson).parent
        folder = Path(out) if out is not None else usual if is_packed(lesson) else home
        stack.enter_context(taking_turn(folder))
        _require_writable(folder, force)
        pile = stack.enter_context(collect(work)) if work else Pile()
        files, dropped = _assessed(stored, home, pile, progress)
        copies = [*stack.enter_context(gradebooks_in(folder)), *copies, *dropped]
        if not (files or copies):
            raise InputError(message("marking.no_work" if work else "marking.nothing_marked"))
        gradebook = OpenGradebook(folder / GRADEBOOK.name, stored, copies, lang, force)
        return _written(gradebook, stored, files, folder, force)


@contextmanager
def _opened(source: Source, has_work: bool) -> Iterator[tuple[Lesson, Path, Sequence[HandIn]]]:
    """The lesson, its home, and any gradebooks that came with it."""
    names = list(source) if isinstance(source, Mapping) else [str(source)]
    if len(names) == 1 and is_workbook(names[0]) and is_packed(source):
        with collect(source) as pile:
            lesson = None if has_work else lesson_remembered(pile.workbooks[0])
            if lesson is None:
                raise InputError(message("marking.no_lesson", path=names[0]))
            yield lesson, Path(), pile.workbooks
    else:
        with home_of(source) as home, ExitStack() as stack:
            copies = stack.enter_context(gradebooks_in(home, "")) if is_packed(source) else []
            yield required_lesson(home, source), home, copies


def _require_writable(folder: Path, force: bool) -> None:
    guard.require_writable(folder / GRADEBOOK.name, force, keep=True)
    guard.require_writable(folder / FEEDBACK.name, force)


def _assessed(
    lesson: Lesson, home: Path, pile: Pile, progress: Progress
) -> tuple[list[Assessment], list[HandIn]]:
    """The pupils' files, and the gradebooks that were among them."""
    if pile.missing:  # or else a mistyped path would make a class absent
        raise pile.missing[0]
    if pile.empty and not pile.workbooks:
        raise pile.empty[0]
    work = set(work_among([*pile.workbooks, *pile.passed_over]))
    workbooks = [each for each in pile.workbooks if each in work]
    shared = shared_folders([each.name for each in workbooks], lesson.assignments)
    job = partial(assess, lesson, shared=shared, solved=home / SOLUTIONS.name)
    outcomes = list(zip(workbooks, for_each(job, workbooks, progress), strict=True))
    others = [passed_over(lesson, each, shared) for each in pile.passed_over if each in work]
    assessed = [outcome for _, outcome in outcomes if outcome]
    return assessed + others, [file for file, outcome in outcomes if outcome is None]


def _written(
    gradebook: OpenGradebook, lesson: Lesson, files: list[Assessment], folder: Path, force: bool
) -> Gradebook:
    history = gradebook.history.with_added(files)
    notes = gradebook.enter_pupils(history)
    dossiers = [
        Dossier(it, history.best.get(it.number), notes[it.number], {}) for it in lesson.assignments
    ]
    paths = folder / GRADEBOOK.name, folder / FEEDBACK.name
    marked = Gradebook(*paths, gradebook.lang, lesson, dossiers, history.left_over)
    _enter_lists(gradebook, marked.in_language(gradebook.own_lang))
    rows = gradebook.save()

    dossiers = [replace(each, row=rows.get(each.assignment.number, {})) for each in dossiers]
    marked = replace(marked, dossiers=dossiers)
    slips = typeset_slips(marked)
    with guard.writing(marked.feedback, force) as file:
        file.write(slips)
    return marked


def _enter_lists(gradebook: OpenGradebook, marked: Gradebook) -> None:
    gradebook.enter_list(
        MISTAKES,
        [
            (it.title, len(it.pupils), it.step or None, ", ".join(it.pupils))
            for it in marked.mistakes
        ],
    )
    gradebook.enter_list(STRAYS, [(each.name, each.reason) for each in marked.strays])
