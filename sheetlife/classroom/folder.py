"""What a lesson's folder tells marking: the class, the assignments, and the keys.

They are in `teacher/lesson.json`. Release 1.0.0 wrote no such file, so without it the class is
gathered from the records in the books.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from sheetlife.classroom.assignment import (
    AlteredRecordError,
    Assignment,
    Entries,
    Track,
    parse_entries,
    read_assignment,
    written,
)
from sheetlife.classroom.content import drawn
from sheetlife.classroom.exercises.puzzle import Key, Reply
from sheetlife.classroom.paths import PUPILS, RECORD, SOLUTIONS, TEACHER
from sheetlife.classroom.rubric import Item, rubric
from sheetlife.errors import InputError
from sheetlife.files import PathLike, read_bytes
from sheetlife.life import Board
from sheetlife.lifebook.settings import read_record
from sheetlife.messages import message
from sheetlife.templates import LANGUAGES
from sheetlife.workbook.read import read_workbook

_FORMAT = 1
_LONGEST_RECORD = 20_000_000


@dataclass(frozen=True)
class SavedLesson:
    """A lesson as marking needs it."""

    folder: Path
    assignments: tuple[Assignment, ...]
    """In the order of the class list."""
    lang: str = "en"
    paper: str = "a4"
    large_print: bool = False
    exercises: tuple[str, ...] | None = None
    """None if the folder does not tell."""
    keys: Mapping[int, Mapping[str, Key]] = field(default_factory=dict)
    """By variant and exercise, if the exercises are answered in the books."""

    @property
    def answers_in_book(self) -> bool:
        """Whether the exercises are answered in the books, and not on paper."""
        return bool(self.assignments[0].answered)

    @property
    def track(self) -> Track:
        """The whole class takes one."""
        return self.assignments[0].track

    @property
    def rubric(self) -> tuple[Item, ...]:
        """What earns points in this lesson."""
        return rubric(self.assignments[0].tasks, self.exercises, self.answers_in_book)


def read_lesson(folder: PathLike) -> SavedLesson:
    """From the folder that `write_handout` filled, or from its `teacher` or `pupils`."""
    root = Path(folder)
    if not root.is_dir():
        raise InputError(message("handout.no_folder", folder=folder))
    halves = TEACHER.name, PUPILS.name
    if root.resolve().name in halves and not (root / TEACHER).is_dir():
        root = root.parent if root.name in halves else root.resolve().parent
    if (root / RECORD).exists():
        return _from_record(root)
    lesson = _from_books(root)
    if lesson is None:
        raise InputError(message("handout.no_lesson", folder=folder))
    return lesson


def record_of(lesson: SavedLesson) -> bytes:
    """The content of `RECORD`. Variants are stored, since a later numpy may deal others."""
    universe = lesson.assignments[0].start.universe
    record = {
        "format": _FORMAT,
        "lang": lesson.lang,
        "paper": lesson.paper,
        "large_print": lesson.large_print,
        "rows": universe.rows,
        "cols": universe.cols,
        "edges": universe.edges,
        "exercises": lesson.exercises,
        "pupils": [written(each.entries) for each in lesson.assignments],
        "keys": {
            variant: {name: _key_as_json(key) for name, key in keys.items()}
            for variant, keys in lesson.keys.items()
        },
    }
    return json.dumps(record, ensure_ascii=False, indent=1).encode() + b"\n"


_DAMAGE = (
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    RecursionError,
    AlteredRecordError,
    InputError,
)


def _from_record(root: Path) -> SavedLesson:
    path = root / RECORD
    content = read_bytes(path, limit=_LONGEST_RECORD)
    try:
        record = json.loads(content)
        if record["format"] <= _FORMAT:
            return _parsed(root, record)
    except _DAMAGE:
        raise InputError(message("handout.damaged_record", path=path)) from None
    raise InputError(message("handout.later_record", path=path))


def _parsed(root: Path, record: dict[str, Any]) -> SavedLesson:
    frame = str(record["rows"]), str(record["cols"]), record["edges"]
    lesson = SavedLesson(
        folder=root,
        assignments=tuple(parse_entries(Entries(**each), frame) for each in record["pupils"]),
        lang=record["lang"],
        paper=record["paper"],
        large_print=record["large_print"],
        exercises=tuple(record["exercises"]),
        keys={
            int(variant): {name: _key_from_json(key) for name, key in keys.items()}
            for variant, keys in record["keys"].items()
        },
    )
    is_whole = all(
        set(lesson.keys.get(each.variant, ())) == set(each.answered) for each in lesson.assignments
    )
    if not (is_whole and lesson.rubric and lesson.lang in LANGUAGES):
        raise ValueError("the record is at odds with itself")
    return lesson


def _key_as_json(key: Key) -> dict[str, Any]:
    return {
        "given": [" ".join(drawn(board)) for board in key.given],
        "boards": [" ".join(drawn(board)) for board in key.model.boards],
        "entries": key.model.entries,
    }


def _key_from_json(key: dict[str, Any]) -> Key:
    def boards(drawings: list[str]) -> tuple[Board, ...]:
        return tuple(np.array([list(row) for row in it.split()]) == "*" for it in drawings)

    return Key(boards(key["given"]), Reply(boards(key["boards"]), tuple(key["entries"])))


def _from_books(root: Path) -> SavedLesson | None:
    """The solved books stay with the teacher. The pupils' own fill in for any that are gone."""
    found: dict[int, Assignment] = {}
    lang = "en"
    for folder in root / SOLUTIONS, root / PUPILS:
        for path in sorted([*folder.glob("[0-9][0-9]*.xlsx"), *folder.glob("[0-9][0-9]*.ods")]):
            if any(path.stem == known.file_stem for known in found.values()):
                continue
            try:
                book = read_workbook(path)
                assignment, record = read_assignment(book), read_record(book)
            except (AlteredRecordError, InputError):
                continue
            if assignment and record and all(it.seed == assignment.seed for it in found.values()):
                found.setdefault(assignment.number, replace(assignment, is_solution=False))
                lang = record.language if record.language in LANGUAGES else lang
    assignments = tuple(found[number] for number in sorted(found))
    if assignments and assignments[0].answered:
        raise InputError(message("handout.missing_record", path=root / RECORD))
    return SavedLesson(root, assignments, lang) if assignments else None
