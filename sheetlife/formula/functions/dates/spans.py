"""The days, months and years between two dates, by each way of counting them."""

from calendar import isleap, leapdays, monthrange

from sheetlife.formula.functions.coercion import cut
from sheetlife.formula.functions.dates.serials import Day, day_at, serial_of
from sheetlife.formula.functions.entry import Context
from sheetlife.formula.functions.scalars import of_scalars
from sheetlife.formula.obstacles import UnknownRule
from sheetlife.formula.syntax.tree import ErrorValue, Value


def _days(context: Context, end: float, start: float) -> Value:
    if (
        end % 1 or start % 1 or min(start, end) < 0 or max(start, end) > 2e6
    ) and context.in_excel():
        last, first = (day_at(context, each).serial for each in (end, start))
        return last - first
    return end - start


def _ends_february(day: Day) -> bool:
    return day.month == 2 and day.day == monthrange(day.year, 2)[1]


def _in_even_months(start: Day, end: Day, first: int, last: int) -> int:
    """The days between two dates whose days of the month count as these, if each month has 30."""
    return (end.year - start.year) * 360 + (end.month - start.month) * 30 + last - first


def _days360(context: Context, since: float, until: float, european: bool = False) -> Value:
    start, end = day_at(context, since), day_at(context, until)
    if european:
        return _in_even_months(start, end, min(start.day, 30), min(end.day, 30))
    first = 30 if _ends_february(start) else min(start.day, 30)
    return _in_even_months(start, end, first, min(end.day, 30) if first == 30 else end.day)


def _yearfrac(context: Context, since: float, until: float, way: float | None = None) -> Value:
    start, end = sorted(day_at(context, each) for each in (since, until))
    days = end.serial - start.serial
    if cut(way or 0) != int(way or 0):
        raise UnknownRule
    match cut(way or 0):
        case 0:
            first = 30 if _ends_february(start) else min(start.day, 30)
            is_cut = start.day >= 30 or (_ends_february(start) and _ends_february(end))
            last = 30 if is_cut and (end.day == 31 or start.day < 30) else end.day
            return _in_even_months(start, end, first, last) / 360
        case 1:
            return days / _year_length(start, end)
        case 2:
            return days / 360
        case 3:
            return days / 365
        case 4:
            return _in_even_months(start, end, min(start.day, 30), min(end.day, 30)) / 360
    return ErrorValue.NUM


def _year_length(start: Day, end: Day) -> float:
    """Within a year, 366 if there is a leap day; over more, the mean of the years it touches."""
    years = range(start.year, end.year + 1)
    if len(years) == 1 or end[:3] > (start.year + 1, start.month, start.day):
        return 365 + leapdays(years.start, years.stop) / len(years)
    return 365 + any(isleap(year) and start[:3] <= (year, 2, 29) <= end[:3] for year in years)


def _datedif(context: Context, since: float, until: float, unit: str) -> Value:
    start, end = day_at(context, since), day_at(context, until)
    since, until = start.serial, end.serial
    if since > until:
        return ErrorValue.NUM
    months = (end.year - start.year) * 12 + end.month - start.month - (end.day < start.day)
    match unit.upper():
        case "D":
            return until - since
        case "M":
            return months
        case "Y":
            return months // 12
        case "YM":
            return months % 12
        case "MD":
            return until - serial_of(context, start.year, start.month + months, start.day)
        case "YD":
            years = months // 12
            days = until - serial_of(context, start.year + years, start.month, start.day)
            in_first_year = serial_of(context, end.year - years, end.month, end.day) - since
            if days != in_first_year and context.in_excel():
                raise UnknownRule  # which year's leap day it counts
            return days
    return 0 if since == until and context.in_calc() else ErrorValue.NUM


FUNCTIONS = {
    "DATEDIF": of_scalars(_datedif),
    "DAYS": of_scalars(_days),
    "DAYS360": of_scalars(_days360),
    "YEARFRAC": of_scalars(_yearfrac, strict=True),
}
