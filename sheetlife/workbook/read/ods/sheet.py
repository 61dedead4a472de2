"""Reads the rows of one sheet of an .ods."""

import itertools
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

import numpy as np

from sheetlife.formula.addresses import Area
from sheetlife.formula.limits import MAX_TEXT
from sheetlife.formula.syntax.fills import Entry
from sheetlife.formula.syntax.lexing import ODS, XLSX, Syntax
from sheetlife.formula.syntax.tree import ErrorValue
from sheetlife.formula.values import Coded, encode
from sheetlife.messages import message
from sheetlife.workbook.read import cells
from sheetlife.workbook.read.cells import NOTHING, Gatherer
from sheetlife.workbook.read.escaping import XML
from sheetlife.workbook.read.ods.scan import RUN, Scanned

TABLE, OFFICE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office", "text")
)
_FORMULA, _REPEATS = TABLE + "formula", TABLE + "number-columns-repeated"
_MATRIX_ROWS = TABLE + "number-matrix-rows-spanned"
_MATRIX_COLS = TABLE + "number-matrix-columns-spanned"
_TYPE, _VALUE, _STRING = (OFFICE + name for name in ("value-type", "value", "string-value"))
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_GNUMERIC_ERROR = "{http://www.gnumeric.org/odf-extension/1.0}error-value"
_PARAGRAPH = _TEXT + "p"
_WHITESPACE = {_TEXT + "s": " ", _TEXT + "tab": "\t", _TEXT + "line-break": "\n"}
_ERROR_TEXTS = {error.value for error in ErrorValue}
_FEW = 20
"""Repeats of a value that are simply written out."""
_LOGICALS = ("true", "false", "1", "0")
_PREFIX = re.compile(r"(?:(\w+):(?==))?=?")


def unprefixed(formula: str) -> tuple[str, Syntax]:
    """A formula and its syntax. Excel keeps its own in an .ods, and says so by the prefix."""
    if formula.startswith("of:="):
        return formula[4:], ODS
    prefix = _PREFIX.match(formula)
    assert prefix  # it can match nothing at all
    text = formula[prefix.end() :].removeprefix("of:")
    return text, XLSX if prefix[1] == "msoxl" else ODS


class SheetReader:
    """Gathers cells, from the quick scan and from the XML parser."""

    def __init__(self, from_1904: bool) -> None:
        self.from_1904 = from_1904
        self.gatherer = Gatherer()
        self.row = 1
        self._scanned = Scanned.nothing()
        self._waiting: list[tuple[int, int, int]] = []
        """Scanned rows that are yet to be gathered: the number, the first cell and the end."""

    def add_row(self, element: Element, scanned: Scanned) -> None:
        """`scanned` holds the cells that the row's runs stand for."""
        height = count_of(element.get(TABLE + "number-rows-repeated"))
        visibility, rows = element.get(TABLE + "visibility"), range(self.row, self.row + height)
        self.gatherer.hidden_rows += [rows] * (visibility == "collapse")
        self.gatherer.filtered_rows += [rows] * (visibility == "filter")
        is_one_run = height == len(element) == 1 and element[0].tag == RUN
        if scanned is not self._scanned or not is_one_run:
            self.catch_up()
            self._scanned = scanned
        if is_one_run:
            bounds = scanned.bounds(element[0])
            self._waiting += zip(itertools.count(self.row), bounds, bounds[1:], strict=False)
            height = len(bounds) - 1
        else:
            self._add_one_by_one(scanned.cells_of(element, _FORMULA), height)
        self.row += height

    def catch_up(self) -> None:
        """Gather the rows that wait, all at once."""
        if not self._waiting:
            return
        numbers, starts, ends = np.array(self._waiting).T
        self._waiting, span = [], slice(starts[0], ends[-1])
        distinct, which = np.unique(self._scanned.shapes[span], return_inverse=True)
        elements = [self._scanned.elements[nth] for nth in distinct.tolist()]
        table = np.array([self._facts(element) for element in elements], float)[which]
        table[:, 1] += self._scanned.numbers[span]
        widths, is_block = table[:, 2].astype(np.intp), table[:, 3] > 0
        before = widths.cumsum() - widths
        rows = numbers.repeat(ends - starts)
        cols = before - before[starts - starts[0]].repeat(ends - starts) + 1
        formulas = self._scanned.formulas[span]
        for nth in np.flatnonzero(is_block).tolist():
            area = Area(*map(int, (rows[nth], cols[nth], rows[nth], cols[nth] + widths[nth] - 1)))
            value = int(table[nth, 0]), table[nth, 1]
            self._add_block(elements[which[nth]], XML.undo(formulas[nth]), area, value)
            formulas[nth] = ""
        recogniser = self.gatherer.fills.recogniser(ODS)
        fills = recogniser.numbers(formulas, rows.tolist(), cols.tolist(), XML)
        gathered = np.column_stack([rows, cols, table[:, :2], fills])
        counts = widths * (gathered[:, [2, 4]].any(axis=1) & ~is_block)
        gathered = gathered.repeat(counts, axis=0)
        gathered[:, 1] += np.arange(len(gathered)) - (counts.cumsum() - counts).repeat(counts)
        self.gatherer.cells.frombytes(gathered.tobytes())

    def _facts(self, cell: Element) -> tuple[int, float, int, bool]:
        """A scanned cell's value and width, and whether it is better taken as a block."""
        has_formula, width = _FORMULA in cell.attrib, count_of(cell.get(_REPEATS))
        value = _stored(cell, has_formula, self.from_1904)
        if has_formula:
            return *value, width, width > 1 or _MATRIX_ROWS in cell.attrib
        return *value, width, width > _FEW and value is not NOTHING

    def _add_one_by_one(self, cells: Iterator[tuple[Element, str, float]], height: int) -> None:
        row, col = self.row, 1
        for cell, formula, number in cells:
            width = count_of(cell.get(_REPEATS))
            value = _stored(cell, bool(formula), self.from_1904)
            value = (value[0], number) if number else value
            if height * width > 1 or (formula and cell.get(_MATRIX_ROWS)):
                area = Area(row, col, row + height - 1, col + width - 1)
                self._add_block(cell, formula, area, value)
            elif formula:
                text, syntax = unprefixed(formula)
                fill = self.gatherer.fills.recogniser(syntax).number(text, row, col)
                self.gatherer.cells.extend((row, col, *value, fill))
            elif value is not NOTHING:
                self.gatherer.cells.extend((row, col, *value, 0))
            col += width

    def _add_block(self, cell: Element, formula: str, area: Area, value: Coded) -> None:
        """Repeated cells, which are never expanded if they are empty; or an array formula."""
        if value is not NOTHING:
            self.gatherer.repeat(area, value)
        if formula:
            (text, syntax), fills = unprefixed(formula), self.gatherer.fills
            if cell.get(_MATRIX_ROWS) and area.first == area.last:
                height, width = count_of(cell.get(_MATRIX_ROWS)), count_of(cell.get(_MATRIX_COLS))
                area = area._replace(bottom=area.top + height - 1, right=area.left + width - 1)
                if height * width == 1:
                    fill = fills.recogniser(syntax, Entry.ARRAY).number_shared(text, area.first)
                else:
                    fill = fills.number_block(text, area.first, syntax, Entry.ARRAY)
            else:
                fill = fills.number_block(text, area.first, syntax, Entry.PLAIN)
            self.gatherer.spread(area, fill)


