"""Other predecessors, from one that is known."""

from collections.abc import Iterator

import numpy as np

from sheetlife.life import Board
from sheetlife.search.effort import Effort
from sheetlife.search.finding.tidying import thinned_around
from sheetlife.search.problem import Problem, numbered
from sheetlife.search.window import Window, layers_from

_CHANGES = 3
_BUDGET = 1000
_REPEATS = 3
"""After so many variations that were known already, the rest are listed one by one."""


def varied(problem: Problem, board: Board, rng: np.random.Generator, effort: Effort) -> Board:
    """A board that differs in a few random cells, if it can, and has the same next generation."""
    step = problem.ending_at(1, problem.universe.step(board))
    layers, near = layers_from(step, board), numbered(step.widened(board | step.target))
    changed: dict[int, bool] = {}
    for cell in rng.permutation(near).tolist()[: 4 * _CHANGES]:
        wish = changed | {cell: not board.flat[cell]}
        if list(thinned_around(step, layers, sorted(step.around([cell])), _BUDGET, effort, wish)):
            changed = wish
        if len(changed) == _CHANGES:
            break
    return layers[:1].reshape(board.shape)


def others(
    problem: Problem, first: Board, rng: np.random.Generator, effort: Effort
) -> Iterator[Board]:
    """Every other predecessor, once. It ends only when it is proved that there are no more."""
    known, repeats = {first.tobytes(): first}, 0
    while repeats < _REPEATS:
        board = varied(problem, first, rng, effort)
        if board.tobytes() in known:
            repeats += 1
        else:
            known[board.tobytes()] = board
            yield board
    yield from _listed(problem, list(known.values()), effort)


def _listed(problem: Problem, known: list[Board], effort: Effort) -> Iterator[Board]:
    """Those that are like the first outside a window, which grows until it is the whole board."""
    layers, sites = layers_from(problem, known[0]), problem.mask([int(known[0].argmax())])
    while True:
        window, sites = Window(problem, effort), problem.widened(sites, 3)
        window.add(numbered(sites))
        cells = numbered(problem.widened(problem.mask(window.sites)) & problem.reach)
        literals = [window.literal(0, cell) for cell in cells]
        window.solver.add([[pin] for pin in window.pins(layers, pending=set())])
        rest = ~problem.mask(cells)
        rivals = [board for board in known if np.array_equal(board[rest], known[0][rest])]
        while True:
            window.solver.add(
                [(np.where(it.flat[cells], -1, 1) * literals).tolist() for it in rivals]
            )
            if not window.solver.solve():
                break
            window.read_into(solution := layers.copy())
            known += (rivals := [solution[0].reshape(sites.shape)])
            yield known[-1]
        if sites.all():
            return
