"""What an exercise book records of its pupil and task, on `settings` from row 28 down.

Books come back long after they were handed out, so no field may ever move or change its form.
"""

import hashlib
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self, TypeAlias

import numpy as np

from sheetlife.formula.addresses import Cell, parse_place
from sheetlife.formula.book import Book, Sheet
from sheetlife.formula.values import shown
from sheetlife.layout import BOUND_CELLS, SETTINGS, Layout, generation_of, rule_table
from sheetlife.life import Colony, Rule, Universe

TASKS = ("names", "border", "formulas")
HEADING_ROW = 28

Track: TypeAlias = Literal["standard", "gentle"]
"""One formula for a generation, or a sheet of counts and then a short IF."""

TRACKS: tuple[Track, ...] = ("standard", "gentle")

Frame: TypeAlias = tuple[str, str, str]
"""The board's rows, columns and edges, which the checksum covers too."""

_LABEL_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"

_LONGEST_STEM = 50
"""In characters, which take up to 4 of the 255 bytes that a file's name may have."""


class Entries(NamedTuple):
    """The record as text: field names in column A, values in B."""

    pupil: str
    lesson: str
    """Its label. Up to release 1.1.0 this was the seed, and was called so."""
    variant: str
    tasks: str
    rule: str
    generations: str
    start: str
    """The addresses of the live cells of `00i`."""
    copy: str
    """`exercise` or `solution`."""
    checksum: str
    """Of the fields above, of the size and edges in the book's own record, and of those below."""
    number: str = ""
    """The pupil's in the register, if it is not the variant."""
    track: str = ""
    """Empty for the standard one."""
    answered: str = ""
    """The exercises that are answered in the book."""

    @classmethod
    def of(cls, fields: Mapping[str, str]) -> Self:
        """From the fields of any release, by their names."""
        fields = {"lesson": fields.get("seed", ""), **fields}
        return cls._make(fields.get(field, "") for field in cls._fields)

    @property
    def seed(self) -> int | None:
        """If the book is old enough to tell it."""
        return int(self.lesson) if self.lesson.isdecimal() else None


_LATER_FIELDS = tuple(Entries._field_defaults)
"""Left out when empty, so that the record of a plain book is the same in every release."""


ENTRY_CELLS = {field: Cell(row, 2) for row, field in enumerate(Entries._fields, HEADING_ROW + 1)}


class AlteredRecordError(Exception):
    """The record is not as it was handed out."""

    def __init__(self, pupil: str) -> None:
        self.pupil = pupil


@dataclass(frozen=True)
class Assignment:
    """What one pupil is to do in the exercise book."""

    pupil: str
    lesson: str
    """Its label."""
    variant: int
    tasks: tuple[str, ...]
    generations: int
    start: Colony
    is_solution: bool = False
    number: int = 0
    """The pupil's in the register, from 1. By default it is the variant."""
    track: Track = "standard"
    answered: tuple[str, ...] = ()
    """The exercises that are answered in the book."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "number", self.number or self.variant)

    @property
    def file_stem(self) -> str:
        """Safe on any system. The number keeps namesakes apart, and `CON` an ordinary name."""
        return f"{self.number:02}-{slug(self.pupil)}".removesuffix("-")

    @property
    def entries(self) -> Entries:
        """The record, with its checksum."""
        universe = self.start.universe
        cells = (Layout(universe).address(*cell) for cell in np.argwhere(self.start.board).tolist())
        unsigned = Entries(
            pupil=self.pupil,
            lesson=self.lesson,
            variant=str(self.variant),
            tasks=" ".join(self.tasks),
            rule=str(universe.rule),
            generations=str(self.generations),
            start=" ".join(map(str, cells)),
            copy="solution" if self.is_solution else "exercise",
            checksum="",
            number="" if self.number == self.variant else str(self.number),
            track="" if self.track == "standard" else self.track,
            answered=" ".join(self.answered),
        )
        frame = str(universe.rows), str(universe.cols), universe.edges
        return unsigned._replace(checksum=_checksum(unsigned, frame))


def label_of(seed: int) -> str:
    """Such as `KQZM-BXPD`. It tells lessons apart, and a long seed cannot be found from it."""
    digest = hashlib.sha256(f"label {seed}".encode()).digest()
    letters = "".join(_LABEL_LETTERS[byte % len(_LABEL_LETTERS)] for byte in digest[:8])
    return f"{letters[:4]}-{letters[4:]}"


def written(entries: Entries) -> dict[str, str]:
    """The fields that a book shows."""
    fields = entries._asdict().items()
    return {field: text for field, text in fields if text or field not in _LATER_FIELDS}


def rule_cells(rule: Rule) -> dict[Cell, int]:
    """The numbers that state a rule on `settings`: its four bounds, or else its table."""
    if rule.bounds:
        return dict(zip(BOUND_CELLS.values(), map(int, rule.bounds), strict=True))
    table = rule_table(rule.grid)
    return {
        Cell(row, col): int(rule.lives(alive, total - alive))
        for alive, col in zip((False, True), table.cols, strict=True)
        for total, row in enumerate(table.rows)
    }


def slug(name: str) -> str:
    """A name's letters and digits, with hyphens between its words."""
    encoding = sys.getfilesystemencoding()  # under a bare C locale, it may be ASCII
    name = name.encode(encoding, "ignore").decode(encoding)
    return "-".join(re.findall(r"[^\W_]+", name))[:_LONGEST_STEM].rstrip("-")


