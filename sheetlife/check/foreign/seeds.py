"""Proves that a loop begins from its seed: the drawing that a switch lets in."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, product
from typing import NamedTuple

from sheetlife.check.discovery import FoundGame, Link
from sheetlife.check.discovery.grids import moved
from sheetlife.check.discovery.precedents import lies_in
from sheetlife.check.discovery.probing import Probe, Switches, layout_of, shift_between
from sheetlife.check.proof.premises import (
    Frame,
    Notation,
    Premises,
    RuleChoice,
    Specification,
    dead_values,
)
from sheetlife.check.proof.prover import Outcome, fills_at, prove, typical_cell
from sheetlife.check.proof.truth_table import TruthTable
from sheetlife.check.unfolding import Place, Region, Unfolded
from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.obstacles import UncomputableError
from sheetlife.formula.syntax.tree import Value
from sheetlife.life import CONWAY, Board
from sheetlife.lifebook.cells import addresses


class Seeding(NamedTuple):
    seed: Region
    drawn: Board
    grid: Region
    """The one that takes it in."""
    alive: Value
    """What a live cell becomes there."""
    outcome: Outcome


def seeding_of(book: Unfolded, game: FoundGame) -> Seeding | None:
    """None if no setting was found under which a typical cell copies a seed."""
    grids = [grid for link in game.links for grid in (link.counted, link.after)]
    for link in game.links:
        probe = Probe(book, link.before, link.after, link.cell, CONWAY)
        for seed, grid, cell in _seeds(probe, link, grids):
            notations = list(Probe(book, seed, link.after, link.cell, CONWAY).notations())
            for switches, (notation, blank) in product(
                chain([()], probe.switchings()), notations[:2]
            ):
                with suppress(UncomputableError):
                    if seeding := _tried(book, switches, seed, grid, cell, notation, blank, grids):
                        return seeding
    return None


def _seeds(probe: Probe, link: Link, grids: list[Region]) -> Iterator[tuple[Region, Region, Cell]]:
    """Typed grids that a grid of the loop reads cell for cell; with that grid, and a cell of it."""
    for sheet, area in (link.counted, link.after):
        fills = fills_at(probe.book.sheet(sheet), *addresses(layout_of(area, CONWAY)))
        cell = typical_cell(max(fills, key=lambda fill: len(fill.rows))) if fills else area.first
        for place in probe.tracer.nearby((sheet, cell)):
            seed = moved(area, place[1].row - cell.row, place[1].col - cell.col)
            is_apart = not any(lies_in(place, grid) for grid in grids) and min(seed.first) > 0
            if (
                is_apart
                and _is_alone(probe, (sheet, cell), place)
                and not probe.tracer.nearby(place)
            ):
                yield (place[0], seed), (sheet, area), cell


def _is_alone(probe: Probe, reader: Place, place: Place) -> bool:
    """Whether it is the only cell read near there, and so no part of a border."""
    sheet, (row, col) = place
    near = sheet, Area(row - 1, col - 1, row + 1, col + 1)
    return sum(lies_in(it, near) for it in probe.tracer.nearby(reader)) == 1


def _tried(
    book: Unfolded,
    switches: Switches,
    seed: Region,
    grid: Region,
    cell: Cell,
    notation: Notation,
    blank: Value,
    loop: list[Region],
) -> Seeding | None:
    book, frame = book.changed(switches), Frame.of(layout_of(seed[1], CONWAY)).without_border()
    choices = [RuleChoice(book.calculation, CONWAY)]
    premises = Premises(book, seed[0], frame, loop, choices, dead_values([blank]), notation.alive)
    copy = Specification.copy(premises, shift_between(grid[1], seed[1]))
    sheet = book.sheet(grid[0])
    if (fill := sheet.fill_at(cell)) is None:
        return None
    table = TruthTable(premises, copy, fill, cell)
    dead, alive = table.results.item(0, 0, 0), table.results.item(0, 0, 1)
    copy = replace(copy, notation=Notation(alive, (dead,)))
    if table.of_other_boards or table.extras or dead == alive:
        return None
    outcome = prove(premises, copy, fills_at(sheet, *addresses(layout_of(grid[1], CONWAY))))
    drawn = ~notation.is_dead(book.calculation.attempt(seed[0], *seed[1].grid)[0])
    return Seeding(seed, drawn, grid, alive, outcome)
