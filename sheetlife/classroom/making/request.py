"""What a teacher asks of a lesson, checked, with the rest as in the stored lesson or as usual."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from secrets import randbelow
from typing import Any, Self, TypedDict

from sheetlife.build import require_buildable
from sheetlife.classroom.assignment import TASKS, TRACKS, Track
from sheetlife.classroom.class_list import MAX_PUPILS, tidy_name
from sheetlife.classroom.exercises import EXERCISES, choose
from sheetlife.classroom.exercises.atlas import GENERATIONS, Atlas
from sheetlife.classroom.lesson import PRESENTATION, Lesson
from sheetlife.errors import InputError, LimitError
from sheetlife.files import PathLike
from sheetlife.life import Edges, Rule, Universe
from sheetlife.messages import message
from sheetlife.patterns.placing import asked_habitat
from sheetlife.templates import require_language

USUAL_UNIVERSE = Universe(12, 16)
"""Of an exercise book: room for two figures, and all of it within one drag of the mouse."""

SEED_DIGITS = 24
"""Of a drawn seed, which nobody can then find by trying; and the most that any may have."""

PAPERS = ("a4", "letter")
BOOK_FORMATS = ("xlsx", "ods")


class LessonOptions(TypedDict, total=False):
    """`write_handout` explains them. None is as good as left out."""

    pupils: int | Sequence[str] | None
    seed: int | None
    rows: int | None
    cols: int | None
    rule: str | Rule | None
    edges: Edges | None
    exercises: Sequence[str | int] | None
    leave: Sequence[str] | None
    lang: str | None
    paper: str | None
    large_print: bool | None
    book_format: str | None
    variants: int | None
    track: Track | None
    answers_in_book: bool | None
    template: PathLike | None


@dataclass(frozen=True)
class Request:
    """A lesson that can be made, before anything is dealt."""

    names: Sequence[str] = ("",)
    """Empty for a pupil who writes the name in."""
    seed: int = field(default_factory=lambda: drawn_seed())
    universe: Universe = USUAL_UNIVERSE
    exercises: Sequence[str] = tuple(EXERCISES)
    by_name: Sequence[str] = ()
    """The exercises that were asked for by name, and so may not be left out."""
    leave: Sequence[str] = TASKS
    variants: int | None = None
    track: Track = "standard"
    answers_in_book: bool = False
    lang: str = "en"
    paper: str = "a4"
    large_print: bool = False
    book_format: str = "xlsx"
    template: str | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.seed < 10**SEED_DIGITS:
            raise LimitError(message("handout.bad_seed", digits=SEED_DIGITS, seed=self.seed))
        require_class_size(len(self.names))
        require_buildable(self.universe, GENERATIONS, overview=False)
        rows, cols = self.universe.shape
        if min(rows, cols) < (side := Atlas.like(self.universe).universe.rows):
            raise InputError(message("handout.too_small", side=side, rows=rows, cols=cols))
        if self.variants is not None and self.variants < 1:
            raise InputError(message("handout.bad_variants", variants=self.variants))
        require_language(self.lang)
        _require_among(PAPERS, self.paper, "handout.no_paper")
        _require_among(BOOK_FORMATS, self.book_format, "handout.no_format")
        _require_among(TRACKS, self.track, "handout.no_track")
        for task in self.leave:
            _require_among(TASKS, task, "handout.no_task")
        if not self.tasks:
            key = "handout.only_border_left" if self.leave else "handout.nothing_left"
            raise InputError(message(key))

    @classmethod
    def like(cls, lesson: Lesson) -> Self:
        """What would make a stored lesson again."""
        assert lesson.seed is not None
        alike = ("names", "universe", "variants", "track", "answers_in_book", *PRESENTATION)
        return cls(
            seed=lesson.seed,
            exercises=tuple(EXERCISES) if lesson.exercises is None else lesson.exercises,
            leave=lesson.tasks if lesson.universe.wraps else (*lesson.tasks, "border"),
            **{name: getattr(lesson, name) for name in alike},
        )

    def but(self, options: LessonOptions) -> Self:
        """With the options that are given."""
        given: dict[str, Any] = {name: it for name, it in options.items() if it is not None}
        habitat = asked_habitat(*(given.pop(it, None) for it in ("rows", "cols", "rule", "edges")))
        if isinstance(pupils := given.pop("pupils", None), int):
            require_class_size(pupils)
            given["names"] = [""] * pupils
        elif pupils is not None:
            given["names"] = list(map(tidy_name, _as_list(pupils)))
        if "exercises" in given:
            given["by_name"] = [str(it).strip().lower() for it in _as_list(given["exercises"])]
            given["exercises"] = choose(given["by_name"])
        if "leave" in given:
            given["leave"] = _as_list(given["leave"])
        if "template" in given:
            given["template"] = str(Path(given["template"]).absolute())
        return replace(self, universe=habitat.completed(self.universe), **given)

    @property
    def tasks(self) -> tuple[str, ...]:
        """What is left undone in the exercise books."""
        moot = () if self.universe.wraps else ("border",)
        return tuple(task for task in TASKS if task in self.leave and task not in moot)

    def variant_of(self, number: int) -> int:
        """They go round the class, so that neighbours in the list differ."""
        return (number - 1) % self.variants + 1 if self.variants else number


def drawn_seed() -> int:
    """One that is too long to guess."""
    return randbelow(10**SEED_DIGITS)


def require_class_size(size: int) -> None:
    """Refuse a class of nobody, or of too many."""
    if not 1 <= size <= MAX_PUPILS:
        raise LimitError(message("handout.class_size", most=MAX_PUPILS, pupils=size))


def _as_list(given: Sequence[Any]) -> Sequence[Any]:
    """A lone text stands for a list of one."""
    return [given] if isinstance(given, str) else given


def _require_among(choices: Sequence[str], choice: str, complaint: str) -> None:
    if choice not in choices:
        raise InputError(message(complaint, choice=choice, choices=list(choices)))
