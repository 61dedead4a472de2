"""Finds the rate at which a balance is 0. Where a program's own search may fail, it refuses."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise

from sheetlife.formula.obstacles import Obstacle
from sheetlife.messages import message

_Balance = Callable[[float], float]

_NUDGE = 1e-7
_CLOSE = 1e-10
_RATES_TO_TRY = [math.expm1(math.sinh(step / 100)) for step in range(-270, 271)]
"""From -99.9% to some 160,000%, and closest together about 0."""


def turns(flows: Sequence[float]) -> int:
    """How often the flows change their sign. There are no more rates than that."""
    return sum(a != b for a, b in pairwise(flow > 0 for flow in flows if flow))


def no_single_rate() -> Obstacle:
    """The obstacle for a rate that the program may not find, or that is one of several."""
    return Obstacle("unsure", message("functions.no_single_rate"))


def rate_from(balance: _Balance, guess: float, steps: int, *, may_be_several: bool) -> float | None:
    """The rate that Newton's method comes to in so many steps, if no other is nearer the guess."""
    rate = _newton(balance, guess, steps)
    if rate is None or not may_be_several:
        return rate
    rates = _rough_rates(balance)
    nearest = {min(rates, key=lambda each: abs(each - to), default=to) for to in (rate, guess)}
    return rate if len(nearest) == 1 else None


def only_rate(balance: _Balance) -> float | None:
    """The rate, if there is just one, however far from any guess."""
    rates = _rough_rates(balance)
    return _newton(balance, rates[0], steps=50) if len(rates) == 1 else None


def _rough_rates(balance: _Balance) -> list[float]:
    signs = []
    for rate in _RATES_TO_TRY:
        with suppress(OverflowError, ZeroDivisionError, ValueError):
            signs.append((rate, balance(rate) > 0))
    return [rate for (rate, sign), (_, following) in pairwise(signs) if sign != following]


def _newton(balance: _Balance, rate: float, steps: int) -> float | None:
    with suppress(OverflowError, ZeroDivisionError, ValueError):
        for _ in range(steps):
            if rate <= -1:
                break
            nudge = _NUDGE * (1 + rate)
            step = balance(rate) * 2 * nudge / (balance(rate + nudge) - balance(rate - nudge))
            rate -= step
            if abs(step) < _CLOSE * (1 + rate):
                return rate
    return None
