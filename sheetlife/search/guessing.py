"""Guesses a dense board's parent by belief propagation. A guess proves nothing, and may be wrong.

Each gate weighs all the ways in which its inputs could stand, and tells the gate on each *side*
how likely it finds each state of the inputs that they share. What is said of a *corner*, where
sides overlap, goes round the gates there and comes back as an echo. With the echo taken out (the
cluster variation method), beliefs settle near the true odds. As it is slowly let back in, they
freeze into one board, as a liquid does into a crystal, with at most a few flaws.
"""

from dataclasses import dataclass
from functools import cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sheetlife.life import Board, Grid
from sheetlife.life.grid import Offset
from sheetlife.search.effort import Effort
from sheetlife.search.problem import OUTSIDE, Problem, neighbourhood

Weights: TypeAlias = NDArray[np.float32]
"""An axis of two for each input that is spoken of, of one for each other, and last the gates."""

SWEEPS = 60
"""Enough for a fair guess. More give a better one."""

_NEAR = 10
_MAX_CELLS = 100_000
"""A guess takes about 4 kB for each."""
_ECHOES = 0.01, 2.0
"""The first and the last share of the echo that is let in. Most boards freeze well before."""
_FROZEN = 0.997
"""The certainty at which nothing moves any more."""
_DOUBT = 1e-7
"""The least weight in a message, so that a contradiction does not spread."""
_TINY = np.finfo(np.float32).tiny
_DENSITIES = 0.2, 0.45
"""The range from which each guess draws the share of live cells that it expects."""
_NOISE = 0.05
_BATCH = 256
"""Gates whose weights fit the processor's cache."""


@dataclass(frozen=True)
class _Overlap:
    """Some of a gate's inputs, which other gates read too."""

    private: tuple[int, ...]
    """The inputs that are not among them."""
    shape: tuple[int, ...]
    sharers: tuple[tuple[int, int], ...]
    """For each such gate: the input at which it lies, and which of its overlaps this is."""


def guessed_near_mistakes(
    problem: Problem, board: Board, sweeps: int, rng: np.random.Generator, effort: Effort
) -> Board:
    """The board with all that lies near a mistake guessed afresh, if that makes it no worse."""
    free = problem.widened(problem.mistakes(board), _NEAR)
    if not 0 < free.sum() <= _MAX_CELLS:
        return board
    return problem.better(guess(problem, board, free, sweeps, rng, effort), board)


def guess(
    problem: Problem,
    board: Board,
    free: Board,
    sweeps: int,
    rng: np.random.Generator,
    effort: Effort,
) -> Board:
    """A board that differs only in the `free` cells, and is nearly a parent of the target."""
    gates = np.flatnonzero(problem.widened(free))
    # In turns, as on a chessboard: gates that all speak at once never agree.
    gates = gates[np.argsort(np.add(*np.divmod(gates, problem.universe.cols)) % 2, kind="stable")]
    density = rng.uniform(*_DENSITIES)
    batches = []
    for first in range(0, len(gates), _BATCH):
        effort.tick()
        some = gates[batch := slice(first, min(first + _BATCH, len(gates)))]
        odds = density / (1 - density) * rng.lognormal(0, _NOISE, len(some))
        batches.append((batch, _weights(problem, board, free, some, odds)))

    talk, guessed = _Talk(problem, gates), board.copy()
    for sweep, echo in enumerate(np.geomspace(*_ECHOES, sweeps).tolist(), 1):
        talk.cancel(1 - echo)
        last = sweep == sweeps or talk.certainty > _FROZEN
        for batch, weights in batches:
            effort.report(sweep, sweeps)
            belief = talk.exchange(batch, weights)
            if last:
                dead, alive = belief.sum(tuple(np.delete(range(belief.ndim - 1), talk.middle)))
                guessed.flat[gates[batch]] = alive > dead
        if last:
            break
    return np.where(free, guessed, board)


