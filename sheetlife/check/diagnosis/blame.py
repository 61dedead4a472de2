"""Gathers the cells that have one cause into a few ranges."""

from collections.abc import Iterator

import numpy as np

from sheetlife.check.findings import Finding
from sheetlife.check.kinds import Cause
from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.values import Ints

_MOST_REGIONS = 8
"""More patches of one kind than this are one scattered fault."""


class Blame:
    """The wrong cells of a check, by sheet and cause. Bricks are `span` columns apart."""

    def __init__(self, span: int) -> None:
        self.span = span
        self._cells: dict[tuple[str, Cause], list[tuple[Ints, Ints]]] = {}

    def add(self, cause: Cause, sheet: str, rows: Ints, cols: Ints) -> None:
        if len(rows):
            self._cells.setdefault((sheet, cause), []).append((rows, cols))

    def findings(self) -> list[Finding]:
        kinds: dict[tuple[str, str], list[Finding]] = {}
        for (sheet, cause), parts in self._cells.items():
            rows, cols = np.concatenate(parts, axis=1)
            found = [
                _finding(cause, sheet, runs, self.span) for runs in _patches(rows, cols, self.span)
            ]
            kinds.setdefault((sheet, cause.kind), []).extend(found)
        few = (
            [_merged(alike)] if len(alike) > _MOST_REGIONS else alike for alike in kinds.values()
        )
        return sorted((finding for alike in few for finding in alike), key=_reading_order)


def _reading_order(finding: Finding) -> Cell:
    return finding.first or Cell(0, 0)


def _merged(findings: list[Finding]) -> Finding:
    rows, cols = np.concatenate([it.cells for it in findings if it.cells], axis=1)
    first, order = min(findings, key=_reading_order), np.lexsort((cols, rows))
    return Finding.around(first.cause, first.sheet or "", rows[order], cols[order])


def _patches(rows: Ints, cols: Ints, span: int) -> list[list[Area]]:
    """The sets of cells that touch. Once there are too many to list, it no longer matters."""
    patches: list[list[Area]] = []
    for run in _runs(rows, cols, span):
        near = Area(run.top - 1, run.left - span, run.bottom, run.right + span)
        touched = [patch for patch in patches if _touches(patch, near)]
        if len(touched) == 1 or len(patches) > 4 * _MOST_REGIONS:
            (touched or patches)[0].append(run)
        else:
            patches = [patch for patch in patches if not any(patch is other for other in touched)]
            patches.append(sorted([run, *(old for patch in touched for old in patch)]))
    return patches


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
    cols = [np.arange(run.left, run.right + 1, span) for run in runs]
    rows = np.repeat([run.top for run in runs], list(map(len, cols)))
    return Finding.around(cause, sheet, rows, np.concatenate(cols))
