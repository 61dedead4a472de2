"""The order of texts: by letters whatever their case, then by accents."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

import numpy as np

from sheetlife.formula.functions.entry import Context
from sheetlife.formula.obstacles import Obstacle
from sheetlife.formula.values import TEXT, Floats, Ints, decode
from sheetlife.messages import message

_EXCEL_MARKS = ' !"#$%&()*,./:;?@[\\]^_`{|}~+<=>'
_CALC_MARKS = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$"
"""These come before the digits, and those before the letters."""
_SKIPPED = "'-"
_OWN_LETTERS = "й"
"""It looks like a letter with an accent, but has its own place in the alphabet."""

_SortKey = tuple[tuple[int, ...], str, str]


def places(context: Context, texts: Floats) -> Ints:
    """For distinct texts, given by their numbers: each one's place, which equal ones share."""
    words = _folded(context, texts)
    ordered = sorted(set(words), key=lambda word: _sort_key(word, _EXCEL_MARKS))
    if not "".join(words).replace(" ", "").isalnum():
        other = sorted(ordered, key=lambda word: _sort_key(word, _CALC_MARKS))
        if other != ordered and not context.ask_dialect().sorting_skips_hyphens:
            ordered = other
    if not "".join(words).isascii():
        _require_known_order(ordered)
    return _places_in(ordered, words)


def _require_known_order(ordered: list[str]) -> None:
    """Only the places of ASCII, of Latin letters with accents and of Russian ones are known."""
    for pair in pairwise(ordered):
        differing = next((both for both in zip(*pair, strict=False) if len(set(both)) > 1), ())
        for char in differing:
            base = unicodedata.normalize("NFD", char)[0]
            if not (base.isascii() or "а" <= char <= "я" or char in "ёß"):
                raise Obstacle("unsure", message("functions.odd_order", character=char))


def places_with_case(context: Context, texts: Floats) -> Ints:
    """The same, but of texts that differ only in case, the one with a small letter comes first."""
    cases = ([char.isupper() for char in str(decode(TEXT, n))] for n in texts.tolist())
    keys = list(zip(places(context, texts).tolist(), cases, strict=True))
    return np.argsort(sorted(range(len(keys)), key=keys.__getitem__))


def folded_places(context: Context, texts: Floats) -> Ints:
    """The same in no special order, which is quicker."""
    words = _folded(context, texts)
    return _places_in(dict.fromkeys(words), words)


def _folded(context: Context, texts: Floats) -> list[str]:
    """To Excel ß is ss, and to Calc only nearly."""
    words = [str(decode(TEXT, number)) for number in texts.tolist()]
    folded, lowered = [word.casefold() for word in words], [word.lower() for word in words]
    return folded if folded == lowered or context.in_excel() else lowered


def _places_in(ordered: Iterable[str], words: list[str]) -> Ints:
    place = {word: nth for nth, word in enumerate(ordered)}
    return np.array([place[word] for word in words], np.intp)


@lru_cache(maxsize=1 << 16)
def _sort_key(word: str, marks: str) -> _SortKey:
    kept = "".join(char for char in word if char in marks or char not in _SKIPPED).casefold()
    # Of texts that differ only in hyphens, the one without comes first.
    return tuple(_weight(char, marks) for char in kept), kept, word.replace("-", "\U0010ffff")


@lru_cache(maxsize=1 << 12)
def _weight(char: str, marks: str) -> int:
    if char in marks:
        return marks.index(char)
    base = char if char in _OWN_LETTERS else unicodedata.normalize("NFD", char)[0]
    return len(marks) + ord(base) + (0x110000 if base.isalnum() else 0)
