"""Reads OpenDocument spreadsheets."""

import re
from collections.abc import Iterator
from functools import partial
from xml.etree.ElementTree import Element

from sheetlife.formula.addresses import Cell, parse_place, unquoted
from sheetlife.formula.book import Book, Iteration, Matching, Sheet
from sheetlife.formula.syntax.parsing import parse_leniently
from sheetlife.formula.syntax.tree import Node
from sheetlife.messages import message
from sheetlife.workbook.read import cells
from sheetlife.workbook.read.cells import Allowance
from sheetlife.workbook.read.ods.dates import dates_on
from sheetlife.workbook.read.ods.scan import Scanner
from sheetlife.workbook.read.ods.sheet import OFFICE, TABLE, SheetReader, unprefixed
from sheetlife.workbook.read.package import Package

_SHEET, _ROW, _BODY = TABLE + "table", TABLE + "table-row", OFFICE + "spreadsheet"
_MACRO = re.compile(r"scripts/.*[^/]|basic/.+/(?!script-lb\.xml)[^/]+\.xml")
_SETTINGS = TABLE + "calculation-settings"


def read_ods(package: Package) -> Book:
    """An .ods workbook. Its sheets are in one stream, so all are read at once."""
    sheets: dict[str, Sheet] = {}
    linked: dict[str, Sheet] = {}
    names: dict[tuple[str | None, str], Node] = {}
    allowance, reader = Allowance(package.source), SheetReader(from_1904=False)
    iteration, rounds_as_shown, matching = None, False, _matching(Element("none"))
    scanner, tags = Scanner(package), {_ROW, _SHEET, _BODY, _SETTINGS}
    try:
        for element in package.stream("content.xml", tags, scanner.chunks()):
            if element.tag == _ROW:
                reader.add_row(element, scanner.latest)
                continue
            if element.tag == _SETTINGS:
                iteration = _iteration(element.find(TABLE + "iteration"))
                matching = _matching(element)
                rounds_as_shown = element.get(TABLE + "precision-as-shown") == "true"
                day_zero = element.find(f"{TABLE}null-date[@{TABLE}date-value='1904-01-01']")
                reader.from_1904 = day_zero is not None
                continue
            reader.catch_up()
            title = element.get(TABLE + "name")
            names.update(((title, name), meaning) for name, meaning in _names(element))
            if title and "'#" in title and element.find(TABLE + "table-source") is not None:
                linked[unquoted(title)] = reader.gatherer.sheet(unquoted(title), allowance)
            elif title:  # a table with no name is the cache of a DDE link
                if title.casefold() in map(str.casefold, sheets):
                    raise package.damage(message("reading.sheet_twice", name=title))
                sheets[title] = reader.gatherer.sheet(title, allowance)
            reader = SheetReader(reader.from_1904)
    except (ValueError, OverflowError) as error:
        sheet = message("reading.sheet_number", number=len(sheets) + 1)
        raise cells.explained(error, package, sheet, reader.row) from None
    if not sheets:
        raise package.damage(message("reading.no_sheets"))
    about = package.root("meta.xml") if "meta.xml" in package else Element("none")
    generator = about.findtext(".//{*}generator", "")
    return Book(
        package.source,
        {title: partial(sheets.__getitem__, title) for title in sheets},
        names,
        linked={title: partial(linked.__getitem__, title) for title in linked},
        iteration=iteration,
        matching=matching,
        saved_by_excel="MicrosoftExcel" in generator,
        saved_by_calc="Office/" in generator and "Microsoft" not in generator,
        has_macros=any(map(_MACRO.fullmatch, package.parts)),
        rounds_as_shown=rounds_as_shown,
        dates_from_1904=reader.from_1904,
        dates_on=partial(dates_on, package),
    )


def _matching(settings: Element) -> Matching:
    def is_on(option: str, default: str = "true") -> bool:
        return settings.get(TABLE + option, default) == "true"

    matching = Matching(
        minds_case=is_on("case-sensitive"),
        whole_cell=is_on("search-criteria-must-apply-to-whole-cell"),
    )
    if is_on("use-wildcards", "false"):
        return matching
    has_expressions = is_on("use-regular-expressions")
    return matching._replace(patterns="regular expressions" if has_expressions else "none")


def _iteration(settings: Element | None) -> Iteration | None:
    if settings is None or settings.get(TABLE + "status") != "enable":
        return None
    steps = int(settings.get(TABLE + "steps", 100))
    return Iteration(max(steps, 1), float(settings.get(TABLE + "minimum-difference", 0.001)))


def _names(owner: Element) -> Iterator[tuple[str, Node]]:
    for name in owner.iterfind(f"{TABLE}named-expressions/*"):
        try:
            base = parse_place(name.get(TABLE + "base-cell-address", ""))[1].first
        except ValueError:
            base = Cell(1, 1)
        text = name.get(TABLE + "expression") or f"[{name.get(TABLE + 'cell-range-address')}]"
        text, syntax = unprefixed(text)
        yield name.get(TABLE + "name", "").upper(), parse_leniently(text, base, syntax)
