"""Turns a sheet's blocks into XML a row at a time, without spelling each cell's formula.

The rows of a block differ only in their row numbers and stored values. So a row is spelled
once, with marks for the numbers and a variant of each cell for each value, and then reused.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, repeat
from operator import getitem
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np

from sheetlife.formula.addresses import column_letters
from sheetlife.formula.printing import Dialect, RelativeColumn, RelativeRow, pieces
from sheetlife.formula.tree import Node, Value
from sheetlife.workbook.model import Band, Block, Sheet

OnRow: TypeAlias = Callable[[], None]

THIS_ROW = "\x010\x02"
"""Stands for the row's number. No XML holds these characters, so no text is mistaken for it."""

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class CellPrinter(Protocol):
    """What differs between the formats."""

    dialect: Dialect

    def cell(self, block: Block, col: int, formula: str | None, value: Value) -> str:
        """One cell, with those that it is merged across. The formula is already escaped."""

    def gap(self, cols: int) -> str:
        """The cells that are passed over between two others."""


class Row(NamedTuple):
    number: int
    band: Band
    cells: bytes


def escaped(text: str) -> str:
    """Safe both between tags and in double quotes."""
    text = _NOT_IN_XML.sub("\ufffd", text)
    for character, entity in ("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ('"', "&quot;"):
        text = text.replace(character, entity)
    return text


def rows_of(sheet: Sheet, printer: CellPrinter) -> Iterator[Row]:
    """Every row that the sheet gives a height."""

    @lru_cache(maxsize=4)
    def stencil(blocks: tuple[Block, ...]) -> _Stencil:
        return _Stencil(blocks, printer)

    waiting = sorted(sheet.blocks, key=lambda block: block.rows[0], reverse=True)
    begun: list[Block] = []
    bands = chain.from_iterable(repeat(band, band.length) for band in sheet.heights)
    for number, band in enumerate(bands, start=1):
        while waiting and waiting[-1].rows[0] == number:
            begun.append(waiting.pop())
        present = tuple(block for block in begun if number in block.rows)
        yield Row(number, band, stencil(present).fill(number))
        begun = [block for block in begun if block.rows[-1] > number]
    if waiting or begun:
        raise ValueError(f"sheet {sheet.name} has cells below its last row")


class _Stencil:
    """One spelling for all the rows that cross the same blocks."""

    def __init__(self, blocks: Sequence[Block], printer: CellPrinter) -> None:
        self.slots = sorted(
            (slot for block in blocks for slot in _slots(block, printer)), key=lambda slot: slot.col
        )
        free = 1
        for slot in self.slots:
            if slot.col > free:
                slot.gap = printer.gap(slot.col - free)
            free = slot.col + slot.block.span
        # Where each block's cells come in the row, since those of two blocks may alternate.
        cols = [slot.col for slot in self.slots]
        self.places = {
            block: np.searchsorted(cols, block.cols) for block in blocks if block.picks is not None
        }
        self.picks = np.zeros(len(cols), dtype=int)
        offsets = {0, *(offset for block in blocks for offset in _row_offsets(block, printer))}
        self.marks = {_row_mark(offset).encode(): offset for offset in offsets}

    def fill(self, row: int) -> bytes:
        for block, places in self.places.items():
            assert block.picks is not None
            self.picks[places] = block.picks[block.rows.index(row)]
        xml = b"".join(map(getitem, self.slots, self.picks.tolist()))
        for mark, offset in self.marks.items():
            xml = xml.replace(mark, b"%d" % (row + offset))
        return xml


class _Slot(dict[int, bytes]):
    """One cell of a stencil: its XML for each of its block's values, spelled when first needed."""

    def __init__(self, printer: CellPrinter, block: Block, col: int, formula: str | None) -> None:
        self.printer, self.block, self.col, self.formula = printer, block, col, formula
        self.gap = ""

    def __missing__(self, pick: int) -> bytes:
        cell = self.printer.cell(self.block, self.col, self.formula, self.block.values[pick])
        self[pick] = xml = (self.gap + cell).encode()
        return xml


def _slots(block: Block, printer: CellPrinter) -> Iterator[_Slot]:
    if block.formula is None:
        return (_Slot(printer, block, col, None) for col in block.cols)
    text, offsets = _marked(block.formula, printer)
    return (
        _Slot(printer, block, col, text % tuple(column_letters(col + by) for by in offsets))
        for col in block.cols
    )


def _marked(formula: Node, printer: CellPrinter) -> tuple[str, list[int]]:
    """A formula with marks for its rows and `%s` for its columns, and those columns' offsets."""
    text, offsets = "", []
    for piece in pieces(formula, printer.dialect):
        match piece:
            case RelativeRow(offset):
                text += _row_mark(offset)
            case RelativeColumn(offset):
                text += "%s"
                offsets.append(offset)
            case _:
                text += escaped(piece).replace("%", "%%")
    return text, offsets


def _row_offsets(block: Block, printer: CellPrinter) -> set[int]:
    spelling = pieces(block.formula, printer.dialect) if block.formula else ()
    return {piece.offset for piece in spelling if isinstance(piece, RelativeRow)}


def _row_mark(offset: int) -> str:
    return f"\x01{offset}\x02"
