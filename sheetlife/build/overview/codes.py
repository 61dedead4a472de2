"""Packs each board into a column of numbers, a bit a cell.

The overview unpacks these codes to show a generation, and compares them to reach its verdict. So
the verdict is exact, nothing is volatile, and the formulas grow only in step with the generations.
"""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from sheetlife.build.formulas import after
from sheetlife.build.plan import Plan
from sheetlife.formula.addresses import Area
from sheetlife.formula.syntax.tree import Name, Node, Range, Ref, call, fixed, fixed_range, op
from sheetlife.layout import BITS, BOUND_CELLS, RULE_NAME, sheet_name
from sheetlife.layout.overview import OverviewLayout, column
from sheetlife.life import Board
from sheetlife.workbook.model import Block, Style

Codes: TypeAlias = NDArray[np.int32]
"""A row for each generation."""


def pack(boards: Sequence[Board]) -> Codes:
    """Each board's codes: the first strip's rows, then the next's."""
    cols = np.arange(boards[0].shape[1])
    weights = 1 << cols % BITS
    return np.array(
        [np.add.reduceat(board * weights, cols[::BITS], axis=1).T.ravel() for board in boards],
        dtype=np.int32,
    )


def of_boards(plan: Plan, places: OverviewLayout, formula: Node) -> Node:
    """A formula that reads generations. If they are arrays, it also reads `_inputs`."""
    return after(fixed(places.inputs), formula) if plan.formula == "array" else formula


def _inputs(plan: Plan, places: OverviewLayout) -> Block:
    """A cell that is recomputed whenever the start or the rule changes: see `Matrix`."""
    rule = [Name(RULE_NAME)] if plan.has_table else map(Name, BOUND_CELLS)
    inputs = call("SUM", fixed_range(plan.layout.values_area, sheet_name(0)), *rule)
    return Block.at(places.inputs, 0, Style(), formula=op(0, "*", inputs))


def code_blocks(plan: Plan, places: OverviewLayout, codes: Codes) -> Iterator[Block]:
    """The weights, and a column of codes for each generation."""
    rows, span = plan.universe.rows, plan.layout.span
    if plan.formula == "array":
        yield _inputs(plan, places)
    for number, strip in enumerate(places.strips):
        left, right = places.player.columns_of(strip)
        weights = Area(places.weights_row, left, places.weights_row, right)
        yield Block.listing(weights, [2 ** (n // span) for n in range(len(weights.cols))])

        top = places.codes.top + number * rows
        up = plan.layout.area.top - top
        left, right = plan.layout.columns_of(strip)
        for generation in range(plan.generations + 1):
            first = Ref(up, left, col_fixed=True, sheet=sheet_name(generation))
            alive = op(Range(first, Ref(up, right, col_fixed=True)), "=", 1)
            yield Block.listing(
                column(places.codes, generation)._replace(top=top, bottom=top + rows - 1),
                codes[generation, number * rows :][:rows].tolist(),
                formula=of_boards(
                    plan, places, call("SUMPRODUCT", op(alive, "*", fixed_range(weights)))
                ),
            )


def copy_of_codes(places: OverviewLayout, area: Area, position: Node, values: Codes) -> Block:
    """A column that shows the codes of the generation at `position`, counted from 1.

    It is fetched a cell at a time, since Gnumeric's INDEX cannot give a whole column.
    """
    up, codes = places.codes.top - area.top, places.codes
    row = Range(Ref(up, codes.left, col_fixed=True), Ref(up, codes.right, col_fixed=True))
    return Block.listing(area, values.tolist(), formula=call("INDEX", row, 1, position))
