"""Boards for tests: drawn as pictures, drawn at random, and stepped the naive way."""

import numpy as np
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from sheetlife.life import GRIDS, Colony, Rule, Universe


def picture(text):
    """A board from rows of `*` and `.`, parted by spaces or line breaks."""
    return np.array([[mark == "*" for mark in row] for row in text.split()])


def soup(universe, seed=0, density=0.35):
    return Colony(universe, np.random.default_rng(seed).random(universe.shape) < density)


def naive_step(universe, board):
    """Life on a set of cells, sharing no geometry with the product."""
    rows, cols = universe.shape
    live = {(int(row), int(col)) for row, col in np.argwhere(board)}

    def around(row, col):
        if str(universe.rule).endswith("H"):
            left = col - 1 + row % 2
            beside = [(row, col - 1), (row, col + 1)]
            return beside + [(r, c) for r in (row - 1, row + 1) for c in (left, left + 1)]
        block = [(r, c) for r in (row - 1, row, row + 1) for c in (col - 1, col, col + 1)]
        return [cell for cell in block if cell != (row, col)]

    def lives(row, col):
        near = around(row, col)
        if universe.edges == "torus":
            near = [(r % rows, c % cols) for r, c in near]
        allowed = universe.rule.survival if (row, col) in live else universe.rule.birth
        return sum(cell in live for cell in near) in allowed

    return np.array([[lives(row, col) for col in range(cols)] for row in range(rows)])


@st.composite
def rules(draw):
    grid = draw(st.sampled_from(list(GRIDS.values())))
    counts = st.frozensets(st.integers(0, grid.degree))
    return Rule(draw(counts), draw(counts), grid)


@st.composite
def universes(draw, largest=6):
    rule, edges = draw(rules()), draw(st.sampled_from(["torus", "dead"]))
    rows, cols = draw(st.integers(1, largest)), draw(st.integers(1, largest))
    if edges == "torus":
        rows += rows % rule.grid.period
    return Universe(rows, cols, rule, edges)


@st.composite
def colonies(draw, largest=6):
    universe = draw(universes(largest))
    return Colony(universe, draw(arrays(bool, universe.shape, fill=st.nothing())))