class _Talk:
    """What the gates have told each other. A last, spare column stands for every absent gate."""

    def __init__(self, problem: Problem, gates: NDArray[np.intp]) -> None:
        self._sides, self._corners = _overlaps(problem.universe.grid)
        column = np.full(problem.target.size + 1, len(gates))
        column[gates] = np.arange(len(gates))
        self._columns = column[problem.inputs[gates].T]
        self.middle = len(self._columns) // 2
        side, corner = (int(np.prod(each[0].shape)) for each in (self._sides, self._corners))
        self._heard = np.full((len(self._sides), side, len(gates) + 1), 1 / side, np.float32)
        self._corner_logs = np.zeros((len(self._corners), corner, len(gates) + 1), np.float32)
        self._corrections: list[Weights] = []
        # A message keeps this share of the last one. The corrections push against a gate's own
        # belief, and unless the inertia nearly matches their push, beliefs swing for ever.
        push = len(self._corners) / len(self._corners[0].sharers)
        self._inertia = 0.9 * push / (1 + push)

    @property
    def certainty(self) -> float:
        """How sure a typical gate is of a corner's state; 0 before any has spoken."""
        logs = self._corner_logs[0, :, :-1]
        return float(np.exp(logs.max(0).mean())) if logs.any() else 0

    def cancel(self, share: float) -> None:
        """In the next sweep, the gates at each corner together take out so much of its echo."""
        self._corrections = []
        for corner in self._corners:
            logs = [
                self._corner_logs[kind].take(self._columns[at], 1) for at, kind in corner.sharers
            ]
            correction = np.exp(sum(logs) * np.float32(-share / len(logs) ** 2))
            self._corrections.append(correction.reshape(*corner.shape, -1))

    def exchange(self, batch: slice, weights: Weights) -> Weights:
        """Some gates listen, form their beliefs, and speak."""
        heard, belief = self._heard[..., batch], weights.copy()
        for side, message, correction in zip(self._sides, heard, self._corrections, strict=True):
            belief *= message.reshape(*side.shape, -1) * correction[..., batch]
        for n, (side, corner) in enumerate(zip(self._sides, self._corners, strict=True)):
            shared = belief.sum(side.private, keepdims=True) + _TINY
            at_corner = _shares(shared.sum(corner.private))
            self._corner_logs[n, :, batch] = np.log(at_corner + 10 * _DOUBT)
            ((at, kind),) = side.sharers
            inbox, to = self._heard[kind], self._columns[at, batch]
            news = _shares(shared.reshape(heard[n].shape) / heard[n])
            inbox[:, to] = (1 - self._inertia) * news + self._inertia * inbox[:, to] + _DOUBT
        return belief


def _shares(weights: NDArray[Any]) -> NDArray[np.float32]:
    """A row for each state and a column for each gate, which sums to 1."""
    weights = weights.reshape(-1, weights.shape[-1])
    shares: NDArray[np.float32] = weights / weights.sum(0)
    return shares


@cache
def _overlaps(grid: Grid) -> tuple[list[_Overlap], list[_Overlap]]:
    """The sides in clockwise order, and the corner that each makes with the next."""
    places = neighbourhood(grid)

    def seen_from(origin: Offset, cells: set[Offset]) -> set[Offset]:
        return {(row - origin[0], col - origin[1]) for row, col in cells}

    def described(parts: list[set[Offset]], origins: list[Offset]) -> list[_Overlap]:
        return [
            _Overlap(
                tuple(slot for slot, place in enumerate(places) if place not in part),
                tuple(1 + (place in part) for place in places),
                tuple(
                    (places.index(origin), parts.index(seen_from(origin, part)))
                    for origin in origins
                    if seen_from(origin, part) in parts
                ),
            )
            for part in parts
        ]

    clockwise = sorted(grid.steps, key=lambda step: np.arctan2(*step))
    shared = [seen_from(step, set(places)) & set(places) for step in clockwise]
    sides = [part for part in shared if len(part) == max(map(len, shared))]
    corners = [
        side & following for side, following in zip(sides, sides[1:] + sides[:1], strict=True)
    ]
    return described(sides, clockwise), described(corners, places)


def _weights(
    problem: Problem, board: Board, free: Board, gates: NDArray[np.intp], odds: NDArray[np.float64]
) -> Weights:
    """What each gate thinks of every state of its inputs, before it hears from any other."""
    inputs = problem.inputs[gates].T
    states = np.indices((2,) * len(inputs))
    centre = states[len(inputs) // 2]
    result = problem.universe.rule.table[centre, states.sum(0) - centre][..., None]
    allowed = (result == problem.target.flat[gates]) | ~problem.cared.flat[gates]
    for state, cells in zip(states, inputs, strict=True):
        inside = cells != OUTSIDE
        allowed &= (inside & free.flat[cells]) | (state[..., None] == (inside & board.flat[cells]))
    weights: Weights = ((allowed + _DOUBT**2) * odds ** centre[..., None]).astype(np.float32)
    return weights
