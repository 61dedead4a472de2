"""The generation sheets: `00i`, which is drawn on, and those that follow from it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from sheetlife.build.captions import with_caption
from sheetlife.build.changes import names_for_changes, showing_changes
from sheetlife.build.formulas import CELL_FORMULAS, array_formula, border_formula
from sheetlife.build.hints import start_hints
from sheetlife.build.plan import Plan
from sheetlife.formula.syntax.tree import Constant, Range, Ref
from sheetlife.layout import START, Layout, Subgrid, sheet_name
from sheetlife.life import Board
from sheetlife.workbook.model import Band, Block, Condition, Matrix, SheetPlan, WholeNumbers


def start_sheet(plan: Plan, has_overview: bool = False) -> SheetPlan:
    """`00i`, or an endless book's `start`."""
    look = plan.look
    only_ones = WholeNumbers(Constant(0), Constant(1), look.theme.say("only_ones"))
    # A stray entry can be seen, but not the zeros that are pasted from an array.
    style = look.tile("dead", "faint_text", "unless_zero" if plan.hints else "whole")
    cells = _board(plan, 0, values=(None, 1), accepts=only_ones, style=style, highlight=look.alive)
    sheet = _framed(plan, 0, cells)
    if plan.endless:
        sheet = replace(sheet, name=START)
    if plan.hints:
        sheet = with_caption(sheet, plan, 0)
    return replace(sheet, drawing=start_hints(plan, sheet.page, has_overview))


def generation_sheet(plan: Plan, generation: int) -> SheetPlan:
    """One that is computed from the sheet before it."""
    look, layout, before = plan.look, plan.layout, sheet_name(generation - 1)
    details: dict[str, Any] = {"style": look.tile("dead"), "highlight": look.alive}
    if plan.hints:
        details |= {"highlight": showing_changes(look), "accepts": refusal(plan, "draw_on_start")}
    if plan.formula == "array":
        details["style"] = look.tile("dead", number_format="unless_zero")
        sheet = _framed(plan, generation, _board(plan, generation, values=(0, 1), **details))
        step = array_formula(layout, before, by_table=plan.has_table)
        sheet = _in_arrays(sheet, Matrix(layout.area, step))
    else:
        step = CELL_FORMULAS[plan.formula](layout, before)
        cells = _board(plan, generation, values=("", 1), formula=step, **details)
        sheet = _framed(plan, generation, cells)
    if not plan.hints:
        return sheet
    captioned = with_caption(sheet, plan, generation)
    # The cursor is off the board, whose prompt is for those who click on it.
    cursor = captioned.blocks[-1].bounds.first
    names = names_for_changes(sheet.name, before)
    return replace(captioned, protected=True, cursor=cursor, names=names)


def tiles(layout: Layout, part: Subgrid, board: Board, **details: Any) -> Block:
    """A block for a part of a board. Its `values` are a dead cell's and a live one's."""
    return Block(*layout.on_sheet(part), picks=part.of(board), span=layout.span, **details)


def refusal(plan: Plan, phrase: str) -> Condition:
    """For cells that are not to be typed in. They say this when they are selected, because a
    protected sheet would give only the program's own words."""
    return Condition(Constant(False), plan.look.theme.say(phrase), refuses=True, prompts=True)


def _in_arrays(sheet: SheetPlan, board: Matrix) -> SheetPlan:
    """With the board as one array formula, and so with each side of the border as another."""
    matrices = [board]
    for block in sheet.blocks:
        if isinstance(first := block.formula, Ref):
            last = Ref(first.row + len(block.rows) - 1, first.col + len(block.cols) - 1)
            matrices.append(Matrix(block.bounds, first if first == last else Range(first, last)))
    blocks = [replace(block, formula=None) for block in sheet.blocks]
    return replace(sheet, blocks=blocks, matrices=matrices)


def _framed(plan: Plan, generation: int, cells: list[Block]) -> SheetPlan:
    layout, look = plan.layout, plan.look
    page = layout.framed_area
    return SheetPlan(
        name=sheet_name(generation),
        blocks=[*cells, *_border(plan, generation)],
        widths=[Band(page.right, look.column(look.cell, layout.span))],
        heights=[Band(page.bottom, look.cell)],
        page=page,
        landscape=plan.universe.cols >= plan.universe.rows,
        cursor=layout.address(0, 0),
        headers=plan.shows_headers,
    )


def _board(plan: Plan, generation: int, **details: Any) -> list[Block]:
    layout = plan.layout
    return [tiles(layout, part, plan.boards[generation], **details) for part in layout.inside()]


def _border(plan: Plan, generation: int) -> Iterator[Block]:
    layout, look = plan.layout, plan.look
    alike: dict[str, Any] = {"style": look.tile("border"), "span": layout.span}
    if plan.hints and not generation:  # the one sheet that is not protected
        alike["accepts"] = refusal(plan, "draw_inside")
    # A reference to an empty cell gives 0.
    dead = "" if generation and plan.formula != "array" else 0
    for side, (rows, cols), formula in _sides(layout):
        if formula and not plan.endless:
            copied = side.of(plan.boards[generation])
            yield Block(
                rows, cols, (dead, 1), copied, formula, highlight=look.alive_in_border, **alike
            )
        else:
            yield Block(rows, cols, **alike)


@lru_cache(maxsize=1)
def _sides(layout: Layout) -> list[tuple[Subgrid, tuple[range, range], Ref | None]]:
    """Each side of the border with its place and its formula, which every sheet shares."""
    return [(side, layout.on_sheet(side), border_formula(layout, side)) for side in layout.border()]
