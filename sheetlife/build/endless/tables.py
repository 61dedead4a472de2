"""What the tables of codes on `steps` have in common.

Calc shows Err:523 if a cell moves by more than the document's least change, be it in a circle or
only the first to ask for one. Excel lends that setting to every open workbook, so it is kept as
small as `watch` allows: a code that changes in play is held as a fraction of 1.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sheetlife.build.overview.codes import pack
from sheetlife.formula.addresses import Area
from sheetlife.formula.syntax.tree import Node, Range, Ref, call, fixed_range, op
from sheetlife.layout import BITS
from sheetlife.layout.endless import EndlessLayout
from sheetlife.life import Board
from sheetlife.workbook.model import Block, Style

PLAIN = Style(align="center")

ARRAY_CELL = (1, 1)
"""For a formula that gives an array to MOD, which Gnumeric allows only in an array formula."""

UNIT = 2 ** (BITS + 2)
"""Above every code, framed or not."""


def as_fraction(number: Node) -> Node:
    """For a cell that changes in play."""
    return op(number, "/", UNIT)


def as_whole(fraction: Node) -> Node:
    """The number in such a cell, which has just been computed."""
    return op(fraction, "*", UNIT)


def recalled(fraction: Node) -> Node:
    """The same, if it may come from a file: Calc saves only 15 digits."""
    return call("ROUND", as_whole(fraction), 0)


def codes_of(board: Board) -> NDArray[np.int32]:
    """As a table has them: a row for each row, and a column for each strip."""
    return pack([board]).reshape(-1, len(board)).T


def same_code(here: Area, there: Area) -> Ref:
    """From any cell of one table to that cell of another."""
    return Ref(there.top - here.top, there.left - here.left)


def weights(places: EndlessLayout, count: int, first: int = 0) -> Range:
    """A row of so many powers of two, from that of `first`."""
    left = places.weights.left + first
    return fixed_range(places.weights._replace(left=left, right=left + count - 1))


def by_strip(
    table: Area, values: NDArray[Any], formula: Callable[[int], Node], **more: Any
) -> Iterator[Block]:
    """A block for each column of a table, with the formula for that strip's number."""
    for strip, col in enumerate(table.cols):
        column = table._replace(left=col, right=col)
        yield Block.listing(
            column, values[:, strip].tolist(), formula=formula(strip), style=PLAIN, **more
        )
