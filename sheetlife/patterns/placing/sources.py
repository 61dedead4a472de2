"""Finds the pattern that a name stands for: a text, a file, a sheet, a figure or a code."""

import gzip
import io
import re
import sys
import zlib
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from sheetlife import library
from sheetlife.errors import InputError
from sheetlife.files import PathLike, read_bytes, read_stream
from sheetlife.files.decoding import decode
from sheetlife.life import GRIDS, Rule
from sheetlife.life.apgcode import APGCODE, places_in
from sheetlife.messages import message
from sheetlife.patterns import formats, geometry
from sheetlife.patterns.complaints import blaming, excerpt
from sheetlife.patterns.formats import picture, rle
from sheetlife.patterns.lettering import lettering
from sheetlife.patterns.pattern import Habitat, Pattern
from sheetlife.patterns.placing.request import TEXT, exists

MAX_BYTES = 256_000_000
"""Room for the largest board as CSV, at two bytes a cell."""

_STANDARD_INPUT = message("patterns.standard_input")
_GZIP = b"\x1f\x8b"
_WORKBOOK = re.compile(rb"PK\x03\x04|\xd0\xcf\x11\xe0")
_TYPED_RLE = re.compile(r"(?s)\s*+(?:#.*\n\s*+)?x *+=.*|(?=.*o)(?=.*[0-9b$!])[0-9bo$\s]++!?\s*+")
_RUNS_AFTER_HEADER = re.compile(r"(?<=[^\s=]) ++(?=[0-9bo$]*[o$][0-9bo$ ]*+!)")
"""Pasted into one line, an RLE has a space where its header ended."""


@dataclass(frozen=True)
class _Copy:
    """A temporary file that messages call by the name of what was copied into it."""

    path: Path
    source: str

    def __fspath__(self) -> str:
        return str(self.path)

    def __str__(self) -> str:
        return self.source


def load(source: str, rule: Rule | None = None) -> Pattern:
    """A file goes before a library figure of the same name. `rule` chooses between figures."""
    if source.startswith(TEXT):
        with blaming(excerpt(source)):
            return lettering(source.removeprefix(TEXT))
    if source == "-":
        return _from_bytes(
            read_stream(sys.stdin.buffer, _STANDARD_INPUT, limit=MAX_BYTES), _STANDARD_INPUT
        )
    if exists(source) and not (Path(source).is_dir() and library.is_figure(source)):
        return _from_bytes(read_bytes(source, limit=MAX_BYTES), source)
    for mark in re.finditer("#", source):
        if exists(path := source[: mark.start()]):
            return _from_sheet(path, source[mark.end() :] or None)
    if library.is_figure(source):
        return Pattern.of_figure(library.find_figure(source, rule))
    if APGCODE.fullmatch(code := source.strip().lower()):
        return _from_apgcode(code, rule)
    if _TYPED_RLE.fullmatch(source):
        with blaming(excerpt(source)):
            return rle.read(_RUNS_AFTER_HEADER.sub("\n", source.replace("\r", "")))
    if re.search(r"[./\\]", source):
        raise InputError(message("patterns.no_file", source=source))
    suggestion = library.suggestion(source)
    raise InputError(message("patterns.no_file_or_figure", source=source, suggestion=suggestion))


def _from_apgcode(code: str, rule: Rule | None) -> Pattern:
    """A code does not say its rule, but that of a library figure is known."""
    grids = [rule.grid] if rule else GRIDS.values()
    figure = next(filter(None, (library.figure_with(code, grid) for grid in grids)), None)
    with blaming(excerpt(code)):
        cells = geometry.scattered(*places_in(code).T)
        if code.startswith("xs") and not code.startswith(f"xs{cells.sum()}_"):
            raise InputError(message("patterns.mistyped_apgcode", count=int(cells.sum())))
    return Pattern(cells, Habitat(rule=figure.rule if figure else None), sheared=True)


def _from_bytes(data: bytes, source: str) -> Pattern:
    if _WORKBOOK.match(data):
        return _from_workbook(data, source)
    if data.startswith(_GZIP):
        try:
            data = read_stream(gzip.GzipFile(fileobj=io.BytesIO(data)), source, limit=MAX_BYTES)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(message("patterns.damaged_gzip", source=source)) from error
    if picture.recognises(data):
        with blaming(source):
            return picture.read(data)
    text = decode(data, source)
    with blaming(source):
        pattern = formats.parse(text)
    # Without its comments, only the suffix tells Golly's plaintext from a board's rows.
    return replace(pattern, sheared=True) if _is_bare_plaintext(pattern, source) else pattern


def _is_bare_plaintext(pattern: Pattern, source: str) -> bool:
    return source.lower().endswith(".cells") and pattern.corner is None and pattern.unknown is None


def _from_workbook(data: bytes, source: str) -> Pattern:
    if source != _STANDARD_INPUT and Path(source).is_file():
        return _from_sheet(source, None)
    with TemporaryDirectory() as folder:  # a workbook is read back and forth, and a pipe is not
        copy = Path(folder, "workbook")
        copy.write_bytes(data)
        return _from_sheet(_Copy(copy, source), None)


def _from_sheet(path: PathLike, part: str | None) -> Pattern:
    from sheetlife.patterns.formats import workbook  # it brings the whole evaluator

    return workbook.read(path, part)
