"""A range that grows or shrinks down a fill, as `A$1:A1` or `A1:A$9` does, is read only once."""

from typing import NamedTuple

import numpy as np

from sheetlife.formula.functions.entry import Context
from sheetlife.formula.obstacles import Interruption
from sheetlife.formula.operands import Operand, Reference
from sheetlife.formula.values import ERROR, Ints, Mask, Values, most

_LONG = 500
"""Rows. For a shorter range it does not pay."""


class Growing(NamedTuple):
    """Such a range at its longest, and how much of it each member of the batch has."""

    values: Values
    starts: Ints
    stops: Ints
    """In reading order, the places of each member's first cell, and of the one after its last."""

    @property
    def shrinks(self) -> bool:
        """Whether the members have their end in common, and not their start."""
        return bool(self.starts.any())

    def how_many(self, cells: Mask) -> Ints:
        """How many of these cells each member has: (1, 1, members)."""
        before = np.append(0, cells.cumsum())
        count: Ints = (before[self.stops] - before[self.starts])[None, None]
        return count

    def first_error(self) -> Values:
        """Each member's first error, or an empty value."""
        failed = self.values.kind == ERROR
        places = np.append(np.flatnonzero(failed), 0)
        first = self.values.take(places[places[:-1].searchsorted(self.starts)][None, None])
        return first.where(self.how_many(failed) == 0, None)


def read_growing(context: Context, area: Operand) -> Growing | None:
    """Read a range that grows or shrinks down a fill, once. Any other operand gives None."""
    if not isinstance(area, Reference) or area.is_shared or most(area.heights) < _LONG:
        return None
    if (
        bool(np.ptp(area.top)) == bool(np.ptp(area.bottom))
        or np.ptp(area.left)
        or np.ptp(area.right)
    ):
        return None
    whole = area.reach
    try:
        values = next(context.contents(Reference.to(area.sheet, whole)))
    except Interruption:  # a cell must not wait for one that lies past its own range
        return None
    height, width, members = values.shape
    lines = np.broadcast_arrays(area.top - whole.top, area.bottom + 1 - whole.top)
    starts, stops = (np.minimum(each, height) * width for each in lines)
    return Growing(values, starts, stops) if members == 1 else None
