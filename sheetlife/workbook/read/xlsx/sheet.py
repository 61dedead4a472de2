"""Reads the cells of one sheet of an .xlsx."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import TypeVar
from xml.etree.ElementTree import Element

import numpy as np

from sheetlife.errors import InputError
from sheetlife.formula.addresses import Area, Cell, column_number, parse_place
from sheetlife.formula.book import Sheet
from sheetlife.formula.syntax.fills import Entry
from sheetlife.formula.syntax.lexing import XLSX
from sheetlife.formula.syntax.tree import ErrorValue
from sheetlife.formula.values import Coded, encode
from sheetlife.messages import message
from sheetlife.workbook.read import cells
from sheetlife.workbook.read.cells import NOTHING, Allowance, Gatherer
from sheetlife.workbook.read.escaping import XML, IrregularError, unescaped_xml
from sheetlife.workbook.read.package import Package
from sheetlife.workbook.read.xlsx import facts
from sheetlife.workbook.read.xlsx.facts import Relationship, is_set, unescaped
from sheetlife.workbook.read.xlsx.scan import Columns, attributes

_ADDRESS = re.compile(r"\$?([A-Za-z]{1,3})\$?([0-9]{1,7})")
_Text = TypeVar("_Text", str, str | None)


class StoredValues:
    """Decodes the values that a workbook's cells store."""

    def __init__(self, package: Package, workbook: Element, links: list[Relationship]) -> None:
        self.package, self.links = package, links
        self.ns = workbook.tag[: workbook.tag.find("}") + 1]
        self.dates_from_1904 = is_set(workbook.find("{*}workbookPr"), "date1904")

    @cached_property
    def shared_strings(self) -> list[str]:
        parts = [link.part for link in self.links if link.kind == "sharedStrings"]
        items = self.package.stream(parts[0], {self.ns + "si"}) if parts else ()
        return [self.rich_text(item) for item in items]

    @cached_property
    def newer_errors(self) -> dict[str, ErrorValue]:
        return facts.newer_errors(self.package, self.links)

    def rich_text(self, item: Element) -> str:
        """The plain text of a string with formatted runs, without its phonetic hints."""
        runs = [item, *item.findall(self.ns + "r")]
        return unescaped("".join(run.findtext(self.ns + "t", "") for run in runs))

    def stored(self, kind: str | None, text: str | None, rich: str | None) -> Coded:
        """A cell's value, from its `t`, the text of its `v`, and its `vm`."""
        if kind in ("str", "inlineStr"):
            return encode(unescaped(text or ""))
        if text is None or not text.strip():
            return NOTHING
        match kind:
            case "s":
                return encode(self.shared_strings[abs(int(text))])
            case "b":
                return encode(text.strip() in ("1", "true"))
            case "e":
                newer = rich and self.newer_errors.get(rich)
                return encode(newer) if newer else cells.error(text)
            case "d":
                return cells.date(text, from_1904=self.dates_from_1904)
        return cells.number(text)


