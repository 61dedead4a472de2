"""A workbook as the evaluator sees it: sheets of stored values and of fills, and names."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from sheetlife.errors import InputError
from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.tree import Name, Node, Value
from sheetlife.formula.values import Ints, Values


@dataclass(frozen=True, eq=False)
class Fill:
    """All the cells of a sheet that have one formula, in reading order."""

    sheet: str
    formula: Node
    rows: Ints
    cols: Ints

    @property
    def first(self) -> Cell:
        return Cell(int(self.rows[0]), int(self.cols[0]))


@dataclass(frozen=True, eq=False)
class Sheet:
    """Holds only the rows and columns that are in use, so a stray far cell costs nothing.

    Both lists begin with 0, an empty line that stands for all those that are not listed.
    """

    name: str
    rows: Ints
    cols: Ints
    stored: Values
    """Constants, and the last results of formulas: empty for one that was never computed."""
    fill_numbers: NDArray[np.int32]
    """0 for no formula; else its place in `formulas`, from 1."""
    formulas: Sequence[Node]

    @classmethod
    def blank(cls, name: str) -> Self:
        lines = np.zeros(1, np.intp)
        return cls(name, lines, lines, Values.empty((1, 1)), np.zeros((1, 1), np.int32), ())

    @property
    def extent(self) -> Cell:
        """The last row and the last column in use."""
        return Cell(int(self.rows[-1]), int(self.cols[-1]))

    def index(self, rows: Ints, cols: Ints) -> Ints:
        """Where cells are in this sheet's arrays, once those are flattened."""
        down, across = self._places
        return down.take(rows, mode="clip") * len(self.cols) + across.take(cols, mode="clip")

    def window(self, area: Area) -> tuple[slice, slice]:
        """The part of this sheet's arrays that lies in an area."""
        return (
            slice(*self.rows.searchsorted((area.top, area.bottom + 1))),
            slice(*self.cols.searchsorted((area.left, area.right + 1))),
        )

    def fill_at(self, cell: Cell) -> Fill | None:
        return self.fills.get(self.fill_numbers.item(self._place(cell)))

    def stored_at(self, cell: Cell) -> Value:
        return self.stored.item(self._place(cell))

    @cached_property
    def fills(self) -> dict[int, Fill]:
        """By their numbers."""
        places = np.flatnonzero(self.fill_numbers)
        places = places[self.fill_numbers.take(places).argsort(kind="stable")]
        numbers = self.fill_numbers.take(places)
        rows, cols = self.rows[places // len(self.cols)], self.cols[places % len(self.cols)]
        starts = np.flatnonzero(np.diff(numbers, prepend=0, append=0)).tolist()
        return {
            int(numbers[a]): Fill(self.name, self.formulas[numbers[a] - 1], rows[a:b], cols[a:b])
            for a, b in pairwise(starts)
        }

    def fills_among(self, numbers: NDArray[np.int32]) -> list[Fill]:
        return [self.fills[n] for n in np.flatnonzero(np.bincount(numbers.ravel())).tolist() if n]

    def typed_over(self, area: Area, content: Value | Node) -> Self:
        """A copy with a constant or a formula in every cell of an area."""
        rows, cols = np.union1d(self.rows, area.rows), np.union1d(self.cols, area.cols)
        old = self.index(rows[:, None], cols)
        copy = replace(
            self,
            rows=rows,
            cols=cols,
            stored=self.stored.take(old),
            fill_numbers=self.fill_numbers.take(old),
            formulas=[*self.formulas, content] if isinstance(content, Node) else self.formulas,
        )
        copy.stored[copy.window(area)] = Values.of(None if isinstance(content, Node) else content)[
            0
        ]
        copy.fill_numbers[copy.window(area)] = len(copy.formulas) * isinstance(content, Node)
        return copy

    def _place(self, cell: Cell) -> int:
        down, across = (
            places.item(line) if 0 < line < len(places) else 0
            for places, line in zip(self._places, cell, strict=True)
        )
        return int(down * len(self.cols) + across)

    @cached_property
    def _places(self) -> tuple[Ints, Ints]:
        def inverse(lines: Ints) -> Ints:
            places = np.zeros(lines[-1] + 2, np.intp)
            places[lines] = np.arange(len(lines))
            return places

        return inverse(self.rows), inverse(self.cols)


@dataclass(frozen=True, eq=False)
class Book:
    source: str
    """What messages call it."""
    loaders: Mapping[str, Callable[[], Sheet]]
    """By sheet name, in order. A sheet is read only once it is needed."""
    names: Mapping[tuple[str | None, str], Node] = field(default_factory=dict)
    """By the sheet that owns the name, or None for the workbook, and the name in capitals."""
    _loaded: dict[str, Sheet] = field(default_factory=dict, init=False, repr=False)

    @property
    def sheet_names(self) -> list[str]:
        return list(self.loaders)

    def find(self, sheet: str) -> str | None:
        """A sheet's name as the workbook spells it. Formulas ignore its case."""
        return self._spellings.get(sheet.casefold())

    def sheet(self, name: str) -> Sheet:
        found = self.find(name)
        if found is None:
            listed = ", ".join(self.sheet_names[:15]) + ", …" * (len(self.loaders) > 15)
            raise InputError(f"{self.source}: there is no sheet {name!r}; it has {listed}")
        return self._load(found)

    def meaning(self, name: Name, seen_from: str | None) -> Node | None:
        """A name's definition. A sheet's own name hides the workbook's."""
        owner, word = self.find(name.sheet or seen_from or ""), name.name.upper()
        return self.names.get((owner, word)) or self.names.get((None, word))

    def with_sheet(self, sheet: Sheet) -> Self:
        return replace(self, loaders={**self._shared_loaders, sheet.name: lambda: sheet})

    def with_names(self, names: Mapping[tuple[str | None, str], Node]) -> Self:
        return replace(self, loaders=self._shared_loaders, names=names)

    @property
    def _shared_loaders(self) -> dict[str, Callable[[], Sheet]]:
        """For a copy, which must not read the file a second time."""
        return {name: partial(self._load, name) for name in self.loaders}

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {name.casefold(): name for name in self.loaders}

    def _load(self, name: str) -> Sheet:
        if name not in self._loaded:
            self._loaded[name] = self.loaders[name]()
        return self._loaded[name]
