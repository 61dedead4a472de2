"""Writes a lesson's folder: what the pupils get, apart from what only the teacher sees."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Unpack

from sheetlife.classroom import paths
from sheetlife.classroom.assignment import Assignment
from sheetlife.classroom.exercises import EXERCISES, title_of
from sheetlife.classroom.lesson import Lesson, record_of
from sheetlife.classroom.making import leftovers
from sheetlife.classroom.making.books.exercise_book import exercise_book
from sheetlife.classroom.making.dealing import DealtLesson, dealt
from sheetlife.classroom.making.pages.documents import TEMPLATE_OF, Documents
from sheetlife.classroom.making.request import LessonOptions
from sheetlife.classroom.opening import lesson_at
from sheetlife.classroom.turns import DRAFT, move_together, taking_turn
from sheetlife.classroom.typesetting import count_pages, first_pages, joined, open_typesetter
from sheetlife.errors import InputError
from sheetlife.feedback import Progress, no_progress, notices
from sheetlife.files import PathLike, guard
from sheetlife.messages import message, worded
from sheetlife.workbook.write import write_workbook

_SMALL_CLASS = 10
"""Its pages take too little memory to be worth freeing."""

_DOCUMENTS = {
    "worksheets": paths.WORKSHEETS,
    "guide": paths.GUIDE,
    "plan": paths.PLAN,
    "answers": paths.ANSWERS,
}


@dataclass(frozen=True)
class Handout:
    """The files of a lesson. Books and solutions are in the order of the pupils' numbers."""

    lesson: Lesson
    worksheets: Path
    guide: Path
    plan: Path
    answers: Path
    record: Path
    books: list[Path]
    solutions: list[Path]
    new_books: list[Path]
    """Those of the pupils who were not in the register before."""

    @property
    def for_pupils(self) -> list[Path]:
        """All that is printed or handed out."""
        return [self.worksheets, self.guide, *self.books]

    @property
    def for_teacher(self) -> list[Path]:
        """All that pupils must not see."""
        return [self.plan, self.answers, self.record, *self.solutions]


def write_handout(
    folder: PathLike,
    *,
    force: bool = False,
    in_browser: bool = False,
    progress: Progress = no_progress,
    **options: Unpack[LessonOptions],
) -> Handout:
    """Write worksheets, a guide and exercise books to `pupils/`, and their answers to `teacher/`.

    `pupils` is their names, or how many they are. `exercises` are names or levels; by default,
    all. `leave` is what pupils write in their books: `names`, `border`, `formulas`. So many
    `variants` are dealt round the class; by default, each pupil has one. The `gentle` track counts
    the neighbours on a sheet of their own. With `answers_in_book`, the exercises are answered in
    the books, where marking scores them. `template` is a typst file, or a folder of them, to use
    instead of ours. With `in_browser`, the teacher's pages point to the page and not to a command.

    A lesson that is in the folder already is opened: new names join its register, and options
    that are left out stay as they were. Only with `force` does a different lesson take its place.
    """
    root = Path(folder)
    with taking_turn(root / paths.TEACHER):
        stored = stored_lesson(root / paths.TEACHER, options.get("seed"), force)
        lesson = dealt(options, stored, force, where=folder)
        _write(root, lesson, force, in_browser, progress)
    books, solutions = (
        [root / _file_of(each, lesson, is_solution) for each in lesson.assignments]
        for is_solution in (False, True)
    )
    return Handout(
        lesson,
        **{document: root / file for document, file in _DOCUMENTS.items()},
        record=root / paths.RECORD,
        books=books,
        solutions=solutions,
        new_books=books[lesson.earlier :],
    )


def stored_lesson(home: Path, seed: int | None = None, force: bool = False) -> Lesson | None:
    """The lesson that is there, ready to be printed again. With `force`, a ruined one is none."""
    try:
        lesson = lesson_at(home, seed)
    except InputError:
        if force:
            return None
        raise
    if lesson and lesson.template and not Path(lesson.template).exists():
        notices.warning(message("handout.template_gone", template=lesson.template))
        lesson = replace(lesson, template=None)
    if lesson and lesson.exercises is None:  # only its worksheets tell
        text, paper = first_pages(home.parent / paths.WORKSHEETS)
        printed = tuple(it for it in EXERCISES if worded(title_of(it), lesson.lang) in text)
        lesson = replace(lesson, exercises=printed or None, paper=paper)
    return lesson


