"""Gathers the cells that have one cause into a few ranges."""

from collections.abc import Iterator

import numpy as np

from sheetlife.check.faults import Cause, Finding
from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.values import Ints

_MOST_REGIONS = 8
"""More patches than this are one scattered fault."""


class Blame:
    """The wrong cells of a check, by sheet and cause. Bricks are `span` columns apart."""

    def __init__(self, span: int) -> None:
        self.span = span
        self._cells: dict[tuple[str, Cause], list[tuple[Ints, Ints]]] = {}

    def add(self, cause: Cause, sheet: str, rows: Ints, cols: Ints) -> None:
        if len(rows):
            self._cells.setdefault((sheet, cause), []).append((rows, cols))

    def findings(self) -> list[Finding]:
        found = []
        for (sheet, cause), parts in self._cells.items():
            rows, cols = np.concatenate(parts, axis=1)
            found += regions(cause, sheet, rows, cols, self.span)
        return sorted(found, key=lambda finding: finding.first or Cell(0, 0))


def regions(cause: Cause, sheet: str, rows: Ints, cols: Ints, span: int = 1) -> list[Finding]:
    """A finding for each patch of cells that touch."""
    patches: list[list[Area]] = []
    for run in _runs(rows, cols, span):
        near = Area(run.top - 1, run.left - span, run.bottom, run.right + span)
        touched = [patch for patch in patches if _touches(patch, near)]
        if len(touched) == 1 or len(patches) > 4 * _MOST_REGIONS:
            (touched or patches)[0].append(run)
        else:
            patches = [patch for patch in patches if not any(patch is other for other in touched)]
            patches.append(sorted([run, *(old for patch in touched for old in patch)]))
    if len(patches) > _MOST_REGIONS:
        patches = [sorted(run for patch in patches for run in patch)]
    return [_finding(cause, sheet, patch, span) for patch in sorted(patches)]


def _runs(rows: Ints, cols: Ints, span: int) -> Iterator[Area]:
    """Unbroken stretches of a row, in reading order."""
    rows, cols = np.divmod(np.unique(rows.astype(np.int64) << 16 | cols), 1 << 16)
    starts = np.flatnonzero((np.diff(rows, prepend=0) != 0) | (np.diff(cols, prepend=0) != span))
    for start, stop in zip(starts, [*starts[1:], len(rows)], strict=False):
        yield Area(int(rows[start]), int(cols[start]), int(rows[start]), int(cols[stop - 1]))


def _touches(patch: list[Area], near: Area) -> bool:
    for run in reversed(patch):
        if run.top < near.top:
            break
        if run.overlaps(near):
            return True
    return False


def _finding(cause: Cause, sheet: str, runs: list[Area], span: int) -> Finding:
    left, right = min(run.left for run in runs), max(run.right for run in runs)
    count = sum((run.right - run.left) // span + 1 for run in runs)
    return Finding(cause, sheet, Area(runs[0].top, left, runs[-1].top, right), runs[0].first, count)
