"""Places on a sheet. Rows and columns count from 1, as the user sees them."""

from functools import cache
from typing import NamedTuple

MAX_ROWS = 1_048_576
MAX_COLS = 16_384


@cache
def column_letters(col: int) -> str:
    before, last = divmod(col - 1, 26)
    return (column_letters(before) if before > 0 else "") + chr(ord("A") + last)


class Cell(NamedTuple):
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

    def __str__(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}:{self.last}"
