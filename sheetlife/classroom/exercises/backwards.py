"""Exercises that reason back from a result. Their answers come from trying every possibility."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from sheetlife.classroom.exercises.atlas import (
    FIGURES,
    SIDE,
    Atlas,
    Dice,
    Numbers,
    shape_of,
    shuffled,
)
from sheetlife.classroom.exercises.puzzle import (
    Key,
    Picture,
    Place,
    Puzzle,
    Reply,
    Statement,
    blank,
    places,
)
from sheetlife.life import Board, Universe

_ERASED = 2
_FEWEST_CELLS = 4
"""With fewer, too little is left of a figure to reason from."""


def complete_figure(atlas: Atlas, dice: Dice) -> Iterator[Puzzle]:
    """A still life with cells erased. A rule with none, like B2/S2H, has an oscillator instead."""
    sizes = atlas.populations[0]
    for period, phrase in (1, "text"), (2, "oscillator"):
        wholes = np.flatnonzero((atlas.changes(0, period) == 0) & (sizes >= _FEWEST_CELLS))
        if len(wholes):
            return _completions(atlas, dice, wholes, period, phrase)
    return iter(())


def find_predecessor(atlas: Atlas, dice: Dice) -> Iterator[Puzzle]:
    """A board with several predecessors, of which it is not one itself."""
    successors, sizes = atlas.successors, atlas.populations[0]
    parents = np.bincount(successors[successors >= 0], minlength=FIGURES)
    is_own_parent = successors == np.arange(FIGURES)
    wanted = (successors > 0) & (parents[successors] > 1) & ~is_own_parent[successors]
    penalty = abs(2 * sizes - 9) // 2 + abs(sizes[successors] - 5) // 2
    for figure in shuffled(dice, wanted & (sizes[successors] > 2), penalty):
        parent, target = atlas.history(figure)[:2]
        question = Statement([blank(target), Picture(target)], {"cells": int(sizes[figure])})
        answer = Statement([Picture(parent)], {"answers": int(parents[successors[figure]])})
        key = Key((target,), Reply((parent,)))
        yield Puzzle(shape_of(target, atlas.universe.grid), question, answer, key)


def argue_orphans(atlas: Atlas, dice: Dice) -> Iterator[Puzzle]:
    """Two boards with one successor leave too few successors to go round."""
    atlas = Atlas.like(atlas.universe, margin=0)
    successors, sizes = atlas.successors, atlas.populations[0]
    parents = np.bincount(successors, minlength=FIGURES)
    facts = {"side": SIDE, "cells": SIDE * SIDE}
    counts = {"boards": FIGURES, "at_most": FIGURES - 1, "orphans": int(np.sum(parents == 0))}
    wanted = (parents[successors] > 1) & (sizes[successors] > 1)
    oversize = abs(2 * sizes - 9) // 2
    has_small_twin = np.bincount(successors[oversize == 0], minlength=FIGURES)[successors] > 1
    for figure in shuffled(dice, wanted, oversize + ~has_small_twin + sizes[successors] // 7):
        twins = np.flatnonzero(successors == successors[figure])
        twin = min(twins[twins != figure], key=lambda twin: abs(sizes[twin] - sizes[figure]))
        (one, after), other = atlas.history(figure)[:2], atlas.generations[0][twin]
        question = Statement([Picture(one), blank(one), Picture(other), blank(other)], facts)
        pair = frozenset(shape_of(board, atlas.universe.grid) for board in (one, other))
        key = Key((one, other), Reply((after, after), (FIGURES, FIGURES - 1)))
        yield Puzzle(pair, question, Statement([Picture(after)], facts | counts), key)


def _completions(
    atlas: Atlas, dice: Dice, wholes: Numbers, period: int, phrase: str
) -> Iterator[Puzzle]:
    universe, sizes = atlas.universe, atlas.populations[0]
    gaps = np.flatnonzero(sizes == _ERASED)
    remnants = np.zeros(FIGURES, dtype=bool)
    for gap in gaps:
        remnants[wholes[wholes & gap == gap] ^ gap] = True
    remnants &= atlas.changes(0, period) > 0
    for figure in shuffled(dice, remnants, abs(2 * sizes - 9) // 2):
        given = atlas.generations[0][figure]
        first, *others = _ways_to_complete(universe, given, period)
        whole = given.copy()
        whole[tuple(zip(*first, strict=True))] = True
        answer = Statement(
            [Picture(whole, ringed=list(first))],
            {"answers": 1 + len(others)},
            phrase="several" if others else "text",
        )
        question = Statement([Picture(given, writable=True)], phrase=phrase)
        yield Puzzle(
            shape_of(given, universe.grid), question, answer, Key((given,), Reply((whole,)))
        )


def _ways_to_complete(universe: Universe, given: Board, period: int) -> list[tuple[Place, ...]]:
    ways = list(combinations(places(~given), _ERASED))
    boards = np.repeat(given[None], len(ways), axis=0)
    rows, cols = np.array(ways).T
    boards[np.arange(len(ways)), rows, cols] = True
    later = boards
    for _ in range(period):
        later = universe.step(later)
    return [ways[number] for number in np.flatnonzero((later == boards).all(axis=(1, 2)))]
