"""Blames cells for what they hold: no formula where one belongs, or a strange value."""

import numpy as np

from sheetlife.check.claims import Notation, Site
from sheetlife.check.diagnosis.blame import Blame
from sheetlife.check.findings import Finding
from sheetlife.check.kinds import Cause
from sheetlife.formula.book import Sheet
from sheetlife.formula.evaluation import Calculation
from sheetlife.formula.obstacles import UncomputableError
from sheetlife.formula.surroundings import Surroundings
from sheetlife.formula.syntax.tree import Value, exact
from sheetlife.formula.values import Ints, Values
from sheetlife.lifebook.cells import as_typed, is_dead, is_mark

_MOST_VALUES = 5
"""Of the distinct wrong values on the start sheet, how many get a fault of their own."""


def start_values(calculation: Calculation, start: Site) -> tuple[Values, bool]:
    """And whether they are the book's own, rather than a draw for a random start not stored."""
    try:
        return calculation.cells(start.sheet, *start.cells), True
    except UncomputableError:
        drawn = calculation.in_surroundings(Surroundings(seed=1, keeps_stored=True))
        return drawn.cells(start.sheet, *start.cells), False


def start_findings(values: Values, start: Site, is_ours: bool) -> list[Finding]:
    """Anything but a live cell or a dead one: a finding for each value.

    In our own layout, marks such as "x" are together one departure from its conventions.
    """
    sheet, notation, (rows, cols) = start.sheet, start.notation, start.cells
    strange = ~notation.is_alive(values) & ~notation.is_dead(values)
    if not strange.any():
        return []
    found, which = values[strange].distinct()
    causes = [_start_cause(value, notation, is_ours) for value in found[:_MOST_VALUES]]
    marks = [nth for nth, cause in enumerate(causes) if cause.key == "start-value/mark"]
    which = np.minimum(which, _MOST_VALUES - 1)
    which = np.where(np.isin(which, marks), min(marks, default=0), which)
    return [
        Finding.around(causes[nth], sheet, rows[strange][which == nth], cols[strange][which == nth])
        for nth in dict.fromkeys(which.tolist())
    ]


def _start_cause(value: Value, notation: Notation, is_ours: bool) -> Cause:
    if exact(notation.alive) != exact(1.0):
        return Cause.of("start-value/other", value=as_typed(value), alive=as_typed(notation.alive))
    if isinstance(value, str) and value.strip() == "1":
        return Cause("text-one")
    is_convention = is_ours and is_mark(value)
    return Cause.of("start-value/mark" if is_convention else "start-value", value=as_typed(value))


def blame_gaps(sheet: Sheet, rows: Ints, cols: Ints, blame: Blame, copied: Values | None) -> None:
    """The cells of a board that have no formula. `copied` is what the start holds there: a sheet
    is often made as a copy of it, and what is left of that was not typed over anything."""
    lacks, is_empty = sheet.numbers_of(rows, cols) == 0, sheet.is_blank(rows, cols)
    if lacks.all():
        held = sheet.stored_in(rows, cols)
        is_left = copied is not None and (held.kind == copied.kind) & (held.number == copied.number)
        key = "formula-missing" if np.all(is_empty | is_left) else "constant-over-formula"
        blame.add(Cause(key), sheet.name, rows.ravel(), cols.ravel())
        return
    short = is_empty.copy()
    if not lacks[0, 0]:
        filled_rows, filled_cols = np.nonzero(~lacks)
        past = np.ones(lacks.shape, bool)
        past[: filled_rows.max() + 1, : filled_cols.max() + 1] = False
        short |= past
    for key, cells in (("fill-stopped-short", short), ("constant-over-formula", lacks & ~short)):
        blame.add(Cause(key), sheet.name, rows[cells], cols[cells])


def blame_border_gaps(sheet: Sheet, rows: Ints, cols: Ints, blame: Blame) -> None:
    lacks, is_empty = sheet.numbers_of(rows, cols) == 0, sheet.is_blank(rows, cols)
    if lacks.all() and not is_empty.all():  # values pasted over all, with dead cells left empty
        is_empty[:] = False
    for key, cells in (("border-missing", is_empty), ("constant-over-formula", lacks & ~is_empty)):
        blame.add(Cause(key), sheet.name, rows[cells], cols[cells])


def blame_entries(sheet: Sheet, rows: Ints, cols: Ints, cause: Cause, blame: Blame) -> None:
    """Those of these cells, which must all stay dead, that have anything in them."""
    filled = (sheet.numbers_of(rows, cols) != 0) | ~is_dead(sheet.stored_in(rows, cols))
    blame.add(cause, sheet.name, rows[filled], cols[filled])
