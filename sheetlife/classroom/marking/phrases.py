"""How marking names a pupil, and how it stores what it has said."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from sheetlife.classroom.assignment import Assignment
from sheetlife.messages import message, worded
from sheetlife.templates import ENGLISH, LANGUAGES

Translations: TypeAlias = Mapping[str, str]
"""One text in every language. Unlike a message, it can be stored, and read by a later release."""


def translations(text: object) -> Translations:
    """A message or an error in every language."""
    return {lang: str(worded(text, lang, terminal=False)) for lang in LANGUAGES}


def translation(text: Translations, lang: str) -> str:
    """In English if the language was added after the text was stored."""
    return text.get(lang, text[ENGLISH])


def joined(*texts: Translations) -> Translations:
    """Several texts as one."""
    return {lang: " ".join(translation(text, lang) for text in texts) for lang in LANGUAGES}


def called(pupil: Assignment, among: Iterable[Assignment] = ()) -> str:
    """The pupil's name, with the number if there is a namesake; without a name, the number."""
    if pupil.pupil and any(it.pupil == pupil.pupil and it.number != pupil.number for it in among):
        return message("marking.namesake", pupil=pupil.pupil, number=pupil.number)
    return pupil.pupil or message("marking.number", number=pupil.number)
