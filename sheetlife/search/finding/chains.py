"""Shortcuts to a board many steps back. They can find one, but never prove that there is none."""

from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from itertools import count, islice

import numpy as np
from numpy.typing import NDArray

from sheetlife.life import Board
from sheetlife.search.effort import MAX_PROCESSES, Effort, TooLargeError
from sheetlife.search.finding.mending import mended
from sheetlife.search.guessing import MAX_GUESSED, Prior, evolved, guess, scattered
from sheetlife.search.problem import Problem
from sheetlife.search.window import NoPredecessorError
from sheetlife.workers import Pool

_LONGEST_PERIOD = 60
_REACH = 4
"""How far from the cells to be explained a parent's cells may lie."""
_ROUNDS = 80
_BUDGET = 2000
"""Conflicts for mending one tile of a guess."""
_DEAD_ENDS = 6
"""After so many, a chain is given up for a new one."""


def own_past(problem: Problem, effort: Effort) -> Board | None:
    """An oscillator's past is its future, and so is a spaceship's, but for the place."""
    target = problem.target
    boards: list[Board] = []
    for board in islice(problem.universe.history(target), _LONGEST_PERIOD + 1):
        effort.tick()
        if boards and board.sum() == target.sum():
            moved = _first_cell(board) - _first_cell(target)
            if np.array_equal(np.roll(target, moved, (0, 1)), board):
                laps, phase = divmod(-problem.steps, len(boards))
                past: Board = np.roll(boards[phase], laps * moved, (0, 1))
                if not problem.mistakes(past).any():
                    return past
        boards.append(board)
    return None


def _first_cell(board: Board) -> NDArray[np.intp]:
    return np.array(np.unravel_index(board.argmax(), board.shape))


def chains(
    problem: Problem, rng: np.random.Generator, effort: Effort
) -> Generator[Board | None, None, None]:
    """A parent of a parent, and so on. It yields None after each turn of chains that broke off.

    Chains are tried on all cores, and the first in their order that holds is the answer.
    """
    attempt = partial(_chain, problem, effort)
    effort.report_time()
    yield attempt(rng.spawn(1)[0])  # mostly enough, and not worth a worker
    with closing(Pool(attempt, MAX_PROCESSES, effort.tick)) as pool:
        boards = pool.map(rng.spawn(1)[0] for _ in count())
        for turn in count(1):
            effort.report_time()
            yield next((board for board in islice(boards, 4 * turn) if board is not None), None)


def _chain(problem: Problem, effort: Effort, rng: np.random.Generator) -> Board | None:
    """Go back from the target. At a dead end, return towards it a little and go another way."""
    boards, dead_ends, effort = [problem.target], 0, effort.apart()
    nothing = problem.universe.empty().ravel()
    while generation := problem.steps + 1 - len(boards):
        step = problem.ending_at(generation, boards[-1])
        if problem.ties and generation > 1:  # only a symmetric board has a symmetric parent
            step = replace(step, ties=replace(problem.ties, alive=nothing, dead=nothing))
        if (parent := _parent(step, _prior(problem, generation - 1, rng), rng, effort)) is not None:
            boards.append(parent)
        elif (dead_ends := dead_ends + 1) == _DEAD_ENDS:
            return None
        else:
            del boards[max(1, len(boards) - int(rng.integers(1, 3))) :]
    return boards[-1]


def _prior(problem: Problem, generation: int, rng: np.random.Generator) -> Prior:
    """A parent that looks grown is far likelier to have a past than the sparsest is."""
    if generation:
        return evolved(problem.universe.rule, generation)
    return scattered(problem.universe.grid, rng.uniform(0.2, 0.3))


def _parent(step: Problem, prior: Prior, rng: np.random.Generator, effort: Effort) -> Board | None:
    board = step.universe.empty()
    for reach in (_REACH, 2 * _REACH):
        free = step.widened(step.mistakes(board), reach)
        if 0 < free.sum() <= MAX_GUESSED:
            board = step.better(guess(step, board, free, prior, _ROUNDS, rng, effort), board)
    with suppress(NoPredecessorError, TooLargeError):
        board = mended(step, board, _BUDGET, 1, rng, effort, guided=True)
    return None if step.mistakes(board).any() else board
