"""Proves a generation sheet's border: on a torus, each cell of it copies the far edge."""

from dataclasses import replace

import numpy as np

from sheetlife.check.diagnosis.blame import Blame
from sheetlife.check.diagnosis.entries import blame_border_gaps, blame_entries
from sheetlife.check.diagnosis.formulas import stray_dollar
from sheetlife.check.diagnosis.outcomes import blame_outcome
from sheetlife.check.findings import Finding
from sheetlife.check.kinds import Cause
from sheetlife.check.proof.memory import prove_or_recall
from sheetlife.check.proof.premises import DEAD, DeadValue, Premises, Specification, as_copied
from sheetlife.check.proof.prover import Disproof, fills_at
from sheetlife.check.proof.truth_table import TruthTable
from sheetlife.formula.addresses import Cell
from sheetlife.formula.values import Ints
from sheetlife.layout import Layout
from sheetlife.lifebook.cells import addresses


class Borders:
    """The ring of cells around a board, which is alike on every sheet."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        rows, cols = addresses(layout, margin=1)
        ring = np.ones(rows.shape, bool)
        ring[1:-1, 1:-1] = False
        self.rows, self.cols = rows[ring], cols[ring]

    def check(self, premises: Premises) -> tuple[list[Finding], list[DeadValue]]:
        """Also tells how dead cells look on this sheet, once its border has copied them."""
        sheet, frame = premises.book.sheet(premises.sheet), premises.frame
        blame, unused = Blame(self.layout.span), frame.identities == DEAD
        unused[self.rows - frame.area.top, self.cols - frame.area.left] = False
        rows, cols = np.nonzero(unused) + np.array(frame.area.first)[:, None]
        blame_entries(sheet, rows, cols, Cause("stray-entry/brick"), blame)
        if not self.layout.universe.wraps:
            blame_entries(sheet, self.rows, self.cols, Cause("stray-entry/edge"), blame)
            return blame.findings(), list(premises.dead)
        blame_border_gaps(sheet, self.rows, self.cols, blame)
        fills = fills_at(sheet, self.rows, self.cols)
        outcome = prove_or_recall(premises, Specification.copy(premises), fills)
        blame_outcome(outcome, premises.book.book, blame, self._diagnose)
        findings = [self._with_remedy(finding) for finding in blame.findings()]
        return findings, as_copied(premises.dead, outcome.for_nothing)

    def _diagnose(self, failures: list[Disproof], passes: list[TruthTable], blame: Blame) -> None:
        table = max(failures, key=lambda failure: len(failure.rows)).table
        fill = table.fill
        if cause := stray_dollar(table, (fill.sheet, table.cell)):
            blame.add(cause, fill.sheet, fill.rows, fill.cols)
            return
        # Corners that were filled along with a wrong side are part of that one mistake.
        only_corners = all(self._are_corners(rows, cols) for _, rows, cols in failures)
        for table, rows, cols in failures:
            if table.of_other_boards and len(table.book.needs(fill).reads) == 1:
                cause = Cause.of("wrong-generation/border", sheet=table.of_other_boards[0][1][0])
            else:
                cause = Cause("wrong-corner" if only_corners else "wrong-border")
            blame.add(cause, fill.sheet, rows, cols)

    def _are_corners(self, rows: Ints, cols: Ints) -> bool:
        height, width = self.layout.universe.shape
        corners = [self.layout.address(row, col) for row in (-1, height) for col in (-1, width)]
        return all(Cell(*cell) in corners for cell in zip(rows, cols, strict=True))

    def _with_remedy(self, finding: Finding) -> Finding:
        position = self.layout.position(finding.first or Cell(0, 0))
        original = position and self.layout.universe.locate(*position)
        if original is None:
            return finding
        cause = finding.cause.with_facts(wanted=f"={self.layout.address(*original)}")
        is_corners = finding.cells is not None and self._are_corners(*finding.cells)
        return replace(finding, cause=cause, part="corners" if is_corners else None)
