"""Tells why a claim was not proved, in the way that its relation calls for."""

from dataclasses import replace
from functools import partial
from itertools import chain

from sheetlife.check.claims import Claim, Game
from sheetlife.check.diagnosis.blame import Blame
from sheetlife.check.diagnosis.borders import blame_border_entries, diagnose_border, with_remedy
from sheetlife.check.diagnosis.edges import diagnose_with_edges
from sheetlife.check.diagnosis.entries import blame_gaps
from sheetlife.check.diagnosis.outcomes import blame_outcome
from sheetlife.check.findings import Finding, placed
from sheetlife.check.kinds import Cause
from sheetlife.check.proof.prover import Outcome
from sheetlife.check.unfolding import Unfolded


def blamed(book: Unfolded, game: Game, claim: Claim, outcome: Outcome) -> list[Finding]:
    after, layout = claim.after, claim.after.layout
    sheet, blame = book.changed(claim.switches).sheet(after.sheet), Blame(layout.span)
    obstacles = [it for it in outcome.obstacles if it.obstacle.detail not in game.renamed]
    outcome = replace(outcome, obstacles=obstacles)
    if claim.relation == "border":
        blame_border_entries(sheet, claim, blame)
        blame_outcome(outcome, book.book, blame, partial(diagnose_border, layout))
        findings = [with_remedy(layout, finding) for finding in blame.findings()]
        return placed(findings, "border", claim.generation, layout)
    start = book.book.sheet(game.start.sheet) if game.start and claim.has_border else None
    drawn = start.stored.take(start.index(*claim.cells)) if start else None
    blame_gaps(sheet, *claim.cells, blame, drawn)
    if not claim.is_step:
        cause = Cause.of(f"wrong-result/{claim.relation}", board=str(claim.before))
        for failure in chain(*outcome.failures):
            blame.add(cause, after.sheet, failure.rows, failure.cols)
        outcome = replace(outcome, failures=[])
    blame_outcome(outcome, book.book, blame, partial(diagnose_with_edges, claim))
    findings, rule = blame.findings(), claim.choices[0].rule
    if claim.played not in (None, rule):
        cause = Cause.of("other-rule/played", rule=str(claim.played), wanted=str(rule))
        findings = [replace(f, cause=cause) if f.cause.key == "wrong-rule" else f for f in findings]
    return placed(findings, "formulas" if claim.generation else "start", claim.generation, layout)
