"""Finds grids that look meant for a next generation, and are no step of any game.

A book that has one is not called correct on the strength of its other steps.
"""

from collections.abc import Iterator
from math import prod

from sheetlife.check.discovery.boards import BoardFinder, decides
from sheetlife.check.discovery.games import FoundGame
from sheetlife.check.discovery.grids import middle_of, parts_of
from sheetlife.check.findings import Finding
from sheetlife.check.kinds import Cause
from sheetlife.check.regions import Region, lies_in, overlap, shift_between, spelled
from sheetlife.check.unfolding.reads import distinct_nodes, literals
from sheetlife.formula.addresses import Area
from sheetlife.formula.syntax.tree import Call, ErrorValue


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
        yield from _broken_steps(finder, game)
        yield from _pasted_over(finder, game, games)
        for link in game.links:
            yield from _broken_edges(finder, link.after)
    for grid, before in twins:
        yield Finding(Cause.of("unproved/twin", board=spelled(*before)), *grid)


def _broken_steps(finder: BoardFinder, game: FoundGame) -> Iterator[Finding]:
    """Grids of the board's size that have lost their references, or see too few neighbours."""
    book, last = finder.book, game.links[-1].after
    known = [link.after for link in game.links]
    known += (grid.region for grid in finder.grids if overlap(grid.counted, last))
    for name in book.book.sheet_names:
        for fill in book.sheet(name).fills.values():
            for _, area in parts_of(fill.rows, fill.cols) if len(fill.rows) > 1 else ():
                is_known = any(overlap((name, area), region) for region in known)
                if area.shape == last[1].shape and not is_known:
                    reads = finder.tracer.nearby((name, middle_of(area)))
                    looks_around = sum(lies_in(place, last) for place in reads) > 1
                    is_step = looks_around and any(map(decides, distinct_nodes(fill.formula)))
                    if is_step or ErrorValue.REF in literals(fill.formula):
                        yield Finding(Cause("unproved/step"), name, area)


def _pasted_over(finder: BoardFinder, game: FoundGame, games: list[FoundGame]) -> Iterator[Finding]:
    """A typed start that lies just where another game's next generation would."""
    first, tabs = game.links[0], finder.book.book.sheet_names
    if finder.book.fills_in(*first.before):
        return
    for last in (other.links[-1] for other in games if other is not game):
        usual = [_stride(link.before, link.after, tabs) for link in (last, first)]
        is_in_line = _stride(last.after, first.before, tabs) in usual
        if is_in_line and last.after[1].shape == first.before[1].shape:
            yield Finding(Cause.of("unproved/typed", board=spelled(*last.after)), *first.before)


def _stride(earlier: Region, later: Region, tabs: list[str]) -> tuple[int, ...]:
    """In sheets, rows and columns."""
    return tabs.index(later[0]) - tabs.index(earlier[0]), *shift_between(earlier[1], later[1])


def _broken_edges(finder: BoardFinder, board: Region) -> Iterator[Finding]:
    """A formula that was filled up to row 1 or column A looks past the edge of the sheet."""
    sheet, (top, left, bottom, right) = board
    for line in (Area(1, left, 1, right), Area(top, 1, bottom, 1)):
        is_beside = line.bottom + 1 == top or line.right + 1 == left
        fill = finder.tracer.fill_at((sheet, middle_of(line))) if is_beside else None
        if fill and ErrorValue.REF in literals(fill.formula):
            calls = (it.function for it in distinct_nodes(fill.formula) if isinstance(it, Call))
            is_caught = any("ERR" in function for function in calls)
            cause = Cause("unproved/edge" if is_caught else "broken-reference")
            yield Finding(cause, sheet, line, line.first, max(line.shape), part="formulas")
