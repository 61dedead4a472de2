"""Lays the blame for all that a proof did not pass."""

from collections.abc import Callable
from difflib import get_close_matches

import numpy as np

from sheetlife.check.diagnosis.blame import Blame
from sheetlife.check.diagnosis.formulas import diagnose_step
from sheetlife.check.findings import Finding
from sheetlife.check.kinds import Cause
from sheetlife.check.proof.prover import Disproof, Outcome
from sheetlife.check.proof.truth_table import TruthTable
from sheetlife.formula.book import Book
from sheetlife.formula.obstacles import Obstacle, UncomputableError

Diagnose = Callable[[list[Disproof], list[TruthTable], Blame], None]
"""Blames the failures of one fill, given the truth tables that passed in any."""

_USUAL_FUNCTIONS = ("SUM", "IF", "AND", "OR", "COUNTIF", "SUMPRODUCT", "INDEX", "OFFSET")
_REAL_LOOK_ALIKES = ("DSUM", "IMPRODUCT")


def blame_outcome(
    outcome: Outcome, book: Book, blame: Blame, diagnose: Diagnose = diagnose_step
) -> None:
    for failures in outcome.failures:
        diagnose(failures, outcome.passes, blame)
    for error in outcome.obstacles:
        blame_obstacle(error, book, blame)
    for why, cells in outcome.undecided:
        blame.add(Cause(f"unproved/{why}"), cells.sheet, cells.rows, cells.cols)


def blame_obstacle(error: UncomputableError, book: Book, blame: Blame) -> None:
    """It is a fault only if no spreadsheet could compute the cell. Otherwise it is a doubt."""
    fill = book.sheet(error.sheet).fill_at(error.cell)
    cause = Cause.of(_key(error.obstacle, book), detail=error.obstacle.detail)
    if fill is None or error.obstacle.kind == "circular":
        blame.add(cause, error.sheet, np.array([error.cell.row]), np.array([error.cell.col]))
    else:
        blame.add(cause, error.sheet, fill.rows, fill.cols)


def obstacle_findings(error: UncomputableError, book: Book) -> list[Finding]:
    blame = Blame(1)
    blame_obstacle(error, book, blame)
    return blame.findings()


def _key(obstacle: Obstacle, book: Book) -> str:
    match obstacle.kind:
        case "unknown-function" if not book.has_macros and not obstacle.detail.isascii():
            return "unknown-function/translated"
        case "unknown-function" if not book.has_macros and _is_misspelt(obstacle.detail):
            return "unknown-function/misspelt"
        case "unreadable" if getattr(obstacle.detail, "key", "") == "formula.ends_too_soon":
            return "unreadable/malformed"
        case "circular" if book.iteration:
            return "unproved/circular"
        case "unsure":
            return "unproved/unsure"
    return obstacle.kind


def _is_misspelt(function: str) -> bool:
    is_close = get_close_matches(function, _USUAL_FUNCTIONS, cutoff=0.79)
    return bool(is_close) and function not in _REAL_LOOK_ALIKES
