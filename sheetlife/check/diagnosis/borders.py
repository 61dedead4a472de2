"""Blames the border of a generation sheet: on a torus, each cell of it copies the far edge."""

from dataclasses import replace

import numpy as np

from sheetlife.check.claims import DEAD, Claim
from sheetlife.check.diagnosis.blame import Blame
from sheetlife.check.diagnosis.entries import blame_border_gaps, blame_entries
from sheetlife.check.diagnosis.formulas import stray_dollar
from sheetlife.check.findings import Finding
from sheetlife.check.kinds import Cause
from sheetlife.check.proof.prover import Disproof, cells_of
from sheetlife.check.proof.terms import frame_of
from sheetlife.formula.addresses import Cell
from sheetlife.formula.book import Sheet
from sheetlife.formula.values import Ints
from sheetlife.layout import Layout
from sheetlife.lifebook.cells import addresses


def blame_border_entries(sheet: Sheet, claim: Claim, blame: Blame) -> None:
    """Cells of the border that lack a formula, and cells that must stay empty and do not."""
    layout = claim.after.layout
    rows, cols = (line[claim.edges == DEAD] for line in addresses(layout, margin=1))
    blame_entries(sheet, rows, cols, Cause("stray-entry/edge"), blame)
    if layout.span > 1:
        is_spare = frame_of(layout, np.zeros_like(claim.edges))[0] == DEAD
        rows, cols = np.nonzero(is_spare) + np.array(layout.framed_area.first)[:, None]
        blame_entries(sheet, rows, cols, Cause("stray-entry/brick"), blame)
    blame_border_gaps(sheet, *claim.cells, blame)


def diagnose_border(layout: Layout, failures: list[Disproof], blame: Blame) -> None:
    table = max(failures, key=lambda failure: len(failure.rows)).table
    fill = table.fill
    if cause := stray_dollar(table, (fill.sheet, table.cell)):
        blame.add(cause, fill.sheet, fill.rows, fill.cols)
        return
    # Corners that were filled along with a wrong side are part of that one mistake.
    only_corners = _are_corners(layout, *cells_of(failures))
    for table, rows, cols in failures:
        if table.of_other_boards and len(table.book.needs(fill).reads) == 1:
            cause = Cause.of("wrong-generation/border", sheet=table.of_other_boards[0][1][0])
        else:
            cause = Cause("wrong-corner" if only_corners else "wrong-border")
        blame.add(cause, fill.sheet, rows, cols)


def with_remedy(layout: Layout, finding: Finding) -> Finding:
    position = layout.position(finding.first or Cell(0, 0))
    original = position and layout.universe.locate(*position)
    if original is None:
        return finding
    cause = finding.cause.with_facts(wanted=f"={layout.address(*original)}")
    is_corners = finding.cells is not None and _are_corners(layout, *finding.cells)
    return replace(finding, cause=cause, part="corners" if is_corners else None)


def _are_corners(layout: Layout, rows: Ints, cols: Ints) -> bool:
    height, width = layout.universe.shape
    corners = [layout.address(row, col) for row in (-1, height) for col in (-1, width)]
    return all(Cell(*cell) in corners for cell in zip(rows, cols, strict=True))
