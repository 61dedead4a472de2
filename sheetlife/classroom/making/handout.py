"""Writes a lesson's folder: what the pupils get, apart from what only the teacher sees."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from sheetlife.classroom import paths
from sheetlife.classroom.assignment import TASKS, Assignment, Track
from sheetlife.classroom.folder import SavedLesson, record_of
from sheetlife.classroom.making import leftovers
from sheetlife.classroom.making.books.exercise_book import exercise_book
from sheetlife.classroom.making.lesson import Lesson, lesson_for
from sheetlife.classroom.making.pages.documents import TEMPLATE_OF, Documents
from sheetlife.classroom.typesetting import (
    Typesetter,
    count_pages,
    joined,
    open_typesetter,
)
from sheetlife.feedback import Progress, no_progress, notices
from sheetlife.files import PathLike, guard
from sheetlife.life import Edges, Rule
from sheetlife.messages import message
from sheetlife.workbook.write import write_workbook

_SMALL_CLASS = 10
"""Its pages take too little memory to be worth freeing."""


@dataclass(frozen=True)
class Handout:
    """The files of a lesson. Books and solutions are in the order of the class list."""

    worksheets: Path
    guide: Path
    answers: Path
    books: list[Path]
    solutions: list[Path]

    @property
    def plan(self) -> Path:
        """The page for the teacher."""
        return self.answers.with_name(paths.PLAN.name)

    @property
    def record(self) -> Path:
        """What marking reads: the class, the assignments and the keys."""
        return self.answers.with_name(paths.RECORD.name)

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
    pupils: int | Sequence[str] = 1,
    seed: int,
    rows: int | None = None,
    cols: int | None = None,
    rule: str | Rule | None = None,
    edges: Edges | None = None,
    exercises: Sequence[str | int] | None = None,
    leave: Sequence[str] = TASKS,
    lang: str = "en",
    paper: str = "a4",
    large_print: bool = False,
    book_format: str = "xlsx",
    variants: int | None = None,
    track: Track = "standard",
    answers_in_book: bool = False,
    template: PathLike | None = None,
    force: bool = False,
    progress: Progress = no_progress,
) -> Handout:
    """Write worksheets, a guide and exercise books to `pupils/`, and their answers to `teacher/`.

    `pupils` is their names, or how many they are. `exercises` are names or levels; by default,
    all. `leave` is what pupils write in their books: `names`, `border`, `formulas`. So many
    `variants` are dealt round the class; by default, each pupil has one. The `gentle` track counts
    the neighbours on a sheet of their own. With `answers_in_book`, the exercises are answered in
    the books, where marking scores them. `template` is a typst file, or a folder of them, to use
    instead of ours. Without `force`, a book that someone has worked in is never replaced.
    """
    lesson = lesson_for(
        seed,
        pupils=pupils,
        rows=rows,
        cols=cols,
        rule=rule,
        edges=edges,
        exercises=exercises,
        leave=leave,
        lang=lang,
        paper=paper,
        large_print=large_print,
        book_format=book_format,
        variants=variants,
        track=track,
        answers_in_book=answers_in_book,
    )
    with open_typesetter(template) as typesetter:
        return _write(Path(folder), lesson, typesetter, force, progress)


def _write(
    folder: Path, lesson: Lesson, typesetter: Typesetter, force: bool, progress: Progress
) -> Handout:
    handout = _files(folder, lesson)
    books = _books(handout, lesson)
    edited, stale = leftovers.survey(books, force)
    for name, count in Counter(filter(None, lesson.names)).items():
        if count > 1:
            notices.info(message("handout.namesakes", count=count, name=name))

    # Setting the pages takes about as long as writing the books, and is done before any writing.
    total = 2 * len(books)
    pdfs = _typeset(
        handout, lesson, typesetter, lambda share: progress(int(share * len(books)), total)
    )
    for each in folder, handout.books[0].parent, handout.solutions[0].parent:
        paths.make_folder(each)
    for path in *pdfs, handout.record:
        guard.require_writable(path, force)
    leftovers.remove(stale)  # first: where a disk ignores case, a new book may be the same file
    for done, (path, assignment) in enumerate(books.items(), start=len(books) + 1):
        if path not in edited:
            puzzles = lesson.pupils[assignment.number - 1].puzzles
            write_workbook(path, exercise_book(assignment, lesson.lang, puzzles), force=force)
        progress(done, total)
    for path, pdf in pdfs.items():
        with guard.writing(path, force) as file:
            file.write(pdf)
    with guard.writing(handout.record, force) as file:
        file.write(record_of(_saved(folder, lesson)))
    return handout


def _files(folder: Path, lesson: Lesson) -> Handout:
    names = [f"{each.assignment.file_stem}.{lesson.book_format}" for each in lesson.pupils]
    return Handout(
        worksheets=folder / paths.WORKSHEETS,
        guide=folder / paths.GUIDE,
        answers=folder / paths.ANSWERS,
        books=[folder / paths.PUPILS / name for name in names],
        solutions=[folder / paths.SOLUTIONS / name for name in names],
    )


def _books(handout: Handout, lesson: Lesson) -> dict[Path, Assignment]:
    books = {}
    for book, solved, pupil in zip(handout.books, handout.solutions, lesson.pupils, strict=True):
        books[book], books[solved] = pupil.assignment, replace(pupil.assignment, is_solution=True)
    return books


def _typeset(
    handout: Handout, lesson: Lesson, typesetter: Typesetter, report: Callable[[float], None]
) -> dict[Path, bytes]:
    contents = list(Documents(lesson, typesetter).whole())
    parts: dict[Path, list[bytes]] = defaultdict(list)
    pages: Counter[Path] = Counter()
    for done, (document, content) in enumerate(contents, start=1):
        path = getattr(handout, document)
        pages[path] += count_pages(parts[path][-1]) if parts[path] else 0
        parts[path].append(
            typesetter.pdf(TEMPLATE_OF[document], content | {"pages_before": pages[path]})
        )
        if len(content.get("pupils", ())) > _SMALL_CLASS:
            typesetter.free_memory()
        report(done / len(contents))
    return {path: joined(pdfs) for path, pdfs in parts.items()}


def _saved(folder: Path, lesson: Lesson) -> SavedLesson:
    keys = {
        first.assignment.variant: {name: puzzle.key for name, puzzle in first.puzzles.items()}
        for first in lesson.variants
        if first.assignment.answered
    }
    assignments = tuple(pupil.assignment for pupil in lesson.pupils)
    return SavedLesson(
        folder,
        assignments,
        lesson.lang,
        lesson.paper,
        lesson.large_print,
        lesson.dealt_exercises,
        keys,
    )
