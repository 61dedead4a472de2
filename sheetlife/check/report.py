"""The result of a check: plain data, which can be pickled and put into another language."""

import json
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, Self, TypeAlias

from sheetlife.check.kinds import Kind, kind_of
from sheetlife.formula.syntax.printing import quoted
from sheetlife.formula.syntax.tree import Value
from sheetlife.life import Board, Universe
from sheetlife.lifebook.cells import as_typed
from sheetlife.messages import Message, message, worded

Verdict: TypeAlias = Literal["correct", "faults", "unchecked"]
Part: TypeAlias = Literal[
    "sheets", "names", "settings", "start", "border", "corners", "formulas", "values"
]
LayoutName: TypeAlias = Literal["sheetlife", "endless", "other"]

UNREADABLE = "unreadable-file"
_MOST_LISTED = 12


@dataclass(frozen=True)
class Fault:
    """One mistake, however many cells and sheets repeat it."""

    kind: str
    message: str
    sheets: tuple[str, ...] = ()
    cell: str | None = None
    """A cell, or the range around all the cells."""
    first_cell: str | None = None
    """The first of them in reading order."""
    count: int = 0
    """How many cells on each sheet."""
    is_convention: bool = False
    """Whether it only departs from sheetlife's layout, so that the book may play all the same."""
    part: Part | None = None
    """Which part of the work it is in."""
    generations: tuple[int, ...] = ()
    """The generations that have it, whatever their sheets are called."""
    positions: tuple[tuple[int, int], ...] = field(default=(), repr=False)
    """The row and column of each cell on the board, from 0. The border is just outside."""

    @property
    def sheet(self) -> str | None:
        """The first of the sheets."""
        return self.sheets[0] if self.sheets else None

    @property
    def traits(self) -> Kind:
        """What is known of its kind."""
        return kind_of(self.kind)

    @property
    def is_unwritten(self) -> bool:
        """Whether it is work not yet done, rather than work done wrongly."""
        return self.traits.is_unwritten

    @property
    def place(self) -> str:
        """The first sheet and the cells, as a formula would spell them."""
        return "!".join(filter(None, (self.sheet and quoted(self.sheet), self.cell)))

    def in_language(self, lang: str, terminal: bool = True) -> Self:
        """The same fault, with its message in another language."""
        return replace(self, message=worded(self.message, lang, terminal))

    def as_json(self) -> dict[str, Any]:
        """What `check --json` prints for it."""
        keys = ("sheet", "cell", "kind", "message", "sheets", "first_cell", "count")
        return {key: getattr(self, key) for key in keys} | {"convention": self.is_convention}

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


@dataclass(frozen=True)
class Step:
    """One board that is computed from another, and how much of it is proved right."""

    before: str
    after: str
    sheet: str
    generation: int
    cells: int
    right_cells: int

    @property
    def is_proved(self) -> bool:
        """Whether every cell has a right formula."""
        return self.right_cells == self.cells


@dataclass(frozen=True)
class Witness:
    """A start from which the book goes wrong. Anyone can type it in, and see."""

    start: str
    """A range: the book's own start, or else the generation before the wrong one."""
    cells: dict[str, Value]
    """What is typed there, by address."""
    others: Value
    """What all its other cells hold."""
    settings: dict[str, Value]
    program: str
    """`excel` or `calc`: by whose rules it was computed."""
    generation: int
    cell: str
    must_live: bool
    found: Value
    circle: str | None = None
    """The cells that read each other, if that is why the cell has no value."""
    is_as_saved: bool = False
    """Whether the book holds that start already."""

    @property
    def in_words(self) -> Message:
        live, count = tuple(self.cells)[:_MOST_LISTED], len(self.cells)
        key = "long_board" if count > _MOST_LISTED else "board" if live else "empty_board"
        board = message(
            f"report.{'own_board' if self.is_as_saved else key}", live=live, count=count
        )
        if self.settings:
            settings = tuple(f"{at} = {as_typed(value)}" for at, value in self.settings.items())
            board = message("report.with_settings", board=board, settings=settings)
        found = message("terms.circular") if self.circle else as_typed(self.found)
        facts = {"start": self.start, "cell": self.cell, "generation": self.generation}
        must = message("terms.live_cell" if self.must_live else "terms.dead_cell")
        found = found or message("terms.nothing")
        return message("report.witness", board=board, found=found, must=must, **facts)

    def as_json(self) -> dict[str, Any]:
        return dict(json.loads(json.dumps(asdict(self), default=lambda error: error.value)))


