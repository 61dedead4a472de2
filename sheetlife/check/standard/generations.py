"""Proves the generation sheets in turn, each from the one before."""

from contextlib import suppress
from dataclasses import replace

from sheetlife.check import agreement
from sheetlife.check.diagnosis.blame import Blame
from sheetlife.check.diagnosis.entries import blame_gaps, start_findings
from sheetlife.check.diagnosis.outcomes import blame_outcome, obstacle_findings
from sheetlife.check.findings import Finding, placed
from sheetlife.check.kinds import Cause
from sheetlife.check.proof.memory import prove_or_recall
from sheetlife.check.proof.premises import (
    Frame,
    Notation,
    Premises,
    Specification,
    dead_values,
    distinct,
)
from sheetlife.check.proof.prover import fills_at, typical_cell
from sheetlife.check.proof.truth_table import TruthTable
from sheetlife.check.report import Step
from sheetlife.check.result import CheckResult, described, spelled
from sheetlife.check.standard.borders import Borders
from sheetlife.check.standard.rules import Rules
from sheetlife.check.starts import random_board, start_values
from sheetlife.check.unfolding.reads import literals
from sheetlife.feedback import Progress
from sheetlife.formula.evaluation import Calculation
from sheetlife.formula.obstacles import UncomputableError
from sheetlife.formula.syntax.tree import Value, exact
from sheetlife.formula.values import Values
from sheetlife.layout import sheet_name
from sheetlife.lifebook import LifeBook
from sheetlife.lifebook.cells import addresses, as_typed, is_dead, is_mark
from sheetlife.messages import message


