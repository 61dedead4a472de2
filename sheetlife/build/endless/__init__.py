"""A workbook that plays for ever: each recalculation, such as a press of F9, is a generation.

`steps` computes the boards, `memory` carries them from press to press, and `watch` shows them.
Only the memory's codes and a clock refer to themselves. The document allows one iteration, and
one `0*RAND()` makes F9 recalculate them. Excel is said to iterate sheet by sheet, by tab or by
name, so the sheets are in the same order both ways.

A simpler book, whose every cell holds its own value and follows a clock, falls behind its
generation number as soon as anything is typed.
"""

from sheetlife.build.endless.steps import steps_sheet
from sheetlife.build.endless.watch import watch_names, watch_sheet
from sheetlife.build.generations import start_sheet
from sheetlife.build.plan import Plan
from sheetlife.build.settings import defined_names, settings_sheet
from sheetlife.layout import START, WATCH
from sheetlife.workbook.model import Workbook


def lay_out_endless(plan: Plan) -> Workbook:
    """With play switched off, since opening the book is a recalculation too."""
    return Workbook(
        title=plan.look.theme.say("title"),
        sheets=[settings_sheet(plan), start_sheet(plan), steps_sheet(plan), watch_sheet(plan)],
        opens_on=WATCH if plan.start.population else START,
        zoom=plan.look.zoom,
        names=defined_names(plan) | watch_names(plan),
        properties=plan.look.theme.as_properties(),
        iterates=True,
    )
