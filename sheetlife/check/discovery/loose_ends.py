"""Finds what looks meant for a part of a game, and is no step of any.

A book that has such a thing is not called correct on the strength of its other steps.
"""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from sheetlife.check.discovery.boards import BoardFinder
from sheetlife.check.discovery.games import FoundGame
from sheetlife.check.discovery.grids import middle_of
from sheetlife.check.discovery.sizing import frames_of
from sheetlife.check.findings import Finding
from sheetlife.check.kinds import Cause
from sheetlife.check.regions import Place, Region, lies_in, moved, shift_between, spelled
from sheetlife.check.unfolding.reads import distinct_nodes, literals
from sheetlife.formula.addresses import Area
from sheetlife.formula.syntax.tree import Call, ErrorValue
from sheetlife.formula.values import TEXT


def loose_ends(finder: BoardFinder, games: list[FoundGame]) -> Iterator[Finding]:
    helpers = helpers_of(games)
    for it in finder.loose_ends:
        own = (place for place in helpers if it.area and lies_in(place, (it.sheet or "", it.area)))
        if it.cause.key != "unproved/states" or not any(own):
            yield it
    for game in games:
        if game.links[0].counted == game.links[0].before and _may_drift(finder, game):
            cause = Cause.of("unproved/drift", board=spelled(*game.links[0].before))
            yield Finding(cause, *game.links[0].after)
    steps = set()
    for link in (link for game in games for link in game.links):
        yield from _broken_edges(finder, link.after)
        if (step := (link.before, link.behaviour.rule, link.wraps)) in steps:
            yield Finding(Cause.of("unproved/twin", board=spelled(*link.before)), *link.after)
        steps.add(step)


def helpers_of(games: list[FoundGame]) -> set[Place]:
    """The cells that a typical cell of any generation depends on."""
    probes = (link.probe for game in games for link in game.links)
    return set(chain(*(chain(*it.tracer.levels((it.after[0], it.cell))) for it in probes)))


def _may_drift(finder: BoardFinder, game: FoundGame) -> bool:
    """Whether a start that nothing frames is one line out of true with generations that keep in
    line, and has no title there to explain it."""
    shifts = np.array([shift_between(link.after[1], link.counted[1]) for link in game.links])
    start, is_in_line = game.links[0].before, ~shifts[1:].any(axis=0)
    down, across = (-shifts[0] * (abs(shifts[0]) == 1) * is_in_line).tolist()
    is_regular = (shifts[1:] == shifts[-1]).all() and not game.is_loop
    if bool(down) == bool(across) or not is_regular or any(frames_of(finder, start)):
        return False
    sheet = finder.book.sheet(start[0])
    held = sheet.stored[sheet.window(moved(start[1], down, across))]
    return all(len(str(it)) < 3 for it in held[held.kind == TEXT].distinct()[0])


def _broken_edges(finder: BoardFinder, board: Region) -> Iterator[Finding]:
    """A formula that was filled up to row 1 or column A looks past the edge of the sheet."""
    sheet, (top, left, bottom, right) = board
    for line in (Area(1, left, 1, right), Area(top, 1, bottom, 1)):
        is_beside = line.bottom + 1 == top or line.right + 1 == left
        fill = finder.tracer.fill_at((sheet, middle_of(line))) if is_beside else None
        if fill and ErrorValue.REF in literals(fill.formula):
            calls = (it.function for it in distinct_nodes(fill.formula) if isinstance(it, Call))
            is_caught = any("ERR" in function for function in calls)
            cause = Cause("unproved/edge" if is_caught else "broken-reference/edge")
            yield Finding.over(cause, sheet, line)
