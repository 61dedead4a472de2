"""Shortcuts to a board many steps back. They can find one, but never prove that there is none."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice

import numpy as np
from numpy.typing import NDArray

from sheetlife.life import Board
from sheetlife.search.effort import Effort, TooLargeError
from sheetlife.search.guessing import SWEEPS, guessed_near_mistakes
from sheetlife.search.mending import Mender, mended
from sheetlife.search.problem import Problem
from sheetlife.search.tidying import tidied
from sheetlife.search.window import NoPredecessorError

_LONGEST_PERIOD = 60
_PATIENCE = 2000
_FAILURES = 3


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


def step_by_step(
    problem: Problem, parent: Board, rng: np.random.Generator, effort: Effort
) -> Iterator[Board | None]:
    """A parent of the parent, and so on, each thinned: sparse boards have parents most often.

    After a dead end it yields None, and begins again with another parent and more patience.
    """
    last_step = problem.ending_at(problem.steps, problem.target)
    for turn in count(1):
        board = None
        with suppress(NoPredecessorError, TooLargeError):
            board = _chain(problem, _tidy(last_step, parent, effort), turn, rng, effort)
        yield board
        if not last_step.mistakes(other := _nearly_a_parent(last_step, rng, effort)).any():
            parent = other


def _chain(
    problem: Problem, board: Board, turn: int, rng: np.random.Generator, effort: Effort
) -> Board | None:
    """Go on from a parent of the target."""
    child = problem.target
    for generation in range(problem.steps - 1, 0, -1):
        step = problem.ending_at(generation, board)
        parent = _nearly_a_parent(step, rng, effort)
        if (wrong := step.mistakes(parent)).any():
            # Where it seems to have no parent, the board itself has to give way.
            both = problem.ending_at(generation + 1, child, steps=2)
            mender = Mender(both, np.array([parent.ravel(), board.ravel()]), wrong, effort)
            for patience in (5, 10, 20):
                mender.mend(patience * _PATIENCE * turn**0.5, 1, rng)
            if mender.pending:
                return None
            parent = mender.board
            step = problem.ending_at(generation, problem.universe.step(parent))
        child, board = step.target, _tidy(step, parent, effort)
    return board


def _nearly_a_parent(step: Problem, rng: np.random.Generator, effort: Effort) -> Board:
    board = step.universe.empty()
    with suppress(NoPredecessorError):
        board = mended(step, board, _PATIENCE, _FAILURES, rng, effort)
    board = guessed_near_mistakes(step, board, 2 * SWEEPS, rng, effort)
    with suppress(NoPredecessorError):
        board = mended(step, board, 2 * _PATIENCE, 3 * _FAILURES, rng, effort)
    return board


def _tidy(step: Problem, board: Board, effort: Effort) -> Board:
    *_, thinnest = tidied(step, board, effort, thorough=True)
    return thinnest
