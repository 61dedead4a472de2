"""A workbook that plays for ever: each recalculation, such as a press of F9, is a generation.

A board is kept as *codes*, with 25 cells of a row in each number. `starts` packs the start,
`stepping` makes a code's next generation, `memory` carries the codes from press to press, `steps`
lays all that out, and `watch` unpacks the latest. So a step is a few hundred formulas.

Only the memory, a clock and one more cell refer to themselves. The document allows one
iteration, and one `0*RAND()` makes F9 recalculate them. Excel is said to iterate sheet by sheet,
by tab or by name, so the sheets are in the same order both ways.

A simpler book, whose every cell holds its own value and follows a clock, falls behind its
generation number as soon as anything is typed.
"""

from sheetlife.build.endless.figures import Shelf
from sheetlife.build.endless.steps import steps_sheet
from sheetlife.build.endless.watch import watch_names, watch_sheet
from sheetlife.build.generations import start_sheet
from sheetlife.build.plan import Plan
from sheetlife.build.settings import defined_names, settings_sheet
from sheetlife.layout import START, WATCH
from sheetlife.workbook.model import Workbook

_LEAST_CHANGE = 100
"""It must be no less than a step of any cell of `watch`: the population's, or the generation's
when that has been out of sight for a while."""


def lay_out_endless(plan: Plan) -> Workbook:
    """With play switched off, since opening the book is a recalculation too."""
    shelf = Shelf.of(plan)
    steps, watch = steps_sheet(plan, shelf), watch_sheet(plan, shelf)
    return Workbook(
        title=plan.look.theme.say("title"),
        sheets=[settings_sheet(plan), start_sheet(plan), steps, watch],
        opens_on=WATCH if plan.start.population else START,
        zoom=plan.look.zoom,
        names=defined_names(plan) | watch_names(plan) | shelf.names,
        properties=plan.look.theme.as_properties(),
        least_change=max(plan.start.board.size, _LEAST_CHANGE),
    )
