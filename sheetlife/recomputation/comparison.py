"""Compares the values that a file stores for its formulas with those that they really give."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from sheetlife.formula.addresses import MAX_COLS, MAX_ROWS, Area, Cell
from sheetlife.formula.book import Book
from sheetlife.formula.conversion import reading
from sheetlife.formula.dialects import EXCEL
from sheetlife.formula.evaluation import Calculation
from sheetlife.formula.syntax.tree import ErrorValue, Value
from sheetlife.formula.values import EMPTY, ERROR, NUMBER, Mask, Values
from sheetlife.messages import message
from sheetlife.recomputation.noise import noise_in
from sheetlife.recomputation.survey import in_json

_TOLERANCE = 1e-12
"""Relative. A file may store 15 digits, and programs round their sines and powers differently."""
_TEN_DIGITS = 1e-9
_NEAR = 1e-5
"""A wider gap is never put down to noise."""
_MOST_PASSES = 8
_EVERYWHERE = Area(1, 1, MAX_ROWS, MAX_COLS)


class Difference(NamedTuple):
    """A cell that stores another value than its formula gives."""

    sheet: str
    cell: Cell
    stored: Value
    computed: Value


class Unknown(NamedTuple):
    """A cell of which it could not be told."""

    sheet: str
    cell: Cell
    reason: str


@dataclass
class Comparison:
    """Stored values beside computed ones."""

    file: str
    dialect: str
    cells: int = 0
    """How many were looked at: those with a formula, and those that an array covers."""
    differences: list[Difference] = field(default_factory=list)
    unknown: list[Unknown] = field(default_factory=list)

    @property
    def verdict(self) -> str:
        """The word "different" if any cell is, else "unknown" if any is, else "same"."""
        return "different" if self.differences else "unknown" if self.unknown else "same"

    def as_json(self) -> dict[str, object]:
        """What `recompute --compare --json` prints."""
        return {
            "file": self.file,
            "dialect": self.dialect,
            "verdict": self.verdict,
            "cells": self.cells,
            "differences": [
                {
                    "sheet": sheet,
                    "cell": str(cell),
                    "stored": in_json(old),
                    "computed": in_json(new),
                }
                for sheet, cell, old, new in self.differences
            ],
            "unknown": [
                {"sheet": sheet, "cell": str(cell), "reason": reason}
                for sheet, cell, reason in self.unknown
            ],
        }


def compare(
    file: Book, calculation: Calculation, sheets: Iterable[str], area: Area = _EVERYWHERE
) -> Comparison:
    """Compare what `file`, the workbook as it was read, stores with what is computed."""
    names = [file.sheet(name).name for name in sheets]
    for _ in range(_MOST_PASSES):
        parts = [_Part(file, calculation, name, area) for name in names]
        if not any(part.has_near_miss for part in parts):
            break
        book = calculation.book
        for part in parts:
            book = part.with_stored_where_alike(book)
        if book is calculation.book:
            break
        calculation = calculation.of_book(book)
    comparison = Comparison(file.source, calculation.dialect.name)
    for part in parts:
        part.add_to(comparison)
    return comparison


class _Part:
    """The formula cells of one sheet, stored and computed."""

    def __init__(self, file: Book, calculation: Calculation, name: str, area: Area) -> None:
        self.calculation, self.name = calculation, name
        calculation.extent(name)  # so that its dynamic arrays have their sizes
        then, now = file.sheet(name), calculation.book.sheet(name)
        down, across = now.window(area)
        rows, cols = np.broadcast_arrays(now.rows[down, None], now.cols[across])
        had_formula = then.fill_numbers.take(then.index(rows, cols)) != 0
        looked_at = had_formula | (now.fill_numbers[down, across] != 0)
        self.rows, self.cols = rows, cols = rows[looked_at], cols[looked_at]
        self.stored = stored = then.stored.take(then.index(rows, cols))
        self.is_unstored = had_formula[looked_at] & (stored.kind == EMPTY)
        self.computed, self.failed = calculation.attempt(name, rows, cols)
        self.iterated = calculation.is_iterated(name, rows, cols)
        self.alike = _alike(file, stored, self.computed, is_calc=calculation.dialect is not EXCEL)
        are_numbers = (stored.kind == NUMBER) & (self.computed.kind == NUMBER)
        with np.errstate(all="ignore"):
            self.gaps = np.where(are_numbers, np.abs(stored.number - self.computed.number), 0)
        if file.iteration:
            is_at_rest = self.gaps < min(file.iteration.least_change, 0.5)
            self.alike |= self.iterated & are_numbers & is_at_rest
        is_near = (self.gaps > 0) & (self.gaps < _NEAR * np.maximum(np.abs(stored.number), 1))
        for nth in np.flatnonzero(is_near & ~self.alike).tolist():
            self.alike[nth] = self.gaps[nth] <= noise_in(calculation, name, self._cell(nth))
        self.has_near_miss = (is_near & ~self.alike).any()

    def with_stored_where_alike(self, book: Book) -> Book:
        """The book with the stored number typed over each formula that gives it but for noise.

        What follows from those cells is then computed from the numbers that the program had.
        """
        sheet = book.sheet(self.name)
        places, numbers = sheet.index(self.rows, self.cols), sheet.fill_numbers.copy()
        in_arrays = [
            number for number, fill in sheet.fills.items() if fill.is_spread or fill.spills
        ]
        chosen = self.alike & (self.gaps > 0) & ~np.isin(numbers.take(places), in_arrays)
        if not chosen.any():
            return book
        stored = sheet.stored.rearranged(np.copy)
        stored.reshape(-1)[places[chosen]] = self.stored[chosen]
        numbers.put(places[chosen], 0)
        return book.with_sheet(replace(sheet, stored=stored, fill_numbers=numbers))

    def add_to(self, comparison: Comparison) -> None:
        comparison.cells += len(self.rows)
        for nth in np.flatnonzero(self.failed | ~self.alike).tolist():
            cell = self._cell(nth)
            if reason := self._why_unknown(nth):
                comparison.unknown.append(Unknown(self.name, cell, reason))
            else:
                values = self.stored.item(nth), self.computed.item(nth)
                comparison.differences.append(Difference(self.name, cell, *values))

    def _why_unknown(self, nth: int) -> str | None:
        if failure := self.failed[nth] and self.calculation.failure(self.name, self._cell(nth)):
            return message("recompute.because", place=failure.place, why=failure.obstacle.reason)
        if self.is_unstored[nth]:
            return message("recompute.none_stored")
        return message("recompute.still_moving") if self.iterated[nth] else None

    def _cell(self, nth: int) -> Cell:
        return Cell(self.rows.item(nth), self.cols.item(nth))


def _alike(file: Book, stored: Values, computed: Values, *, is_calc: bool) -> Mask:
    """Which values agree. Calc stores a logical as a number, and rare errors as #VALUE!."""
    old, new = stored.number, computed.number
    alike: Mask = (stored.kind == computed.kind) & (old == new)
    numbers = (stored.kind == NUMBER) & (computed.kind == NUMBER)
    if is_calc:
        numbers = stored.is_numeric & computed.is_numeric
    are_exact = (old == np.rint(old)) & (new == np.rint(new)) & (np.abs(old) < 1e15)
    tolerance = _TEN_DIGITS if file.saved_by_google else _TOLERANCE
    if file.saved_by_google:  # it stores an error as a text
        errors = stored.each(lambda value: reading(value) if isinstance(value, str) else None)
        alike |= (errors.kind == ERROR) & (computed.kind == ERROR) & (errors.number == new)
    with np.errstate(all="ignore"):
        alike |= numbers & (np.abs(old - new) <= np.abs(old) * tolerance * ~are_exact)
    newer = computed.holds(ErrorValue.SPILL) | computed.holds(ErrorValue.CALC)
    alike |= stored.holds(ErrorValue.VALUE) & (computed.kind == ERROR) & (newer | is_calc)
    return alike
