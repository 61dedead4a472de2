"""Small universes solved by trying every board, with nothing from the search."""

from functools import cache

import numpy as np

from sheetlife.life import Universe


def all_boards(shape):
    """In the order of their `numbers`."""
    size = shape[0] * shape[1]
    return (np.arange(1 << size)[:, None] >> np.arange(size) & 1).astype(bool).reshape(-1, *shape)


def numbers(boards):
    cells = boards.reshape(*boards.shape[:-2], -1)
    return cells @ (1 << np.arange(cells.shape[-1]))


def later(universe, boards, steps):
    for _ in range(steps):
        boards = universe.step(boards)
    return boards


@cache
def parent_counts(universe, steps=1):
    """How many boards lead to each, by its number."""
    boards = all_boards(universe.shape)
    return np.bincount(numbers(later(universe, boards, steps)), minlength=len(boards))


@cache
def open_parent_counts(universe):
    """The same for a box on the plane. Every cell that touches the box is tried both ways."""
    plane = Universe(universe.rows + 4, universe.cols + 2, universe.rule, "dead")
    box = np.pad(~universe.empty(), ((2, 2), (1, 1)))
    touching = box | (plane.count_neighbours(box) > 0)
    boards = np.zeros((1 << touching.sum(), *plane.shape), bool)
    boards[:, touching] = all_boards((1, touching.sum()))[:, 0]
    return np.bincount(numbers(plane.step(boards)[:, 2:-2, 1:-1]), minlength=1 << box.sum())
