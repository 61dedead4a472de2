"""The generation sheets: `00i`, which is drawn on, and those that follow from it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from sheetlife.build.formulas import CELL_FORMULAS, border_formula
from sheetlife.build.hints import start_hints
from sheetlife.build.plan import Plan
from sheetlife.formula.addresses import MAX_ROWS, Cell
from sheetlife.formula.syntax.tree import Constant, Ref
from sheetlife.layout import START, Layout, Subgrid, sheet_name
from sheetlife.life import Board
from sheetlife.workbook.model import Band, Block, SheetPlan, WholeNumbers


def start_sheet(plan: Plan, has_overview: bool = False) -> SheetPlan:
    """`00i`, or an endless book's `start`."""
    sheet = generation_sheet(plan, 0)
    if plan.endless:
        sheet = replace(sheet, name=START)
    elif plan.hints and not plan.start.population and sheet.page.bottom < MAX_ROWS:
        sheet = _with_first_step(sheet, plan)
    return replace(sheet, drawing=start_hints(plan, has_overview))


def generation_sheet(plan: Plan, generation: int) -> SheetPlan:
    """A board and its border, with formulas unless it is the start."""
    layout, look = plan.layout, plan.look
    page = layout.framed_area
    return SheetPlan(
        name=sheet_name(generation),
        blocks=[*_universe(plan, generation), *_border(plan, generation)],
        widths=[Band(page.right, look.column(look.cell, layout.span))],
        heights=[Band(page.bottom, look.cell)],
        page=page,
        landscape=plan.universe.cols >= plan.universe.rows,
        cursor=layout.address(0, 0),
        headers=not plan.hints or look.has_legible_headers(layout.span),
    )


def tiles(layout: Layout, part: Subgrid, board: Board, **details: Any) -> Block:
    """A block for a part of a board. Its `values` are a dead cell's and a live one's."""
    return Block(*layout.on_sheet(part), picks=part.of(board), span=layout.span, **details)


def _universe(plan: Plan, generation: int) -> Iterator[Block]:
    look, board = plan.look, plan.boards[generation]
    details: dict[str, Any]
    if generation:
        formula = CELL_FORMULAS[plan.formula](plan.layout, sheet_name(generation - 1))
        details = {"values": ("", 1), "formula": formula, "style": look.tile("dead")}
    else:
        only_ones = WholeNumbers(Constant(0), Constant(1), look.theme.say("only_ones"))
        style = look.tile("dead", ink="faint_text")  # so that a stray entry can be seen
        details = {"values": (None, 1), "accepts": only_ones, "style": style}
    for part in plan.layout.inside():
        yield tiles(plan.layout, part, board, highlight=look.alive, **details)


def _border(plan: Plan, generation: int) -> Iterator[Block]:
    layout, look = plan.layout, plan.look
    style = look.tile("border")
    for side, (rows, cols), formula in _sides(layout):
        if formula and not plan.endless:
            yield Block(
                rows,
                cols,
                values=("" if generation else 0, 1),  # a reference to an empty cell gives 0
                picks=side.of(plan.boards[generation]),
                formula=formula,
                style=style,
                span=layout.span,
                highlight=look.alive_in_border,
            )
        else:
            yield Block(rows, cols, style=style, span=layout.span)


@lru_cache(maxsize=1)
def _sides(layout: Layout) -> list[tuple[Subgrid, tuple[range, range], Ref | None]]:
    """Each side of the border with its place and its formula, which every sheet shares."""
    return [(side, layout.on_sheet(side), border_formula(layout, side)) for side in layout.border()]


def _with_first_step(sheet: SheetPlan, plan: Plan) -> SheetPlan:
    """An empty start says how to begin, below its border."""
    look = plan.look
    hint = Block.at(Cell(sheet.page.bottom + 1, 1), look.theme.say("begin"), look.heading())
    return replace(sheet, blocks=[*sheet.blocks, hint], heights=[*sheet.heights, *look.bands(26)])
