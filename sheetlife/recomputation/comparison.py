"""Compares the values that a file stores for its formulas with those that they really give."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from sheetlife.formula.addresses import MAX_COLS, MAX_ROWS, Area, Cell
from sheetlife.formula.book import Book
from sheetlife.formula.dialects import EXCEL
from sheetlife.formula.evaluation import Calculation
from sheetlife.formula.syntax.tree import ErrorValue, Value
from sheetlife.formula.values import EMPTY, ERROR, NUMBER, Mask, Values
from sheetlife.messages import message
from sheetlife.recomputation.survey import in_json

_TOLERANCE = 1e-12
"""Relative. A file may store 15 digits, and programs round their sines and powers differently."""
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
    comparison = Comparison(file.source, calculation.dialect.name)
    for name in sheets:
        _compare_sheet(file, calculation, file.sheet(name).name, area, comparison)
    return comparison


def _compare_sheet(
    file: Book, calculation: Calculation, name: str, area: Area, comparison: Comparison
) -> None:
    calculation.extent(name)  # so that its dynamic arrays have their sizes
    then, now = file.sheet(name), calculation.book.sheet(name)
    down, across = now.window(area)
    rows, cols = np.broadcast_arrays(now.rows[down, None], now.cols[across])
    had_formula = then.fill_numbers.take(then.index(rows, cols)) != 0
    looked_at = had_formula | (now.fill_numbers[down, across] != 0)
    rows, cols, had_formula = rows[looked_at], cols[looked_at], had_formula[looked_at]
    stored = then.stored.take(then.index(rows, cols))
    computed, failed = calculation.attempt(name, rows, cols)
    comparison.cells += len(rows)

    iterated = calculation.is_iterated(name, rows, cols)
    alike = _alike(stored, computed, is_calc=calculation.dialect is not EXCEL)
    if file.iteration:
        gaps = np.abs(stored.number - computed.number)
        are_numbers = (stored.kind == NUMBER) & (computed.kind == NUMBER)
        alike |= iterated & are_numbers & (gaps < min(file.iteration.least_change, 0.5))
    for nth in np.flatnonzero(failed | ~alike).tolist():
        cell = Cell(rows.item(nth), cols.item(nth))
        if failure := failed[nth] and calculation.failure(name, cell):
            reason = message("recompute.because", place=failure.place, why=failure.obstacle.reason)
        elif had_formula[nth] and stored.kind[nth] == EMPTY:
            reason = message("recompute.none_stored")
        elif iterated[nth]:
            reason = message("recompute.still_moving")
        else:
            difference = Difference(name, cell, stored.item(nth), computed.item(nth))
            comparison.differences.append(difference)
            continue
        comparison.unknown.append(Unknown(name, cell, reason))


def _alike(stored: Values, computed: Values, *, is_calc: bool) -> Mask:
    """Which values agree. Calc stores a logical as a number, and rare errors as #VALUE!."""
    old, new = stored.number, computed.number
    alike: Mask = (stored.kind == computed.kind) & (old == new)
    numbers = (stored.kind == NUMBER) & (computed.kind == NUMBER)
    if is_calc:
        numbers = stored.is_numeric & computed.is_numeric
    are_exact = (old == np.rint(old)) & (new == np.rint(new)) & (np.abs(old) < 1e15)
    with np.errstate(all="ignore"):
        alike |= numbers & (np.abs(old - new) <= np.abs(old) * _TOLERANCE * ~are_exact)
    newer = computed.holds(ErrorValue.SPILL) | computed.holds(ErrorValue.CALC)
    alike |= stored.holds(ErrorValue.VALUE) & (computed.kind == ERROR) & (newer | is_calc)
    return alike
