"""TEXT and FIXED."""

import re

from sheetlife.formula.conversion import fifteen_digits, spelt_by_calc
from sheetlife.formula.functions.coercion import as_text, cut, is_regional, number_in, regional
from sheetlife.formula.functions.comparing import COMPARISONS
from sheetlife.formula.functions.entry import Context
from sheetlife.formula.functions.formats.codes import Section, odd_format, sections_of
from sheetlife.formula.functions.formats.moments import as_moment
from sheetlife.formula.functions.formats.numbers import by_pattern, form_of, in_general, rounded
from sheetlife.formula.functions.scalars import of_scalars
from sheetlife.formula.obstacles import UnknownRule
from sheetlife.formula.regions import ENGLISH, Region
from sheetlife.formula.syntax.tree import ErrorValue, Value

_MOST_PLACES = 15
_LONGEST_CODE = 200
_ODD_IN_CALC = re.compile(r"(^|;)(\[\w+\])? |,\.")
"""It drops a space at the start of a section, and takes no comma just before the point."""


def _text(context: Context, value: Value, code: str) -> Value:
    region = context.surroundings.region or ENGLISH
    is_alike = region.letters_in_excel == region.letters_in_calc
    letters = region.letters_in_excel if is_alike or context.in_excel() else region.letters_in_calc
    sections = sections_of(code, region, letters)
    if any(section.is_date and section.has("#", "?") for section in sections):
        if context.in_calc():
            raise odd_format(code)
        return ErrorValue.VALUE
    _require_known(context, code, sections)
    value = _as_formatted(context, value, code, sections)
    if isinstance(value, str):
        return _of_text(code, sections, value)
    try:
        return _of_number(context, code, sections, value, region)
    except ValueError:
        return ErrorValue.VALUE


def _require_known(context: Context, code: str, sections: list[Section]) -> None:
    """One odd section spoils a code, whichever section the value takes."""
    if len(code) > _LONGEST_CODE or len(sections) > 4 or any(s.has("@") for s in sections[:-1]):
        raise odd_format(code)
    if _ODD_IN_CALC.search(code) and context.in_calc():
        raise odd_format(code)
    for section in sections:
        if section.has("@", "GENERAL"):
            others = {text for kind, text in section.tokens if kind != "literal"}
            if len(others) > 1:
                raise odd_format(code)
        elif not section.is_date:
            form_of(code, section.tokens)


def _as_formatted(
    context: Context, value: Value, code: str, sections: list[Section]
) -> str | float:
    """A text that spells a number is formatted as that number. To Excel a logical is a text."""
    if isinstance(value, bool) and context.in_excel():
        return as_text(context, value)
    if not isinstance(value, str):
        return 0.0 if value is None or isinstance(value, ErrorValue) else float(value)
    if is_regional(context, value):
        raise regional(value)
    number, is_for_texts = number_in(context, value), sections[0].has("@")
    is_blank_or_word = value.strip().upper() in ("", "TRUE", "FALSE")
    if is_blank_or_word and (value or len(sections) > 1 or is_for_texts) and context.in_calc():
        raise UnknownRule
    if number is not None and is_for_texts:
        raise UnknownRule
    return value if number is None else number


def _of_text(code: str, sections: list[Section], text: str) -> str:
    last = sections[-1]
    if not code:
        raise odd_format(code)
    if len(sections) < 4 and not last.has("@"):
        return text
    if any(token.kind != "literal" and token.text != "@" for token in last.tokens):
        raise odd_format(code)
    return "".join(part if kind == "literal" else text for kind, part in last.tokens)


def _of_number(
    context: Context, code: str, sections: list[Section], number: float, region: Region
) -> str:
    if code == "@":
        code, sections = "General", sections_of("General", ENGLISH, ENGLISH.letters_in_excel)
    section, needs_sign = _section_for(code, sections, number)
    if section.is_date:
        if number < 0 and not needs_sign:
            raise UnknownRule
        return as_moment(context, code, section.tokens, number, region)
    if section.has("GENERAL"):
        digits, is_zero = in_general(abs(number)), False
        if digits != spelt_by_calc(abs(number)) and context.in_calc():
            raise UnknownRule
        digits = digits.replace(".", region.decimal)
        text = "".join(part if kind == "literal" else digits for kind, part in section.tokens)
    else:
        text, is_zero = by_pattern(code, section.tokens, abs(number), region)
        text = _as_in_calc(context, code, section, text, abs(number), region)
    if number < 0 and needs_sign and not section.has("0", "#", "?", "GENERAL") and code:
        raise UnknownRule
    if is_zero and number < 0 and len(sections) > 1 and text.startswith("-"):
        raise UnknownRule
    return "-" + text if number < 0 and needs_sign and not is_zero and code else text


def _as_in_calc(
    context: Context, code: str, section: Section, text: str, size: float, region: Region
) -> str:
    """Calc writes no point without a digit after it, and all the digits of a long number."""
    _, point, after = text.rpartition(region.decimal)
    is_bare = section.has(".") and not after[:1].isdigit()
    if (is_bare or size >= 1e15) and context.in_calc():
        if (
            size >= 1e15
            or text.count(point) > 1
            or form_of(code, section.tokens)["fraction"] == "."
            or section.has("?")
        ):
            raise UnknownRule
        return text.replace(point, "")
    return text


def _section_for(code: str, sections: list[Section], number: float) -> tuple[Section, bool]:
    """The section that writes a number, and whether a minus must be put before it."""
    numeric = [section for section in sections[:3] if not section.has("@")]
    if not numeric:
        raise odd_format(code)
    if not any(section.condition for section in numeric):
        nth = 1 if number < 0 else 2 if number == 0 else 0
        return (numeric[nth], False) if nth < len(numeric) else (numeric[0], True)
    if number < 0 or numeric[-1].condition or not all(each.condition for each in numeric[:-1]):
        raise odd_format(code)
    for section in numeric:
        if not section.condition or COMPARISONS[section.condition[0]](number, section.condition[1]):
            break
    return section, False


def _fixed(
    context: Context, number: float, given: float | None = None, plain: bool = False
) -> Value:
    places, region = 2 if given is None else cut(given), context.surroundings.region or ENGLISH
    if abs(places) > _MOST_PLACES or abs(number) >= 1e15 or (given and given < 0 and given % 1):
        raise UnknownRule
    digits = rounded(fifteen_digits(number), places)
    text = f"{digits or digits.copy_abs():{'' if plain else ','}f}"
    return text.translate({ord("."): region.decimal, ord(","): region.thousands})


FUNCTIONS = {"FIXED": of_scalars(_fixed), "TEXT": of_scalars(_text)}
