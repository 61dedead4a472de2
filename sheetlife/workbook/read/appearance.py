"""What a workbook says besides its cells' content: its custom properties, and some colours."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from sheetlife.formula.addresses import Cell, parse_place
from sheetlife.workbook.read.package import Package
from sheetlife.workbook.read.xlsx import sheet_parts
from sheetlife.workbook.read.xlsx.facts import unescaped

_MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"


class Colours(NamedTuple):
    """A cell's colours, each as `#RRGGBB`, or None if it has none or takes it from a palette."""

    fill: str | None
    ink: str | None
    outline: str | None
    highlight: str | None
    """The fill under its conditional format."""


def custom_properties(package: Package) -> dict[str, str]:
    """The document's custom properties, by name, as texts."""
    part, tag = {"xlsx": ("docProps/custom.xml", "property"), "ods": ("meta.xml", "user-defined")}[
        package.format
    ]
    entries = package.root(part).iterfind(f".//{{*}}{tag}") if part in package else ()
    return {_get(entry, "name"): unescaped("".join(entry.itertext())) for entry in entries}


def cell_colours(package: Package, sheet: str, cells: Collection[Cell]) -> dict[Cell, Colours]:
    """The colours of each of these cells that has a style."""
    read = _xlsx_colours if package.format == "xlsx" else _ods_colours
    return dict(read(package, sheet, cells))


def chart_colours(package: Package) -> tuple[list[str | None], str | None]:
    """The colours of the first chart's lines, and of its grid."""
    for part in sorted(package.parts):
        if re.fullmatch(r"xl/charts/chart\d+\.xml", part):
            chart, stroke = package.root(part), "{*}spPr/{*}ln/{*}solidFill/{*}srgbClr"
            lines = [_rgb(line.find(stroke), "val") for line in chart.iterfind(".//{*}ser")]
            return lines, _rgb(chart.find(f".//{{*}}majorGridlines/{stroke}"), "val")
        if re.fullmatch(r"[^/]+/content\.xml", part):
            chart = package.root(part)
            strokes = {
                _get(style, "name"): _rgb(style.find("{*}graphic-properties"), "stroke-color")
                for style in chart.iter(f"{_STYLE}style")
            }
            lines = [strokes.get(_get(s, "style-name")) for s in chart.iterfind(".//{*}series")]
            return lines, strokes.get(_get(chart.find(".//{*}grid"), "style-name"))
    return [], None


def _xlsx_colours(
    package: Package, sheet: str, cells: Collection[Cell]
) -> Iterator[tuple[Cell, Colours]]:
    styles = package.root("xl/styles.xml")

    def colour(table: str, number: str, path: str) -> str | None:
        entries = styles.findall(f"{{*}}{table}/*")
        is_there = number.isdecimal() and int(number) < len(entries)
        return _rgb(entries[int(number)].find(path), "rgb") if is_there else None

    formats = {str(n): entry for n, entry in enumerate(styles.iterfind("{*}cellXfs/*"))}
    wanted = {str(cell): cell for cell in cells}
    found, highlights = {}, {}
    tags = f"{_MAIN}row", f"{_MAIN}conditionalFormatting"
    for element in package.stream(sheet_parts(package)[sheet], tags):
        for child in element:
            if cell := wanted.get(child.get("r", "")):
                found[cell] = formats.get(child.get("s", "0"))
            for place in element.get("sqref", "").split():
                for cell in filter(parse_place(place)[1].holds, cells):
                    highlights[cell] = colour("dxfs", _get(child, "dxfId"), ".//{*}bgColor")
    for cell, entry in found.items():
        fill = colour("fills", _get(entry, "fillId"), ".//{*}fgColor")
        ink = colour("fonts", _get(entry, "fontId"), "{*}color")
        outline = colour("borders", _get(entry, "borderId"), "{*}left/{*}color")
        yield cell, Colours(fill, ink, outline, highlights.get(cell))


def _ods_colours(
    package: Package, sheet: str, cells: Collection[Cell]
) -> Iterator[tuple[Cell, Colours]]:
    styles: dict[str, Colours] = {}
    for style in package.root("styles.xml").iter(f"{_STYLE}style"):
        styles[_get(style, "name")] = _ods_style(style, styles)
    for element in package.stream("content.xml", (f"{_STYLE}style", f"{_TABLE}table")):
        if element.tag == f"{_STYLE}style":
            styles[_get(element, "name")] = _ods_style(element, styles)
        elif _get(element, "name") == sheet:
            rows = element.findall(f".//{_TABLE}table-row")
            columns = element.findall(f".//{_TABLE}table-column")
            for cell in cells:
                own = _nth(list(_nth(rows, cell.row, "rows")), cell.col, "columns")
                usual = _get(_nth(columns, cell.col, "columns"), "default-cell-style-name")
                if colours := styles.get(_get(own, "style-name") or usual):
                    yield cell, colours
            return


def _ods_style(style: Element, earlier: dict[str, Colours]) -> Colours:
    box = style.find("{*}table-cell-properties")
    highlight = earlier.get(_get(style.find("{*}map"), "apply-style-name"))
    return Colours(
        fill=_rgb(box, "background-color"),
        ink=_rgb(style.find("{*}text-properties"), "color"),
        outline=_rgb(box, "border"),
        highlight=highlight.fill if highlight else None,
    )


def _nth(elements: list[Element], number: int, what: str) -> Element:
    """Of rows or columns, each of which may stand for several. Past the last, an empty one."""
    for element in elements:
        repeats = _get(element, f"number-{what}-repeated")
        number -= int(repeats) if repeats.isdecimal() else 1
        if number <= 0:
            return element
    return Element("")


def _get(element: Element | None, attribute: str) -> str:
    """In whatever namespace."""
    given = () if element is None else element.items()
    return next((text for name, text in given if name.rpartition("}")[2] == attribute), "")


def _rgb(element: Element | None, attribute: str) -> str | None:
    match = re.search("[0-9A-F]{6}$", _get(element, attribute).upper())
    return f"#{match[0]}" if match else None
