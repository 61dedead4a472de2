"""Totals of the points in each of many boxes, without trying every point in every box.

It is a range tree that is never built. A box's side is cut into blocks of 1, 2, 4… places, as a
number is into binary digits; for each size, the points are grouped by the block that they lie in,
and the next side is dealt with inside each group. So n points and boxes take about n log n steps
for one long side, n log² n for two, and a side of one place costs nothing more.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sheetlife.formula.values import Floats, Ints


class Measure(NamedTuple):
    """A number for each point, and how such numbers are combined."""

    numbers: Floats
    combine: np.ufunc
    neutral: float


class Boxes(NamedTuple):
    """The arrays of corners have a row for each dimension. A box stops before its `stops`."""

    starts: Ints
    stops: Ints
    owners: Ints
    """Each box adds to the totals of its owner."""


def totals_in(boxes: Boxes, points: Ints, measures: Sequence[Measure], owners: int) -> list[Floats]:
    """For each measure, each owner's total. The points have a row for each dimension."""
    totals = [np.full(owners, measure.neutral) for measure in measures]
    stride = int(max(points.max(), boxes.stops.max(initial=0))) + 1

    def add(inside: Ints, groups: Ints, chosen: Ints, wanted: Ints) -> None:
        for total, (numbers, combine, neutral) in zip(totals, measures, strict=True):
            by_group = np.full(wanted.max() + 1, neutral)
            combine.at(by_group, groups, numbers[inside])
            combine.at(total, boxes.owners[chosen], by_group[wanted])

    def descend(side: int, inside: Ints, groups: Ints, chosen: Ints, wanted: Ints) -> None:
        """Some points, each in a group; and some boxes, each of which wants the points of one."""
        if side == len(points):
            return add(inside, groups, chosen, wanted)
        places, start, stop = (
            points[side, inside],
            boxes.starts[side, chosen],
            boxes.stops[side, chosen],
        )
        while len(open_ := np.flatnonzero(start < stop)):
            start, stop, chosen, wanted = start[open_], stop[open_], chosen[open_], wanted[open_]
            is_last = stop - start == 1
            left, right = is_last | (start % 2 == 1), ~is_last & (stop % 2 == 1)
            cut = np.concatenate([np.flatnonzero(left), np.flatnonzero(right)])
            if len(cut):
                ends = np.concatenate([start[left], stop[right] - 1])
                blocks, labels = np.unique(wanted[cut] * stride + ends, return_inverse=True)
                own = groups * stride + places
                nth = np.minimum(blocks.searchsorted(own), len(blocks) - 1)
                if (hit := blocks[nth] == own).any():
                    descend(side + 1, inside[hit], nth[hit], chosen[cut], labels)
            places, start, stop = places // 2, (start + left) // 2, (stop - right) // 2
        return None

    everyone, every_box = np.arange(points.shape[1]), np.arange(len(boxes.owners))
    descend(0, everyone, np.zeros_like(everyone), every_box, np.zeros_like(every_box))
    return totals
