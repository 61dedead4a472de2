"""Which cells of an .ods are formatted as dates or times."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from sheetlife.formula.addresses import MAX_COLS, Area
from sheetlife.formula.book import Sheet
from sheetlife.formula.values import NUMBER
from sheetlife.workbook.read.cells import SHOWS_DATE, SHOWS_TIME, Allowance, Gatherer
from sheetlife.workbook.read.ods.sheet import OFFICE, TABLE, count_of
from sheetlife.workbook.read.package import Package

_STYLE, _NUMBER = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("style", "datastyle")
)
_STYLES = _STYLE + "style", _NUMBER + "date-style", _NUMBER + "time-style"
_COLUMN, _ROW, _SHEET = (TABLE + tag for tag in ("table-column", "table-row", "table"))
_BY_TYPE = {"date": SHOWS_DATE, "time": SHOWS_TIME}


def dates_on(package: Package, title: str) -> Sheet:
    """A sheet that holds, in each such cell that is not empty, what it shows."""
    styles = _Styles()
    for element in package.stream("styles.xml", _STYLES) if "styles.xml" in package else ():
        styles.add(element)
    gatherer, row, of_columns = Gatherer(), 1, list[str]()
    for element in package.stream("content.xml", (*_STYLES, _COLUMN, _ROW, _SHEET)):
        if element.tag == _COLUMN:
            count = min(count_of(element.get(TABLE + "number-columns-repeated")), MAX_COLS)
            of_columns += [element.get(TABLE + "default-cell-style-name", "")] * count
        elif element.tag == _ROW:
            height = count_of(element.get(TABLE + "number-rows-repeated"))
            for left, right, shown in _dates_in(element, styles, of_columns):
                gatherer.repeat(Area(row, left, row + height - 1, right), (NUMBER, shown))
            row += height
        elif element.tag != _SHEET:
            styles.add(element)
        elif element.get(TABLE + "name") == title:
            break
        else:
            gatherer, row, of_columns = Gatherer(), 1, []
    return gatherer.sheet(title, Allowance(package.source))


class _Styles:
    def __init__(self) -> None:
        self._formats: dict[str, int] = {}
        self._format_of: dict[str, str] = {}

    def add(self, style: Element) -> None:
        name = style.get(_STYLE + "name", "")
        if style.tag == _STYLE + "style":
            inherited = self._format_of.get(style.get(_STYLE + "parent-style-name", ""), "")
            self._format_of[name] = style.get(_STYLE + "data-style-name", inherited)
        else:
            has_time = any(child.tag.endswith(("hours", "minutes")) for child in style)
            self._formats[name] = SHOWS_DATE * (style.tag == _STYLES[1]) + SHOWS_TIME * has_time

    def shown_by(self, name: str) -> int:
        return self._formats.get(self._format_of.get(name, ""), 0)


def _dates_in(
    row: Element, styles: _Styles, of_columns: list[str]
) -> Iterator[tuple[int, int, int]]:
    col = 1
    for cell in row:
        width, kind = (
            count_of(cell.get(TABLE + "number-columns-repeated")),
            cell.get(OFFICE + "value-type"),
        )
        style = cell.get(TABLE + "style-name") or "".join(of_columns[col - 1 : col])
        shown = styles.shown_by(style) or _BY_TYPE.get(kind or "")
        if shown and (kind or cell.get(TABLE + "formula")):
            yield col, col + width - 1, shown
        col += width
