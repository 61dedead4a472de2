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

import numpy as np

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
_ATTRIBUTE = re.compile(r'([\w:]+)="([^"]*)"')
_OTHER_ENCODING = re.compile(rb"""encoding\s*=\s*["'](?!utf-8)""", re.IGNORECASE)
_ENTITIES = {"&gt;": ">", "&lt;": "<", "&quot;": '"', "&apos;": "'", "&amp;": "&"}
_OTHER_ENTITY = re.compile("&(?!gt;|lt;|quot;|apos;|amp;)")
_SPACE = 32
_CONTROLS = bytes(set(range(_SPACE)) - set(b"\t\n\r"))


class IrregularError(Exception):
    """The XML is not of the plain form."""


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


def scan(package: Package, part: str) -> Iterator[Columns | Element]:
    """The cells, some rows at a time; and last the rest of the sheet, as a tree."""
    head, held, is_past_rows = None, bytearray(), False
    for chunk in package.chunks(part, _PIECE):
        held += chunk
        if head is None and (start := held.find(_START)) >= 0:
            head = bytes(held[:start])
            del held[: start + len(_START)]
            if b"<!" in head or _OTHER_ENCODING.search(head):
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


def unescaped_xml(text: str) -> str:
    """The text, with its XML entities turned into their characters."""
    if "&" not in text:
        return text
    if _OTHER_ENTITY.search(text):
        try:
            return fromstring(f"<t>{text}</t>").text or ""
        except ParseError:
            raise IrregularError from None
    for entity, character in _ENTITIES.items():
        if "&" in text:
            text = text.replace(entity, character)
    return text


def escaped_like(sample: str, text: str) -> str:
    """A text in XML, with those of the entities that the sample uses."""
    for entity, character in reversed(_ENTITIES.items()):
        if entity in sample or character == "&":
            text = text.replace(character, entity)
    return text


def _columns(rows: bytearray) -> Columns:
    least = np.frombuffer(rows, np.uint8).min(initial=_SPACE)  # a far quicker first look
    if least < _SPACE and len(rows.translate(None, _CONTROLS)) < len(rows):
        raise IrregularError
    text = rows.decode()
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    parts = _CELL.split(text)
    if not _BETWEEN_CELLS.fullmatch("".join(parts[::_GROUPS])):
        raise IrregularError
    columns = Columns(*(parts[nth::_GROUPS] for nth in range(1, _GROUPS)))
    return columns._replace(formulas=[formula or "" for formula in columns.formulas])
