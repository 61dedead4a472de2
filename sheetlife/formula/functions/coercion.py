"""Turns values into the kind that an operator or a function needs, and lines arrays up."""

import math
import re
from collections.abc import Callable
from functools import partial

import numpy as np

from sheetlife.formula.conversion import (
    amount,
    cut_to_fifteen_digits,
    fifteen_digits,
    spelt_by_calc,
    spelt_by_excel,
)
from sheetlife.formula.effort import spend
from sheetlife.formula.functions.dates.written import may_be_a_number, moment
from sheetlife.formula.functions.entry import Context
from sheetlife.formula.obstacles import Obstacle, UnknownRule
from sheetlife.formula.operands import Operand
from sheetlife.formula.regions import ENGLISH
from sheetlife.formula.syntax.tree import ErrorValue, Value
from sheetlife.formula.values import ERROR, NUMBER, TEXT, Floats, Ints, Mask, Values, shown
from sheetlife.messages import message

_TRUTHS = {"TRUE": 1.0, "FALSE": 0.0}
_OTHER_TRUTHS = "WAHR", "FALSCH", "ИСТИНА", "ЛОЖЬ"
_ENGLISH_MARKS = re.compile("[.,]|[a-z]{2}", re.IGNORECASE)
_SNAPS_BELOW = 2.0**41
"""A larger number has too few digits after its point to tell noise from a fraction."""
_A_CALL = 100
"""The effort of calling a Python function."""
_FAR = 2**31
_LONGEST_QUOTE = 40


class OneByOne(Values):
    """An array of one element, such as `{"a"}`. SUM skips its text, as it would not that of "a"."""


def as_array(values: Values) -> Values:
    """The same values, which count as an array even if there is only one."""
    return OneByOne(values.kind, values.number) if values.is_single else values


def is_lone(operand: Operand) -> bool:
    """Whether it is one value given outright: no range, and no array."""
    return isinstance(operand, Values) and operand.is_single and not isinstance(operand, OneByOne)


def number_in(context: Context, text: str) -> float | None:
    """The number, date or time that a text spells, in the named region or else in any."""
    text = in_english(context, text)
    number = amount(text)
    if number is None:
        number = moment(context, text)
    elif len(text) > 15 and (short := amount(cut_to_fifteen_digits(text))) != number:
        number = short if context.ask_dialect().reads_fifteen_digits else number
    return None if number is None or math.isnan(number) else number


def is_regional(context: Context, text: str) -> bool:
    """Whether the number of a text, or that it has one, depends on the user's region."""
    english = in_english(context, text)
    return may_be_a_number(text) and amount(english) is None and moment(context, english) is None


def in_english(context: Context, text: str) -> str:
    """A text as an English spreadsheet would have it; or "", if its meaning is not known."""
    region = context.surroundings.region
    if region is None:
        return text
    is_foreign = region.language != "en" and _ENGLISH_MARKS.search(text)
    return region.in_english(text) or ("" if is_foreign else text)


def regional(text: str) -> Obstacle:
    """The obstacle for a text whose number depends on the user's region."""
    return Obstacle("unsure", message("functions.regional_text", text=text[:_LONGEST_QUOTE]))


def truth_in(context: Context, text: str) -> float | None:
    """1 or 0 for the English words. Another language has its own, which are not known."""
    truth = _TRUTHS.get(text.strip().upper())
    is_foreign = (context.surroundings.region or ENGLISH).language != "en"
    if is_foreign and (truth is not None or text.strip().upper() in _OTHER_TRUTHS):
        raise Obstacle("unsure", message("functions.regional_logical"))
    return truth


def _number(context: Context, text: str) -> Value:
    if (number := number_in(context, text)) is not None:
        return number
    if is_regional(context, text):
        raise regional(text)
    truth = truth_in(context, text)
    return (
        truth if truth is not None and context.ask_dialect().reads_loose_texts else ErrorValue.VALUE
    )


def _truth(context: Context, text: str) -> Value:
    if (truth := truth_in(context, text)) is not None:
        return truth
    is_numeral = may_be_a_number(text) or number_in(context, text) is not None
    if is_numeral and context.ask_dialect().numerals_are_conditions:
        return _number(context, text)
    return ErrorValue.VALUE


def as_numbers(context: Context, values: Values) -> Values:
    """Numbers or errors. Empty is 0, TRUE is 1 and "1" is 1, but "" is #VALUE!."""
    return _coerced(context, values, _number)


def as_truths(context: Context, values: Values) -> Values:
    """Like `as_numbers`, for a condition: any number but 0 is true."""
    return _coerced(context, values, _truth)


def as_text(context: Context, value: Value) -> str:
    """One value as `&` spells it."""
    region = context.surroundings.region or ENGLISH
    if isinstance(value, bool):
        if context.ask_dialect().logicals_are_numbers:
            return str(int(value))
        if region.language != "en":
            raise Obstacle("unsure", message("functions.regional_logical"))
    if not isinstance(value, float):
        return shown(value)
    ours, theirs = spelt_by_excel(value), spelt_by_calc(value)
    text = ours if ours == theirs or context.ask_dialect().spells_twenty_characters else theirs
    return text.replace(".", region.decimal)


def _coerced(context: Context, values: Values, read: Callable[[Context, str], Value]) -> Values:
    if values.is_plain:
        return Values.numbers(values.number)
    result = Values(np.where(values.kind < TEXT, np.uint8(NUMBER), values.kind), values.number)
    texts = values.kind == TEXT
    if texts.any():
        reader = ObstacleCatcher(partial(read, context))
        result = result.rearranged(np.copy)
        result[texts] = values[texts].each(reader)
        reader.refuse(context, result)
    return result


