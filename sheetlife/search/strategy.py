"""Which way of searching to try when. Each gets more patience in every round, so none is starved.

A way is a generator. It yields None after each round in vain and a board on success, and raises
`NoPredecessorError` on a proof, so that several can take turns.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count

import numpy as np

from sheetlife.life import Board
from sheetlife.search.chains import own_past, step_by_step
from sheetlife.search.effort import Effort, TooLargeError
from sheetlife.search.guessing import SWEEPS, guess, guessed_near_mistakes
from sheetlife.search.mending import mended
from sheetlife.search.problem import Problem, numbered
from sheetlife.search.window import NoPredecessorError, Window

_PATIENCE = 2000
"""The conflicts that a tile may take in the first round, for each step."""
_GROWTH = 1.4
_SMALL = 700
"""A problem with no more sites than this is also tried as one formula."""
_CROWDED = 0.14
"""On a larger board with a greater share of cells to explain, guessing first is quicker."""
_FEW = 12
"""Mistakes that are worth guessing again one by one."""


def search(problem: Problem, rng: np.random.Generator, effort: Effort) -> Board:
    """A board that leads to the target. It ends only with that, a proof, or a `GaveUpError`."""
    if problem.steps == 1:
        return next(board for board in _at_once(problem, rng, effort) if board is not None)
    if (board := own_past(problem, effort)) is not None:
        return board
    # With no parent there is no longer chain either, and that is far easier to prove.
    parent = search(problem.ending_at(problem.steps, problem.target), rng, effort)
    chains, together = step_by_step(problem, parent, rng, effort), _deepening(problem, rng, effort)
    while (board := next(chains)) is None:
        with suppress(TooLargeError):
            if (board := next(together, None)) is not None:
                break
    return board


def _deepening(
    problem: Problem, rng: np.random.Generator, effort: Effort
) -> Iterator[Board | None]:
    """The last 2 steps, then 4, 8 and so on, since most chains that end at all end soon."""
    steps = 2
    while steps < problem.steps:
        for board in _at_once(problem.ending_at(problem.steps, problem.target, steps), rng, effort):
            if board is not None:
                break
            yield None
        steps *= 2
    yield from _at_once(problem, rng, effort)


def _at_once(problem: Problem, rng: np.random.Generator, effort: Effort) -> Iterator[Board | None]:
    """All the steps together. Given time, this settles any problem whose formula is in bounds."""
    board, one_step = _settled_part(problem), problem.steps == 1
    entire = Window(problem, effort) if len(problem.sites) <= _SMALL else None
    crowded = one_step and not entire and problem.mistakes(board).mean() > _CROWDED
    for turn in count():
        patience = _PATIENCE * problem.steps * _GROWTH**turn
        if turn or not crowded:
            board = mended(problem, board, patience, 1 if entire else 3, rng, effort)
        stuck = problem.mistakes(board).any()
        if entire and stuck and _holds(entire, problem.sites, 40 * patience, effort):
            board = entire.board()
        if one_step and turn == 0:
            board = guessed_near_mistakes(problem, board, SWEEPS, rng, effort)
        if not entire and (wrong := problem.mistakes(board)).any():
            suspects = numbered(_around_one_of(problem, wrong, 11 + turn // 3, rng))
            _holds(Window(problem, effort), suspects, 30 * patience / problem.steps**3, effort)
        if one_step:
            board = _reguessed(problem, board, turn, rng, effort)
        yield None if problem.mistakes(board).any() else board


def _settled_part(problem: Problem) -> Board:
    """A start that explains the still lifes and blinkers, which are most of an old soup."""
    board = problem.universe.step(problem.target) if problem.steps % 2 else problem.target
    settled = board & ~problem.widened(problem.mistakes(board), 2)
    return problem.better(problem.universe.empty(), settled)


def _holds(window: Window, sites: list[int], conflicts: float, effort: Effort) -> bool:
    """Try sites with nothing pinned: a proof comes sooner so than in a window that grows."""
    effort.report_time()
    window.add(sites)
    verdict = window.solver.solve(conflicts=conflicts)
    if verdict is False:
        raise NoPredecessorError(window)
    return bool(verdict)


def _reguessed(
    problem: Problem, board: Board, turn: int, rng: np.random.Generator, effort: Effort
) -> Board:
    """Melt the board around one mistake at a time, and let it freeze again."""
    few = max(_FEW, board.size // 400)
    if problem.mistakes(board).sum() > few:
        board = guessed_near_mistakes(problem, board, 5 * SWEEPS, rng, effort)
    for _ in range(few):
        if not (wrong := problem.mistakes(board)).any():
            break
        free = _around_one_of(problem, wrong, int(rng.integers(7, min(15 + 3 * turn, 27))), rng)
        board = problem.better(guess(problem, board, free, 3 * SWEEPS, rng, effort), board)
    return board


def _around_one_of(problem: Problem, wrong: Board, radius: int, rng: np.random.Generator) -> Board:
    """The cells around a mistake, and so most likely where there are many."""
    return problem.widened(problem.mask([rng.choice(numbered(wrong))]), radius)
