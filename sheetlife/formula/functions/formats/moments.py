"""Writes a date or a time by one section of a format code."""

import math
import re

from sheetlife.formula.functions.dates.serials import Day, day_at, weekday_of
from sheetlife.formula.functions.entry import Context
from sheetlife.formula.functions.formats.codes import Token, odd_format
from sheetlife.formula.obstacles import UnknownRule
from sheetlife.formula.regions import Region

_SECONDS = {"h": 3600, "m": 60, "s": 1}
_NOISE = 2e-6
"""Of a date and time, in seconds."""
_A_DAY = 86_400
_POINT, _ZERO, _HALVES = (Token("sign", text) for text in (".", "0", "AM/PM"))


def as_moment(
    context: Context, code: str, tokens: list[Token], number: float, region: Region
) -> str:
    """Raises ValueError for a number that is no date."""
    units = [token for token in tokens if token.kind in ("unit", "elapsed")]
    _require_plain(code, tokens, units, region)
    places = tokens.count(_ZERO)
    ticks = _ticks(context, number, units, places)
    seconds, fraction = divmod(ticks, 10**places)
    day = day_at(context, seconds // _A_DAY)
    has_halves = _HALVES in tokens
    texts, nth = [], 0
    for before, (kind, text) in zip([None, *tokens], tokens, strict=False):
        if kind == "elapsed" and not nth:
            texts.append(f"{seconds // _SECONDS[text[0]]:0{len(text)}}")
        elif kind == "unit" and _is_of_the_clock(code, units, nth):
            count = seconds // _SECONDS[text[0]] % (24 if text[0] == "h" else 60)
            count = (count - 1) % 12 + 1 if has_halves and text[0] == "h" else count
            texts.append(f"{count:0{len(text)}}")
        elif kind == "unit" and units[0].kind != "elapsed":
            texts.append(_of_the_calendar(context, text, day, region, units))
        elif kind == "literal" or text in (".", ","):
            marks = {".": region.decimal, ",": region.thousands} if kind == "sign" else {}
            texts.append(marks.get(text, text))
        elif text == "AM/PM" and region.language == "en":
            texts.append("AM" if seconds % _A_DAY < _A_DAY // 2 else "PM")
        elif text == "0" and before in (_POINT, _ZERO) and nth and units[nth - 1].text[0] == "s":
            texts.append(f"{fraction:0{places}}" if before == _POINT else "")
        else:
            raise odd_format(code)
        nth += kind in ("unit", "elapsed")
    return "".join(texts)


def _require_plain(code: str, tokens: list[Token], units: list[Token], region: Region) -> None:
    """The clock must be hours, minutes and seconds, once each and in that order."""
    of_clock = [
        unit
        for nth, unit in enumerate(units)
        if unit.kind == "elapsed" or _is_of_the_clock(code, units, nth)
    ]
    letters = "".join(unit.text[0] for unit in of_clock)
    if letters not in "hms" or (region.language != "en" and Token("literal", "/") in tokens):
        raise odd_format(code)
    if _HALVES in tokens:
        rest = tokens[tokens.index(_HALVES) + 1 :]
        if letters[:1] != "h" or units[0].kind == "elapsed" or set(rest) & {*of_clock, _HALVES}:
            raise odd_format(code)


def _ticks(context: Context, number: float, units: list[Token], places: int) -> int:
    """The time in the last place of the seconds. Excel rounds it, and Calc's versions differ."""
    exact: float = number * _A_DAY * 10**places
    ticks, below = math.floor(exact + 0.5), math.floor(exact + _NOISE * 10.0**places)
    if places > 3 or (number < 0 and (context.book.dates_from_1904 or context.in_calc())):
        raise UnknownRule
    if number < 0:
        raise ValueError
    if ticks != below and context.in_calc():
        if ticks % (60 * 10**places) == 0 or any(unit.text[0] == "s" for unit in units):
            raise UnknownRule
        return below
    return ticks


def _is_of_the_clock(code: str, units: list[Token], nth: int) -> bool:
    """An `m` is the minutes if it follows the hours or comes before the seconds."""
    letters = "".join(unit.text[0] for unit in units)
    letter, is_short = letters[nth], len(units[nth].text) <= 2
    is_minutes = letters[:nth].endswith("h") or letters[nth + 1 :].startswith("s")
    is_doubtful = re.search("[hs]", re.sub("hms?", "", letters[:nth])) or letters[:nth][-1:] == "s"
    if (letter in "hs" and not is_short) or (letter == "m" and is_doubtful and not is_minutes):
        raise odd_format(code)
    return letter in "hs" or (letter == "m" and is_short and is_minutes)


def _of_the_calendar(
    context: Context, unit: str, day: Day, region: Region, units: list[Token]
) -> str:
    letter, length = unit[0], len(unit)
    if (unit in ("y", "yyy") or length > 4 + (letter == "m")) and context.in_calc():
        raise UnknownRule
    if letter == "y":
        return str(day.year) if length > 2 else f"{day.year % 100:02}"
    if length <= 2:
        return f"{day.month if letter == 'm' else day.day:0{length}}"
    from babel.dates import get_day_names, get_month_names

    if letter == "d":
        name = get_day_names("wide", "stand-alone", region.language)[
            weekday_of(context, day.serial)
        ]
    else:
        name = get_month_names("wide", "stand-alone", region.language)[day.month]
    is_of_a_day = letter == "m" and any(each.text[0] == "d" for each in units)
    if region.language != "en" and (length != 4 or is_of_a_day):
        raise UnknownRule  # the programs shorten and inflect names in their own ways
    if letter == "m":
        name = name[0].upper() if length == 5 else name.capitalize()
    return str(name[:3] if length == 3 else name)
