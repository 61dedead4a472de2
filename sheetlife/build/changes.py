"""Colours the cells that were just born and those that just died, while a switch is on.

Excel's conditional formats may reach another sheet only through a name. So each generation sheet
has a name of its own, for the same cell on the sheet before.
"""

from dataclasses import replace

from sheetlife.build.formulas import is_one
from sheetlife.build.look import Look
from sheetlife.formula.syntax.tree import Name, Node, Ref, call, op
from sheetlife.layout import BEFORE, CHANGES
from sheetlife.workbook.model import Highlight

_ITSELF = Ref(0, 0)


def board_before(sheet: str) -> dict[str, Ref]:
    """The name that `showing_changes` needs on the sheet that follows this one."""
    return {BEFORE: replace(_ITSELF, sheet=sheet)}


def showing_changes(look: Look, before: Node = Name(BEFORE)) -> Highlight:  # noqa: B008 (frozen)
    """A live cell's highlight, given what the cell held a generation ago."""
    changes = (
        Highlight(
            f"{colour}-cell",
            call("AND", is_one(Name(CHANGES)), is_one(alive), op(dead, "<>", 1)),
            look.theme.colours[colour],
        )
        for colour, alive, dead in (("born", _ITSELF, before), ("died", before, _ITSELF))
    )
    return replace(look.alive, unless=tuple(changes))
