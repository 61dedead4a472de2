"""Finds the size of a hand-made book from its formulas.

Any one of them may be a pupil's slip, so every side of every border and every fill gets a vote.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np

from sheetlife.formula.addresses import MAX_COLS, MAX_ROWS
from sheetlife.formula.book import Fill, Sheet
from sheetlife.formula.operands import Reference
from sheetlife.formula.syntax.tree import Range, Ref, walk
from sheetlife.formula.values import Ints
from sheetlife.life import Grid, Universe
from sheetlife.lifebook.cells import is_alive

_FIRST = 2
"""The row and the column where the universe begins, or its border's last column."""


def guess_shape(start: Sheet, later: Iterable[Sheet], grid: Grid) -> tuple[int, int]:
    """Rows and columns. With no formulas to vote, the usual size, grown to hold the drawing."""
    rows: Counter[int] = Counter()
    cols: Counter[int] = Counter()
    for sheet in (start, *later):
        copies, steps = _copies_and_steps(sheet)
        down, across = _border_votes(copies, grid.period)
        rows.update(down)
        cols.update(across)
        if steps and sheet is not start:
            rows[_last_full_line([fill.rows for fill in steps]) - _FIRST + 1] += 1
            bricks = [(fill.cols - _FIRST + 1) // grid.period for fill in steps]
            cols[_last_full_line(bricks)] += 1
    live_rows, live_cols = np.nonzero(is_alive(start.stored))
    default = Universe()
    drawn_rows = max(default.rows, start.rows[live_rows].max(initial=0) - 1)
    drawn_cols = max(default.cols, (start.cols[live_cols].max(initial=0) - 1) // grid.period)
    return _winner(rows, drawn_rows, MAX_ROWS - 2), _winner(cols, drawn_cols, MAX_COLS - 2)


def _winner(votes: Counter[int], default: int, most: int) -> int:
    sizes = [size for size in votes if 1 <= size <= most]
    return int(max(sizes, key=lambda size: (votes[size], size), default=min(default, most)))


def _copies_and_steps(sheet: Sheet) -> tuple[list[tuple[Fill, Ref]], list[Fill]]:
    """Those that look at one cell of their own sheet, as a border does; and all the others."""
    copies, steps = [], []
    for fill in sheet.fills.values():
        refs = {node for node in walk(fill.formula) if isinstance(node, Ref | Range)}
        ref = refs.pop() if len(refs) == 1 else None
        if isinstance(ref, Ref) and (ref.sheet or sheet.name).casefold() == sheet.name.casefold():
            copies.append((fill, ref))
        else:
            steps.append(fill)
    return copies, steps


def _border_votes(copies: list[tuple[Fill, Ref]], span: int) -> tuple[list[int], list[int]]:
    if not copies:
        return [], []
    places = []
    for fill, ref in copies:
        source = Reference.around(fill.sheet, (ref,), fill.rows, fill.cols)
        places.append(np.broadcast_arrays(fill.rows, fill.cols, source.top, source.left))
    rows, cols, source_rows, source_cols = np.concatenate(places, axis=1)
    upright, level = source_cols == cols, source_rows == rows
    bricks, source_bricks = ((line - _FIRST + 1) // span + 1 for line in (cols, source_cols))
    return (
        list(_side_votes(rows[upright], source_rows[upright])),
        list(_side_votes(bricks[level], source_bricks[level])),
    )


def _side_votes(lines: Ints, sources: Ints) -> Iterator[int]:
    """The near side tells the size by where it looks, and the far side by where it stands."""
    near, far = sources[lines == _FIRST - 1] - 1, lines[sources < lines] - _FIRST
    for sizes in (near, far):
        if sizes.size:
            yield int(np.bincount(np.maximum(sizes, 0)).argmax())


def _last_full_line(lines: list[Ints]) -> int:
    """Past it there may be a note or a total, but no more of the fill."""
    counts = np.bincount(np.concatenate(lines))
    return int(np.flatnonzero(counts * 2 > counts.max())[-1])
