"""Reads and edits workbooks without sheetlife's own reader, so that it can be a witness."""

import re
from contextlib import closing
from zipfile import ZipFile

import numpy as np
import openpyxl
from lxml import etree

ODF = "urn:oasis:names:tc:opendocument:xmlns:{}:1.0"
TABLE, OFFICE = (f"{{{ODF.format(name)}}}" for name in ("table", "office"))


def parts(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewrite(path, change):
    """Pass each part through `change(name, content)`."""
    contents = parts(path)
    with ZipFile(path, "w") as archive:
        for name, content in contents.items():
            archive.writestr(name, change(name, content))


def stored_values(path):
    """`{sheet: {(row, col): value}}`, without empty cells and empty texts."""
    if path.suffix == ".ods":
        content = etree.fromstring(parts(path)["content.xml"])
        sheets = {
            table.get(f"{TABLE}name"): {place: _ods_value(cell) for place, cell in _cells(table)}
            for table in content.iter(f"{TABLE}table")
        }
    else:
        # Unless it only reads, openpyxl takes seconds over the merged cells of hexagons.
        with closing(openpyxl.load_workbook(path, read_only=True, data_only=True)) as book:
            sheets = {sheet.title: _xlsx_values(sheet) for sheet in book}
    return {
        name: {place: value for place, value in cells.items() if value not in (None, "")}
        for name, cells in sheets.items()
    }


def board_on(cells, universe, origin=(2, 2)):
    """The board among a sheet's values, by the documented layout."""
    top, left = origin

    def place(row, col):
        if str(universe.rule).endswith("H"):
            return top + row, left + 1 + 2 * col + row % 2
        return top + row, left + col

    values = [cells.get(place(*cell), 0) for cell in np.ndindex(universe.shape)]
    assert set(values) <= {0, 1}
    return np.reshape(values, universe.shape) == 1


def type_in(path, numbers):
    """Set `{(sheet, row, col): number}` in a book of ours, leaving the other values stale."""
    if path.suffix == ".xlsx":
        names = openpyxl.load_workbook(path, read_only=True).sheetnames

    def in_xlsx(name, xml):
        for (sheet, row, col), number in numbers.items():
            if name == f"xl/worksheets/sheet{names.index(sheet) + 1}.xml":
                address = f"{openpyxl.utils.get_column_letter(col)}{row}".encode()
                cell = rb'(<c r="%b" s="\d+")(/>|.*?</c>)' % address
                xml, found = re.subn(cell, rb"\1><v>%d</v></c>" % number, xml, count=1)
                assert found
        return xml

    def in_ods(name, xml):
        if name != "content.xml":
            return xml
        content = etree.fromstring(xml)
        tables = {table.get(f"{TABLE}name"): table for table in content.iter(f"{TABLE}table")}
        for (sheet, row, col), number in numbers.items():
            cell = dict(_cells(tables[sheet]))[row, col]
            del cell[:]
            for attribute in (f"{TABLE}formula", f"{OFFICE}string-value"):
                cell.attrib.pop(attribute, None)
            cell.attrib.update({f"{OFFICE}value-type": "float", f"{OFFICE}value": str(number)})
        return etree.tostring(content)

    rewrite(path, in_xlsx if path.suffix == ".xlsx" else in_ods)


def _xlsx_values(sheet):
    sheet.reset_dimensions()  # or no cell is seen past the size that the sheet claims
    return {
        (row, col): value
        for row, line in enumerate(sheet.values, start=1)
        for col, value in enumerate(line, start=1)
    }


def _cells(table):
    """Of a table as sheetlife writes it, where no row repeats."""
    for row, element in enumerate(table.iter(f"{TABLE}table-row"), start=1):
        repeats = f"{TABLE}number-columns-repeated"
        cells = (cell for cell in element for _ in range(int(cell.get(repeats, 1))))
        yield from (((row, col), cell) for col, cell in enumerate(cells, start=1))


def _ods_value(cell):
    number = cell.get(f"{OFFICE}value")
    return "".join(cell.itertext()) if number is None else float(number)