class ObstacleCatcher:
    """A function of single values that may raise an obstacle, which then stops only its cells."""

    def __init__(self, compute: Callable[..., Value]) -> None:
        self._compute = compute
        self._obstacle: Obstacle | None = None

    def __call__(self, *values: Value) -> Value:
        try:
            return self._compute(*values)
        except Obstacle as obstacle:
            self._obstacle = self._obstacle or obstacle
            return math.inf

    def refuse(self, context: Context, results: Values) -> None:
        """Give up on the cells that met an obstacle. The first one is given as an example."""
        if self._obstacle:
            context.refuse(np.isinf(results.number), self._obstacle)


def floor(numbers: Floats) -> Floats:
    """Round down. Noise past the 15th digit does not cost a whole unit."""
    below = np.floor(numbers)
    close = (below + 1 - numbers <= np.abs(numbers) * 1e-14) & (below != numbers)
    if close.any():
        close &= np.abs(numbers) < _SNAPS_BELOW
        below[close] = [math.floor(fifteen_digits(number)) for number in numbers[close].tolist()]
    return below


def ceil(numbers: Floats) -> Floats:
    """Round up, as forgivingly."""
    return -floor(-numbers) + 0.0


def cut(number: float) -> int:
    """One number, cut toward 0, as forgivingly."""
    whole = round(number)
    is_near = 0 < abs(number - whole) <= abs(number) * 1e-14 and abs(number) < _SNAPS_BELOW
    return int(fifteen_digits(number) if is_near else number)


def differing(context: Context, result: Values, where: Mask, excel: Value, calc: Value) -> Values:
    """The result, but where the mask is set, each program's own value."""
    return result.where(where, excel if context.in_excel() else calc) if where.any() else result


def not_in_calc(context: Context, where: Mask | bool) -> None:
    """Refuse the members in which Calc has no one rule, or its versions differ."""
    if np.any(where) and context.in_calc():
        context.refuse(np.atleast_1d(where), UnknownRule())


def require_one_error(context: Context, *causes: Values) -> None:
    """Of two different errors Excel gives the first. Which Calc gives depends on the function."""
    failing = [each for each in causes if not each.is_plain]
    if len(failing) > 1:
        first, last = (Values.of(None).unless_failed(*failing[::step]) for step in (1, -1))
        not_in_calc(context, first.number != last.number)


def integers(numbers: Floats) -> Ints:
    """Cut toward 0, and to a size that cannot overflow."""
    return np.clip(np.copysign(floor(np.abs(numbers)), numbers), -_FAR, _FAR).astype(np.intp)


def aligned(*operands: Values) -> list[Values]:
    """Arrays that numpy can broadcast together: one that is too short is padded with #N/A."""
    shapes = {values.kind.shape[:2] for values in operands} - {(1, 1)}
    if len(shapes) < 2:
        return list(operands)
    height, width = (max(sides) for sides in zip(*shapes, strict=True))

    def padded(values: Values) -> Values:
        rows, cols, members = values.shape
        shape = (1 if rows == 1 else height, 1 if cols == 1 else width, members)
        if shape == values.shape:
            return values
        larger = Values.of(ErrorValue.NA).broadcast(shape).rearranged(np.copy)
        larger[:rows, :cols] = values
        return larger

    return [padded(values) for values in operands]


def arithmetic(
    context: Context, compute: Callable[..., Floats | Values], *operands: Values
) -> Values:
    """Apply a function of numbers. Errors pass through, and what overflows is #NUM!."""
    numbers = aligned(*operands)
    doubtful = [nth for nth, values in enumerate(numbers) if not values.is_plain]
    for nth in doubtful:
        numbers[nth] = as_numbers(context, numbers[nth])
    result = compute(*[values.number for values in numbers])
    if not isinstance(result, Values):
        result = Values.numbers(result)
    result = finite(result)
    return result.unless_failed(*(numbers[nth] for nth in doubtful)) if doubtful else result


def finite(values: Values) -> Values:
    """The values, but #NUM! for what has overflowed or is no number."""
    is_finite = np.isfinite(values.number)
    return values if is_finite.all() else values.where(~is_finite, ErrorValue.NUM)


def elementwise(combine: Callable[..., Value], *operands: Values) -> Values:
    """Apply a Python function, once for each distinct set of arguments. Errors pass through."""
    arrays = aligned(*operands)
    columns = [values.distinct() for values in arrays]
    shape = np.broadcast_shapes(*(values.shape for values in arrays))
    labels = np.zeros(shape, np.intp)
    for distinct, which in columns:
        _, firsts, labels = np.unique(labels * len(distinct) + which, True, True)
    spend(len(firsts) * _A_CALL)
    lists = (
        [distinct[nth] for nth in np.broadcast_to(which, shape).flat[firsts].tolist()]
        for distinct, which in columns
    )
    results = (
        next((value for value in row if isinstance(value, ErrorValue)), None) or combine(*row)
        for row in zip(*lists, strict=True)
    )
    return Values.listing(results).take(labels)


def first_error(values: Values) -> Values:
    """For each member, the first error in its array; or a value that is none."""
    failed = values.kind == ERROR
    if not failed.any():
        return Values.of(None)
    members = values.shape[2]
    first = failed.reshape(-1, members).argmax(axis=0)
    return values.reshape(-1, members)[first, np.arange(members)].reshape(1, 1, members)


def not_a_range(operand: Operand) -> Values:
    """The result of a function that needs a range and got this: its error, or else #VALUE!."""
    refusal = Values.of(ErrorValue.VALUE)
    return refusal.unless_failed(operand[:1, :1]) if isinstance(operand, Values) else refusal
