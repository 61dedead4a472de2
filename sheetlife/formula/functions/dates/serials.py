"""Dates as serial numbers: days since the workbook's day 0."""

import math
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np

from sheetlife.formula.functions.entry import Context
from sheetlife.formula.obstacles import UnknownRule
from sheetlife.formula.values import Ints, Mask

_FIRST_OF_MARCH_1900 = 61
"""From this serial number on, Excel and Calc agree."""
DAY_ZERO = date(1899, 12, 30)
_DAY_ZERO = np.datetime64(DAY_ZERO)
_DAYS_TO_1904 = 1462
_FIRST_GREGORIAN_DAY = (date(1583, 1, 1) - DAY_ZERO).days
_LAST_HALF_SECOND = 1 - 0.5 / 86_400
_LAST_DAY = 2_958_465
"""31 December 9999."""


def days_skipped(context: Context) -> int:
    """How much later than usual the workbook's day 0 is."""
    return _DAYS_TO_1904 * context.book.dates_from_1904


def _has_leap_day_1900(context: Context, early: Mask) -> bool:
    usual = not context.book.dates_from_1904
    return usual and bool(early.any()) and context.ask_dialect().dates_begin_in_1900


def first_of_month(context: Context, year: Ints, month: Ints) -> Ints:
    """The serial number of a month's first day. Month 13 is January of the next year."""
    months = ((year - 1970) * 12 + month - 1).astype("datetime64[M]")
    days: Ints = (months.astype("datetime64[D]") - _DAY_ZERO).astype(np.intp)
    early = days < _FIRST_OF_MARCH_1900
    return days - early if _has_leap_day_1900(context, early) else days - days_skipped(context)


def year_month_day(context: Context, serial: Ints) -> tuple[Ints, Ints, Ints]:
    """The date of a serial number. Excel's day 0 is 0 January 1900, and its day 60 29 February."""
    days = serial + days_skipped(context)
    if _has_leap_day_1900(context, days < _FIRST_OF_MARCH_1900):
        days = np.maximum(days + (days < _FIRST_OF_MARCH_1900 - 1), 2)
    months = (_DAY_ZERO + days.astype("timedelta64[D]")).astype("datetime64[M]").astype(np.intp)
    year, month = months // 12 + 1970, months % 12 + 1
    return year, month, serial - first_of_month(context, year, month) + 1


class Day(NamedTuple):
    """One day of a program's calendar."""

    year: int
    month: int
    day: int
    serial: int


def day_at(context: Context, moment: float) -> Day:
    """The day of one serial number. Raises ValueError if the calendar has none."""
    serial = math.floor(moment)
    if moment - serial > _LAST_HALF_SECOND or (moment < 0 and moment != serial):
        raise UnknownRule  # some functions round it, and others cut it
    days = serial + days_skipped(context)
    if serial >= _FIRST_OF_MARCH_1900 and days <= _LAST_DAY:
        return Day(*(DAY_ZERO + timedelta(days)).timetuple()[:3], serial)
    if serial >= 0 and days <= _LAST_DAY:
        year, month, day = map(int, year_month_day(context, np.array(serial)))
        return Day(year, month, day, serial)
    if context.ask_dialect().dates_begin_in_1900:
        raise ValueError
    if not _FIRST_GREGORIAN_DAY <= days <= _LAST_DAY:
        raise UnknownRule
    return Day(*(DAY_ZERO + timedelta(days)).timetuple()[:3], serial)


def serial_of(context: Context, year: int, month: int, day: int) -> int:
    """The serial number of a date. A month or a day that is too large runs on into the next."""
    return int(first_of_month(context, np.array(year), np.array(month))) + day - 1


def weekday_of(context: Context, serial: int) -> int:
    """0 for Monday."""
    return (serial + days_skipped(context) - 2) % 7


def is_no_date(context: Context, serial: Ints) -> Mask:
    """Whether a serial number is outside the program's calendar."""
    outside = (serial < 0) | (serial + days_skipped(context) > _LAST_DAY)
    if outside.any() and not context.ask_dialect().dates_begin_in_1900:
        return np.abs(serial) > 4 * _LAST_DAY
    return outside
