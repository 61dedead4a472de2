"""An endless book's memory: codes that hold their own values.

Calc starts its iteration afresh for each circle that it comes upon, and meanwhile shows the old
values of the circles that it has been through. Two things follow.

- A code cannot ask the clock whose turn it is, for it might be told the old time. It keeps the
  turn in a bit of its own, which flips in every recalculation.
- The time grows as the square of the number of circles. So the terms that begin with `0*` make
  Calc come upon a whole column of codes at once.
"""

from collections.abc import Iterator

from sheetlife.build.endless.stepping import next_code
from sheetlife.build.endless.tables import (
    PLAIN,
    UNIT,
    as_fraction,
    by_strip,
    codes_of,
    recalled,
    same_code,
)
from sheetlife.build.formulas import after, is_one
from sheetlife.formula.syntax.tree import Node, Ref, call, fixed, fixed_range, op
from sheetlife.layout import BITS
from sheetlife.layout.endless import EndlessLayout, Half
from sheetlife.life import Board
from sheetlife.workbook.model import Block

_ITSELF, _BELOW = Ref(0, 0), Ref(1, 0)

_TAKEN = 2 ** (BITS + 1)
"""Added to an even code that has taken in a board. Until then, it stands for the start."""

_LONGEST_CHAIN = 100
"""Calc follows only 400 references in a row in the ordinary way."""


def while_playing(places: EndlessLayout, value: Node) -> Node:
    """For a circular cell: 0 with play off."""
    return call("IF", is_one(fixed(places.pulse)), value, 0)


def memory_blocks(places: EndlessLayout, half: Half, board: Board) -> Iterator[Block]:
    """A half's memory and its codes. With play off, they stand for this board."""
    yield Block.at(half.total, 0, PLAIN, formula=call("SUM", fixed_range(half.memory)))
    for strip, col in enumerate(half.memory.cols):
        for rows, is_linked in _chains(half.memory.rows, places.start.span):
            turn = _turn(places, half, rows[0] - half.memory.top, strip)
            formula = while_playing(places, after(_BELOW, turn) if is_linked else turn)
            yield Block(rows, range(col, col + 1), (0,), None, formula, PLAIN)

    held = recalled(same_code(half.codes, half.memory))
    code: Node = call("MOD", call("INT", op(held, "/", 2)), 2**BITS)
    if not half.parity:
        code = call("IF", op(held, "<", 2), same_code(half.codes, places.seeds), code)
    yield from by_strip(half.codes, codes_of(board) / UNIT, lambda _: as_fraction(code))


def _chains(rows: range, period: int) -> Iterator[tuple[range, bool]]:
    """Sets of equally indented rows, and whether their codes read the one below."""
    for first in range(0, len(rows), _LONGEST_CHAIN):
        *_, last = chain = rows[first : first + _LONGEST_CHAIN]
        yield from ((chain[n:-1:period], True) for n in range(period) if chain[n:-1])
        yield range(last, last + 1), False


def _turn(places: EndlessLayout, half: Half, row: int, strip: int) -> Node:
    """It takes in the next generation and holds it, turn about. Its lowest bit is the turn."""
    other = places.halves[1 - half.parity]
    stepped = op(2, "*", next_code(places, half.memory, other.framed, row, strip))
    take = op(after(fixed(other.total), stepped), "+", 1 if half.parity else _TAKEN)
    hold = op(recalled(_ITSELF), "-" if half.parity else "+", 1)
    has_taken = op(call("MOD", recalled(_ITSELF), 2), "=", half.parity)
    return as_fraction(call("IF", has_taken, hold, take))
