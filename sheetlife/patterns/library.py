"""The named figures of `templates/patterns/`."""

import difflib
import re
import tomllib
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

from sheetlife.errors import InputError
from sheetlife.life import Colony, Rule, Universe
from sheetlife.patterns import formats, geometry
from sheetlife.templates import TEMPLATES, wording


@dataclass(frozen=True, eq=False)
class Figure:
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

    def colony(self) -> Colony:
        """The figure in a box with dead edges that just holds it."""
        cells = geometry.unsheared(formats.parse(self.rle).cells, self.rule.grid)
        return Colony(Universe(cells.shape[0], cells.shape[1], self.rule, "dead"), cells)

    def title(self, lang: str = "en") -> str:
        return self.names.get(lang, self.names["en"])[0]

    def behaviour(self, lang: str = "en") -> str:
        phrase: str = wording(lang, "patterns")["behaviour"][self.kind]
        speed = Fraction(self.facts.get("distance", 0), self.facts.get("period", 1))
        cells, time = speed.as_integer_ratio()
        return phrase.format(speed=f"{cells if cells > 1 else ''}c/{time}", **self.facts)

    def credit(self, lang: str = "en") -> str:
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
    if not (namesakes := _index().get(_folded(name))):
        raise InputError(f"{name}: the library has no such figure; {suggestion(name)}")
    wanted = Rule.parse(rule) if isinstance(rule, str) else rule
    on_its_grid = [figure for figure in namesakes if wanted and figure.rule.grid == wanted.grid]
    return (on_its_grid or namesakes)[0]


def is_figure(name: str) -> bool:
    return _folded(name) in _index()


def suggestion(name: str) -> str:
    typed = _folded(name)
    close = difflib.get_close_matches(typed, _index(), n=1)
    close += [known for known in _index() if len(typed) > 2 and typed in known]
    if not close:
        return "`sheetlife patterns` lists the names"
    spellings = _spellings(_index()[close[0]][0])
    return f"did you mean {next(each for each in spellings if _folded(each) == close[0])!r}?"


def _figure(name: str, entry: dict[str, Any], rule: Rule) -> Figure:
    facts = dict(entry["behaviour"])
    kind = facts.pop("kind")
    credit = {key: entry[key] for key in ("discoverer", "year", "reconstructed") if key in entry}
    return Figure(name, entry["names"], rule, entry["rle"], kind, facts, **credit)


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
