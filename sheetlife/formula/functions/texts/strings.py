"""Functions of single texts. Each is computed once for every distinct set of arguments."""

import re
import sys
import unicodedata
from dataclasses import replace

from sheetlife.formula.conversion import numeral
from sheetlife.formula.functions.coercion import (
    as_numbers,
    not_in_calc,
    number_in,
    regional,
)
from sheetlife.formula.functions.dates.written import may_be_a_number
from sheetlife.formula.functions.entry import Context, Function, of_values
from sheetlife.formula.functions.scalars import of_scalars
from sheetlife.formula.functions.texts.patterns import pattern
from sheetlife.formula.limits import MAX_TEXT
from sheetlife.formula.obstacles import Obstacle, UnknownRule
from sheetlife.formula.operands import Closure, Operand
from sheetlife.formula.regions import ENGLISH
from sheetlife.formula.syntax.tree import ErrorValue, Value
from sheetlife.formula.values import ERROR, LOGICAL, Values
from sheetlife.messages import message

_ALL = 2**64
"""Stands for every instance, where SUBSTITUTE is not told which."""
_WIDE = re.compile("[\U00010000-\U0010ffff]")


def _countable(context: Context, text: str) -> str:
    """An emoji is one character or two, by Excel's version and the workbook's settings."""
    if (wide := _WIDE.search(text)) and context.in_excel():
        raise Obstacle("unsure", message("functions.wide_character", character=wide[0]))
    return text


def _len(context: Context, text: str) -> Value:
    return float(len(_countable(context, text)))


def _left(context: Context, text: str, count: int = 1) -> Value:
    return _mid(context, text, 1, count)


def _right(context: Context, text: str, count: int = 1) -> Value:
    return (
        _countable(context, text[max(len(text) - count, 0) :]) if count >= 0 else ErrorValue.VALUE
    )


def _mid(context: Context, text: str, start: int, count: int) -> Value:
    if start < 1 or count < 0:
        return ErrorValue.VALUE
    return _countable(context, text[: start - 1 + count])[start - 1 :]


def _trim(context: Context, text: str) -> Value:
    return " ".join(filter(None, text.split(" ")))


def _upper(context: Context, text: str) -> Value:
    if "ß" in text and context.in_calc():
        text = text.replace("ß", "ẞ")
    return "ß".join(_recased(part, part.upper()) for part in text.split("ß"))


def _lower(context: Context, text: str) -> Value:
    return _recased(text, text.lower())


def _recased(text: str, changed: str) -> str:
    if len(changed) != len(text):
        odd = next(char for char in text if len(char.upper() + char.lower()) > 2)
        raise Obstacle("unsure", message("functions.odd_case", character=odd))
    return changed


def _position(context: Context, sought: re.Pattern[str], text: str, start: int) -> Value:
    found = sought.search(text, start - 1) if 1 <= start <= len(text) + 1 else None
    if found is None or (not found[0] and context.in_calc()):
        return ErrorValue.VALUE
    if start > len(text) and (text or sought.pattern):
        raise Obstacle("unsure", message("functions.found_past_the_end"))
    return len(_countable(context, text[: found.start()])) + 1.0


def _find(context: Context, sought: str, text: str, start: int = 1) -> Value:
    return _position(context, re.compile(re.escape(sought)), text, start)


def _search(context: Context, sought: str, text: str, start: int = 1) -> Value:
    return _position(context, pattern(context, sought), text, start)


def _substitute(context: Context, text: str, old: str, new: str, nth: int = _ALL) -> Value:
    if nth < 1:
        return ErrorValue.VALUE
    if not old:
        return text
    if nth is _ALL:
        is_too_long = len(text) + text.count(old) * (len(new) - len(old)) > MAX_TEXT
        return ErrorValue.VALUE if is_too_long else text.replace(old, new)
    apart, overlapping = (
        [found.start() for found in re.finditer(form.format(re.escape(old)), text)][nth - 1 : nth]
        for form in ("{}", "(?={})")
    )
    starts = overlapping if overlapping != apart and context.in_excel() else apart
    return text[: starts[0]] + new + text[starts[0] + len(old) :] if starts else text


def _rept(context: Context, text: str, count: int) -> Value:
    if count < 0 or len(text) * count > MAX_TEXT:
        return ErrorValue.VALUE
    return text and text * count


def _code_page(context: Context) -> str:
    """The characters of CHAR and CODE, as Excel has them on Windows."""
    name = (context.surroundings.region or ENGLISH).code_page
    return "".join(bytes([code]).decode(name, "ignore") or chr(code) for code in range(256))


def _char(context: Context, code: int) -> Value:
    if not 0 <= code < 256:
        return ErrorValue.VALUE
    if 0 < code < 128:
        return chr(code)
    if context.in_excel():
        return _code_page(context)[code] if code else ErrorValue.VALUE
    raise Obstacle("unsure", message("functions.code_page", call=f"CHAR({code})"))


def _code(context: Context, text: str) -> Value:
    if not text:
        return ErrorValue.VALUE if context.in_excel() else 0.0
    if text[0].isascii():
        return ord(text[0])
    if text[0] in _code_page(context) and context.in_excel():
        return float(_code_page(context).index(text[0]))
    raise Obstacle("unsure", message("functions.code_page", call=f'CODE("{text[0]}")'))


