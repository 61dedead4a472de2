"""Functions that boil ranges and arrays down to one number."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from typing import NamedTuple

import numpy as np

from sheetlife.formula.functions.coercion import (
    as_numbers,
    finite,
    first_error,
    floor,
    integers,
    is_lone,
)
from sheetlife.formula.functions.comparing import nearly_equal
from sheetlife.formula.functions.entry import Context, Signature, Takes, of_ranges
from sheetlife.formula.functions.growing import Growing, read_growing
from sheetlife.formula.operands import OMITTED, Operand
from sheetlife.formula.syntax.tree import ErrorValue
from sheetlife.formula.values import EMPTY, ERROR, LOGICAL, NUMBER, TEXT, Floats, Ints, Mask, Values

_WITHIN = (0, 1)
"""The axes of an array's own rows and columns."""


class Addend(NamedTuple):
    """One argument's numbers, which are 0 where they are not counted, and its first errors."""

    numbers: Floats
    counted: Mask | Ints
    """More than 1 where an element stands for several numbers that are combined already."""
    error: Values | None = None


def among(context: Context, values: Values) -> Addend:
    """The numbers in a range or an array. Texts are skipped, and in Excel logicals too."""
    counted, last_kind = values.kind == NUMBER, values.kind.max()
    if last_kind <= NUMBER:
        return Addend(values.number, counted)
    logicals = values.kind == LOGICAL
    if logicals.any() and context.ask_dialect().logicals_are_numbers:
        counted |= logicals
    error = first_error(values) if last_kind == ERROR else None
    return Addend(np.where(counted, values.number, 0), counted, error)


def _given(context: Context, value: Values) -> Addend:
    """One value that is given outright, and so is meant as a number."""
    if value.is_plain:
        return Addend(value.number, (value.kind != EMPTY) | (value is OMITTED))
    numbers = as_numbers(context, value)
    read = (value.kind == TEXT) & (numbers.kind == NUMBER)
    if read.any() and not context.ask_dialect().totals_read_given_text:
        numbers = numbers.where(read, ErrorValue.VALUE)
    counted = (numbers.kind == NUMBER) & (value.kind != EMPTY)
    return Addend(np.where(counted, numbers.number, 0), counted, numbers)


def _arrays(context: Context, arguments: Sequence[Operand]) -> Iterator[tuple[Values, bool]]:
    """Each argument's values, and whether they are one value given outright."""
    for argument in arguments:
        if isinstance(argument, Values):
            yield argument, is_lone(argument)
        else:
            yield from ((values, False) for values in context.contents(argument))


def _numbers_in(context: Context, arguments: Sequence[Operand]) -> list[Addend]:
    """What SUM and its kin find in their arguments."""
    arrays = _arrays(context, arguments)
    return [(_given if is_given else among)(context, values) for values, is_given in arrays]


def _numbers_to_fold(
    context: Context, arguments: Sequence[Operand], combine: np.ufunc = np.add, neutral: float = 0
) -> list[Addend]:
    """The same, for a function that combines them one by one, and so can keep a running total."""
    parts = []
    for argument in arguments:
        if growing := read_growing(context, argument):
            parts.append(_running_total(context, growing, combine, neutral))
        else:
            parts += _numbers_in(context, [argument])
    return parts


def _running_total(context: Context, growing: Growing, combine: np.ufunc, neutral: float) -> Addend:
    """Two elements: the last number that matters, which `_total` looks at, after all the others."""
    values, ends = growing
    numbers, counted, error = among(context, values)
    line = np.where(counted, numbers, neutral).ravel()
    last = np.maximum.accumulate(np.arange(len(line)) * (line != neutral))[ends]
    others = combine.accumulate(np.append(neutral, line))[last]
    count = growing.how_many(counted != 0)
    if error is not None:
        error = error.where(growing.how_many(values.kind == ERROR) == 0, None)
    counts = np.concatenate([np.maximum(count - 1, 0), np.minimum(count, 1)])
    return Addend(np.stack([others, line[last]])[:, None], counts, error)


def _outcome(result: Values, parts: Sequence[Addend]) -> Values:
    """The result, unless it overflowed or a part holds an error."""
    return finite(result).unless_failed(*(part.error for part in parts if part.error is not None))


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
    parts = _numbers_to_fold(context, arguments, combine, neutral)
    arrays = (np.where(part.counted, part.numbers, neutral) for part in parts)
    folded = reduce(combine, (combine.reduce(each, _WITHIN, keepdims=True) for each in arrays))
    is_any = _added([part.counted for part in parts]) > 0
    return _outcome(Values.numbers(np.where(is_any, folded, 0)), parts)


def _sum(context: Context, *arguments: Operand) -> Values:
    parts = _numbers_to_fold(context, arguments)
    return _outcome(Values.numbers(_total([part.numbers for part in parts])), parts)


