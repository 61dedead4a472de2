"""The language that the command line speaks: that of `--lang`, or on a terminal the system's."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import pairwise, takewhile

from sheetlife.templates import LANGUAGES

_language = ContextVar("language", default="en")


def language() -> str:
    return _language.get()


@contextmanager
def speaking(arguments: Sequence[str]) -> Iterator[None]:
    """Looks at the arguments before click does, so that click's complaints are translated too."""
    token = _language.set(_asked_for(arguments) or _of_terminal() or "en")
    try:
        yield
    finally:
        _language.reset(token)


def _asked_for(arguments: Sequence[str]) -> str | None:
    options = takewhile(lambda word: word != "--", arguments)
    words = [part for word in options for part in word.split("=", 1)]
    asked = [value.lower() for flag, value in pairwise(words) if flag == "--lang"]
    return asked[-1] if asked and asked[-1] in LANGUAGES else None


def _of_terminal() -> str | None:
    """A script that reads our output gets English, whatever computer it runs on."""
    if not sys.stdout.isatty():
        return None
    code = _system_locale()[:2].lower()
    return code if code in LANGUAGES else None


def _system_locale() -> str:
    for variable in "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
        if name := os.environ.get(variable):
            return name
    if sys.platform == "win32":
        import locale
        from ctypes import windll

        return locale.windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""
