"""The one kind of phrase, for errors, notices, findings, books, pages and slips.

Every phrase in `templates/wording/` may have these blanks:

    {name}                 a value; a list is joined with commas
    {n:,}                  a number, with its digits in groups
    {n:cell|cells}         the word that goes with the number: one for each plural form of the
                           language, in the order zero, one, two, few, many, other

A *message* is a phrase of `LANG/messages/TOPIC.toml` that remembers how it was made, so that the
command line and the page can each word it in their user's language. It may also have

    [[; use --force]]      words for a terminal only, since a page has no flags
"""

import re
from functools import cache
from string import Formatter
from typing import TYPE_CHECKING, Any

from sheetlife.errors import SheetlifeError
from sheetlife.templates import ENGLISH, wording

if TYPE_CHECKING:
    from babel import Locale

_TERMINAL_ONLY = re.compile(r"\[\[(.*?)\]\]", re.DOTALL)
_PLURAL_FORMS = ("zero", "one", "two", "few", "many", "other")


class Message(str):
    """A text that remembers its key and arguments. Scripts and JSON see only the text."""

    key: str
    arguments: dict[str, Any]


def message(key: str, lang: str = ENGLISH, /, **arguments: Any) -> Message:
    """The phrase `TOPIC.NAME`. An argument may be a message, an error, or a list of them."""
    return _message(key, arguments, _Filler(lang))


def worded(thing: object, lang: str, terminal: bool = True) -> str:
    """A message, an error or a list in a language. Anything else is as `str` gives it."""
    if isinstance(thing, SheetlifeError) and len(thing.args) == 1:
        thing = thing.args[0]
    if isinstance(thing, Message):
        return _message(thing.key, thing.arguments, _Filler(lang, terminal))
    if isinstance(thing, list):
        return ", ".join(worded(item, lang, terminal) for item in thing)
    return str(thing)


def fill(phrase: str, lang: str, /, **arguments: Any) -> str:
    """A phrase from a document's table of wording, with its blanks filled."""
    return _Filler(lang).vformat(phrase, (), arguments)


def list_separator(lang: str) -> str:
    """What spreadsheets put between arguments, and between the cells of a CSV file."""
    return ";" if _digit_marks(lang)[1] == "," else ","


def _message(key: str, arguments: dict[str, Any], filler: "_Filler") -> Message:
    topic, name = key.split(".", 1)
    phrase = wording(filler.lang, f"messages/{topic}")[name]
    phrase = _TERMINAL_ONLY.sub(r"\1" if filler.terminal else "", phrase)
    text = Message(filler.vformat(phrase, (), arguments))
    text.key, text.arguments = key, arguments
    return text


class _Filler(Formatter):
    def __init__(self, lang: str, terminal: bool = True) -> None:
        self.lang, self.terminal = lang, terminal

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            words = format_spec.split("|")
            return words[min(_plural_form(abs(value), self.lang), len(words) - 1)]
        if type(value) is tuple:  # but not a named one, such as a cell
            value = list(value)
        if isinstance(value, Message | SheetlifeError | list):
            value = worded(value, self.lang, self.terminal)
        text = format(value, format_spec)
        if format_spec and isinstance(value, int | float):
            return text.translate(str.maketrans(",.", _digit_marks(self.lang)))
        return text


# Every message is made in English first, and Babel takes longer to load than some commands run.
# So English, like gettext's source language, does without it.


def _plural_form(number: float, lang: str) -> int:
    if lang == ENGLISH:
        return int(number != 1)
    rule = _locale(lang).plural_form
    return [form for form in _PLURAL_FORMS if form in {*rule.tags, "other"}].index(rule(number))


def _digit_marks(lang: str) -> str:
    """The mark between groups of digits, and the one before a fraction."""
    if lang == ENGLISH:
        return ",."
    symbols = _locale(lang).number_symbols["latn"]
    return f"{symbols['group']}{symbols['decimal']}"


@cache
def _locale(lang: str) -> "Locale":
    from babel import Locale, localedata

    return Locale.parse(lang if localedata.exists(lang) else ENGLISH)
