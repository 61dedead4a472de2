"""Tells the lines of a class list that are no pupils: headings, titles, totals and signatures.

No one sign is enough, since any of them may be part of a name. It takes two.
"""

import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache

from sheetlife.templates import TEMPLATES

_NUMBERING = re.compile(r"^(?:\d{1,3}(?:[.),]\s*|\s+)|[-–—•*]\s+)(?=[^\W\d])")
_LAST_INITIAL = re.compile(r"\s\w\.?$")

_ASIDE = re.compile(
    r"(?<=[^\W\d]|\.)(?!\W*(\d{1,2}|[JS]r|I+|мл|ст)\W*$)"  # these tell namesakes apart
    r"(;| [-–—|/] |,? (?=\S+@\S|[+(]?\d[\d ./()-]{5})| (?=[(\[][^()]*[)\]]$)).*"
)

_SHAPES = {
    "digit": r"\d",
    "colon": r":(\s|$)|___",
    "blank to fill": r":$|___",
    "no word": r"^(?!.*[^\W\d_]{2})",
}


def unnumbered(text: str) -> str:
    """Without the number or bullet that it begins with. In `26 человек` the number is neither."""
    rest = _NUMBERING.sub("", text)
    return text if text[:1].isdigit() and _vocabulary("count") & set(_words(rest)[:1]) else rest


def name_alone(text: str) -> str:
    """Without numbering, and without an address, a date, or a remark that is set apart after it."""
    return _ASIDE.sub("", unnumbered(text))


def could_be_a_name(cell: str) -> bool:
    """Words, and no number, date or address."""
    return len(cell) > 1 and not re.search(r"[\d@]", name_alone(cell)) and bool(_words(cell))


def is_heading(cell: str, in_header: bool = False) -> bool:
    """`Last name` and `Ф. И. О. ученика` are headings of names; `Parent's name` is not.

    `Ime` may be a pupil, and is a heading only in a row that is known to be the header.
    """
    words = set(_words(cell))
    names, short = _vocabulary("name"), _vocabulary("short_name")
    is_initials = words >= {"ф", "и"} or words >= {"п", "і", "б"}
    if _LAST_INITIAL.search(cell) and not is_initials:
        return False  # `Pupil A`, although `a` is a word of some headings
    is_sure = is_initials or words & names or (in_header and words & short)
    return bool(is_sure) and words <= names | short | _vocabulary("beside_name")


def oddities(names: Sequence[str], is_numbered: Sequence[bool]) -> list[int]:
    """For each line, how many signs it has of being no name.

    What nearly all have is no sign. To have no number is one, where there is a numbered list.
    """
    signs = [_signs(name_alone(name)) for name in names]
    usual = Counter(sign for own in signs for sign in own)
    has_numbering = 2 * sum(is_numbered) >= len(names) or sum(is_numbered) > 2
    return [
        sum(3 * usual[sign] <= 2 * len(names) for sign in own) + (has_numbering and not numbered)
        for own, numbered in zip(signs, is_numbered, strict=True)
    ]


def _signs(line: str) -> set[str]:
    shapes = {sign for sign, shape in _SHAPES.items() if re.search(shape, line)}
    return shapes | (_vocabulary("remark") | _vocabulary("count")) & set(_words(line))


def _words(text: str) -> list[str]:
    plain = (char for char in unicodedata.normalize("NFD", text) if not unicodedata.combining(char))
    return re.findall(r"[^\W_]+", "".join(plain).casefold().replace("ı", "i"))


@cache
def _vocabulary(kind: str) -> frozenset[str]:
    """In every language, since a list need not be in the handout's."""
    languages = tomllib.loads((TEMPLATES / "class-lists" / "words.toml").read_text("utf-8"))
    return frozenset(word for each in languages.values() for word in _words(each.get(kind, "")))
