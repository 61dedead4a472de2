"""Proves each step of a game that was found, and then plays it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from sheetlife.check import agreement
from sheetlife.check.diagnosis.blame import Blame
from sheetlife.check.diagnosis.edges import diagnose_with_edges
from sheetlife.check.diagnosis.entries import blame_gaps, start_findings
from sheetlife.check.diagnosis.outcomes import blame_outcome, obstacle_findings
from sheetlife.check.discovery import FoundGame, Link
from sheetlife.check.discovery.precedents import overlap
from sheetlife.check.discovery.probing import Probe, layout_of, shift_between
from sheetlife.check.findings import Finding, placed
from sheetlife.check.foreign.iterating import order_findings
from sheetlife.check.foreign.seeds import seeding_of
from sheetlife.check.foreign.universe import FoundUniverse
from sheetlife.check.kinds import Cause
from sheetlife.check.proof.premises import (
    Notation,
    Premises,
    RuleChoice,
    Specification,
    dead_values,
    distinct,
)
from sheetlife.check.proof.prover import Outcome, fills_at, prove
from sheetlife.check.report import Step
from sheetlife.check.result import CheckResult, described, spelled
from sheetlife.check.starts import random_board, start_values
from sheetlife.check.unfolding import Region, Unfolded
from sheetlife.formula.evaluation import Calculation
from sheetlife.formula.obstacles import UncomputableError
from sheetlife.formula.syntax.tree import Value, exact
from sheetlife.life import Edges, Rule
from sheetlife.lifebook.cells import addresses, as_typed
from sheetlife.messages import Message, message

_MOST_MARKS = 4


class GameCheck:
    def __init__(
        self, book: Unfolded, game: FoundGame, rule: Rule, edges: Edges | None, result: CheckResult
    ) -> None:
        self.book, self.game, self.edges, self.result = book, game, edges, result
        self.first = game.links[0]
        self.universe = FoundUniverse(self.first.after[1].shape, rule, game.wraps)
        self.boards = list(dict.fromkeys([self.first.before, *(it.after for it in game.links)]))
        self.notations = {self.first.before: self.first.behaviour.of_start}
        self.notations |= {it.after: it.behaviour.gives or Notation() for it in game.links}
        self.dead: dict[Region, list[Value]] = {}
        """What the dead cells of each board may hold."""

    def run(self) -> None:
        result, links = self.result, self.game.links
        try:
            findings, is_own = ([], False) if self.game.is_loop else self._start()
        except UncomputableError as error:
            findings, is_own = obstacle_findings(error, self.book.book), False
        outcomes = self._proved()
        steps = []
        for number, (link, outcome) in enumerate(zip(links, outcomes, strict=True), start=1):
            layout = layout_of(link.after[1], self.universe.rule)
            findings += placed(self._blamed(link, outcome), "formulas", number, layout)
            ranges, cells = (
                (spelled(*link.counted), spelled(*link.after)),
                layout.universe.empty().size,
            )
            steps.append(Step(*ranges, link.after[0], number, cells, outcome.right))
        if not findings and self.game.is_loop:
            findings = self._seeding()
        if not findings:
            findings = self._played(is_own)
        if self.edges not in (None, self.universe.edges):
            findings.append(
                Finding(Cause.of("other-edges/found", edges=self.universe.edges_in_words))
            )
        if result.checked is None:
            result.checked, result.universe = self.universe.summary, self.universe.nearest
        result.findings += findings
        result.steps += steps
        result.found += self._described(steps)

    def _start(self) -> tuple[list[Finding], bool]:
        """Its findings, and whether the book has values of its own to go on from."""
        (sheet, area), notation = self.first.before, self.notations[self.first.before]
        layout = layout_of(area, self.universe.rule)
        rows, cols = addresses(layout)
        values, is_own = start_values(self.book.calculation, sheet, rows, cols)
        dead = values[notation.is_dead(values)].distinct()[0]
        self.dead[self.first.before] = dead or [self.first.behaviour.blank]
        others = values[~notation.is_dead(values) & ~notation.is_alive(values)].distinct()[0]
        for mark in others if len(others) <= _MOST_MARKS else ():
            if self._prove(self.first, alive=mark).right == rows.size:  # it is alive as well
                values = values.where(values.holds(mark), notation.alive)
                is_own = False
        if self.result.start is None:
            self.result.start = ~notation.is_dead(values)
        findings = start_findings(values, notation, sheet, rows, cols)
        return placed(findings, "start", 0, layout), is_own

    def _proved(self) -> list[Outcome]:
        """Round a loop it goes on until the first board is known in all its looks."""
        while True:
            known, outcomes = self._looks_of_the_dead(), []
            for link in self.game.links:
                outcomes.append(outcome := self._prove(link))
                dead = [*self.dead.get(link.after, ()), *outcome.likely_dead]
                self.dead[link.after] = distinct(dead or [link.behaviour.blank])
            if self._looks_of_the_dead() == known or not self.game.is_loop:
                return outcomes

    def _looks_of_the_dead(self) -> object:
        return exact(tuple(self.dead.get(self.first.before, ())))

    def _premises(self, link: Link) -> Premises:
        book, (sheet, area) = self.book.changed(link.behaviour.switches), link.before
        return Premises(
            book,
            sheet,
            self.universe.frame(area).without_border(),
            [board for board in self.boards if board != link.before],
            [RuleChoice(book.calculation, self.universe.rule)],
            dead_values(self.dead.get(link.before, [link.behaviour.blank])),
            self.notations[link.before].alive,
        )

    def _prove(self, link: Link, alive: Value = None) -> Outcome:
        premises, area = self._premises(link), link.before[1]
        premises = premises if alive is None else replace(premises, alive=alive)
        layout = layout_of(area, self.universe.rule)
        step = Specification.step(premises, layout, shift_between(link.after[1], area))
        step = replace(step, frame=self.universe.frame(area), notation=self.notations[link.after])
        cells = addresses(layout_of(link.after[1], self.universe.rule))
        return prove(premises, step, fills_at(premises.book.sheet(link.after[0]), *cells))

    def _blamed(self, link: Link, outcome: Outcome) -> list[Finding]:
        (sheet, area), blame = link.after, Blame(1)
        rows, cols = addresses(layout_of(area, self.universe.rule))
        may_iterate = link.counted == link.after and self.book.book.iteration
        if overlap(link.counted, link.after) and not may_iterate:
            return [
                Finding.around(Cause("wrong-generation/own"), sheet, rows.ravel(), cols.ravel())
            ]
        blame_gaps(self.book.sheet(sheet), rows, cols, blame, None)
        if outcome.failures and link.counted != link.before:
            outcome = self._laid_on_the_step_or_the_copy(link, outcome, blame)
        diagnose = partial(diagnose_with_edges, link.counted, area)
        blame_outcome(outcome, self.book.book, blame, diagnose)
        played = link.behaviour.rule
        if played in (None, self.universe.rule) or not link.behaviour.responds:
            return blame.findings()
        cause = Cause.of("other-rule/played", rule=str(played), wanted=str(self.universe.rule))
        return [
            replace(it, cause=cause) if it.cause.key == "wrong-rule" else it
            for it in blame.findings()
        ]

    def _seeding(self) -> list[Finding]:
        """The seed must be copied whole, and the step must cope with the copy's dead cells."""
        if (seeding := seeding_of(self.book, self.game)) is None:
            return []
        blame, (sheet, area) = Blame(1), seeding.grid
        self.result.start = seeding.drawn if self.result.start is None else self.result.start
        for failure in chain(*seeding.outcome.failures):
            cause = Cause.of("wrong-result/seed", seed=spelled(*seeding.seed))
            blame.add(cause, sheet, failure.rows, failure.cols)
        blame_outcome(replace(seeding.outcome, failures=[]), self.book.book, blame)
        findings = placed(blame.findings(), "start", 0, layout_of(area, self.universe.rule))
        self.dead[seeding.grid] = seeding.outcome.likely_dead
        self.notations.setdefault(seeding.grid, Notation(seeding.alive))
        for link in self.game.links:
            if link.counted == seeding.grid and not findings:
                direct = replace(link, before=link.counted)
                outcome = self._prove(direct)  # at the edges it may rightly look past the copy
                findings += [] if outcome.right else self._blamed(direct, outcome)
        return findings

    def _laid_on_the_step_or_the_copy(self, link: Link, outcome: Outcome, blame: Blame) -> Outcome:
        """A step that counts on a copy of the board is proved from that, to tell which is wrong."""
        probe = Probe(self.book, link.counted, link.after, link.cell, self.universe.rule)
        behaviour = probe.behaviour()
        self.notations[link.counted] = behaviour.reads
        direct = self._prove(replace(link, before=link.counted, behaviour=behaviour))
        if direct.failures:
            looks_past = any(it.table.of_other_boards for it in chain(*direct.failures))
            return outcome if looks_past else direct
        premises, (sheet, area) = self._premises(link), link.counted
        copy = Specification.copy(premises, shift_between(area, link.before[1]))
        fills = fills_at(
            premises.book.sheet(sheet), *addresses(layout_of(area, self.universe.rule))
        )
        failures = prove(premises, replace(copy, notation=behaviour.reads), fills).failures
        for failure in chain(*failures):
            cause = Cause.of("wrong-result/copy", board=spelled(*link.before))
            blame.add(cause, sheet, failure.rows, failure.cols)
        return replace(outcome, failures=[]) if failures else outcome

    def _played(self, is_own: bool) -> list[Finding]:
        """The formulas as they are written, which guards the proof of their local forms."""
        if self.game.is_loop:
            return order_findings(self.book, self.game, self.universe, self.notations)
        switches = [it for link in self.game.links for it in link.behaviour.switches]
        if is_own and (findings := self._compared(self.book.changed(switches).calculation)):
            return findings
        if is_own and not switches:
            self.result.trusted += self.boards[1:]
        sheet, area = start = self.first.before
        layout = layout_of(area, self.universe.rule)
        soup = random_board(layout, self.notations[start].alive, self.dead[start][0])
        calculation = self.book.calculation_with([*switches, (sheet, area, soup)])
        return agreement.on_a_random_board(self._compared(calculation))

    def _compared(self, calculation: Calculation) -> list[Finding]:
        for number, link in enumerate(self.game.links, start=1):
            try:
                earlier, values = calculation.area(*link.before), calculation.area(*link.after)
            except UncomputableError as error:
                return obstacle_findings(error, self.book.book)
            board = self.universe.step(self.notations[link.before].is_alive(earlier))
            layout, notation = (
                layout_of(link.after[1], self.universe.rule),
                self.notations[link.after],
            )
            where = link.after[0], *addresses(layout)
            if findings := agreement.unlike_simulator(values, notation, board, *where):
                return placed(findings, "values", number, layout)
        return []

    def _described(self, steps: Sequence[Step]) -> list[Message]:
        first, behaviour = self.first, self.first.behaviour
        is_plain = steps[0].is_proved or (
            behaviour.responds and behaviour.rule != self.universe.rule
        )
        rule = self.universe.rule if steps[0].is_proved else behaviour.rule
        lines = described(steps, rule if is_plain else None, self.universe.edges_in_words)
        if first.counted != first.before:
            copy, original = spelled(*first.counted), spelled(*first.before)
            lines.append(message("report.copy", copy=copy, original=original))
        if exact(alive := self.notations[first.before].alive) != exact(1.0):
            lines.append(message("report.mark", alive=as_typed(alive)))
        if behaviour.switches:
            settings = (f"{spelled(*it[:2])} = {as_typed(it[2])}" for it in behaviour.switches)
            lines.append(message("report.switches", settings=tuple(settings)))
        return lines + [message("report.loop")] * self.game.is_loop
