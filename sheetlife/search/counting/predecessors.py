"""Counts a board's predecessors without listing them, for there can be more than 10 ** 20."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sheetlife.life import Rule
from sheetlife.search.counting.sweeps import Move, plan_sweep
from sheetlife.search.effort import Effort
from sheetlife.search.problem import Problem

_MAX_FRONTS = 1 << 20
"""More than these are taken in halves, so that memory and the time between ticks stay small."""

Fronts: TypeAlias = NDArray[np.uint64]


def count_boards(problem: Problem, effort: Effort) -> int:
    """Sweep the board with every front that can occur, and the number of ways to each."""
    moves = plan_sweep(problem)
    choices = sum(not move.reads for move in moves)
    ways = np.ones(1, np.int64 if choices < 63 else object)
    total, parts = 0, [(0, np.zeros(1, np.uint64), ways)]
    while parts:
        effort.tick()
        done, fronts, ways = parts.pop()
        if done == len(moves) or not len(fronts):
            total += int(ways.sum())
        elif len(fronts) > _MAX_FRONTS:
            half = len(fronts) // 2
            parts += [(done, fronts[:half], ways[:half]), (done, fronts[half:], ways[half:])]
        else:
            parts.append((done + 1, *_after(problem, moves[done], fronts, ways)))
    return total


def gate_results(rule: Rule, move: Move, fronts: Fronts) -> NDArray[np.bool_]:
    """What a move's gate gives for each front."""
    own, *neighbours = move.reads
    counts = np.zeros(len(fronts), np.uint8)
    while neighbours:  # again for those that come twice, on a thin torus
        counts += np.bitwise_count(fronts & _mask(set(neighbours)))
        neighbours = [bit for n, bit in enumerate(neighbours) if bit in neighbours[:n]]
    lives: NDArray[np.bool_] = rule.table[(fronts & _mask({own}) != 0).view(np.uint8), counts]
    return lives


def _after(
    problem: Problem, move: Move, fronts: Fronts, ways: NDArray[Any]
) -> tuple[Fronts, NDArray[Any]]:
    if move.bit is None:
        right = gate_results(problem.universe.rule, move, fronts) == problem.target.flat[move.cell]
        fronts, ways = fronts[right], ways[right]
    elif move.reads:
        fronts = fronts | gate_results(problem.universe.rule, move, fronts) * _mask({move.bit})
    else:
        fronts, ways = np.concatenate([fronts, fronts | _mask({move.bit})]), np.tile(ways, 2)
    if not move.frees or not len(fronts):
        return fronts, ways
    fronts = fronts & ~_mask(set(move.frees))
    order = fronts.argsort(kind="stable")
    fronts = fronts[order]
    firsts = np.flatnonzero(np.concatenate([[True], fronts[1:] != fronts[:-1]]))
    return fronts[firsts], np.add.reduceat(ways[order], firsts)


def _mask(bits: set[int]) -> np.uint64:
    return np.uint64(sum(1 << bit for bit in bits))
