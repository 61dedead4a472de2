"""A lesson: what the teacher asked for, checked, and dealt out to the pupils."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypedDict

from sheetlife.build import require_buildable
from sheetlife.classroom.assignment import TASKS, TRACKS, Assignment, Track
from sheetlife.classroom.class_list import MAX_PUPILS, tidy_name
from sheetlife.classroom.exercises import EXERCISES, choose, deal, deal_starts
from sheetlife.classroom.exercises.atlas import GENERATIONS, Atlas
from sheetlife.classroom.exercises.puzzle import Puzzle
from sheetlife.classroom.rubric import Item, rubric
from sheetlife.errors import InputError, LimitError
from sheetlife.feedback import notices
from sheetlife.life import Edges, Rule, Universe
from sheetlife.messages import message
from sheetlife.patterns.placing import asked_habitat
from sheetlife.templates import require_language

ROWS, COLS = 12, 16
"""Of an exercise book: room for two figures, and all of it within one drag of the mouse."""

MAX_SEED = 10**15 - 1
"""A workbook records the seed, and its numbers have 15 digits."""

PAPERS = ("a4", "letter")
BOOK_FORMATS = ("xlsx", "ods")


class LessonOptions(TypedDict, total=False):
    """What a teacher may ask of a lesson. `write_handout` explains them."""

    pupils: int | Sequence[str]
    rows: int | None
    cols: int | None
    rule: str | Rule | None
    edges: Edges | None
    exercises: Sequence[str | int] | None
    leave: Sequence[str]
    lang: str
    paper: str
    large_print: bool
    book_format: str
    variants: int | None
    track: Track
    answers_in_book: bool


@dataclass(frozen=True)
class Pupil:
    """All that one pupil gets."""

    assignment: Assignment
    puzzles: Mapping[str, Puzzle]


@dataclass(frozen=True)
class Lesson:
    """Its variants are dealt when they are first needed."""

    names: Sequence[str]
    """Empty for a pupil who writes the name in."""
    seed: int
    universe: Universe
    """Of the exercise books. The boards on paper are smaller, with the same rule and edges."""
    exercises: Sequence[str | int] | None = None
    leave: Sequence[str] = TASKS
    lang: str = "en"
    paper: str = "a4"
    large_print: bool = False
    book_format: str = "xlsx"
    most_variants: int | None = None
    """None for one for each pupil."""
    track: Track = "standard"
    answers_in_book: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.seed <= MAX_SEED:
            raise LimitError(message("handout.bad_seed", most=MAX_SEED, seed=self.seed))
        rows, cols = self.universe.shape
        if min(rows, cols) < (side := self._atlas.universe.rows):
            raise InputError(message("handout.too_small", side=side, rows=rows, cols=cols))
        if self.most_variants is not None and self.most_variants < 1:
            raise InputError(message("handout.bad_variants", variants=self.most_variants))
        require_language(self.lang)
        _require_among(PAPERS, self.paper, "handout.no_paper")
        _require_among(BOOK_FORMATS, self.book_format, "handout.no_format")
        _require_among(TRACKS, self.track, "handout.no_track")
        for task in self.leave:
            _require_among(TASKS, task, "handout.no_task")
        if not self.tasks:
            key = "handout.only_border_left" if self.leave else "handout.nothing_left"
            raise InputError(message(key))

    @property
    def tasks(self) -> tuple[str, ...]:
        """What is left undone in the exercise books."""
        moot = () if self.universe.wraps else ("border",)
        return tuple(task for task in TASKS if task in self.leave and task not in moot)

    @cached_property
    def pupils(self) -> list[Pupil]:
        """The variants go round the class, so that neighbours in the list differ."""
        count, dealt = self._variant_count, self._dealt()
        starts = deal_starts(self.universe, self._atlas, self.seed, count)
        pupils = []
        for place, name in enumerate(self.names):
            turn = place % count
            assignment = Assignment(
                name,
                self.seed,
                turn + 1,
                self.tasks,
                GENERATIONS,
                starts[turn],
                number=place + 1,
                track=self.track,
                answered=tuple(dealt) if self.answers_in_book else (),
            )
            pupils.append(Pupil(assignment, {key: each[turn] for key, each in dealt.items()}))
        return pupils

    @property
    def variants(self) -> list[Pupil]:
        """The first pupil who has each."""
        return self.pupils[: self._variant_count]

    @property
    def dealt_exercises(self) -> tuple[str, ...]:
        """Those that the class gets, in the worksheet's order."""
        return tuple(self.pupils[0].puzzles)

    @property
    def rubric(self) -> tuple[Item, ...]:
        """What earns points."""
        return rubric(self.tasks, self.dealt_exercises, self.answers_in_book)

    @property
    def _variant_count(self) -> int:
        return min(self.most_variants or MAX_PUPILS, len(self.names))

    @cached_property
    def _atlas(self) -> Atlas:
        return Atlas.like(self.universe)

    def _dealt(self) -> dict[str, list[Puzzle]]:
        """An exercise that cannot go round is left out, unless it was asked for by name."""
        by_name = [str(wish).strip().lower() for wish in self.exercises or ()]
        chosen = list(EXERCISES) if self.exercises is None else choose(self.exercises)
        if not self.universe.wraps and "seam" not in by_name:
            chosen = [name for name in chosen if name != "seam"]
        dealt, wanted = {}, self._variant_count
        for name in chosen:
            puzzles = deal(name, self._atlas, self.seed, wanted)
            if len(puzzles) == wanted:
                dealt[name] = puzzles
                continue
            key = "handout.few_variants" if puzzles else "handout.no_variants"
            rule = str(self.universe.rule)
            shortage = message(key, rule=rule, name=name, found=len(puzzles), wanted=wanted)
            if name in by_name:
                raise InputError(shortage)
            notices.warning(message("handout.left_out", reason=shortage))
        return dealt


def lesson_for(
    seed: int,
    *,
    pupils: int | Sequence[str] = 1,
    rows: int | None = None,
    cols: int | None = None,
    rule: str | Rule | None = None,
    edges: Edges | None = None,
    exercises: Sequence[str | int] | None = None,
    leave: Sequence[str] = TASKS,
    variants: int | None = None,
    **others: Any,
) -> Lesson:
    """Takes the `LessonOptions`, and refuses at once whatever cannot be made."""
    pupils = pupils if isinstance(pupils, int) else _as_list(pupils)
    size = pupils if isinstance(pupils, int) else len(pupils)
    if not 1 <= size <= MAX_PUPILS:
        raise LimitError(message("handout.class_size", most=MAX_PUPILS, pupils=size))
    universe = asked_habitat(rows, cols, rule, edges).completed(Universe(ROWS, COLS))
    require_buildable(universe, GENERATIONS, overview=False)
    return Lesson(
        names=[""] * pupils if isinstance(pupils, int) else list(map(tidy_name, pupils)),
        seed=seed,
        universe=universe,
        exercises=None if exercises is None else _as_list(exercises),
        leave=_as_list(leave),
        most_variants=variants,
        **others,
    )


def _as_list(given: Sequence[Any]) -> Sequence[Any]:
    """A lone text stands for a list of one."""
    return [given] if isinstance(given, str) else given


def _require_among(choices: Sequence[str], choice: str, complaint: str) -> None:
    if choice not in choices:
        raise InputError(message(complaint, choice=choice, choices=list(choices)))
