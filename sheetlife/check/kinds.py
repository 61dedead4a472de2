"""The kinds of fault and of doubt: one table of all that is known of each."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from sheetlife.messages import Message, message


class Effect(Enum):
    """What a kind says about whether the book plays Life."""

    DOUBT = auto()
    """Nothing: something could not be computed or proved, so it is no fault."""
    CONVENTION = auto()
    """It only departs from sheetlife's layout."""
    HARMLESS = auto()
    """It is a fault, but the book may still be proved to play."""
    UNKNOWN = auto()
    """It keeps the book from being proved to play, and does not show that it fails to."""
    SPOILS = auto()


class Kind(NamedTuple):
    effect: Effect
    needs_witness: bool = False
    """Whether it stands only if the referee sees the book go wrong. Any other is plain to see."""
    needs_circle: bool = False
    """Whether that witness must be a circle of cells."""
    is_unwritten: bool = False
    """Work not yet done, rather than work done wrongly."""
    is_minor: bool = False
    """Its author may have seen the book play Life all the same."""
    is_mistyped: bool = False
    """Text where a number belongs."""
    is_of_whole_fill: bool = False
    """It is in every cell of a fill, even where that happens to look at the right place."""
    is_of_counting: bool = False
    """It belongs to the formula that reads the most neighbours, be that a helper."""


_DOUBT, _CONVENTION, _HARMLESS, _UNKNOWN, _SPOILS = map(Kind, Effect)
_OF_PLAY = _SPOILS._replace(needs_witness=True)

KINDS = {
    "sheet-missing": _UNKNOWN._replace(is_unwritten=True),
    "setting-missing": _UNKNOWN._replace(is_unwritten=True),
    "name-missing": _SPOILS._replace(is_unwritten=True),
    "name-missing/unused": _HARMLESS._replace(is_unwritten=True),
    "border-missing": _SPOILS._replace(is_unwritten=True),
    "border-missing/plain": _OF_PLAY._replace(is_unwritten=True),
    "formula-missing": _OF_PLAY._replace(is_unwritten=True),
    "sheet-misnamed": _CONVENTION,
    "sheet-order": _CONVENTION,
    "name-other": _CONVENTION,
    "other-mark": _CONVENTION,
    "start-value/mark": _CONVENTION,
    "start-value": _UNKNOWN,
    "text-one": _UNKNOWN._replace(is_mistyped=True),
    "setting-not-a-number": _UNKNOWN._replace(is_mistyped=True),
    "name-wrong": _UNKNOWN,
    "table-entry": _UNKNOWN,
    "other-edges": _HARMLESS,
    "other-rule": _SPOILS,
    "other-rule/played": _OF_PLAY,
    "stray-entry": _SPOILS,
    "stray-entry/outside": _OF_PLAY,
    "wrong-border": _OF_PLAY,
    "wrong-corner": _OF_PLAY,
    "fill-stopped-short": _OF_PLAY,
    "constant-over-formula": _OF_PLAY,
    "stray-dollar": _OF_PLAY._replace(is_of_whole_fill=True),
    "missing-dollar": _OF_PLAY._replace(is_of_whole_fill=True),
    "shifted-range": _OF_PLAY,
    "wrong-generation": _OF_PLAY,
    "wrong-generation/own": _OF_PLAY._replace(needs_circle=True),
    "broken-reference": _OF_PLAY,
    "unknown-name": _OF_PLAY,
    "centre-counted": _OF_PLAY._replace(is_of_counting=True),
    "neighbour-missing": _OF_PLAY._replace(is_of_counting=True),
    "neighbour-miscounted": _OF_PLAY._replace(is_of_counting=True),
    "own-state-ignored": _OF_PLAY,
    "board-ignored": _OF_PLAY,
    "names-ignored": _OF_PLAY._replace(effect=Effect.UNKNOWN, is_minor=True),
    "names-swapped": _OF_PLAY._replace(effect=Effect.UNKNOWN),
    "bound-excluded": _OF_PLAY,
    "wrong-rule": _OF_PLAY,
    "text-in-arithmetic": _OF_PLAY,
    "dead-cell-misread": _OF_PLAY,
    "wrong-value": _OF_PLAY,
    "wrong-result": _OF_PLAY,
    "calculation-order": _OF_PLAY,
    "calc-only": _OF_PLAY._replace(is_minor=True),
    "excel-only": _OF_PLAY._replace(is_minor=True),
    "circular": _OF_PLAY._replace(needs_circle=True),
    "circular/not-one-step": _SPOILS,
    "unreadable/malformed": _SPOILS,
    "unknown-function/misspelt": _SPOILS,
    "unknown-function/translated": _SPOILS,
    "arguments": _SPOILS,
    "unknown-sheet": _SPOILS,
    "stale-value": _HARMLESS,
    "libreoffice-differs": _UNKNOWN,
    "unreadable-file": _UNKNOWN,
    "unreadable": _DOUBT,
    "unknown-function": _DOUBT,
    "too-large": _DOUBT,
    "random": _DOUBT,
    "unproved": _DOUBT,
    "no-game": _DOUBT,
    "macros-only": _DOUBT,
}
"""By the key of its message in `faults.toml`. A variant, after a slash, is as its kind unless it
has a row of its own."""


def kind_of(key: str) -> Kind:
    """A kind that a check does not give, such as a marking's own, is a plain fault."""
    return KINDS.get(key) or KINDS.get(key.partition("/")[0], _UNKNOWN)


@dataclass(frozen=True)
class Cause:
    """Why cells are wrong, or unproved: a key of the table, and the facts of the case."""

    key: str
    facts: tuple[tuple[str, object], ...] = ()

    @staticmethod
    def of(key: str, **facts: object) -> "Cause":
        return Cause(key, tuple(facts.items()))

    @property
    def kind(self) -> str:
        return self.key.partition("/")[0]

    @property
    def traits(self) -> Kind:
        return kind_of(self.key)

    def with_facts(self, **facts: object) -> "Cause":
        return Cause.of(self.key, **dict(self.facts) | facts)

    def message(self, **more: object) -> Message:
        """Its message, which may need `more` facts, such as the `first` of the cells."""
        return message(f"faults.{self.key}", **dict(self.facts) | more)
