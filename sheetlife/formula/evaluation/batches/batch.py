"""A batch of cells that are computed at once, and how it reads ranges."""

from collections.abc import Iterator
from typing import Protocol

import numpy as np

from sheetlife.formula.addresses import Area
from sheetlife.formula.book import Book
from sheetlife.formula.dialects import EXCEL, Dialect
from sheetlife.formula.effort import spend
from sheetlife.formula.evaluation.batches.chance import Draws
from sheetlife.formula.evaluation.explicit import Formulas
from sheetlife.formula.limits import MAX_RANGE
from sheetlife.formula.obstacles import Obstacle
from sheetlife.formula.operands import Operand, Reference, Split, Union, agreed, common
from sheetlife.formula.surroundings import Surroundings
from sheetlife.formula.syntax.tree import ErrorValue
from sheetlife.formula.values import Floats, Ints, Mask, Values, joint_labels, least, most
from sheetlife.messages import message

_BATCH_CELLS = 1_000_000
"""A batch that would hold more than this at once is split, which bounds the memory."""

_SMALL_RANGE = 100
_WORTH_SHARING = 50
"""A larger range is read once for all the members that have it, if they are this many."""


class Source(Protocol):
    """Where a formula gets the values of other cells."""

    @property
    def formulas(self) -> Formulas:
        """The workbook, its names and the dialect."""

    @property
    def is_uniform(self) -> bool:
        """Whether a cell has the same value for all of a batch."""

    def extent(self, sheet: str) -> tuple[int, int]:
        """A row and a column past which all is empty."""

    def read(self, area: Reference, rows: Ints, cols: Ints, members: Ints, /) -> Values:
        """The cells at rows and columns that broadcast to (height, width, members or 1).

        They lie in the area, but for row or column 0, which is empty.
        """


class Batch:
    """Cells of one sheet. It is the `Context` that ordinary functions see."""

    def __init__(self, source: Source, sheet: str, rows: Ints, cols: Ints, members: Ints) -> None:
        self.source, self.sheet, self.rows, self.cols = source, sheet, rows, cols
        self.members = members
        """The source's own label for each cell."""
        self.array_area: Area | None = None
        """Of the array formula of a fixed size that is being computed."""
        self.draws = Draws()

    @property
    def book(self) -> Book:
        return self.source.formulas.book

    def ask_dialect(self) -> Dialect:
        return self.source.formulas.ask_dialect()

    def in_excel(self) -> bool:
        return self.ask_dialect().name == EXCEL.name

    def in_calc(self) -> bool:
        return not self.in_excel()

    @property
    def surroundings(self) -> Surroundings:
        return self.source.formulas.surroundings

    def note_volatile(self, function: str) -> None:
        """Note that a volatile function is being computed."""
        self.source.formulas.volatile_met.add(function)

    def draw(self, count: int) -> Floats:
        self.require_room(count)
        occasion = f"{self.surroundings.seed} {self.source.formulas.sweeps} {self.sheet}"
        return self.draws.next(occasion, self.rows, self.cols, count)

    @property
    def caller(self) -> Reference:
        if self.array_area is None:
            return Reference(self.sheet, self.rows, self.cols, self.rows, self.cols)
        return Reference.to(self.sheet, self.array_area)

    def table(self, operand: Operand) -> Values:
        if isinstance(operand, Values):
            return operand
        if isinstance(operand, Union):
            return Values.of(ErrorValue.VALUE)
        if operand.is_one_cell:
            rows, cols = operand.top[None, None], operand.left[None, None]
            return self.source.read(operand, rows, cols, self.members)
        return self._read(operand, common(operand.heights), common(operand.widths))

    def contents(self, operand: Reference | Union) -> Iterator[Values]:
        for part in operand.parts if isinstance(operand, Union) else (operand,):
            if part.is_one_cell:
                yield self.table(part)
                continue
            last_row, last_col = self.source.extent(part.sheet)
            height = most(np.minimum(part.bottom, last_row) - part.top) + 1
            width = most(np.minimum(part.right, last_col) - part.left) + 1
            yield self._read(part, max(height, 1), max(width, 1), is_ragged=True)

    def cells(self, sheet: str, rows: Ints, cols: Ints) -> Values:
        self.require_room(max(len(rows), len(cols)) * max(rows.shape[1], cols.shape[1]))
        starts, ends = (
            [pick(lines, axis=(0, 1)) for lines in (rows, cols)] for pick in (np.min, np.max)
        )
        return self.source.read(Reference(sheet, *starts, *ends), rows, cols, self.members)

    def depend_on(self, area: Reference) -> None:
        nowhere = np.zeros((1, 1, 1), np.intp)
        self.source.read(area, nowhere, nowhere, self.members)

    def intersected(self, area: Reference) -> Operand:
        """Of each rectangle, the cell in the member's own row or column."""
        if area.is_one_cell:
            return area
        self.source.formulas.intersections += 1
        row = np.where(area.heights == 1, area.top, self.rows)
        col = np.where(area.widths == 1, area.left, self.cols)
        in_line = (area.top <= row) & (row <= area.bottom)
        in_line &= (area.left <= col) & (col <= area.right)
        if not agreed(in_line):
            return Values.of(ErrorValue.VALUE)
        return Reference(area.sheet, row, col, row, col)

    def require_room(self, cells_each: int, *, is_shared: bool = False) -> None:
        if cells_each > MAX_RANGE:
            raise Obstacle("too-large", message("formula.range_limit", limit=MAX_RANGE))
        count = len(self.rows)
        if count > 1 and count * cells_each > _BATCH_CELLS and not is_shared:
            raise Split(np.arange(count) // max(_BATCH_CELLS // cells_each, 1))
        spend(cells_each * (1 if is_shared else count))

    def require_room_for(self, *operands: Values) -> None:
        """Split or refuse the batch if these arrays, broadcast together, would be too large."""
        if not all(values.is_single for values in operands):
            height, width, members = map(max, *(v.shape for v in operands), (1, 1, 1))
            self.require_room(height * width, is_shared=members == 1)

    def refuse(self, where: Mask, obstacle: Obstacle) -> None:
        if where.any():
            members = np.atleast_1d(where.reshape(-1, where.shape[-1]).any(axis=0))
            obstacle.members = self.members[members] if len(members) > 1 else self.members
            raise obstacle

    def _shared(self, area: Reference) -> Reference:
        """Members that have one rectangle, as when `A:A` is filled down, read it once."""
        sides = np.broadcast_arrays(area.top, area.left, area.bottom, area.right)
        firsts, labels = joint_labels(list(sides))
        if len(firsts) == 1:
            return Reference(area.sheet, *(side[:1] for side in sides))
        if self.source.is_uniform and len(firsts) * _WORTH_SHARING <= len(labels):
            raise Split(labels)
        return area

    def _read(self, area: Reference, height: int, width: int, is_ragged: bool = False) -> Values:
        if height * width > _SMALL_RANGE and not area.is_shared:
            area = self._shared(area)
        self.require_room(height * width, is_shared=self.source.is_uniform and area.is_shared)
        rows, cols = area.top[None, None], area.left[None, None]
        if height > 1:
            rows = rows + np.arange(height)[:, None, None]
            if is_ragged and least(area.heights) < height:
                rows = rows * (rows <= area.bottom)
        if width > 1:
            cols = cols + np.arange(width)[:, None]
            if is_ragged and least(area.widths) < width:
                cols = cols * (cols <= area.right)
        return self.source.read(area, rows, cols, self.members)
