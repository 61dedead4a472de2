"""Takes live cells out of a predecessor: debris, then by a sparse guess, then tile by tile.

The slow ways yield each better board as they find it, so that a time limit loses nothing.
"""

from collections.abc import Iterator
from itertools import count, product

import numpy as np

from sheetlife.life import Board
from sheetlife.search.effort import Effort
from sheetlife.search.guessing import guess, scattered
from sheetlife.search.problem import Problem, numbered
from sheetlife.search.window import Layers, Window, layers_from

_TILE = 5
_QUICK, _THOROUGH = 25, 80
"""The most tiles that a board may cover, and still be thinned without being asked."""
_MAX_STEPS = 5
"""Further back, a window around one tile is too deep to be solved cheaply."""
_BUDGET = 400
"""Conflicts for one try at thinning a tile, at first."""
_FEW = 20
"""Live cells that the solver thins as well as a guess would."""
_ROUNDS = 60
_MAX_TOTALIZER = 500_000
"""Cells times live cells, past which a totalizer is too large."""


def tidied(
    problem: Problem, board: Board, rng: np.random.Generator, effort: Effort
) -> Iterator[Board]:
    """What every answer gets: its debris goes, and a small one is thinned while it is bulky."""
    board = _without_debris(problem, board, effort)
    yield board
    thorough = problem.steps > 1
    largest = _THOROUGH if thorough else _QUICK
    if len(problem.tiles(board, _TILE)) > largest or problem.steps > _MAX_STEPS:
        return
    board = _sparser(problem, board, problem.widened(board, 2), rng, effort)
    yield board
    for shift in range(_TILE if thorough else 1):
        for thinner in _thinned(problem, board, _BUDGET * (shift + 1), 2 * shift % _TILE, effort):
            board = thinner
            yield board
        if board.sum() <= 2 * problem.target.sum():
            return


def _without_debris(problem: Problem, board: Board, effort: Effort) -> Board:
    """The board without those cells that the simulator shows to be of no use."""
    near = problem.widened(problem.mistakes(problem.universe.empty()), problem.steps)
    board = _without(problem, board, ~near, effort)
    for row, col in product(range(3), repeat=2):
        far_apart = problem.universe.empty()
        far_apart[row::3, col::3] = True
        board = _without(problem, board, far_apart, effort)
    return board


def _without(problem: Problem, board: Board, cells: Board, effort: Effort) -> Board:
    """Kill the cells, but for those whose loss is felt."""
    doomed = board & cells
    while doomed.any() and (wrong := problem.mistakes(board & ~doomed)).any():
        effort.tick()
        doomed &= ~problem.widened(wrong, problem.steps)
    return board & ~doomed


def _sparser(
    problem: Problem, board: Board, free: Board, rng: np.random.Generator, effort: Effort
) -> Board:
    """Guess the `free` cells afresh, expecting few alive. A guess sees further than a tile."""
    if board.sum() <= _FEW:
        return board
    step = problem.ending_at(1, problem.universe.step(board))
    prior = scattered(problem.universe.grid, rng.uniform(0.05, 0.2))
    guessed = guess(step, board, free, prior, _ROUNDS, rng, effort)
    return guessed if guessed.sum() < board.sum() and not step.mistakes(guessed).any() else board


def _thinned(
    problem: Problem, board: Board, budget: int, shift: int, effort: Effort
) -> Iterator[Board]:
    """Ask for fewer live cells around each tile in turn, while the rest stays as it is."""
    layers = layers_from(problem, board)
    tiles = problem.tiles(board, _TILE, shift)
    for done, tile in enumerate(tiles):
        effort.report(done, len(tiles))
        for _ in thinned_around(problem, layers, tile, budget, effort):
            yield layers[0].reshape(board.shape).copy()


def thinned_around(
    problem: Problem,
    layers: Layers,
    tile: list[int],
    budget: int,
    effort: Effort,
    wish: dict[int, bool] | None = None,
) -> Iterator[None]:
    """Changes the layers, and yields each time. A `wish` for some cells' states is met first."""
    window = Window(problem, effort)
    window.add(problem.around(problem.around(tile)))
    pins = window.pins(layers, pending=set())
    window.solver.add([[pin] for pin in pins])
    pinned = {abs(pin) for pin in pins}
    free = [cell for cell in sorted(window.first_cells()) if window.literal(0, cell) not in pinned]
    if wish:
        near = problem.around(window.sites)
        window.solver.add([[window.state(0, it, wish[it])] for it in wish if it in near])
        if not window.solver.solve(conflicts=budget):
            return
        window.read_into(layers)
        yield
    more_than = window.totalizer(free, most=int(layers[0, free].sum()))
    while (alive := layers[0, free].sum()) and window.solver.solve([-more_than[alive - 1]], budget):
        window.read_into(layers)
        yield


def minimised(
    problem: Problem, board: Board, work: float, rng: np.random.Generator, effort: Effort
) -> Iterator[tuple[Board, bool]]:
    """Ever smaller boards, each with whether it is proved that none is smaller.

    Guessing, thinning and the search for a proof take turns, until so much `work` is done.
    """
    last, budget = effort.work + work, _BUDGET
    proof = _MinimumProof(problem, effort)
    for turn in count(1):
        before = effort.work
        for tile in problem.tiles(board, 3 * _TILE, int(rng.integers(3 * _TILE))):
            board = _sparser(
                problem, board, problem.widened(problem.mask(tile), _TILE), rng, effort
            )
            yield board, False
        for thinner in _thinned(problem, board, budget, turn % _TILE, effort):
            board = thinner
            yield board, False
        effort.report_time()
        until = min(last, effort.work + max(effort.work - before, budget))
        while (smaller := proof.below(int(board.sum()), until)) is not None:
            board = smaller
            yield board, False
        if proof.complete or effort.work >= last:
            yield board, proof.complete and not problem.is_fenced_in(proof.sites)
            return
        budget += _BUDGET // 2


class _MinimumProof:
    """Looks for smaller boards in a window that pins nothing, and so can prove that there is none.

    It starts around the pattern, and takes in other sites only when a solution goes wrong there.
    """

    def __init__(self, problem: Problem, effort: Effort) -> None:
        self.complete = False
        self._problem, self._effort = problem, effort
        self._window = Window(problem, effort)
        self._more_than: list[int] = []
        self._missing = problem.widened(problem.mistakes(problem.tied(problem.universe.empty())), 2)

    @property
    def sites(self) -> set[int]:
        return self._window.sites

    def below(self, population: int, until: float) -> Board | None:
        """A predecessor with fewer live cells, if one is found before the work reaches `until`."""
        problem, window = self._problem, self._window
        sure = int(problem.tied(problem.universe.empty()).sum())
        population -= sure  # the given cells have no variables to be counted
        self.complete = population == 0
        while not self.complete:
            if self._missing.any():
                if (len(window.sites) + self._missing.sum()) * population > _MAX_TOTALIZER:
                    return None
                window.add(numbered(self._missing))
                self._more_than = window.totalizer(sorted(window.first_cells()), most=population)
                self._missing = np.zeros_like(self._missing)
            fewer = [-literal for literal in self._more_than[population - 1 : population]]
            verdict = window.solver.solve(fewer, until - self._effort.work)
            if verdict is None:
                return None
            self.complete = not verdict
            if verdict:
                board = window.board()
                self._missing = problem.widened(problem.mistakes(board), problem.steps + 1)
                if not self._missing.any():
                    return board
        return None