def _unicode(context: Context, text: str) -> Value:
    return ord(text[0]) if text else ErrorValue.VALUE


def _unichar(context: Context, code: int) -> Value:
    if not 0 <= code <= sys.maxunicode or (code == 0 and context.in_excel()):
        return ErrorValue.VALUE
    if code == 0 or unicodedata.category(chr(code)) in ("Cs", "Cn"):
        raise UnknownRule
    return chr(code)


def _concatenate(context: Context, *texts: str) -> Value:
    return "".join(texts)


def _exact(context: Context, ours: str, theirs: str) -> Value:
    return ours == theirs


def _proper(context: Context, text: str) -> Value:
    capitals, small = (_recased(text, changed) for changed in (text.upper(), text.lower()))
    letters = zip(f" {text}", capitals, small, strict=False)
    return "".join(low if before.isalpha() else high for before, high, low in letters)


def _clean(context: Context, text: str) -> Value:
    if any("\x7f" <= char <= "\x9f" for char in text):
        raise UnknownRule
    return "".join(char for char in text if char >= " ")


def _replace(context: Context, text: str, start: int, count: int, new: str) -> Value:
    if start < 1 or count < 0:
        return ErrorValue.VALUE
    _countable(context, text[: start - 1 + count])
    return text[: start - 1] + new + text[start - 1 + count :]


def _numbervalue(
    context: Context, given: Value, decimal: str | None = None, thousands: str | None = None
) -> Value:
    marks = [mark for mark in (decimal, thousands) if mark is not None]
    if not set(marks) <= set(".,' \N{NO-BREAK SPACE}") or decimal == " " or given is None:
        raise UnknownRule
    if isinstance(given, bool) or len(set(marks)) < len(marks):
        raise UnknownRule
    if not isinstance(given, str):
        return given
    text = re.sub("[ \t\n\r]", "", given)
    if not text:
        return 0.0 if context.in_excel() else ErrorValue.VALUE
    if decimal is None or thousands is None:
        decimal, thousands = _usual_marks(context, text, decimal, thousands)
    if decimal == thousands:
        return ErrorValue.VALUE
    whole, point, fraction = text.rstrip("%").partition(decimal)
    plain = whole.replace(thousands, "")
    number = None if "." in plain else numeral(plain + "." * bool(point) + fraction)
    if number is None and (may_be_a_number(given) or number_in(context, given) is not None):
        raise UnknownRule  # Excel reads dates and amounts too
    percents = len(text) - len(text.rstrip("%"))
    return ErrorValue.VALUE if number is None else number / 100**percents


def _usual_marks(
    context: Context, text: str, decimal: str | None, thousands: str | None
) -> tuple[str, str]:
    """For the marks that NUMBERVALUE is not given, Excel takes the region's, and Calc none."""
    if not set(text) & {".", ",", "\N{NO-BREAK SPACE}"} - {decimal} or context.in_calc():
        return decimal or "\0", thousands or "\1"
    region = context.surroundings.region
    if region is None and "," in text:
        raise regional(text)
    return decimal or (region or ENGLISH).decimal, thousands or (region or ENGLISH).thousands


def _hyperlink(context: Context, address: str, shown: Value = ErrorValue.NA) -> Value:
    if shown is None or (isinstance(shown, bool) and context.in_calc()):
        raise UnknownRule
    return address if shown is ErrorValue.NA else shown


def _value(context: Context, values: Values) -> Values:
    logicals = values.kind == LOGICAL
    if logicals.any() and not context.ask_dialect().logicals_are_numbers:
        values = values.where(logicals, ErrorValue.VALUE)
    return as_numbers(context, values)


def _seeking(entry: Function) -> Function:
    """Calc may complain of the place to start from before it sees that an error is sought."""

    def compute(context: Context, sought: Values, *others: Values) -> Operand | Closure:
        not_in_calc(context, len(others) > 1 and sought.kind == ERROR)
        return entry.compute(context, sought, *others)

    return replace(entry, compute=compute)


FUNCTIONS = {
    "CHAR": of_scalars(_char),
    "CLEAN": of_scalars(_clean),
    "CODE": of_scalars(_code),
    "CONCATENATE": of_scalars(_concatenate),
    "EXACT": of_scalars(_exact),
    "FIND": _seeking(of_scalars(_find)),
    "HYPERLINK": of_scalars(_hyperlink),
    "LEFT": of_scalars(_left),
    "LEN": of_scalars(_len),
    "LOWER": of_scalars(_lower),
    "MID": of_scalars(_mid),
    "NUMBERVALUE": of_scalars(_numbervalue),
    "PROPER": of_scalars(_proper),
    "REPLACE": of_scalars(_replace),
    "REPT": of_scalars(_rept),
    "RIGHT": of_scalars(_right),
    "SEARCH": _seeking(of_scalars(_search)),
    "SUBSTITUTE": of_scalars(_substitute),
    "TRIM": of_scalars(_trim),
    "UNICHAR": of_scalars(_unichar),
    "UNICODE": of_scalars(_unicode),
    "UPPER": of_scalars(_upper),
    "VALUE": of_values(_value, 1),
}
