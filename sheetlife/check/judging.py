"""The one way from claims to findings: prove each, lay the blame, and ask the referee."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from sheetlife.check.claims import Claim, DeadValue, Game, Site, dead_values, distinct
from sheetlife.check.diagnosis.claims import blamed
from sheetlife.check.diagnosis.entries import start_findings, start_values
from sheetlife.check.diagnosis.obstacles import obstacle_findings
from sheetlife.check.findings import Finding, placed
from sheetlife.check.kinds import Cause, Effect
from sheetlife.check.proof.memory import prove_claim
from sheetlife.check.proof.prover import Disproof, Outcome, widened
from sheetlife.check.proof.truth_table import TruthTable
from sheetlife.check.referee.replay import Referee, Trial
from sheetlife.check.regions import Region, spelled
from sheetlife.check.report import Step, Witness
from sheetlife.check.result import CheckResult
from sheetlife.check.unfolding import Unfolded
from sheetlife.feedback import Progress, no_progress
from sheetlife.formula.obstacles import UncomputableError
from sheetlife.formula.syntax.tree import exact

_MOST_MARKS = 4
_MOST_HINTS = 8


def judge(
    book: Unfolded, game: Game, result: CheckResult, progress: Progress = no_progress
) -> list[Step]:
    """Adds a game's findings and steps to the result, and gives those steps."""
    prover = _Prover(book, game)
    findings, is_own = prover.check_start(result) if game.start else ([], False)
    first = game.claims[0]
    referee = Referee(book.calculation, game, [it.inside for it in prover.told(first).dead])
    is_sound = all(it.is_convention for it in chain(findings, result.findings * game.is_ours))
    steps = []
    for done, (claim, outcome) in enumerate(prover.outcomes(), start=1):
        found = blamed(book, game, *prover.narrowed(claim, _confirmed(outcome, claim, referee)))
        is_sound &= outcome.right == claim.cells[0].size
        if is_sound and not found:
            found = _objections(claim, referee)
        if any(finding.cause.traits.needs_witness for finding in found):
            witness = referee.witness(claim, _hints(claim, chain(*outcome.failures)))
            found = [_upheld(finding, witness) for finding in found]
        findings += found
        is_sound &= not found
        is_as_saved = claim.has_border or not (claim.switches or book.book.iteration)
        if is_sound and is_own and is_as_saved:
            area = claim.after.layout.framed_area if claim.relation == "border" else None
            result.trust(claim.after.sheet, area or claim.after.layout.area)
        if claim.relation == "step":
            ranges = spelled(*claim.counted or claim.before.region), str(claim.after)
            sizes = claim.cells[0].size, outcome.right
            steps.append(Step(*ranges, claim.after.sheet, claim.generation, *sizes))
        progress(done, len(game.claims))
    if any(finding.witness for finding in findings) and referee.plays_otherwise():
        findings = [Finding(Cause("unproved/reading"), *first.after.region)]
    result.findings += findings
    result.steps += steps
    result.met_difference |= referee.met_difference or book.met_difference
    return steps