class Generations:
    """The generation sheets of one book, under one dialect."""

    def __init__(self, book: LifeBook, rules: Rules, notation: Notation) -> None:
        self.book, self.rules, self.notation = book, rules, notation
        self.sheets, self.layout, self.mended = book.sheets, book.layout, rules.mended
        self.universe = replace(self.layout.universe, rule=rules.rule)
        self.frame = Frame.of(self.layout)
        self.rows, self.cols = addresses(self.layout)
        self.borders = Borders(self.layout)

    def check(self, result: CheckResult, progress: Progress) -> None:
        is_sound = all(finding.is_convention for finding in result.findings)
        before: Premises | None = None
        for number, name in sorted(self.sheets.items()):
            if number:
                before = before if number - 1 in self.sheets else None
                findings, dead = self._step(number, before, result)
            else:
                findings, dead, has_values = self._start(result)
                is_sound &= has_values
            premises = self._premises(name, dead or [0.0])
            border_findings, copied = self.borders.check(premises)
            findings += placed(border_findings, "border", number, self.layout)
            before = replace(premises, dead=copied)
            is_sound &= all(finding.cause.kind == "other-mark" for finding in findings)
            is_sound &= not number or result.steps[-1].is_proved
            if is_sound and number:
                findings += self._recomputed(number, self.mended.calculation)
                is_sound = not findings
            result.trusted += [(name, self.frame.area)] * is_sound
            result.findings += findings
            progress(number + 1, self.book.generations + 1)
        if result.steps:
            rule = self.universe.rule if result.steps[0].is_proved else None
            result.found += described(result.steps, rule, message(f"terms.{self.universe.edges}"))
        if self.mended.has_rewritten and is_sound and 1 in self.sheets:
            result.findings += self._played_from_a_random_board()

    def notation_in_use(self) -> Notation:
        """The number 1, unless the first step does better with another mark for a live cell."""
        usual = self._first_table(1.0)
        if usual is None or not usual.wrong.any():
            return Notation()
        start = self._start_values()[0]
        evident = distinct([*start.distinct()[0], *literals(usual.fill.formula)])
        tables = filter(None, map(self._first_table, filter(is_mark, distinct([*evident, True]))))
        for table in sorted(tables, key=lambda table: table.wrong.sum()):
            is_evident = exact(table.premises.alive) in map(exact, evident)
            is_better = table.wrong.sum() < usual.wrong.sum() and table.gives_life.any()
            if is_better and (is_evident or not self.mended.met_difference):
                return Notation(table.premises.alive)
        return Notation()

    def _premises(self, name: str, dead: list[Value]) -> Premises:
        others = [(other, self.frame.area) for other in self.sheets.values() if other != name]
        choices, alive = self.rules.choices, self.notation.alive
        return Premises(self.mended, name, self.frame, others, choices, dead_values(dead), alive)

    def _first_table(self, alive: Value) -> TruthTable | None:
        """Of a typical cell of the first step, under the book's own rule."""
        if 1 not in self.sheets:
            return None
        premises = self._premises(self.sheets[0], [None])
        premises = replace(premises, choices=premises.choices[:1], alive=alive)
        if not (fills := fills_at(self.mended.sheet(self.sheets[1]), self.rows, self.cols)):
            return None
        fill = max(fills, key=lambda fill: len(fill.rows))
        specification = Specification.step(premises, self.layout)
        return TruthTable(premises, specification, fill, typical_cell(fill))

    def _start_values(self) -> tuple[Values, bool]:
        return start_values(self.mended.calculation, self.sheets[0], self.rows, self.cols)

    def _start(self, result: CheckResult) -> tuple[list[Finding], list[Value], bool]:
        """Its findings, what a dead cell of it may hold, and whether it has values to compare."""
        name, notation = self.sheets[0], self.notation
        try:
            values, is_own = self._start_values()
        except UncomputableError as error:
            return placed(obstacle_findings(error, self.book.workbook), "start", 0), [], False
        result.start = ~is_dead(values) if is_own else None
        findings = start_findings(values, notation, name, self.rows, self.cols, is_ours=True)
        if exact(notation.alive) != exact(1.0):
            findings.insert(
                0, Finding(Cause.of("other-mark", alive=as_typed(notation.alive)), name)
            )
        dead = [None, *values[is_dead(values)].distinct()[0]]
        with suppress(UncomputableError):
            # A game goes on by pasting over the start, whose dead cells are then as formulas give.
            table = self._first_table(notation.alive)
            dead += table.dead_results if table and table.is_complete else []
        return placed(findings, "start", 0, self.layout), dead, is_own

    def _step(
        self, number: int, before: Premises | None, result: CheckResult
    ) -> tuple[list[Finding], list[Value]]:
        """The findings of a sheet's board, and what its formulas give for a dead cell."""
        name, blame, area = self.sheets[number], Blame(self.layout.span), self.layout.area
        sheet, start = self.mended.sheet(name), self.mended.sheet(self.sheets[0])
        drawn = start.stored.take(start.index(self.rows, self.cols))
        blame_gaps(sheet, self.rows, self.cols, blame, drawn)
        right, dead = 0, list[Value]()
        if before:
            specification = Specification.step(before, self.layout)
            outcome = prove_or_recall(before, specification, fills_at(sheet, self.rows, self.cols))
            outcome.obstacles = [it for it in outcome.obstacles if not self._follows_a_rename(it)]
            blame_outcome(outcome, self.mended.book, blame)
            right, dead = outcome.right, outcome.likely_dead
        earlier = spelled(self.sheets.get(number - 1, sheet_name(number - 1)), area)
        result.steps.append(Step(earlier, spelled(name, area), name, number, self.rows.size, right))
        return placed(blame.findings(), "formulas", number, self.layout), dead

    def _follows_a_rename(self, error: UncomputableError) -> bool:
        """A formula that asks for a sheet by its right name is not to blame if it has another."""
        return (
            error.obstacle.kind == "unknown-sheet" and error.obstacle.detail in self.book.misnamed
        )

    def _recomputed(self, number: int, calculation: Calculation) -> list[Finding]:
        name, notation = self.sheets[number], self.notation
        try:
            earlier, values = (
                calculation.cells(sheet, self.rows, self.cols)
                for sheet in (self.sheets[number - 1], name)
            )
        except UncomputableError as error:
            return placed(
                obstacle_findings(error, self.book.workbook), "formulas", number, self.layout
            )
        board = self.universe.step(notation.is_alive(earlier))
        findings = agreement.unlike_simulator(values, notation, board, name, self.rows, self.cols)
        return placed(findings, "values", number, self.layout)

    def _played_from_a_random_board(self) -> list[Finding]:
        """The first step as it is written, which guards the proof of its local form."""
        values = random_board(self.layout, self.notation.alive, None)
        area = self.layout.area
        calculation = self.mended.calculation_with([(self.sheets[0], area, values)])
        return agreement.on_a_random_board(self._recomputed(1, calculation))
