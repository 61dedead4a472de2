"""What a book says beside its board: how to begin, a figure to copy, and where to go next.

All this is drawn, so that a program which reads the sheet meets none of it in a cell.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from sheetlife.build.hints.cards import Card, arrange, button, picture, words
from sheetlife.build.plan import Plan
from sheetlife.formula.addresses import MAX_COLS, MAX_ROWS, Area, Cell
from sheetlife.layout import OVERVIEW, SETTINGS, START, WATCH, sheet_name
from sheetlife.life import Board, Rule, Universe
from sheetlife.workbook.model import Drawing


class _Ship(NamedTuple):
    """What flies on a grid under its usual rule."""

    caption: str
    drawing: str
    generations: int
    shift: tuple[int, int]
    """How far down and to the right it flies in so many generations."""

    @property
    def cells(self) -> Board:
        return np.array([[mark == "*" for mark in row] for row in self.drawing.split()])

    def flies_under(self, rule: Rule) -> bool:
        """Under another rule the same cells may be no ship."""
        board = np.pad(self.cells, self.generations)  # an even margin keeps bricks in step
        history = Universe(len(board), len(board[0]), rule, "dead").history(board)
        later = next(islice(history, self.generations, None))
        return np.array_equal(later, np.roll(board, self.shift, axis=(0, 1)))


_SHIPS = {
    "square": _Ship("hint_glider", "..... ..*.. ...*. .***. .....", 4, (1, 1)),
    "hexagonal": _Ship("hint_rocket", ".*.* *.** .... .**.", 6, (-2, 3)),
}


def start_hints(plan: Plan, page: Area, has_overview: bool) -> Drawing | None:
    """For the sheet that is drawn on, outside its printed page."""
    look = plan.look
    corner = Cell(page.bottom + 1, 1) if look.hints_below else Cell(1, page.right + 1)
    if corner.row > MAX_ROWS or corner.col > MAX_COLS:
        return None
    if plan.notes:
        cards = [words(look, *plan.notes)]
    elif plan.hints:
        cards = [_how_to_begin(plan), *_pictures(plan), _way_on(plan, has_overview)]
    else:
        return None
    return arrange(look, cards, corner, across=look.hints_below, margin=(12, 6))


def watch_hints(plan: Plan, corner: Cell) -> Drawing:
    """For an endless book's `watch`."""
    look, say = plan.look, plan.look.theme.say
    cards = [
        words(look, say("how_to_play"), say("hint_switch"), say("hint_press"), say("hint_stop")),
        button(look, say("go_to_start"), START),
        button(look, say("go_to_settings"), SETTINGS),
        words(look, None, say("circular"), say("other_books"), size=8.5),
    ]
    return arrange(look, cards, corner, margin=(6, 8))


def _how_to_begin(plan: Plan) -> Card:
    say = plan.look.theme.say
    last = sheet_name(plan.generations)
    then = say("hint_watch") if plan.endless else say("hint_sheets", last=last)
    return words(plan.look, say("how_to_play"), say("hint_draw"), then)


def _way_on(plan: Plan, has_overview: bool) -> Card:
    say = plan.look.theme.say
    if plan.endless:
        return button(plan.look, say("go_to_watch"), WATCH)
    if has_overview:
        return button(plan.look, say("go_to_overview"), OVERVIEW)
    return button(plan.look, say("go_to_next"), sheet_name(1))


def _pictures(plan: Plan) -> Iterator[Card]:
    look, rule, grid = plan.look, plan.universe.rule, plan.universe.grid
    ship = _SHIPS[grid.name]
    caption = look.theme.say(ship.caption if ship.flies_under(rule) else "hint_figure")
    fills = {(r, c): "alive" if alive else "dead" for (r, c), alive in np.ndenumerate(ship.cells)}
    yield picture(look, grid, fills, caption, marks={})
    if grid.period > 1:
        around = [(1 + down, 1 + right) for down, right in grid.offsets(1)]
        fills = {(1, 1): "heading"} | dict.fromkeys(around, "input")
        numbers = {place: str(n) for n, place in enumerate(around, start=1)}
        yield picture(look, grid, fills, look.theme.say("hint_bricks"), numbers)
