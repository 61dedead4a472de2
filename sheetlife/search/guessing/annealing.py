"""Freezes beliefs into one board, as a liquid freezes into a crystal: the slower, the fewer flaws.

The echo is let in little by little, so that each gate grows ever surer of what it already thinks.
"""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil

import numpy as np
from numpy.typing import NDArray

from sheetlife.life import Board
from sheetlife.search.effort import Effort
from sheetlife.search.guessing.priors import Prior, input_states
from sheetlife.search.guessing.propagation import Beliefs, Weights
from sheetlife.search.problem import Problem

MAX_GUESSED = 100_000
"""The most cells to guess at once. Each takes about 4 kB."""

_FROZEN = 0.997
"""The certainty at which nothing moves any more."""
_FORBIDDEN = np.float32(1e-14)
_NOISE = 0.05
"""It breaks ties, and makes each guess another."""
_BATCH = 1300


def guess(
    problem: Problem,
    board: Board,
    free: Board,
    prior: Prior,
    rounds: int,
    rng: np.random.Generator,
    effort: Effort,
) -> Board:
    """A board that differs only in the `free` cells, and is nearly a parent of the target."""
    if problem.ties:
        board, free = (
            problem.tied(board),
            free & ~(problem.ties.alive | problem.ties.dead).reshape(free.shape),
        )
        if not free.any():
            return board
    # In turns, as on a chessboard: gates that all speak at once never agree.
    gates = np.flatnonzero(problem.widened(free))
    black = np.add(*np.divmod(gates, problem.universe.cols)) % 2 == 1
    gates = np.concatenate([gates[~black], gates[black]])
    batches = []
    for batch in _batches(0, int((~black).sum()), len(gates)):
        effort.tick()
        batches.append((batch, _weights(problem, board, free, prior, gates[batch], rng)))

    beliefs, echoes, guessed = Beliefs(problem, gates), _echoes(rounds), board.copy()
    with np.errstate(under="ignore"):  # it also restores the size of the buffers
        np.setbufsize(64)  # or numpy copies every broadcast operand into one
        for done, echo in enumerate(echoes, 1):
            last = done == len(echoes) or (done > 1 and beliefs.certainty > _FROZEN)
            beliefs.cancel_echo(1 - echo)
            for batch, weights in batches:
                effort.report(done, len(echoes))
                belief = beliefs.exchange(batch, weights)
                if last:
                    guessed.flat[gates[batch]] = _likelier_alive(belief)
            effort.beliefs += len(gates)
            if last:
                break
    return problem.tied(np.where(free, guessed, board))


def _echoes(rounds: int) -> list[float]:
    """The share of the echo in each round, and in a few more that harden the board.

    Its effect adds up over the rounds, so a slow guess starts lower, or it would freeze too soon.
    """
    liquid, solid = min(1.5 / rounds, 0.02), min(35 / rounds, 0.2)
    return [*np.geomspace(liquid, solid, rounds), *np.geomspace(solid, 2, rounds // 8 + 3)]


def _batches(*bounds: int) -> Iterator[slice]:
    for first, end in pairwise(bounds):
        cuts = np.linspace(first, end, ceil((end - first) / _BATCH) + 1, dtype=int)
        yield from (slice(*pair) for pair in pairwise(cuts.tolist()))


def _weights(
    problem: Problem,
    board: Board,
    free: Board,
    prior: Prior,
    gates: NDArray[np.intp],
    rng: np.random.Generator,
) -> Weights:
    """What each gate thinks of every state of its inputs, before it hears from any other."""
    inputs, degree = problem.inputs[gates], problem.universe.grid.degree
    states = np.arange(len(prior), dtype=np.int16)[:, None]
    alive = states >> degree // 2 & 1
    results = problem.universe.rule.table[alive, np.bitwise_count(states) - alive]
    obeys_rule = (results == problem.target.flat[gates]) | ~problem.cared.flat[gates]
    keeps_rest = (states ^ input_states(inputs, board)) & ~input_states(inputs, free) == 0
    weights: Weights = (obeys_rule & keeps_rest) * prior[:, None] + _FORBIDDEN
    weights[alive.ravel() == 1] *= rng.lognormal(0, _NOISE, len(gates)).astype(np.float32)
    return weights.reshape(*(2,) * (degree + 1), -1)


def _likelier_alive(belief: Weights) -> Board:
    half = 1 << (belief.ndim - 1) // 2
    dead, alive = belief.reshape(half, 2, half, -1).sum((0, 2))
    return np.asarray(alive > dead)
