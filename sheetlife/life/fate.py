"""How a game ends: nothing is alive, nothing changes, or an earlier board recurs exactly."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from sheetlife.life.universe import Board, Universe

FateKind: TypeAlias = Literal["extinct", "stable", "periodic", "settled", "growing", "undecided"]
"""Only a colony on the plane can be settled or growing."""


class Fate(NamedTuple):
    """How a game ended, and when."""

    kind: FateKind = "undecided"
    since: int | None = None
    """The first generation of that state or cycle."""
    period: int | None = None
    """1 for a board that is extinct or stable."""


class FateWatch:
    """Is shown each generation in turn. It keeps a 128-bit digest of each, not the board."""

    def __init__(self, universe: Universe) -> None:
        self.fate = Fate()
        self._emptiness_lasts = not universe.rule.fills_emptiness
        self._seen: dict[bytes, int] = {}

    @property
    def ended(self) -> bool:
        """Whether the fate is known."""
        return self.fate.kind != "undecided"

    def see(self, board: Board) -> None:
        """Take the next generation into account."""
        if self.ended:
            return
        generation = len(self._seen)
        digest = blake2b(np.packbits(board).tobytes(), digest_size=16).digest()
        since = self._seen.setdefault(digest, generation)
        if self._emptiness_lasts and not board.any():
            self.fate = Fate("extinct", generation, 1)
        elif period := generation - since:
            self.fate = Fate("stable" if period == 1 else "periodic", since, period)


def fate_within(universe: Universe, boards: Iterable[Board]) -> Fate:
    """The fate, as far as these first generations show it."""
    watch = FateWatch(universe)
    for board in boards:
        watch.see(board)
    return watch.fate
