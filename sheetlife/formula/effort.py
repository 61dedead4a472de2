"""Bounds the time and the memory of formulas, by counting work and never by the clock."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from sheetlife.errors import LimitError
from sheetlife.messages import message

A_SECOND = 50_000_000
"""About so many units of work take a second. A unit is one element of an array."""

_A_STEP = 1_000
"""What any operation costs before it touches an element."""


class EffortError(LimitError):
    """The formulas need more work, or a larger array, than `limited_effort` allows."""


@dataclass
class _Allowance:
    left: int
    largest_array: int


_allowance: ContextVar[_Allowance | None] = ContextVar("allowance", default=None)


@contextmanager
def limited_effort(units: int, largest_array: int = 10_000_000) -> Iterator[None]:
    """Inside it, all calculations together raise `EffortError` past so much work.

    They stay usable afterwards. Work inside an inner limit counts toward the outer one too.
    """
    outer = _allowance.get()
    if outer is not None:
        units, largest_array = min(units, outer.left), min(largest_array, outer.largest_array)
    own = _Allowance(units, largest_array)
    token = _allowance.set(own)
    try:
        yield
    finally:
        _allowance.reset(token)
        if outer is not None:
            outer.left -= units - own.left


def spend(elements: int) -> None:
    """Count one operation on an array of this size."""
    allowance = _allowance.get()
    if allowance is not None:
        allowance.left -= _A_STEP + elements
        if allowance.left < 0 or elements > allowance.largest_array:
            raise EffortError(message("formula.effort"))
