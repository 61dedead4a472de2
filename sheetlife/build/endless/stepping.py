"""The next generation of a code, without a cell for each of its bits.

A *framed* code has one more bit at either end, from the strips beside it. Three of them, one
under another, so hold all the neighbours of the middle one's cells.
"""

from collections.abc import Iterator

import numpy as np

from sheetlife.build.endless.tables import (
    PLAIN,
    UNIT,
    as_fraction,
    as_whole,
    by_strip,
    recalled,
    weights,
)
from sheetlife.build.formulas import NGV, NPZ, VGV, VPZ, has_bit, joined, packed_table, table_offset
from sheetlife.build.plan import Plan
from sheetlife.formula.addresses import Area
from sheetlife.formula.syntax.tree import Array, Node, Range, Ref, call, fixed, fixed_range, op
from sheetlife.layout.endless import EndlessLayout, Half
from sheetlife.life import Board, Grid, Rule
from sheetlife.workbook.model import Block

_NEAR = (-1, 0, 1)


def rule_formula(plan: Plan) -> Node:
    """The rule as the bits of one number: see `packed_table`."""
    grid = plan.universe.grid
    if plan.has_table:
        return packed_table(grid)
    counts = Array((tuple(range(grid.degree + 1)),))
    births, survivals = (
        call(
            "SUMPRODUCT",
            joined("*", [op(counts, ">=", least), op(counts, "<=", most), op(2, "^", counts)]),
        )
        for least, most in ((NPZ, VPZ), (NGV, VGV))
    )
    return op(births, "+", op(survivals, "*", 2 ** table_offset(grid)))


def rule_value(rule: Rule) -> int:
    """What `rule_formula` gives."""
    bits = [*rule.birth, *(count + table_offset(rule.grid) for count in rule.survival)]
    return sum(2**bit for bit in bits)


def next_code(places: EndlessLayout, here: Area, before: Area, row: int, strip: int) -> Node:
    """For a table's cell in this row of the board, or in any that is equally indented."""
    grid, width = places.universe.grid, len(places.strips[strip])
    down, right = before.top - here.top, before.left - here.left
    code, three_rows = Ref(down, right), Range(Ref(down - 1, right), Ref(down + 1, right))

    # Calc is slow to unpack, so the three rows are unpacked once and summed by columns.
    full = _full_columns(grid, row)
    height = width + len(full) - 1
    cells = op(1, "*", has_bit(recalled(three_rows), weights(places, height, first=1 + full[0])))
    top, left = places.band.first
    band = fixed_range(Area(top, left, top + height - 1, left + width - 1))
    terms: list[Node] = [call("MMULT", call("MMULT", Array(((1, 1, 1),)), cells), band)]
    # That has counted the cell itself once. On hexagons it has missed one that is beside it.
    more = {0: table_offset(grid) - 1} | {across: 1 for across in _NEAR if across not in full}
    for across, worth in more.items():
        terms.append(
            op(worth, "*", has_bit(recalled(code), weights(places, width, first=1 + across)))
        )

    rule = fixed(places.rule)
    lives = has_bit(rule, op(2, "^", joined("+", terms)))
    can_live = op(call("SUM", three_rows), "+", call("MOD", rule, 2))  # the rule may have B0
    return call("IF", can_live, call("SUMPRODUCT", op(lives, "*", weights(places, width))), 0)


def band_block(places: EndlessLayout) -> Block:
    """The matrix that adds to each column's sum those of the columns beside it."""
    height, width = places.band.shape
    columns = len(_full_columns(places.universe.grid, 0))
    ones = [int(0 <= row - col < columns) for row in range(height) for col in range(width)]
    return Block.listing(places.band, ones, style=PLAIN)


def _full_columns(grid: Grid, row: int) -> list[int]:
    """How far to the right of a cell are the columns that touch it from above and below."""
    return [across for down, across in grid.offsets(row) if down == 1]


def framed_blocks(places: EndlessLayout, half: Half, board: Board) -> Iterator[Block]:
    """A half's framed codes, and on a torus the two rows of their border."""
    universe, table = places.universe, half.framed
    cells = universe.framed(board)
    values = np.column_stack(
        [
            cells[:, strip[0] : strip[-1] + 3] @ (1 << np.arange(len(strip) + 2))
            for strip in places.strips
        ]
    )
    parts = [range(universe.rows)]
    if universe.wraps:
        parts += [range(-1, 0), range(universe.rows, universe.rows + 1)]
    for rows in parts:
        area = table._replace(top=table.top + rows[0], bottom=table.top + rows[-1])
        down = half.codes.top + rows[0] % universe.rows - area.top
        formulas = [
            _framed(places, down, half.codes.left - table.left, n)
            for n in range(len(places.strips))
        ]
        yield from by_strip(area, values[rows[0] + 1 : rows[-1] + 2] / UNIT, formulas.__getitem__)


def _framed(places: EndlessLayout, down: int, right: int, strip: int) -> Node:
    """From the code so far down and to the right, and from those beside it."""
    strips, wraps = places.strips, places.universe.wraps
    terms: list[Node] = [op(2, "*", as_whole(Ref(down, right)))]
    if strip or wraps:
        left = (strip - 1) % len(strips)
        last_bit = 2 ** (len(strips[left]) - 1)
        terms.append(op(as_whole(Ref(down, right + left - strip)), ">=", last_bit))
    if strip + 1 < len(strips) or wraps:
        beyond = Ref(down, right + (strip + 1) % len(strips) - strip)
        terms.append(op(call("MOD", as_whole(beyond), 2), "*", 2 ** (len(strips[strip]) + 1)))
    return as_fraction(joined("+", terms))
