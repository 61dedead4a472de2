"""Functions of dates and times."""

from functools import partial

import numpy as np

from sheetlife.formula.conversion import amount
from sheetlife.formula.functions.coercion import (
    arithmetic,
    floor,
    in_english,
    integers,
    is_regional,
    not_in_calc,
    number_in,
    regional,
)
from sheetlife.formula.functions.dates.serials import (
    days_skipped,
    first_of_month,
    is_no_date,
    year_month_day,
)
from sheetlife.formula.functions.dates.written import is_time_alone
from sheetlife.formula.functions.entry import Context, of_values
from sheetlife.formula.functions.numeric.entries import of_numbers, of_strict_numbers
from sheetlife.formula.functions.scalars import of_scalars
from sheetlife.formula.obstacles import UnknownRule
from sheetlife.formula.operands import OMITTED
from sheetlife.formula.syntax.tree import ErrorValue, Value
from sheetlife.formula.values import Floats, Ints, Mask, Values

_SECONDS_A_DAY = 86_400
_LARGEST_PART = 32_767
"""Of a date or a time: both programs hold one in 16 bits."""
_FIRST_GREGORIAN_YEAR = 1583
_WEEKS = {1: (1, 1), 2: (2, 1), 3: (2, 0), **{11 + nth: (2 + nth, 1) for nth in range(7)}}
"""For each type of WEEKDAY: the day that begins the week, where Sunday is 1, and its number."""


def _result(numbers: Ints | Floats, is_invalid: Mask) -> Values:
    return Values.numbers(numbers).where(is_invalid, ErrorValue.NUM)


def _day_of(context: Context, moment: Floats) -> Ints:
    """To Excel, the last half second of a day is the next day."""
    not_in_calc(context, (moment < 0) & (moment % 1 > 0.999))
    day, rounded = np.floor(moment), np.floor(moment + 0.5 / _SECONDS_A_DAY)
    if (day != rounded).any():
        is_rounded = context.in_excel()
        day = np.where(moment < 0, day, rounded) if is_rounded else floor(moment)
    return integers(day)


def _snapped(context: Context, part: Floats) -> Floats:
    """To Excel's DATE and TIME, 0.9999999 is 1 and 0.999999 is not. The line lies between them."""
    gap = np.ceil(part) - part
    is_near = (gap > 0) & (gap < 0.99e-6)
    if not is_near.any() or context.in_calc():
        return part
    context.refuse(is_near & (gap > 1.01e-7), UnknownRule())
    return np.where(is_near, np.ceil(part), part)


def _date(context: Context, *parts: Floats) -> Values:
    is_odd = (parts[0] < 1900) | (parts[0] > 9999) | (parts[2] > _LARGEST_PART)
    is_odd = is_odd | (parts[1] < 0) | (parts[2] < 0)
    if is_odd.any() and not context.ask_dialect().dates_begin_in_1900:
        year, month, day = map(integers, parts)
        is_invalid = (year < 0) | (np.abs(day) > _LARGEST_PART)
        year = year + np.where(year < 30, 2000, 1900) * (year < 100)
        is_invalid = is_invalid | (year < _FIRST_GREGORIAN_YEAR)
    else:
        year, month, day = (integers(floor(_snapped(context, part))) for part in parts)
        is_invalid = (year < 0) | (year > 9999)
        year, day = year + 1900 * (year < 1900), np.minimum(day, _LARGEST_PART)
    first = first_of_month(context, year, month)
    serial = first + day - 1
    is_invalid = is_invalid | (np.abs(month) >= _LARGEST_PART)
    is_invalid = is_invalid | is_no_date(context, np.maximum(first, 0))
    return _result(serial, is_invalid | is_no_date(context, serial))


def _date_of_values(context: Context, *parts: Values) -> Values:
    not_in_calc(context, parts[0] is OMITTED)
    return arithmetic(context, partial(_date, context), *parts)


def _part_of_date(which: int, context: Context, moment: Floats) -> Values:
    serial = _day_of(context, moment)
    return _result(year_month_day(context, serial)[which], is_no_date(context, serial))


