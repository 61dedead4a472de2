"""The sheet `watch`: the switch, the generation, the population and the board, on one screen."""

from collections.abc import Iterator

from sheetlife.build.endless.formulas import same_cell
from sheetlife.build.generations import tiles
from sheetlife.build.hints import watch_hints
from sheetlife.build.hints.cards import WIDTH
from sheetlife.build.plan import Plan
from sheetlife.formula.addresses import Area
from sheetlife.formula.syntax.tree import Constant, Node, Range, Ref, call, fixed, fixed_range, op
from sheetlife.layout import (
    BOARD,
    GENERATION,
    PLAYING,
    POPULATION,
    RECORD_CELLS,
    SETTINGS,
    STEPS,
    WATCH,
)
from sheetlife.layout.endless import EndlessLayout
from sheetlife.workbook.model import Band, Block, Condition, SheetPlan, WholeNumbers

_BOARD_ROOM = (940, 450)
"""In pixels on the screen."""


def watch_sheet(plan: Plan) -> SheetPlan:
    """As it is with play off."""
    look, places = plan.look, EndlessLayout(plan.universe)
    area, span = places.shown.area, places.shown.span
    tile = look.tile_within(_BOARD_ROOM, plan.universe)
    return SheetPlan(
        name=WATCH,
        blocks=[*_controls(plan, places), *_board(plan, places)],
        widths=[
            *look.bands((WIDTH + 6) / 3, times=3),
            *look.bands(12),
            Band(area.right - places.shown.origin.col + 1, look.column(tile, span)),
        ],
        heights=[*look.bands(18, 28), Band(len(area.rows), tile)],
        page=Area(1, 1, area.bottom, area.right),
        cursor=places.playing,
        headers=False,
        drawing=watch_hints(plan, area.first._replace(col=1)),
    )


def watch_names(plan: Plan) -> dict[str, Ref | Range]:
    """Those by which people and programs find the game."""
    places = EndlessLayout(plan.universe)
    return {
        PLAYING: fixed(places.playing, WATCH),
        GENERATION: fixed(places.generation, WATCH),
        POPULATION: fixed(places.population, WATCH),
        BOARD: fixed_range(places.shown.area, WATCH),
    }


def _controls(plan: Plan, places: EndlessLayout) -> Iterator[Block]:
    look, say = plan.look, plan.look.theme.say
    labels = {
        "playing": places.playing,
        "generation": places.generation,
        "population": places.population,
    }
    for phrase, cell in labels.items():
        yield Block.at(cell._replace(row=cell.row - 1), say(phrase), look.boxed(10, "table"))

    on_or_off = WholeNumbers(Constant(0), Constant(1), say("only_on_or_off"))
    yield Block.at(places.playing, 0, look.boxed(14, "input", bold=True), accepts=on_or_off)
    number = look.boxed(14, bold=True, number_format="whole", shrink=True)
    generation = op(fixed(RECORD_CELLS["generation"], SETTINGS), "+", fixed(places.done, STEPS))
    # Not from the board below it, which Excel would reach only after this cell.
    sums = (call("SUM", fixed_range(half.board.area, STEPS)) for half in places.halves)
    for cell, value, formula in (
        (places.generation, plan.first_generation, generation),
        (places.population, plan.start.population, _latest(places, *sums)),
    ):
        yield Block.at(cell, value, number, formula=formula, accepts=_not_for_typing(plan))


def _board(plan: Plan, places: EndlessLayout) -> Iterator[Block]:
    cells = (same_cell(places.shown, half.board, STEPS) for half in places.halves)
    formula = _latest(places, *cells)
    for part in places.shown.inside():
        yield tiles(
            places.shown,
            part,
            plan.start.board,
            values=(0, 1),
            formula=formula,
            style=plan.look.tile("dead", number_format="nothing"),
            highlight=plan.look.alive,
            accepts=_not_for_typing(plan),
        )


def _latest(places: EndlessLayout, even: Node, odd: Node) -> Node:
    return call("IF", fixed(places.is_odd, STEPS), odd, even)


def _not_for_typing(plan: Plan) -> Condition:
    return Condition(Constant(False), plan.look.theme.say("only_watch"), refuses=True)
