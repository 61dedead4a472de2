"""Functions of the order of some numbers: the median, percentiles, ranks and modes."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from sheetlife.formula.functions.arrays.entries import of_arrays
from sheetlife.formula.functions.coercion import (
    aligned,
    as_numbers,
    as_truths,
    ceil,
    differing,
    floor,
    integers,
    is_lone,
    not_in_calc,
    require_one_error,
)
from sheetlife.formula.functions.entry import Context, Function, Signature, Takes, of_ranges
from sheetlife.formula.functions.numeric.samples import Sample, numbers_in, of_any_number, outcome
from sheetlife.formula.functions.settings import ErrorResult, checked
from sheetlife.formula.obstacles import UnknownRule
from sheetlife.formula.operands import OMITTED, Operand, Split, agreed, common, is_table, size
from sheetlife.formula.syntax.tree import ErrorValue
from sheetlife.formula.values import ERROR, NUMBER, TEXT, Floats, Ints, Values


def _sample(context: Context, *arguments: Operand) -> Sample:
    return Sample(context, numbers_in(context, arguments))


def _result(context: Context, sample: Sample, result: Values, *others: Values) -> Values:
    result = differing(context, result, sample.count == 0, ErrorValue.NUM, ErrorValue.VALUE)
    require_one_error(context, outcome(Values.of(None), sample.parts), *others)
    return outcome(result.unless_failed(*others), sample.parts)


def _median(context: Context, *arguments: Operand) -> Values:
    sample = _sample(context, *arguments)
    lower, upper = (sample.nth(integers(sample.count - step) // 2) for step in (1, 0))
    return _result(context, sample, Values.numbers((lower + upper) / 2))


def _nth(context: Context, array: Operand, place: Values, *, from_top: bool) -> Values:
    """SMALL and LARGE. A place between two numbers takes the less of them."""
    sample, wanted = _sample(context, array), as_numbers(context, place)
    if (texts := place.kind == TEXT).any() and context.in_calc():
        wanted = wanted.where(texts, ErrorValue.VALUE)
    places = floor(wanted.number)
    if from_top and (places != ceil(wanted.number)).any() and context.in_excel():
        places = ceil(wanted.number)
    nth = integers(sample.count - places if from_top else places - 1)
    is_beyond = (floor(wanted.number) < 1) | (nth < 0) | (nth >= sample.count)
    not_in_calc(context, (places < 1) & (outcome(Values.of(None), sample.parts).kind == ERROR))
    found = Values.numbers(sample.nth(nth))
    found = differing(context, found, is_beyond, ErrorValue.NUM, ErrorValue.VALUE)
    return _result(context, sample, found, wanted)


def _percentile(
    context: Context, array: Operand, given: Values, *, quarters: bool, exclusive: bool
) -> Values:
    sample, wanted = _sample(context, array), as_numbers(context, given)
    share = floor(wanted.number) / 4 if quarters else wanted.number
    place = share * (sample.count + 1) - 1 if exclusive else share * (sample.count - 1)
    below = floor(place)
    is_beyond = (share < 0) | (share > 1) | (below < 0) | (ceil(place) >= sample.count)
    lower, upper = (sample.nth(integers(each)) for each in (below, ceil(place)))
    between = Values.numbers(lower + (place - below) * (upper - lower))
    not_in_calc(context, sample.has_failed & ((share <= 0) | (share >= 1)))
    return _result(context, sample, between.where(is_beyond, ErrorValue.NUM), wanted)


def _rank(
    context: Context, given: Values, cells: Operand, rising: Values = OMITTED, *, shares: bool
) -> Values:
    """Equal numbers have the best of their places, or if they share them, the mean."""
    if isinstance(cells, Values) and context.in_excel():
        raise UnknownRule  # it takes only references
    sample = _sample(context, cells)
    wanted, truths = aligned(as_numbers(context, given), as_truths(context, rising))
    failure = outcome(Values.of(None), sample.parts)
    if not failure.is_plain and context.in_excel():
        context.refuse(failure.kind == ERROR, UnknownRule())
    less, up_to = (_count_below(context, sample, wanted.number, side) for side in (False, True))
    before = np.where(truths.number != 0, less, sample.count - up_to)
    places = Values.numbers(before + ((up_to - less + 1) / 2 if shares else 1))
    require_one_error(context, wanted, failure, truths)
    failure = Values.of(None).unless_failed(wanted, failure, truths)
    not_in_calc(context, (less == up_to) & (failure.kind != ERROR) | (sample.count == 0))
    return places.where(less == up_to, ErrorValue.NA).unless_failed(failure)


def _count_below(context: Context, sample: Sample, limits: Floats, or_equal: bool) -> Ints:
    numbers = sample.in_order
    if numbers.shape[1] == 1:
        return numbers[:, 0].searchsorted(limits, "right" if or_equal else "left")
    context.require_room(len(numbers) * limits[..., 0].size)
    is_below = np.less_equal if or_equal else np.less
    count: Ints = is_below(numbers[:, None, None], limits).sum(axis=0)
    return count


def _modes(context: Context, *arguments: Operand) -> tuple[list[list[float]], Values]:
    """Each member's commonest numbers, in the order of their coming; and its error, if any."""
    if any(map(is_lone, arguments)) and context.in_excel():
        given = [each for each in arguments if isinstance(each, Values) and is_lone(each)]
        for each in given:
            context.refuse(each.kind != NUMBER, UnknownRule())
    sample, modes = _sample(context, *arguments), []
    for numbers in sample.lists():
        counts = Counter(numbers)
        most = max([2, *counts.values()])
        modes.append([number for number, count in counts.items() if count == most])
    has_none = np.array([[[not each for each in modes]]])
    failure = differing(context, Values.of(None), has_none, ErrorValue.NA, ErrorValue.VALUE)
    return modes, outcome(failure, sample.parts)


