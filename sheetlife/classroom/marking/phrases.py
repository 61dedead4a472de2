"""What marking has to say, kept as data until the language is known."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from sheetlife.check.phrases import Phrase, Words, translated
from sheetlife.classroom.assignment import Assignment
from sheetlife.messages import Message, worded
from sheetlife.templates import LANGUAGES, wording

Translations: TypeAlias = Mapping[str, str]
"""One text in every language. Unlike a phrase, it can be stored, and read by a later release."""


class _MarkingPhrase(Phrase):
    def worded(self, lang: str, terminal: bool = True) -> Words:
        table, name = self.key.split(".")
        blanks = {blank: _in(lang, detail) for blank, detail in self.details}
        words = Words(wording(lang, "marking")[table][name].format(**blanks))
        words.phrase = self
        return words


def say(key: str, lang: str = "en", /, **details: object) -> str:
    """The phrase `TABLE.NAME` of `marking.toml`, which `translated` can put in another language."""
    return _MarkingPhrase(key, tuple(details.items())).worded(lang)


def translations(text: object) -> Translations:
    """A phrase, a message or an error in every language."""
    return {lang: str(_in(lang, text)) for lang in LANGUAGES}


def called(pupil: Assignment, among: Iterable[Assignment] = ()) -> str:
    """The pupil's name, with the number if there is a namesake; without a name, the number."""
    if pupil.pupil and any(it.pupil == pupil.pupil and it.number != pupil.number for it in among):
        return say("terms.namesake", pupil=pupil.pupil, number=pupil.number)
    return pupil.pupil or say("terms.number", number=pupil.number)


def _in(lang: str, detail: object) -> object:
    if isinstance(detail, Message | Exception):
        return worded(detail, lang, terminal=False)
    return translated(detail, lang, terminal=False) if isinstance(detail, str) else detail
