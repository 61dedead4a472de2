"""A workbook as the evaluator sees it: its sheets, names, tables and settings."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import NamedTuple, Self

from sheetlife.errors import InputError
from sheetlife.formula.addresses import Area
from sheetlife.formula.sheet import Fill as Fill
from sheetlife.formula.sheet import Sheet as Sheet
from sheetlife.formula.syntax.tree import Name, Node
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


@dataclass(frozen=True, eq=False)
class Book:
    """A workbook's sheets and names, and the settings that bear on its values."""

    source: str
    """What messages call it."""
    loaders: Mapping[str, Callable[[], Sheet]]
    """By sheet name, in order. A sheet is read only once it is needed."""
    names: Mapping[tuple[str | None, str], Node] = field(default_factory=dict)
    """By the sheet that owns the name, or None for the workbook, and the name in capitals."""
    tables: Mapping[str, Table] = field(default_factory=dict)
    """By name, in capitals."""
    iteration: Iteration | None = None
    saved_by_excel: bool = False
    has_macros: bool = False
    dates_from_1904: bool = False
    rounds_as_shown: bool = False
    """Whether each result is cut to the digits that its cell's format shows."""
    lease: Lease = field(default_factory=Lease)
    """Keeps the texts that are computed from it."""
    _loaded: dict[str, Sheet] = field(default_factory=dict, init=False, repr=False)

    @property
    def sheet_names(self) -> list[str]:
        return list(self.loaders)

    def find(self, sheet: str) -> str | None:
        """A sheet's name as the workbook spells it. Formulas ignore its case."""
        return self._spellings.get(sheet.casefold())

    def sheet(self, name: str) -> Sheet:
        if name in self._loaded:
            return self._loaded[name]
        found = self.find(name)
        if found is None:
            listed = ", ".join(self.sheet_names[:15]) + ", …" * (len(self.loaders) > 15)
            raise InputError(
                message("formula.no_sheet", source=self.source, name=name, listed=listed)
            )
        return self._load(found)

    def meaning(self, name: Name, seen_from: str | None) -> Node | None:
        """A name's definition. A sheet's own name hides the workbook's."""
        owner, word = self.find(name.sheet or seen_from or ""), name.name.upper()
        return self.names.get((owner, word)) or self.names.get((None, word))

    def with_sheet(self, sheet: Sheet) -> Self:
        return self._copy(self.names, {**self._loaded, sheet.name: sheet})

    def with_names(self, names: Mapping[tuple[str | None, str], Node]) -> Self:
        return self._copy(names, self._loaded)

    def _copy(self, names: Mapping[tuple[str | None, str], Node], known: dict[str, Sheet]) -> Self:
        """A copy that shares the unread sheets, so the file is not read a second time."""
        loaders = {name: _Shared.of(self, name) for name in self.loaders}
        loaders |= {name: _Shared(partial(_itself, sheet)) for name, sheet in known.items()}
        return replace(self, loaders=loaders, names=names)

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {name.casefold(): name for name in self.loaders}

    def _load(self, name: str) -> Sheet:
        if name not in self._loaded:
            self._loaded[name] = self.loaders[name]()
        return self._loaded[name]


@dataclass(frozen=True)
class _Shared:
    """A loader that copies of a book may pass on as it is, so that they form no long chain."""

    load: Callable[[], Sheet]

    @staticmethod
    def of(book: Book, name: str) -> "_Shared":
        loader = book.loaders[name]
        return loader if isinstance(loader, _Shared) else _Shared(partial(book.sheet, name))

    def __call__(self) -> Sheet:
        return self.load()


def _itself(sheet: Sheet) -> Sheet:
    return sheet