class _Prover:
    """Proves claims in turn, each with the dead cells that those before it give."""

    def __init__(self, book: Unfolded, game: Game) -> None:
        self.book, self.game = book, game
        self.dead: dict[Region, list[DeadValue]] = {}

    def told(self, claim: Claim) -> Claim:
        return replace(claim, dead=self.dead.get(claim.before.region) or claim.dead)

    def check_start(self, result: CheckResult) -> tuple[list[Finding], bool]:
        """Its findings, and whether the book has values of its own to go on from."""
        start, first = self.game.start, self.game.claims[0]
        assert start
        try:
            values, is_own = start_values(self.book.changed(first.switches).calculation, start)
        except UncomputableError as error:
            return placed(obstacle_findings(error, self.book.book), "start", 0), False
        is_dead = start.notation.is_dead(values)
        self.dead[start.region] = dead_values([*self.game.blanks, *values[is_dead].distinct()[0]])
        if result.start is None and is_own:
            result.start = start, ~is_dead
        others = values[~is_dead & ~start.notation.is_alive(values)].distinct()[0]
        for mark in others if len(others) <= _MOST_MARKS and not self.game.is_ours else ():
            marked = replace(start, notation=start.notation._replace(alive=mark))
            claim = replace(self.told(first), before=marked)
            if prove_claim(self.book, claim).right == claim.cells[0].size:  # it is alive as well
                values = values.where(values.holds(mark), start.notation.alive)
        findings = start_findings(values, start, self.game.is_ours)
        return placed(findings, "start", 0, start.layout), is_own

    def outcomes(self) -> Iterable[tuple[Claim, Outcome]]:
        """Round a loop it goes on until the first board is known in all its looks."""
        claims = self.game.claims
        if self.game.start:
            return map(self._proved, claims)
        while True:
            known, outcomes = self.told(claims[0]).dead, list(map(self._proved, claims))
            if exact(tuple(known)) == exact(tuple(self.told(claims[0]).dead)):
                return outcomes

    def narrowed(self, claim: Claim, outcome: Outcome) -> tuple[Claim, Outcome]:
        """Of a step that counts on a copy of the board: the half that is wrong, if just one is."""
        if outcome.failures and claim.halves:
            copy, step = claim.halves()
            direct = prove_claim(self.book, step)
            if not any(it.table.of_other_boards for it in chain(*direct.failures)):
                if direct.failures:
                    return step, direct
                if (copied := prove_claim(self.book, self.told(copy))).failures:
                    return copy, copied
        return claim, outcome

    def _proved(self, claim: Claim) -> tuple[Claim, Outcome]:
        claim, region = self.told(claim), claim.after.region
        outcome = prove_claim(self.book, claim)
        if claim.relation == "border":  # each of its formulas copies each look in its own way
            copies = (zip(claim.dead, it, strict=True) for it in outcome.for_nothing)
            self.dead[region] = [DeadValue(dead.inside, copy) for dead, copy in chain(*copies)]
            self.dead[region] = distinct(self.dead[region] or claim.dead)
        else:
            known = self.dead.get(region, [])
            self.dead[region] = distinct([*known, *dead_values(outcome.likely_dead)])
        return claim, outcome


def _objections(claim: Claim, referee: Referee) -> list[Finding]:
    """To a claim that is proved."""
    try:
        witness = referee.objection(claim)
    except UncomputableError as error:
        findings = obstacle_findings(error, referee.calculation.book)
        return placed(findings, "formulas", claim.generation)
    cause = witness and Cause.of("unproved/disputed", witness=witness.in_words)
    return [Finding(cause, *claim.after.region)] if cause else []


def _confirmed(outcome: Outcome, claim: Claim, referee: Referee) -> Outcome:
    """Cells that only read too much are wrong if the referee sees it, and else undecided."""
    unsure = [it for it in chain(*outcome.failures) if not it.table.has_a_wrong_case]
    if not unsure:
        return outcome
    rows, cols = claim.cells
    keys = np.concatenate([it.rows << 16 | it.cols for it in unsure])
    if referee.witness(claim, _hints(claim, unsure), np.isin(rows << 16 | cols, keys)):
        return outcome
    sure = ([it for it in each if it.table.has_a_wrong_case] for each in outcome.failures)
    far = [("far", replace(it.table.fill, rows=it.rows, cols=it.cols)) for it in unsure]
    return replace(outcome, failures=list(filter(None, sure)), undecided=outcome.undecided + far)


def _hints(claim: Claim, failures: Iterable[Disproof]) -> Iterator[Trial]:
    tables = (widened(it.table) for it in failures)
    wrong = islice((it for it in tables if it.has_a_wrong_case), _MOST_HINTS)
    return (_hint(claim.before, table) for table in wrong)


def _hint(site: Site, table: TruthTable) -> Trial:
    """The wrong case with the fewest live cells, under the earliest rule that has one."""
    cases = np.argwhere(table.wrong)
    choice, look, pattern = cases[np.lexsort((np.bitwise_count(cases[:, 2]), *cases.T[1::-1]))[0]]
    board, dead = site.layout.universe.empty(), [it.inside for it in table.terms.dead]
    board.put(table.alive_in(pattern), True)
    return Trial(site, board, dead[look : look + 1] or dead, choice)


def _upheld(finding: Finding, witness: Witness | None) -> Finding:
    """A finding about play as the referee leaves it: with a witness, or as a doubt."""
    cause, circle = finding.cause, witness and witness.circle
    if cause.traits.effect is Effect.DOUBT or not cause.traits.needs_witness:
        return finding
    if cause.traits.needs_circle:
        plainer = Cause("wrong-generation/grid" if cause.kind != "circular" else "wrong-result")
        cause = cause.with_facts(detail=circle) if circle else plainer
    if witness is None:
        cause = Cause.of("unproved/unseen", suspected=finding.cause.message(first=finding.first))
    return replace(finding, cause=cause, witness=witness)
