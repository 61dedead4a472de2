"""Which way of searching to try when. Each gets a larger budget in every turn, so none is starved.

A way is a generator. It yields None after each turn in vain and a board on success, and raises
`NoPredecessorError` on a proof, so that several can take turns.
"""

from collections.abc import Generator
from contextlib import closing, suppress
from itertools import count
from typing import TypeAlias

import numpy as np

from sheetlife.life import Board
from sheetlife.search.effort import Effort, TooLargeError
from sheetlife.search.finding.chains import chains, own_past
from sheetlife.search.finding.mending import mended
from sheetlife.search.finding.repairing import Repairer
from sheetlife.search.guessing import MAX_GUESSED, guess, scattered
from sheetlife.search.problem import Problem, numbered
from sheetlife.search.window import NoPredecessorError, Window

_Way: TypeAlias = Generator[Board | None, None, None]

_BUDGET = 2000
"""The conflicts that a tile may take in the first turn, for each step."""
_GROWTH = 1.4
_SMALL = 700
"""A problem with no more sites than this is also tried as one formula."""
_TINY = 200
"""With no more gates than this, one formula is quicker than any chain."""
_CROWDED = 0.06
"""On a larger board with a greater share of cells to explain, guessing first is quicker."""
_QUICK_ROUNDS, _SLOW_ROUNDS = 40, 350
_LEAST_DENSITY, _MOST_DENSITY = 0.3, 0.5
"""A guess expects a parent as dense as its child, within these. A thinner one has more mistakes."""
_QUICK_DENSITIES = _LEAST_DENSITY, _MOST_DENSITY, 0.4
"""What a sparse guess cannot explain, a dense one around that place mostly can."""
_FEW_MISTAKES = 6
"""With more, another quick guess is not worth its time."""
_GOOD_GUESS = 0.03
"""The most mistakes in one, as a share of the cells."""
_NEAR = 10
"""How far around a mistake the cells are guessed afresh."""
_SUSPECTED = 11
"""How far around a mistake a proof is sought at first."""


def search(problem: Problem, rng: np.random.Generator, effort: Effort) -> Board:
    """A board that leads to the target. It ends only with that, a proof, or a `GaveUpError`."""
    if problem.steps > 1 and (board := own_past(problem, effort)) is not None:
        return board
    # With no parent there is no longer chain either, and that is far easier to prove.
    with closing(_one_step(problem.ending_at(problem.steps, problem.target), rng, effort)) as way:
        parent = next(board for board in way if board is not None)
    if problem.steps == 1:
        return parent
    together = _deepening(problem, rng, effort)
    if len(problem.sites) * problem.steps <= _TINY and (board := next(together)) is not None:
        return board
    with closing(chains(problem, rng.spawn(1)[0], effort)) as way:
        while (board := next(way)) is None:
            with suppress(TooLargeError):
                if (board := next(together, None)) is not None:
                    break
    return board


def _one_step(problem: Problem, rng: np.random.Generator, effort: Effort) -> _Way:
    """The solver alone where cells are few, and a guess that it mends where they are many."""
    board, entire = _settled_part(problem), _entire(problem, effort)
    if entire or problem.mistakes(board).mean() <= _CROWDED:
        board = _solved(problem, board, entire, 0, rng, effort)
    for least_density in _QUICK_DENSITIES:
        board = _guessed_near_mistakes(problem, board, _QUICK_ROUNDS, least_density, rng, effort)
        board = _mended_guess(problem, board, _BUDGET, rng, effort)
        yield _if_right(problem, board)
        if problem.mistakes(board).sum() > _FEW_MISTAKES:
            break
    _seek_proof(problem, board, 0, rng, effort)
    board = _guessed_near_mistakes(problem, board, _SLOW_ROUNDS, _LEAST_DENSITY, rng, effort)
    with Repairer(problem, effort) as repairer:
        for turn in count(1):
            budget = _BUDGET * _GROWTH ** (turn / 2)
            board = _mended_guess(problem, board, budget, rng, effort)
            yield _if_right(problem, board)
            board = repairer.repaired(board, turn - 1, rng)
            yield _if_right(problem, board)
            if entire:
                board = _solved(problem, board, entire, turn, rng, effort)
            else:
                _seek_proof(problem, board, turn, rng, effort)


