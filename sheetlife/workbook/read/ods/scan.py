"""Takes the plain cells out of an .ods's XML with one regular expression, ahead of the parser.

Each run of them, which may be many rows, leaves one element in its place. Of the cells that differ
only in their formulas and numbers, the parser sees one. Whatever is of another form stays for it.
"""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, fromstring

import numpy as np

from sheetlife.formula.values import Floats, Ints
from sheetlife.workbook.read.escaping import XML, has_controls, names_another_encoding
from sheetlife.workbook.read.package import MAX_ELEMENT, Package

RUN = "run-of-cells"

_PIECE = 1 << 20
_ROW_END = b"</table:table-row>"
_ROOT = re.compile(rb"(?:<\?xml[^<]*)?<office:document-content( [^<>]*)>")
_TABLE_PREFIX = b'xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"'
_LOOKS = r'(?: table:(?:style|content-validation)-name="[^"]*+")*+'
_END = r" ?(?:/>|>(?:<text:p>[^<]*+</text:p>|<text:p/>)?+</table:table-cell>)"
_CELL = re.compile(
    rf'<table:table-cell{_LOOKS}(?: table:formula="of:=([^"]++)")?+(?:'
    rf' office:value-type="float" office:value="([-0-9.]{{1,30}}+)"'
    rf'(?: calcext:value-type="float")?+{_END}'
    rf'|((?: (?!table:formula)[\w:-]++="[^"]*+")*+{_END}))'
)
"""Its groups are the formula, and either a plain number or all the rest."""
_GROUPS = _CELL.groups + 1
_PLAIN_ROW = r'<table:table-row(?: table:style-name="[^"]*")?>'
_ROW_BREAK = re.compile(f"</table:table-row>{_PLAIN_ROW}")
_OPENS_A_ROW = re.compile(rf"{_PLAIN_ROW}\Z")
_SOME_FORMULA = ' table:formula=""'
_SOME_NUMBER = ' office:value-type="float" office:value="0"/>'


class Scanned(NamedTuple):
    """The cells that were taken out of one piece of the XML."""

    formulas: list[str]
    """As the XML spells them, without `of:=`. Empty for none."""
    numbers: Floats
    """Each cell's plain number, or else 0. It is to be added to its element's value."""
    shapes: Ints
    """For each cell, which of the elements it is."""
    elements: list[Element]
    breaks: list[int]
    """The cells that begin a row inside a run."""

    @staticmethod
    def nothing() -> "Scanned":
        return Scanned([], np.zeros(0), np.zeros(0, np.intp), [], [])

    def bounds(self, run: Element) -> list[int]:
        """Where each row of a run begins, and where the last ends."""
        start, end = int(run.attrib["start"]), int(run.attrib["end"])
        return [start, *self.breaks[bisect(self.breaks, start) : bisect(self.breaks, end)], end]

    def cells_of(self, row: Element, formula_key: str) -> Iterator[tuple[Element, str, float]]:
        """All the cells of one row, each with its formula and its plain number."""
        for child in row:
            if child.tag != RUN:
                yield child, child.get(formula_key, ""), 0
                continue
            for nth in range(*self.bounds(child)):
                formula = XML.undo(self.formulas[nth])
                yield self.elements[self.shapes[nth]], formula, self.numbers[nth]


class Scanner:
    """Gives the parser whole rows, so that the runs that it meets are those of `latest`."""

    def __init__(self, package: Package) -> None:
        self._package = package
        self._namespaces: str | None = None
        self.latest = Scanned.nothing()

    def chunks(self) -> Iterator[bytes]:
        """The XML with runs in place of cells, up to the first thing that is irregular."""
        chunks, held = self._package.chunks("content.xml", _PIECE), b""
        for chunk in chunks:
            rows, end, held = (held + chunk).rpartition(_ROW_END)
            shortened = self._shortened(rows + end) if end else b""
            if shortened is None or len(held) > MAX_ELEMENT // 4:
                held = rows + end + held
                break
            yield from filter(None, [shortened])
        yield from filter(None, [held])
        yield from chunks

    def _shortened(self, xml: bytes) -> bytes | None:
        start = 0
        if self._namespaces is None:
            root = _ROOT.match(xml)
            if not root or _TABLE_PREFIX not in root[1] or names_another_encoding(root[0]):
                return None
            self._namespaces, start = root[1].decode(errors="replace"), root.end()
        if _has_comments_or_namespaces(xml, start) or has_controls(xml):
            return None
        try:
            parts = _CELL.split(xml.decode())
            between = parts[::_GROUPS]
            breaks, ends = _breaks_and_ends(between)
            self.latest = self._scanned(*(parts[nth::_GROUPS] for nth in (1, 2, 3)), breaks=breaks)
        except (ValueError, ParseError):
            return None
        runs = (f'<{RUN} start="{a}" end="{b}"/>{between[b]}' for a, b in pairwise(ends))
        return (between[0] + "".join(runs)).encode()

    def _scanned(self, *columns: list[str | None], breaks: list[int]) -> Scanned:
        formulas, numbers, rests = columns
        keys = list(zip(map(bool, formulas), rests, strict=True))
        distinct = {key: nth for nth, key in enumerate(dict.fromkeys(keys))}
        cells = "".join(
            f"<table:table-cell{_SOME_FORMULA * has_formula}{rest or _SOME_NUMBER}"
            for has_formula, rest in distinct
        )
        return Scanned(
            [text or "" for text in formulas],
            np.array([float(text) if text else 0.0 for text in numbers]),
            np.fromiter(map(distinct.__getitem__, keys), np.intp, len(keys)),
            list(fromstring(f"<cells{self._namespaces}>{cells}</cells>")),
            breaks,
        )


def _has_comments_or_namespaces(xml: bytes, start: int) -> bool:
    has_comments = xml.find(b"!", start) >= 0 and xml.find(b"<!", start) >= 0  # the first is quick
    return has_comments or xml.find(b"xmlns", start) >= 0


def _breaks_and_ends(between: list[str]) -> tuple[list[int], list[int]]:
    """Of the texts between cells: those that only part two plain rows, and the others."""
    marks = [nth for nth, text in enumerate(between) if text or not nth]
    texts = [between[nth] for nth in marks]
    plain = {text for text in set(texts) if _ROW_BREAK.fullmatch(text)}
    opening = {text for text in set(texts) if _OPENS_A_ROW.search(text[-100:])}
    breaks = [
        nth
        for nth, before, own, after in zip(marks[1:], texts, texts[1:], texts[2:], strict=False)
        if own in plain and before in opening and after.startswith("</table:table-row>")
    ]
    return breaks, sorted(set(marks) - set(breaks))
