"""How much of its cost a thing loses in one period of its life."""

import math

from sheetlife.formula.functions.coercion import cut
from sheetlife.formula.functions.entry import Context, cancelling
from sheetlife.formula.functions.scalars import of_scalars
from sheetlife.formula.obstacles import UnknownRule
from sheetlife.formula.syntax.tree import ErrorValue, Value

_LONGEST_LIFE = 1200


def _sln(context: Context, cost: float, salvage: float, life: float) -> Value:
    return (cost - salvage) / life


def _syd(context: Context, cost: float, salvage: float, life: float, period: float) -> Value:
    if (salvage < 0 or not 0 < period <= life) and context.in_excel():
        return ErrorValue.NUM
    if life in (0, -1):
        raise UnknownRule
    return (cost - salvage) * (life - period + 1) * 2 / (life * (life + 1))


def _ddb(
    context: Context, cost: float, salvage: float, life: float, period: float, factor: float = 2
) -> Value:
    if min(cost, salvage) < 0 or factor <= 0 or not 0 < period <= life:
        return ErrorValue.NUM
    if (salvage > cost or period < 1) and context.in_calc():
        return ErrorValue.NUM
    if period < 1:
        raise UnknownRule
    kept = max(1 - factor / life, 0)
    before, after = (cost * math.pow(kept, periods) for periods in (period - 1, period))
    return max(before - max(after, salvage), 0.0)


def _db(
    context: Context, cost: float, salvage: float, life: float, period: float, months: int = 12
) -> Value:
    """The rate is rounded to three places. The first and the last year share 12 months."""
    if min(cost, salvage) < 0 or min(life, period) <= 0 or not 1 <= months <= 12:
        return ErrorValue.NUM
    if period > life + 1 or ((salvage > cost or not cost) and context.in_calc()):
        return ErrorValue.NUM
    if period < 1 or life > _LONGEST_LIFE or (life % 1 and period > life):
        raise UnknownRule
    if cut(period) != int(period):  # the programs round such noise each in its own way
        raise UnknownRule
    if not cost:
        return 0.0
    exact = 1 - math.pow(salvage / cost, 1 / life)
    rate = math.copysign(math.floor(abs(exact) * 1000 + 0.5 + 1e-12), exact) / 1000
    first = cost * rate * months / 12
    if period < 2:
        return first
    loss = (cost - first) * math.pow(1 - rate, int(period) - 2) * rate
    if period > life and int(period) <= life and context.in_excel():
        return loss
    return loss * (12 - months) / 12 if period > life else loss


FUNCTIONS = {
    "DB": cancelling(of_scalars(_db)),
    "DDB": cancelling(of_scalars(_ddb)),
    "SLN": of_scalars(_sln),
    "SYD": of_scalars(_syd),
}
