"""Reads OpenDocument spreadsheets."""

import re
from collections.abc import Iterator
from functools import partial
from xml.etree.ElementTree import Element

from sheetlife.formula.addresses import Area, Cell, parse_place
from sheetlife.formula.book import Book, Iteration, Matching, Sheet
from sheetlife.formula.limits import MAX_TEXT
from sheetlife.formula.syntax.fills import Entry
from sheetlife.formula.syntax.lexing import ODS, XLSX, Syntax
from sheetlife.formula.syntax.parsing import parse_leniently
from sheetlife.formula.syntax.tree import ErrorValue, Node
from sheetlife.formula.values import Coded, encode
from sheetlife.messages import message
from sheetlife.workbook.read import cells
from sheetlife.workbook.read.cells import NOTHING, Allowance, Gatherer
from sheetlife.workbook.read.package import Package

_TABLE, _OFFICE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office", "text")
)
_SHEET, _ROW, _BODY = _TABLE + "table", _TABLE + "table-row", _OFFICE + "spreadsheet"
_FORMULA, _REPEATS = _TABLE + "formula", _TABLE + "number-columns-repeated"
_MATRIX_ROWS = _TABLE + "number-matrix-rows-spanned"
_MATRIX_COLS = _TABLE + "number-matrix-columns-spanned"
_TYPE, _VALUE, _STRING = (_OFFICE + name for name in ("value-type", "value", "string-value"))
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_GNUMERIC_ERROR = "{http://www.gnumeric.org/odf-extension/1.0}error-value"
_PARAGRAPH = _TEXT + "p"
_WHITESPACE = {_TEXT + "s": " ", _TEXT + "tab": "\t", _TEXT + "line-break": "\n"}
_ERROR_TEXTS = {error.value for error in ErrorValue}
_LOGICALS = ("true", "false", "1", "0")
_MACRO = re.compile(r"scripts/.*[^/]|basic/.+/(?!script-lb\.xml)[^/]+\.xml")
_PREFIX = re.compile(r"(?:(\w+):(?==))?=?")
_SETTINGS = _TABLE + "calculation-settings"


def read_ods(package: Package) -> Book:
    """An .ods workbook. Its sheets are in one stream, so all are read at once."""
    sheets: dict[str, Sheet] = {}
    names: dict[tuple[str | None, str], Node] = {}
    allowance, reader = Allowance(package.source), _SheetReader(from_1904=False)
    iteration, rounds_as_shown, matching = None, False, _matching(Element("none"))
    try:
        for element in package.stream("content.xml", {_ROW, _SHEET, _BODY, _SETTINGS}):
            if element.tag == _ROW:
                reader.add_row(element)
                continue
            if element.tag == _SETTINGS:
                iteration = _iteration(element.find(_TABLE + "iteration"))
                matching = _matching(element)
                rounds_as_shown = element.get(_TABLE + "precision-as-shown") == "true"
                day_zero = element.find(f"{_TABLE}null-date[@{_TABLE}date-value='1904-01-01']")
                reader.from_1904 = day_zero is not None
                continue
            title = element.get(_TABLE + "name")
            names.update(((title, name), meaning) for name, meaning in _names(element))
            if title:  # a table with no name is the cache of a link to another file
                if title.casefold() in map(str.casefold, sheets):
                    raise package.damage(message("reading.sheet_twice", name=title))
                sheets[title] = reader.gatherer.sheet(title, allowance)
            reader = _SheetReader(reader.from_1904)
    except (ValueError, OverflowError) as error:
        sheet = message("reading.sheet_number", number=len(sheets) + 1)
        raise cells.explained(error, package, sheet, reader.row) from None
    if not sheets:
        raise package.damage(message("reading.no_sheets"))
    about = package.root("meta.xml") if "meta.xml" in package else Element("none")
    return Book(
        package.source,
        {title: partial(sheets.__getitem__, title) for title in sheets},
        names,
        iteration=iteration,
        matching=matching,
        saved_by_excel="MicrosoftExcel" in about.findtext(".//{*}generator", ""),
        has_macros=any(map(_MACRO.fullmatch, package.parts)),
        rounds_as_shown=rounds_as_shown,
        dates_from_1904=reader.from_1904,
    )


