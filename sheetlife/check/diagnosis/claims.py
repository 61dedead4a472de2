"""Tells why a claim was not proved, in the way that its relation calls for."""

from dataclasses import replace

from sheetlife.check.claims import Claim, Game
from sheetlife.check.diagnosis.blame import Blame
from sheetlife.check.diagnosis.borders import blame_border_entries, diagnose_border, with_remedy
from sheetlife.check.diagnosis.edges import diagnose_with_edges
from sheetlife.check.diagnosis.entries import blame_gaps
from sheetlife.check.diagnosis.obstacles import blame_obstacle
from sheetlife.check.findings import Finding, placed
from sheetlife.check.kinds import Cause
from sheetlife.check.proof.prover import Outcome, cells_of
from sheetlife.check.unfolding import Unfolded


def blamed(book: Unfolded, game: Game, claim: Claim, outcome: Outcome) -> list[Finding]:
    after, layout = claim.after, claim.after.layout
    sheet, blame = book.changed(claim.switches).sheet(after.sheet), Blame(layout.span)
    if claim.relation == "border":
        blame_border_entries(sheet, claim, blame)
    else:
        start = book.book.sheet(game.start.sheet) if game.start and claim.has_border else None
        blame_gaps(sheet, *claim.cells, blame, start.stored_in(*claim.cells) if start else None)
    for failures in outcome.failures:
        if claim.is_step:
            diagnose_with_edges(claim, failures, outcome.passes, blame)
        elif claim.relation == "border":
            diagnose_border(layout, failures, blame)
        else:
            cause = Cause.of(f"wrong-result/{claim.relation}", board=str(claim.before))
            blame.add(cause, after.sheet, *cells_of(failures))
    for error in outcome.obstacles:
        if error.obstacle.detail not in game.renamed:
            blame_obstacle(error, book.book, blame)
    for why, cells in outcome.undecided:
        blame.add(Cause(f"unproved/{why}"), cells.sheet, cells.rows, cells.cols)
    if claim.relation == "border":
        findings = [with_remedy(layout, finding) for finding in blame.findings()]
        return placed(findings, "border", claim.generation, layout)
    findings, rule = blame.findings(), claim.rule
    if claim.played not in (None, rule):
        cause = Cause.of("other-rule/played", rule=str(claim.played), wanted=str(rule))
        findings = [replace(f, cause=cause) if f.cause.key == "wrong-rule" else f for f in findings]
    return placed(findings, "formulas" if claim.generation else "start", claim.generation, layout)
