"""Turns a sheet's blocks into XML a row at a time, without spelling each cell's formula.

The rows of a block differ only in their row numbers and stored values. So a row is spelled
once, with marks for the numbers and a variant of each cell for each value, and then reused.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, repeat
from operator import getitem
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np

from sheetlife.formula.addresses import column_letters
from sheetlife.formula.syntax.printing import Piece, RelativeColumn, RelativeRow, Spelling, pieces
from sheetlife.workbook.model import Band, Block, Matrix, SheetPlan

OnRow: TypeAlias = Callable[[], None]

# The marks are control characters. XML has none, so no text is mistaken for a mark.
THIS_ROW = "\x010\x02"
"""Stands for the row's number."""

_SPARE = bytes([3, 4, 5, *range(14, 32)])
_DIGIT_MARKS = {-1: _SPARE[0::3], 0: _SPARE[1::3], 1: _SPARE[2::3]}
"""The nearest rows have a mark for each digit, so that one `translate` fills them all in."""

_COLUMN_MARK = re.compile("\x06-?[0-9]+\x07")
_BETWEEN_VALUES = "\x08"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class CellPrinter(Protocol):
    """What differs between the formats."""

    dialect: Spelling

    def cells(self, block: Block, formula: str) -> list[str]:
        """A cell of the block for each of its values, with those that it is merged across.
        The formula, if any, is escaped."""

    def gap(self, cols: int) -> str:
        """The cells that are passed over between two others."""


class Row(NamedTuple):
    """A row's size, and the XML of its cells."""

    number: int
    band: Band
    cells: bytes


def column_mark(offset: int) -> str:
    """Stands for the letters of the column that far to the right."""
    return f"\x06{offset}\x07"


def escaped(text: str) -> str:
    """Safe both between tags and in double quotes."""
    text = _NOT_IN_XML.sub("\ufffd", text)
    for character, entity in ("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ('"', "&quot;"):
        text = text.replace(character, entity)
    return text


def rows_of(sheet: SheetPlan, printer: CellPrinter) -> Iterator[Row]:
    """Every row that the sheet gives a height."""

    @lru_cache(maxsize=4)
    def stencil(runs: tuple[_Run, ...]) -> _Stencil:
        return _Stencil(runs, printer)

    digits = len(str(sheet.last_cell.row + 1))
    waiting = sorted(sheet.blocks, key=lambda block: block.rows[0], reverse=True)
    matrices: dict[int, list[Matrix]] = {}
    for matrix in sheet.matrices:
        matrices.setdefault(matrix.area.top, []).append(matrix)
    begun: list[_Run] = []
    bands = chain.from_iterable(repeat(band, band.length) for band in sheet.heights)
    for number, band in enumerate(bands, start=1):
        while waiting and waiting[-1].rows[0] == number:
            begun.append(_Run(waiting.pop(), printer, digits))
        if number in matrices:  # last, so that each takes the place of a block's cell
            begun += (_Run(_first_cell(it, sheet), printer, digits) for it in matrices[number])
        present = tuple(run for run in begun if number in run.block.rows)
        cells = stencil(present).fill(number).translate(*_numbering(number, digits))
        yield Row(number, band, bytes(cells))
        begun = [run for run in begun if run.block.rows[-1] > number]
    if waiting or begun:
        raise ValueError(f"sheet {sheet.name} has cells below its last row")


def _first_cell(matrix: Matrix, sheet: SheetPlan) -> Block:
    """The one cell of an array in which its formula is written."""
    row, col = matrix.area.first
    block = next(block for block in sheet.blocks if row in block.rows and col in block.cols)
    place = block.rows.index(row), block.cols.index(col)
    picks = None if block.picks is None else block.picks[place].reshape(1, 1)
    rows, cols = range(row, row + 1), range(col, col + 1)
    return replace(
        block, rows=rows, cols=cols, picks=picks, formula=matrix.formula, fills=matrix.area.shape
    )


class _Run:
    """A block's cells within a row: for each column, the XML for each of the block's values."""

    def __init__(self, block: Block, printer: CellPrinter, digits: int) -> None:
        self.block = block
        parts = list(pieces(block.formula, printer.dialect)) if block.formula else []
        self.row_offsets = {part.offset for part in parts if isinstance(part, RelativeRow)}
        # All the values are handled at one go, since that is where the time goes.
        together = _BETWEEN_VALUES.join(printer.cells(block, "".join(map(_marked, parts))))
        for offset, marks in _DIGIT_MARKS.items():
            together = together.replace(_row_mark(offset), marks[:digits].decode())
        self.cells = _in_columns(together, block.cols)


@lru_cache(maxsize=16)  # every generation has the same border
def _in_columns(together: str, cols: range) -> dict[int, list[bytes]]:
    marks = {mark: int(mark[1:-1]) for mark in set(_COLUMN_MARK.findall(together))}
    cells = {}
    for col in cols:
        placed = together
        for mark, offset in marks.items():
            placed = placed.replace(mark, column_letters(col + offset))
        cells[col] = placed.encode().split(_BETWEEN_VALUES.encode())
    return cells


class _Stencil:
    """One spelling for all the rows that cross the same blocks."""

    def __init__(self, runs: Sequence[_Run], printer: CellPrinter) -> None:
        slots: dict[int, list[bytes]] = {}
        free = 1
        for col, index in sorted((col, n) for n, run in enumerate(runs) for col in run.cells):
            if col > free:
                slots[free] = [printer.gap(col - free).encode()]
            slots[col] = runs[index].cells[col]
            free = col + runs[index].block.span
        self.slots = list(slots.values())
        self.picks = np.zeros(len(slots), dtype=int)
        # The cells of two blocks may alternate, so each block is told where its own come.
        places = {col: place for place, col in enumerate(slots)}
        self.pickers = [
            (run.block.rows, run.block.picks, np.array([places[col] for col in run.cells]))
            for run in runs
            if run.block.picks is not None
        ]
        far = {offset for run in runs for offset in run.row_offsets} - _DIGIT_MARKS.keys()
        self.marks = {_row_mark(offset).encode(): offset for offset in far}

    def fill(self, row: int) -> bytearray:
        """All but the numbers of the nearest rows."""
        for rows, picks, places in self.pickers:
            self.picks[places] = picks[rows.index(row)]
        xml = bytearray().join(map(getitem, self.slots, self.picks.tolist()))
        for mark, offset in self.marks.items():
            xml = xml.replace(mark, b"%d" % (row + offset))
        return xml


@lru_cache(maxsize=256)
def _numbering(row: int, digits: int) -> tuple[bytes, bytes]:
    """For `translate`: what each digit's mark becomes, and the marks that are left over."""
    table, unused = bytearray(range(256)), b""
    for offset, marks in _DIGIT_MARKS.items():
        number = b"%d" % (row + offset)
        for mark, digit in zip(marks, number, strict=False):
            table[mark] = digit
        unused += marks[len(number) : digits]
    return bytes(table), unused


def _row_mark(offset: int) -> str:
    return f"\x01{offset}\x02"


@lru_cache(maxsize=256, typed=True)
def _marked(piece: Piece) -> str:
    match piece:
        case RelativeRow(offset):
            return _row_mark(offset)
        case RelativeColumn(offset):
            return column_mark(offset)
        case _:
            return escaped(piece)
