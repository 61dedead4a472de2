"""A range that grows down a fill, as `A$1:A1` does, is read once and not anew for each cell."""

from typing import NamedTuple

import numpy as np

from sheetlife.formula.functions.entry import Context
from sheetlife.formula.obstacles import Interruption
from sheetlife.formula.operands import Operand, Reference
from sheetlife.formula.values import Ints, Mask, Values, most

_LONG = 500
"""Rows. For a shorter range it does not pay."""


class Growing(NamedTuple):
    """A growing range at its longest, and how much of it each member of the batch has."""

    values: Values
    ends: Ints
    """In reading order, the place of each member's last cell."""

    def how_many(self, cells: Mask) -> Ints:
        """How many of these cells each member has: (1, 1, members)."""
        return cells.cumsum()[None, None, self.ends]


def read_growing(context: Context, area: Operand) -> Growing | None:
    """Read a range that grows down a fill, once. Any other operand gives None."""
    if not isinstance(area, Reference) or len(area.bottom) == 1 or most(area.heights) < _LONG:
        return None
    if not np.ptp(area.bottom) or any(np.ptp(side) for side in (area.top, area.left, area.right)):
        return None
    try:
        values = next(context.contents(Reference.to(area.sheet, area.reach)))
    except Interruption:  # a cell must not wait for one that lies past its own range
        return None
    height, width, members = values.shape
    return Growing(values, np.minimum(area.heights, height) * width - 1) if members == 1 else None
