"""What an .xlsx says besides its cells: who saved it, its settings, tables and newer errors."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from sheetlife.formula.addresses import Area, Cell, parse_place
from sheetlife.formula.book import Iteration, Table
from sheetlife.formula.syntax.tree import Constant, ErrorValue, Node, Ref, call, fixed
from sheetlife.messages import message
from sheetlife.workbook.read.package import Package

_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_NEWER_ERRORS = {"8": ErrorValue.SPILL, "13": ErrorValue.CALC}


class Relationship(NamedTuple):
    """A relationship from one part of the package to another."""

    id: str
    kind: str
    part: str


def links(package: Package, part: str) -> Iterator[Relationship]:
    """The relationships of a part; or of the whole package, if the part is ""."""
    folder, name = posixpath.split(part)
    for link in package.root(posixpath.join(folder, "_rels", f"{name}.rels")):
        target = posixpath.normpath(posixpath.join(folder, unquote(link.get("Target", ""))))
        yield Relationship(link.get("Id", ""), link.get("Type", "").rpartition("/")[2], target)


def unescaped(text: str) -> str:
    """The text, with `_x000A_` and the like turned into their characters."""
    if "_x" not in text:
        return text
    halves = _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text)
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def is_set(element: Element | None, attribute: str) -> bool:
    """Whether there is such an element, with a logical attribute that is true."""
    return element is not None and element.get(attribute) in ("1", "true")


def saved_by_excel(package: Package, workbook: Element) -> bool:
    """Whether Excel itself saved the file.

    Libraries borrow Excel's name, but give an old version and ask to be recalculated.
    """
    about = package.root("docProps/app.xml") if "docProps/app.xml" in package else Element("none")
    program, version = about.findtext("{*}Application", ""), about.findtext("{*}AppVersion", "")
    if program and ("Excel" not in program or "Compatible" in program):
        return False
    if program and re.match(r"1[4-9]\.|[2-9][0-9]\.", version):
        return True
    is_signed = workbook.find("{*}fileVersion[@appName='xl']") is not None
    return is_signed and not is_set(workbook.find("{*}calcPr"), "fullCalcOnLoad")


def saved_by_calc(workbook: Element) -> bool:
    """Whether LibreOffice saved the file."""
    return workbook.find("{*}fileVersion[@appName='Calc']") is not None


def saved_by_google(package: Package, workbook: Element) -> bool:
    """Whether Google Sheets saved it: it signs nothing, and gives every sheet a drawing."""
    is_unsigned = "docProps/app.xml" not in package and workbook.find("{*}fileVersion") is None
    has_no_settings = any(not each.attrib for each in workbook.iterfind("{*}calcPr"))
    return is_unsigned and has_no_settings and "xl/drawings/drawing1.xml" in package


def filtered_area(auto_filter: Element) -> list[Area]:
    """The range of a filter, if it is on."""
    with suppress(ValueError):
        if auto_filter.find("{*}filterColumn/*") is not None:
            return [parse_place(auto_filter.get("ref", ""))[1]]
    return []


def what_if_formula(given: Mapping[str, str], area: Area) -> Node:
    """The formula that fills a data table, as Calc spells it. Its inputs are at its edges."""
    above, beside = Ref(area.top - 1, 0, row_fixed=True), Ref(0, area.left - 1, col_fixed=True)
    is_on = {key for key, value in given.items() if value in ("1", "true")}
    if is_on & {"del1", "del2"} or min(area.top, area.left) == 1:
        return Constant(ErrorValue.REF)
    first = fixed(parse_place(given.get("r1", ""))[1].first)
    if "dt2D" in is_on:
        corner, second = (
            Cell(area.top - 1, area.left - 1),
            parse_place(given.get("r2", ""))[1].first,
        )
        return call("MULTIPLE.OPERATIONS", fixed(corner), first, above, fixed(second), beside)
    asked, tried = (beside, above) if "dtr" in is_on else (above, beside)
    return call("MULTIPLE.OPERATIONS", asked, first, tried)


def iteration(package: Package, workbook: Element) -> Iteration | None:
    """The settings for circular references, if they are allowed."""
    settings = workbook.find("{*}calcPr")
    if settings is None or not is_set(settings, "iterate"):
        return None
    try:
        steps, change = settings.get("iterateCount", 100), settings.get("iterateDelta", 0.001)
        return Iteration(max(int(steps), 1), float(change))
    except ValueError:
        raise package.damage(message("reading.bad_iteration")) from None


def rounds_as_shown(workbook: Element) -> bool:
    """Whether "Set precision as displayed" is on."""
    settings = workbook.find("{*}calcPr")
    return settings is not None and settings.get("fullPrecision") in ("0", "false")


def tables(package: Package, sheet: str, part: str) -> Iterator[tuple[str, Table]]:
    """The tables of a sheet, each with its name in capitals."""
    for table in _table_parts(package, part):
        columns = table.iterfind("{*}tableColumns/{*}tableColumn")
        titles = tuple(unescaped(column.get("name", "")) for column in columns)
        try:
            _, area = parse_place(table.get("ref", ""))
            rows = int(table.get("headerRowCount", 1)), int(table.get("totalsRowCount", 0))
        except ValueError:
            continue  # it troubles only the formulas that name it
        title = table.get("displayName") or table.get("name", "")
        yield title.upper(), Table(sheet, area, titles, *rows)


def table_filters(package: Package, part: str) -> list[Area]:
    """The ranges of a sheet's tables in which a filter is on."""
    filters = (
        each for table in _table_parts(package, part) for each in table.iterfind("{*}autoFilter")
    )
    return [area for each in filters for area in filtered_area(each)]


def _table_parts(package: Package, part: str) -> Iterator[Element]:
    folder, name = posixpath.split(part)
    if posixpath.join(folder, "_rels", f"{name}.rels") in package:
        for link in links(package, part):
            if link.kind == "table" and link.part in package:
                yield package.root(link.part)


def newer_errors(package: Package, parts: list[Relationship]) -> dict[str, ErrorValue]:
    """The error that each `vm` attribute means. #SPILL! and #CALC! are stored as #VALUE!."""
    kinds = "sheetMetadata", "rdRichValue", "rdRichValueStructure"
    found = {link.kind: link.part for link in parts if link.part in package}
    if not found.keys() >= set(kinds):
        return {}
    metadata, values, structures = (package.root(found[kind]) for kind in kinds)
    pointers = metadata.findall("{*}futureMetadata[@name='XLRICHVALUE']//{*}rvb")
    errors = {}
    for number, entry in enumerate(metadata.iterfind("{*}valueMetadata/{*}bk/{*}rc"), start=1):
        try:
            value = values[int(pointers[int(entry.get("v", ""))].get("i", ""))]
            keys = [key.get("n") for key in structures[int(value.get("s", ""))]]
            errors[str(number)] = _NEWER_ERRORS[value[keys.index("errorType")].text or ""]
        except (ValueError, LookupError):
            continue  # a rich value of another kind
    return errors
