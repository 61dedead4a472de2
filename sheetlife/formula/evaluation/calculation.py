"""A workbook's values: each is computed when it is first needed, and then kept."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import Literal, Self, TypeAlias

import numpy as np

from sheetlife.errors import LimitError
from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.book import Book
from sheetlife.formula.dialects import CALC, EXCEL, Dialect
from sheetlife.formula.evaluation.batches.evaluating import outcomes
from sheetlife.formula.evaluation.explicit import Formulas
from sheetlife.formula.evaluation.scheduling.iteration import iterate
from sheetlife.formula.evaluation.scheduling.progress import SheetProgress, kept_and_outdated
from sheetlife.formula.evaluation.scheduling.scheduler import Scheduler
from sheetlife.formula.limits import MAX_RESIZINGS, MAX_SWEEPS
from sheetlife.formula.obstacles import Failure, Obstacle, UncomputableError
from sheetlife.formula.operands import Operand, Reference
from sheetlife.formula.sheet import Scattered
from sheetlife.formula.surroundings import AS_SAVED, Surroundings
from sheetlife.formula.syntax.tree import Node, Value
from sheetlife.formula.values import Ints, Mask, Values
from sheetlife.messages import message

Change: TypeAlias = tuple[str, Area, Value | Node | Values | Scattered]
"""A sheet, an area, and what is put there: one thing in every cell, or an array of its shape."""


class Calculation:
    """The values of a workbook in one dialect, after so many presses of F9 if it iterates."""

    is_uniform = True

    def __init__(
        self,
        book: Book,
        dialect: Dialect | None = None,
        presses: int = 1,
        sheet_order: Literal["tab", "name"] = "tab",
        surroundings: Surroundings = AS_SAVED,
    ) -> None:
        """With no dialect, a file that Excel saved is Excel's, and any other is Calc's."""
        self.dialect = dialect or (EXCEL if book.saved_by_excel else CALC)
        self.presses, self.sheet_order = _allowed(presses, book), sheet_order
        self._scheduler = Scheduler(Formulas(book, self.dialect, surroundings))
        self._scheduler.formulas.calculate = self._on_the_side
        self._has_iterated = False

    @classmethod
    def _on_the_side(cls, formulas: Formulas) -> Self:
        """One that shares nothing but the draws of chance, and starts no other."""
        side = cls(formulas.book)
        twin = formulas.after_changes(replace(formulas.book, iteration=None))
        twin.calculate, side._scheduler = None, Scheduler(twin)
        return side

    @property
    def areas_read(self) -> set[tuple[str, Area]]:
        """All that the values so far rest on."""
        return {read for record in self._scheduler.records for read in record.reads}

    @property
    def book(self) -> Book:
        """The workbook, with the dynamic arrays that were met at the sizes that they came to."""
        return self._scheduler.book

    @property
    def formulas(self) -> Formulas:
        """The workbook's formulas and names in their explicit form."""
        return self._scheduler.formulas

    @property
    def met_difference(self) -> bool:
        """Whether anything computed so far might be different in the other dialect."""
        return self.formulas.met_difference

    @property
    def has_met_random(self) -> bool:
        """Whether any cell so far has kept its stored value for a volatile function."""
        return any(record.is_stored for record in self._scheduler.records)

    def cells(self, sheet: str, rows: Ints, cols: Ints) -> Values:
        """The values at these rows and columns, which are broadcast together."""
        cells, places = self._computed(sheet, rows, cols)
        if cells.unfinished and len(failed := places[cells.states.take(places) != 0]):
            failure = self._scheduler.waiting.failure(cells, failed.item(0))
            raise UncomputableError(self.book.source, *failure)
        return cells.values.take(places)

    def area(self, sheet: str, area: Area) -> Values:
        """The values of a rectangle."""
        return self.cells(sheet, *area.grid)

    def cell(self, sheet: str, cell: Cell) -> Value:
        """The value of one cell."""
        found = self.book.sheet(sheet)
        if not found.spilling and not found.fill_numbers.item(found.place(cell)):
            return found.stored_at(cell)
        return self.cells(sheet, np.array([cell.row]), np.array([cell.col])).item()

    def attempt(self, sheet: str, rows: Ints, cols: Ints) -> tuple[Values, Mask]:
        """The values, and a mask of those that cannot be computed and are left empty."""
        cells, places = self._computed(sheet, rows, cols)
        failed = cells.states.take(places) != 0
        return cells.values.take(places).where(failed, None), failed

    def failure(self, sheet: str, cell: Cell) -> Failure | None:
        """If a cell cannot be computed: the cell at the root of that, and the obstacle there."""
        cells = self._scheduler.progress(self.book.sheet(sheet).name)
        if not cells.states.item(cells.sheet.place(cell)) > 1:
            cells, _ = self._computed(sheet, np.array([cell.row]), np.array([cell.col]))
        place = cells.sheet.place(cell)
        return self._scheduler.waiting.failure(cells, place) if cells.states.item(place) else None

    def is_iterated(self, sheet: str, rows: Ints, cols: Ints) -> Mask:
        """Which of these cells got their values by iteration."""
        cells, places = self._computed(sheet, rows, cols)
        return (
            np.zeros(places.shape, bool) if cells.turns is None else cells.turns.take(places) >= 0
        )

    def extent(self, sheet: str) -> Cell:
        """The last row and column in use, once the sheet's dynamic arrays have spilled."""
        nowhere = np.zeros(0, np.intp)
        return self._computed(sheet, nowhere, nowhere)[0].sheet.extent

    def changed(self, changes: Iterable[Change]) -> Self:
        """A new calculation, which keeps all that does not depend on the changes."""
        book, areas = self.book, defaultdict[str, list[Area]](list)
        for name, area, content in changes:
            sheet = book.sheet(name)
            areas[sheet.name] += [area, *(fill.area for fill in sheet.spills_in(area))]
            book = book.with_sheet(sheet.typed_over(area, content))
        view = copy(self)
        view._restart(book, areas)
        return view

    def in_dialect(self, dialect: Dialect) -> Self:
        """The same calculation by other rules."""
        return type(self)(
            self.book, dialect, self.presses, self.sheet_order, self.formulas.surroundings
        )

    def in_surroundings(self, surroundings: Surroundings) -> Self:
        """The same calculation with another clock, seed or region."""
        return type(self)(self.book, self.dialect, self.presses, self.sheet_order, surroundings)

    def of_book(self, book: Book) -> Self:
        """The same calculation of another workbook."""
        surroundings = self.formulas.surroundings
        return type(self)(book, self.dialect, self.presses, self.sheet_order, surroundings)

    def with_presses(self, presses: int) -> Self:
        """The same calculation, with another number of presses from the same start."""
        view = self.changed(())
        view.presses = _allowed(presses, self.book)
        return view

    def pressed(self, presses: int = 1) -> Self:
        """The calculation that goes on from this one's values, for so many more presses."""
        for name in self.book.sheet_names:
            self.attempt(name, self.book.sheet(name).rows[:, None], self.book.sheet(name).cols)
        book = self.book
        for name in book.sheet_names:
            cells = self._scheduler.progress(name)
            stored = cells.values.reshape(*cells.sheet.fill_numbers.shape)
            book = book.with_sheet(replace(cells.sheet, stored=stored))
        view = copy(self)
        view._restart(book, {})
        view.presses = _allowed(presses, book)
        return view

    def explicit(self, sheet: str, node: Node, *, as_array: bool = False) -> Node:
        """A formula's explicit form."""
        return self.formulas.explicit(self.book.sheet(sheet).name, node, as_array=as_array)

    def operand(self, node: Node, sheet: str, rows: Ints, cols: Ints) -> list[tuple[Ints, Operand]]:
        """What part of an explicit formula gives in these cells, with a reference left unread.

        It comes in pieces, each for the cells at some positions, if they need different shapes.
        """
        pieces, name, members = [], self.book.sheet(sheet).name, np.arange(len(rows))
        for part, outcome in outcomes(lambda s: s.operand(node), self, name, rows, cols, members):
            if isinstance(outcome, Exception):
                assert isinstance(outcome, Obstacle)
                cell = Cell(rows.item(part[0]), cols.item(part[0]))
                raise UncomputableError(self.book.source, name, cell, outcome)
            pieces.append((part, outcome))
        return pieces

    def read(self, area: Reference, rows: Ints, cols: Ints, members: Ints) -> Values:
        """The cells that a formula reads. This makes a calculation a `Source`."""
        return self.cells(area.sheet, rows, cols)

    def _computed(self, sheet: str, rows: Ints, cols: Ints) -> tuple[SheetProgress, Ints]:
        name = self.book.sheet(sheet).name
        for _ in range(MAX_RESIZINGS):
            scheduler = self._scheduler
            cells = scheduler.progress(name)
            places = cells.sheet.index(rows, cols)
            try:
                scheduler.settle(cells, places.ravel())
                if not scheduler.resizes:
                    self._iterate_if_needed(cells, places)
            except BaseException:  # a damaged sheet or Ctrl-C must leave no cell half begun
                self._restart(self.book, {})
                raise
            if not scheduler.resizes:
                return cells, places
            name_of_array, anchor = next(iter(scheduler.resizes))
            self._resize(scheduler.resizes)
        obstacle = Obstacle("too-large", message("formula.resizing_limit", limit=MAX_RESIZINGS))
        raise UncomputableError(self.book.source, name_of_array, anchor, obstacle)

    def _iterate_if_needed(self, cells: SheetProgress, places: Ints) -> None:
        settings, waiting = self.book.iteration, self._scheduler.waiting
        if settings is None or self._has_iterated or not cells.unfinished:
            return
        left = places[cells.states.take(places) != 0].tolist()
        if any(waiting.is_circular(cells, place) for place in left):
            names = self.book.sheet_names
            names = sorted(names, key=str.casefold) if self.sheet_order == "name" else names
            iterate(self._scheduler, settings, self.presses, names)
            self._has_iterated = True

    def _resize(self, resizes: Mapping[tuple[str, Cell], Area]) -> None:
        book, areas = self.book, defaultdict(list)
        for (name, _), area in resizes.items():
            areas[name].append(area)
        for name, new in areas.items():
            sheet = book.sheet(name)
            book = book.with_sheet(sheet.with_spills(new))
            new += [sheet.spill_from(area.first) or area for area in new]
        self._restart(book, areas)

    def _restart(self, book: Book, changes: Mapping[str, Sequence[Area]]) -> None:
        old = self._scheduler
        kept, outdated = kept_and_outdated(old.records, book, changes)
        self._scheduler = Scheduler(old.formulas.after_changes(book), kept, outdated)
        self._has_iterated = False


def _allowed(presses: int, book: Book) -> int:
    if presses > MAX_SWEEPS:
        raise LimitError(message("formula.sweeps_limit", source=book.source, limit=MAX_SWEEPS))
    return presses
