"""Changes cells of an .xlsx that someone may have worked in, and leaves all else as it is.

Formats, comments, charts and other sheets survive, which they would not if a library loaded and
saved the book. minidom is slow, but keeps the namespace prefixes that Excel insists on.
"""

import re
import zlib
from io import BytesIO
from typing import cast
from xml.dom import minidom
from xml.dom.minidom import Document, Element
from zipfile import BadZipFile, ZipFile

from sheetlife.errors import InputError, LimitError
from sheetlife.files.seal import PROPERTIES, seal_of
from sheetlife.formula.addresses import Area, Cell, parse_place
from sheetlife.formula.book import Book
from sheetlife.formula.evaluation import Calculation
from sheetlife.formula.syntax.printing import spell
from sheetlife.formula.syntax.tree import Node, Value, exact
from sheetlife.messages import message
from sheetlife.workbook.read import read_workbook
from sheetlife.workbook.read.package import Package
from sheetlife.workbook.read.xlsx import sheet_parts
from sheetlife.workbook.write.package import BLANK_SEAL, Part, unzip, write_package
from sheetlife.workbook.write.rows import escaped
from sheetlife.workbook.write.xlsx import cell_content

MAX_BYTES = 200_000_000
"""Of the book, unpacked."""

_MAIN_PART = "xl/workbook.xml"


