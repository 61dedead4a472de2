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
class Allowance:
    """What may still be spent. Whoever has set it may raise it."""

    left: int
    largest_array: int


_allowances: ContextVar[tuple[Allowance, ...]] = ContextVar("allowances", default=())


@contextmanager
def limited_effort(units: int, largest_array: int = 10_000_000) -> Iterator[Allowance]:
    """Inside it, all calculations together raise `EffortError` past so much work.

    They stay usable afterwards. Work inside an inner limit counts toward the outer one too.
    """
    allowance = Allowance(units, largest_array)
    token = _allowances.set((*_allowances.get(), allowance))
    try:
        yield allowance
    finally:
        _allowances.reset(token)


def spend(elements: int) -> None:
    """Count one operation on an array of this size."""
    for allowance in _allowances.get():
        allowance.left -= _A_STEP + elements
        if allowance.left < 0 or elements > allowance.largest_array:
            raise EffortError(message("formula.effort"))
