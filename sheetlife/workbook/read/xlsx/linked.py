"""Reads the copies that an .xlsx stores of the cells that it takes from other files."""

from collections.abc import Callable
from functools import cache, partial
from xml.etree.ElementTree import Element

from sheetlife.formula.addresses import Cell, parse_place
from sheetlife.formula.book import Sheet
from sheetlife.formula.syntax.lexing import XLSX
from sheetlife.formula.syntax.parsing import parse_leniently
from sheetlife.formula.syntax.tree import Node, Range, Ref, on_sheet
from sheetlife.workbook.read import cells
from sheetlife.workbook.read.cells import Allowance, Gatherer
from sheetlife.workbook.read.xlsx.facts import is_set, unescaped
from sheetlife.workbook.read.xlsx.sheet import StoredValues


class Linked:
    """Formulas call the first other file `[1]`, and its sheets `[1]Prices`."""

    def __init__(self, workbook: Element, values: StoredValues, allowance: Allowance) -> None:
        self._values, self._allowance = values, allowance
        self.sheets: dict[str, Callable[[], Sheet]] = {}
        self.names: dict[tuple[str | None, str], Node] = {}
        parts = {link.id: link.part for link in values.links if link.part in values.package}
        for number, entry in enumerate(workbook.iterfind("{*}externalReferences/*"), start=1):
            for link in set(entry.attrib.values()) & parts.keys():
                self._add_file(f"[{number}]", values.package.root(parts[link]))

    def _add_file(self, file: str, copy: Element) -> None:
        listed = enumerate(copy.iterfind(".//{*}sheetName"))
        titles = {str(nth): file + unescaped(each.get("val", "")) for nth, each in listed}
        for rows in copy.iterfind(".//{*}sheetData"):
            if (title := titles.get(rows.get("sheetId", ""))) and not is_set(rows, "refreshError"):
                self.sheets[title] = cache(partial(self._sheet, title, rows))
        for name in copy.iterfind(".//{*}definedName"):
            place = parse_leniently(name.get("refersTo", ""), Cell(1, 1), XLSX)
            if isinstance(place, Ref | Range):
                sheet = (place if isinstance(place, Ref) else place.first).sheet
                key = titles.get(name.get("sheetId", ""), file), name.get("name", "").upper()
                self.names[key] = on_sheet(place, f"{file}{sheet}")

    def _sheet(self, title: str, rows: Element) -> Sheet:
        gatherer, here = Gatherer(), Cell(1, 1)
        try:
            for cell in rows.iterfind("{*}row/{*}cell"):
                here = parse_place(cell.get("r", ""))[1].first
                kind = "str" if cell.get("t") == "s" else cell.get("t")
                value = self._values.stored(kind, cell.findtext("{*}v"), None)
                gatherer.cells.extend((*here, *value, 0))
            return gatherer.sheet(title, self._allowance)
        except (ValueError, OverflowError) as error:
            raise cells.explained(error, self._values.package, repr(title), here.row) from None
