"""Between single texts and numbers, as a spreadsheet reads and spells them."""

import math
import re
from decimal import Decimal

from sheetlife.formula.syntax.tree import ErrorValue, Value

_DIGITS = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
_NUMERAL = re.compile(rf" *([+-]?{_DIGITS}) *(%?) *")
_BRACKETED = re.compile(rf" *\( *({_DIGITS}) *\) *")
_GROUPED = re.compile(r" *[+-]?[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:,[0-9]{3}|\.[0-9]*) *%? *")
_LONG = re.compile(r"([1-9](?:[.,]?[0-9]){14})([0-9.,]+)")
_WORDS: dict[str, Value] = {"TRUE": True, "FALSE": False, **{e.value: e for e in ErrorValue}}

_LONGEST_IN_EXCEL = 20
"""Characters in a number without an exponent."""


def numeral(text: str) -> float | None:
    """The number that a text spells plainly, such as `-1.5e3` or `50%`."""
    match = _NUMERAL.fullmatch(text)
    if match is None or not math.isfinite(float(match[1])):
        return None
    return float(match[1]) / (100 if match[2] else 1)


def amount(text: str) -> float | None:
    """As `numeral`, and also `(5)` or `1,234.5`; but not `1,234`, which may be a fraction."""
    if bracketed := _BRACKETED.fullmatch(text):
        return numeral(f"-{bracketed[1]}")
    return numeral(text.replace(",", "") if _GROUPED.fullmatch(text) else text)


def cut_to_fifteen_digits(text: str) -> str:
    """A numeral with zeros for the digits that Excel does not read."""
    return _LONG.sub(lambda parts: parts[1] + re.sub("[0-9]", "0", parts[2]), text, count=1)


def reading(text: str) -> Value:
    """The number, logical or error that a text spells; or else the text."""
    number = numeral(text)
    return _WORDS.get(text.strip().upper(), text) if number is None else number


def fifteen_digits(number: float) -> Decimal:
    """A number rounded to the 15 significant digits that a spreadsheet keeps."""
    return Decimal(f"{number + 0.0:.15g}")  # adding 0 turns -0 into 0


def spelt_by_excel(number: float) -> str:
    """A number as `&` spells it in Excel."""
    digits = fifteen_digits(number)
    plain = f"{digits:f}"
    return plain if len(plain.lstrip("-")) <= _LONGEST_IN_EXCEL else _scientific(digits, 2)


def spelt_by_calc(number: float) -> str:
    """A number as `&` spells it in Calc."""
    if number == int(number) and abs(number) < 2**53:
        return str(int(number))
    digits = fifteen_digits(number)
    return f"{digits:f}" if abs(digits.adjusted()) < 15 else _scientific(digits, 3)


def _scientific(digits: Decimal, exponent_width: int) -> str:
    mantissa = f"{digits.normalize():E}".partition("E")[0]
    return f"{mantissa}E{digits.adjusted():+0{exponent_width + 1}}"
