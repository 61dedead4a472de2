"""Finds boards that have no predecessor, or proves that a universe has none."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from sheetlife.errors import InputError
from sheetlife.feedback import Progress, no_progress
from sheetlife.life import Board, Colony, Rule, Universe
from sheetlife.life.arguments import require_kind, whole_number
from sheetlife.life.fate import FateWatch
from sheetlife.messages import message
from sheetlife.search.counting.enumeration import MAX_ENUMERATED, enumerate_orphans
from sheetlife.search.effort import TIME_LIMIT, Effort, GaveUpError, generator
from sheetlife.search.outcomes import Found, Impossible, Outcome, Undecided
from sheetlife.search.problem import MAX_STEPS, Problem, numbered
from sheetlife.search.solver import require_solver
from sheetlife.search.window import Window, whole

_BUDGET = 20_000
"""Conflicts for one question to the solver."""
_QUICK_TRIES = 6
"""Figures to build before the slower ways, which can also prove that there is no orphan."""
_FILLINGS = 30
"""Soups to try around each figure."""
_MAX_GATES = 5000
"""In the formula for the boards that live long enough."""


def find_orphan(
    universe: Universe,
    *,
    lives: int | None = None,
    open_edges: bool = False,
    seed: int = 0,
    time_limit: float | None = TIME_LIMIT,
    progress: Progress = no_progress,
) -> Outcome:
    """A board that is proved to have no predecessor, and is still alive in generation `lives`.

    With `open_edges` it is a Garden of Eden: nothing on the infinite plane leads to it.
    """
    effort, rng = Effort(time_limit, progress), generator(seed)
    lives = _checked_request(universe, lives)
    require_solver()
    try:
        board = _OrphanSearch(universe, lives, open_edges, rng, effort).orphan()
    except GaveUpError as stop:
        return Undecided(stop.reason)
    return Impossible() if board is None else Found(Colony(universe, board))


def count_orphans(
    universe: Universe,
    *,
    lives: int | None = None,
    open_edges: bool = False,
    time_limit: float | None = TIME_LIMIT,
    progress: Progress = no_progress,
) -> int | Undecided:
    """How many boards `find_orphan` could give, in a universe of up to 25 cells."""
    effort = Effort(time_limit, progress)
    lives = _checked_request(universe, lives)
    try:
        return int(np.count_nonzero(enumerate_orphans(universe, lives, open_edges, effort).orphans))
    except GaveUpError as stop:
        return Undecided(stop.reason)


def alive_in(generation: int, colony: Colony, effort: Effort) -> bool:
    """Whether any cell is alive then. A game that has begun to repeat is not played on."""
    watch = FateWatch(colony.universe)
    alive: list[bool] = []
    boards = colony.universe.history(colony.board)
    while len(alive) <= generation and not watch.ended:
        effort.tick()
        watch.see(board := next(boards))
        alive.append(bool(board.any()))
    _, since, period = watch.fate
    if since is not None and period:
        generation = since + (generation - since) % period
    return alive[generation]


def _checked_request(universe: Universe, lives: int | None) -> int | None:
    require_kind(universe, Universe, "universe")
    if lives is not None and (lives := whole_number(lives, "lives")) < 0:
        raise InputError(message("search.bad_generation", generation=lives))
    return lives


def _always_has_parents(rule: Rule, open_edges: bool) -> bool:
    """Whether one input can always be set last, to give the result that is wanted.

    That is the cell itself, if the rule reads nothing else. With open edges it may also be the
    last neighbour in reading order, if the rule turns on the parity of the count.
    """
    table = rule.table
    keeps_or_flips = (table == table[:, :1]).all() and table[0, 0] != table[1, 0]
    return bool(keeps_or_flips or (open_edges and (table[:, 1:] != table[:, :-1]).all()))


class _OrphanSearch:
    """Three ways to an orphan, in turns: build one, try all boards, or list the long-lived."""

    def __init__(
        self,
        universe: Universe,
        lives: int | None,
        open_edges: bool,
        rng: np.random.Generator,
        effort: Effort,
    ) -> None:
        self._universe, self._lives, self._open_edges = universe, lives, open_edges
        self._rng, self._effort = rng, effort
        self._blank = self._problem(universe.empty())

    def orphan(self) -> Board | None:
        """None if it is proved that there is none."""
        if _always_has_parents(self._universe.rule, self._open_edges):
            return None
        survivors = self._survivors()
        for turn in count(1):
            if (figure := self._impossible_figure(longest=400 * turn)) is not None:
                for board in self._fillings(*figure):
                    if self._lasts(board):
                        return board
            if turn < _QUICK_TRIES:
                continue
            if self._universe.rows * self._universe.cols <= MAX_ENUMERATED:
                enumerated = enumerate_orphans(
                    self._universe, self._lives, self._open_edges, self._effort
                )
                return enumerated.drawn(self._rng) if enumerated.orphans.any() else None
            try:
                if (survivor := next(survivors)) is not None:
                    return survivor
            except StopIteration:
                break
        return None

    def _problem(self, board: Board) -> Problem:
        return Problem.of(Colony(self._universe, board), open_edges=self._open_edges)

    def _lasts(self, board: Board) -> bool:
        lives = self._lives
        return lives is None or alive_in(lives, Colony(self._universe, board), self._effort)

    def _is_orphan(self, board: Board) -> bool:
        return whole(self._problem(board), self._effort).solver.solve() is False

    def _impossible_figure(self, longest: int) -> tuple[Board, Board] | None:
        """Cells that cannot come about together: which of them are alive, and which they are.

        From the middle outwards, each cell gets the state that the solver finds harder to explain,
        until it proves that one cannot be explained at all.
        """
        problem, rng, effort = self._blank, self._rng, self._effort
        window, chosen = Window(problem, effort, fixed_target=False), {}
        # Leaning towards the state that the rule seldom gives brings the end sooner.
        rare = bool(_share_alive(self._universe.rule) < 0.5)
        lean = {rare: rng.choice([1, 3, 3, 6]), not rare: 1}
        for cell in _spiral(problem, rng)[:longest]:
            window.add([cell])
            hardness = {}
            for alive in (rare, not rare):
                before = effort.conflicts
                if window.solver.solve([window.state(1, cell, alive)], _BUDGET) is False:
                    chosen[cell] = alive
                    living = problem.mask(cell for cell in chosen if chosen[cell])
                    return problem.in_box(living), problem.in_box(problem.mask(chosen))
                hardness[alive] = (effort.conflicts - before + rng.random()) * lean[alive]
            chosen[cell] = max(hardness, key=hardness.__getitem__)
            window.solver.add([[window.state(1, cell, chosen[cell])]])
        return None

    def _fillings(self, living: Board, figure: Board) -> Iterator[Board]:
        """The figure alone, and then in ever wider soups, one of which may keep it alive."""
        yield living
        reach = figure
        for _ in range(0 if figure.all() else _FILLINGS):
            reach = reach | (self._universe.count_neighbours(reach) > 0)
            soup = self._rng.random(figure.shape) < self._rng.uniform(0.2, 0.8)
            yield living | (soup & reach & ~figure)

    def _survivors(self) -> Iterator[Board | None]:
        """Has the solver list the boards that live long enough, and tests each for a predecessor.

        It yields an orphan, or None to give way. It ends when no such board is left.
        """
        universe, effort = self._universe, self._effort
        cells = range(universe.rows * universe.cols)
        # Where nothing comes of nothing, a board that lives long is alive all the way there.
        steps = min(self._lives or 0, _MAX_GATES // len(cells), MAX_STEPS)
        if not steps or (steps != self._lives and universe.rule.lives(False, 0)):
            while True:
                yield None
        game = Problem.of(Colony(universe, universe.empty()), steps)
        window = Window(game, effort, fixed_target=False)
        window.add(cells)
        window.solver.add([[window.literal(steps, cell) for cell in cells]])
        for number in count(1):
            verdict = window.solver.solve(conflicts=_BUDGET)
            if verdict is False:
                return
            if verdict:
                board = window.board()
                if self._lasts(board) and self._is_orphan(board):
                    yield board
                window.solver.add([[-window.state(0, cell, board.flat[cell]) for cell in cells]])
            if not verdict or number * len(cells) % 1000 < len(cells):
                yield None


def _share_alive(rule: Rule) -> float:
    """The share of all neighbourhoods that leave a cell alive."""
    counts = np.bitwise_count(np.arange(1 << rule.grid.degree))
    return float(rule.table[:, counts].mean())


def _spiral(problem: Problem, rng: np.random.Generator) -> list[int]:
    """The cells of the box, roughly by their distance from its middle."""
    cells = np.array(numbered(problem.cared))
    rows, cols = np.divmod(cells, problem.universe.cols)
    distances = np.hypot(rows - rows.mean(), cols - cols.mean()) + rng.random(len(cells))
    spiral: list[int] = cells[distances.argsort()].tolist()
    return spiral
