"""Proposes how a loop begins: the seed that a switch lets in, and what sets the game going."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, product

from sheetlife.check.claims import Game, Notation, Site, Switches, dead_values
from sheetlife.check.discovery import FoundGame, Link
from sheetlife.check.discovery.precedents import Tracer
from sheetlife.check.discovery.probing import Probe
from sheetlife.check.foreign.game import as_copy
from sheetlife.check.proof.prover import fills_at, typical_cell
from sheetlife.check.regions import Place, Region, lies_in, moved
from sheetlife.check.unfolding import Unfolded
from sheetlife.formula.addresses import Area
from sheetlife.formula.syntax.tree import exact
from sheetlife.life import CONWAY


def seeding_of(book: Unfolded, found: FoundGame, loop: Game) -> Game | None:
    """The seed must be copied whole, and the step must cope with the copy's dead cells.

    None if no setting was found under which a typical cell copies a seed.
    """
    grids = [grid for link in found.links for grid in (link.counted, link.after)]
    for link, step in zip(found.links, loop.claims, strict=True):
        probe = Probe(book, link.before, link.after, link.probe.cell, CONWAY)
        for seed, grid in _seeds(probe, link, grids):
            notations = list(Probe(book, seed, link.after, link.probe.cell, CONWAY).notations())
            # A plain copy fits any reading of the seed, so the loop's own marks are tried first.
            alike = [
                it for it in notations if exact(it[0].alive) == exact(step.before.notation.alive)
            ]
            notations = [*alike[:1], *notations[:2]]
            for switches, (notation, blank) in product(chain([()], probe.switchings()), notations):
                start, dead = Site.of(seed, notation), dead_values([blank])
                claim = replace(step, relation="seed", before=start, generation=0, boards=grids)
                if copy := as_copy(book, replace(claim, dead=dead, switches=switches), grid):
                    steps = (it for it in loop.claims if it.counted == grid)
                    inner = (replace(it, relation="inside", halves=None) for it in steps)
                    return Game(start, [copy, *(replace(it, before=copy.after) for it in inner)])
    return None


def ways_to_play(book: Unfolded, found: FoundGame) -> Iterator[Switches]:
    """A clock cannot be typed over, but what starts it can."""
    switches = dict.fromkeys(it for link in found.links for it in link.behaviour.switches)
    typed = tuple(it for it in switches if not book.fills_in(*it[:2]))
    yield typed
    clocks = [it for link in found.links for it in link.probe.settings if book.fills_in(*it)]
    behind = dict.fromkeys(it for clock in clocks for it in Tracer(book).typed_behind(clock))
    cells = [it for it in behind if it[1].shape == (1, 1)]
    for cell, value in product(cells[:3], (1.0, 0.0, True, False)):
        yield (*typed, (*cell, value))


def _seeds(probe: Probe, link: Link, grids: list[Region]) -> Iterator[tuple[Region, Region]]:
    """Typed grids that a grid of the loop reads cell for cell, each with that grid."""
    for sheet, area in (link.counted, link.after):
        fills = fills_at(probe.book.sheet(sheet), *Site.of((sheet, area), Notation()).cells)
        cell = typical_cell(max(fills, key=lambda fill: len(fill.rows))) if fills else area.first
        for place in probe.tracer.nearby((sheet, cell)):
            seed = moved(area, place[1].row - cell.row, place[1].col - cell.col)
            is_apart = not any(lies_in(place, grid) for grid in grids) and min(seed.first) > 0
            is_drawn = _is_alone(probe, (sheet, cell), place) and not probe.tracer.nearby(place)
            if is_apart and is_drawn:
                yield (place[0], seed), (sheet, area)


def _is_alone(probe: Probe, reader: Place, place: Place) -> bool:
    """Whether it is the only cell read near there, and so no part of a border."""
    sheet, (row, col) = place
    near = sheet, Area(row - 1, col - 1, row + 1, col + 1)
    return sum(lies_in(it, near) for it in probe.tracer.nearby(reader)) == 1
