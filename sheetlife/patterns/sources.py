"""Finds the pattern that a name stands for, and tells a file's format by its content."""

import sys
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager

from sheetlife.errors import InputError
from sheetlife.files import decode, read_text
from sheetlife.life import Rule
from sheetlife.patterns import geometry
from sheetlife.patterns.formats import rle
from sheetlife.patterns.pattern import Pattern
from sheetlife.templates import TEMPLATES


@contextmanager
def blaming(source: str) -> Iterator[None]:
    """Begin any complaint with the name of what is being read."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{source}: {error}") from error


def load(source: str, rule: Rule | None = None) -> Pattern:
    library = tomllib.loads((TEMPLATES / "patterns" / "square.toml").read_text("utf-8"))
    if source in library:
        return rle.read(library[source]["rle"])
    text = decode(sys.stdin.buffer.read(), "-") if source == "-" else read_text(source, limit=10**8)
    if rle.recognises(text):
        return rle.read(text)
    rows = text.split()
    cells = geometry.blank(len(rows), max(map(len, rows)))
    for index, row in enumerate(rows):
        cells[index, : len(row)] = [mark in "*OX#1" for mark in row]
    return Pattern(cells)