def _mode(context: Context, *arguments: Operand, least_in_calc: bool = False) -> Values:
    modes, failure = _modes(context, *arguments)
    chosen = [each[0] if each else 0 for each in modes]
    least = [min(each, default=0) for each in modes]
    if least_in_calc and least != chosen and context.in_calc():
        chosen = least
    return Values.numbers([[chosen]]).unless_failed(failure)


def _all_modes(context: Context, *arguments: Operand) -> Values:
    modes, failure = _modes(context, *arguments)
    checked(failure)
    not_in_calc(context, (_sample(context, *arguments).squares == 0))
    if common(np.array([len(each) for each in modes])) > 1:  # Calc goes through a table by columns
        not_in_calc(context, any(map(is_table, arguments)))
    return Values.numbers(np.array(modes).T[:, None])


def _frequency(context: Context, data: Operand, limits: Operand) -> Values:
    """How many numbers are in each bin, in the order of the limits, and then above them all."""
    sample, bins = _sample(context, data), _sample(context, limits)
    checked(outcome(Values.of(None), [*sample.parts, *bins.parts]))
    if bins.numbers.shape[2] > 1:
        raise Split(np.arange(len(context.rows)))
    if not bins.count.item():
        raise UnknownRule
    if agreed(sample.count == 0) and context.in_calc():
        raise ErrorResult(ErrorValue.VALUE)
    tops = np.array([*next(bins.lists()), np.finfo(float).max])
    not_in_calc(context, len(set(tops)) < len(tops) or agreed(np.minimum(*size(limits)) > 1))
    order = tops.argsort(kind="stable")
    up_to = _count_below(context, sample, tops[order, None, None], or_equal=True)
    return Values.numbers(np.diff(up_to, axis=0, prepend=0)[order.argsort()])


def _of_array_and_number(compute: Callable[..., Values], **settings: bool) -> Function:
    takes = Signature((Takes.ARRAY, Takes.VALUE))
    return of_ranges(partial(compute, **settings), range(2, 3), takes)


def _ranking(*, shares: bool) -> Function:
    takes = Signature((Takes.VALUE, Takes.RANGE, Takes.VALUE))
    return of_ranges(partial(_rank, shares=shares), range(2, 4), takes)


_ARRAYS = Signature((), (Takes.ARRAY,))
_PERCENTILE = _of_array_and_number(_percentile, quarters=False, exclusive=False)
_QUARTILE = _of_array_and_number(_percentile, quarters=True, exclusive=False)

FUNCTIONS = {
    "FREQUENCY": of_arrays(_frequency, 2, 2, _ARRAYS),
    "LARGE": _of_array_and_number(_nth, from_top=True),
    "MEDIAN": of_any_number(_median),
    "MODE": replace(of_any_number(partial(_mode, least_in_calc=True)), takes=_ARRAYS),
    "MODE.MULT": of_arrays(_all_modes, 1, 255, _ARRAYS),
    "MODE.SNGL": replace(of_any_number(_mode), takes=_ARRAYS),
    "PERCENTILE": _PERCENTILE,
    "PERCENTILE.EXC": _of_array_and_number(_percentile, quarters=False, exclusive=True),
    "PERCENTILE.INC": _PERCENTILE,
    "QUARTILE": _QUARTILE,
    "QUARTILE.EXC": _of_array_and_number(_percentile, quarters=True, exclusive=True),
    "QUARTILE.INC": _QUARTILE,
    "RANK": _ranking(shares=False),
    "RANK.AVG": _ranking(shares=True),
    "RANK.EQ": _ranking(shares=False),
    "SMALL": _of_array_and_number(_nth, from_top=False),
}
