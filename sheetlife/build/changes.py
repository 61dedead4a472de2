"""Colours the cells that were just born and those that just died, while a switch is on.

Excel's conditional formats may reach another sheet only through a name. So each generation sheet
has a name of its own, for the same cell on the sheet before. The cell itself goes by a name too:
in an .ods, Calc would watch a plain reference, and take six times as long over a change of rule.
"""

from dataclasses import replace

from sheetlife.build.formulas import is_one
from sheetlife.build.look import Look
from sheetlife.formula.syntax.tree import Name, Node, Ref, call, op
from sheetlife.layout import BEFORE, CHANGES, ITSELF
from sheetlife.workbook.model import Highlight


def names_for_changes(sheet: str, before: str) -> dict[str, Ref]:
    """The names that `showing_changes` needs on a generation sheet."""
    return {ITSELF: Ref(0, 0, sheet=sheet), BEFORE: Ref(0, 0, sheet=before)}


def showing_changes(look: Look, now: Node = Name(ITSELF), before: Node = Name(BEFORE)) -> Highlight:  # noqa: B008 (frozen)
    """A live cell's highlight, given what the cell holds, and what it held a generation ago."""
    changes = (
        Highlight(
            f"{colour}-cell",
            call("AND", is_one(Name(CHANGES)), is_one(alive), op(dead, "<>", 1)),
            look.theme.colours[colour],
        )
        for colour, alive, dead in (("born", now, before), ("died", before, now))
    )
    return replace(look.alive, unless=tuple(changes))
