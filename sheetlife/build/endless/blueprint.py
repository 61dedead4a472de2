"""What makes an endless book play, for `check` to hold a book against. It has no wording, looks
or figures in it, so it stays the same for as long as the format does."""

from typing import NamedTuple

from sheetlife.build.endless import format_1
from sheetlife.build.endless.steps import machinery
from sheetlife.build.endless.watch import game_blocks
from sheetlife.build.look import Look
from sheetlife.build.plan import FormulaKind, Plan
from sheetlife.build.theme import load_theme
from sheetlife.layout import STEPS, WATCH, Layout
from sheetlife.life import Colony, Universe
from sheetlife.workbook.model import Block


class Blueprint(NamedTuple):
    blocks: list[tuple[str, Block]]
    """Formulas and the numbers that they rest on, each with its sheet."""
    steps: list[tuple[Layout, Layout]]
    """Boards of `steps` and those that follow from them cell by cell, which `blocks` leaves out."""


def blueprint(universe: Universe, version: int, formula: FormulaKind) -> Blueprint:
    """Of a book in this version of the format."""
    if version == 1:
        sheets, steps = format_1.blocks(universe), format_1.steps(universe)
    else:
        look = Look.fitting(universe, load_theme())
        plan = Plan(Colony(universe, universe.empty()), 0, formula, look, endless=True)
        sheets, steps = {STEPS: [*machinery(plan)], WATCH: [*game_blocks(plan)]}, []
    return Blueprint([(name, it) for name, blocks in sheets.items() for it in blocks], steps)
