"""Equal payments at a steady rate. Money that is paid out is negative.

All rest on one equation: present × growth + payment × annuity + future = 0.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from sheetlife.formula.functions.entry import Context, Precision, cancelling
from sheetlife.formula.functions.finance.solving import no_single_rate, rate_from, turns
from sheetlife.formula.functions.scalars import of_scalars
from sheetlife.formula.obstacles import UnknownRule
from sheetlife.formula.syntax.tree import ErrorValue, Value

_MOST_PERIODS = 10_000
_LEAST_RATE, _MOST_GROWTH = 1e-5, 1e5
"""Past these, the last digits that are shown are each program's own rounding noise."""


def _growth(rate: float, periods: float) -> float:
    if rate == -1 and periods <= 0:
        raise UnknownRule
    return math.pow(1 + rate, periods)


def _annuity(rate: float, periods: float, early: float) -> float:
    """What a payment of 1 in each period comes to in the end."""
    if rate == 0:
        return periods
    if abs(rate) < _LEAST_RATE:
        raise UnknownRule
    return (_growth(rate, periods) - 1) / rate * (1 + rate if early else 1)


def _fv(
    context: Context,
    rate: float,
    periods: float,
    payment: float,
    present: float = 0,
    early: float = 0,
) -> Value:
    if rate == -1 and periods < 0 and context.in_excel():
        return ErrorValue.DIV0  # as 0 to a negative power is
    return _future(rate, periods, payment, present, early)


def _future(rate: float, periods: float, payment: float, present: float, early: float) -> float:
    return 0 - (present * _growth(rate, periods) + payment * _annuity(rate, periods, early))


def _pv(
    context: Context,
    rate: float,
    periods: float,
    payment: float,
    future: float = 0,
    early: float = 0,
) -> Value:
    growth = _growth(rate, periods)
    if not growth:
        raise UnknownRule
    return 0 - (future + payment * _annuity(rate, periods, early)) / growth


def _pmt(
    context: Context,
    rate: float,
    periods: float,
    present: float,
    future: float = 0,
    early: float = 0,
) -> float:
    if (rate == -1 or abs(periods) < 1e-6) and context.in_calc():  # its digits are noise there
        raise UnknownRule
    if rate <= -1 or periods == 0:
        return math.nan
    return 0 - (present * _growth(rate, periods) + future) / _annuity(rate, periods, early)


def _ipmt(
    context: Context,
    rate: float,
    period: float,
    periods: float,
    present: float,
    future: float = 0,
    early: float = 0,
) -> float:
    if period < 1 or period >= periods + 1:
        return math.nan
    if period > periods or rate <= -1 or (early and 1 < period < 2):
        raise UnknownRule
    if _growth(rate, periods) > _MOST_GROWTH:
        raise UnknownRule
    payment = _pmt(context, rate, periods, present, future, early)
    owed = _future(rate, period - 1, payment, present, early)
    if early:
        return 0.0 if period == 1 else owed * rate / (1 + rate)
    return owed * rate


def _ppmt(
    context: Context,
    rate: float,
    period: float,
    periods: float,
    present: float,
    future: float = 0,
    early: float = 0,
) -> float:
    interest = _ipmt(context, rate, period, periods, present, future, early)
    return _pmt(context, rate, periods, present, future, early) - interest


def _cumulative(
    part: Callable[..., float],
    context: Context,
    rate: float,
    periods: float,
    present: float,
    first: float,
    last: float,
    early: float,
) -> Value:
    """CUMIPMT and CUMPRINC."""
    if first % 1 or last % 1 or periods % 1 or periods > _MOST_PERIODS:
        raise UnknownRule
    if min(rate, present) <= 0 or not 1 <= first <= last <= periods or early not in (0, 1):
        return ErrorValue.NUM
    chosen = range(int(first), int(last) + 1)
    return math.fsum(part(context, rate, period, periods, present, 0, early) for period in chosen)


def _nper(
    context: Context,
    rate: float,
    payment: float,
    present: float,
    future: float = 0,
    early: float = 0,
) -> Value:
    if rate <= -1 or not (rate or payment) or present + future == 0:
        raise UnknownRule
    if rate == 0:
        return -(present + future) / payment
    each = payment * (1 + rate if early else 1)
    if present * rate + each == 0:
        return ErrorValue.NUM
    return math.log((each - future * rate) / (present * rate + each)) / math.log1p(rate)


def _rate(
    context: Context,
    periods: float,
    payment: float,
    present: float,
    future: float = 0,
    early: float = 0,
    guess: float | None = None,
) -> Value:
    if periods <= 0:
        return ErrorValue.NUM
    first, last = (present + payment, future) if early else (present, future + payment)
    count = turns([first, payment * (periods > 1), last])

    def balance(rate: float) -> float:
        gain = math.expm1(periods * math.log1p(rate))
        annuity = gain / rate * (1 + rate if early else 1) if rate else periods
        return present * (gain + 1) + payment * annuity + future

    rate = rate_from(balance, 0.1 if guess is None else guess, 100, may_be_several=count > 1)
    if rate is None or periods < 1 or not count:
        raise no_single_rate()
    return rate


FUNCTIONS = {
    "CUMIPMT": cancelling(of_scalars(partial(_cumulative, _ipmt), strict=True)),
    "CUMPRINC": cancelling(of_scalars(partial(_cumulative, _ppmt), strict=True)),
    "FV": cancelling(of_scalars(_fv)),
    "IPMT": cancelling(of_scalars(_ipmt)),
    "NPER": of_scalars(_nper),
    "PMT": cancelling(of_scalars(_pmt)),
    "PPMT": cancelling(of_scalars(_ppmt)),
    "PV": cancelling(of_scalars(_pv)),
    "RATE": replace(of_scalars(_rate), precision=Precision.BY_TRIAL),
}
