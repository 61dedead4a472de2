"""What the quick scanners must know of XML itself."""

import re
from xml.etree.ElementTree import ParseError, fromstring

import numpy as np

from sheetlife.formula.syntax.fills import Escaping

_OTHER_ENCODING = re.compile(rb"""encoding\s*=\s*["'](?!utf-8)""", re.IGNORECASE)
_ENTITIES = {"&gt;": ">", "&lt;": "<", "&quot;": '"', "&apos;": "'", "&amp;": "&"}
_OTHER_ENTITY = re.compile("&(?!gt;|lt;|quot;|apos;|amp;)")
_SPACE = 32
_CONTROLS = bytes(set(range(_SPACE)) - set(b"\t\n\r"))


class IrregularError(ValueError):
    """The XML is not of the plain form."""


def names_another_encoding(head: bytes) -> bool:
    """Whether the start of a part says that it is not in UTF-8."""
    return bool(_OTHER_ENCODING.search(head))


def has_controls(xml: bytes | bytearray) -> bool:
    """Whether it has a character that XML forbids."""
    least = np.frombuffer(xml, np.uint8).min(initial=_SPACE)  # a far quicker first look
    return bool(least < _SPACE) and len(xml.translate(None, _CONTROLS)) < len(xml)


def unescaped_xml(text: str) -> str:
    """The text, with its XML entities turned into their characters."""
    if "&" not in text:
        return text
    if _OTHER_ENTITY.search(text):
        try:
            return fromstring(f"<t>{text}</t>").text or ""
        except ParseError:
            raise IrregularError(text[:20]) from None
    for entity, character in _ENTITIES.items():
        if "&" in text:
            text = text.replace(entity, character)
    return text


def _escaped_like(sample: str, text: str) -> str:
    """A text in XML, with those of the entities that the sample uses."""
    for entity, character in reversed(_ENTITIES.items()):
        if entity in sample or character == "&":
            text = text.replace(character, entity)
    return text


XML = Escaping(unescaped_xml, _escaped_like)
