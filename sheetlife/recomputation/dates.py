"""Turns serial numbers into dates and times, in the cells that are formatted so."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta

import numpy as np

from sheetlife.formula.book import Book
from sheetlife.recomputation.places import SheetArea
from sheetlife.recomputation.survey import Survey
from sheetlife.workbook.read.cells import SHOWS_DATE, SHOWS_TIME

_DAY_ZERO, _DAY_ZERO_1904 = datetime(1899, 12, 30), datetime(1904, 1, 1)
_FIRST_SURE, _PAST_THE_LAST = datetime(1900, 3, 1), datetime(9999, 12, 31, 23, 59, 59)
"""Before March 1900 the programs' calendars differ."""


def with_dates(survey: Survey, book: Book) -> Survey:
    """The survey with dates and times. A number that is none in every program stays a number."""
    if not isinstance(survey.place, SheetArea) or survey.place.sheet in book.linked:
        return survey
    formats, rows = book.dates_on(survey.place.sheet), [list(row) for row in survey.rows]
    shown = formats.stored.number.take(formats.index(*survey.place.area.grid))
    zero = _DAY_ZERO_1904 if book.dates_from_1904 else _DAY_ZERO
    for row, col in np.argwhere(shown).tolist():
        if isinstance(number := rows[row][col], float):
            rows[row][col] = _moment(number, int(shown[row, col]), zero)
    return replace(survey, rows=rows)


def _moment(number: float, shown: int, zero: datetime) -> float | date | time:
    if not 0 <= number <= (_PAST_THE_LAST - zero) / timedelta(1):
        return number
    moment = zero + timedelta(milliseconds=round(number * 86_400_000))
    if shown == SHOWS_TIME:
        return moment.time() if moment.date() == zero.date() else number
    if moment < _FIRST_SURE:
        return number
    return moment.date() if shown == SHOWS_DATE and moment.time() == time() else moment
