"""What parts of a formula hand to each other, for a whole batch of cells at once."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from sheetlife.formula.addresses import MAX_COLS, MAX_ROWS, Area
from sheetlife.formula.syntax.tree import Name, Node, Ref
from sheetlife.formula.values import Ints, Mask, Values, least, most


@dataclass(frozen=True, eq=False)
class Reference:
    """A rectangle for each cell of the batch, or one for them all. It has not been read yet."""

    sheet: str
    top: Ints
    left: Ints
    bottom: Ints
    right: Ints

    @staticmethod
    def around(sheet: str, corners: tuple[Ref, ...], rows: Ints, cols: Ints) -> "Reference":
        """The smallest rectangles that hold these corners, as seen from each cell."""
        top = bottom = _line(corners[0].row, corners[0].row_fixed, rows, MAX_ROWS)
        left = right = _line(corners[0].col, corners[0].col_fixed, cols, MAX_COLS)
        for corner in corners[1:]:
            row = _line(corner.row, corner.row_fixed, rows, MAX_ROWS)
            col = _line(corner.col, corner.col_fixed, cols, MAX_COLS)
            if (corner.row, corner.row_fixed) != (corners[0].row, corners[0].row_fixed):
                top, bottom = np.minimum(top, row), np.maximum(bottom, row)
            if (corner.col, corner.col_fixed) != (corners[0].col, corners[0].col_fixed):
                left, right = np.minimum(left, col), np.maximum(right, col)
        return Reference(sheet, top, left, bottom, right)

    @staticmethod
    def to(sheet: str, area: Area) -> "Reference":
        """One rectangle for the whole batch."""
        return Reference(sheet, *(np.array([line]) for line in area))

    @property
    def is_shared(self) -> bool:
        """Whether the whole batch has one rectangle."""
        return len(self.top) == len(self.left) == len(self.bottom) == len(self.right) == 1

    @property
    def reach(self) -> Area:
        """The smallest area that holds all the rectangles."""
        return Area(least(self.top), least(self.left), most(self.bottom), most(self.right))

    @property
    def corner(self) -> "Reference":
        """The top left cell of each rectangle."""
        return Reference(self.sheet, self.top, self.left, self.top, self.left)

    @property
    def heights(self) -> Ints:
        return self.bottom - self.top + 1

    @property
    def widths(self) -> Ints:
        return self.right - self.left + 1

    @property
    def is_one_cell(self) -> bool:
        if self.top is self.bottom and self.left is self.right:
            return True
        if self.top.item(0) != self.bottom.item(0) or self.left.item(0) != self.right.item(0):
            return False
        return bool((self.top == self.bottom).all() and (self.left == self.right).all())


def _line(number: int, is_fixed: bool, here: Ints, count: int) -> Ints:
    """A relative name counts round the end of the sheet, whose sides are powers of two."""
    if is_fixed or not number:
        return np.array([number]) if is_fixed else here
    lines = here + number
    is_within = least(lines) >= 1 if number < 0 else most(lines) <= count
    return lines if is_within else ((lines - 1) & (count - 1)) + 1


@dataclass(frozen=True, eq=False)
class Union:
    """Several references, as in `SUM((A1,C3))`."""

    parts: tuple[Reference, ...]


@dataclass(frozen=True, eq=False)
class Closure:
    """A LAMBDA as a value, with the names that were known where it was written."""

    parameters: tuple[Name, ...] | None
    """None if the body is a function by its name alone, which takes what it is given."""
    body: Node
    bound: Mapping[str, "Operand | Closure"]

    def takes(self, count: int) -> bool:
        """Whether it may be called with this many arguments."""
        names = self.parameters
        return names is None or (count <= len(names) and all(n.is_optional for n in names[count:]))


class Corners(Values):
    """The first cells of an array of references, as from `OFFSET(A1,{0,1},0)`. N and T take it."""


Operand: TypeAlias = Values | Reference | Union

OMITTED = Values.of(None)
"""An argument left out, as in `SEQUENCE(3,,10)`. It is empty, and told from a cell by `is`."""


def is_table(operand: Operand) -> bool:
    """Whether it has several rows and several columns, for any member."""
    parts = operand.parts if isinstance(operand, Union) else (operand,)
    return any((np.minimum(*size(part)) > 1).any() for part in parts)


def size(operand: Operand) -> tuple[Ints, Ints]:
    """The height and the width, for each cell of the batch or for all, with nothing read."""
    if isinstance(operand, Union):
        return size(operand.parts[0])
    if isinstance(operand, Reference):
        return operand.heights, operand.widths
    return np.array(operand.shape[:1]), np.array(operand.shape[1:2])


class Split(Exception):  # noqa: N818
    """Raised to compute a batch again in parts: one for the members with each label."""

    def __init__(self, labels: Ints) -> None:
        self.labels = labels


def common(numbers: Ints) -> int:
    """The number that the whole batch agrees on. A batch that does not is split."""
    first: int = numbers.item(0)
    if numbers.size > 1 and least(numbers) != most(numbers):
        raise Split(numbers.ravel())
    return first


def agreed(truths: Mask) -> bool:
    """Whether a condition holds for all the members. If only for some, the batch is split."""
    return bool(common(truths.astype(np.intp)))
