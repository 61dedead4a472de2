"""The sheet `steps`, which makes an endless book play one generation in each recalculation.

Two halves take turns. One steps from the other's board and takes the result into its memory,
while the other only holds what it has. So no board is read while it changes.

Excel iterates down the sheet row by row, whatever depends on what. So each part is above or to
the left of the part that reads it, unless it is the same in every press.

Calc computes a cell only when it is needed. So all that is shown reads the clock through the
cell `done`, which needs the whole memory: the number cannot move and leave a board behind.
"""

from collections.abc import Iterator

import numpy as np

from sheetlife.build.endless.figures import Shelf, chosen_figure
from sheetlife.build.endless.memory import memory_blocks, while_playing
from sheetlife.build.endless.starts import seed_blocks, signature_formula, signature_value
from sheetlife.build.endless.stepping import band_block, framed_blocks, rule_formula, rule_value
from sheetlife.build.endless.tables import (
    ARRAY_CELL,
    PLAIN,
    UNIT,
    as_fraction,
    as_whole,
    by_strip,
    codes_of,
    same_code,
    weights,
)
from sheetlife.build.formulas import after, has_bit, joined
from sheetlife.build.plan import Plan
from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.syntax.tree import Name, Node, call, fixed, fixed_range, op
from sheetlife.layout import PLAYING, STEPS
from sheetlife.layout.endless import EndlessLayout
from sheetlife.workbook.model import Band, Block, SheetPlan, Style

_COLUMN, _ROW = 110, 24


def steps_sheet(plan: Plan, shelf: Shelf) -> SheetPlan:
    """As it is with play off."""
    blocks = [*machinery(plan), *shelf.blocks(), *_labels(plan, shelf.places)]
    bottom, right = np.max([block.bounds.last for block in blocks], axis=0).tolist()
    return SheetPlan(
        name=STEPS,
        blocks=blocks,
        widths=[Band(right, _COLUMN)],
        heights=[Band(bottom, _ROW)],
        page=Area(1, 1, bottom, right),
        hidden=True,
    )


def machinery(plan: Plan) -> Iterator[Block]:
    """The formulas of `steps`, and the numbers that they rest on."""
    places, start = EndlessLayout(plan.universe), plan.start.board
    for area, span in (places.weights, 1), (places.sheet_weights, places.start.span):
        yield Block.listing(area, [2 ** (n // span) for n in range(len(area.cols))], style=PLAIN)
    yield band_block(places)
    yield from _counters(plan, places)
    yield from seed_blocks(places, start)
    for half, board in zip(places.halves, (start, plan.universe.empty()), strict=True):
        yield from memory_blocks(places, half, board)
        yield from framed_blocks(places, half, board)

    even, odd = (same_code(places.latest, half.codes) for half in places.halves)
    latest = call("IF", fixed(places.is_odd), odd, even)
    yield from by_strip(places.latest, codes_of(start) / UNIT, lambda _: latest)
    for col, cols in zip(places.latest.cols, places.strips, strict=True):
        codes = fixed_range(places.latest._replace(left=col, right=col))
        count = call("SUMPRODUCT", op(1, "*", has_bit(as_whole(codes), weights(places, len(cols)))))
        population = int(start[:, cols].sum())
        yield Block.at(
            Cell(places.populations.top, col), population, PLAIN, formula=count, fills=ARRAY_CELL
        )


def _counters(plan: Plan, places: EndlessLayout) -> Iterator[Block]:
    memory = joined("+", map(fixed, [*(half.total for half in places.halves), places.started]))
    clock, started = fixed(places.clock), fixed(places.started)
    kept = call("IF", op(started, "=", 0), as_fraction(fixed(places.signature)), started)
    cells: dict[Cell, tuple[int, Node]] = {
        # F9 recalculates only what is volatile, and what depends on that.
        places.pulse: (0, op(Name(PLAYING), "+", op(0, "*", call("RAND")))),
        places.clock: (0, while_playing(places, op(clock, "+", 1))),
        places.done: (0, after(memory, clock)),
        places.is_odd: (0, call("MOD", fixed(places.done), 2)),
        places.rule: (rule_value(plan.universe.rule), rule_formula(plan)),
        places.figure: (0, chosen_figure()),
        places.signature: (signature_value(plan.start.board), signature_formula(places)),
        places.started: (0, while_playing(places, kept)),
    }
    for cell, (value, formula) in cells.items():
        fills = ARRAY_CELL if cell == places.signature else None
        yield Block.at(cell, value, PLAIN, formula=formula, fills=fills)


def _labels(plan: Plan, places: EndlessLayout) -> Iterator[Block]:
    """For whoever unhides the sheet."""
    even, odd = places.halves
    counters = ("pulse", "clock", "done", "is_odd", "rule", "figure", "signature", "started")
    cells = {name: getattr(places, name)._replace(col=2) for name in counters} | {
        "weights": Cell(places.weights.top - 1, 2),
        "band": Cell(places.band.top - 1, 2),
        "to_even": Cell(even.memory.top - 2, 2),
        "even": Cell(even.framed.top - 2, 2),
        "to_odd": Cell(odd.memory.top - 2, 2),
        "odd": Cell(odd.framed.top - 2, 2),
    }
    for name, cell in cells.items():
        yield Block.at(cell, plan.look.theme.say(f"steps_{name}"), Style(bold=True))
