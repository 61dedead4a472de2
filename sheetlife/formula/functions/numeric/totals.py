"""Functions that boil ranges and arrays down to one number."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, reduce

import numpy as np

from sheetlife.formula.functions.coercion import (
    as_numbers,
)
from sheetlife.formula.functions.comparing import nearly_equal
from sheetlife.formula.functions.entry import Context, Signature, Takes, cancelling, of_ranges
from sheetlife.formula.functions.growing import Growing, read_growing
from sheetlife.formula.functions.numeric.products import sum_of_one_product, sum_of_products
from sheetlife.formula.functions.numeric.samples import (
    Addend,
    all_as_numbers,
    among,
    arrays_in,
    numbers_in,
    of_any_number,
    outcome,
    with_one_error,
)
from sheetlife.formula.operands import OMITTED, Operand
from sheetlife.formula.syntax.tree import ErrorValue
from sheetlife.formula.values import EMPTY, NUMBER, Floats, Ints, Mask, Values

_WITHIN = (0, 1)
"""The axes of an array's own rows and columns."""


def _numbers_to_fold(
    context: Context, arguments: Sequence[Operand], combine: np.ufunc = np.add, neutral: float = 0
) -> list[Addend]:
    """The same, for a function that combines them one by one, and so can keep a running total."""
    parts = []
    for argument in arguments:
        if growing := read_growing(context, argument):
            parts.append(_running_total(context, growing, combine, neutral))
        else:
            parts += numbers_in(context, [argument])
    return with_one_error(context, parts)


def _running_total(context: Context, growing: Growing, combine: np.ufunc, neutral: float) -> Addend:
    """Two elements: the last number that matters, which `_total` looks at, after all the others."""
    values, starts, stops = growing
    numbers, counted, error = among(context, values)
    line = np.append(np.where(counted, numbers, neutral), neutral)
    latest = np.maximum.accumulate(np.where(line != neutral, np.arange(len(line)), -1))
    last = np.where(latest[stops - 1] >= starts, latest[stops - 1], -1)
    if growing.shrinks:
        rest = np.where(np.arange(len(line)) < latest[-1], line, neutral)
        others = combine.accumulate(rest[::-1])[::-1][starts]
    else:
        others = combine.accumulate(np.append(neutral, line))[np.maximum(last, 0)]
    count = growing.how_many(counted != 0)
    counts = np.concatenate([np.maximum(count - 1, 0), np.minimum(count, 1)])
    return Addend(np.stack([others, line[last]])[:, None], counts, error and growing.first_error())


def _added(arrays: Sequence[Floats] | Sequence[Mask | Ints]) -> Floats:
    each = (a if a.shape[:2] == (1, 1) else a.sum(_WITHIN, float, keepdims=True) for a in arrays)
    total: Floats = reduce(np.add, each, np.zeros((1, 1, 1)))
    return total


def _total(arrays: Sequence[Floats]) -> Floats:
    """The sum. If the last number cancels the others but for rounding noise, it is 0."""
    result = _added(arrays)
    if (result == np.rint(result)).all():
        return result
    last = np.zeros(result.shape)
    for numbers in arrays:
        backwards = numbers.reshape(-1, numbers.shape[2])[::-1]
        own = backwards[(backwards != 0).argmax(axis=0), np.arange(numbers.shape[2])]
        last = np.where(own != 0, own, last)
    return np.where(nearly_equal(last - result, last), 0.0, result)


def _folded(combine: np.ufunc, neutral: float, context: Context, *arguments: Operand) -> Values:
    """MIN, MAX and PRODUCT, which are 0 if there is no number."""
    return _fold(combine, neutral, _numbers_to_fold(context, arguments, combine, neutral))


def _all_folded(combine: np.ufunc, neutral: float, context: Context, *arguments: Operand) -> Values:
    """MINA and MAXA."""
    return _fold(combine, neutral, all_as_numbers(context, arguments))


def _fold(combine: np.ufunc, neutral: float, parts: Sequence[Addend]) -> Values:
    arrays = (np.where(part.counted, part.numbers, neutral) for part in parts)
    folded = reduce(combine, (combine.reduce(each, _WITHIN, keepdims=True) for each in arrays))
    is_any = _added([part.counted for part in parts]) > 0
    return outcome(Values.numbers(np.where(is_any, folded, 0)), parts)


def _sum(context: Context, *arguments: Operand) -> Values:
    parts = _numbers_to_fold(context, arguments)
    return outcome(Values.numbers(_total([part.numbers for part in parts])), parts)


def _sumsq(context: Context, *arguments: Operand) -> Values:
    parts = numbers_in(context, arguments)
    return outcome(Values.numbers(_added([part.numbers**2 for part in parts])), parts)


def _mean(parts: Sequence[Addend]) -> Values:
    count = _added([part.counted for part in parts])
    mean = Values.numbers(_total([part.numbers for part in parts]) / count)
    return outcome(mean.where(count == 0, ErrorValue.DIV0), parts)


def _average(context: Context, *arguments: Operand) -> Values:
    return _mean(_numbers_to_fold(context, arguments))


def _averagea(context: Context, *arguments: Operand) -> Values:
    return _mean(all_as_numbers(context, arguments))


def _count(
    counts: Callable[[Context, Values, bool], Mask], context: Context, *arguments: Operand
) -> Values:
    found: list[Mask | Ints] = []
    for argument in arguments:
        if growing := read_growing(context, argument):
            found.append(growing.how_many(counts(context, growing.values, False)))
        else:
            found += (counts(context, *each) for each in arrays_in(context, [argument]))
    return Values.numbers(_added(found))


def _is_anything(context: Context, values: Values, is_given: bool) -> Mask:
    mask: Mask = (values.kind != EMPTY) | (values is OMITTED)
    return mask


def _is_a_number(context: Context, values: Values, is_given: bool) -> Mask:
    mask: Mask = (
        (as_numbers(context, values).kind == NUMBER) & _is_anything(context, values, is_given)
        if is_given
        else among(context, values).counted != 0
    )
    return mask


def _sumproduct(context: Context, *arguments: Operand) -> Values:
    arrays = [context.table(argument) for argument in arguments]
    if len({array.shape[:2] for array in arrays}) > 1:
        return Values.of(ErrorValue.VALUE).unless_failed(*(a for a in arrays if a.is_single))
    parts = [among(context, array) for array in arrays]
    products = reduce(np.multiply, (part.numbers for part in parts))
    return outcome(Values.numbers(_total([products])), parts)


FUNCTIONS = {
    "AVERAGE": cancelling(of_any_number(_average)),
    "AVERAGEA": of_any_number(_averagea),
    "COUNT": of_any_number(partial(_count, _is_a_number)),
    "COUNTA": of_any_number(partial(_count, _is_anything)),
    "MAX": of_any_number(partial(_folded, np.maximum, -np.inf)),
    "MAXA": of_any_number(partial(_all_folded, np.maximum, -np.inf)),
    "MINA": of_any_number(partial(_all_folded, np.minimum, np.inf)),
    "MIN": of_any_number(partial(_folded, np.minimum, np.inf)),
    "PRODUCT": of_any_number(partial(_folded, np.multiply, 1)),
    "SUM": replace(cancelling(of_any_number(_sum)), shortcut=sum_of_one_product),
    "SUMPRODUCT": replace(
        cancelling(of_ranges(_sumproduct, range(1, 256), Signature((), (Takes.ARRAY,)))),
        shortcut=sum_of_products,
    ),
    "SUMSQ": of_any_number(_sumsq),
}
