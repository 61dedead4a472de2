"""Life 1.05, blocks of `*` and `.` at given places, and Life 1.06, a live cell a line."""

import re
from array import array

import numpy as np

from sheetlife.errors import InputError
from sheetlife.messages import message
from sheetlife.patterns import geometry, golly
from sheetlife.patterns.complaints import blaming, excerpt, line_number
from sheetlife.patterns.formats import marks
from sheetlife.patterns.pattern import Habitat, Pattern

_VERSION = re.compile(r"^[ \t]*+#[ \t]*+Life[ \t]*+1\.0([56])", re.MULTILINE | re.IGNORECASE)
_BLOCK = re.compile(r"^[ \t]*+#P[ \t]++-?[0-9]++[ \t]++-?[0-9]++\s++[.*]++$", re.MULTILINE)
_PLACE = re.compile(r"([-+]?[0-9]{1,18})[\s,;]++([-+]?[0-9]{1,18})")
_RULE = re.compile(r"#R\s++(\S*[^-\d\s].*)", re.IGNORECASE)
_ROW = re.compile(f"[{re.escape(marks.LIVE)}.]++")


def recognises(text: str) -> bool:
    """By its version line, or by a `#P` block."""
    return bool(_VERSION.search(text) or _BLOCK.search(text))


def read(text: str) -> Pattern:
    """The live cells, under the rule of a `#R` line."""
    version = _VERSION.search(text)
    in_blocks = not version or version[1] == "5"
    title_lines = text.count("\n", 0, version.start()) if version else 0
    rows, cols, habitat = array("q"), array("q"), Habitat()
    top = left = 0
    for number, line in enumerate(map(str.strip, text.split("\n")), start=1):
        if number <= title_lines:
            continue
        if rule := _RULE.match(line):
            with blaming(line_number(number)):
                habitat = golly.parse_habitat(rule[1])
        elif in_blocks and line.split()[:1] == ["#P"]:
            top, left = _place(line[2:].strip() or "0 0", number)
        elif line.startswith("#") or not line:  # as in Golly, an empty line is no row
            continue
        elif in_blocks:
            if not _ROW.fullmatch(line):
                raise InputError(message("formats.not_a_row", line=number, text=excerpt(line)))
            live = [left + col for col, mark in enumerate(line) if mark != "."]
            rows.extend([top] * len(live))
            cols.extend(live)
            top += 1
        else:
            row, col = _place(line, number)
            rows.append(row)
            cols.append(col)
    cells = geometry.scattered(np.array(rows, np.intp), np.array(cols, np.intp))
    return golly.placed(cells, habitat, (min(rows, default=0), min(cols, default=0)))


def _place(text: str, line: int) -> tuple[int, int]:
    """The row and the column of `x y`."""
    if match := _PLACE.fullmatch(text):
        return int(match[2]), int(match[1])
    raise InputError(message("formats.not_a_place", line=line, text=excerpt(text)))
