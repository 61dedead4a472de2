"""Watches a population on the plane, and has the fate proved once it begins to repeat."""

from itertools import pairwise

import numpy as np

from sheetlife.fates.future import Future
from sheetlife.fates.proof import prove
from sheetlife.life import PlaneColony
from sheetlife.life.tiles import LEAP, Ints, Tiles

STRIDE = 4 * LEAP
"""The generations from one look to the next."""

_SHORTEST_STRETCH = 20


def stride(tiles: Tiles) -> tuple[Tiles, Ints]:
    """The planes `STRIDE` generations on, and each one's populations on the way."""
    populations = []
    for _ in range(STRIDE // LEAP):
        tiles, some = tiles.leap()
        populations.append(some)
    return tiles, np.hstack(populations)


class Lookout:
    """Of one plane. It is shown every stride."""

    def __init__(self, population: int) -> None:
        self.populations = [population]
        self._changes = bytearray()  # modulo 256, which is enough for a hint
        self._failures = self._next_try = 0

    @property
    def generation(self) -> int:
        return len(self.populations) - 1

    def see(self, populations: Ints, tiles: Tiles, plane: int = 0) -> Future | None:
        """The future, as soon as it is proved."""
        recent = [self.populations.pop(), *populations.tolist()]
        self.populations += recent
        self._changes.extend([(after - before) % 256 for before, after in pairwise(recent)])
        if self.generation < self._next_try or not (hint := self._period()):
            return None
        future = prove(PlaneColony(tiles.rule, tiles.cells(plane)), hint)
        # Proofs that fail are tried ever more rarely, so that they never take most of the time.
        self._failures += 1
        self._next_try = self.generation + min(self._failures**2, self.generation // 4)
        return future

    def _period(self) -> int | None:
        """That of the longest stretch of latest changes which has come twice in a row."""
        changes, stretch, period = self._changes, _SHORTEST_STRETCH, None
        while stretch < len(changes):
            earlier = changes.rfind(changes[-stretch:], -2 * stretch, -1)
            if earlier >= 0:
                period = len(changes) - stretch - earlier
            stretch *= 2
        return period
