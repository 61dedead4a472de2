"""The numbers that SUM, STDEV and their kin find among their arguments."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sheetlife.formula.functions.coercion import (
    as_numbers,
    finite,
    first_error,
    is_lone,
    require_one_error,
)
from sheetlife.formula.functions.comparing import nearly_equal
from sheetlife.formula.functions.entry import Context, Function, Signature, Takes, of_ranges
from sheetlife.formula.operands import OMITTED, Operand
from sheetlife.formula.syntax.tree import ErrorValue
from sheetlife.formula.values import EMPTY, ERROR, LOGICAL, NUMBER, TEXT, Floats, Ints, Mask, Values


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


def arrays_in(context: Context, arguments: Sequence[Operand]) -> Iterator[tuple[Values, bool]]:
    """Each argument's values, and whether they are one value given outright."""
    for argument in arguments:
        if isinstance(argument, Values):
            yield argument, is_lone(argument)
        else:
            yield from ((values, False) for values in context.contents(argument))


def numbers_in(context: Context, arguments: Sequence[Operand]) -> list[Addend]:
    """What SUM and its kin find in their arguments."""
    arrays = arrays_in(context, arguments)
    parts = [(_given if is_given else among)(context, values) for values, is_given in arrays]
    return with_one_error(context, parts)


def with_one_error(context: Context, parts: list[Addend]) -> list[Addend]:
    """The same parts, unless it is not known which of their errors is the result."""
    require_one_error(context, *(part.error for part in parts if part.error is not None))
    return parts


def all_as_numbers(context: Context, arguments: Sequence[Operand]) -> list[Addend]:
    """What AVERAGEA and its kin find: in a range, a text is 0 and a logical 0 or 1."""
    parts = []
    for values, is_given in arrays_in(context, arguments):
        is_text = (values.kind == TEXT).any()
        if is_given and (not is_text or context.ask_dialect().totals_read_given_text):
            parts.append(_given(context, values))
        else:
            numbers = np.where(values.is_numeric, values.number, 0)
            parts.append(Addend(numbers, values.kind != EMPTY, first_error(values)))
    return with_one_error(context, parts)


def outcome(result: Values, parts: Sequence[Addend]) -> Values:
    """The result, unless it overflowed or a part holds an error."""
    return finite(result).unless_failed(*(part.error for part in parts if part.error is not None))


def of_any_number(compute: Callable[..., Values]) -> Function:
    """The entry of a function that takes any number of ranges and values."""
    return of_ranges(compute, range(1, 256), Signature((), (Takes.RANGE,)))


class Sample:
    """Each member's numbers in one column, in their order: (numbers, 1, members)."""

    def __init__(self, context: Context, parts: Sequence[Addend]) -> None:
        self.parts = parts
        members = max(part.counted.shape[2] for part in parts)
        if members > 1:
            context.require_room(sum(part.counted[..., 0].size for part in parts))

        def column(array: Floats | Mask | Ints) -> Floats:
            whole = np.broadcast_to(array, (*array.shape[:2], members))
            return whole.reshape(-1, 1, members).astype(float, copy=False)

        self.numbers: Floats = np.concatenate([column(part.numbers) for part in parts])
        self.counted: Mask = np.concatenate([column(part.counted) for part in parts]) != 0
        self.count = self.total(np.ones(1))

    def total(self, terms: Floats) -> Floats:
        """The sum of a term for each number, added in their order, whatever the batch."""
        total: Floats = np.where(self.counted, terms, 0).cumsum(axis=0)[-1:]
        return total

    def has(self, where: Mask) -> Mask:
        """Whether the mask is set at any of the numbers."""
        return np.asarray((where & self.counted).any(axis=0, keepdims=True))

    @property
    def has_failed(self) -> Mask:
        """Whether there is an error among its arguments."""
        failed: Mask = outcome(Values.of(None), self.parts).kind == ERROR
        return failed

    @cached_property
    def mean(self) -> Floats:
        return self.total(self.numbers) / self.count

    @cached_property
    def deviations(self) -> Floats:
        """From the mean. Equal numbers have none, whatever noise is in their sum."""
        return np.where(nearly_equal(self.numbers, self.mean), 0.0, self.numbers - self.mean)

    @cached_property
    def squares(self) -> Floats:
        """The sum of the squared deviations."""
        return self.total(self.deviations**2)

    def nth(self, places: Ints) -> Floats:
        """The numbers at these places from the least, which is at 0."""
        last, members = len(self.numbers) - 1, np.arange(self.numbers.shape[2])
        found: Floats = self.in_order[np.clip(places, 0, last), members]
        return found

    @cached_property
    def in_order(self) -> Floats:
        """From the least, and then infinity for each that is not counted: (numbers, members)."""
        return np.sort(np.where(self.counted, self.numbers, np.inf)[:, 0], axis=0)

    def lists(self) -> Iterator[list[float]]:
        """Each member's numbers."""
        pairs = zip(self.numbers[:, 0].T, self.counted[:, 0].T, strict=True)
        return (numbers[counted].tolist() for numbers, counted in pairs)
