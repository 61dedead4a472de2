"""Iterative calculation, in Excel's order.

The cells on a circle, and all that depend on them, are swept sheet by sheet, each from left to
right and from top to bottom, whatever they read. So a cell sees this sweep's values behind it, and
the last sweep's in itself and ahead of it. The scheduler keeps to that, a fill at a time.
"""

from collections.abc import Sequence

import numpy as np

from sheetlife.errors import LimitError
from sheetlife.formula.book import Iteration
from sheetlife.formula.evaluation.scheduling.progress import BEGUN, DONE, UNTOUCHED, SheetProgress
from sheetlife.formula.evaluation.scheduling.scheduler import Scheduler
from sheetlife.formula.limits import MAX_STEPS, MAX_SWEEPS
from sheetlife.formula.obstacles import Obstacle
from sheetlife.formula.values import TEXT, Ints
from sheetlife.messages import message

_Swept = dict[SheetProgress, Ints]
"""The places of each sheet that are on a circle, or depend on one."""

_TRIAL = 300
"""Sweeps in which a workbook may show that it comes to rest."""


def iterate(scheduler: Scheduler, settings: Iteration, presses: int, sheets: Sequence[str]) -> None:
    """Press F9 so many times, taking the sheets in this order."""
    source = scheduler.book.source
    if settings.steps > MAX_STEPS:
        raise LimitError(
            message("formula.steps_limit", source=source, steps=settings.steps, limit=MAX_STEPS)
        )
    swept = _circular(scheduler, sheets)
    scheduler.is_sweeping = True
    if scheduler.formulas.surroundings.is_calc_alone and presses:
        _refuse_unless_at_rest(scheduler, swept, settings)
    else:
        _press(scheduler, swept, settings, presses)
    scheduler.is_sweeping = False


def _press(scheduler: Scheduler, swept: _Swept, settings: Iteration, presses: int) -> None:
    """It is refused as soon as it is plain that the presses would take too many sweeps."""
    sweeps, pace = 0, settings.steps
    for left in range(presses, 0, -1):
        before = sweeps
        for _ in range(settings.steps):
            sweeps += 1
            if sweeps > _TRIAL and max(before + left * pace, sweeps) > MAX_SWEEPS:
                source = scheduler.book.source
                raise LimitError(message("formula.sweeps_limit", source=source, limit=MAX_SWEEPS))
            change = _sweep(scheduler, swept)
            if change == 0:  # so would every later press leave it
                return
            if change < settings.least_change:
                break
        pace = sweeps - before


def _refuse_unless_at_rest(scheduler: Scheduler, swept: _Swept, settings: Iteration) -> None:
    """Calc has an order of its own. It does not matter only if the stored values hold."""
    if _sweep(scheduler, swept) > min(settings.least_change, Iteration().least_change):
        for cells, places in swept.items():
            cells.states[places] = BEGUN
            cells.unfinished += len(places)
            obstacle = Obstacle("unsure", message("formula.circle_in_calc"))
            scheduler.waiting.fail(cells, places, obstacle)


def _circular(scheduler: Scheduler, sheets: Sequence[str]) -> _Swept:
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


def _sweep(scheduler: Scheduler, swept: _Swept) -> float:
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
