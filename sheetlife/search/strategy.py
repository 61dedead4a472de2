"""Which way of searching to try when. Each gets more patience in every round, so none is starved.

The searches here are generators. They yield None after each round in vain and a board on success,
and raise `NoPredecessorError` on a proof, so that two of them can take turns.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from typing import TypeAlias

import numpy as np

from sheetlife.life import Board
from sheetlife.search.effort import Effort, TooLargeError
from sheetlife.search.guessing import guess
from sheetlife.search.mending import NoPredecessorError, mend
from sheetlife.search.problem import Problem, numbered
from sheetlife.search.tidying import tidied
from sheetlife.search.window import Window

Rounds: TypeAlias = Iterator[Board | None]

_PATIENCE = 2000
"""The conflicts that a tile may take in the first round, for each step."""
_GROWTH = 1.4
_FAILURES = 3
_LONGEST_PERIOD = 60
_SMALL = 700
"""A problem with no more sites than this is also tried as one formula."""
_MAX_GUESS = 100_000
_GUESSES = 30
"""Local guesses in a round."""


def search(problem: Problem, rng: np.random.Generator, effort: Effort) -> Board:
    """A board that leads to the target. It ends only with that, a proof, or a `GaveUpError`."""
    ways = [_at_once(problem, rng, effort)]
    if problem.steps > 1:
        if (board := _own_past(problem, effort)) is not None:
            return board
        ways.insert(0, _step_by_step(problem, rng, effort))
    while True:
        for way in ways:
            try:
                if (board := next(way, None)) is not None:
                    return board
            except TooLargeError:
                if way is ways[0]:
                    raise


def _own_past(problem: Problem, effort: Effort) -> Board | None:
    """An oscillator's past is its future, and so is a spaceship's, but for the place."""
    target = problem.target
    boards: list[Board] = []
    for board in islice(problem.universe.history(target), _LONGEST_PERIOD + 1):
        effort.tick()
        if boards and target.any() and board.sum() == target.sum():
            moved = np.argwhere(board)[0] - np.argwhere(target)[0]
            if np.array_equal(np.roll(target, moved, (0, 1)), board):
                laps, phase = divmod(-problem.steps, len(boards))
                past = np.roll(boards[phase], laps * moved, (0, 1))
                if not problem.mistakes(past).any():
                    return past
        boards.append(board)
    return None


def _at_once(problem: Problem, rng: np.random.Generator, effort: Effort) -> Rounds:
    """All the steps together. Given time, this settles any problem."""
    board, patience = problem.universe.empty(), float(_PATIENCE * problem.steps)
    entire = Window(problem, effort) if len(problem.sites) <= _SMALL else None
    for turn in count():
        board = mend(problem, board, patience, rng, effort, failures=1 if entire else _FAILURES)
        stuck = problem.mistakes(board).any()
        if entire and stuck and _holds(entire, problem.sites, 40 * patience, effort):
            board = entire.board()
        if problem.steps == 1 and turn == 0:
            board = _guessed(problem, board, rng, effort)
        if not entire and (wrong := problem.mistakes(board)).any():
            suspects = numbered(_around_one_of(problem, wrong, 11 + turn // 3, rng))
            _holds(Window(problem, effort), suspects, 10 * patience, effort)
        if problem.steps == 1:
            board = _reguessed(problem, board, rng, effort)
        if not problem.mistakes(board).any():
            yield board
            return
        yield None
        patience *= _GROWTH


def _holds(window: Window, sites: list[int], conflicts: float, effort: Effort) -> bool:
    """Try sites with nothing pinned: a proof comes sooner so than in a window that grows."""
    effort.report_time()
    window.add(sites)
    verdict = window.solver.solve(conflicts=conflicts)
    if verdict is False:
        raise NoPredecessorError(window)
    return bool(verdict)


def _guessed(problem: Problem, board: Board, rng: np.random.Generator, effort: Effort) -> Board:
    """Guess afresh all that lies near a mistake."""
    free = problem.widened(problem.mistakes(board), 10)
    return guess(problem, board, free, 80, rng, effort) if 0 < free.sum() <= _MAX_GUESS else board


def _reguessed(problem: Problem, board: Board, rng: np.random.Generator, effort: Effort) -> Board:
    """Melt the board around one mistake at a time, let it freeze again, and keep it if no worse."""
    wrong = problem.mistakes(board)
    for _ in range(min(_GUESSES, 2 * int(wrong.sum()))):
        free = _around_one_of(problem, wrong, int(rng.integers(7, 14)), rng)
        other = guess(problem, board, free, 80, rng, effort)
        if (now_wrong := problem.mistakes(other)).sum() <= wrong.sum():
            board, wrong = other, now_wrong
        if not wrong.any():
            break
    return board


def _around_one_of(problem: Problem, wrong: Board, radius: int, rng: np.random.Generator) -> Board:
    """The cells around a mistake, and so most likely where there are many."""
    return problem.widened(problem.mask([rng.choice(numbered(wrong))]), radius)


def _step_by_step(problem: Problem, rng: np.random.Generator, effort: Effort) -> Rounds:
    """A sparse parent, then a sparse parent of that, and so on.

    A dead end proves nothing, as another parent may lead further, unless it is the target itself.
    """
    for turn in count(1):
        board = problem.target
        for generation in range(problem.steps, 0, -1):
            cared = problem.depths.reshape(board.shape) >= generation
            step = replace(problem, target=board, cared=cared, steps=1)
            try:
                rounds = islice(_at_once(step, rng, effort), turn)
                parent = next((found for found in rounds if found is not None), None)
            except NoPredecessorError:
                if generation == problem.steps:
                    raise
                parent = None
            if parent is None:
                yield None
                break
            *_, board = tidied(step, parent, effort)
        else:
            yield board
            return
