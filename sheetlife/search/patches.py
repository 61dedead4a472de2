"""Shrinks the proof that a board has no predecessor to a small patch of its cells."""

from collections.abc import Iterator

import numpy as np

from sheetlife.search.effort import Effort
from sheetlife.search.problem import Problem
from sheetlife.search.window import Window

_CONFLICTS = 80_000
"""For the whole shrinking. A small patch ends minimal: no cell of it can be spared."""
_BUDGET = 40_000
"""For one try at sparing some cells."""


def impossible_patches(problem: Problem, sites: set[int], effort: Effort) -> Iterator[list[int]]:
    """Ever fewer cells of the target that cannot come about, from sites that are proved so."""
    patch = _outermost_last(problem, [site for site in sorted(sites) if problem.cared.flat[site]])
    yield patch
    last = effort.conflicts + _CONFLICTS
    window = Window(problem, effort, fixed_target=False)
    window.add(sites)
    demands = {cell: window.state(problem.steps, cell, problem.target.flat[cell]) for cell in patch}
    # Try to spare a group of cells at a time, from the outside in, and halve it if that fails.
    untried, group = list(patch), len(patch) // 4 + 1
    while untried and effort.conflicts < last:
        effort.report(effort.conflicts - last + _CONFLICTS, _CONFLICTS)
        spared = set(untried[-group:])
        rest = [cell for cell in patch if cell not in spared]
        budget = min(_BUDGET, last - effort.conflicts)
        if window.solver.solve([demands[cell] for cell in rest], budget) is False:
            blamed = set(window.solver.unsat_core())
            patch = [cell for cell in rest if demands[cell] in blamed]
            untried = [cell for cell in untried[:-group] if demands[cell] in blamed]
            yield patch
        elif group > 1:
            group //= 2
        else:
            untried.pop()


def _outermost_last(problem: Problem, cells: list[int]) -> list[int]:
    """By distance from the middle of the live ones among them."""
    places = np.column_stack(np.divmod(cells, problem.universe.cols))
    alive = problem.target.flat[cells]
    offsets = abs(places - np.median(places[alive] if alive.any() else places, axis=0))
    if problem.universe.wraps:
        offsets = np.minimum(offsets, problem.universe.shape - offsets)
    return [cells[n] for n in np.argsort(np.hypot(*offsets.T), kind="stable")]