def read_assignment(book: Book) -> Assignment | None:
    """None for a book that was not handed out. Raises `AlteredRecordError` for an edited record."""
    found = read_entries(book)
    return parse_entries(*found) if found else None


def read_entries(book: Book) -> tuple[Entries, Frame] | None:
    """The record as it stands in a book, unchecked."""
    renamed = (name for name in book.sheet_names if generation_of(name) is None)
    records = (
        _labelled_values(book.sheet(it)) for it in ([SETTINGS] if book.find(SETTINGS) else renamed)
    )
    record = next((it for it in records if it.keys() >= {"variant", "tasks"}), None)
    if record is None:
        return None
    rows, cols, edges = (record.get(field, "") for field in ("rows", "cols", "edges"))
    return Entries.of(record), (rows, cols, edges)


def parse_entries(entries: Entries, frame: Frame) -> Assignment:
    """Raises `AlteredRecordError`."""
    if entries.checksum != _checksum(entries, frame):
        raise AlteredRecordError(entries.pupil)
    try:
        return _parsed(entries, *frame)
    except (ValueError, IndexError):
        raise AlteredRecordError(entries.pupil) from None


def _labelled_values(settings: Sheet) -> dict[str, str]:
    """Read by their labels, since a row or a column that the pupil inserts moves them."""
    columns = np.flatnonzero(settings.stored.holds("checksum").any(axis=0))
    if not len(columns):
        return {}
    col = int(settings.cols[columns[0]])
    return {
        shown(settings.stored_at(Cell(row, col))): shown(settings.stored_at(Cell(row, col + 1)))
        for row in settings.rows[1:].tolist()
    }


def _parsed(entries: Entries, rows: str, cols: str, edges: str) -> Assignment:
    rule = Rule.parse(entries.rule)
    universe = Universe(int(rows), int(cols), rule, "dead" if edges == "dead" else "torus")
    board = universe.empty()
    for address in entries.start.split():
        position = Layout(universe).position(parse_place(address)[1].first)
        if position is None:
            raise AlteredRecordError(entries.pupil)
        board[position] = True
    return Assignment(
        pupil=entries.pupil,
        lesson=entries.lesson if entries.seed is None else label_of(entries.seed),
        variant=int(entries.variant),
        tasks=tuple(entries.tasks.split()),
        generations=int(entries.generations),
        start=Colony(universe, board),
        is_solution=entries.copy == "solution",
        number=int(entries.number or 0),
        track="gentle" if entries.track == "gentle" else "standard",
        answered=tuple(entries.answered.split()),
    )


def _checksum(entries: Entries, frame: Frame) -> str:
    later = (f"{field} {text}" for field in _LATER_FIELDS if (text := getattr(entries, field)))
    text = "\n".join((*entries[: Entries._fields.index("checksum")], *frame, *later))
    return "sha256:" + hashlib.sha256(text.encode()).hexdigest()[:16]
