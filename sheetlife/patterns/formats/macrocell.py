"""Golly's macrocell format: a quadtree, a node a line, in which equal squares are written once.

A few lines can describe more cells than there are atoms, so each node is measured as it is read,
and nothing is drawn until the whole is known to fit.
"""

import re
from dataclasses import dataclass

import numpy as np

from sheetlife.errors import InputError, LimitError
from sheetlife.life import Board
from sheetlife.life.rule import colours_cells
from sheetlife.life.universe import MAX_CELLS
from sheetlife.messages import message
from sheetlife.patterns import geometry, golly
from sheetlife.patterns.complaints import blaming, excerpt, line_number
from sheetlife.patterns.formats import marks
from sheetlife.patterns.pattern import Habitat, Pattern

_MAX_LEVEL = 1000
_SIGNATURE = re.compile(r"^[ \t]*+\[M2\]", re.MULTILINE)
_LEAF = re.compile(r"(?:[.*]{0,8}\$){0,7}[.*]{0,8}\$?")
_BRANCH = re.compile(r"[0-9]{1,12}(?:\s+[0-9]{1,12}){4}")


@dataclass(frozen=True, eq=False, slots=True)
class _Node:
    """A square with a side of 2**level, known by the bounds of its live cells."""

    level: int
    top: int = 0
    left: int = 0
    height: int = 0
    width: int = 0
    cells: Board | None = None
    parts: tuple[tuple["_Node", int, int], ...] = ()
    """The live quarters, and how far down and across their bounds lie in this node's."""


def recognises(text: str) -> bool:
    """By its `[M2]` line."""
    return bool(_SIGNATURE.search(text))


def read(text: str) -> Pattern:
    """The live cells of the last node, which holds all the others."""
    nodes, habitat, coloured, begun = [_Node(level=0)], Habitat(), False, False
    for number, line in enumerate(map(str.strip, text.split("\n")), start=1):
        with blaming(line_number(number)):
            if not begun:
                begun = line.startswith("[M2]")
            elif line.startswith("#R"):
                habitat, coloured = golly.parse_habitat(line[2:]), colours_cells(line[2:])
            elif line and not line.startswith("#"):
                nodes.append(_node(line, nodes, coloured))
    root = nodes[-1]
    half = 2**root.level // 2
    # Golly puts the top left cell of the south-east quarter at x = 0, y = 1.
    return golly.placed(_drawn(root), habitat, (root.top - half + 1, root.left - half))


def _node(line: str, nodes: list[_Node], coloured: bool) -> _Node:
    if _LEAF.fullmatch(line):
        return _leaf(3, marks.box(dict(enumerate(line.split("$")))))
    if not _BRANCH.fullmatch(line):
        raise InputError(message("formats.not_a_node", text=excerpt(line)))
    level, *quarters = map(int, line.split())
    if level == 1:
        if max(quarters) > 1 and not coloured:
            raise InputError(message("formats.many_states"))
        return _leaf(1, np.reshape(quarters, (2, 2)) % 2 == 1)
    if level > _MAX_LEVEL:
        raise LimitError(message("formats.large_node", level=level, limit=MAX_CELLS))
    for quarter in filter(None, quarters):
        if quarter >= len(nodes) or nodes[quarter].level != level - 1 or not level:
            raise InputError(message("formats.bad_quarter", node=quarter))
    return _branch(level, [nodes[quarter] for quarter in quarters])


def _leaf(level: int, cells: Board) -> _Node:
    rows, cols = geometry.live_bounds(cells)
    live = cells[rows, cols]
    return _Node(level, rows.start, cols.start, live.shape[0], live.shape[1], cells=live)


def _branch(level: int, quarters: list[_Node]) -> _Node:
    half = 2**level // 2
    placed = [
        (node, index // 2 * half + node.top, index % 2 * half + node.left)
        for index, node in enumerate(quarters)
        if node.height
    ]
    if not placed:
        return _Node(level)
    top, left = min(down for _, down, _ in placed), min(across for _, _, across in placed)
    parts = tuple((node, down - top, across - left) for node, down, across in placed)
    height = max(down + node.height for node, down, _ in parts)
    width = max(across + node.width for node, _, across in parts)
    geometry.require_room(height, width)
    return _Node(level, top, left, height, width, parts=parts)


def _drawn(root: _Node) -> Board:
    """Each node is drawn once, and copied from there wherever it comes again."""
    cells = geometry.blank(root.height, root.width)
    drawn: dict[_Node, Board] = {}
    # Depth first, so a node's first window is complete before the node can come again.
    waiting = [(root, 0, 0)]
    while waiting:
        node, top, left = waiting.pop()
        window = cells[top : top + node.height, left : left + node.width]
        if node in drawn or node.cells is not None:
            window[:] = drawn.get(node, node.cells)
        else:
            drawn[node] = window
            waiting += [(part, top + down, left + across) for part, down, across in node.parts]
    return cells
