"""Blames the formulas that could not be computed."""

from difflib import get_close_matches

import numpy as np

from sheetlife.check.diagnosis.blame import Blame
from sheetlife.check.findings import Finding
from sheetlife.check.kinds import Cause
from sheetlife.formula.book import Book
from sheetlife.formula.obstacles import Obstacle, UncomputableError

_USUAL_FUNCTIONS = ("SUM", "IF", "AND", "OR", "COUNTIF", "SUMPRODUCT", "INDEX", "OFFSET")
_REAL_LOOK_ALIKES = ("DSUM", "IMPRODUCT")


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
