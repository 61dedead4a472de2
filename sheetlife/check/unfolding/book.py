"""A workbook whose formulas are made local, a sheet at a time as they are needed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from sheetlife.check.claims import Switches
from sheetlife.check.regions import Region, overlap
from sheetlife.check.unfolding.batch import UnfoldedCells
from sheetlife.check.unfolding.geometry import Geometry, entry_of, is_heading
from sheetlife.check.unfolding.local import Localiser
from sheetlife.check.unfolding.names import Inliner, TooInvolvedError
from sheetlife.check.unfolding.reads import Needs, Read, distinct_nodes, needs_of, pinned, read_of
from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.book import Book, Fill, Sheet
from sheetlife.formula.evaluation import Calculation, UncomputableError
from sheetlife.formula.evaluation.calculation import Change
from sheetlife.formula.obstacles import Obstacle
from sheetlife.formula.operands import Split
from sheetlife.formula.syntax.tree import (
    ArrayFormula,
    Call,
    Node,
    Range,
    Ref,
    exact,
    fixed,
    fixed_range,
)
from sheetlife.formula.values import Ints, groups

_MOST_BATCHES = 600
"""A fill that falls into more pieces than this is left whole."""

_LARGEST_BAND = 1_000

_CANNOT = (TooInvolvedError, RecursionError, Obstacle, UncomputableError)


class Unfolded:
    """A formula that cannot be made local stays as it is, and its `Needs` say so."""

    def __init__(self, calculation: Calculation, varied: Sequence[Region] = ()) -> None:
        """`varied` are cells that a proof will change, so nothing may be taken from them."""
        self.calculation, self._varied = calculation, varied
        self._relatives = [calculation]
        self._copies: dict[object, Unfolded] = {}
        self._sheets: dict[str, Sheet] = {}
        self._needs: dict[Fill, Needs] = {}
        self._assumed: dict[int, list[Read]] = {}

    @property
    def book(self) -> Book:
        """As it is written."""
        return self.calculation.book

    @property
    def met_difference(self) -> bool:
        """Whether the other dialect might have given anything else, here or in a changed copy."""
        return any(calculation.met_difference for calculation in self._relatives)

    def calculation_with(self, changes: Iterable[Change]) -> Calculation:
        """The values with other numbers in some of the `varied` cells."""
        self._relatives.append(self.calculation.changed(changes))
        return self._relatives[-1]

    def changed(self, changes: Switches) -> "Unfolded":
        """The book with other things in any cells."""
        key = exact(changes)
        if changes and key not in self._copies:
            copy = Unfolded(self.calculation_with(changes), self._varied)
            if not any(self._assumed.values()):  # then no local form rests on what is changed
                changed = {sheet for sheet, _, _ in changes}
                kept = (name for name in self._sheets if not self.book.sheet(name).spilling)
                copy._sheets = {name: self._sheets[name] for name in kept if name not in changed}
                copy._needs = self._needs
            copy._relatives, self._copies[key] = self._relatives, copy
        return self._copies[key] if changes else self

    def sheet(self, name: str) -> Sheet:
        if name not in self._sheets:
            if self.book.sheet(name).spilling:
                self.calculation.extent(name)  # finds out how far they spill
            self._sheets[name] = self._unfolded(self.book.sheet(name))
        return self._sheets[name]

    def needs(self, fill: Fill) -> Needs:
        if fill not in self._needs:
            self._needs[fill] = needs_of(fill.formula, fill.sheet, self.book)
        return self._needs[fill]

    def assumed(self, fill: Fill) -> list[Read]:
        """The cells whose present values went into a local formula, such as a board's height."""
        return self._assumed.get(id(fill.formula), [])

    def all_fills(self) -> list[Fill]:
        return [fill for name in self.book.sheet_names for fill in self.sheet(name).fills.values()]

    def fills_in(self, sheet: str, area: Area) -> list[Fill]:
        return _fills_in(self.sheet(sheet), area)

    def fills_read(self, read: Read, fill: Fill) -> list[Fill]:
        """The fills that one of a fill's references may reach."""
        if read.corners[1:]:
            return self.fills_in(read.sheet, read.reach(fill.rows, fill.cols))
        sheet, seen = self.sheet(read.sheet), read.seen_from(fill.rows, fill.cols)
        return sheet.fills_among(sheet.numbers_of(seen.top, seen.left))

    def _unfolded(self, sheet: Sheet) -> Sheet:
        formulas: list[Node] = []
        numbers = np.zeros_like(sheet.fill_numbers)
        for fill in sheet.fills.values():
            for formula, cells in self._pieces(fill):
                formulas.append(formula)
                numbers.put(sheet.index(fill.rows[cells], fill.cols[cells]), len(formulas))
        return replace(sheet, fill_numbers=numbers, formulas=formulas)

    def _pieces(self, fill: Fill) -> list[tuple[Node, Ints]]:
        """Local formulas, each with the cells of the fill that have it."""
        every, formula = np.arange(len(fill.rows)), fill.formula
        try:
            formula = self.calculation.explicit(fill.sheet, formula)
            inliner = self._inliner(fill.sheet)
            formula = inliner.inlined(formula)
            return self._localised(fill, _seen_from_its_anchor(formula, fill))
        except _CANNOT:
            return [(formula, every)]

    def _localised(self, fill: Fill, formula: Node) -> list[tuple[Node, Ints]]:
        geometry = Geometry(partial(self._is_settled, fill))
        pieces: list[tuple[Node, Ints]] = []
        waiting = [np.arange(len(fill.rows))]
        while waiting:
            if len(waiting) + len(pieces) > _MOST_BATCHES:
                raise TooInvolvedError
            cells = waiting.pop()
            batch = UnfoldedCells(self.calculation, fill.sheet, fill.rows[cells], fill.cols[cells])
            try:
                local = Localiser(batch, geometry, self._inliner(fill.sheet)).formula(formula)
            except Split as split:
                waiting += (cells[group] for group in groups(split.labels))
                continue
            pieces.append((local, cells))
            if local is not formula:
                reads = (
                    read_of(cells, fill.sheet, self.book)
                    for key, (node, _) in batch.computed.items()
                    for cells in geometry.values_read(node, as_place=key not in batch.valued)
                )
                self._assumed[id(local)] = list(filter(None, reads))
        return pieces

    def _inliner(self, sheet: str) -> Inliner:
        return Inliner(lambda name: self.calculation.formulas.meaning(name, sheet))

    def _is_settled(self, fill: Fill, node: Ref | Range) -> bool:
        """Whether cells look like a setting or a heading. A proof makes sure that they are."""
        read = read_of(node, fill.sheet, self.book)
        if read is None or not (read.is_fixed or is_heading(node)):
            return False
        area = read.reach(fill.rows, fill.cols)
        if any(overlap((read.sheet, area), it) for it in self._varied):
            return False
        if not all(map(_counts_nothing, _fills_in(self.book.sheet(read.sheet), area))):
            return False
        return min(area.shape) == 1 or self._is_a_band(read.sheet, area)

    def _is_a_band(self, sheet: str, area: Area) -> bool:
        """Whether it is a matrix that adds up neighbours, give or take its corners and a slip."""
        size, width = area.shape
        if size != width or not 3 < size <= _LARGEST_BAND:
            return False
        distances = np.abs(np.subtract.outer(range(size), range(size)))
        is_set = self.calculation.attempt(sheet, *area.grid)[0].number != 0
        return int(np.sum((is_set != (distances == 1)) & (distances % (size - 1) > 0))) < 2


def _fills_in(sheet: Sheet, area: Area) -> list[Fill]:
    return sheet.fills_among(sheet.fill_numbers[sheet.window(area)])


def _counts_nothing(fill: Fill) -> bool:
    nodes = list(distinct_nodes(fill.formula))
    entries = (entry_of(node) for node in nodes)
    measured = sum(isinstance(n, Call) and n.function in ("ROWS", "COLUMNS") for n in nodes)
    cells = sum(3 if isinstance(n, Range) else isinstance(n, Ref) for n in nodes) - 3 * measured
    return cells < 3 and not any(entry and entry.volatile for entry in entries)


def _seen_from_its_anchor(formula: Node, fill: Fill) -> Node:
    """An array formula of many cells is computed once: `A1` and `ROW()` are the same for all."""
    if not isinstance(formula, ArrayFormula) or not formula.anchor.row_fixed:
        return formula
    anchor = Cell(formula.anchor.row, formula.anchor.col)
    return pinned(formula, anchor, fixed(anchor) if formula.spills else fixed_range(fill.area))
