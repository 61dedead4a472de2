"""The normal and the binomial distribution."""

import math
from decimal import Decimal
from statistics import NormalDist

from sheetlife.formula.functions.entry import Context, cancelling
from sheetlife.formula.functions.scalars import of_scalars
from sheetlife.formula.obstacles import UnknownRule
from sheetlife.formula.syntax.tree import ErrorValue, Value

_MOST_TRIALS = 100_000


def _normal(context: Context, x: float, mean: float, deviation: float, cumulative: bool) -> Value:
    if deviation <= 0:
        return ErrorValue.NUM
    z = (x - mean) / deviation
    if cumulative:
        return math.erfc(-z / math.sqrt(2)) / 2  # `NormalDist.cdf` loses the far tail
    return math.exp(-z * z / 2) / math.sqrt(math.tau) / deviation


def _standard(context: Context, z: float, cumulative: bool) -> Value:
    return _normal(context, z, 0, 1, cumulative)


def _standard_share(context: Context, z: float) -> Value:
    return _normal(context, z, 0, 1, True)


def _inverse(context: Context, share: float, mean: float, deviation: float) -> Value:
    if deviation <= 0 or not 0 < share < 1:
        return ErrorValue.NUM if context.in_excel() else ErrorValue.VALUE
    return NormalDist(mean, deviation).inv_cdf(share)


def _standard_inverse(context: Context, share: float) -> Value:
    return _inverse(context, share, 0, 1)


def _binomial(context: Context, wins: int, trials: int, chance: float, cumulative: bool) -> Value:
    """In decimals, whose exponents do not underflow."""
    if not (0 <= wins <= trials and 0 <= chance <= 1):
        return ErrorValue.NUM
    if chance in (0, 1):
        certain = trials * chance
        return float(wins >= certain if cumulative else wins == certain)
    if trials > _MOST_TRIALS:
        raise UnknownRule
    win = Decimal(chance)
    odds = win / (1 - win)
    term = total = (1 - win) ** trials
    for so_far in range(wins):
        term *= odds * (trials - so_far) / (so_far + 1)
        total += term
    return float(total if cumulative else term)


FUNCTIONS = {
    "BINOM.DIST": of_scalars(_binomial),
    "BINOMDIST": of_scalars(_binomial),
    "LEGACY.NORMSDIST": of_scalars(_standard_share),  # as an .ods spells these two
    "LEGACY.NORMSINV": cancelling(of_scalars(_standard_inverse)),
    "NORM.DIST": of_scalars(_normal),
    "NORM.INV": cancelling(of_scalars(_inverse)),
    "NORM.S.DIST": of_scalars(_standard),
    "NORM.S.INV": cancelling(of_scalars(_standard_inverse)),
    "NORMDIST": of_scalars(_normal),
    "NORMINV": cancelling(of_scalars(_inverse)),
    "NORMSDIST": of_scalars(_standard_share),
    "NORMSINV": cancelling(of_scalars(_standard_inverse)),
}
