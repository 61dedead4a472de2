"""The named figures of `templates/patterns/`."""

import difflib
import re
import tomllib
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np

from sheetlife.errors import InputError
from sheetlife.life import Board, Colony, Grid, PlaneColony, Rule, Universe
from sheetlife.life.arguments import require_kind
from sheetlife.life.grid import speed_of
from sheetlife.messages import Message, fill, message
from sheetlife.templates import ENGLISH, TEMPLATES, wording

_OPTIONAL = "discoverer", "year", "reconstructed", "code", "forms"


@dataclass(frozen=True, eq=False)
class Figure:
    """A named figure of the library: its cells, its rule, how it behaves and who found it."""

    name: str
    """What to type as a PATTERN. Any of `names` will do as well."""
    names: dict[str, list[str]]
    """By language, the usual one first."""
    rule: Rule
    rle: str
    kind: str
    facts: dict[str, int]
    """The numbers of its behaviour, such as `period`."""
    discoverer: str | None = None
    year: int | None = None
    reconstructed: bool = False
    """Whether the cells are our guess at a figure known only by its description."""
    code: str | None = None
    """The apgcode, if it is one object."""
    forms: dict[str, str] = field(default_factory=dict)
    """By language, its name after a number, as `block|blocks`."""
    room: tuple[int, int] | None = None
    """The rows and columns, between dead edges, in which it does what it does on the plane."""

    def colony(self) -> Colony:
        """The figure in a box with dead edges that just holds it."""
        rows = re.sub(r"(\d+)\s*(\D)", lambda run: run[2] * int(run[1]), self.rle).split("$")
        places = [
            (row, col)
            for row, cells in enumerate(rows)
            for col, tag in enumerate("".join(cells.split()))
            if tag == "o"
        ]
        return PlaneColony(self.rule, np.array(places)).on_board()

    def board_in(self, universe: Universe) -> Board | None:
        """In the middle of a board, or None if that has not the size or the edges that it needs."""
        cells = self.colony().board
        (rows, cols), (height, width) = self.room or cells.shape, cells.shape
        if rows > universe.rows or cols > universe.cols or (self.room and universe.wraps):
            return None
        board, (top, left) = universe.empty(), universe.centred(height, width)
        board[top : top + height, left : left + width] = cells
        return board

    def counted(self, count: int, lang: str = ENGLISH) -> str:
        """Such as "4 beehives"."""
        lang = lang if lang in self.forms else ENGLISH
        if lang not in self.forms:
            return f"{count} × {self.title(lang)}"
        return fill(f"{{n:,}} {{n:{self.forms[lang]}}}", lang, n=count)

    def title(self, lang: str = "en") -> str:
        """Its usual name in this language."""
        return self.names.get(lang, self.names["en"])[0]

    def behaviour(self, lang: str = "en") -> str:
        """What it does, such as "oscillator, period 2"."""
        phrase: str = wording(lang, "patterns")["behaviour"][self.kind]
        speed = speed_of(self.facts.get("distance", 0), self.facts.get("period", 1))
        return fill(phrase, lang, speed=speed, **self.facts)

    def credit(self, lang: str = "en") -> str:
        """Who found it and when, as far as is known."""
        phrases = wording(lang, "patterns")
        who = self.discoverer or phrases["reconstructed" if self.reconstructed else "anonymous"]
        return ", ".join(str(part) for part in (who, self.year) if part)


@cache
def figures() -> tuple[Figure, ...]:
    """The whole library, Conway's figures first."""
    paths = sorted((TEMPLATES / "patterns").glob("*.toml"))
    shelves = [tomllib.loads(path.read_text("utf-8")) for path in paths]
    return tuple(
        _figure(name, entry, Rule.parse(shelf["rule"]))
        for shelf in shelves
        for name, entry in shelf["figures"].items()
    )


def find_figure(name: str, rule: str | Rule | None = None) -> Figure:
    """By any of its names, however spaced. Where two grids share a name, `rule` chooses."""
    require_kind(name, str, "name")
    if not (namesakes := _index().get(_folded(name))):
        raise InputError(message("patterns.no_figure", name=name, suggestion=suggestion(name)))
    wanted = None if rule is None else Rule.parse(rule)
    on_its_grid = [figure for figure in namesakes if wanted and figure.rule.grid == wanted.grid]
    return (on_its_grid or namesakes)[0]


def figure_with(code: str, grid: Grid) -> Figure | None:
    """The figure that has this apgcode."""
    return _by_code().get((code, grid))


def is_figure(name: str) -> bool:
    """Whether the library has a figure of this name."""
    return _folded(name) in _index()


def suggestion(name: str) -> Message:
    """What to try in place of a name that the library lacks."""
    typed = _folded(name)
    close = difflib.get_close_matches(typed, _index(), n=1)
    close += [known for known in _index() if len(typed) > 2 and typed in known]
    if not close:
        return message("patterns.see_the_list")
    spellings = _spellings(_index()[close[0]][0])
    meant = next(each for each in spellings if _folded(each) == close[0])
    return message("patterns.did_you_mean", name=meant)


def _figure(name: str, entry: dict[str, Any], rule: Rule) -> Figure:
    facts = dict(entry["behaviour"])
    kind = facts.pop("kind")
    more = {key: it for key, it in entry.items() if key in _OPTIONAL}
    room = entry.get("room") and (entry["room"]["rows"], entry["room"]["cols"])
    return Figure(name, entry["names"], rule, entry["rle"], kind, facts, room=room, **more)


@cache
def _by_code() -> dict[tuple[str | None, Grid], Figure]:
    return {(figure.code, figure.rule.grid): figure for figure in figures()}


@cache
def _index() -> dict[str, list[Figure]]:
    index: dict[str, list[Figure]] = {}
    for figure in figures():
        for spelling in _spellings(figure):
            index.setdefault(_folded(spelling), []).append(figure)
    return index


def _spellings(figure: Figure) -> list[str]:
    return [figure.name, *(name for names in figure.names.values() for name in names)]


def _folded(name: str) -> str:
    return re.sub(r"[-_'’\s]", "", name.casefold().replace("ё", "е"))