def _write(
    root: Path, lesson: DealtLesson, force: bool, in_browser: bool, progress: Progress
) -> None:
    """All of it goes to a draft folder first, and then takes its place at once."""
    home = root / paths.TEACHER
    draft = home / DRAFT
    books = {
        _file_of(pupil.assignment, lesson, is_solution): (pupil, is_solution)
        for pupil in lesson.pupils
        for is_solution in (False, True)
    }
    files = [paths.RECORD, *_DOCUMENTS.values(), *books]
    handed_out = list(books)[: 2 * lesson.earlier]
    survey = partial(leftovers.survey, root, files, handed_out, lesson.seed, force)
    survey()  # a refusal should not keep anyone waiting
    for name, count in Counter(filter(None, lesson.names)).items():
        if count > 1:
            notices.info(message("handout.namesakes", count=count, name=name))

    total = 2 * len(books)  # setting the pages takes about as long as writing the books
    contents = _typeset(lesson, in_browser, lambda share: progress(int(share * len(books)), total))
    for half in paths.PUPILS, paths.SOLUTIONS:
        guard.make_folder(draft / half)
    for file, content in (contents | {paths.RECORD: record_of(lesson)}).items():
        with guard.writing(draft / file) as stream:
            stream.write(content)
    for done, (file, (pupil, is_solution)) in enumerate(books.items(), start=len(books) + 1):
        assignment = replace(pupil.assignment, is_solution=is_solution)
        write_workbook(draft / file, exercise_book(assignment, lesson.lang, pupil.puzzles))
        progress(done, total)

    old = survey()  # a pupil may have saved meanwhile
    _put_in_place(root, [file for file in files if file not in old.worked_in], old)


def _put_in_place(root: Path, files: Sequence[Path], old: leftovers.Leftovers) -> None:
    """The pupils' files leave first and arrive last, so that none is ever beside another key."""
    home, archive = root / paths.TEACHER, leftovers.free_archive(root)
    for file in old.strangers:
        guard.keep_beside(root / file)
    away = {file: home / DRAFT / "discarded" / file for file in old.discarded + old.strangers}
    away |= {file: archive / leftovers.archived(file) for file in old.kept}
    moves = [(root / file, away[file]) for file in sorted(away)]
    moves += [(home / DRAFT / file, root / file) for file in sorted(files, reverse=True)]
    move_together(home, moves)
    for file in old.worked_in:
        notices.warning(message("handout.kept", path=root / file))
    if old.kept:
        key = "handout.lesson_kept" if paths.RECORD in old.kept else "handout.files_kept"
        notices.warning(message(key, folder=archive))


def _file_of(assignment: Assignment, lesson: Lesson, is_solution: bool) -> Path:
    """A solution has a name of its own, since Excel cannot open two books of one name."""
    if is_solution:
        return paths.SOLUTIONS / f"{assignment.file_stem}-solved.{lesson.book_format}"
    return paths.PUPILS / f"{assignment.file_stem}.{lesson.book_format}"


def _typeset(
    lesson: DealtLesson, in_browser: bool, report: Callable[[float], None]
) -> dict[Path, bytes]:
    parts: dict[Path, list[bytes]] = defaultdict(list)
    pages: Counter[Path] = Counter()
    with open_typesetter(lesson.template) as typesetter:
        contents = list(Documents(lesson, typesetter, in_browser).whole())
        for done, (document, content) in enumerate(contents, start=1):
            path = _DOCUMENTS[document]
            pages[path] += count_pages(parts[path][-1]) if parts[path] else 0
            parts[path].append(
                typesetter.pdf(TEMPLATE_OF[document], content | {"pages_before": pages[path]})
            )
            if len(content.get("pupils", ())) > _SMALL_CLASS:
                typesetter.free_memory()
            report(done / len(contents))
    return {path: joined(pdfs) for path, pdfs in parts.items()}
