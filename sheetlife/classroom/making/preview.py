"""What a teacher can see of a lesson before it is written: its exercises, and its pages."""

from dataclasses import dataclass
from typing import Unpack

from sheetlife.classroom.exercises import EXERCISES, title_of
from sheetlife.classroom.making.dealing import dealt
from sheetlife.classroom.making.handout import stored_lesson
from sheetlife.classroom.making.pages.documents import TEMPLATE_OF, Document, Documents
from sheetlife.classroom.making.request import LessonOptions
from sheetlife.classroom.paths import TEACHER
from sheetlife.classroom.rubric import rubric
from sheetlife.classroom.typesetting import open_typesetter
from sheetlife.files import PathLike
from sheetlife.messages import worded
from sheetlife.templates import wording


@dataclass(frozen=True)
class ExerciseInfo:
    """An exercise that a lesson can have."""

    name: str
    """What `exercises` takes."""
    level: int
    title: str
    summary: str
    minutes: int
    """An estimate of what it takes a pupil."""
    points: int
    needs_human: bool
    """Whether a part of it is left to the teacher even when it is answered in the book."""


@dataclass(frozen=True)
class PreviewPage:
    """A picture of one page of a lesson."""

    document: Document
    """`worksheets`, `guide`, `plan` or `answers`, as in `Handout`."""
    number: int
    """Within its document, from 1."""
    png: bytes


def list_exercises(lang: str = "en") -> list[ExerciseInfo]:
    """All of them, in the worksheet's order."""
    words = wording(lang, "exercises")
    return [
        ExerciseInfo(
            name,
            exercise.level,
            str(worded(title_of(name), lang)),
            words[name]["summary"],
            exercise.minutes,
            points=sum(item.out_of for item in rubric((), [name], answers_in_book=True)),
            needs_human=exercise.has_argument,
        )
        for name, exercise in EXERCISES.items()
    ]


def preview_handout(
    folder: PathLike | None = None,
    *,
    ppi: float = 80,
    in_browser: bool = False,
    **options: Unpack[LessonOptions],
) -> list[PreviewPage]:
    """The pages that `write_handout` would make of the same arguments, for the first pupil."""
    stored = None if folder is None else stored_lesson(folder / TEACHER)
    lesson = dealt(options, stored, where=folder)
    with open_typesetter(lesson.template) as typesetter:
        return [
            PreviewPage(document, number, png)
            for document, content in Documents(lesson, typesetter, in_browser).sample()
            for number, png in enumerate(
                typesetter.pictures(TEMPLATE_OF[document], content, ppi), 1
            )
        ]
