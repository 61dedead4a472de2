"""Finds what looks meant for a part of a game, and is no step of any.

A book that has such a thing is not called correct on the strength of its other steps.
"""

from collections.abc import Iterator
from math import prod

from sheetlife.check.discovery.boards import BoardFinder
from sheetlife.check.discovery.games import FoundGame
from sheetlife.check.discovery.grids import middle_of
from sheetlife.check.discovery.sizing import frames_of
from sheetlife.check.findings import Finding
from sheetlife.check.kinds import Cause
from sheetlife.check.regions import Region, moved, shift_between, spelled
from sheetlife.check.unfolding.reads import distinct_nodes, literals
from sheetlife.formula.addresses import Area
from sheetlife.formula.syntax.tree import Call, ErrorValue
from sheetlife.formula.values import TEXT


def loose_ends(finder: BoardFinder, games: list[FoundGame]) -> Iterator[Finding]:
    yield from (Finding(Cause("unproved/states"), *region) for region in finder.of_more_states)
    yield from (Finding(Cause("unproved/part"), *region) for region in finder.of_half_a_rule)
    for (sheet, area), circle in finder.circles:
        cause = Cause.of("wrong-generation/own", detail=circle)
        yield Finding(cause, sheet, area, area.first, prod(area.shape), part="formulas")
    twins = list(finder.twins)
    for game in games:
        first_from = {link.before: link for link in reversed(game.links)}
        twins += ((it.after, it.before) for it in game.links if first_from[it.before] is not it)
        if not game.is_loop and _may_drift(finder, game.links[0].before, game.links[0].after):
            cause = Cause.of("unproved/drift", board=spelled(*game.links[0].before))
            yield Finding(cause, *game.links[0].after)
        for link in game.links:
            yield from _broken_edges(finder, link.after)
    for grid, before in twins:
        yield Finding(Cause.of("unproved/twin", board=spelled(*before)), *grid)


def _may_drift(finder: BoardFinder, start: Region, after: Region) -> bool:
    """Whether a start that nothing frames is one line out of true, with no title to explain it."""
    down, across = (-it if abs(it) == 1 else 0 for it in shift_between(after[1], start[1]))
    if bool(down) == bool(across) or any(frames_of(finder, start)):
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
            yield Finding(cause, sheet, line, line.first, max(line.shape), part="formulas")
