"""An endless book's memory: the boards packed into codes that hold their own values.

Calc starts its iteration afresh for each circle that it comes upon, and meanwhile shows the old
values of the circles that it has been through. Two things follow.

- A code cannot ask the clock whose turn it is, for it might be told the old time. It keeps the
  turn in its own lowest bit, which flips in every recalculation.
- The time grows as the square of the number of circles. So the cells are packed, and the terms
  that begin with `0*` make Calc come upon a whole column of codes at once.
"""

from collections.abc import Iterator

from sheetlife.build.endless.formulas import same_cell
from sheetlife.build.formulas import bit_of, is_one
from sheetlife.build.plan import Plan
from sheetlife.formula.addresses import Area
from sheetlife.formula.syntax.tree import Node, Range, Ref, call, fixed, fixed_range, op
from sheetlife.layout import BITS, START, strips
from sheetlife.layout.endless import EndlessLayout, Half
from sheetlife.workbook.model import Block, Style

_ITSELF, _BELOW = Ref(0, 0), Ref(1, 0)

_TAKEN = 2 ** (BITS + 1)
"""Added to an even code that has taken in a board. Until then, it stands for the start."""

_LONGEST_CHAIN = 100
"""Calc follows only 400 references in a row in the ordinary way."""


def memory_blocks(plan: Plan, places: EndlessLayout, style: Style) -> Iterator[Block]:
    """The codes of both halves, and the boards that unpack them, as they are with play off."""
    rows, span = range(plan.universe.rows), plan.layout.span
    for half in places.halves:
        yield Block.at(half.total, 0, style, formula=call("SUM", fixed_range(half.codes)))
    for number, strip in enumerate(strips(plan.universe)):
        left, right = places.even.board.columns_of(strip)
        weights = Area(places.weights_row, left, places.weights_row, right)
        powers = [2 ** (1 + n // span) for n in range(len(weights.cols))]
        yield Block.listing(weights, powers, style=style)
        for half in places.halves:
            col = half.codes.left + number
            for chain, is_linked in _chains(half.codes.rows):
                formula = _code(places, half, weights, is_linked)
                yield Block(chain, range(col, col + 1), (0,), None, formula, style)
            cell = _unpacked(places, half, col)
            stored = plan.universe.empty() if half.parity else plan.start.board
            for part in half.board.subgrids(rows, strip):
                yield Block(*half.board.on_sheet(part), (0, 1), part.of(stored), cell, style)


def _chains(rows: range) -> Iterator[tuple[range, bool]]:
    """Runs of rows, and whether their codes read the one below."""
    for first in range(0, len(rows), _LONGEST_CHAIN):
        chain = rows[first : first + _LONGEST_CHAIN]
        if chain[:-1]:
            yield chain[:-1], True
        yield chain[-1:], False


def _code(places: EndlessLayout, half: Half, weights: Area, is_linked: bool) -> Node:
    """0 with play off. With play on it takes in its cells and holds them, turn about."""
    row = Range(Ref(0, weights.left, col_fixed=True), Ref(0, weights.right, col_fixed=True))
    other = places.halves[1 - half.parity]
    packed = _after(fixed(other.total), call("SUMPRODUCT", row, fixed_range(weights)))
    take = op(packed, "+", 1 if half.parity else _TAKEN)
    hold = op(_ITSELF, "-" if half.parity else "+", 1)
    turn: Node = call("IF", op(call("MOD", _ITSELF, 2), "=", half.parity), hold, take)
    return call("IF", is_one(fixed(places.pulse)), _after(_BELOW, turn) if is_linked else turn, 0)


def _after(first: Node, value: Node) -> Node:
    """The value, but only once another cell has been computed."""
    return op(op(0, "*", first), "+", value)


def _unpacked(places: EndlessLayout, half: Half, col: int) -> Node:
    code = Ref(half.codes.top - half.board.area.top, col, col_fixed=True)
    bit = bit_of(code, places.weights_row)
    if half.parity:
        return bit
    drawn = call("IF", is_one(same_cell(half.board, places.start, START)), 1, 0)
    return call("IF", op(code, "<", 2), drawn, bit)
