"""The apgcode, by which Catagolue and LifeWiki know an object: `xs4_33` is the block.

`xs` and the population begin a still life, `xp` and the period an oscillator, and `xq` a spaceship.
The rest draws it in strips of five rows, a character for each column, with `z` between the strips.
Of all its phases and orientations, the shortest drawing is taken, and then the first by alphabet.
"""

import re
from collections.abc import Sequence
from string import ascii_lowercase, digits

import numpy as np

from sheetlife.life.grid import Grid
from sheetlife.life.shapes import Shape, places_of
from sheetlife.life.tiles import Ints

APGCODE = re.compile(r"x(?P<kind>[spq])(?P<number>[0-9]{1,9})_(?P<cells>(?:[0-9a-xz]|y[0-9a-z])++)")

_DIGITS = digits + ascii_lowercase
_STRIP = 5
_GAPS = {1: "0", 2: "w", 3: "x"} | {4 + n: f"y{digit}" for n, digit in enumerate(_DIGITS)}
"""How a run of empty columns is written."""
_LENGTHS = {text: length for length, text in _GAPS.items()}


def apgcode(phases: Sequence[Shape], moves: bool, grid: Grid) -> str:
    """The code of the object that goes through these phases."""
    drawings = [
        _drawn(places @ np.transpose(orientation))
        for places in map(places_of, phases)
        for orientation in grid.orientations
    ]
    period = len(phases)
    prefix = f"xq{period}" if moves else f"xp{period}" if period > 1 else f"xs{len(phases[0])}"
    return f"{prefix}_{min(drawings, key=lambda drawing: (len(drawing), drawing))}"


def places_in(code: str) -> Ints:
    """The live cells that a code draws, as rows of (row, sheared column)."""
    places = []
    for strip, columns in enumerate(re.findall("(?:^|z)((?:y.|[^z])*)", code.partition("_")[2])):
        col = 0
        for column in re.findall("y?.", columns):
            bits = 0 if column in _LENGTHS else _DIGITS.index(column)
            places += [(strip * _STRIP + row, col) for row in range(_STRIP) if bits >> row & 1]
            col += _LENGTHS.get(column, 1)
    return np.array(places, np.int64).reshape(-1, 2)


def _drawn(places: Ints) -> str:
    rows, cols = (places - places.min(axis=0)).T
    strips = np.zeros((rows.max() // _STRIP + 1, cols.max() + 1), np.int64)
    np.add.at(strips, (rows // _STRIP, cols), 1 << rows % _STRIP)
    text = "z".join("".join(_DIGITS[it] for it in strip).rstrip("0") for strip in strips.tolist())
    return re.sub(f"0{{1,{max(_GAPS)}}}", lambda gap: _GAPS[len(gap[0])], text)
