"""A workbook as the evaluator sees it: its sheets, names, tables and settings."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple, Self

from sheetlife.errors import InputError
from sheetlife.formula.addresses import Area, is_in_another_file
from sheetlife.formula.sheet import Fill as Fill
from sheetlife.formula.sheet import Sheet as Sheet
from sheetlife.formula.syntax.tree import Name, Node, Unreadable
from sheetlife.formula.text_numbers import Lease
from sheetlife.messages import message


class Table(NamedTuple):
    """A range with a name and with titled columns. The area includes its header and its totals."""

    sheet: str
    area: Area
    columns: tuple[str, ...]
    header_rows: int = 1
    total_rows: int = 0


class Iteration(NamedTuple):
    """How a workbook that allows circular references computes them."""

    steps: int = 100
    least_change: float = 0.001
    """It stops early once no cell changes by as much as this."""


class Matching(NamedTuple):
    """How texts are compared and sought. Only an .ods has options for it, which Calc follows."""

    minds_case: bool = False
    """In `=`, `<` and the like. Criteria and lookups never do."""
    patterns: Literal["wildcards", "regular expressions", "none"] = "wildcards"
    whole_cell: bool = True
    """Whether a criterion or a key must fit all of a cell's text."""


@dataclass(frozen=True, eq=False)
class Book:
    """A workbook's sheets and names, and the settings that bear on its values."""

    source: str
    """What messages call it."""
    loaders: Mapping[str, Callable[[], Sheet]]
    """By sheet name, in order. A loader may read its sheet when first called, and keeps it."""
    names: Mapping[tuple[str | None, str], Node] = field(default_factory=dict)
    """By the sheet that owns the name, or None for the workbook, and the name in capitals."""
    tables: Mapping[str, Table] = field(default_factory=dict)
    """By name, in capitals."""
    linked: Mapping[str, Callable[[], Sheet]] = field(default_factory=dict)
    """The copies that it stores of other files' sheets, by the names that formulas give them."""
    iteration: Iteration | None = None
    matching: Matching = field(default_factory=Matching)
    saved_by_excel: bool = False
    saved_by_calc: bool = False
    saved_by_google: bool = False
    has_macros: bool = False
    dates_from_1904: bool = False
    rounds_as_shown: bool = False
    """Whether each result is cut to the digits that its cell's format shows."""
    dates_on: Callable[[str], Sheet] = Sheet.blank
    """Reads a sheet's formats: 1 in a cell that shows a date, 2 a time, and 3 both."""
    lease: Lease = field(default_factory=Lease)
    """Keeps the texts that are computed from it."""

    @property
    def sheet_names(self) -> list[str]:
        return list(self.loaders)

    def find(self, sheet: str) -> str | None:
        """A sheet's name as the workbook spells it. Formulas ignore its case."""
        return self._spellings.get(sheet.casefold())

    def sheet(self, name: str) -> Sheet:
        found = name if name in self.loaders else self.find(name)
        if found is None:
            listed = ", ".join(self.sheet_names[:15]) + ", …" * (len(self.loaders) > 15)
            raise InputError(
                message("formula.no_sheet", source=self.source, name=name, listed=listed)
            )
        return (self.loaders.get(found) or self.linked[found])()

    def meaning(self, name: Name, seen_from: str | None) -> Node | None:
        """A name's definition. A sheet's own name hides the workbook's."""
        if name.sheet and is_in_another_file(name.sheet):
            missing = Unreadable(name.name, message("formula.other_file"))
            return self.names.get((name.sheet, name.name.upper()), missing)
        owner, word = self.find(name.sheet or seen_from or ""), name.name.upper()
        return self.names.get((owner, word)) or self.names.get((None, word))

    def with_sheet(self, sheet: Sheet) -> Self:
        return replace(self, loaders={**self.loaders, sheet.name: lambda: sheet})

    def with_names(self, names: Mapping[tuple[str | None, str], Node]) -> Self:
        return replace(self, names=names)

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {name.casefold(): name for name in (*self.linked, *self.loaders)}