def count_of(text: str | None) -> int:
    """How many rows or columns an element stands for."""
    count = int(text or 1)
    if not 1 <= count < 2**31:
        raise ValueError(message("reading.bad_repeat", count=count))
    return count


def _stored(cell: Element, has_formula: bool, from_1904: bool) -> Coded:
    match cell.get(_TYPE):
        case "float" | "percentage" | "currency" if cell.get(_CALC_TYPE) != "error":
            value = cell.get(_VALUE)
            return NOTHING if value is None else cells.number(value)
        case "boolean":
            # LibreOffice writes any other number that is formatted as a logical as it is.
            value = cell.get(OFFICE + "boolean-value", "false").lower()
            return encode(value in ("true", "1")) if value in _LOGICALS else cells.number(value)
        case "date" if has_formula and "-32768-" in cell.get(OFFICE + "date-value", ""):
            return NOTHING  # how Calc writes a number that is past its calendar
        case "date":
            return cells.date(cell.get(OFFICE + "date-value", ""), from_1904=from_1904)
        case "time":
            return cells.duration(cell.get(OFFICE + "time-value", ""))
        case None | "void" if not len(cell) or cell.find(_PARAGRAPH) is None:
            return NOTHING
    text = cell.get(_STRING) or "\n".join(map(_text, cell.findall(_PARAGRAPH)))
    is_error = cell.get(_CALC_TYPE) == "error" or cell.get(_GNUMERIC_ERROR)
    if is_error or (has_formula and text in _ERROR_TEXTS and cell.get(_CALC_TYPE) is None):
        return cells.error(text)
    return encode(text) if text or has_formula or cell.get(_TYPE) else NOTHING


def _text(paragraph: Element) -> str:
    parts: list[str] = []
    waiting: list[Element | str] = [paragraph]
    while waiting:
        item = waiting.pop()
        if isinstance(item, str):
            parts.append(item)
        elif item.tag in _WHITESPACE:
            parts.append(_WHITESPACE[item.tag] * min(count_of(item.get(_TEXT + "c")), MAX_TEXT))
        else:
            parts.append(item.text or "")
            for child in reversed(item):
                waiting += child.tail or "", child
    return "".join(parts)[:MAX_TEXT]
