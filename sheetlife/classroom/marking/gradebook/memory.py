"""What a gradebook remembers on a hidden sheet: every hand-in, and what we last wrote.

The first lets late work be marked alone, and the second tells the teacher's entries from ours.
It is JSON, compressed and in Base64, cut into pieces down column A.
"""

import base64
import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypedDict

from sheetlife.classroom.lesson import DAMAGE, Lesson
from sheetlife.classroom.marking.assessing.assessment import Assessment
from sheetlife.formula.addresses import Cell
from sheetlife.formula.book import Book
from sheetlife.formula.syntax.tree import Value
from sheetlife.templates import LANGUAGES
from sheetlife.workbook.edit import Editor

SHEET = "sheetlife"

_FORMAT = 2
_PIECE = 8_000
_LONGEST = 50_000_000


class Reading(TypedDict):
    """Another copy of the gradebook, as it was when it was last read."""

    digest: str
    entries: dict[str, str]


class Clash(TypedDict):
    """A cell in which two copies have different entries. It is told while `kept` stands."""

    place: str
    kept: str
    other: str
    file: str


@dataclass
class Memory:
    """Pupils are known by their numbers in the register."""

    lang: str
    columns: list[str]
    pupils: dict[int, str] = field(default_factory=dict)
    """The checksum of each one who has been given a row."""
    hand_ins: Sequence[Assessment] = ()
    written: dict[str, dict[str, dict[str, Value]]] = field(default_factory=dict)
    """By table, row and column. A pupil's row is known by the number, any other by its title."""
    lesson: Lesson | None = None
    """Without its secrets, so that slips can be made from the gradebook alone."""
    copies: dict[str, Reading] = field(default_factory=dict)
    """By the file's name."""
    clashes: list[Clash] = field(default_factory=list)
    contents: str = ""
    """A digest of all the cells as we left them."""

    @classmethod
    def fresh(cls, lesson: Lesson, lang: str) -> Self:
        """For a blank gradebook."""
        return cls(lang, [item.key for item in lesson.rubric])

    def is_of(self, lesson: Lesson) -> bool:
        """The class may have grown since."""
        if lesson.seed is None:
            return self.lesson is not None and all(
                ours == its
                for ours, its in zip(self.lesson.assignments, lesson.assignments, strict=False)
            )
        now = checksums(lesson)
        both = now.keys() & self.pupils.keys()
        is_alike = bool(both) and all(now[number] == self.pupils[number] for number in both)
        return is_alike and self.columns == [item.key for item in lesson.rubric]


def checksums(lesson: Lesson) -> dict[int, str]:
    """Of each pupil's record with the seed in it, so that no pupil can hand in a gradebook."""
    with_seed = (replace(each, lesson=str(lesson.seed)) for each in lesson.assignments)
    return {each.number: each.entries.checksum for each in with_seed}


def recall(book: Book) -> Memory | None:
    """None if the workbook is no gradebook, or its memory is damaged."""
    if not book.find(SHEET):
        return None
    try:
        packed = base64.b64decode("".join(_pieces(book)))
        return _parsed(json.loads(zlib.decompressobj().decompress(packed, _LONGEST)))
    except (*DAMAGE, zlib.error):
        return None


def remember(memory: Memory, editor: Editor, book: Book) -> None:
    """`book` is the gradebook before this marking."""
    stored = vars(memory) | {
        "format": _FORMAT,
        "hand_ins": [each.as_json() for each in memory.hand_ins],
        "lesson": memory.lesson and memory.lesson.as_json(),
    }
    text = base64.b64encode(zlib.compress(json.dumps(stored, sort_keys=True).encode())).decode()
    pieces: list[Value] = [text[at : at + _PIECE] for at in range(0, len(text), _PIECE)]
    pieces += [None] * (len(_pieces(book)) - len(pieces))
    for row, piece in enumerate(pieces, start=1):
        editor.put(book.sheet(SHEET).name, Cell(row, 1), piece)


def _pieces(book: Book) -> list[str]:
    sheet = book.sheet(SHEET)
    values = (sheet.stored_at(Cell(row, 1)) for row in sheet.rows[1:].tolist())
    return [value for value in values if isinstance(value, str)]


def _parsed(stored: dict[str, Any]) -> Memory | None:
    version = stored.pop("format")
    if version > _FORMAT or stored["lang"] not in LANGUAGES:
        return None
    if version == 1:  # it kept each pupil's best file, and those that were nobody's
        strays = [it | {"is_workbook": not it["number"]} for it in stored.pop("strays")]
        stored["hand_ins"] = list(map(_of_format_1, [*stored.pop("best").values(), *strays]))
    read: dict[str, Any] = {
        "pupils": {int(number): checksum for number, checksum in stored["pupils"].items()},
        "hand_ins": list(map(Assessment.from_json, stored["hand_ins"])),
        "lesson": stored.get("lesson") and Lesson.from_json(stored["lesson"]),
    }
    return Memory(**stored | read)


def _of_format_1(file: dict[str, Any]) -> dict[str, Any]:
    """A book under a classmate's name was the classmate's, with a note that called it a copy."""
    owner = file.pop("copied_from")
    if owner and file["number"]:
        return file | {"number": owner, "sender": file["number"], "notes": []}
    return file
