"""The sheet `steps`, which makes an endless book play one generation in each recalculation.

Two halves take turns. One steps from the other's board and takes the result into its memory,
while the other only holds what it has. So no board is read while it changes.

Excel iterates down the sheet row by row, whatever depends on what. So each part is above or to
the left of the part that reads it, and there is no border, whose copies would come late.

Calc computes a cell only when it is needed. So all that is shown reads the clock through the
cell `done`, which needs the whole memory: the number cannot move and leave a board behind.
"""

from collections.abc import Iterator

from sheetlife.build.endless.formulas import step_formula
from sheetlife.build.endless.memory import memory_blocks
from sheetlife.build.formulas import is_one
from sheetlife.build.plan import Plan
from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.syntax.tree import Name, Node, call, fixed, op
from sheetlife.layout import PLAYING, STEPS
from sheetlife.layout.endless import EndlessLayout
from sheetlife.workbook.model import Band, Block, SheetPlan, Style

_PLAIN = Style(align="center", number_format="whole")
_CELL, _CODE = 24, 110
"""Widths."""


def steps_sheet(plan: Plan) -> SheetPlan:
    """As it is with play off."""
    places = EndlessLayout(plan.universe)
    codes = places.even.codes
    return SheetPlan(
        name=STEPS,
        blocks=[
            *_counters(places),
            *_coming_boards(plan, places),
            *memory_blocks(plan, places, _PLAIN),
            *_labels(plan, places),
        ],
        widths=[Band(1, _CODE), Band(codes.left - 2, _CELL), Band(len(codes.cols), _CODE)],
        heights=[Band(places.is_odd.row, _CELL)],
        page=Area(1, 1, places.is_odd.row, codes.right),
        hidden=True,
    )


def _counters(places: EndlessLayout) -> Iterator[Block]:
    clock, memory = fixed(places.clock), op(fixed(places.even.total), "+", fixed(places.odd.total))
    formulas: dict[Cell, Node] = {
        # F9 recalculates only what is volatile, and what depends on that.
        places.pulse: op(Name(PLAYING), "+", op(0, "*", call("RAND"))),
        places.clock: call("IF", is_one(fixed(places.pulse)), op(clock, "+", 1), 0),
        places.done: op(op(0, "*", memory), "+", clock),
        places.is_odd: call("MOD", fixed(places.done), 2),
    }
    for cell, formula in formulas.items():
        yield Block.at(cell, 0, _PLAIN, formula=formula)


def _coming_boards(plan: Plan, places: EndlessLayout) -> Iterator[Block]:
    universe = plan.universe
    for half, other, at_rest in (
        (places.even, places.odd, universe.empty()),
        (places.odd, places.even, plan.start.board),
    ):
        stored = universe.step(at_rest)
        for part in half.coming.alike_in_neighbours():
            formula = step_formula(plan.formula, part, half.coming, other.board)
            yield Block(*half.coming.on_sheet(part), (0, 1), part.of(stored), formula, _PLAIN)


def _labels(plan: Plan, places: EndlessLayout) -> Iterator[Block]:
    """For whoever unhides the sheet."""
    rows = {
        "steps_pulse": places.pulse.row,
        "steps_clock": places.clock.row,
        "steps_to_even": places.even.coming.origin.row - 1,
        "steps_even": places.even.total.row,
        "steps_to_odd": places.odd.coming.origin.row - 1,
        "steps_odd": places.odd.total.row,
        "steps_done": places.done.row,
        "steps_is_odd": places.is_odd.row,
    }
    for phrase, row in rows.items():
        yield Block.at(Cell(row, 2), plan.look.theme.say(phrase), Style(bold=True))
