"""Small figures on the plane, as sets of cells.

A *cell* is one number that holds a row and a sheared column, so moving a figure is adding a number.
A *shape* is a set of live cells.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache
from itertools import product
from typing import TypeAlias, TypeVar

import numpy as np

from sheetlife.life.grid import Grid, Offset
from sheetlife.life.rule import Rule
from sheetlife.life.tiles import Ints

Shape: TypeAlias = frozenset[int]
Node = TypeVar("Node", bound=Hashable)

_ROW = 1_000_000_007  # a prime, which spreads a column's cells over a set's table


def cell(row: int, col: int) -> int:
    """The cell at a place, or the move by an offset."""
    return row * _ROW + col


def place_of(cell: int) -> Offset:
    """The row and the sheared column."""
    row, col = divmod(cell + _ROW // 2, _ROW)
    return row, col - _ROW // 2


def shape_of(places: Ints) -> Shape:
    """From rows of (row, sheared column)."""
    return frozenset((places[:, 0] * _ROW + places[:, 1]).tolist())


def places_of(cells: Iterable[int]) -> Ints:
    """Rows of (row, sheared column)."""
    rows, cols = np.divmod(np.fromiter(cells, np.int64) + _ROW // 2, _ROW)
    return np.column_stack([rows, cols - _ROW // 2])


def moved(shape: Shape, by: int) -> Shape:
    return frozenset([cell + by for cell in shape])


def union(shapes: Iterable[Shape]) -> Shape:
    return frozenset().union(*shapes)


def step(shape: Shape, rule: Rule) -> Shape:
    """The next generation, under a rule with no birth on zero neighbours."""
    counts = Counter([cell + way for way in ways(rule.grid, 1) for cell in shape])
    born = [cell for cell, count in counts.items() if count in rule.birth and cell not in shape]
    return frozenset(born + [cell for cell in shape if counts[cell] in rule.survival])


@cache
def ways(grid: Grid, reach: int) -> list[int]:
    """The moves to all other cells within so many steps."""
    offsets = product(range(-reach, reach + 1), repeat=2)
    return [cell(*offset) for offset in offsets if 0 < grid.distance(*offset) <= reach]


def clusters(shape: Shape, grid: Grid, reach: int) -> Iterator[Shape]:
    """The smallest parts that lie more than `reach` steps from each other."""
    near = ways(grid, reach)
    return connected(shape, lambda cell: [cell + way for way in near])


def connected(
    nodes: Iterable[Node],
    neighbours: Callable[[Node], Iterable[Node]],
    starts: Iterable[Node] | None = None,
) -> Iterator[frozenset[Node]]:
    """The connected parts of a graph, or those that hold one of the `starts`.

    A neighbour that is not among the nodes is passed over.
    """
    unseen = set(nodes)
    for start in list(unseen) if starts is None else starts:
        if start in unseen:
            unseen.remove(start)
            part = [start]
            for node in part:
                found = unseen.intersection(neighbours(node))
                unseen -= found
                part += found
            yield frozenset(part)
