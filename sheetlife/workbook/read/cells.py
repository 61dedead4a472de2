"""Gathers a sheet's cells as a reader meets them, and packs them into arrays."""

import math
import re
from array import array
from datetime import UTC, datetime, timedelta

import numpy as np

from sheetlife.errors import LimitError, SheetlifeError
from sheetlife.formula.addresses import MAX_COLS, MAX_ROWS, Area
from sheetlife.formula.book import Sheet
from sheetlife.formula.syntax.fills import Fills
from sheetlife.formula.syntax.tree import ErrorValue, Node
from sheetlife.formula.text_numbers import Lease
from sheetlife.formula.values import NUMBER, Coded, Ints, Values, encode
from sheetlife.messages import Message, message
from sheetlife.workbook.read.package import Package, RefusedError

MAX_CELLS = 100_000_000
"""For a whole workbook: each sheet's rows in use times its columns in use."""

SHOWS_DATE, SHOWS_TIME = 1, 2
"""What a format shows. Both together are their sum."""

NOTHING = encode(None)
_DAY_ZERO = datetime(1899, 12, 30, tzinfo=UTC)
_DAY_ZERO_1904 = datetime(1904, 1, 1, tzinfo=UTC)
_DAYS_IN_400_YEARS = 146_097
_DURATION = re.compile(r"(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")


class Allowance:
    """How many more cells a workbook may have."""

    def __init__(self, source: str) -> None:
        self.source, self.left = source, MAX_CELLS

    def spend(self, cells: int) -> None:
        if cells > self.left:
            raise LimitError(message("reading.too_many_cells", source=self.source, limit=MAX_CELLS))
        self.left -= cells


class Gatherer:
    """The cells of one sheet, while it is being read."""

    def __init__(self) -> None:
        self.fills, self._lease = Fills(), Lease()
        self.cells = array("d")
        """Five numbers a cell: row, column, kind, number and fill. Readers extend it directly."""
        self.merged: list[Area] = []
        self.hidden_rows: list[range] = []
        self.filtered_rows: list[range] = []
        self._blocks: list[tuple[Area, Coded]] = []
        self._filled_blocks: list[tuple[Area, int]] = []

    def repeat(self, area: Area, value: Coded) -> None:
        self._blocks.append((area, value))

    def spread(self, area: Area, fill: int) -> None:
        self._filled_blocks.append((area, fill))

    def sheet(self, name: str, allowance: Allowance) -> Sheet:
        """The gathered cells as a sheet. Raises ValueError for a cell that is off it."""
        cells = np.frombuffer(self.cells).reshape(-1, 5)
        areas = [area for area, _ in (*self._blocks, *self._filled_blocks)]
        regrouped = list(self.fills.regrouped())
        down, across = (
            np.concatenate([cells[:, axis], *(crowd[axis] for crowd in regrouped)])
            for axis in (0, 1)
        )
        rows = _in_use(down, [(area.top, area.bottom) for area in areas], MAX_ROWS)
        cols = _in_use(across, [(area.left, area.right) for area in areas], MAX_COLS)
        allowance.spend(
            max((len(rows) - 1) * (len(cols) - 1), sum(math.prod(a.shape) for a in areas))
        )
        shape = len(rows), len(cols)
        stored, numbers = Values.empty(shape), np.zeros(shape, np.int32)
        formulas: list[Node] = []
        sheet = Sheet(
            name,
            rows,
            cols,
            stored,
            numbers,
            formulas,
            self.merged,
            self._lease,
            hidden_rows=_rows_in(self.hidden_rows),
            filtered_rows=_rows_in(self.filtered_rows),
            spellings=self.fills.spellings,
        )
        places = sheet.index(cells[:, 0].astype(np.intp), cells[:, 1].astype(np.intp))
        sheet.stored.reshape(-1)[places] = Values(cells[:, 2].astype(np.uint8), cells[:, 3])
        numbers.put(places, cells[:, 4].astype(np.int32))
        for down, across, fills in regrouped:
            places = sheet.index(down, across)
            old = numbers.take(places)
            is_alone = (old == 0) | (np.bincount(numbers.ravel())[old] == 1)
            numbers.put(places[is_alone], fills[is_alone].astype(np.int32))
        for area, (kind, number) in self._blocks:
            window = sheet.window(area)
            sheet.stored.kind[window], sheet.stored.number[window] = kind, number
        for area, fill in self._filled_blocks:
            numbers[sheet.window(area)] = fill
        formulas += self.fills.formulas(set(np.flatnonzero(np.bincount(numbers.ravel())).tolist()))
        return sheet


def _rows_in(runs: list[range]) -> Ints:
    is_listed = np.zeros(min(max((run.stop for run in runs), default=0), MAX_ROWS + 1), bool)
    for run in runs:
        is_listed[run.start : run.stop] = True
    return np.flatnonzero(is_listed)


def _in_use(singles: np.ndarray, runs: list[tuple[int, int]], limit: int) -> Ints:
    ends = [end for run in runs for end in run]
    least = min(singles.min(initial=1), min(ends, default=1))
    most = max(singles.max(initial=0), max(ends, default=0))
    if least < 1 or most > limit:
        raise ValueError(message("reading.cell_outside"))
    used = np.zeros(int(most) + 1, bool)
    used[0] = used[singles.astype(np.intp)] = True
    for first, last in set(runs):
        used[first : last + 1] = True
    return np.flatnonzero(used)


def number(text: str) -> Coded:
    """A stored number. One that is not finite is #NUM!."""
    value = float(text)
    return (NUMBER, value) if math.isfinite(value) else encode(ErrorValue.NUM)


def date(text: str, *, from_1904: bool = False) -> Coded:
    """The serial number of an ISO date, time of day or duration."""
    text = text.strip()
    if "P" in text:
        return duration(text)
    if re.match(r"T?[0-9]{2}:", text):
        text, from_1904 = f"1899-12-30T{text.removeprefix('T')}", False
    cycles = 0
    if year := re.match(r"-?[0-9]{4,6}(?=-)", text):  # Calc has years that Python has not
        cycles, within = divmod(int(year[0]) - 2000, 400)
        text = f"{2000 + within}{text[year.end() :]}"
    moment = datetime.fromisoformat(text).replace(tzinfo=UTC)
    since = moment - (_DAY_ZERO_1904 if from_1904 else _DAY_ZERO)
    return NUMBER, (since + timedelta(cycles * _DAYS_IN_400_YEARS)).total_seconds() / 86_400


def duration(text: str) -> Coded:
    """The days in an ISO duration."""
    match = _DURATION.fullmatch(text)
    if match is None:
        raise ValueError(message("reading.no_time", text=text[:20]))
    sign, *counts = match.groups()
    units = zip(counts, (1, 24, 1440, 86_400), strict=True)
    return number(sign + str(sum(float(count or 0) / per_day for count, per_day in units)))


def error(text: str) -> Coded:
    """A stored error. One of a program's own, such as Err:502, is read as #VALUE!."""
    return encode(next((it for it in ErrorValue if it.value == text), ErrorValue.VALUE))


def explained(error: Exception, package: Package, sheet: str, row: int) -> SheetlifeError:
    """What to tell the user when a sheet's XML is well-formed but makes no sense."""
    if isinstance(error, RefusedError | LimitError):
        return error
    is_worded = error.args and isinstance(error.args[0], Message)
    cause = error.args[0] if is_worded else str(error)[:100]
    return package.damage(message("reading.near_row", sheet=sheet, row=row, cause=cause))
