"""Exercises that apply the rule. Each yields variants, beginning with the most typical."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from sheetlife.classroom.exercises.atlas import (
    GENERATIONS,
    Atlas,
    Dice,
    Numbers,
    distance_from_usual,
    population,
    shape_of,
    shuffled,
)
from sheetlife.classroom.exercises.puzzle import (
    Key,
    Picture,
    Puzzle,
    Reply,
    Statement,
    blank,
    places,
)
from sheetlife.life.fate import fate_within

FATES = ("extinct", "stable", "periodic")
"""In a book, a fate is typed as its number here, from 1."""

_LETTERS = "abcdef"


def count_neighbours(atlas: Atlas, dice: Dice) -> Iterator[Puzzle]:
    """Six lettered cells, half of them alive, with at least four different counts."""
    universe = atlas.universe
    for figure in shuffled(dice, atlas.populations[0] == 9, penalty=atlas.populations[0]):
        board = atlas.generations[0][figure]
        counts = universe.count_neighbours(board)
        cells = sorted(
            (int(row), int(col))
            for kind in (board, ~board & (counts > 0))
            for row, col in dice.choice(places(kind), len(_LETTERS) // 2, replace=False)
        )
        answers = {letter: int(counts[cell]) for letter, cell in zip(_LETTERS, cells, strict=True)}
        if len(set(answers.values())) >= 4:
            question = Statement([Picture(board, lettered=cells)])
            key = Key((board,), Reply(entries=tuple(answers.values())))
            yield Puzzle(shape_of(board, universe.grid), question, Statement(facts=answers), key)


def mark_changes(atlas: Atlas, dice: Dice) -> Iterator[Puzzle]:
    """The births and deaths of one step."""
    for figure in _lively(atlas, dice, cells=7, steps=1):
        before, after = atlas.history(figure)[:2]
        born, dying = places(after & ~before), places(before & ~after)
        picture = Picture(before, writable=True)
        counts = {"births": len(born), "deaths": len(dying)}
        answer = Statement([replace(picture, born=born, dying=dying)], counts)
        key = Key((before,), Reply((after,), (len(born), len(dying))))
        yield Puzzle(shape_of(before, atlas.universe.grid), Statement([picture]), answer, key)


def step_figure(atlas: Atlas, dice: Dice) -> Iterator[Puzzle]:
    """Two steps of a figure that keeps off the edges."""
    for figure in _lively(atlas, dice, cells=6, steps=2):
        start, first, second = atlas.history(figure)[:3]
        question = Statement([Picture(start), blank(start), blank(start)])
        answer = Statement([Picture(first), Picture(second)])
        key = Key((start,), Reply((first, second)))
        yield Puzzle(shape_of(start, atlas.universe.grid), question, answer, key)


def cross_seam(atlas: Atlas, dice: Dice) -> Iterator[Puzzle]:
    """One step of a figure that lies across the corner of a torus."""
    torus, box = (replace(atlas.universe, edges=edges) for edges in ("torus", "dead"))
    half = torus.rows // 2
    shift = half - half % torus.grid.period, half  # the brickwork must stay in step
    for figure in _lively(atlas, dice, cells=6, steps=1):
        start = np.roll(atlas.generations[0][figure], shift, axis=(0, 1))
        after = torus.step(start)
        quarters = start.reshape(2, half, 2, half).any(axis=(1, 3))
        if quarters.sum() >= 3 and population(after ^ box.step(start)) >= 3:
            question = Statement([Picture(start, writable=True, framed=True), blank(start)])
            identity = shape_of(atlas.generations[0][figure], torus.grid)
            yield Puzzle(
                identity, question, Statement([Picture(after)]), Key((start,), Reply((after,)))
            )


def name_fate(atlas: Atlas, dice: Dice) -> Iterator[Puzzle]:
    """A figure whose fate shows in the last generation drawn, and no sooner."""

    def ended(generation: int) -> Numbers:
        repeats = [atlas.changes(earlier, generation) == 0 for earlier in range(generation)]
        return np.asarray(np.any([atlas.populations[generation] == 0, *repeats], axis=0))

    penalty = abs(2 * atlas.populations[0] - 11) // 2 + 2 * ~_keeps_off_edges(atlas, GENERATIONS)
    for figure in shuffled(dice, ended(GENERATIONS) & ~ended(GENERATIONS - 1), penalty):
        start, *later = boards = atlas.history(figure)
        fate = fate_within(atlas.universe, boards)
        if fate.kind != "undecided":  # under birth on no neighbours, emptiness is no end
            question = Statement([Picture(start), *map(blank, later)])
            answer = Statement(
                [Picture(board) for board in later], fate._asdict(), phrase=fate.kind
            )
            period = fate.period if fate.kind == "periodic" else None
            model = Reply(tuple(later), (FATES.index(fate.kind) + 1, fate.since, period))
            yield Puzzle(
                shape_of(start, atlas.universe.grid), question, answer, Key((start,), model)
            )


def find_mistake(atlas: Atlas, dice: Dice) -> Iterator[Puzzle]:
    """A step with one cell wrong, where a pupil might well have slipped."""
    for figure in _lively(atlas, dice, cells=8, steps=1):
        before, after = atlas.history(figure)[:2]
        counts = atlas.universe.count_neighbours(before)
        plausible = places(before | (counts >= 2))
        cell = plausible[dice.integers(len(plausible))]
        shown = after.copy()
        shown[cell] = not after[cell]
        answer = Statement(
            [Picture(shown, ringed=[cell])],
            {"neighbours": int(counts[cell])},
            phrase="alive" if after[cell] else "dead",
        )
        question = Statement([Picture(before), Picture(shown, writable=True)])
        key = Key((before, shown), Reply((shown ^ after,), (int(counts[cell]),)))
        yield Puzzle(shape_of(before, atlas.universe.grid), question, answer, key)


def _lively(atlas: Atlas, dice: Dice, *, cells: int, steps: int) -> Iterator[int]:
    """Figures of this many cells that last the steps and change about as much as each other."""
    sized = atlas.populations[0] == cells
    first, second = atlas.generations[:2]
    has_births_and_deaths = (population(first & ~second) > 1) & (population(second & ~first) > 1)
    good = has_births_and_deaths & (atlas.populations[steps] > 1) & _keeps_off_edges(atlas, steps)
    effort = np.sum([atlas.changes(step, step + 1) for step in range(steps)], axis=0)
    return shuffled(dice, sized, distance_from_usual(effort, sized & good) + 3 * ~good)


def _keeps_off_edges(atlas: Atlas, steps: int) -> Numbers:
    """Whether so many steps can be made without a thought for the edges."""
    figures = np.arange(len(atlas.successors))
    for _ in range(steps - 1):
        figures = np.where(figures < 0, -1, atlas.successors[figures])
    return figures >= 0
