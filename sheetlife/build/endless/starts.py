"""The board that play starts from: a figure, or else a soup, or else the drawing."""

from collections.abc import Iterator

import numpy as np

from sheetlife.build.endless.figures import stored_code
from sheetlife.build.endless.tables import ARRAY_CELL, PLAIN, by_strip, codes_of, weights
from sheetlife.build.formulas import has_soup, is_one, joined
from sheetlife.formula.addresses import Area
from sheetlife.formula.syntax.tree import Name, Node, Range, Ref, call, fixed, fixed_range, op
from sheetlife.layout import SOUP, START
from sheetlife.layout.endless import EndlessLayout
from sheetlife.life import Board
from sheetlife.workbook.model import Block

LAST_SOUP = 999_999

_DENSITY = 0.35
_PRIME = 1_000_003
"""Its square has 13 digits, so every program computes exactly, and gets the same soup."""

_ROW_STRIDE, _STRIP_STRIDE = 104_729, 611_953


def seed_blocks(places: EndlessLayout, drawn: Board) -> Iterator[Block]:
    """The codes of the start, and the numbers of their rows and strips."""
    table = places.seeds
    for numbers in _margins(table):
        count = len(numbers.rows) * len(numbers.cols)
        yield Block.listing(numbers, range(count), style=PLAIN)
    yield from by_strip(
        table, codes_of(drawn), lambda strip: _seed(places, strip), fills=ARRAY_CELL
    )


def signature_formula(places: EndlessLayout) -> Node:
    """A number from 1 up that tells one start from another, all but once in a million."""
    rows, strips = map(fixed_range, _margins(places.seeds))
    mixed = _squared(_mixed(fixed_range(places.seeds), rows, strips), 0)
    return op(call("MOD", call("SUMPRODUCT", mixed), _PRIME), "+", 1)


def signature_value(drawn: Board) -> int:
    """What `signature_formula` gives."""
    codes = codes_of(drawn)
    rows, strips = np.indices(codes.shape, np.int64)
    mixed = (codes + rows * _ROW_STRIDE + strips * _STRIP_STRIDE) % _PRIME
    return int((mixed**2 % _PRIME).sum()) % _PRIME + 1


def _margins(table: Area) -> tuple[Area, Area]:
    left, top = table.left - 1, table.top - 1
    return table._replace(left=left, right=left), table._replace(top=top, bottom=top)


def _seed(places: EndlessLayout, strip: int) -> Node:
    table, figure, cols = places.seeds, fixed(places.figure), places.strips[strip]
    row = Ref(0, table.left - 1, col_fixed=True)
    key = joined("+", [figure, op(row, "*", len(places.strips)), op(strip, "+", 1)])

    bits, soup = weights(places, len(cols)), Name(SOUP)
    chance = _squared(_squared(_squared(_mixed(op(bits, "+", soup), row, strip), soup), row), 0)
    random = call("SUMPRODUCT", op(op(chance, "<", round(_DENSITY * _PRIME)), "*", bits))

    (left, right), up = places.start.columns_of(cols), places.start.area.top - table.top
    cells = Range(Ref(up, left, col_fixed=True, sheet=START), Ref(up, right, col_fixed=True))
    spread = places.sheet_weights._replace(right=places.sheet_weights.left + right - left)
    drawn = call("SUMPRODUCT", op(is_one(cells), "*", fixed_range(spread)))
    return call("IF", figure, stored_code(key), call("IF", has_soup(), random, drawn))


def _mixed(number: Node, row: Node, strip: Node | int) -> Node:
    place = op(op(row, "*", _ROW_STRIDE), "+", op(strip, "*", _STRIP_STRIDE))
    return call("MOD", op(number, "+", place), _PRIME)


def _squared(number: Node, more: Node | int) -> Node:
    square = op(number, "^", 2)
    return call("MOD", op(square, "+", more) if more else square, _PRIME)
