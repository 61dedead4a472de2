"""A sheet as the evaluator sees it: arrays of stored values, and fills of formulas."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.syntax.tree import ArrayFormula, Node, Value, fixed
from sheetlife.formula.text_numbers import Lease
from sheetlife.formula.values import Ints, Values

_FEW = 100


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

    @cached_property
    def area(self) -> Area:
        """The smallest that holds all its cells."""
        top, bottom = self.rows.item(0), self.rows.item(-1)
        return Area(top, int(self.cols.min()), bottom, int(self.cols.max()))

    @property
    def spills(self) -> bool:
        """Whether its formula is a dynamic array."""
        return isinstance(self.formula, ArrayFormula) and self.formula.spills

    @property
    def is_spread(self) -> bool:
        """Whether its cells share the result of one array formula."""
        return isinstance(self.formula, ArrayFormula) and self.formula.anchor.row_fixed


class Scattered(NamedTuple):
    """Values for only some cells of an area."""

    rows: Ints
    cols: Ints
    values: Values


@dataclass(frozen=True, eq=False)
class Sheet:
    """A sheet's cells. Only rows and columns in use are held, so a stray far cell costs nothing.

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
    merged: Sequence[Area] = ()
    """Merged cells, into which no array spills."""
    lease: Lease = field(default_factory=Lease)
    """Keeps its texts, so it is taken before they are read."""
    hidden_rows: Ints = field(default_factory=lambda: np.zeros(0, np.intp))
    """Those that were hidden by hand."""
    filtered_rows: Ints = field(default_factory=lambda: np.zeros(0, np.intp))
    spellings: Mapping[int, Callable[[int, int], str]] = field(default_factory=dict)
    """By fill, where it is known: its formula in a row and a column, as the file spells it."""

    @classmethod
    def blank(cls, name: str) -> Self:
        lines = np.zeros(1, np.intp)
        return cls(name, lines, lines, Values.empty((1, 1)), np.zeros((1, 1), np.int32), ())

    @cached_property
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
        return self.fills.get(self.fill_numbers.item(self.place(cell)))

    def formula_at(self, cell: Cell) -> Node | None:
        """A cell's formula, if it has one."""
        number = self.fill_numbers.item(self.place(cell))
        return self.formulas[number - 1] if number else None

    def stored_at(self, cell: Cell) -> Value:
        return self.stored.item(self.place(cell))

    def numbers_of(self, rows: Ints, cols: Ints) -> NDArray[np.int32]:
        """The fill number of each of these cells."""
        return self.fill_numbers.take(self.index(rows, cols))

    def stored_in(self, rows: Ints, cols: Ints) -> Values:
        return self.stored.take(self.index(rows, cols))

    def is_blank(self, rows: Ints, cols: Ints) -> NDArray[np.bool_]:
        """Whether each of these cells has neither a formula nor a constant."""
        places = self.index(rows, cols)
        return np.asarray((self.fill_numbers.take(places) | self.stored.kind.take(places)) == 0)

    def places_of(self, number: int) -> Ints:
        """Where the cells of a fill are in this sheet's flattened arrays."""
        if number not in self._fill_places:
            fill = self.fills[number]
            self._fill_places[number] = self.index(fill.rows, fill.cols)
        return self._fill_places[number]

    @cached_property
    def _fill_places(self) -> dict[int, Ints]:
        return {}

    @cached_property
    def fills(self) -> dict[int, Fill]:
        """The sheet's fills, by their numbers."""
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
        return [self.fills[number] for number in self.numbers_among(numbers)]

    def fills_in(self, area: Area) -> list[int]:
        """The numbers of the fills that have a cell in an area."""
        return self.numbers_among(self.fill_numbers[self.window(area)])

    @staticmethod
    def numbers_among(fill_numbers: NDArray[np.int32]) -> list[int]:
        """The distinct fill numbers in an array, in order, without 0."""
        if fill_numbers.size < _FEW:  # counting would take time in step with the sheet's fills
            return sorted(set(fill_numbers.ravel().tolist()) - {0})
        return [n for n in np.bincount(fill_numbers.ravel()).nonzero()[0].tolist() if n]

    @cached_property
    def spilling(self) -> list[int]:
        """The numbers of the fills that are dynamic arrays."""
        formulas = enumerate(self.formulas, start=1)
        numbers = [n for n, f in formulas if isinstance(f, ArrayFormula) and f.spills]
        return [number for number in numbers if number in self.fills]

    def spill_from(self, anchor: Cell) -> Area | None:
        """The area of the dynamic array that is anchored in a cell, if one is."""
        fill = self.fill_at(anchor)
        if fill is None or not fill.spills:
            return None
        if not fill.is_spread:
            return Area(*anchor, *anchor)
        return fill.area if fill.first == anchor else None

    def spills_in(self, area: Area) -> list[Fill]:
        """The dynamic arrays that have spilled and that reach into an area."""
        fills = (self.fills[number] for number in self.spilling)
        return [fill for fill in fills if fill.is_spread and fill.area.overlaps(area)]

    def widened(self, rows: Ints, cols: Ints) -> Self:
        """The sheet with these rows and columns in use too."""
        down, across = self._places
        if down.take(rows, mode="clip").all() and across.take(cols, mode="clip").all():
            return self
        rows, cols = np.union1d(self.rows, rows), np.union1d(self.cols, cols)
        old = self.index(rows[:, None], cols)
        stored, numbers = self.stored.take(old), self.fill_numbers.take(old)
        return replace(self, rows=rows, cols=cols, stored=stored, fill_numbers=numbers)

    def typed_over(self, area: Area, content: Value | Node | Values | Scattered) -> Self:
        """A copy with a constant or a formula in every cell of an area, or with an array there.

        A dynamic array that is typed into shrinks to its anchor, until it is computed again.
        """
        copy = self._editable(area)
        for fill in self.spills_in(area):
            spilled = copy.index(fill.rows[1:], fill.cols[1:])
            copy.stored.reshape(-1)[spilled] = Values.empty(())
            copy.fill_numbers.put(spilled, 0)
        if isinstance(content, Scattered):
            places = copy.index(content.rows, content.cols)
            copy.stored.reshape(-1)[places] = content.values
            copy.fill_numbers.put(places, 0)
            return copy
        window, is_a_formula = copy.window(area), isinstance(content, Node)
        copy.fill_numbers[window] = (len(self.formulas) + 1) * is_a_formula
        if isinstance(content, Node):
            copy.stored[window] = Values.empty(())
            return replace(copy, formulas=[*self.formulas, content])
        copy.stored[window] = content if isinstance(content, Values) else Values.of(content)[0]
        return copy

    def with_spills(self, areas: Sequence[Area]) -> Self:
        """A copy in which the dynamic array that is anchored in each area's first cell takes it.

        One whose cells an earlier one has just taken keeps its anchor alone.
        """
        copy, formulas = self._editable(*areas), list(self.formulas)
        for area in areas:
            window = copy.window(self.spill_from(area.first) or area)
            copy.stored[window], copy.fill_numbers[window] = Values.empty(()), 0
        for area in areas:
            formula = self.formula_at(area.first)
            assert isinstance(formula, ArrayFormula)
            formulas.append(replace(formula, anchor=fixed(area.first)))
            is_taken = copy.fill_numbers[copy.window(area)].any()
            own = Area(*area.first, *area.first) if is_taken else area
            copy.fill_numbers[copy.window(own)] = len(formulas)
        return replace(copy, formulas=formulas)

    def _editable(self, *areas: Area) -> Self:
        rows, cols = (
            np.concatenate([area.grid[axis].ravel() for area in areas]) for axis in (0, 1)
        )
        wide = self.widened(rows, cols)
        stored, numbers = wide.stored.rearranged(np.copy), wide.fill_numbers.copy()
        return replace(wide, stored=stored, fill_numbers=numbers)

    def place(self, cell: Cell) -> int:
        """Where one cell is in this sheet's flattened arrays."""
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