def _matching(settings: Element) -> Matching:
    def is_on(option: str, default: str = "true") -> bool:
        return settings.get(_TABLE + option, default) == "true"

    matching = Matching(
        minds_case=is_on("case-sensitive"),
        whole_cell=is_on("search-criteria-must-apply-to-whole-cell"),
    )
    if is_on("use-wildcards", "false"):
        return matching
    has_expressions = is_on("use-regular-expressions")
    return matching._replace(patterns="regular expressions" if has_expressions else "none")


def _iteration(settings: Element | None) -> Iteration | None:
    if settings is None or settings.get(_TABLE + "status") != "enable":
        return None
    steps = int(settings.get(_TABLE + "steps", 100))
    return Iteration(max(steps, 1), float(settings.get(_TABLE + "minimum-difference", 0.001)))


def _names(owner: Element) -> Iterator[tuple[str, Node]]:
    for name in owner.iterfind(f"{_TABLE}named-expressions/*"):
        try:
            base = parse_place(name.get(_TABLE + "base-cell-address", ""))[1].first
        except ValueError:
            base = Cell(1, 1)
        text = name.get(_TABLE + "expression") or f"[{name.get(_TABLE + 'cell-range-address')}]"
        text, syntax = _unprefixed(text)
        yield name.get(_TABLE + "name", "").upper(), parse_leniently(text, base, syntax)


def _unprefixed(formula: str) -> tuple[str, Syntax]:
    """Excel keeps its own syntax in an .ods, and says so by the prefix."""
    if formula.startswith("of:="):
        return formula[4:], ODS
    prefix = _PREFIX.match(formula)
    assert prefix  # it can match nothing at all
    text = formula[prefix.end() :].removeprefix("of:")
    return text, XLSX if prefix[1] == "msoxl" else ODS


class _SheetReader:
    def __init__(self, from_1904: bool) -> None:
        self.from_1904 = from_1904
        self.gatherer = Gatherer()
        self.row = 1

    def add_row(self, element: Element) -> None:
        row, col = self.row, 1
        height = _count(element.get(_TABLE + "number-rows-repeated"))
        add, own = self.gatherer.cells.extend, self.gatherer.fills.recogniser(ODS)
        for cell in element:
            repeats, formula = cell.get(_REPEATS), cell.get(_FORMULA)
            width = 1 if repeats is None else _count(repeats)
            value = _stored(cell, formula is not None, self.from_1904)
            if height * width > 1 or (formula and cell.get(_MATRIX_ROWS)):
                self.add_block(cell, Area(row, col, row + height - 1, col + width - 1), value)
            elif formula:
                text, syntax = _unprefixed(formula)
                recogniser = own if syntax is ODS else self.gatherer.fills.recogniser(syntax)
                add((row, col, *value, recogniser.number(text, row, col)))
            elif value is not NOTHING:
                add((row, col, *value, 0))
            col += width
        self.row += height

    def add_block(self, cell: Element, area: Area, value: Coded) -> None:
        """Repeated cells, which are never expanded if they are empty; or an array formula."""
        if value is not NOTHING:
            self.gatherer.repeat(area, value)
        if formula := cell.get(_FORMULA):
            (text, syntax), fills = _unprefixed(formula), self.gatherer.fills
            if cell.get(_MATRIX_ROWS) and area.first == area.last:
                height, width = _count(cell.get(_MATRIX_ROWS)), _count(cell.get(_MATRIX_COLS))
                area = area._replace(bottom=area.top + height - 1, right=area.left + width - 1)
                if height * width == 1:
                    fill = fills.recogniser(syntax, Entry.ARRAY).number_shared(text, area.first)
                else:
                    fill = fills.number_block(text, area.first, syntax, Entry.ARRAY)
            else:
                fill = fills.number_block(text, area.first, syntax, Entry.PLAIN)
            self.gatherer.spread(area, fill)


def _count(text: str | None) -> int:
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
            value = cell.get(_OFFICE + "boolean-value", "false").lower()
            return encode(value in ("true", "1")) if value in _LOGICALS else cells.number(value)
        case "date":
            return cells.date(cell.get(_OFFICE + "date-value", ""), from_1904=from_1904)
        case "time":
            return cells.duration(cell.get(_OFFICE + "time-value", ""))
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
            parts.append(_WHITESPACE[item.tag] * min(_count(item.get(_TEXT + "c")), MAX_TEXT))
        else:
            parts.append(item.text or "")
            for child in reversed(item):
                waiting += child.tail or "", child
    return "".join(parts)[:MAX_TEXT]
