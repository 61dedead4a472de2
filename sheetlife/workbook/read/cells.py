"""Gathers a sheet's cells as a reader meets them, and packs them into arrays."""

import math
from array import array
from datetime import UTC, datetime

import numpy as np

from sheetlife.errors import LimitError, SheetlifeError
from sheetlife.formula.addresses import MAX_COLS, MAX_ROWS, Area
from sheetlife.formula.book import Sheet
from sheetlife.formula.fills import Fills
from sheetlife.formula.tree import ErrorValue
from sheetlife.formula.values import ERROR, NUMBER, Coded, Ints, Values, encode
from sheetlife.workbook.read.package import Package

MAX_CELLS = 100_000_000
"""For a whole workbook: each sheet's rows in use times its columns in use."""

NOTHING = encode(None)
_DAY_ZERO = datetime(1899, 12, 30, tzinfo=UTC)


class Allowance:
    """How many more cells a workbook may have."""

    def __init__(self, source: str) -> None:
        self.source, self.left = source, MAX_CELLS

    def spend(self, cells: int) -> None:
        if cells > self.left:
            raise LimitError(
                f"{self.source}: its sheets use more than the limit of {MAX_CELLS:,} cells"
            )
        self.left -= cells


class Gatherer:
    def __init__(self) -> None:
        self.fills = Fills()
        self.cells = array("d")
        """Five numbers a cell: row, column, kind, number and fill. Readers extend it directly."""
        self._blocks: list[tuple[Area, Coded]] = []
        self._filled_blocks: list[tuple[Area, int]] = []

    def repeat(self, area: Area, value: Coded) -> None:
        self._blocks.append((area, value))

    def spread(self, area: Area, fill: int) -> None:
        self._filled_blocks.append((area, fill))

    def sheet(self, name: str, allowance: Allowance) -> Sheet:
        """Raises ValueError for a cell that is off the sheet."""
        cells = np.frombuffer(self.cells).reshape(-1, 5)
        areas = [area for area, _ in (*self._blocks, *self._filled_blocks)]
        rows = _in_use(cells[:, 0], [(area.top, area.bottom) for area in areas], MAX_ROWS)
        cols = _in_use(cells[:, 1], [(area.left, area.right) for area in areas], MAX_COLS)
        allowance.spend(
            max((len(rows) - 1) * (len(cols) - 1), sum(math.prod(a.shape) for a in areas))
        )
        shape = len(rows), len(cols)
        numbers = np.zeros(shape, np.int32)
        sheet = Sheet(name, rows, cols, Values.empty(shape), numbers, self.fills.formulas)
        places = sheet.index(cells[:, 0].astype(np.intp), cells[:, 1].astype(np.intp))
        sheet.stored.reshape(-1)[places] = Values(cells[:, 2].astype(np.uint8), cells[:, 3])
        numbers.put(places, cells[:, 4].astype(np.int32))
        for area, (kind, number) in self._blocks:
            window = sheet.window(area)
            sheet.stored.kind[window], sheet.stored.number[window] = kind, number
        for area, fill in self._filled_blocks:
            numbers[sheet.window(area)] = fill
        return sheet


def _in_use(singles: np.ndarray, runs: list[tuple[int, int]], limit: int) -> Ints:
    ends = [end for run in runs for end in run]
    least = min(singles.min(initial=1), min(ends, default=1))
    most = max(singles.max(initial=0), max(ends, default=0))
    if least < 1 or most > limit:
        raise ValueError("a cell lies outside the sheet")
    used = np.zeros(int(most) + 1, bool)
    used[0] = used[singles.astype(np.intp)] = True
    for first, last in set(runs):
        used[first : last + 1] = True
    return np.flatnonzero(used)


def number(text: str) -> Coded:
    value = float(text)
    return (NUMBER, value) if math.isfinite(value) else encode(ErrorValue.NUM)


def date(text: str) -> Coded:
    """The serial number of an ISO date."""
    moment = datetime.fromisoformat(text).replace(tzinfo=UTC)
    return NUMBER, (moment - _DAY_ZERO).total_seconds() / 86_400


def error(text: str) -> Coded:
    """Errors of one program's own, such as Err:502 and #SPILL!, are read as #VALUE!."""
    known = {value.value: value for value in ErrorValue}
    return ERROR, encode(known.get(text, ErrorValue.VALUE))[1]


def explained(error: Exception, package: Package, sheet: str, row: int) -> SheetlifeError:
    """What to tell the user when a sheet's XML is well-formed but makes no sense."""
    if isinstance(error, SheetlifeError) and str(error).startswith(package.source):
        return error
    return package.damage(f"sheet {sheet!r}, near row {row}: {str(error)[:100]}")
