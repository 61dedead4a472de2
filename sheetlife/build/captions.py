"""The line under a board, which says what the sheet shows."""

from dataclasses import replace

from sheetlife.build.formulas import has_figure, has_soup, is_one, sentence
from sheetlife.build.look import CAPTION_ROOM
from sheetlife.build.plan import Plan
from sheetlife.formula.addresses import MAX_ROWS, Cell
from sheetlife.formula.syntax.tree import Name, Node, call, fixed, fixed_range, op
from sheetlife.layout import PLAYING, RECORD_CELLS, SETTINGS
from sheetlife.workbook.model import Block, SheetPlan


def with_caption(sheet: SheetPlan, plan: Plan, generation: int) -> SheetPlan:
    """The caption is the last block, and is printed. A narrow page is widened to hold it."""
    look, (width, height), frame = plan.look, CAPTION_ROOM, sheet.page
    if frame.bottom == MAX_ROWS:
        return sheet
    text, formula = _reminder(plan) if plan.endless else _caption(plan, generation)
    style = look.text(12, "warning", bold=True) if plan.endless else look.heading()
    fills = (1, 1) if sheet.matrices else None  # what reads an array must be one: see `Matrix`
    caption = Block.at(Cell(frame.bottom + 1, 1), text, style, formula=formula, fills=fills)
    lacking = width - sheet.distance_to(Cell(1, frame.right + 1))[0] * look.zoom / 100
    widening = look.bands(lacking) if lacking >= 1 else []
    return replace(
        sheet,
        blocks=[*sheet.blocks, caption],
        widths=[*sheet.widths, *widening],
        heights=[*sheet.heights, *look.bands(height)],
        page=frame._replace(bottom=frame.bottom + 1, right=frame.right + len(widening)),
    )


def _caption(plan: Plan, generation: int) -> tuple[str, Node]:
    """The generation and its population. An empty start also says how to begin."""
    theme, count = plan.look.theme, int(plan.boards[generation].sum())
    text = theme.say("caption", generation=plan.first_generation + generation, population=count)
    population = call("SUM", fixed_range(plan.layout.values_area))
    number = op(fixed(RECORD_CELLS["generation"], SETTINGS), "+", generation)
    formula = sentence(theme.phrases["caption"], generation=number, population=population)
    if generation:
        return text, formula
    begin = theme.say("begin")
    if_empty = call("IF", op(population, "=", 0), op(". ", "&", begin), "")
    return text if count else f"{text}. {begin}", op(formula, "&", if_empty)


def _reminder(plan: Plan) -> tuple[str, Node]:
    """For an endless book's `start`, where a change shows nothing unless the drawing is on view."""
    say = plan.look.theme.say
    is_other = call("OR", has_figure(), has_soup())
    if_drawn = call("IF", is_one(Name(PLAYING)), say("play_is_on"), "")
    return "", call("IF", is_other, say("drawing_is_off"), if_drawn)
