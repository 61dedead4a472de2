"""Places on a sheet. Rows and columns count from 1, as the user sees them."""

import re
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sheetlife.errors import InputError
from sheetlife.messages import message

MAX_ROWS = 1_048_576
MAX_COLS = 16_384


@cache
def column_letters(col: int) -> str:
    """`AB` for 28."""
    before, last = divmod(col - 1, 26)
    return (column_letters(before) if before > 0 else "") + chr(ord("A") + last)


@cache
def column_number(letters: str) -> int:
    """28 for `AB`."""
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(letters.upper()[::-1]))


class Cell(NamedTuple):
    """A cell's address on its sheet."""

    row: int
    col: int

    def __str__(self) -> str:
        return f"{column_letters(self.col)}{self.row}"


class Area(NamedTuple):
    """A rectangle of cells, both ends included."""

    top: int
    left: int
    bottom: int
    right: int

    @property
    def first(self) -> Cell:
        return Cell(self.top, self.left)

    @property
    def last(self) -> Cell:
        return Cell(self.bottom, self.right)

    @property
    def rows(self) -> range:
        return range(self.top, self.bottom + 1)

    @property
    def cols(self) -> range:
        return range(self.left, self.right + 1)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.cols)

    @property
    def grid(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Its rows and its columns, shaped to be broadcast together."""
        return np.arange(self.top, self.bottom + 1)[:, None], np.arange(self.left, self.right + 1)

    def holds(self, cell: Cell) -> bool:
        return cell.row in self.rows and cell.col in self.cols

    def overlaps(self, other: "Area") -> bool:
        down = self.top <= other.bottom and other.top <= self.bottom
        return down and self.left <= other.right and other.left <= self.right

    def __str__(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}:{self.last}"


_CORNER = r"\$?([A-Za-z]{1,3})\$?([0-9]{1,7})"
_IN_ANOTHER_ODS = re.compile(r"('(?:[^']|'')*')#(.+)")
_PLACE = re.compile(rf"(?:(.+)[!.])?{_CORNER}(?:\s*:\s*{_CORNER})?")


def parse_place(text: str) -> tuple[str | None, Area]:
    """The sheet, if one is named, and the cells of `B2`, `'00i'!B2:C3` or Calc's `$Sheet1.B2`."""
    if match := _PLACE.fullmatch(text.strip().removeprefix("=")):
        sheet, left, top, right, bottom = match.groups()
        rows = sorted(int(row) for row in (top, bottom or top))
        cols = sorted(column_number(col) for col in (left, right or left))
        if rows[0] >= 1 and rows[1] <= MAX_ROWS and cols[1] <= MAX_COLS:
            return sheet and unquoted(sheet), Area(rows[0], cols[0], rows[1], cols[1])
    raise InputError(message("formula.not_a_place", text=text))


def is_in_another_file(sheet: str) -> bool:
    """Whether a formula's name for a sheet is like `[1]Prices`. No sheet's own has brackets."""
    return "[" in sheet and "]" in sheet


def unquoted(sheet: str) -> str:
    """A sheet's name, from the way that a formula spells it."""
    if linked := _IN_ANOTHER_ODS.fullmatch(sheet):
        return f"[{unquoted(linked[1])}]{unquoted(linked[2])}"
    sheet = sheet.removeprefix("$")
    return sheet[1:-1].replace("''", "'") if sheet[:1] == sheet[-1:] == "'" else sheet
