"""The spread and the shape of some numbers, and how two rows of them go together."""

from collections.abc import Callable
from functools import partial

import numpy as np

from sheetlife.formula.functions.coercion import (
    as_numbers,
    differing,
    is_lone,
    not_in_calc,
    require_one_error,
)
from sheetlife.formula.functions.entry import (
    Context,
    Function,
    Signature,
    Takes,
    cancelling,
    of_ranges,
)
from sheetlife.formula.functions.numeric.samples import (
    Sample,
    all_as_numbers,
    among,
    numbers_in,
    of_any_number,
    outcome,
    with_one_error,
)
from sheetlife.formula.functions.operators import divide
from sheetlife.formula.functions.settings import ErrorResult, may_fail
from sheetlife.formula.obstacles import UnknownRule
from sheetlife.formula.operands import Operand
from sheetlife.formula.syntax.tree import ErrorValue
from sheetlife.formula.values import ERROR, Values

_DIV0, _NUM = ErrorValue.DIV0, ErrorValue.NUM


def _variance(context: Context, sample: Sample, *, lost: int) -> Values:
    """`lost` is the degrees of freedom that the mean has taken: 1 for a sample, 0 for all."""
    return divide(sample.squares, np.maximum(sample.count - lost, 0))


def _deviation(context: Context, sample: Sample, *, lost: int) -> Values:
    variance = _variance(context, sample, lost=lost)
    return Values.numbers(np.sqrt(variance.number)).unless_failed(variance)


def _avedev(context: Context, sample: Sample) -> Values:
    return Values.numbers(sample.total(np.abs(sample.deviations)) / sample.count)


def _devsq(context: Context, sample: Sample) -> Values:
    return differing(context, Values.numbers(sample.squares), sample.count == 0, _NUM, _DIV0)


def _geomean(context: Context, sample: Sample) -> Values:
    mean = Values.numbers(np.exp(sample.total(np.log(sample.numbers)) / sample.count))
    has_zero = sample.has(sample.numbers == 0)
    has_negative = sample.has(sample.numbers < 0)
    # Calc stops at the first number that is not positive, and reads no further.
    not_in_calc(context, has_zero & has_negative | (has_zero | has_negative) & sample.has_failed)
    return differing(context, mean, has_zero, _NUM, 0.0)


def _harmean(context: Context, sample: Sample) -> Values:
    mean = Values.numbers(sample.count / sample.total(1 / sample.numbers))
    mean = mean.where(sample.has(sample.numbers <= 0), _NUM)
    not_in_calc(context, sample.has(sample.numbers <= 0) & sample.has_failed)
    return differing(context, mean, sample.count == 0, ErrorValue.NA, _NUM)


def _skew(context: Context, sample: Sample, *, lost: int) -> Values:
    n = sample.count
    not_in_calc(context, (n >= 3) & (sample.squares == 0))
    cubes = sample.total((sample.deviations / np.sqrt(sample.squares / (n - lost))) ** 3)
    skew = Values.numbers(cubes * n / ((n - 1) * (n - 2)) if lost else cubes / n)
    return skew.where((n < 3) | (sample.squares == 0), _DIV0)


def _kurt(context: Context, sample: Sample) -> Values:
    n = sample.count
    fourths = sample.total((sample.deviations**2 / (sample.squares / (n - 1))) ** 2)
    kurtosis = (fourths * n * (n + 1) / (n - 1) - 3 * (n - 1) ** 2) / ((n - 2) * (n - 3))
    return Values.numbers(kurtosis).where((n < 4) | (sample.squares == 0), _DIV0)


class _Pairs:
    """The places at which two arrays both have a number."""

    def __init__(self, context: Context, ys: Operand, xs: Operand) -> None:
        if is_lone(ys) or is_lone(xs):
            raise UnknownRule
        tables = context.table(ys), context.table(xs)
        if tables[0].shape[:2] != tables[1].shape[:2]:
            if context.in_calc():
                raise ErrorResult(ErrorValue.VALUE)
            if tables[0].kind[..., 0].size != tables[1].kind[..., 0].size:
                raise ErrorResult(ErrorValue.NA)
        columns = [table.reshape(-1, 1, table.shape[2]) for table in tables]
        self.parts = [among(context, column) for column in columns]
        both = self.parts[0].counted & self.parts[1].counted
        with_one_error(context, self.parts)
        for table, other in zip(columns, self.parts[::-1], strict=True):
            not_in_calc(context, (table.kind == ERROR) & (other.counted == 0))
        self.y, self.x = (Sample(context, [part._replace(counted=both)]) for part in self.parts)
        self.count = self.x.count
        self.products = self.x.total(self.x.deviations * self.y.deviations)


