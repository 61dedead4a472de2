"""What a check finds, and how that is put into words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.printing import quoted
from sheetlife.life import Universe
from sheetlife.lifebook import LifeBook
from sheetlife.templates import wording

UNWRITTEN = frozenset(
    {"sheet-missing", "name-missing", "setting-missing", "border-missing", "formula-missing"}
)
"""The kinds that mean work not yet done, rather than work done wrongly."""

UNREADABLE = "unreadable-file"


@dataclass(frozen=True)
class Fault:
    """One slip, however many cells and sheets repeat it."""

    kind: str
    message: str
    sheets: tuple[str, ...] = ()
    cell: str | None = None
    """A cell, or the range around all the cells."""
    first_cell: str | None = None
    """The first of them in reading order."""
    count: int = 0
    """How many cells on each sheet."""

    @property
    def sheet(self) -> str | None:
        """The first of the sheets."""
        return self.sheets[0] if self.sheets else None

    @property
    def is_unwritten(self) -> bool:
        return self.kind in UNWRITTEN

    @property
    def place(self) -> str:
        return "!".join(filter(None, (self.sheet and quoted(self.sheet), self.cell)))

    def as_json(self) -> dict[str, Any]:
        keys = ("sheet", "cell", "kind", "message", "sheets", "first_cell", "count")
        return {key: getattr(self, key) for key in keys}

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


@dataclass(frozen=True)
class Report:
    file: str
    faults: tuple[Fault, ...]
    """Causes come before what they could affect: sheets, names, then generation by generation."""
    lang: str = "en"
    checked: str = ""
    """What was checked, in words: the universe, the rule and the sheets."""
    book: LifeBook | None = field(default=None, repr=False, compare=False)
    """The opened book. None if the file is unreadable, or if only one step was checked."""
    universe: Universe | None = field(default=None, repr=False, compare=False)
    """In which the book's generations were checked. None if the check did not get that far."""

    @property
    def ok(self) -> bool:
        return not self.faults

    @property
    def is_readable(self) -> bool:
        return all(fault.kind != UNREADABLE for fault in self.faults)

    def as_json(self) -> dict[str, Any]:
        faults = [fault.as_json() for fault in self.faults]
        return {"file": self.file, "ok": self.ok, "faults": faults}

    def __str__(self) -> str:
        if not self.is_readable:
            return self.faults[0].message
        words = wording(self.lang, "check")["report"]
        headline = words["correct" if self.ok else "faulty"].format(
            file=self.file, checked=self.checked, count=len(self.faults)
        )
        return "\n".join([headline, *(f"  {fault}" for fault in self.faults)])


@dataclass(frozen=True)
class Cause:
    """A key of the table `faults` in the wording, and what goes into that phrase.

    The key is the fault's kind, with a variant after a slash if the kind has several phrases.
    """

    key: str
    details: tuple[tuple[str, object], ...] = ()

    @staticmethod
    def of(key: str, **details: object) -> "Cause":
        return Cause(key, tuple(details.items()))

    @property
    def kind(self) -> str:
        return self.key.partition("/")[0]


@dataclass(frozen=True)
class Term:
    """A detail that is itself translated: keys of the table `terms`, to be listed."""

    keys: tuple[str, ...]


@dataclass(frozen=True)
class Finding:
    """A fault on one sheet, not yet in any language."""

    cause: Cause
    sheet: str
    area: Area | None = None
    first: Cell | None = None
    count: int = 0

    @staticmethod
    def at(sheet: str, cell: Cell, key: str, **details: object) -> "Finding":
        return Finding(Cause.of(key, **details), sheet, Area(*cell, *cell), cell, 1)


def in_words(findings: Iterable[Finding], lang: str) -> tuple[Fault, ...]:
    """Sheets are copied with their slips, so findings that differ only by sheet become one."""
    sheets: dict[tuple[Cause, Area | None, Cell | None, int], dict[str, None]] = {}
    for found in findings:
        sheets.setdefault((found.cause, found.area, found.first, found.count), {})[found.sheet] = (
            None
        )
    words = wording(lang, "check")
    return tuple(
        Fault(
            kind=cause.kind,
            message=_message(cause, first, list(names), words),
            sheets=tuple(names),
            cell=area and str(area),
            first_cell=first and str(first),
            count=count,
        )
        for (cause, area, first, count), names in sheets.items()
    )


def _message(cause: Cause, first: Cell | None, sheets: list[str], words: Mapping[str, Any]) -> str:
    details = {
        name: ", ".join(words["terms"][key] for key in it.keys) if isinstance(it, Term) else it
        for name, it in cause.details
    }
    message: str = words["faults"][cause.key].format(first=first, **details)
    others = sheets[1:]
    if others:
        listed = ", ".join(others if len(others) <= 4 else [*others[:2], "…", others[-1]])
        message += " " + words["report"]["also_on"].format(sheets=listed)
    return message
