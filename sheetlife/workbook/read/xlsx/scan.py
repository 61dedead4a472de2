"""Cuts a sheet's XML into cells with one regular expression, at twice an XML parser's speed.

It knows only the plain form that Excel, LibreOffice and the libraries write. On meeting anything
else it raises `IrregularError`, and the sheet is read again by the parser, which also tells what
is wrong with a damaged one. All but the rows goes through the parser in any case.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, fromstring

from sheetlife.workbook.read.escaping import IrregularError, has_controls, names_another_encoding
from sheetlife.workbook.read.package import MAX_ELEMENT, Package

_START, _END, _ROW_END = b"<sheetData>", b"</sheetData>", b"</row>"
_PIECE = 1 << 20
_ATTRIBUTES = r'(?: [\w:]++="[^"<&]*+")*+'
_SPACES = '(?: xml:space="preserve")?'
_CELL = re.compile(
    rf'<c r="([A-Z]{{1,3}})([0-9]{{1,7}})"({_ATTRIBUTES}) ?(?:/>|>'
    rf"(?:<f({_ATTRIBUTES}) ?(?:/>|>([^<]*+)</f>))?"
    rf"(?:<v(?:{_SPACES}>| ?(?=/>))((?<=>)[^<]*+|)(?:</v>|(?<=[v ])/>)"
    rf"|<is><t{_SPACES}>([^<]*+)</t></is>)?</c>)"
)
_GROUPS = _CELL.groups + 1
_BETWEEN_CELLS = re.compile(rf'(?:\s|</row>|<row r="[0-9]{{1,7}}"{_ATTRIBUTES} ?/?>)*+')
_HIDDEN = re.compile(r'<row r="([0-9]+)"[^<]* hidden="(?:1|true)"')
_ATTRIBUTE = re.compile(r'([\w:]+)="([^"]*)"')


class Columns(NamedTuple):
    """Some cells, with a list for each of their parts. All is as the XML spells it."""

    letters: Sequence[str]
    digits: Sequence[str]
    attributes: Sequence[str]
    formula_attributes: Sequence[str | None]
    formulas: Sequence[str]
    """Empty for none."""
    values: Sequence[str | None]
    inline_texts: Sequence[str | None]
    hidden_rows: Sequence[str]
    """The numbers of the hidden ones among their rows."""


def scan(package: Package, part: str) -> Iterator[Columns | Element]:
    """The cells, some rows at a time; and last the rest of the sheet, as a tree."""
    head, held, is_past_rows = None, bytearray(), False
    for chunk in package.chunks(part, _PIECE):
        held += chunk
        if head is None and (start := held.find(_START)) >= 0:
            head = bytes(held[:start])
            del held[: start + len(_START)]
            if b"<!" in head or names_another_encoding(head):
                raise IrregularError
        if head is not None and not is_past_rows:
            end = held.rfind(_END)
            is_past_rows = end >= 0
            end = end if is_past_rows else max(held.rfind(_ROW_END), 0)
            yield _columns(held[:end])
            del held[:end]
        if len(held) > MAX_ELEMENT // 4:
            raise IrregularError
    if head is None:
        raise IrregularError
    try:
        yield fromstring(head + _START + held)
    except ParseError:
        raise IrregularError from None


@lru_cache(maxsize=1024)
def attributes(text: str) -> dict[str, str]:
    """The XML attributes of a cell or of its formula, by name."""
    return dict(_ATTRIBUTE.findall(text))


def _columns(rows: bytearray) -> Columns:
    if has_controls(rows):
        raise IrregularError
    text = rows.decode()
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    parts = _CELL.split(text)
    between = "".join(parts[::_GROUPS])
    if not _BETWEEN_CELLS.fullmatch(between):
        raise IrregularError
    columns = Columns._make(
        [*(parts[n::_GROUPS] for n in range(1, _GROUPS)), _HIDDEN.findall(between)]
    )
    return columns._replace(formulas=[formula or "" for formula in columns.formulas])
