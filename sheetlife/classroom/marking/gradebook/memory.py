"""What a gradebook remembers on a hidden sheet: each pupil's best file, and what we last wrote.

The first lets late work be marked alone, and the second tells the teacher's entries from ours.
It is JSON, compressed and in Base64, cut into pieces down column A.
"""

import base64
import json
import zlib
from dataclasses import dataclass, field
from typing import Any, Self

from sheetlife.classroom.folder import SavedLesson
from sheetlife.classroom.marking.assessing.assessment import Assessment
from sheetlife.formula.addresses import Cell
from sheetlife.formula.book import Book
from sheetlife.formula.syntax.tree import Value
from sheetlife.templates import LANGUAGES
from sheetlife.workbook.edit import Editor

SHEET = "sheetlife"

_FORMAT = 1
_PIECE = 8_000
_LONGEST = 50_000_000


@dataclass
class Memory:
    """Pupils are known by their numbers in the class list."""

    lang: str
    columns: list[str]
    pupils: dict[int, str] = field(default_factory=dict)
    """The checksum of each one's assignment."""
    best: dict[int, Assessment] = field(default_factory=dict)
    strays: list[Assessment] = field(default_factory=list)
    written: dict[str, dict[str, dict[str, Value]]] = field(default_factory=dict)
    """By table, row and column. A pupil's row is known by the number, any other by its title."""

    @classmethod
    def fresh(cls, lesson: SavedLesson, lang: str) -> Self:
        """For a blank gradebook."""
        return cls(lang, [item.key for item in lesson.rubric], checksums(lesson))

    def is_of(self, lesson: SavedLesson) -> bool:
        """The class may have grown or shrunk at its end."""
        now = checksums(lesson)
        is_alike = all(now.get(number, its) == its for number, its in self.pupils.items())
        return is_alike and self.columns == [item.key for item in lesson.rubric]


def checksums(lesson: SavedLesson) -> dict[int, str]:
    """Of each pupil's assignment."""
    return {each.number: each.entries.checksum for each in lesson.assignments}


def recall(book: Book) -> Memory | None:
    """None if the workbook is no gradebook, or its memory is damaged."""
    if not book.find(SHEET):
        return None
    try:
        packed = base64.b64decode("".join(_pieces(book)))
        return _parsed(json.loads(zlib.decompressobj().decompress(packed, _LONGEST)))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, zlib.error):
        return None


def remember(memory: Memory, editor: Editor, book: Book) -> None:
    """`book` is the gradebook before this marking."""
    best = {number: each.as_json() for number, each in memory.best.items()}
    files = {"best": best, "strays": [each.as_json() for each in memory.strays]}
    stored = json.dumps({"format": _FORMAT, **vars(memory), **files}, sort_keys=True)
    text = base64.b64encode(zlib.compress(stored.encode())).decode()
    pieces: list[Value] = [text[at : at + _PIECE] for at in range(0, len(text), _PIECE)]
    pieces += [None] * (len(_pieces(book)) - len(pieces))
    for row, piece in enumerate(pieces, start=1):
        editor.put(book.sheet(SHEET).name, Cell(row, 1), piece)


def _pieces(book: Book) -> list[str]:
    sheet = book.sheet(SHEET)
    values = (sheet.stored_at(Cell(row, 1)) for row in sheet.rows[1:].tolist())
    return [value for value in values if isinstance(value, str)]


def _parsed(stored: dict[str, Any]) -> Memory | None:
    if stored["format"] > _FORMAT or stored["lang"] not in LANGUAGES:
        return None
    return Memory(
        lang=stored["lang"],
        columns=stored["columns"],
        pupils={int(number): checksum for number, checksum in stored["pupils"].items()},
        best={int(number): Assessment.from_json(it) for number, it in stored["best"].items()},
        strays=list(map(Assessment.from_json, stored["strays"])),
        written=stored["written"],
    )