@dataclass(frozen=True)
class Report:
    """What a workbook plays, where, and whether rightly."""

    file: str
    faults: tuple[Fault, ...]
    """Causes come before what they could affect: sheets, names, then generation by generation."""
    lang: str = "en"
    checked: str = ""
    """What was checked, in words: the universe, the rule and the sheets."""
    universe: Universe | None = field(default=None, repr=False, compare=False)
    """In which the book's generations were checked. None if the check did not get that far."""
    doubts: tuple[Fault, ...] = ()
    """What could not be computed or proved. It is neither a fault nor a pass."""
    plays: bool | None = None
    """Whether the formulas play Life, conventions aside. None if that is not known."""
    layout: LayoutName | None = None
    found: tuple[str, ...] = ()
    """Which ranges follow from which, under what rule and edges: a sentence each."""
    steps: tuple[Step, ...] = field(default=(), repr=False)
    notes: tuple[str, ...] = ()
    """What is worth knowing, though it is no fault."""
    start: Board | None = field(default=None, repr=False, compare=False)
    """The first board."""
    witness: Witness | None = field(default=None, repr=False, compare=False)
    """Against the first fault of play."""

    @classmethod
    def unreadable(cls, file: str, error: Exception, lang: str = "en") -> Self:
        """The report on a file that could not be opened."""
        return cls(file, (Fault(UNREADABLE, worded(error, lang)),), lang)

    @property
    def verdict(self) -> Verdict:
        """Both "correct" and "faults" are proved. For "unchecked" there is a `reason`."""
        if self.faults and self.is_readable:
            return "faults"
        return "unchecked" if self.faults or self.doubts else "correct"

    @property
    def ok(self) -> bool:
        """Whether the book is proved correct."""
        return self.verdict == "correct"

    @property
    def is_readable(self) -> bool:
        """Whether the file could be opened at all."""
        return all(fault.kind != UNREADABLE for fault in self.faults)

    @property
    def reason(self) -> str | None:
        """Why the book, or a part of it, could not be checked."""
        return next(map(str, self.doubts if self.is_readable else self.faults), None)

    def in_language(self, lang: str, terminal: bool = True) -> Self:
        """The same report in another language. Only words for a terminal mention flags."""
        return replace(
            self,
            lang=lang,
            checked=worded(self.checked, lang),
            faults=tuple(fault.in_language(lang, terminal) for fault in self.faults),
            doubts=tuple(doubt.in_language(lang, terminal) for doubt in self.doubts),
            found=tuple(worded(line, lang) for line in self.found),
            notes=tuple(worded(line, lang) for line in self.notes),
        )

    def as_json(self) -> dict[str, Any]:
        """What `check --json` prints for it."""
        return {
            "file": self.file,
            "ok": self.ok,
            "faults": [fault.as_json() for fault in self.faults],
            "verdict": self.verdict,
            "reason": self.reason,
            "doubts": [doubt.as_json() for doubt in self.doubts],
            "plays": self.plays,
            "found": list(self.found),
            "notes": list(self.notes),
            "witness": self.witness and self.witness.as_json(),
        }

    def __str__(self) -> str:
        if not self.is_readable:
            return self.faults[0].message
        headline = self._say(self.verdict, file=self.file, count=len(self.faults))
        lines = [*self.found] if self.layout != "sheetlife" else []
        if self.plays and self.faults and all(fault.is_convention for fault in self.faults):
            lines.append(self._say("plays"))
        lines += map(str, self.faults)
        lines += (self._say("doubt", doubt=d) if self.faults else str(d) for d in self.doubts)
        if self.checked:
            headline += f" ({self.checked})"
        return "\n  ".join([headline, *lines, *self.notes])

    def _say(self, name: str, **details: object) -> str:
        return message(f"report.{name}", self.lang, **details)
