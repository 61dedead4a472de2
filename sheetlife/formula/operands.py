"""What parts of a formula hand to each other, for a whole batch of cells at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self, TypeAlias

import numpy as np

from sheetlife.formula.addresses import MAX_COLS, MAX_ROWS, Cell
from sheetlife.formula.printing import quoted
from sheetlife.formula.tree import Ref
from sheetlife.formula.values import Ints, Values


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
            top, bottom = np.minimum(top, row), np.maximum(bottom, row)
            left, right = np.minimum(left, col), np.maximum(right, col)
        return Reference(sheet, top, left, bottom, right)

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
        return bool((self.top == self.bottom).all() and (self.left == self.right).all())


def _line(number: int, is_fixed: bool, here: Ints, count: int) -> Ints:
    """A relative name counts round the end of the sheet, whose sides are powers of two."""
    return np.array([number]) if is_fixed else ((here + (number - 1)) & (count - 1)) + 1


@dataclass(frozen=True, eq=False)
class Union:
    """Several references, as in `SUM((A1,C3))`."""

    parts: tuple[Reference, ...]


Operand: TypeAlias = Values | Reference | Union


class Split(Exception):  # noqa: N818
    """The cells of a batch need different treatment: start again, a label at a time."""

    def __init__(self, labels: Ints) -> None:
        self.labels = labels


def common(numbers: Ints) -> int:
    """The number that the whole batch agrees on. A batch that does not is split."""
    first = int(numbers.flat[0])
    if numbers.size > 1 and (numbers != first).any():
        raise Split(numbers.ravel())
    return first


class Obstacle(Exception):  # noqa: N818
    """Why a formula has no value that could be vouched for. It is never guessed instead."""

    _REASONS: ClassVar = {
        "unreadable": "the formula cannot be read: {}",
        "unknown-function": "the function {} is not one that sheetlife computes",
        "arguments": "{} has the wrong number of arguments",
        "unknown-sheet": "the formula looks at {!r}, which is not a sheet of this workbook",
        "circular": "a circular reference: {}",
        "random": "{}() is taken at its stored value, and the file stores none",
        "too-large": "the formula is too large to compute: {}",
    }

    def __init__(self, kind: str, detail: str) -> None:
        super().__init__(self._REASONS[kind].format(detail))
        self.kind, self.detail = kind, detail

    @classmethod
    def circular(cls, cycle: Sequence[tuple[str, Cell]]) -> Self:
        home = cycle[0][0]
        steps = [
            str(cell) if name == home else f"{quoted(name)}!{cell}" for name, cell in cycle[:6]
        ]
        return cls("circular", " → ".join([*steps, *["…"] * (len(cycle) > 6), steps[0]]))