class SheetReader:
    """Gathers cells, from the quick scan or from the XML parser."""

    def __init__(self, values: StoredValues) -> None:
        self.values = values
        self.gatherer = Gatherer()
        self.plain = self.gatherer.fills.recogniser(XLSX)
        self.row = 0
        self.hidden_rows: list[int] = []
        self.filters: list[Area] = []
        self.masters: dict[str | None, int] = {}
        self.followers: list[tuple[Cell, str | None]] = []

    def read_plain(self, scanned: Iterable[Columns | Element]) -> None:
        """Gather the cells that `scan` gives."""
        for piece in scanned:
            if isinstance(piece, Columns):
                self._add_columns(piece)
            elif piece.tag != self.values.ns + "worksheet":
                raise IrregularError
            else:
                for element in (*piece.iterfind("{*}mergeCells/*"), *piece):
                    self._add_other(element)

    def read_any(self, elements: Iterable[Element]) -> None:
        """Gather the rows, the merged cells and the filters that the XML parser gives."""
        for element in elements:
            if element.tag.endswith("row"):
                self._add_row(element)
            else:
                self._add_other(element)

    def finish(self, title: str, allowance: Allowance, filters: Sequence[Area]) -> Sheet:
        """The sheet of all that was read. `filters` are those of its tables."""
        for row in self.hidden_rows:
            is_filtered = any(row in area.rows for area in (*self.filters, *filters))
            rows = self.gatherer.filtered_rows if is_filtered else self.gatherer.hidden_rows
            rows.append(range(row, row + 1))
        for cell, group in self.followers:
            if group not in self.masters:
                raise ValueError(message("reading.no_shared_formula", number=group))
            self.gatherer.spread(Area(*cell, *cell), self.masters[group])
        return self.gatherer.sheet(title, allowance)

    def _add_columns(self, piece: Columns) -> None:
        self.hidden_rows += map(int, piece.hidden_rows)
        if not piece.digits:
            return
        rows, cols = _each(int, piece.digits), _each(column_number, piece.letters)
        if any(_each(_is_special, piece.formula_attributes)):
            fills = [
                self._formula(
                    attributes(kind or ""), unescaped_xml(text), Cell(row, col), "cm=" in own
                )
                for kind, text, row, col, own in zip(
                    piece.formula_attributes,
                    piece.formulas,
                    rows,
                    cols,
                    piece.attributes,
                    strict=True,
                )
            ]
        else:
            fills = self.plain.numbers(piece.formulas, rows, cols, XML)
        keys = list(zip(piece.attributes, piece.values, piece.inline_texts, strict=True))
        distinct = {key: nth for nth, key in enumerate(dict.fromkeys(keys))}
        values = np.array([self._scanned_value(*key) for key in distinct], float)
        values = values[list(map(distinct.__getitem__, keys))]
        table = np.column_stack([rows, cols, values, fills])
        self.gatherer.cells.frombytes(table[table[:, [2, 4]].any(axis=1)].tobytes())

    def _scanned_value(self, own: str, value: str | None, inline: str | None) -> Coded:
        if inline is not None:
            return encode(unescaped(unescaped_xml(inline)))
        if value is None:
            return NOTHING
        known = attributes(own)
        return self.values.stored(known.get("t"), unescaped_xml(value), known.get("vm"))

    def _add_row(self, element: Element) -> None:
        self.row, col = int(element.get("r") or self.row + 1), 0
        self.hidden_rows += [self.row] * is_set(element, "hidden")
        formula_tag, value_tag, inline_tag = (self.values.ns + tag for tag in ("f", "v", "is"))
        for cell in element:
            address = cell.get("r")
            here = Cell(self.row, col + 1) if address is None else _located(address)
            self.row, col = here
            value, fill = NOTHING, 0
            for child in cell:
                if child.tag == value_tag:
                    value = self.values.stored(cell.get("t"), child.text, cell.get("vm"))
                elif child.tag == formula_tag:
                    fill = self._formula(child.attrib, child.text or "", here, "cm" in cell.attrib)
                elif child.tag == inline_tag:
                    value = encode(self.values.rich_text(child))
            if fill or value is not NOTHING:
                self.gatherer.cells.extend((*here, *value, fill))

    def _add_other(self, element: Element) -> None:
        if element.tag.endswith("}autoFilter"):
            self.filters += facts.filtered_area(element)
        elif element.tag.endswith("}mergeCell"):
            with suppress(InputError):
                self.gatherer.merged.append(parse_place(element.get("ref", ""))[1])

    def _formula(self, given: Mapping[str, str], text: str, here: Cell, is_dynamic: bool) -> int:
        """The number of a formula's fill, from its attributes and its text."""
        kind, group = given.get("t", "normal"), given.get("si")
        if kind == "normal":
            return self.plain.number(text, *here) if text else 0
        if kind == "shared":
            if text:
                self.masters[group] = self.plain.number_shared(text, here)
            elif group not in self.masters:  # its master is further on
                self.followers.append((here, group))
            return self.masters.get(group, 0)
        if kind == "dataTable":
            area = parse_place(given.get("ref") or str(here))[1]
            fill = self.gatherer.fills.add(partial(facts.what_if_formula, dict(given), area))
            self.gatherer.spread(area, fill)
            return fill
        entry, place = Entry.DYNAMIC if is_dynamic else Entry.ARRAY, given.get("ref") or str(here)
        if place == str(here) or (block := parse_place(place)[1]).first == block.last:
            return self.gatherer.fills.recogniser(XLSX, entry).number(text, *here)
        if block.first != here:
            raise ValueError(message("reading.array_astray", cell=str(here)))
        fill = self.gatherer.fills.number_block(text, here, XLSX, entry)
        self.gatherer.spread(block, fill)
        return fill


def _each(convert: Callable[[_Text], int], texts: Sequence[_Text]) -> list[int]:
    """Converts each distinct text once."""
    return list(map({text: convert(text) for text in set(texts)}.__getitem__, texts))


def _is_special(formula_attributes: str | None) -> bool:
    return attributes(formula_attributes or "").get("t", "normal") != "normal"


def _located(address: str) -> Cell:
    match = _ADDRESS.fullmatch(address)
    if match is None:
        raise ValueError(message("reading.no_cell", text=address[:20]))
    return Cell(int(match[2]), column_number(match[1]))
