"""Functions of single texts. Each is computed once for every distinct set of arguments."""

import re
from collections.abc import Callable

from sheetlife.formula.functions.coercion import (
    ObstacleCatcher,
    as_numbers,
    as_text,
    elementwise,
    floor,
)
from sheetlife.formula.functions.entry import Context, Function, of_values
from sheetlife.formula.functions.texts.patterns import pattern
from sheetlife.formula.limits import MAX_TEXT
from sheetlife.formula.obstacles import Obstacle
from sheetlife.formula.syntax.tree import ErrorValue, Value
from sheetlife.formula.values import LOGICAL, Values
from sheetlife.messages import message

_WESTERN = "".join(bytes([code]).decode("cp1252", "ignore") or chr(code) for code in range(256))
"""The characters of CHAR and CODE, as Excel has them on a Western Windows."""
_WIDE = re.compile("[\U00010000-\U0010ffff]")


def _of_texts(compute: Callable[..., Value], kinds: tuple[type, ...], least: int) -> Function:
    """The entry of a Python function whose arguments are of these kinds: `str` or `int`."""

    def call(context: Context, *arguments: Values) -> Values:
        def converted(*values: Value) -> Value:
            pairs = zip(values, kinds, strict=False)
            result = compute(
                context, *(as_text(context, v) if k is str else k(v) for v, k in pairs)
            )
            return (
                ErrorValue.VALUE if isinstance(result, str) and len(result) > MAX_TEXT else result
            )

        pairs = zip(arguments, kinds, strict=False)
        columns = [values if kind is str else _counts(context, values) for values, kind in pairs]
        catcher = ObstacleCatcher(converted)
        results = elementwise(catcher, *columns)
        catcher.refuse(context, results)
        return results

    return of_values(call, least, len(kinds))


def _counts(context: Context, values: Values) -> Values:
    numbers = as_numbers(context, values)
    return Values(numbers.kind, floor(numbers.number))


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


def _substitute(context: Context, text: str, old: str, new: str, nth: int | None = None) -> Value:
    if nth is not None and nth < 1:
        return ErrorValue.VALUE
    if not old:
        return text
    if nth is None:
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


def _char(context: Context, code: int) -> Value:
    if not 0 <= code < len(_WESTERN):
        return ErrorValue.VALUE
    if 0 < code < 128:
        return chr(code)
    if context.in_excel():
        return _WESTERN[code] if code else ErrorValue.VALUE
    raise Obstacle("unsure", message("functions.code_page", call=f"CHAR({code})"))


def _code(context: Context, text: str) -> Value:
    if not text:
        return ErrorValue.VALUE if context.in_excel() else 0.0
    if text[0].isascii() or (text[0] in _WESTERN and context.in_excel()):
        return float(_WESTERN.index(text[0]))
    raise Obstacle("unsure", message("functions.code_page", call=f'CODE("{text[0]}")'))


def _value(context: Context, values: Values) -> Values:
    logicals = values.kind == LOGICAL
    if logicals.any() and not context.ask_dialect().logicals_are_numbers:
        values = values.where(logicals, ErrorValue.VALUE)
    return as_numbers(context, values)


FUNCTIONS = {
    "CHAR": _of_texts(_char, (int,), 1),
    "CODE": _of_texts(_code, (str,), 1),
    "CONCATENATE": _of_texts(lambda context, *texts: "".join(texts), (str,) * 255, 1),
    "EXACT": _of_texts(lambda context, ours, theirs: ours == theirs, (str, str), 2),
    "FIND": _of_texts(_find, (str, str, int), 2),
    "LEFT": _of_texts(_left, (str, int), 1),
    "LEN": _of_texts(_len, (str,), 1),
    "LOWER": _of_texts(_lower, (str,), 1),
    "MID": _of_texts(_mid, (str, int, int), 3),
    "REPT": _of_texts(_rept, (str, int), 2),
    "RIGHT": _of_texts(_right, (str, int), 1),
    "SEARCH": _of_texts(_search, (str, str, int), 2),
    "SUBSTITUTE": _of_texts(_substitute, (str, str, str, int), 3),
    "TRIM": _of_texts(_trim, (str,), 1),
    "UPPER": _of_texts(_upper, (str,), 1),
    "VALUE": of_values(_value, 1),
}
