"""Words for the page. Each text goes in every language, so that switching asks for nothing."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from sheetlife.app.store import Upload
from sheetlife.errors import SheetlifeError
from sheetlife.messages import worded
from sheetlife.templates import LANGUAGES

Texts: TypeAlias = dict[str, str]
"""One text, by language."""


def by_language(say: Callable[[str], str]) -> Texts:
    """What `say` gives for each language."""
    return {lang: say(lang) for lang in LANGUAGES}


def in_every_language(thing: str | SheetlifeError, uploads: Iterable[Upload] = ()) -> Texts:
    """A message or an error, without the words for the terminal, and with files' own names."""
    uploads = list(uploads)
    return by_language(lambda lang: with_own_names(worded(thing, lang, terminal=False), uploads))


def with_own_names(text: str, uploads: Iterable[Upload]) -> str:
    """The text with each stored file called what its owner calls it."""
    for upload in uploads:
        if upload.path.name in text:
            for stored in str(upload.path), upload.path.as_posix(), upload.path.name:
                text = text.replace(stored, upload.name)
    return text
