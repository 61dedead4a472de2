"""The sheet `watch`: the switch, the choice of a start, and the game, on one screen."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from sheetlife.build.endless.figures import Shelf
from sheetlife.build.endless.starts import LAST_SOUP
from sheetlife.build.endless.tables import as_whole, recalled
from sheetlife.build.formulas import after, has_figure, has_soup, is_one
from sheetlife.build.generations import refusal, tiles
from sheetlife.build.hints import watch_hints
from sheetlife.build.hints.cards import WIDTH
from sheetlife.build.plan import Plan
from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.syntax.tree import (
    Constant,
    Name,
    Range,
    Ref,
    call,
    fixed,
    fixed_range,
    op,
)
from sheetlife.layout import (
    BOARD,
    FIGURE,
    FIGURES,
    GENERATION,
    PLAYING,
    POPULATION,
    RECORD_CELLS,
    SETTINGS,
    SOUP,
    STEPS,
    WATCH,
)
from sheetlife.layout.endless import EndlessLayout
from sheetlife.workbook.model import Band, Block, OneOf, Saying, SheetPlan, WholeNumbers

_BOARD_ROOM = (940, 450)
_FIGURE_WIDTH, _SOUP_WIDTH, _WARNING_WIDTH, _GAP = 230, 110, 520, 22
"""In pixels on the screen. The gap has room for the button of the list."""


class _Choices(NamedTuple):
    """Above the board. Its columns are narrow, so each is merged across many."""

    figure: Area
    soup: Area
    warning: Area


def watch_sheet(plan: Plan, shelf: Shelf) -> SheetPlan:
    """As it is with play off."""
    look, places, choices = plan.look, shelf.places, _choices(plan)
    area, (tile, column) = places.shown.area, _sizes(plan)
    right = max(area.right, choices.warning.right)
    return SheetPlan(
        name=WATCH,
        blocks=[
            *_controls(plan, shelf, choices),
            *game_blocks(plan),
            *_warnings(plan, choices.warning),
        ],
        widths=[
            *look.bands((WIDTH + 6) / 3, times=3),
            *look.bands(12),
            Band(right - places.shown.origin.col + 1, column),
        ],
        heights=[*look.bands(18, 28), Band(len(area.rows), tile)],
        page=Area(1, 1, area.bottom, right),
        cursor=places.playing,
        protected=True,
        headers=False,
        drawing=watch_hints(plan, area.first._replace(col=1)),
    )


def watch_names(plan: Plan) -> dict[str, Ref | Range]:
    """Those by which people and programs find the game."""
    places, choices = EndlessLayout(plan.universe), _choices(plan)
    cells = {
        PLAYING: places.playing,
        GENERATION: places.generation,
        POPULATION: places.population,
        FIGURE: choices.figure.first,
        SOUP: choices.soup.first,
    }
    names: dict[str, Ref | Range] = {name: fixed(cell, WATCH) for name, cell in cells.items()}
    return names | {BOARD: fixed_range(places.shown.area, WATCH)}


def game_blocks(plan: Plan) -> Iterator[Block]:
    """The generation, the population and the board."""
    look, places, accepts = plan.look, EndlessLayout(plan.universe), refusal(plan, "only_watch")
    number = look.boxed(14, bold=True, number_format="whole", shrink=True)
    done = fixed(places.done, STEPS)
    generation = op(fixed(RECORD_CELLS["generation"], SETTINGS), "+", done)
    # Not from the board below it, which Excel would reach only after this cell. It reads the
    # clock too, because the populations are array formulas: see `Matrix`.
    population = after(done, call("SUM", fixed_range(places.populations, STEPS)))
    yield Block.at(places.generation, plan.first_generation, number, formula=generation)
    yield Block.at(places.population, plan.start.population, number, formula=population)

    shown, weights = places.shown, places.sheet_weights
    style = look.tile("dead", number_format="nothing")
    for col, cols in zip(places.latest.cols, places.strips, strict=True):
        code = Ref(places.latest.top - shown.area.top, col, col_fixed=True, sheet=STEPS)
        across = weights.left - shown.columns_of(cols)[0]
        weight = Ref(weights.top, across, row_fixed=True, sheet=STEPS)
        bit = call("MOD", call("INT", op(as_whole(code), "/", weight)), 2)
        for part in shown.subgrids(range(plan.universe.rows), cols):
            details = {"style": style, "highlight": look.alive, "accepts": accepts}
            yield tiles(shown, part, plan.start.board, values=(0, 1), formula=bit, **details)


def _sizes(plan: Plan) -> tuple[int, float]:
    """The height of the board's rows, and the width of its columns."""
    tile = plan.look.tile_within(_BOARD_ROOM, plan.universe)
    return tile, plan.look.column(tile, plan.layout.span)


def _choices(plan: Plan) -> _Choices:
    places, (_, column) = EndlessLayout(plan.universe), _sizes(plan)
    row, left, areas = places.playing.row, places.shown.origin.col, []
    for width in (_FIGURE_WIDTH, _GAP, _SOUP_WIDTH, _WARNING_WIDTH):
        cols = ceil(plan.look.unzoomed(width) / column)
        areas.append(Area(row, left, row, left + cols - 1))
        left += cols
    figure, _, soup, warning = areas
    return _Choices(figure, soup, warning)


def _controls(plan: Plan, shelf: Shelf, choices: _Choices) -> Iterator[Block]:
    """The cells to type in, and every label."""
    look, say, places = plan.look, plan.look.theme.say, shelf.places
    counters = ("playing", "generation", "population")
    labels = {name: Area(*getattr(places, name), *getattr(places, name)) for name in counters}
    labels |= {"no_figures" if shelf.is_empty else "figure": choices.figure, "soup": choices.soup}
    for phrase, area in labels.items():
        cell = Cell(area.top - 1, area.left)
        yield Block.at(cell, say(phrase), look.boxed(10, "table"), span=len(area.cols))

    box = look.boxed(14, "input", bold=True, locked=False)
    on_or_off = WholeNumbers(Constant(0), Constant(1), say("only_on_or_off"))
    yield Block.at(places.playing, 0, box, accepts=on_or_off)
    figures = OneOf(FIGURES, say("only_figures"))
    soups = WholeNumbers(Constant(0), Constant(LAST_SOUP), say("only_soups", last=LAST_SOUP))
    smaller = replace(box, size=look.unzoomed(11))
    for area, style, accepts in (choices.figure, smaller, figures), (choices.soup, box, soups):
        yield Block.at(area.first, None, style, span=len(area.cols), accepts=accepts)


def _warnings(plan: Plan, area: Area) -> Iterator[Block]:
    """They speak up when the board is not what the user would expect of the cells beside it."""
    places, say = EndlessLayout(plan.universe), plan.look.theme.say
    style, span = plan.look.text(10, "warning", bold=True, indent=True), len(area.cols)
    figure, signature, started = (
        fixed(it, STEPS) for it in (places.figure, places.signature, places.started)
    )
    if_known = call("IF", has_soup(), say("figure_first"), "")
    if_named = call("IF", op(figure, "=", 0), say("unknown_figure"), if_known)
    of_choices = call("IF", has_figure(), if_named, "")
    yield Block.at(Cell(area.top - 1, area.left), "", style, formula=of_choices, span=span)
    # A number, since Calc takes a text that changes in an iteration for an error.
    has_changed = op(is_one(Name(PLAYING)), "*", op(recalled(started), "<>", signature))
    reminder = replace(style, number_format=Saying(say("start_changed")), shrink=True)
    yield Block.at(area.first, 0, reminder, formula=has_changed, span=span)
