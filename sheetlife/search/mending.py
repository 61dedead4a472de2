"""Puts a wrong board right, tile by tile, in windows that grow only where they have to.

A tile is solved with the cells around it pinned as they stand. If that cannot be done, the solver
names the pins that are to blame, and the window grows over those. If it blames none, the window
is impossible in itself, and that is a proof for the whole board.
"""

import numpy as np

from sheetlife.life import Board
from sheetlife.search.effort import Effort
from sheetlife.search.problem import Problem
from sheetlife.search.window import Layers, Window, layers_from

TILE = 5


class NoPredecessorError(Exception):
    """Unwinds a search that has found sites which contradict each other."""

    def __init__(self, window: Window) -> None:
        self.problem, self.sites = window.problem, window.sites


def mend(
    problem: Problem,
    board: Board,
    patience: float,
    rng: np.random.Generator,
    effort: Effort,
    *,
    failures: float = np.inf,
) -> Board:
    """The board with no mistakes, unless some tile needs more than `patience` conflicts.

    Such a tile is passed over, and after so many `failures` all the rest are.
    """
    layers = layers_from(problem, board)
    tiles = problem.tiles(problem.widened(problem.mistakes(board)), TILE, int(rng.integers(TILE)))
    pending = {cell for tile in tiles for cell in tile}
    for done, tile in enumerate(tiles):
        effort.report(done, len(tiles))
        if _mend_tile(problem, layers, tile, pending, patience, effort):
            pending.difference_update(tile)
        elif (failures := failures - 1) <= 0:
            break
    return layers[:1].reshape(board.shape)


def _mend_tile(
    problem: Problem,
    layers: Layers,
    tile: list[int],
    pending: set[int],
    patience: float,
    effort: Effort,
) -> bool:
    window, last = Window(problem, effort), effort.conflicts + patience
    window.add(tile)
    while True:
        pins = window.pins(layers, pending)
        verdict = window.solver.solve(reversed(pins), last - effort.conflicts)
        if verdict is None:
            return False
        if verdict:
            window.read_into(layers)
            return True
        blamed = sorted(window.solver.core(), key=abs)
        if not blamed:
            raise NoPredecessorError(window)
        # Releasing only the oldest pins, which lie nearest the tile, keeps the window compact.
        released = [pins[pin] for pin in blamed[: len(blamed) // 3 + 1]]
        window.add(problem.around(released) - pending)