def _covariance(pairs: _Pairs, *, lost: int) -> Values:
    return divide(pairs.products, np.maximum(pairs.count - lost, 0))


def _correlation(pairs: _Pairs) -> Values:
    return divide(pairs.products, np.sqrt(pairs.x.squares * pairs.y.squares))


def _rsq(pairs: _Pairs) -> Values:
    return divide(pairs.products**2, pairs.x.squares * pairs.y.squares)


def _slope(pairs: _Pairs) -> Values:
    return divide(pairs.products, pairs.x.squares)


def _on_the_line(pairs: _Pairs, x: Values) -> Values:
    slope = _slope(pairs)
    y = pairs.y.mean + slope.number * (x.number - pairs.x.mean)
    return Values.numbers(y).unless_failed(slope)


def _steyx(pairs: _Pairs) -> Values:
    slope = _slope(pairs)
    misses = pairs.x.total((pairs.y.deviations - slope.number * pairs.x.deviations) ** 2)
    error = Values.numbers(np.sqrt(misses / (pairs.count - 2)))
    return error.where(pairs.count < 3, _DIV0).unless_failed(slope)


def _of_pairs(
    compute: Callable[[_Pairs], Values], context: Context, ys: Operand, xs: Operand, least: int = 1
) -> Values:
    pairs = _Pairs(context, ys, xs)
    result = differing(context, compute(pairs), pairs.count < least, _DIV0, ErrorValue.VALUE)
    return outcome(result, pairs.parts)


def _forecast(context: Context, at: Values, ys: Operand, xs: Operand) -> Values:
    x = as_numbers(context, at)
    y = may_fail(_of_pairs)(partial(_on_the_line, x=x), context, ys, xs)
    require_one_error(context, x, y)
    return y.unless_failed(x)


def _statistic(
    compute: Callable[..., Values], *, of_all: bool = False, **settings: int
) -> Function:
    """With `of_all`, the texts and logicals in a range count too."""

    def call(context: Context, *arguments: Operand) -> Values:
        parts = (all_as_numbers if of_all else numbers_in)(context, arguments)
        return outcome(compute(context, Sample(context, parts), **settings), parts)

    return cancelling(of_any_number(call))


def _paired(compute: Callable[[_Pairs], Values], least: int = 1) -> Function:
    call = may_fail(partial(_of_pairs, compute, least=least))
    return cancelling(of_ranges(call, range(2, 3), Signature((), (Takes.ARRAY,))))


_FORECAST = cancelling(of_ranges(_forecast, range(3, 4), Signature((Takes.VALUE,), (Takes.ARRAY,))))

FUNCTIONS = {
    "AVEDEV": _statistic(_avedev),
    "CORREL": _paired(_correlation),
    "COVAR": _paired(partial(_covariance, lost=0)),
    "COVARIANCE.P": _paired(partial(_covariance, lost=0)),
    "COVARIANCE.S": _paired(partial(_covariance, lost=1), least=2),
    "DEVSQ": _statistic(_devsq),
    "FORECAST": _FORECAST,
    "FORECAST.LINEAR": _FORECAST,
    "GEOMEAN": _statistic(_geomean),
    "HARMEAN": _statistic(_harmean),
    "INTERCEPT": _paired(partial(_on_the_line, x=Values.of(0.0))),
    "KURT": _statistic(_kurt),
    "PEARSON": _paired(_correlation),
    "RSQ": _paired(_rsq),
    "SKEW": _statistic(_skew, lost=1),
    "SKEW.P": _statistic(_skew, lost=0),
    "SKEWP": _statistic(_skew, lost=0),  # as an .ods spells it
    "SLOPE": _paired(_slope),
    "STDEV": _statistic(_deviation, lost=1),
    "STDEV.P": _statistic(_deviation, lost=0),
    "STDEV.S": _statistic(_deviation, lost=1),
    "STDEVA": _statistic(_deviation, of_all=True, lost=1),
    "STDEVP": _statistic(_deviation, lost=0),
    "STDEVPA": _statistic(_deviation, of_all=True, lost=0),
    "STEYX": _paired(_steyx, least=3),
    "VAR": _statistic(_variance, lost=1),
    "VAR.P": _statistic(_variance, lost=0),
    "VAR.S": _statistic(_variance, lost=1),
    "VARA": _statistic(_variance, of_all=True, lost=1),
    "VARP": _statistic(_variance, lost=0),
    "VARPA": _statistic(_variance, of_all=True, lost=0),
}
