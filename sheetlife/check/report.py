"""The result of a check: plain data, which can be pickled and put into another language."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self, TypeAlias

from sheetlife.check.kinds import Kind, kind_of
from sheetlife.formula.syntax.printing import quoted
from sheetlife.life import Board, Universe
from sheetlife.messages import message, worded

Verdict: TypeAlias = Literal["correct", "faults", "unchecked"]
Part: TypeAlias = Literal[
    "sheets", "names", "settings", "start", "border", "corners", "formulas", "values"
]
LayoutName: TypeAlias = Literal["sheetlife", "endless", "other"]

UNREADABLE = "unreadable-file"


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
