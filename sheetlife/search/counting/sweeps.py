"""Plans a sweep across a board that keeps in mind only the cells at its front, a bit for each.

Counting is done this way: boards that agree on the front are alike for all that lies ahead. The
method is known as frontier, or broken-profile, dynamic programming.
"""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from sheetlife.errors import LimitError
from sheetlife.messages import message
from sheetlife.search.problem import Problem

MAX_FRONT = 64

_Place: TypeAlias = tuple[int, int]
"""A generation and a cell."""


@dataclass(frozen=True)
class Move:
    """Choose a cell of the first generation, or else apply a gate."""

    cell: int
    bit: int | None
    """Where the cell's state goes. None in the last generation, whose cells nothing reads."""
    reads: tuple[int, ...]
    """A gate's inputs, the cell itself first. A choice has none."""
    frees: tuple[int, ...]
    """The bits that are not needed afterwards."""


def plan_sweep(problem: Problem) -> list[Move]:
    """The moves that take a sweep over the whole problem."""
    bits: dict[_Place, int] = {}
    unread: Counter[_Place] = Counter()
    moves = []
    for generation, cell in _in_order(problem):
        inputs = [(generation - 1, near) for near in _inputs(problem, cell) if generation]
        reads = tuple(bits[place] for place in inputs)
        bit = None
        if generation < problem.steps:
            bit = bits[generation, cell] = min(set(range(MAX_FRONT + 1)) - set(bits.values()))
            unread[generation, cell] = len(_readers(problem, generation, cell))
        if bit == MAX_FRONT:
            raise LimitError(
                message(
                    "search.too_wide_to_count",
                    universe=problem.universe.description,
                    limit=MAX_FRONT,
                )
            )
        unread.subtract(set(inputs))
        frees = tuple(bits.pop(place) for place in sorted(set(inputs)) if not unread[place])
        moves.append(Move(cell, bit, reads, frees))
    return moves


def _in_order(problem: Problem) -> Iterator[_Place]:
    """The first generation along the board's length, and each gate as soon as it has its inputs."""
    rows, cols = problem.universe.shape
    cells = np.arange(rows * cols).reshape(rows, cols)
    ready: Counter[_Place] = Counter()
    for first in (cells if rows >= cols else cells.T).ravel().tolist():
        queue = deque([(0, first)] if problem.depths[first] >= 0 else [])
        while queue:
            generation, cell = queue.popleft()
            yield generation, cell
            for reader in _readers(problem, generation, cell):
                ready[generation + 1, reader] += 1
                if ready[generation + 1, reader] == len(problem.around([reader])):
                    queue.append((generation + 1, reader))


def _inputs(problem: Problem, cell: int) -> list[int]:
    return [cell, *problem.neighbours(cell)]


def _readers(problem: Problem, generation: int, cell: int) -> list[int]:
    return [near for near in sorted(problem.around([cell])) if problem.depths[near] > generation]
