"""Guesses a dense board's parent by belief propagation. A guess proves nothing, and may be wrong.

Each gate weighs all the ways in which its inputs could stand, and tells the gates beside it how
likely it finds each state of the inputs that they share. Round a loop of gates such a message
comes back as an echo, so messages are only partly trusted. As the trust slowly rises, the beliefs
freeze into one board, as a liquid does into a crystal, with a few flaws that the solver mends.
"""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from sheetlife.life import Board, Grid
from sheetlife.search.effort import Effort
from sheetlife.search.problem import OUTSIDE, Problem, neighbourhood

Weights: TypeAlias = NDArray[np.float32]
"""An axis of two for each input that is spoken of, of one for each other, and last the gates."""

_TRUST = 0.95, 1.16
"""The first and the last trust, as shares of that which would just cancel the echo."""
_INERTIA = 0.2
_DOUBT = 1e-7
"""The least weight in a message, so that a contradiction does not spread."""
_BATCH = 256
"""Gates whose weights fit the processor's cache."""
_DENSITIES = 0.2, 0.5
"""The range from which each guess draws the share of live cells that it expects."""
_NOISE = 0.2


@dataclass(frozen=True)
class _Link:
    """One of the directions in which a gate talks."""

    slot: int
    """The input at which the other gate lies."""
    private: tuple[int, ...]
    """The inputs that the other gate does not read."""
    shape: tuple[int, ...]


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
    gates = gates[np.argsort(sum(divmod(gates, problem.universe.cols)) % 2, kind="stable")]
    links = _links(problem.universe.grid)
    batches = [slice(first, first + _BATCH) for first in range(0, len(gates), _BATCH)]
    density = rng.uniform(*_DENSITIES)
    odds = density / (1 - density) * rng.lognormal(0, _NOISE, len(gates))
    weights = []
    for batch in batches:
        effort.tick()
        weights.append(_weights(problem, board, free, gates[batch], odds[batch]))
    # A gate with nobody on one side talks to a spare column, which nobody reads.
    column = np.full(board.size + 1, len(gates))
    column[gates] = np.arange(len(gates))
    listeners = [column[problem.inputs[gates, link.slot]] for link in links]
    states = int(np.prod(links[0].shape))
    heard = np.full((len(links), states, len(gates) + 1), 1 / states, np.float32)

    slots = len(links[0].shape)
    # The gates that read one cell have more links than the tree that would just connect them.
    echo = (slots - 1) / (sum(slots - len(link.private) for link in links) / 2)
    alive = np.zeros(len(gates), bool)
    for sweep, trust in enumerate(np.linspace(*_TRUST, sweeps) * echo):
        for batch, own in zip(batches, weights, strict=True):
            effort.report(sweep, sweeps)
            messages = heard[..., :-1][..., batch]
            belief = own.copy()
            for link, message in zip(links, messages ** np.float32(trust), strict=True):
                belief *= message.reshape(*link.shape, -1)
            for side, link in enumerate(links):
                said = belief.sum(link.private).reshape(states, -1) / messages[side]
                said *= (1 - _INERTIA) / said.sum(0)
                inbox, to = heard[-1 - side], listeners[side][batch]
                inbox[:, to] = said + _INERTIA * inbox[:, to] + _DOUBT
            if sweep == sweeps - 1:
                own_state = belief.sum(tuple(set(range(slots)) - {slots // 2}))
                alive[batch] = own_state[1] > own_state[0]
    guessed = board.copy()
    guessed.flat[gates] = alive
    return np.where(free, guessed, board)


def _links(grid: Grid) -> list[_Link]:
    """The ways to the gates that share the most inputs. Opposite ways are at opposite ends."""
    places = neighbourhood(grid)
    links = []
    for slot, (down, right) in enumerate(places):
        shared = [(row - down, col - right) in places for row, col in places]
        if private := tuple(axis for axis, both in enumerate(shared) if not both):
            links.append(_Link(slot, private, tuple(1 + both for both in shared)))
    fewest = min(len(link.private) for link in links)
    return [link for link in links if len(link.private) == fewest]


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
    weights: Weights = ((allowed + _DOUBT**2) * np.where(centre[..., None], odds, 1)).astype(
        np.float32
    )
    return weights
