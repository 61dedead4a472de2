"""Dates and times written as text, and the texts whose number depends on the user's region."""

import re

import numpy as np

from sheetlife.formula.functions.dates.serials import first_of_month, is_no_date
from sheetlife.formula.functions.entry import Context

_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_MONTH_NUMBERS = {name[:end]: nth for nth, name in enumerate(_MONTHS, 1) for end in (3, None)}
_NAME = "|".join(_MONTH_NUMBERS)
_FLAGS = re.IGNORECASE | re.ASCII

# The patterns are left for `re` to compile when a text first needs them, since few books do.
_TIME = (
    r" *(?P<hour>\d{1,4})"
    r"(?::(?P<minute>[0-5]?\d)(?::(?P<second>[0-5]?\d(?:\.\d{1,3})?))?|(?= [ap]))"
    r"(?: (?P<half>[ap])m)? *"
)
_DATES = [
    rf"(?P<indent> *){form}(?P<time>(?: .*|(?-i:T).+)?)"
    for form in (
        r"(?P<year>\d{4})-(?P<month>\d\d?)-(?P<day>\d\d?)",
        r"(?P<year>\d{4})(?P<rare>/)(?P<month>\d\d?)/(?P<day>\d\d?)",
        rf"(?P<day>\d\d?)-(?P<month>{_NAME})-(?P<year>\d{{4}})",
        rf"(?P<day>\d\d?)(?P<rare> )(?P<month>{_NAME}) (?P<year>\d{{4}})",
        rf"(?P<month>{_NAME}) (?P<day>\d\d?), (?P<year>\d{{4}})",
    )
]

_DAY, _MONTH, _YEAR = r"(?:0?[1-9]|[12]\d|3[01])", r"(?:0?[1-9]|1[0-2])", r"(?:\d\d?|\d{4})"
_AND = r" *[-/.] *"
_STEMS = (
    "|".join(name[:3] for name in _MONTHS) + "|янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек"
)
_ANY_TIME = r"\d{1,4} *(?::[\d:., ]*(?:[ap]m?)?| [ap]m?|[ap]m)"
_ANY_DATE = (
    rf"(?:{_DAY}{_AND}{_MONTH}|{_MONTH}{_AND}{_DAY})(?:{_AND}{_YEAR}|\.)?"
    rf"|{_YEAR}{_AND}{_MONTH}(?:{_AND}{_DAY})?|{_MONTH}{_AND}{_YEAR}"
    rf"|(?:\d{{1,4}}[-/., ]*)?(?:{_STEMS})[^\W\d]{{0,6}}(?:[-/., ]*\d{{1,4}}){{0,2}}"
)
_AROUND = r"(?:[-+()%$€£¥₽\s]|р\.|руб\.?)*"
_ANY_AMOUNT = r"(?:\d+(?:[,.'\s]\d{3,})*(?:[,.]\d*)?|[,.]\d+)(?:e[+-]?\d+)?|\d+ \d+/\d+"
_REGIONAL = (
    rf"(?![-+]{{2}}){_AROUND}(?:{_ANY_AMOUNT}){_AROUND}"
    rf"| *(?:-?{_ANY_TIME}|(?:{_ANY_DATE})(?: +{_ANY_TIME})?) *"
)
_LONGEST = 60


def may_be_a_number(text: str) -> bool:
    """Whether a text is a date or an amount in some region, such as `1/2/2024`, `1,5` or `$5`."""
    text = text.strip()
    return len(text) < _LONGEST and _has_digit(text) and bool(re.fullmatch(_REGIONAL, text, re.I))


def moment(context: Context, text: str) -> float | None:
    """The serial number of a date or a time that has one meaning; NaN if there is no such day."""
    if not _has_digit(text):
        return None
    date = next(filter(None, (re.fullmatch(form, text, _FLAGS) for form in _DATES)), None)
    if date is None:
        return _time(text)
    time = _time(date["time"][1:]) if date["time"].strip() else 0.0
    if time is None or ("rare" in date.groupdict() and not context.ask_dialect().reads_more_dates):
        return None
    is_loose = date["indent"] or date["time"].startswith("T")
    if is_loose and not context.ask_dialect().reads_loose_texts:
        return np.nan
    month = _MONTH_NUMBERS.get(date["month"].lower()) or int(date["month"])
    first, following = first_of_month(context, np.array(int(date["year"])), np.arange(2) + month)
    serial = first + int(date["day"]) - 1
    exists = 1 <= month <= 12 and first <= serial < following and not is_no_date(context, serial)
    return float(serial) + time if exists else np.nan


def is_time_alone(text: str) -> bool:
    """Whether a text is a time with no date."""
    return _time(text) is not None


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _time(text: str) -> float | None:
    time = re.fullmatch(_TIME, text, _FLAGS)
    if time is None:
        return None
    hour = int(time["hour"])
    if time["half"]:
        if hour > 12:
            return None
        hour = hour % 12 + 12 * (time["half"].lower() == "p")
    return (hour * 3600 + int(time["minute"] or 0) * 60 + float(time["second"] or 0)) / 86_400
