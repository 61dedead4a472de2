"""Iterative calculation, in Excel's order.

The cells on a circle, and all that depend on them, are swept sheet by sheet, each from left to
right and from top to bottom, whatever they read. So a cell sees this sweep's values behind it, and
the last sweep's in itself and ahead of it. The scheduler keeps to that, a fill at a time.
"""

from collections.abc import Sequence

import numpy as np

from sheetlife.errors import LimitError
from sheetlife.formula.book import Iteration
from sheetlife.formula.evaluation.scheduling.progress import DONE, UNTOUCHED, SheetProgress
from sheetlife.formula.evaluation.scheduling.scheduler import Scheduler
from sheetlife.formula.limits import MAX_STEPS, MAX_SWEEPS
from sheetlife.formula.values import TEXT, Ints
from sheetlife.messages import message


def iterate(scheduler: Scheduler, settings: Iteration, presses: int, sheets: Sequence[str]) -> None:
    """Press F9 so many times, taking the sheets in this order."""
    source = scheduler.book.source
    if settings.steps > MAX_STEPS:
        raise LimitError(
            message("formula.steps_limit", source=source, steps=settings.steps, limit=MAX_STEPS)
        )
    swept = _circular(scheduler, sheets)
    sweeps = 0
    scheduler.is_sweeping = True
    for _ in range(presses):
        for _ in range(settings.steps):
            sweeps += 1
            if sweeps > MAX_SWEEPS:
                raise LimitError(message("formula.sweeps_limit", source=source, limit=MAX_SWEEPS))
            change = _sweep(scheduler, swept)
            if change == 0 or change < settings.least_change:
                break
        if change == 0:  # so would every later press leave it
            break
    scheduler.is_sweeping = False


def _circular(scheduler: Scheduler, sheets: Sequence[str]) -> dict[SheetProgress, Ints]:
    """Computes all that needs no iteration. The rest get their stored values, and their turns."""
    waiting, swept = scheduler.waiting, {}
    for cells in scheduler.settle_all(sheets):
        left = np.flatnonzero(cells.states).tolist()
        if places := [place for place in left if waiting.is_circular(cells, place)]:
            swept[cells] = np.array(places)
    for rank, (cells, own) in enumerate(swept.items()):
        waiting.release(cells, own)
        cells.finish(own, cells.sheet.stored.take(own))
        turns = np.arange(len(cells.states))
        for fill in cells.sheet.fills.values():
            if fill.is_spread:
                turns[cells.sheet.index(fill.rows, fill.cols)] = cells.sheet.place(fill.first)
        cells.turns = np.full_like(turns, -1)
        cells.turns[own] = turns[own] + (rank << 32)
    return swept


def _sweep(scheduler: Scheduler, swept: dict[SheetProgress, Ints]) -> float:
    """The most by which any cell changes. One that cannot be computed drops out of the sweeps."""
    scheduler.formulas.sweeps += 1
    for cells, places in swept.items():
        cells.previous = cells.values.rearranged(np.copy)
        cells.states[places] = UNTOUCHED
        cells.unfinished += len(places)
    for cells, places in swept.items():
        scheduler.settle(cells, places)
    most = 0.0
    for cells, places in swept.items():
        assert cells.turns is not None
        failed = cells.states.take(places) != DONE
        cells.turns[places[failed]], swept[cells] = -1, places[~failed]
        old, new = cells.previous.take(places), cells.values.take(places)
        with np.errstate(all="ignore"):
            changes = np.abs(new.number - old.number)
        in_words = (np.maximum(old.kind, new.kind) >= TEXT) & (
            (old.kind != new.kind) | (changes > 0)
        )
        most = max(most, np.inf if (in_words | failed).any() else changes.max(initial=0))
    return most
