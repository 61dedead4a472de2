"""Turns runs such as `bo$2bo$3o` into cells, in linear time and a piece at a time."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from sheetlife.life import Board
from sheetlife.patterns import geometry

MAX_DIGITS = 9

_PIECE = re.compile(rb".{0,65536}\D")


def decode(body: bytes, frame: tuple[int, int]) -> tuple[Board, int]:
    """The cells, in a frame that grows if they overflow it, and how many rows the runs begin."""
    (height, width), row, col = frame, 0, 0
    live = []
    for tags, counts in _pieces(body):
        breaks = tags == ord("$")
        rows = row + np.cumsum(counts * breaks)
        along = col + np.cumsum(counts * ~breaks)
        ends = along - np.maximum.accumulate(along * breaks)
        row, col = int(rows[-1]), int(ends[-1])
        height = max(height, int(rows[~breaks].max(initial=-1)) + 1)
        width = max(width, int(ends.max()))
        geometry.require_room(height, width)
        alive = tags == ord("o")
        live.append(np.array([rows[alive], ends[alive] - counts[alive], ends[alive]], np.int32))

    # Mark where each live run begins and ends, then sweep through and switch at every mark.
    switches = np.zeros(height * width + 1, dtype=bool)
    for rows, starts, ends in live:
        switches[rows * width + starts] ^= True
        switches[rows * width + ends] ^= True
    np.logical_xor.accumulate(switches, out=switches)
    return switches[:-1].reshape(height, width), row + 1


def _pieces(body: bytes) -> Iterator[tuple[NDArray[np.uint8], NDArray[np.int64]]]:
    """The tag and the count of each run."""
    for piece in _PIECE.finditer(body):
        text = np.frombuffer(piece[0], np.uint8)
        places = np.flatnonzero((text < ord("0")) | (text > ord("9")))
        digits = np.diff(places, prepend=-1) - 1
        counts = (digits == 0).astype(np.int64)
        for power in range(int(digits.max())):
            longer = np.flatnonzero(digits > power)
            counts[longer] += (text[places[longer] - 1 - power] - ord("0")) * np.int64(10**power)
        yield text[places], counts
