"""Finds every orphan of a small universe, by trying all its boards. A board is a number here."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sheetlife.errors import LimitError
from sheetlife.life import Board, Colony, Rule, Universe
from sheetlife.messages import message
from sheetlife.search.counting.predecessors import gate_results
from sheetlife.search.counting.sweeps import Move, plan_sweep
from sheetlife.search.effort import Effort
from sheetlife.search.problem import Problem

MAX_ENUMERATED = 25
_CHUNK_BITS = 16

Numbers: TypeAlias = NDArray[np.uint32]
Flags: TypeAlias = NDArray[np.bool_]
"""One for each board, by its number."""


@dataclass(frozen=True, eq=False)
class Enumeration:
    """Which boards of a universe are orphans."""

    universe: Universe
    cells: list[int]
    """The cell that each bit of a board's number stands for."""
    orphans: Flags

    def drawn(self, rng: np.random.Generator) -> Board:
        """One of the orphans."""
        number = rng.choice(np.flatnonzero(self.orphans), 1)
        return _boards(self.universe, self.cells, number).reshape(self.universe.shape)


def enumerate_orphans(
    universe: Universe, lives: int | None, open_edges: bool, effort: Effort
) -> Enumeration:
    """With `lives`, only orphans that are alive in that generation count."""
    size = universe.rows * universe.cols
    if size > MAX_ENUMERATED:
        raise LimitError(
            message(
                "search.too_large_to_enumerate",
                rows=universe.rows,
                cols=universe.cols,
                cells=size,
                limit=MAX_ENUMERATED,
            )
        )
    if open_edges:
        cells, reached = _reached_from_outside(universe, effort)
        successors = _successors(universe, cells, effort) if lives else np.zeros(0, np.uint32)
    else:
        cells, reached = list(range(size)), np.zeros(1 << size, bool)
        successors = _successors(universe, cells, effort)
        for chunk in _chunks(len(reached), effort):
            reached[successors[chunk]] = True
    orphans = ~reached
    if lives is not None:
        orphans &= _alive_in(lives, successors, len(reached), effort)
    return Enumeration(universe, cells, orphans)


def _boards(universe: Universe, cells: list[int], numbers: NDArray[Any]) -> Board:
    boards = np.zeros((len(numbers), len(cells)), bool)
    for bit, cell in enumerate(cells):
        boards[:, cell] = numbers >> bit & 1
    return boards.reshape(-1, *universe.shape)


def _chunks(size: int, effort: Effort) -> Iterator[slice]:
    for first in range(0, size, 1 << _CHUNK_BITS):
        effort.report(first, size)
        yield slice(first, first + (1 << _CHUNK_BITS))


def _successors(universe: Universe, cells: list[int], effort: Effort) -> Numbers:
    """Each board's next generation.

    A cell's case in the rule's table is a sum over the board, so it is the case by a number's low
    bits plus that by its high bits. The latter has few values, and the answers for each are kept.
    """

    def cases(numbers: NDArray[Any]) -> NDArray[np.uint8]:
        boards = _boards(universe, cells, numbers)
        both = universe.count_neighbours(boards) + boards * np.uint8(universe.grid.degree + 1)
        return both.reshape(len(numbers), -1).T[cells]

    size = 1 << len(cells)
    low, high = (
        cases(np.arange(min(size, 1 << _CHUNK_BITS))),
        cases(np.arange(0, size, 1 << _CHUNK_BITS)),
    )
    answers = [
        {
            case: universe.rule.table.take(low[bit] + case).astype(np.uint32) << bit
            for case in set(high[bit].tolist())
        }
        for bit in range(len(cells))
    ]
    successors = np.zeros(size, np.uint32)
    for chunk, high_cases in zip(_chunks(size, effort), high.T.tolist(), strict=True):
        for answer, case in zip(answers, high_cases, strict=True):
            successors[chunk] |= answer[case]
    return successors


def _alive_in(generation: int, successors: Numbers, size: int, effort: Effort) -> Flags:
    """By leaps that double, so that a far generation costs little more than a near one."""

    def looked_up(table: NDArray[Any]) -> NDArray[Any]:
        values = np.empty_like(table)
        for chunk in _chunks(size, effort):
            values[chunk] = table[successors[chunk]]
        return values

    alive = np.ones(size, bool)
    alive[0] = False
    while generation:
        generation, odd = divmod(generation, 2)
        if odd:
            alive = looked_up(alive)
        if generation:
            successors = looked_up(successors)
    return alive


def _reached_from_outside(universe: Universe, effort: Effort) -> tuple[list[int], Flags]:
    """With open edges there are too many parents to try, so two sweeps meet in the middle.

    Each half of a board allows a set of fronts there. The board has a parent if the sets overlap.
    """
    moves = plan_sweep(problem := Problem.of(Colony(universe, universe.empty()), open_edges=True))
    gates = [move for move in moves if move.reads]
    width = max(6, 1 + max(move.bit or 0 for move in moves))
    half = len(gates) // 2
    ahead = [(gate, gate.frees) for gate in gates[:half]]
    behind = [(gates[n], gates[n - 1].frees * (n > 0)) for n in reversed(range(half, len(gates)))]
    early, early_kinds = _front_sets(universe.rule, ahead, width, effort)
    late, late_kinds = _front_sets(universe.rule, behind, width, effort)

    overlap = np.ones((len(early), len(late)), bool)
    by_word = np.ascontiguousarray(late.T)
    for number, fronts in enumerate(early):
        effort.report(number, len(early))
        apart, words = np.arange(len(late)), np.flatnonzero(fronts)
        # Most sets overlap at once, so look at a few words from all over before the rest.
        for part in range(parts := len(words) // 16 + 1):
            some = words[part::parts]
            apart = apart[~(by_word[np.ix_(some, apart)] & fronts[some, None]).any(axis=0)]
            if not len(apart):
                break
        overlap[number, apart] = False
    in_box = np.cumsum(problem.cared) - 1
    cells = [int(in_box[gate.cell]) for gate, _ in reversed(ahead + behind)]
    return cells, overlap[early_kinds][:, late_kinds].ravel()


def _front_sets(
    rule: Rule, gates: list[tuple[Move, tuple[int, ...]]], width: int, effort: Effort
) -> tuple[NDArray[np.uint64], NDArray[np.intp]]:
    """The distinct sets of fronts, as bitmaps, and which of them each half of a board allows.

    A gate comes with the bits that mean something else after it, and so may then be anything.
    """
    fronts = np.arange(1 << width, dtype=np.uint64)
    sets, kinds = [_bitmap(fronts >= 0)], np.zeros(1, np.intp)
    for gate, freed in gates:
        alive = _bitmap(gate_results(rule, gate, fronts))
        with_bit = {1 << bit: _bitmap(fronts >> np.uint64(bit) & 1 == 1) for bit in freed}
        distinct: dict[int, int] = {}
        children = []
        for parent in sets:
            effort.tick()
            for child in (parent & ~alive, parent & alive):
                for distance, upper in with_bit.items():
                    child |= (child & upper) >> distance | (child << distance) & upper
                children.append(distinct.setdefault(child, len(distinct)))
        sets, kinds = list(distinct), np.reshape(children, (-1, 2))[kinds].ravel()
    packed = b"".join(bitmap.to_bytes(len(fronts) // 8, "little") for bitmap in sets)
    return np.frombuffer(packed, np.uint64).reshape(len(sets), -1), kinds


def _bitmap(flags: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