def _deepening(problem: Problem, rng: np.random.Generator, effort: Effort) -> _Way:
    """The last 2 steps, then 4, 8 and so on, since most chains that end at all end soon."""
    steps = 2
    while steps < problem.steps:
        for board in _at_once(problem.ending_at(problem.steps, problem.target, steps), rng, effort):
            if board is not None:
                break
            yield None
        steps *= 2
    yield from _at_once(problem, rng, effort)


def _at_once(problem: Problem, rng: np.random.Generator, effort: Effort) -> _Way:
    """All the steps together. Given time, this settles any problem whose formula is in bounds."""
    board, entire = _settled_part(problem), _entire(problem, effort)
    for turn in count():
        board = _solved(problem, board, entire, turn, rng, effort)
        yield _if_right(problem, board)


def _solved(
    problem: Problem,
    board: Board,
    entire: Window | None,
    turn: int,
    rng: np.random.Generator,
    effort: Effort,
) -> Board:
    """One turn of the solver alone: in tiles, and then on the `entire` problem or a hard part."""
    budget = _BUDGET * problem.steps * _GROWTH**turn
    board = mended(problem, board, budget, 1 if entire else 3, rng, effort)
    if not entire:
        _seek_proof(problem, board, turn, rng, effort)
    elif problem.mistakes(board).any() and _holds(entire, problem.sites, 40 * budget, effort):
        return entire.board()
    return board


def _seek_proof(
    problem: Problem, board: Board, turn: int, rng: np.random.Generator, effort: Effort
) -> None:
    """Try the cells around one mistake, which is most likely one where there are many."""
    if mistakes := numbered(problem.mistakes(board)):
        suspects = problem.widened(problem.mask([rng.choice(mistakes)]), _SUSPECTED + turn // 3)
        conflicts = 30 * _BUDGET * _GROWTH**turn / problem.steps**2
        _holds(Window(problem, effort), numbered(suspects), conflicts, effort)


def _holds(window: Window, sites: list[int], conflicts: float, effort: Effort) -> bool:
    """Try sites with nothing pinned: a proof comes sooner so than in a window that grows."""
    effort.report_time()
    window.add(sites)
    verdict = window.solver.solve(conflicts=conflicts)
    if verdict is False:
        raise NoPredecessorError(window.problem, window.sites)
    return bool(verdict)


def _guessed_near_mistakes(
    problem: Problem,
    board: Board,
    rounds: int,
    least_density: float,
    rng: np.random.Generator,
    effort: Effort,
) -> Board:
    """The board with all that lies near a mistake guessed afresh, if that makes it no worse."""
    free = problem.widened(problem.mistakes(board), _NEAR)
    if free.mean() > 0.5 and free.size <= MAX_GUESSED:
        free[:] = True  # islands of an old guess would only be in the way
    if not 0 < free.sum() <= MAX_GUESSED:
        return board
    density = np.clip(problem.target[free].mean(), least_density, _MOST_DENSITY)
    prior = scattered(problem.universe.grid, density)
    return problem.better(guess(problem, board, free, prior, rounds, rng, effort), board)


def _mended_guess(
    problem: Problem, board: Board, budget: float, rng: np.random.Generator, effort: Effort
) -> Board:
    """A poor guess is no guide, and a board too large to guess has had none."""
    is_good = problem.mistakes(board).mean() <= _GOOD_GUESS
    return mended(problem, board, budget, 3, rng, effort, guided=bool(is_good))


def _settled_part(problem: Problem) -> Board:
    """A start that explains the still lifes and blinkers, which are most of an old soup."""
    board = problem.universe.step(problem.target) if problem.steps % 2 else problem.target
    settled = board & ~problem.widened(problem.mistakes(board), 2)
    return problem.better(*map(problem.tied, (problem.universe.empty(), settled)))


def _entire(problem: Problem, effort: Effort) -> Window | None:
    """A window to hold all of a small problem. It stays empty until the tiles have failed."""
    return Window(problem, effort) if len(problem.sites) <= _SMALL else None


def _if_right(problem: Problem, board: Board) -> Board | None:
    return None if problem.mistakes(board).any() else board
