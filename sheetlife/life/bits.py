"""A generation of cells that are packed as bits, a word to a row.

The neighbours are counted by adders made of bitwise operations, and the rule is turned into a few
more. So one operation on a word serves up to 64 cells.
"""

from collections.abc import Callable, Sequence
from functools import cache
from operator import itemgetter
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sheetlife.life.rule import Rule

Rows: TypeAlias = NDArray[Any]
"""Unsigned words of any width. Bit n of a row is its sheared column n."""

_Circuit: TypeAlias = Callable[[Sequence[Rows]], Rows]
_Truth: TypeAlias = tuple[bool | None, ...]
"""A function's value for each number that its input bits spell. None is for "any"."""


def step(rows: Rows, rule: Rule) -> Rows:
    """The next generation of all rows but the first and the last, whose neighbours are unknown."""
    west, east = rows << 1, rows >> 1
    beside = west ^ east, west & east
    if (-1, 1) in rule.grid.steps:
        above = below = beside[0] ^ rows, beside[1] | (beside[0] & rows)
    else:
        above, below = (west ^ rows, west & rows), (east ^ rows, east & rows)
    ones, carry = _added(above[0][:-2], beside[0][1:-1], below[0][2:])
    pairs, more = _added(above[1][:-2], beside[1][1:-1], below[1][2:])
    twos, most = pairs ^ carry, pairs & carry
    circuit, needs_eights = _circuit_of(rule)
    inputs = [rows[1:-1], ones, twos, more ^ most]
    return circuit([*inputs, more & most] if needs_eights else inputs)


def _added(one: Rows, other: Rows, third: Rows) -> tuple[Rows, Rows]:
    """The low and the high bit of the sum."""
    either = one ^ other
    return either ^ third, (one & other) | (either & third)


@cache
def _circuit_of(rule: Rule) -> tuple[_Circuit, bool]:
    """The rule as a function of a cell's state and its count's bits; whether 8 differs from 0."""
    truth = tuple(
        rule.lives(alive, count) if count <= rule.grid.degree else None
        for count in range(16)
        for alive in (False, True)
    )
    without_eights = _merged(truth[:16], truth[16:])
    return _circuit(without_eights or truth), without_eights is None


def _circuit(truth: _Truth) -> _Circuit:
    """Splits on the highest input, and spends no operation on a half that is constant."""
    if True not in truth:
        return lambda inputs: np.zeros_like(inputs[0])
    if False not in truth:
        return lambda inputs: ~np.zeros_like(inputs[0])
    half = len(truth) // 2
    low, high, bit = truth[:half], truth[half:], itemgetter(half.bit_length() - 1)
    if either := _merged(low, high):
        return _circuit(either)
    if True not in low and False not in high:
        return bit
    if_low, if_high = _circuit(low), _circuit(high)
    if True not in low:
        return lambda inputs: bit(inputs) & if_high(inputs)
    if True not in high:
        return lambda inputs: ~bit(inputs) & if_low(inputs)
    if False not in high:
        return lambda inputs: bit(inputs) | if_low(inputs)
    return lambda inputs: (bit(inputs) & if_high(inputs)) | (~bit(inputs) & if_low(inputs))


def _merged(one: _Truth, other: _Truth) -> _Truth | None:
    """One function that does for both, if they never disagree."""
    pairs = list(zip(one, other, strict=True))
    if any({*pair} == {False, True} for pair in pairs):
        return None
    return tuple(second if first is None else first for first, second in pairs)
