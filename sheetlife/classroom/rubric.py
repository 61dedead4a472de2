"""What earns how many points: the one table that the answer key prints and marking applies.

Its words are in `templates/wording/*/rubric.toml`.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from sheetlife.classroom.exercises import EXERCISES, title_of
from sheetlife.messages import worded
from sheetlife.templates import ENGLISH, read_table, wording

TASK_LEVELS = {
    "names": {"done": 4, "some": 2, "none": 0},
    "border": {"done": 4, "corners": 3, "some": 1, "none": 0},
    "formulas": {"done": 12, "slip": 9, "first": 7, "attempt": 3, "none": 0},
}
"""Each task is judged on its own: a right formula is right though the border is missing."""

EXERCISE_LEVELS = {"right": 2, "partly": 1, "wrong": 0}

DEDUCTIONS = {"convention": 1, "changed": 1}
"""Each is taken at most once, from the points for the workbook."""

ARGUMENT = "argument"
"""The proof that an exercise asks for."""

WORKSHEET = "worksheet"
"""All the exercises as one, for a lesson that does not record which it had."""


@dataclass(frozen=True)
class Item:
    """A task or an exercise: a row of the rubric, and a column of the gradebook."""

    key: str
    levels: Mapping[str, int]
    """Their points, the best first."""
    by_hand: bool = False

    @property
    def out_of(self) -> int:
        """The most points that it earns."""
        return max(self.levels.values())

    def points(self, level: str) -> int | None:
        """None for a reply that only the teacher can judge."""
        return None if level == "human" else 0 if level == "blank" else self.levels[level]

    def standing(self, level: str) -> Literal["done", "partly", "unfinished", "wrong"]:
        """A level in one word."""
        if level in ("none", "blank"):
            return "unfinished"
        points = self.levels[level]
        return "done" if points == self.out_of else "partly" if points else "wrong"

    def title(self, lang: str) -> str:
        """Short enough to head a column."""
        if self.key in EXERCISES:
            return str(worded(title_of(self.key), lang))
        return str(wording(lang, "rubric")[self.key]["title"])

    def describe(self, level: str, lang: str) -> str:
        """What earns this level."""
        return str(
            wording(lang, "rubric")["exercise" if self.key in EXERCISES else self.key][level]
        )


def rubric(
    tasks: Sequence[str], exercises: Sequence[str] | None, answers_in_book: bool
) -> tuple[Item, ...]:
    """The workbook's tasks, and then the exercises. None stands for exercises that are unknown."""
    in_book = (Item(task, TASK_LEVELS[task]) for task in tasks)
    if exercises is None:
        whole = len(EXERCISES) * EXERCISE_LEVELS["right"]
        return *in_book, Item(WORKSHEET, {"right": whole, "wrong": 0}, by_hand=True)
    return *in_book, *_exercise_items(exercises, answers_in_book)


def describe_deduction(key: str, lang: str) -> str:
    """What costs one of the `DEDUCTIONS`."""
    return str(wording(lang, "rubric")["deductions"][key])


def grade_scale(lang: str) -> tuple[tuple[int, int | str], ...]:
    """The least per cent for each grade that is usual where the language is spoken, ascending."""
    scales = read_table("grade-scales")
    return tuple((least, grade) for least, grade in scales[lang if lang in scales else ENGLISH])


def _exercise_items(exercises: Sequence[str], answers_in_book: bool) -> Iterator[Item]:
    for name in exercises:
        yield Item(name, EXERCISE_LEVELS, by_hand=not answers_in_book)
        if EXERCISES[name].has_argument:
            yield Item(ARGUMENT, EXERCISE_LEVELS, by_hand=True)
