"""Reads Office Open XML workbooks, transitional or strict."""

from contextlib import suppress
from functools import cache, partial

from sheetlife.formula.addresses import Cell
from sheetlife.formula.book import Book, Sheet
from sheetlife.formula.syntax.lexing import XLSX
from sheetlife.formula.syntax.parsing import parse_leniently
from sheetlife.formula.syntax.tree import Node
from sheetlife.messages import message
from sheetlife.workbook.read import cells
from sheetlife.workbook.read.cells import Allowance
from sheetlife.workbook.read.package import Package
from sheetlife.workbook.read.xlsx import facts
from sheetlife.workbook.read.xlsx.dates import dates_on
from sheetlife.workbook.read.xlsx.facts import links, unescaped
from sheetlife.workbook.read.xlsx.linked import Linked
from sheetlife.workbook.read.xlsx.scan import scan
from sheetlife.workbook.read.xlsx.sheet import SheetReader, StoredValues


def read_xlsx(package: Package) -> Book:
    """An .xlsx or .xlsm workbook. Each sheet is read only once it is needed."""
    return _Reader(package).book()


def sheet_parts(package: Package) -> dict[str, str]:
    """The part that holds each sheet, by the sheet's name."""
    return _Reader(package).sheet_parts()


class _Reader:
    def __init__(self, package: Package) -> None:
        main = next((it.part for it in links(package, "") if it.kind == "officeDocument"), None)
        if main is None:
            raise package.damage(message("reading.no_workbook"))
        self.package = package
        self.workbook = package.root(main)
        self.links = list(links(package, main))
        self.allowance = Allowance(package.source)
        self.values = StoredValues(package, self.workbook, self.links)

    def book(self) -> Book:
        parts = self.sheet_parts()
        loaders = {name: cache(partial(self.sheet, name, part)) for name, part in parts.items()}
        package, linked = self.package, Linked(self.workbook, self.values, self.allowance)
        return Book(
            package.source,
            loaders,
            self.names(list(parts)) | linked.names,
            dict(table for sheet in parts.items() for table in facts.tables(package, *sheet)),
            linked=linked.sheets,
            iteration=facts.iteration(package, self.workbook),
            saved_by_excel=facts.saved_by_excel(package, self.workbook),
            saved_by_calc=facts.saved_by_calc(self.workbook),
            saved_by_google=facts.saved_by_google(package, self.workbook),
            has_macros=any(link.kind in ("vbaProject", "xlMacrosheet") for link in self.links),
            rounds_as_shown=facts.rounds_as_shown(self.workbook),
            dates_from_1904=self.values.dates_from_1904,
            dates_on=lambda title: dates_on(self.values, title, parts[title]),
        )

    def sheet_parts(self) -> dict[str, str]:
        parts = {link.id: link.part for link in self.links}
        sheets = self.workbook.findall("{*}sheets/{*}sheet")
        titles = [unescaped(sheet.get("name", "")) for sheet in sheets]
        if not sheets or len({title.casefold() for title in titles if title}) < len(sheets):
            raise self.package.damage(message("reading.bad_sheet_list"))
        found = {}
        for title, sheet in zip(titles, sheets, strict=True):
            link = next((value for key, value in sheet.items() if key.endswith("}id")), "")
            if parts.get(link, "") not in self.package:
                raise self.package.damage(message("reading.sheet_missing", name=title))
            found[title] = parts[link]
        return found

    def names(self, titles: list[str]) -> dict[tuple[str | None, str], Node]:
        owners = {str(position): title for position, title in enumerate(titles)}
        return {
            (owners.get(name.get("localSheetId", "")), name.get("name", "").upper()): (
                parse_leniently(name.text or "", Cell(1, 1), XLSX)
            )
            for name in self.workbook.iterfind("{*}definedNames/{*}definedName")
            if name.text != "#NAME?"  # how Gnumeric saves a name that is used but not defined
        }

    def sheet(self, title: str, part: str) -> Sheet:
        filters = facts.table_filters(self.package, part)
        with suppress(ValueError, LookupError, OverflowError):
            quick = SheetReader(self.values)
            quick.read_plain(scan(self.package, part))
            return quick.finish(title, self.allowance, filters)
        reader, ns = SheetReader(self.values), self.values.ns
        try:
            tags = {ns + tag for tag in ("row", "mergeCell", "autoFilter")}
            reader.read_any(self.package.stream(part, tags))
            return reader.finish(title, self.allowance, filters)
        except (ValueError, LookupError, OverflowError) as error:
            raise cells.explained(error, self.package, repr(title), reader.row) from None
