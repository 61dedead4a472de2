"""A lesson as it is stored: its register of pupils, its keys, and how it was made."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from sheetlife.classroom.assignment import (
    AlteredRecordError,
    Assignment,
    Entries,
    Track,
    label_of,
    parse_entries,
    written,
)
from sheetlife.classroom.content import drawn
from sheetlife.classroom.exercises.puzzle import Key, Reply
from sheetlife.classroom.rubric import Item, rubric
from sheetlife.errors import InputError
from sheetlife.life import Board, Universe
from sheetlife.messages import message
from sheetlife.templates import LANGUAGES

FORMAT = 2
"""Format 1 has the seed in each pupil's record, and keys only for answers in the books."""

PRESENTATION = ("lang", "paper", "large_print", "book_format", "template")
"""The options that change no question and no answer, so that a stored lesson may change them."""

_PLAIN_FIELDS = (*PRESENTATION, "variants", "is_itemised", "exercises_track")


@dataclass(frozen=True)
class Lesson:
    """All that is needed to mark a lesson, to print it again, and to add a pupil to it."""

    assignments: tuple[Assignment, ...]
    """The register, by the pupils' numbers. It only ever grows."""
    seed: int | None = field(default=None, repr=False)
    """The teacher's secret, from which the variants are dealt. None where it is not kept."""
    exercises: tuple[str, ...] | None = None
    """None if the lesson does not tell, as one of release 1.0.0 does not."""
    keys: Mapping[int, Mapping[str, Key]] = field(default_factory=dict, repr=False)
    """By variant and exercise."""
    variants: int | None = None
    """How many go round the class. None for one for each pupil."""
    lang: str = "en"
    paper: str = "a4"
    large_print: bool = False
    book_format: str = "xlsx"
    template: str | None = None
    is_itemised: bool = True
    """Whether each exercise has its own points. A lesson begun by 1.0.0 has one sum for all."""
    exercises_track: Track = "standard"
    """Whose formula is repaired in an exercise. Up to 1.1.0 it was always the standard one."""

    @property
    def names(self) -> list[str]:
        """By the pupils' numbers. A name is empty if the pupil writes it in."""
        return [each.pupil for each in self.assignments]

    @property
    def label(self) -> str:
        """What pupils' pages and books call the lesson. It tells nothing of the seed."""
        return self.assignments[0].lesson

    @property
    def universe(self) -> Universe:
        """Of the exercise books. The boards on paper are smaller, with the same rule and edges."""
        return self.assignments[0].start.universe

    @property
    def tasks(self) -> tuple[str, ...]:
        """What is left undone in the exercise books."""
        return self.assignments[0].tasks

    @property
    def track(self) -> Track:
        """The whole class takes one."""
        return self.assignments[0].track

    @property
    def answers_in_book(self) -> bool:
        """Whether the exercises are answered in the books, and not on paper."""
        return bool(self.assignments[0].answered)

    @property
    def rubric(self) -> tuple[Item, ...]:
        """What earns points."""
        exercises = self.exercises if self.is_itemised else None
        return rubric(self.tasks, exercises, self.answers_in_book)

    def without_secrets(self) -> Self:
        """Enough for the slips, and nothing that leads to an answer."""
        return replace(self, seed=None, keys={}, template=None)

    def as_json(self) -> dict[str, Any]:
        """The seed is a text, since many readers of JSON would round so long a number."""
        return {
            "format": FORMAT,
            "seed": None if self.seed is None else str(self.seed),
            **{name: getattr(self, name) for name in _PLAIN_FIELDS},
            "rows": self.universe.rows,
            "cols": self.universe.cols,
            "edges": self.universe.edges,
            "exercises": self.exercises,
            "pupils": [written(each.entries) for each in self.assignments],
            "keys": {
                variant: {name: key_as_json(key) for name, key in keys.items()}
                for variant, keys in self.keys.items()
            },
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        """The inverse of `as_json`, for either format. Raises one of `DAMAGE`."""
        frame = str(stored["rows"]), str(stored["cols"]), stored["edges"]
        assignments = tuple(parse_entries(Entries.of(each), frame) for each in stored["pupils"])
        seed = stored["pupils"][0].get("seed", stored.get("seed"))
        plain = {name: stored[name] for name in _PLAIN_FIELDS if name in stored}
        plain.setdefault("variants", variants_among(assignments))
        lesson = cls(
            assignments,
            seed=None if seed is None else int(seed),
            exercises=None if stored["exercises"] is None else tuple(stored["exercises"]),
            keys={
                int(variant): {name: _key_from_json(key) for name, key in keys.items()}
                for variant, keys in stored["keys"].items()
            },
            **plain,
        )
        if not (lesson.rubric and lesson.lang in LANGUAGES):
            raise ValueError("the record is at odds with itself")
        return lesson


DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError, AlteredRecordError)
"""What reading JSON of ours may raise, once someone has cut it short or edited it."""


def record_of(lesson: Lesson) -> bytes:
    """The content of `teacher/lesson.json`."""
    return json.dumps(lesson.as_json(), ensure_ascii=False, indent=1).encode() + b"\n"


def parse_record(content: bytes, source: str) -> Lesson:
    """The lesson in a `teacher/lesson.json` that messages call `source`."""
    try:
        stored = json.loads(content)
        lesson = Lesson.from_json(stored) if stored["format"] <= FORMAT else None
    except DAMAGE:
        raise InputError(message("handout.damaged_record", path=source)) from None
    if lesson is None:
        raise InputError(message("handout.later_record", path=source))
    has_keys = all(
        set(it.answered) <= set(lesson.keys.get(it.variant, ())) for it in lesson.assignments
    )
    if not has_keys or lesson.seed is None or label_of(lesson.seed) != lesson.label:
        raise InputError(message("handout.damaged_record", path=source))
    return lesson


def variants_among(assignments: tuple[Assignment, ...]) -> int | None:
    """How many went round a class, for a lesson that does not say. None if none is shared."""
    is_shared = any(each.variant != each.number for each in assignments)
    return max(each.variant for each in assignments) if is_shared else None


def key_as_json(key: Key) -> dict[str, Any]:
    """Equal for equal keys."""
    return {
        "given": [" ".join(drawn(board)) for board in key.given],
        "boards": [" ".join(drawn(board)) for board in key.model.boards],
        "entries": key.model.entries,
    }


def _key_from_json(key: dict[str, Any]) -> Key:
    def boards(drawings: list[str]) -> tuple[Board, ...]:
        return tuple(np.array([list(row) for row in it.split()]) == "*" for it in drawings)

    return Key(boards(key["given"]), Reply(boards(key["boards"]), tuple(key["entries"])))
