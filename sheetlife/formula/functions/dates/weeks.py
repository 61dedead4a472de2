"""The numbers of weeks, and working days."""

import re

import numpy as np

from sheetlife.formula.functions.coercion import cut
from sheetlife.formula.functions.dates.serials import day_at, serial_of, weekday_of
from sheetlife.formula.functions.entry import Context
from sheetlife.formula.functions.scalars import Cells, of_scalars
from sheetlife.formula.obstacles import UnknownRule
from sheetlife.formula.syntax.tree import ErrorValue, Value

_FIRST_DAYS = {1: 6, 2: 0, **{11 + day: day for day in range(7)}}
"""For each type of WEEKNUM, the day that begins the week, where Monday is 0."""
_ISO = 21
_WEEKENDS = {
    **{1 + nth: {(5 + nth) % 7, (6 + nth) % 7} for nth in range(7)},
    **{11 + nth: {(6 + nth) % 7} for nth in range(7)},
}
_FARTHEST = 3_000_000


def _isoweeknum(context: Context, moment: float) -> Value:
    """A week belongs to the year of its Thursday."""
    year, _, _, serial = day_at(context, moment)
    if year <= 1900 and context.in_excel():
        raise UnknownRule
    thursday = day_at(context, serial + 3 - weekday_of(context, serial))
    return (thursday.serial - serial_of(context, thursday.year, 1, 1)) // 7 + 1


def _weeknum(context: Context, moment: float, given: float = 1) -> Value:
    """To Calc, the last days of December are in week 1 if the first of January is too."""
    day, kind = day_at(context, moment), cut(given)
    if kind == _ISO:
        return _isoweeknum(context, day.serial)
    if kind not in _FIRST_DAYS:
        return ErrorValue.NUM
    start = day.serial - (weekday_of(context, day.serial) - _FIRST_DAYS[kind]) % 7
    if serial_of(context, day.year + 1, 1, 1) < start + 7 and context.in_calc():
        return 1
    return (start + 6 - serial_of(context, day.year, 1, 1)) // 7 + 1


def _calendar(context: Context, given: Cells | None, holidays: Cells | None) -> np.busdaycalendar:
    """Its days are serial numbers: numpy's day 0, which is a Thursday, stands for ours."""
    weekend = 1.0 if given is None else given[0] if len(given) == 1 else None
    if isinstance(weekend, str) and re.fullmatch("[01]{7}", weekend) and "0" in weekend:
        free = {day for day in range(7) if weekend[day] == "1"}
    elif isinstance(weekend, float) and weekend in _WEEKENDS:
        free = _WEEKENDS[int(weekend)]
    else:
        raise UnknownRule
    days = [day for day in holidays or () if day is not None]
    serials = [day_at(context, day).serial for day in days if isinstance(day, float)]
    if len(serials) < len(days):
        raise UnknownRule
    is_working = [weekday_of(context, day - 3) not in free for day in range(7)]
    return np.busdaycalendar(is_working, np.array(serials, int).astype("datetime64[D]"))


def _networkdays_intl(
    context: Context,
    since: float,
    until: float,
    weekend: Cells | None = None,
    holidays: Cells | None = None,
) -> Value:
    first, last = sorted(day_at(context, day).serial for day in (since, until))
    ends = np.datetime64(first, "D"), np.datetime64(last + 1, "D")
    count = np.busday_count(*ends, busdaycal=_calendar(context, weekend, holidays))
    return int(count if since // 1 <= until // 1 else -count)


def _networkdays(
    context: Context, since: float, until: float, holidays: Cells | None = None
) -> Value:
    return _networkdays_intl(context, since, until, None, holidays)


def _workday_intl(
    context: Context,
    since: float,
    count: float,
    weekend: Cells | None = None,
    holidays: Cells | None = None,
) -> Value:
    start, calendar = day_at(context, since).serial, _calendar(context, weekend, holidays)
    if abs(count) > _FARTHEST or (count < 0 and count % 1):
        raise UnknownRule
    if not cut(count):
        return start
    first = np.datetime64(start, "D")
    end = np.busday_offset(
        first, cut(count), "backward" if count > 0 else "forward", busdaycal=calendar
    )
    if end.astype(int) < 0 and context.in_calc():  # it counts round from 2^32
        raise UnknownRule
    return day_at(context, int(end.astype(int))).serial


def _workday(context: Context, since: float, count: float, holidays: Cells | None = None) -> Value:
    return _workday_intl(context, since, count, None, holidays)


FUNCTIONS = {
    "ISOWEEKNUM": of_scalars(_isoweeknum),
    "NETWORKDAYS": of_scalars(_networkdays, strict=True),
    "NETWORKDAYS.INTL": of_scalars(_networkdays_intl, strict=True),
    "WEEKNUM": of_scalars(_weeknum, strict=True),
    "WORKDAY": of_scalars(_workday, strict=True),
    "WORKDAY.INTL": of_scalars(_workday_intl, strict=True),
}