def _weekday(context: Context, moment: Floats, kind: Floats | None = None) -> Values:
    serial, kinds = _day_of(context, moment), np.array(1) if kind is None else integers(kind)
    chosen = [kinds == each for each in _WEEKS]
    first, number = (np.select(chosen, column, -1) for column in zip(*_WEEKS.values(), strict=True))
    weekday = (serial + days_skipped(context) - first) % 7 + number
    return _result(weekday, (first < 0) | is_no_date(context, serial))


def _months_later(context: Context, start: Floats, months: Floats, *, at_end: bool) -> Values:
    """EDATE and EOMONTH."""
    given = integers(np.floor(start))
    not_in_calc(context, (given != floor(start)) | (start < 0) & (given != start))
    year, month, day = year_month_day(context, given)
    first, following = (first_of_month(context, year, month + integers(months) + n) for n in (0, 1))
    serial = following - 1 if at_end else np.minimum(first + day, following) - 1
    is_invalid = is_no_date(context, given) | is_no_date(context, first)
    return _result(serial, is_invalid)


def _time(context: Context, *parts: Floats) -> Values:
    is_odd = any(((part != np.trunc(part)) | (part > _LARGEST_PART)).any() for part in parts)
    if is_odd and context.in_excel():
        wholes = (np.trunc(_snapped(context, part)) for part in parts)
        parts = tuple(np.where(whole > _LARGEST_PART, np.nan, whole) for whole in wholes)
    seconds = parts[0] * 3600 + parts[1] * 60 + parts[2]
    return _result(seconds % _SECONDS_A_DAY / _SECONDS_A_DAY, seconds < 0)


def _part_of_time(seconds_each: int, count: int, context: Context, moment: Floats) -> Values:
    """Calc rounds the seconds too, but does not carry them into the minutes."""
    not_in_calc(context, (moment < 0) & (moment % 1 > 0.999))
    seconds = moment % 1 * _SECONDS_A_DAY
    part = np.floor(seconds + 0.5) // seconds_each % count
    uncarried = np.floor(seconds + 1e-4) // seconds_each % count if seconds_each > 1 else part
    if (part != uncarried).any() and context.in_calc():
        part = uncarried
    return _result(part, is_no_date(context, integers(np.floor(moment))))


def _moment_in(context: Context, given: Value) -> float | None:
    """The date or time that a text spells. A plain number is neither."""
    if not isinstance(given, str) or amount(in_english(context, given)) is not None:
        return None
    if is_regional(context, given):
        raise regional(given)
    return number_in(context, given)


def _datevalue(context: Context, given: Value) -> Value:
    moment = _moment_in(context, given)
    if moment is None:
        return ErrorValue.VALUE
    if is_time_alone(str(given)):
        if context.in_excel():
            raise UnknownRule
        return ErrorValue.VALUE
    return moment // 1


def _timevalue(context: Context, given: Value) -> Value:
    moment = _moment_in(context, given)
    if moment is None or (":" not in str(given) and not moment % 1 and context.in_calc()):
        return ErrorValue.VALUE
    return round(moment % 1 * _SECONDS_A_DAY, 3) / _SECONDS_A_DAY


FUNCTIONS = {
    "DATE": of_values(_date_of_values, 3),
    "DATEVALUE": of_scalars(_datevalue),
    "DAY": of_numbers(partial(_part_of_date, 2), 1),
    "EDATE": of_strict_numbers(partial(_months_later, at_end=False)),
    "EOMONTH": of_strict_numbers(partial(_months_later, at_end=True)),
    "HOUR": of_numbers(partial(_part_of_time, 3600, 24), 1),
    "MINUTE": of_numbers(partial(_part_of_time, 60, 60), 1),
    "MONTH": of_numbers(partial(_part_of_date, 1), 1),
    "SECOND": of_numbers(partial(_part_of_time, 1, 60), 1),
    "TIME": of_numbers(_time, 3),
    "TIMEVALUE": of_scalars(_timevalue),
    "WEEKDAY": of_numbers(_weekday, 1, 2),
    "YEAR": of_numbers(partial(_part_of_date, 0), 1),
}