def _sumsq(context: Context, *arguments: Operand) -> Values:
    parts = _numbers_in(context, arguments)
    return _outcome(Values.numbers(_added([part.numbers**2 for part in parts])), parts)


def _mean(parts: Sequence[Addend]) -> Values:
    count = _added([part.counted for part in parts])
    mean = Values.numbers(_total([part.numbers for part in parts]) / count)
    return _outcome(mean.where(count == 0, ErrorValue.DIV0), parts)


def _average(context: Context, *arguments: Operand) -> Values:
    return _mean(_numbers_to_fold(context, arguments))


def _averagea(context: Context, *arguments: Operand) -> Values:
    """In a range, a text counts as 0 and a logical as 0 or 1."""
    parts = []
    for values, is_given in _arrays(context, arguments):
        is_text = (values.kind == TEXT).any()
        if is_given and (not is_text or context.ask_dialect().totals_read_given_text):
            parts.append(_given(context, values))
        else:
            numbers = np.where(values.is_numeric, values.number, 0)
            parts.append(Addend(numbers, values.kind != EMPTY, first_error(values)))
    return _mean(parts)


def _count(
    counts: Callable[[Context, Values, bool], Mask], context: Context, *arguments: Operand
) -> Values:
    found: list[Mask | Ints] = []
    for argument in arguments:
        if growing := read_growing(context, argument):
            found.append(growing.how_many(counts(context, growing.values, False)))
        else:
            found += (counts(context, *each) for each in _arrays(context, [argument]))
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
    return _outcome(Values.numbers(_total([products])), parts)


def _in_order(context: Context, parts: Sequence[Addend]) -> tuple[Floats, Ints]:
    """Each member's numbers in a column, from the least; and how many they are."""
    members = max(part.counted.shape[2] for part in parts)
    if members > 1:
        context.require_room(sum(part.counted[..., 0].size for part in parts))
    columns = (
        np.where(p.counted, p.numbers, np.inf).reshape(-1, p.counted.shape[2]) for p in parts
    )
    numbers = np.concatenate([np.broadcast_to(each, (len(each), members)) for each in columns])
    return np.sort(numbers, axis=0), np.isfinite(numbers).sum(axis=0)


def _median(context: Context, *arguments: Operand) -> Values:
    parts = _numbers_in(context, arguments)
    numbers, count = _in_order(context, parts)
    lower, upper = (numbers[nth // 2, np.arange(len(count))] for nth in (count - 1, count))
    return _outcome(Values.numbers((lower + upper)[None, None] / 2), parts)


def _nth(context: Context, array: Operand, place: Values, *, from_top: bool) -> Values:
    """SMALL and LARGE. A place between two numbers takes the less of them."""
    parts, wanted = _numbers_in(context, [array]), as_numbers(context, place)
    if (texts := place.kind == TEXT).any() and context.in_calc():
        wanted = wanted.where(texts, ErrorValue.VALUE)
    numbers, count = _in_order(context, parts)
    nth = count + integers(floor(-wanted.number)) if from_top else integers(wanted.number) - 1
    found = Values.numbers(numbers[np.clip(nth, 0, len(numbers) - 1), np.arange(len(count))])
    is_beyond = (wanted.number < 1) | (nth < 0) | (nth >= count)
    return _outcome(found.where(is_beyond, ErrorValue.NUM).unless_failed(wanted), parts)


_ARRAY_AND_PLACE = Signature((Takes.ARRAY, Takes.VALUE))
_of_any_number = partial(of_ranges, arity=range(1, 256), takes=Signature((), (Takes.RANGE,)))

FUNCTIONS = {
    "AVERAGE": _of_any_number(_average),
    "AVERAGEA": _of_any_number(_averagea),
    "COUNT": _of_any_number(partial(_count, _is_a_number)),
    "COUNTA": _of_any_number(partial(_count, _is_anything)),
    "LARGE": of_ranges(partial(_nth, from_top=True), range(2, 3), _ARRAY_AND_PLACE),
    "MAX": _of_any_number(partial(_folded, np.maximum, -np.inf)),
    "MEDIAN": _of_any_number(_median),
    "MIN": _of_any_number(partial(_folded, np.minimum, np.inf)),
    "PRODUCT": _of_any_number(partial(_folded, np.multiply, 1)),
    "SMALL": of_ranges(partial(_nth, from_top=False), range(2, 3), _ARRAY_AND_PLACE),
    "SUM": _of_any_number(_sum),
    "SUMPRODUCT": of_ranges(_sumproduct, range(1, 256), Signature((), (Takes.ARRAY,))),
    "SUMSQ": _of_any_number(_sumsq),
}
