"""Puts a wrong board right, tile by tile, in windows that grow only where they have to.

A tile is solved with the cells around it pinned as they stand. If that cannot be done, the window
grows over the pins in the solver's unsat core. If the core is empty, the window is impossible in
itself, and that is a proof for the whole board.
"""

import numpy as np

from sheetlife.life import Board
from sheetlife.search.effort import Effort
from sheetlife.search.problem import Problem, numbered
from sheetlife.search.window import Layers, NoPredecessorError, Window, layers_from

_SMALL_TILE, _LARGE_TILE = 5, 8
"""Large tiles overlap less, but are harder and leave more live cells."""
_MANY = 500
"""Sites to mend, past which large tiles pay, if there is only one step."""


class Mender:
    """Holds every generation of a board that is right but for its `pending` sites."""

    def __init__(
        self, problem: Problem, layers: Layers, wrong: Board, effort: Effort, *, guided: bool
    ) -> None:
        """If the layers are a good guess, the solver is `guided` by them."""
        self._guided = guided
        self._problem, self._layers, self._effort = problem, layers, effort
        # Near a good guess nothing but the mistakes may give way, so that no new ones arise.
        self.pending = set(numbered(wrong if guided else problem.widened(wrong)))

    @property
    def board(self) -> Board:
        """The first generation, as it stands."""
        return self._layers[:1].reshape(self._problem.universe.shape)

    def mend(self, budget: float, failures: int, rng: np.random.Generator) -> None:
        """Pass over a tile that needs more than `budget` conflicts; stop after so many such."""
        broad = self._problem.steps == 1 and len(self.pending) > _MANY
        side = _LARGE_TILE if broad else _SMALL_TILE
        tiles = self._problem.tiles(self._problem.mask(self.pending), side, int(rng.integers(side)))
        for done, tile in enumerate(tiles):
            self._effort.report(done, len(tiles))
            if self._mend_tile(tile, budget):
                self.pending.difference_update(tile)
            elif not (failures := failures - 1):
                return

    def _mend_tile(self, tile: list[int], budget: float) -> bool:
        window, last = Window(self._problem, self._effort), self._effort.conflicts + budget
        window.add(tile)
        while True:
            pins = window.pins(self._layers, self.pending)
            if self._guided:
                window.prefer(self._layers)
            verdict = window.solver.solve(reversed(pins), last - self._effort.conflicts)
            if verdict is None:
                return False
            if verdict:
                window.read_into(self._layers)
                return True
            blamed = sorted(window.solver.unsat_core(), key=abs)
            if not blamed:
                raise NoPredecessorError(self._problem, window.sites)
            # Releasing only the oldest pins, which lie nearest the tile, keeps the window compact.
            released = [pins[pin] for pin in blamed[: len(blamed) // 3 + 1]]
            window.add(self._problem.around(released) - self.pending)


def mended(
    problem: Problem,
    board: Board,
    budget: float,
    failures: int,
    rng: np.random.Generator,
    effort: Effort,
    *,
    guided: bool = False,
) -> Board:
    """A board with no more mistakes than this one, and with none if no tile was passed over."""
    board = problem.tied(board)
    layers, wrong = layers_from(problem, board), problem.mistakes(board)
    mender = Mender(problem, layers, wrong, effort, guided=guided)
    mender.mend(budget, failures, rng)
    return problem.better(mender.board, board)
