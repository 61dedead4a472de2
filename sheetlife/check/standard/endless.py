"""Checks an endless book against what sheetlife builds, and plays it.

One of format 1 steps cell by cell, and those steps are proved.
"""

from dataclasses import replace

import numpy as np

from sheetlife.build.endless.blueprint import blueprint
from sheetlife.check.claims import Claim, Game, Site, edges_of
from sheetlife.check.diagnosis.blame import Blame
from sheetlife.check.diagnosis.entries import start_findings, start_values
from sheetlife.check.diagnosis.obstacles import obstacle_findings
from sheetlife.check.findings import Finding, placed
from sheetlife.check.judging import judge
from sheetlife.check.kinds import Cause
from sheetlife.check.proof.prover import fills_at
from sheetlife.check.proof.terms import require_provable
from sheetlife.check.referee.replay import drawing, soup, testimony
from sheetlife.check.report import Witness
from sheetlife.check.result import CheckResult, described
from sheetlife.check.standard.book import other_edges
from sheetlife.check.standard.names import name_findings
from sheetlife.check.standard.rules import Rules
from sheetlife.check.unfolding.reads import pinned
from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.book import Sheet
from sheetlife.formula.dialects import Dialect
from sheetlife.formula.obstacles import UncomputableError
from sheetlife.formula.syntax.tree import ArrayFormula
from sheetlife.formula.values import Values
from sheetlife.layout import BOARD, GENERATION, PLAYING, START, STEPS, WATCH
from sheetlife.layout.endless import EndlessLayout
from sheetlife.lifebook import LifeBook
from sheetlife.lifebook.cells import is_alive, is_dead
from sheetlife.lifebook.endless import choices
from sheetlife.messages import message
from sheetlife.workbook.model import Block

_PRESSES = 4
"""Enough for each half to take in a board, hold it, and take in another."""


class EndlessCheck:
    def __init__(self, book: LifeBook) -> None:
        self.book, self.places = book, EndlessLayout(book.layout.universe)
        universe = self.places.universe
        require_provable(book.source, universe.shape)
        self.edges = edges_of(universe.shape, universe.wraps, universe.wraps)
        self.built = blueprint(universe, book.record.format if book.record else 1, book.formula)

    def __call__(self, dialect: Dialect) -> CheckResult:
        book, result = self.book, CheckResult("endless")
        missing = (name for name in (START, STEPS, WATCH) if name not in book.workbook.sheet_names)
        result.findings = [Finding(Cause("unproved/endless"), name) for name in missing]
        if not result.findings:
            try:
                rules = Rules(book, dialect, [STEPS])
                self._check(rules, result)
            except UncomputableError as error:
                result.findings += obstacle_findings(error, book.workbook)
        return result

    def _check(self, rules: Rules, result: CheckResult) -> None:
        book, places = self.book, self.places
        result.universe = universe = replace(places.universe, rule=rules.rule)
        edges, (rows, cols) = message(f"terms.{universe.edges}"), universe.shape
        rule = str(rules.rule)
        result.checked = message("report.endless", rows=rows, cols=cols, edges=edges, rule=rule)
        names = {
            PLAYING: (WATCH, Area(*places.playing, *places.playing)),
            GENERATION: (WATCH, Area(*places.generation, *places.generation)),
            BOARD: (WATCH, places.shown.area),
        }
        result.findings += [
            *rules.findings,
            *name_findings(book, names, [STEPS]),
            *other_edges(book),
        ]
        start, is_proved = Site(START, places.start), True
        if steps := [self._step(rules, n) for n in range(len(self.built.steps))]:
            is_proved = all(
                it.is_proved for it in judge(rules.mended, Game(start, steps, True), result)
            )
            result.found += described(result.steps[:1], rules.rule if is_proved else None, edges)
        else:
            values, is_own = start_values(rules.mended.calculation, start)
            result.start = (start, ~is_dead(values)) if is_own else None
            result.findings += placed(start_findings(values, start, True), "start", 0, start.layout)
        result.found.append(message("report.loop"))
        result.findings += self._machinery(rules, is_sound=is_proved and not rules.findings)

    def _step(self, rules: Rules, number: int) -> Claim:
        before, after = (Site(STEPS, layout) for layout in self.built.steps[number])
        boards = [(STEPS, layout.area) for step in self.built.steps for layout in step]
        boards.append((WATCH, self.places.shown.area))
        return Claim("step", before, after, self.edges, rules.choices, number + 1, boards)

    def _machinery(self, rules: Rules, is_sound: bool) -> list[Finding]:
        """A change to it is a fault if playing shows it, and otherwise a doubt."""
        iteration, blame = self.book.workbook.iteration, Blame(self.places.start.span)
        if iteration is None or iteration.steps != 1:
            return [Finding(Cause("circular/not-one-step"), STEPS)]
        for name, block in self.built.blocks:
            _blame_changes(self.book.workbook.sheet(name), block, blame)
        changes = blame.findings()
        if not (witness := is_sound and self._played(rules)):
            return changes
        cause = Cause("wrong-result/machinery")
        faults = [replace(it, cause=cause) if it.is_doubt else it for it in changes]
        dispute = Finding(Cause.of("unproved/disputed", witness=witness.in_words), WATCH)
        return [replace(it, witness=witness) for it in faults] or [dispute]

    def _played(self, rules: Rules) -> Witness | None:
        """From a soup, press by press."""
        places, universe = self.places, replace(self.places.universe, rule=rules.rule)
        start, shown = Site(START, places.start), Site(WATCH, places.shown)
        board, switch = soup(start, 0), Area(*places.playing, *places.playing)
        calculation = rules.mended.calculation.changed([drawing(start, board, [None])])
        calculation = calculation.changed(
            [(*it, None) for it in [(WATCH, switch), *choices(self.book)]]
        )
        for press in range(_PRESSES + 1):
            values = calculation.cells(WATCH, *shown.cells)
            if (wrong := ~np.where(board, is_alive(values), is_dead(values))).any():
                claim = Claim("step", start, shown, self.edges, rules.choices, press)
                return testimony(calculation, start, claim, values, board, wrong)
            board = universe.step(board)
            calculation = calculation.pressed().changed([(WATCH, switch, 1.0)])
        return None


def _blame_changes(sheet: Sheet, block: Block, blame: Blame) -> None:
    rows, cols = np.broadcast_arrays(np.array(block.rows)[:, None], np.array(block.cols))
    changed, has_formula = Cause("unproved/machinery"), sheet.numbers_of(rows, cols) != 0
    if block.formula is None:
        built, held = Values.listing(block.values).reshape(*rows.shape), sheet.stored_in(rows, cols)
        differs = has_formula | (held.kind != built.kind) | (held.number != built.number)
        blame.add(changed, sheet.name, rows[differs], cols[differs])
        return
    blame.add(Cause("constant-over-formula"), sheet.name, rows[~has_formula], cols[~has_formula])
    for fill in fills_at(sheet, rows, cols):
        both = (fill.formula, block.formula)
        held_now, as_built = (it.formula if isinstance(it, ArrayFormula) else it for it in both)
        ends = (0, -1, fill.cols.argmin(), fill.cols.argmax())  # to agree there is to agree in all
        cells = {Cell(int(fill.rows[nth]), int(fill.cols[nth])) for nth in ends}
        if any(pinned(held_now, cell) != pinned(as_built, cell) for cell in cells):
            blame.add(changed, sheet.name, fill.rows, fill.cols)
