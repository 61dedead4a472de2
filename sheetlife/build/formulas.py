"""The formulas that play the game."""

from itertools import groupby

from sheetlife.formula.tree import Name, Node, Range, Ref, call, op
from sheetlife.layout import BOUND_CELLS, RULE_NAME, Layout, Patch

NGV, VGV, NPZ, VPZ = map(Name, BOUND_CELLS)


def classic_formula(layout: Layout, before: str) -> Node:
    """A cell's next state by the four names, given the sheet of the generation before."""
    neighbours = neighbour_sum(layout, before)
    return call("IF", _is_alive(before), survives(neighbours), is_born(neighbours))


def table_formula(layout: Layout, before: str) -> Node:
    """The same, looked up by the sum of the cell and its neighbours, and by its own state."""
    block = _spanning(layout.neighbour_offsets(), before)
    row, col = op(call("SUM", block), "+", 1), op(_is_alive(before), "+", 1)
    return call("INDEX", Name(RULE_NAME), row, col)


CELL_FORMULAS = {"classic": classic_formula, "table": table_formula}


def neighbour_sum(layout: Layout, sheet: str) -> Node:
    """One range for the row above, a cell on either side, and a range for the row below."""
    terms: list[Node] = []
    for down, offsets in groupby(layout.neighbour_offsets(), key=lambda offset: offset[0]):
        if down:
            terms.append(_spanning(list(offsets), sheet))
        else:
            terms += (Ref(*offset, sheet=sheet) for offset in offsets)
    return call("SUM", *terms)


def survives(neighbours: Node) -> Node:
    return _one_if_between(neighbours, NGV, VGV)


def is_born(neighbours: Node) -> Node:
    return _one_if_between(neighbours, NPZ, VPZ)


def border_formula(layout: Layout, side: Patch) -> Ref | None:
    """The copy of the far edge for one side or corner; None where the edges are dead."""
    place = side.rows[0], side.cols[0]
    original = layout.universe.locate(*place)
    if original is None:
        return None
    here, there = layout.address(*place), layout.address(*original)
    return Ref(there.row - here.row, there.col - here.col)


def _one_if_between(count: Node, least: Name, most: Name) -> Node:
    return call("IF", call("AND", op(count, ">=", least), op(count, "<=", most)), 1, "")


def _is_alive(sheet: str) -> Node:
    return op(Ref(0, 0, sheet=sheet), "=", 1)


def _spanning(offsets: list[tuple[int, int]], sheet: str) -> Range:
    rows, cols = zip(*offsets, strict=True)
    return Range(Ref(min(rows), min(cols), sheet=sheet), Ref(max(rows), max(cols)))
