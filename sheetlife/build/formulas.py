"""The formulas that play the game."""

from collections.abc import Iterable
from functools import reduce
from itertools import groupby

from sheetlife.build.theme import PLACEHOLDER
from sheetlife.formula.syntax.tree import Array, Constant, Name, Node, Range, Ref, Value, call, op
from sheetlife.layout import BOUND_CELLS, FIGURE, RULE_NAME, SOUP, Layout, Subgrid
from sheetlife.life import Grid

NGV, VGV, NPZ, VPZ = map(Name, BOUND_CELLS)


def classic_formula(layout: Layout, before: str) -> Node:
    """A cell's next state by the four names, given the sheet of the generation before."""
    return by_bounds(_is_alive(before), neighbour_sum(layout, before))


def table_formula(layout: Layout, before: str) -> Node:
    """The same, looked up by the sum of the cell and its neighbours, and by its own state."""
    return by_table(_is_alive(before), call("SUM", _spanning(layout.neighbour_offsets(), before)))


CELL_FORMULAS = {"classic": classic_formula, "table": table_formula}


def array_formula(layout: Layout, before: str, by_table: bool) -> Node:
    """A whole board's next state, in ones and zeros, from shifted copies of the board before.

    It is all arithmetic, which Calc does on an array at once, unlike IF or INDEX.
    """
    height, width = layout.values_area.shape

    def shifted(down: int, right: int) -> Node:
        last = Ref(down + height - 1, right + width - 1)
        return is_one(Range(Ref(down, right, sheet=before), last))

    alive = shifted(0, 0)
    neighbours = joined("+", (shifted(*offset) for offset in layout.neighbour_offsets()))
    if by_table:
        grid = layout.universe.grid
        case = op(neighbours, "+", op(alive, "*", table_offset(grid)))
        return op(1, "*", has_bit(packed_table(grid), op(2, "^", case)))
    least, most = (
        op(birth, "+", op(alive, "*", op(survival, "-", birth)))
        for birth, survival in ((NPZ, NGV), (VPZ, VGV))
    )
    return op(op(neighbours, ">=", least), "*", op(neighbours, "<=", most))


def packed_table(grid: Grid) -> Node:
    """The rule's table as the bits of one number: its first column, and then its second."""
    sums = grid.degree + 2
    places = Array(tuple((row, sums + row) for row in range(sums)))
    return call("SUMPRODUCT", op(is_one(Name(RULE_NAME)), "*", op(2, "^", places)))


def table_offset(grid: Grid) -> int:
    """A dead cell's bit of `packed_table` is its count of neighbours; a live one's is this more."""
    return grid.degree + 3


def has_bit(number: Node, weight: Node) -> Node:
    """TRUE if a number has the bit of this weight."""
    return op(call("MOD", op(number, "/", weight), 2), ">=", 1)


def by_bounds(alive: Node, neighbours: Node, dead: Value = "") -> Node:
    """The next state by the four names: 1, or `dead`."""
    return call("IF", alive, survives(neighbours, dead), is_born(neighbours, dead))


def by_table(alive: Node, with_neighbours: Node) -> Node:
    """The next state from the rule's table, given the sum of the cell and its neighbours."""
    return call("INDEX", Name(RULE_NAME), op(with_neighbours, "+", 1), op(alive, "+", 1))


def is_one(value: Node) -> Node:
    """The test for life, and for a switch that is on."""
    return op(value, "=", 1)


def has_figure() -> Node:
    """TRUE if anything is typed for an endless book's figure."""
    return op(call("TRIM", Name(FIGURE)), "<>", "")


def has_soup() -> Node:
    """TRUE if a number is typed for its soup."""
    return op(call("SUM", Name(SOUP)), ">", 0)


def neighbour_sum(layout: Layout, sheet: str) -> Node:
    """One range for the row above, a cell on either side, and a range for the row below."""
    terms: list[Node] = []
    for down, offsets in groupby(layout.neighbour_offsets(), key=lambda offset: offset[0]):
        if down:
            terms.append(_spanning(list(offsets), sheet))
        else:
            terms += (Ref(*offset, sheet=sheet) for offset in offsets)
    return call("SUM", *terms)


def survives(neighbours: Node, dead: Value = "") -> Node:
    """1 if so many neighbours keep a cell alive."""
    return _one_if_between(neighbours, NGV, VGV, dead)


def is_born(neighbours: Node, dead: Value = "") -> Node:
    """1 if so many neighbours bring a cell to life."""
    return _one_if_between(neighbours, NPZ, VPZ, dead)


def bit_of(code: Node, weights_row: int) -> Node:
    """1 or 0: the cell that a code holds under the weight at the head of this column."""
    return call("MOD", call("INT", op(code, "/", Ref(weights_row, 0, row_fixed=True))), 2)


def border_formula(layout: Layout, side: Subgrid) -> Ref | None:
    """The copy of the far edge for one side or corner; None where the edges are dead."""
    place = side.rows[0], side.cols[0]
    original = layout.universe.locate(*place)
    if original is None:
        return None
    here, there = layout.address(*place), layout.address(*original)
    return Ref(there.row - here.row, there.col - here.col)


def after(first: Node, value: Node) -> Node:
    """The value, but computed only after another cell, and again whenever that one is."""
    return op(op(0, "*", first), "+", value)


def joined(operator: str, terms: Iterable[Node]) -> Node:
    """`a+b+c`."""
    return reduce(lambda left, right: op(left, operator, right), terms)


def sentence(phrase: str, **filling: Node) -> Node:
    """A phrase as a formula that joins its words and what fills its placeholders."""
    pieces = PLACEHOLDER.split(phrase)
    parts = [filling[text] if n % 2 else Constant(text) for n, text in enumerate(pieces) if text]
    return joined("&", parts if pieces[0] else [Constant(""), *parts])  # a text, even of one number


def _one_if_between(count: Node, least: Name, most: Name, otherwise: Value) -> Node:
    return call("IF", call("AND", op(count, ">=", least), op(count, "<=", most)), 1, otherwise)


def _is_alive(sheet: str) -> Node:
    return is_one(Ref(0, 0, sheet=sheet))


def _spanning(offsets: list[tuple[int, int]], sheet: str) -> Range:
    rows, cols = zip(*offsets, strict=True)
    return Range(Ref(min(rows), min(cols), sheet=sheet), Ref(max(rows), max(cols)))
