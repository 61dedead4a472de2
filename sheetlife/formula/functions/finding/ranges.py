"""Reads the ranges of COUNTIFS and its kin in step, as columns of the shape (cells, members)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sheetlife.formula.functions.coercion import is_lone, not_a_range
from sheetlife.formula.functions.entry import Context
from sheetlife.formula.functions.finding.criteria import CriteriaRange
from sheetlife.formula.functions.growing import read_growing
from sheetlife.formula.functions.settings import ErrorResult
from sheetlife.formula.operands import Operand, Reference, agreed, size
from sheetlife.formula.syntax.tree import ErrorValue
from sheetlife.formula.values import Ints, Values


class Ranges(NamedTuple):
    """What was read of some ranges of one size."""

    columns: list[Values]
    bounds: list[CriteriaRange]
    """If more was read than a member's ranges hold: the condition that its own cells meet."""
    unread: Ints
    """For each member, the empty cells that were left out. Less than 0 if some were added."""


def read_in_step(context: Context, ranges: Sequence[Operand]) -> Ranges:
    """A range that grows or shrinks down a fill is read once at its longest."""
    heights, widths = size(ranges[0])
    for each in ranges:
        _require_range(context, each)
        if agreed((size(each)[0] != heights) | (size(each)[1] != widths)):
            raise ErrorResult(ErrorValue.VALUE)
    longest = [growing for each in ranges if (growing := read_growing(context, each))]
    is_growing = len(longest) == len(ranges) and len({each.shrinks for each in longest}) == 1
    as_given = (
        each if isinstance(each, Values) else next(context.contents(each)) for each in ranges
    )
    tables = [each.values for each in longest] if is_growing else list(as_given)
    height, width = max(t.shape[0] for t in tables), max(t.shape[1] for t in tables)
    columns = [_padded(table, height, width).reshape(-1, table.shape[2]) for table in tables]
    if not is_growing:
        return Ranges(columns, [], heights * widths - height * width)
    rows = Values.numbers(np.arange(height).repeat(width)[:, None])
    sign, limits = (">=", heights.max() - heights) if longest[0].shrinks else ("<", heights)
    ends = Values.listing(f"{sign}{limit}" for limit in limits.tolist()).reshape(1, 1, -1)
    read = height - np.minimum(limits, height) if longest[0].shrinks else np.minimum(limits, height)
    return Ranges(columns, [CriteriaRange(context, rows, ends)], heights * widths - read * width)


def _require_range(context: Context, operand: Operand) -> None:
    if isinstance(operand, Reference):
        return
    is_an_array = isinstance(operand, Values) and not is_lone(operand)
    if not is_an_array or context.ask_dialect().arguments_are_strict:
        raise ErrorResult(not_a_range(operand))


def _padded(table: Values, height: int, width: int) -> Values:
    """Sheets end in different places, and so does what is read of a whole column."""
    margins = (0, height - table.shape[0]), (0, width - table.shape[1]), (0, 0)
    is_whole = table.shape[:2] == (height, width)
    return table if is_whole else table.rearranged(lambda array: np.pad(array, margins))
