"""What uneven flows of cash are worth today, and the rate at which that is nothing."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from sheetlife.formula.functions.coercion import as_numbers, require_one_error
from sheetlife.formula.functions.entry import (
    Context,
    Precision,
    Signature,
    Takes,
    cancelling,
    of_ranges,
)
from sheetlife.formula.functions.finance.solving import no_single_rate, only_rate, rate_from, turns
from sheetlife.formula.functions.numeric.samples import Sample, numbers_in, outcome
from sheetlife.formula.functions.scalars import Cells, of_scalars
from sheetlife.formula.obstacles import UnknownRule
from sheetlife.formula.operands import Operand, is_table
from sheetlife.formula.syntax.tree import ErrorValue, Value
from sheetlife.formula.values import Values


def _npv(context: Context, given: Values, *flows: Operand) -> Values:
    if any(map(is_table, flows)) and context.in_calc():
        raise UnknownRule  # it goes through a table by columns
    rate, sample = as_numbers(context, given), Sample(context, numbers_in(context, flows))
    context.require_room(len(sample.numbers) * rate.kind[..., 0].size)
    periods = sample.counted.cumsum(axis=0)[:, None]
    worth = sample.numbers[:, None] / (1 + rate.number) ** periods
    result = Values.numbers(np.where(sample.counted[:, None], worth, 0).sum(axis=0))
    if (rate.number == -1).any() and context.in_excel():
        result = result.where(rate.number == -1, ErrorValue.DIV0)
    require_one_error(context, rate, outcome(Values.of(None), sample.parts))
    return outcome(result, sample.parts).unless_failed(rate)


def _worth(rate: float, flows: Sequence[float], times: Sequence[float]) -> float:
    return math.fsum(
        flow / math.pow(1 + rate, time) for flow, time in zip(flows, times, strict=True)
    )


def _rate_of_return(
    context: Context, flows: Sequence[float], times: Sequence[float], guess: float
) -> Value:
    """Calc gives up after twenty steps from the guess. Excel goes on looking."""
    if not turns(flows):
        return ErrorValue.NUM
    balance = partial(_worth, flows=flows, times=times)
    rate = rate_from(balance, guess, steps=18, may_be_several=turns(flows) > 1)
    if rate is None and context.in_excel():
        rate = only_rate(balance)
    if rate is None:
        raise no_single_rate()
    return rate


def _irr(context: Context, cells: Cells, guess: float | None = None) -> Value:
    has_logicals = any(isinstance(cell, bool) for cell in cells)
    kinds = (float, bool) if has_logicals and context.ask_dialect().logicals_are_numbers else float
    flows = [float(cell) for cell in cells if isinstance(cell, kinds)]
    if guess is not None and guess <= -1:
        if context.in_calc():
            raise UnknownRule
        return ErrorValue.VALUE
    return _rate_of_return(context, flows, range(len(flows)), 0.1 if guess is None else guess)


def _dated(context: Context, cells: Cells, dates: Cells) -> tuple[list[float], list[float]]:
    """The flows, and the years from the first to each. Raises ValueError if they do not match."""
    flows, days = ([each for each in line if isinstance(each, float)] for line in (cells, dates))
    if len(flows) < len(cells) or len(days) < len(dates) or len(flows) < 2:
        raise UnknownRule
    days = [float(int(day)) for day in days]
    if len(flows) != len(days) or (min(days) < max(days[0], 0) and context.in_excel()):
        raise ValueError
    return flows, [(day - days[0]) / 365 for day in days]


def _xnpv(context: Context, rate: float, cells: Cells, dates: Cells) -> Value:
    flows, years = _dated(context, cells, dates)
    if rate <= 0 and context.in_excel():
        return ErrorValue.NUM
    if rate <= -1:
        raise UnknownRule
    return _worth(rate, flows, years)


def _xirr(context: Context, cells: Cells, dates: Cells, guess: float | None = None) -> Value:
    flows, years = _dated(context, cells, dates)
    if guess is not None and guess <= -1:
        return ErrorValue.NUM
    if not flows[0] or (not turns(flows) and context.in_calc()):
        raise no_single_rate()
    return _rate_of_return(context, flows, years, 0.1 if guess is None else guess)


FUNCTIONS = {
    "IRR": replace(of_scalars(_irr), precision=Precision.BY_TRIAL),
    "NPV": cancelling(of_ranges(_npv, range(2, 256), Signature((Takes.VALUE,), (Takes.RANGE,)))),
    "XIRR": replace(of_scalars(_xirr, strict=True), precision=Precision.BY_TRIAL),
    "XNPV": cancelling(of_scalars(_xnpv, strict=True)),
}
