"""Random numbers that depend on the seed and the cell, and not on the order of computing."""

from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from sheetlife.formula.values import Floats, Ints

_Words = NDArray[np.uint64]


class Draws:
    """Counts the numbers that each cell of a batch has drawn, so that the next ones are new."""

    def __init__(self) -> None:
        self.times = 0
        """How often any cell has drawn."""
        self._counts: dict[tuple[int, int], int] = {}

    def next(self, occasion: str, rows: Ints, cols: Ints, count: int) -> Floats:
        """So many numbers from 0 up to 1 for each cell: (count, cells). A cell may come twice."""
        self.times += 1
        earlier = []
        for cell in zip(rows.tolist(), cols.tolist(), strict=True):
            earlier.append(self._counts.get(cell, 0))
            self._counts[cell] = earlier[-1] + 1
        digest = blake2b(occasion.encode(errors="replace"), digest_size=8).digest()
        state: _Words = np.frombuffer(digest, "<u8")
        for part in (rows, cols, np.array(earlier), np.arange(count)[:, None]):
            state = _mixed(state + part.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15))
        return (state >> np.uint64(11)) / 2.0**53


def _mixed(words: _Words) -> _Words:
    """The last step of the generator SplitMix64."""
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        words = (words ^ (words >> np.uint64(shift))) * np.uint64(factor)
    return words
