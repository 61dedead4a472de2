"""Objects as Catagolue counts them: the smallest parts that do not touch or need each other."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, TypeAlias

from sheetlife import library
from sheetlife.fates.bodies import LONGEST_PERIOD, Body, Orbit, as_bodies
from sheetlife.life import Colony, PlaneColony, Rule, shapes
from sheetlife.life.apgcode import apgcode, places_in
from sheetlife.life.shapes import Shape
from sheetlife.messages import fill
from sheetlife.templates import ENGLISH, wording

ObjectKind: TypeAlias = Literal["still-life", "oscillator", "spaceship"]

_KINDS: dict[str, ObjectKind] = {"xs": "still-life", "xp": "oscillator", "xq": "spaceship"}

_Moment: TypeAlias = tuple[int, int]
"""A phase, and a cell that is alive in it."""


@dataclass(frozen=True)
class Tally:
    """How many there are of one object, which is known by its apgcode."""

    code: str
    count: int
    rule: Rule = field(repr=False)

    @property
    def kind(self) -> ObjectKind:
        return _KINDS[self.code[:2]]

    @property
    def period(self) -> int:
        return 1 if self.kind == "still-life" else int(self.code[2:].partition("_")[0])

    @property
    def name(self) -> str | None:
        """In English, if the library knows it."""
        return self.title(ENGLISH)

    def title(self, lang: str = ENGLISH) -> str | None:
        """Its name in this language, if the library knows it."""
        figure = library.figure_with(self.code, self.rule.grid)
        return figure.title(lang) if figure else None

    def counted(self, lang: str = ENGLISH) -> str:
        """Such as "4 beehives", or for an object with no name "2 still lifes xs9_31ego"."""
        if figure := library.figure_with(self.code, self.rule.grid):
            return figure.counted(self.count, lang)
        phrase = wording(lang, "patterns")["nameless"][self.kind]
        return fill(phrase, lang, count=self.count, code=self.code)

    def colony(self) -> Colony:
        """The object in a box with dead edges that just holds it."""
        return PlaneColony(self.rule, places_in(self.code)).on_board()


def tallies(counts: Mapping[str, int], rule: Rule) -> tuple[Tally, ...]:
    """The commonest first."""
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return tuple(Tally(code, count, rule) for code, count in ranked)


def count_objects(bodies: Iterable[Body]) -> Counter[str]:
    """By apgcode."""
    return Counter(code for body in bodies for code in codes_in(body.orbit))


@lru_cache(maxsize=512)
def codes_in(orbit: Orbit) -> list[str]:
    """The apgcode of each object in an orbit."""
    return [code_of(part.orbit) for part in parts_of(orbit)]


@lru_cache(maxsize=512)
def code_of(orbit: Orbit) -> str:
    """The apgcode of an orbit that is one object."""
    return apgcode(orbit.phases, bool(orbit.shift), orbit.rule.grid)


def parts_of(orbit: Orbit) -> list[Body]:
    """Each object, in its place and with its own period, which may be shorter."""
    islands, parts = _islands(orbit), list[list[Shape]]()
    while islands:
        island = islands.pop()
        if not (spoilt := _first_difference(island, orbit)):
            parts.append(island)
            continue
        # Whatever stands next to the cell that goes wrong is what held it right.
        phase, cell = spoilt
        around = {cell + way for way in [0, *shapes.ways(orbit.rule.grid, 1)]}
        helpers = [other for other in (*islands, *parts) if around & other[phase]]
        islands, parts = ([it for it in some if it not in helpers] for some in (islands, parts))
        islands.append([shapes.union(cells) for cells in zip(island, *helpers, strict=True)])
    longest = max(orbit.period, LONGEST_PERIOD)
    bodies, _ = as_bodies((part[0] for part in parts), orbit.rule, longest)
    return bodies


def _islands(orbit: Orbit) -> list[list[Shape]]:
    """The phases of each set of cells that touch, in one generation or from one to the next."""
    near, last = [0, *shapes.ways(orbit.rule.grid, 1)], orbit.period - 1

    def touching(moment: _Moment) -> list[_Moment]:
        phase, cell = moment
        before = (phase - 1, cell) if phase else (last, cell + orbit.shift)
        after = (phase + 1, cell) if phase < last else (0, cell - orbit.shift)
        return [(when, where + way) for when, where in {before, moment, after} for way in near]

    moments = [(phase, cell) for phase, shape in enumerate(orbit.phases) for cell in shape]
    islands = []
    for island in shapes.connected(moments, touching):
        phases: list[list[int]] = [[] for _ in orbit.phases]
        for phase, cell in island:
            phases[phase].append(cell)
        islands.append([frozenset(cells) for cells in phases])
    return islands


def _first_difference(phases: list[Shape], orbit: Orbit) -> _Moment | None:
    """A phase, and a cell whose next state is another when these cells are left alone."""
    following = [*phases[1:], shapes.moved(phases[0], orbit.shift)]
    for phase, (shape, after) in enumerate(zip(phases, following, strict=True)):
        if wrong := shapes.step(shape, orbit.rule) ^ after:
            return phase, min(wrong)
    return None
