"""Shows the board of whichever generation is typed in one cell."""

from collections.abc import Iterator

from sheetlife.build.changes import showing_changes
from sheetlife.build.formulas import bit_of, is_one
from sheetlife.build.generations import refusal, tiles
from sheetlife.build.overview.codes import Codes, copy_of_codes
from sheetlife.build.plan import Plan
from sheetlife.formula.addresses import Cell
from sheetlife.formula.syntax.tree import Ref, call, fixed, op
from sheetlife.layout.overview import OverviewLayout
from sheetlife.workbook.model import Block, Style, WholeNumbers


def player_blocks(plan: Plan, places: OverviewLayout, codes: Codes) -> Iterator[Block]:
    """The cell to type in, and the board."""
    look, say = plan.look, plan.look.theme.say
    numbers = places.counts_column("generation")
    first, last = fixed(numbers.first), fixed(numbers.last)
    yield Block.at(places.chosen._replace(col=1), say("choose"), look.text(12))
    yield Block.at(
        places.chosen,
        plan.first_generation,
        look.boxed(13, "input", bold=True, locked=False),
        accepts=WholeNumbers(first, last, say("only_generations")),
    )

    # Kept within the book, since the first generation's number may change after the choice.
    shown_col = places.working_column("shown")
    position = Cell(places.weights_row, shown_col)
    sheet = call("MAX", 0, call("MIN", plan.generations, op(fixed(places.chosen), "-", first)))
    yield Block.at(position, 1, Style(), formula=op(sheet, "+", 1))
    shown = places.codes._replace(left=shown_col, right=shown_col)
    yield copy_of_codes(places, shown, fixed(position), codes[0])

    before_col = places.working_column("before")
    before = places.codes._replace(left=before_col, right=before_col)
    yield copy_of_codes(places, before, call("MAX", op(fixed(position), "-", 1), 1), codes[0])

    rows = plan.universe.rows
    for number, strip in enumerate(places.strips):
        bit, was_alive = (
            bit_of(Ref(number * rows, col, col_fixed=True), places.weights_row)
            for col in (shown_col, before_col)
        )
        for part in places.player.subgrids(range(rows), strip):
            yield tiles(
                places.player,
                part,
                plan.start.board,
                values=("", 1),
                formula=call("IF", is_one(bit), 1, ""),
                style=look.tile("dead"),
                highlight=showing_changes(look, Ref(0, 0), was_alive),
                accepts=refusal(plan, "draw_on_start"),
            )
