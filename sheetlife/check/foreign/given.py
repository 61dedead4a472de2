"""Proposes the one step between two ranges that the user names."""

from dataclasses import replace

import numpy as np

from sheetlife.check.claims import ALIVE, DEAD, Game, Site, edges_of
from sheetlife.check.discovery.precedents import Tracer
from sheetlife.check.discovery.probing import Behaviour, Probe
from sheetlife.check.judging import judge
from sheetlife.check.proof.terms import require_provable
from sheetlife.check.regions import Region, overlap, spelled
from sheetlife.check.result import CheckResult
from sheetlife.check.unfolding import Unfolded
from sheetlife.errors import InputError
from sheetlife.formula.addresses import Cell, parse_place
from sheetlife.formula.book import Book
from sheetlife.formula.dialects import Dialect
from sheetlife.formula.evaluation import Calculation
from sheetlife.formula.values import Ints
from sheetlife.life import Edges, Rule
from sheetlife.lifebook.cells import addresses
from sheetlife.lifebook.settings import named_area
from sheetlife.messages import message


class GivenStepCheck:
    def __init__(
        self, book: Book, before: str, after: str, rule: Rule, edges: Edges | None
    ) -> None:
        self.book, self.rule, self.edges = book, rule, edges
        self.before = _region(book, before, book.sheet_names[0])
        self.after = _region(book, after, self.before[0])
        before, after = ("{} × {}".format(*it[1].shape) for it in (self.before, self.after))
        if before != after:
            raise InputError(
                message("check.unlike_ranges", source=book.source, before=before, after=after)
            )
        if overlap(self.before, self.after):
            raise InputError(message("check.overlap", source=book.source))
        require_provable(book.source, self.before[1].shape)
        self._behaviour: Behaviour | None = None

    def __call__(self, dialect: Dialect) -> CheckResult:
        book = Unfolded(Calculation(self.book, dialect))
        probe = Probe(book, self.before, self.after, None, self.rule)
        behaviour = self._behaviour = self._behaviour or probe.behaviour()
        gives = behaviour.gives if behaviour.fits else behaviour.reads
        claim = probe.claim(replace(behaviour, gives=gives))
        start, wraps = claim.before, self.edges == "torus"
        universe = replace(start.layout.universe, edges=self.edges or "dead")
        edges = edges_of(universe.shape, wraps, wraps)
        if not self.edges:
            _take_from_the_sheet(edges, book.changed(claim.switches), start)
        ranges = {"before": spelled(*self.before), "after": spelled(*self.after)}
        checked = message("report.step", rule=str(self.rule), **ranges)
        result = CheckResult("other", checked=checked, universe=universe)
        is_typed = not book.fills_in(*self.before) and not start.notation.dead
        claim = replace(claim, edges=edges)
        judge(book, Game(start, [claim], is_given=True, blanks=[None] * is_typed), result)
        return result


def _take_from_the_sheet(edges: Ints, book: Unfolded, start: Site) -> None:
    """A formula beside the board that reads one cell of it stands for that cell."""
    (rows, cols), tracer = addresses(start.layout, margin=1), Tracer(book)
    ring = (edges == DEAD) & (rows > 0) & (cols > 0)
    values, _ = book.calculation.attempt(start.sheet, rows[ring], cols[ring])
    edges[ring] = np.where(start.notation.is_alive(values), ALIVE, DEAD)
    for at in map(tuple, np.argwhere(ring).tolist()):
        for sheet, cell in tracer.originals((start.sheet, Cell(int(rows[at]), int(cols[at])))):
            position = start.layout.position(cell) if sheet == start.sheet else None
            if position and position == start.layout.universe.locate(*position):
                edges[at] = edges[position[0] + 1, position[1] + 1]
                break


def _region(book: Book, text: str, default_sheet: str) -> Region:
    sheet, area = named_area(book, text.strip()) or parse_place(text)
    return book.sheet(sheet or default_sheet).name, area
