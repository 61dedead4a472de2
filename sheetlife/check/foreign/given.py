"""Checks one step between two ranges that the user names."""

from dataclasses import replace

import numpy as np

from sheetlife.check.diagnosis.blame import Blame
from sheetlife.check.diagnosis.entries import blame_gaps, start_findings
from sheetlife.check.diagnosis.outcomes import blame_obstacle, blame_outcome
from sheetlife.check.discovery.precedents import lies_in, overlap
from sheetlife.check.discovery.probing import Behaviour, Probe, layout_of, shift_between
from sheetlife.check.findings import placed
from sheetlife.check.proof.premises import (
    ALIVE,
    DEAD,
    OFF_BOARD,
    Frame,
    Notation,
    Premises,
    RuleChoice,
    Specification,
    as_copied,
    dead_values,
    require_provable,
)
from sheetlife.check.proof.prover import fills_at, prove
from sheetlife.check.proof.truth_table import TruthTable
from sheetlife.check.report import Step
from sheetlife.check.result import CheckResult, spelled
from sheetlife.check.starts import start_values
from sheetlife.check.unfolding import Region, Unfolded
from sheetlife.errors import InputError
from sheetlife.formula.addresses import Area, Cell, parse_place
from sheetlife.formula.book import Book
from sheetlife.formula.dialects import Dialect
from sheetlife.formula.evaluation import Calculation
from sheetlife.formula.obstacles import UncomputableError
from sheetlife.formula.values import EMPTY, Values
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
        self.layout = layout_of(self.before[1], rule, edges or "dead")
        self.after_layout = layout_of(self.after[1], rule)
        self._behaviour: Behaviour | None = None

    def __call__(self, dialect: Dialect) -> CheckResult:
        ranges = {"before": spelled(*self.before), "after": spelled(*self.after)}
        checked = message("report.step", rule=str(self.rule), **ranges)
        result = CheckResult("other", checked=checked, universe=self.layout.universe)
        book, blame, right = Unfolded(Calculation(self.book, dialect)), Blame(self.layout.span), 0
        try:
            right = self._prove(book, blame, result)
        except UncomputableError as error:
            blame_obstacle(error, self.book, blame)
        result.findings += placed(blame.findings(), "formulas", 1, self.after_layout)
        cells = self.layout.universe.empty().size
        result.steps = [Step(ranges["before"], ranges["after"], self.after[0], 1, cells, right)]
        result.trusted *= not result.findings
        result.met_difference = book.met_difference
        return result

    def _prove(self, book: Unfolded, blame: Blame, result: CheckResult) -> int:
        """Gives the number of cells that are right."""
        behaviour = self._behaviour = self._behaviour or self._probed(book)
        book, notation = book.changed(behaviour.switches), behaviour.reads
        rows, cols = addresses(self.layout)
        start, is_own = start_values(book.calculation, self.before[0], rows, cols)
        findings = start_findings(start, notation, self.before[0], rows, cols)
        result.findings, result.start = (
            placed(findings, "start", 0, self.layout),
            ~notation.is_dead(start),
        )
        result.trusted = [self.after] * (
            is_own and not behaviour.switches and not self.book.iteration
        )
        premises = self._with_surroundings(self._premises(book, start, notation))
        frame = Frame.of(self.layout) if self.edges else self._as_the_sheet_has_it(premises)
        step = Specification.step(
            premises, self.layout, shift_between(self.after[1], self.before[1])
        )
        step = replace(step, frame=frame, notation=behaviour.gives or notation)
        sheet, cells = book.sheet(self.after[0]), addresses(self.after_layout)
        blame_gaps(sheet, *cells, blame, None)
        outcome = prove(premises, step, fills_at(sheet, *cells))
        blame_outcome(outcome, self.book, blame)
        return outcome.right

    def _probed(self, book: Unfolded) -> Behaviour:
        rows, cols = self.layout.universe.shape
        cell = self.after_layout.address(rows // 2, cols // 2)
        behaviour = Probe(book, self.before, self.after, cell, self.rule).behaviour()
        return behaviour if behaviour.fits else replace(behaviour, gives=None)

    def _premises(self, book: Unfolded, start: Values, notation: Notation) -> Premises:
        """With only the cells inside `before` as variables, so far."""
        dead = start[notation.is_dead(start) & (start.kind != EMPTY)].distinct()[0]
        sheet = book.sheet(self.before[0])
        is_typed = (sheet.fill_numbers.take(sheet.index(*addresses(self.layout))) == 0).any()
        if not dead or (is_typed and not notation.dead):
            dead.insert(0, None)
        frame, choices = (
            Frame.of(self.layout).without_border(),
            [RuleChoice(book.calculation, self.rule)],
        )
        return Premises(
            book, sheet.name, frame, [self.after], choices, dead_values(dead), notation.alive
        )

    def _with_surroundings(self, premises: Premises) -> Premises:
        """A formula beside `before` that copies a cell of it stands for that cell."""
        area, sheet = premises.frame.area, premises.book.sheet(premises.sheet)
        identities, copies = premises.frame.identities.copy(), []
        copying = Specification.copy(premises)
        for down, across in np.argwhere(identities == OFF_BOARD).tolist():
            cell = Cell(area.top + down, area.left + across)
            fill = sheet.fill_at(cell) if min(cell) > 0 else None
            if fill and not lies_in((sheet.name, cell), self.after) and premises.is_helper(fill):
                read = list(TruthTable(premises, copying, fill, cell).extras)
                if len(read) == 1:
                    lone = Frame(Area(*cell, *cell), np.array([read]), np.array([[True]]))
                    table = TruthTable(premises, replace(copying, frame=lone), fill, cell)
                    if table.is_right:
                        identities[down, across] = read[0]
                        copies.append(table.for_nothing)
        frame = replace(premises.frame, identities=identities)
        return replace(premises, frame=frame, dead=as_copied(premises.dead, copies))

    def _as_the_sheet_has_it(self, premises: Premises) -> Frame:
        frame = premises.frame
        around = frame.identities == OFF_BOARD
        rows, cols = np.nonzero(around) + np.array(frame.area.first)[:, None]
        values = premises.book.calculation.cells(premises.sheet, rows, cols)
        identities = frame.identities.copy()
        identities[around] = np.where(values.holds(premises.alive), ALIVE, DEAD)
        return replace(frame, identities=identities)


def _region(book: Book, text: str, default_sheet: str) -> Region:
    sheet, area = named_area(book, text.strip()) or parse_place(text)
    return book.sheet(sheet or default_sheet).name, area