class Editor:
    """A small .xlsx in memory. If it was sealed it stays so, and never otherwise."""

    def __init__(self, data: bytes, name: str) -> None:
        self._name = name
        package = Package.open(BytesIO(data), name)
        self._part_of = {sheet: part.lstrip("/") for sheet, part in sheet_parts(package).items()}
        with ZipFile(BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_BYTES:
                raise LimitError(message("files.too_long", path=name, limit=MAX_BYTES))
            seal = seal_of(archive)
        try:
            self._parts = unzip(BytesIO(data))
        except (BadZipFile, EOFError, zlib.error):
            raise InputError(message("handins.damaged", path=name)) from None
        self.is_sealed = any(seal in self._parts.get(part, b"") for part in PROPERTIES)
        for part in self._parts.keys() & PROPERTIES:
            self._parts[part] = self._parts[part].replace(seal, BLANK_SEAL.encode())
        self._sheets: dict[str, _SheetXml] = {}

    def put(self, sheet: str, cell: Cell, content: Value | Node, like: Cell | None = None) -> None:
        """Type a constant or a formula. The cell keeps its look, or takes that of `like`."""
        xml = self._sheet(sheet)
        element = xml.cell(cell)
        if like and (style := xml.cell(like).getAttribute("s")):
            element.setAttribute("s", style)
        if isinstance(content, Node):
            _fill(element, cell_content(escaped(spell(content, cell)), None))
        else:
            _fill(element, cell_content("", content))

    def recalculate(self) -> None:
        """Store what each formula now gives, for the programs that only show stored values.

        One that sheetlife cannot compute stores nothing, and is computed when the book is opened.
        """
        book = self.book()
        calculation = Calculation(book)
        for sheet in map(book.sheet, self._part_of):
            down, across = sheet.fill_numbers.nonzero()
            rows, cols = sheet.rows[down], sheet.cols[across]
            values, failed = calculation.attempt(sheet.name, rows, cols)
            if failed.any():
                self._ask_to_recalculate()
            for place, cell in enumerate(map(Cell, rows.tolist(), cols.tolist())):
                value = None if failed[place] else values.item(place)
                if exact(value) != exact(sheet.stored_at(cell)):
                    self._store(sheet.name, cell, value)

    def book(self) -> Book:
        """As it now stands."""
        return read_workbook(BytesIO(self.saved()), self._name)

    def saved(self) -> bytes:
        """The file's content."""
        changed = {self._part_of[name]: xml.text() for name, xml in self._sheets.items()}
        file = BytesIO()
        write_package(file, [Part(name, [xml]) for name, xml in (self._parts | changed).items()])
        return file.getvalue()

    def _store(self, sheet: str, cell: Cell, value: Value) -> None:
        element = self._sheet(sheet).cell(cell)
        formulas = _children(element, "f")
        _fill(element, cell_content("0" * len(formulas), value))
        for formula in formulas:
            element.replaceChild(formula, _children(element, "f")[0])

    def _ask_to_recalculate(self) -> None:
        if _MAIN_PART in self._parts:
            xml = re.sub(rb' fullCalcOnLoad="\w*"', b"", self._parts[_MAIN_PART])
            self._parts[_MAIN_PART] = xml.replace(b"<calcPr", b'<calcPr fullCalcOnLoad="1"')

    def _sheet(self, name: str) -> "_SheetXml":
        if name not in self._sheets:
            self._sheets[name] = _SheetXml(self._parts[self._part_of[name]])
        return self._sheets[name]


class _SheetXml:
    def __init__(self, xml: bytes) -> None:
        self._document = minidom.parseString(xml)
        self._root = cast(Element, self._document.documentElement)
        [self._data] = _children(self._root, "sheetData")
        self._rows: dict[int, Element] = {}
        self._cells: dict[int, dict[int, Element]] = {}
        number = 0
        for row in _children(self._data, "row"):
            number = int(row.getAttribute("r") or number + 1)  # numbers are optional
            row.setAttribute("r", str(number))
            self._rows[number], self._cells[number] = row, _numbered_cells(row, number)

    def cell(self, cell: Cell) -> Element:
        row = self._find(self._rows, cell.row, self._data, "row", str(cell.row))
        if row.hasAttribute("spans"):  # a hint at its columns, which may no longer hold
            row.removeAttribute("spans")
        return self._find(self._cells.setdefault(cell.row, {}), cell.col, row, "c", str(cell))

    def text(self) -> bytes:
        # Streaming readers, pandas among them, believe the extent that a sheet declares.
        right = max((col for cells in self._cells.values() for col in cells), default=1)
        for extent in _children(self._root, "dimension"):
            extent.setAttribute("ref", str(Area(1, 1, max(self._rows, default=1), right)))
        return self._document.toxml("UTF-8", standalone=True)

    def _find(
        self, siblings: dict[int, Element], number: int, parent: Element, tag: str, address: str
    ) -> Element:
        if number not in siblings:
            element = _new(parent, tag)
            element.setAttribute("r", address)
            later = min((other for other in siblings if other > number), default=0)
            parent.insertBefore(element, siblings.get(later))
            siblings[number] = element
        return siblings[number]


def _numbered_cells(row: Element, number: int) -> dict[int, Element]:
    cells, col = {}, 0
    for cell in _children(row, "c"):
        address = cell.getAttribute("r")
        col = parse_place(address)[1].left if address else col + 1
        cell.setAttribute("r", str(Cell(number, col)))
        cells[col] = cell
    return cells


def _children(parent: Element, tag: str) -> list[Element]:
    return [it for it in parent.childNodes if isinstance(it, Element) and it.localName == tag]


def _new(relative: Element, tag: str) -> Element:
    """An element in the namespace of another, and under its prefix."""
    name = f"{relative.prefix}:{tag}" if relative.prefix else tag
    return cast(Document, relative.ownerDocument).createElementNS(relative.namespaceURI, name)


def _fill(cell: Element, content: str) -> None:
    """`content` is the rest of a `<c` element, as the writer spells it."""
    model = cast(Element, minidom.parseString(f"<c{content}").documentElement)
    for attribute in ("t", "vm"):  # both describe the old value
        if cell.hasAttribute(attribute):
            cell.removeAttribute(attribute)
    if model.hasAttribute("t"):
        cell.setAttribute("t", model.getAttribute("t"))
    for child in list(cell.childNodes):
        cell.removeChild(child)
    _copy_children(model, cell)


def _copy_children(source: Element, target: Element) -> None:
    for child in list(source.childNodes):
        if isinstance(child, Element):
            _copy_children(child, target.appendChild(_new(target, child.tagName)))
        else:
            target.appendChild(child)
