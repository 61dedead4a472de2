"""Cuts a format code into its sections, and each of those into tokens."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from sheetlife.formula.obstacles import Obstacle
from sheetlife.formula.regions import Region
from sheetlife.messages import message

_PIECE = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|(?P<gap>_.)|\[(?P<bracket>[^\]]*)\]'
    r"|(?P<word>General|AM/PM|E[+-])|(?P<run>(?P<letter>[^\W\d_])(?P=letter)*)|(?P<sign>.)",
    re.IGNORECASE | re.DOTALL,
)
_GAP = re.compile("(?<=#) (?=##[#0])")
"""Where a region groups digits with a space, a plain one is typed for it."""
_CONDITION = re.compile(r"(<=|>=|<>|<|>|=)(-?\d+)")
_CURRENCY = re.compile(r"\$([^-]*)(?:-(\w+))?")
_COLOURS = {"black", "blue", "cyan", "green", "magenta", "red", "white", "yellow"}
_ENGLISH_IDS = {"409", "809", "0409", "0809"}
_AS_THEY_ARE = set("$-+/():!^&'~{}<>= €£¥₽")
_NUMBER_SIGNS = set("0#?%@")
_UNITS = "ymdhms"


class Token(NamedTuple):
    """The least part of a code, as English writes it."""

    kind: Literal["literal", "sign", "unit", "elapsed"]
    """A sign is one of `0 # ? % @ . ,` or a word; a unit is a run of one of `y m d h s`."""
    text: str


class Section(NamedTuple):
    """The part of a code between semicolons."""

    tokens: list[Token]
    condition: tuple[str, float] | None

    def has(self, *signs: str) -> bool:
        """Whether one of these signs is in it."""
        return any(kind == "sign" and text in signs for kind, text in self.tokens)

    @property
    def is_date(self) -> bool:
        return any(kind in ("unit", "elapsed") for kind, _ in self.tokens)


def odd_format(code: str) -> Obstacle:
    """The obstacle for a code that is outside what the programs are known to agree on."""
    return Obstacle("unsure", message("functions.odd_format", text=code))


def regional_format(code: str) -> Obstacle:
    """The obstacle for a code whose meaning depends on the region."""
    return Obstacle("unsure", message("functions.regional_format", text=code))


@lru_cache(maxsize=256)
def sections_of(code: str, region: Region, letters: str) -> list[Section]:
    """A code that is written for a region, with these letters for the units of time."""
    sections = [Section([], None)]
    marks = {region.decimal: ".", region.thousands: ","}
    spaced = region.thousands.isspace()
    for piece in _PIECE.finditer(_GAP.sub(region.thousands, code) if spaced else code):
        tokens, text = sections[-1].tokens, piece[piece.lastgroup or 0]
        if piece.lastgroup in ("quoted", "escaped") or text in _AS_THEY_ARE - marks.keys():
            tokens.append(Token("literal", text))
        elif piece["gap"]:
            tokens.append(Token("literal", " "))
        elif text == ";":
            sections.append(Section([], None))
        elif piece["bracket"] is None:
            tokens.append(_token(code, text, marks, letters))
        elif condition := _CONDITION.fullmatch(text):
            sections[-1] = Section(tokens, (condition[1], float(condition[2])))
        elif currency := _CURRENCY.fullmatch(text):
            if region.language != "en" or (currency[2] or "409") not in _ENGLISH_IDS:
                raise regional_format(code)
            tokens.append(Token("literal", currency[1]))
        elif len(set(text.lower())) == 1 and text[0].lower() in letters[3:]:
            tokens.append(Token("elapsed", _token(code, text, marks, letters).text))
        elif text.lower() not in _COLOURS or region.language != "en":
            raise odd_format(code)
    return sections


def _token(code: str, text: str, marks: dict[str, str], letters: str) -> Token:
    if text in marks or text in _NUMBER_SIGNS:
        return Token("sign", marks.get(text, text))
    if text in ".,":
        return Token("literal", text)
    if text.upper() in ("AM/PM", "E+", "E-") or (
        text.upper() == "GENERAL" and marks.get(".") == "."
    ):
        return Token("sign", text if text[0] in "eE" else text.upper())
    if len(set(text.lower())) == 1 and text[0].lower() in letters:
        return Token("unit", _UNITS[letters.index(text[0].lower())] * len(text))
    raise regional_format(code) if text.isalpha() else odd_format(code)
