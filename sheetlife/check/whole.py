"""Checks a whole book of the Life layout, generation by generation."""

from contextlib import suppress
from dataclasses import replace

from sheetlife.check import agreement, structure
from sheetlife.check.borders import Borders
from sheetlife.check.diagnosis import diagnose_step
from sheetlife.check.faults import Cause, Finding, Term
from sheetlife.check.proof import Prover, blame_obstacle, fills_at
from sheetlife.check.regions import Blame
from sheetlife.check.rules import Rules
from sheetlife.check.stage import Claim, Frame, Look, Stage, require_provable
from sheetlife.check.trial import Trial
from sheetlife.feedback import Progress
from sheetlife.formula.calculation import UncomputableError
from sheetlife.formula.tree import Value
from sheetlife.layout import OVERVIEW, SETTINGS
from sheetlife.life import Universe
from sheetlife.lifebook import LifeBook
from sheetlife.lifebook.cells import addresses, is_alive, is_dead


class WholeCheck:
    def __init__(self, book: LifeBook) -> None:
        self.book = book
        self.findings = list(structure.sheet_findings(book))
        self.universe: Universe | None = None

    def run(self, libreoffice: bool, progress: Progress) -> None:
        if 0 not in self.book.sheets:
            return
        require_provable(self.book.source, self.book.layout.universe.shape)
        try:
            rules = Rules(self.book)
        except UncomputableError as error:
            self.note(error)
            return
        self.universe = universe = replace(self.book.layout.universe, rule=rules.rule)
        self.findings += rules.findings
        if self.book.assumed_edges not in (None, universe.edges):
            cause = Cause.of("other-edges", edges=Term((universe.edges,)))
            self.findings.append(Finding(cause, SETTINGS))
        sound = _Generations(self, rules, universe).check(progress)
        regions: list[agreement.Region] = [(name, self.book.layout.framed_area) for name in sound]
        if not self.findings and self.book.record:
            regions += [(name, None) for name in (SETTINGS, OVERVIEW)[: 1 + self.book.has_overview]]
        try:
            self.findings += agreement.stale_values(self.book.calculation, regions)
            if libreoffice and regions:
                self.findings += agreement.unlike_libreoffice(self.book.calculation, regions)
        except UncomputableError as error:
            self.note(error)

    def note(self, error: UncomputableError) -> None:
        blame = Blame(self.book.layout.span)
        blame_obstacle(error, self.book.workbook, blame)
        self.findings += blame.findings()


class _Generations:
    def __init__(self, whole: WholeCheck, rules: Rules, universe: Universe) -> None:
        self.whole, self.book, self.rules, self.universe = whole, whole.book, rules, universe
        self.layout = self.book.layout
        self.frame = Frame.of(self.layout)
        self.rows, self.cols = addresses(self.layout)
        self.prover = Prover()
        self.borders = Borders(self.layout, self.prover)

    def check(self, progress: Progress) -> list[str]:
        """Gives the sheets before the first fault, whose values can be trusted."""
        sheets, findings = self.book.sheets, self.whole.findings
        is_sound = all(finding.cause.kind == "sheet-order" for finding in findings)
        sound: list[str] = []
        before: Stage | None = None
        for number, name in sorted(sheets.items()):
            blame, known = Blame(self.layout.span), len(findings)
            if number - 1 not in sheets:
                before = None
            dead = self._formulas(name, before, blame) if number else self._start(name, blame)
            stage = self._stage(name, [Look.plain(value) for value in dead or [0.0]])
            border_findings, looks = self.borders.check(stage)
            findings += [*blame.findings(), *border_findings]
            before = replace(stage, looks=looks)
            if is_sound and len(findings) == known:
                self._recompute(number, name)
            if is_sound := is_sound and len(findings) == known:
                sound.append(name)
            progress(number + 1, self.book.generations + 1)
        return sound

    def _stage(self, name: str, looks: list[Look]) -> Stage:
        others = {other: self.frame.area for other in self.book.sheets.values() if other != name}
        return Stage(name, self.frame, others, self.rules.settings, looks)

    def _start(self, name: str, blame: Blame) -> list[Value]:
        """Like `_formulas`, gives what a dead cell of the sheet may hold."""
        try:
            values = self.book.values(0)
        except UncomputableError as error:
            blame_obstacle(error, self.book.workbook, blame)
            return []
        structure.blame_start(values, name, self.rows, self.cols, blame)
        present = values[is_dead(values)].distinct()[0]
        return list(dict.fromkeys([None, *present, *self._pasted(name)]))

    def _pasted(self, start: str) -> list[Value]:
        """A game goes on by pasting over the start, whose dead cells are then as formulas give."""
        if 1 not in self.book.sheets:
            return []
        stage = replace(self._stage(start, [Look.plain(None)]), settings=self.rules.settings[:1])
        fills = fills_at(stage, self.book.sheets[1], self.rows.ravel(), self.cols.ravel())
        with suppress(UncomputableError):
            for fill in sorted(fills, key=lambda fill: len(fill.rows))[-1:]:
                return list(
                    Trial(stage, Claim.step(stage, self.layout), fill, fill.first).dead_results
                )
        return []

    def _formulas(self, name: str, before: Stage | None, blame: Blame) -> list[Value]:
        rows, cols = self.rows.ravel(), self.cols.ravel()
        structure.blame_gaps(self.book.workbook.sheet(name), rows, cols, blame)
        if before is None:
            return []
        claim, fills = Claim.step(before, self.layout), fills_at(before, name, rows, cols)
        return list(self.prover.prove(before, claim, fills, diagnose_step, blame).dead)

    def _recompute(self, number: int, name: str) -> None:
        try:
            self.book.calculation.area(name, self.frame.area)
        except UncomputableError as error:
            self.whole.note(error)
            return
        if number:
            board = self.universe.step(is_alive(self.book.values(number - 1)))
            values = self.book.values(number)
            self.whole.findings += agreement.unlike_simulator(
                values, board, name, self.rows, self.cols
            )
