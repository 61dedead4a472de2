"""Which cells of an .xlsx are formatted as dates or times."""

import re
from xml.etree.ElementTree import Element

from sheetlife.formula.addresses import parse_place
from sheetlife.formula.book import Sheet
from sheetlife.formula.values import NUMBER
from sheetlife.workbook.read.cells import SHOWS_DATE, SHOWS_TIME, Allowance, Gatherer
from sheetlife.workbook.read.xlsx.sheet import StoredValues

_NO_UNITS = re.compile(r'"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general|am/pm|;.*')


def dates_on(values: StoredValues, title: str, part: str) -> Sheet:
    """A sheet that holds, in each such cell, what it shows."""
    from openpyxl.styles.numbers import BUILTIN_FORMATS

    package = values.package
    found = [link.part for link in values.links if link.kind == "styles" and link.part in package]
    styles = package.root(found[0]) if found else Element("none")
    codes = {str(number): code for number, code in BUILTIN_FORMATS.items()}
    for entry in styles.iterfind("{*}numFmts/*"):
        codes[entry.get("numFmtId", "")] = entry.get("formatCode", "")
    shown = {
        str(nth): _shown_by(codes.get(style.get("numFmtId", ""), ""))
        for nth, style in enumerate(styles.iterfind("{*}cellXfs/*"))
    }
    gatherer, row = Gatherer(), 0
    for element in package.stream(part, {values.ns + "row"}):
        row, col = int(element.get("r") or row + 1), 0
        for cell in element:
            col = parse_place(cell.attrib["r"])[1].left if "r" in cell.attrib else col + 1
            if kind := shown.get(cell.get("s", "0")):
                gatherer.cells.extend((row, col, NUMBER, kind, 0))
    return gatherer.sheet(title, Allowance(package.source))


def _shown_by(code: str) -> int:
    units = set(_NO_UNITS.sub("", code.lower()))
    has_time = bool(units & {"h", "s"})
    has_date = bool(units & {"d", "y"}) or ("m" in units and not has_time)
    return SHOWS_DATE * has_date + SHOWS_TIME * has_time
