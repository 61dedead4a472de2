"""Which neighbour counts give birth and survival, and how people spell that."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from sheetlife.errors import InputError
from sheetlife.life.grid import GRIDS, SQUARE, Grid

_NAMED = {
    "LIFE": "B3/S23",
    "CONWAY": "B3/S23",
    "CONWAYSLIFE": "B3/S23",
    "ЖИЗНЬ": "B3/S23",
    "HIGHLIFE": "B36/S23",
    "SEEDS": "B2/S",
    "DAYNIGHT": "B3678/S34678",
    "DAYANDNIGHT": "B3678/S34678",
    "LIFEWITHOUTDEATH": "B3/S012345678",
    "MAZE": "B3/S12345",
    "HEX": "B2/S2H",
}

_ENDING = r"(?:/[CG]?2)?(?P<suffix>H?)"  # some programs add the number of states
_SPELLINGS = (
    re.compile(r"B(?P<birth>\d*)[/_]?S(?P<survival>\d*)" + _ENDING, re.ASCII),
    re.compile(r"S(?P<survival>\d*)[/_]?B(?P<birth>\d*)" + _ENDING, re.ASCII),
    re.compile(r"(?P<survival>\d*)/(?P<birth>\d*)" + _ENDING, re.ASCII),
)
_AS_TYPED = str.maketrans("ВСН\\", "BSH/")

# Golly's LifeHistory and LifeSuper run an ordinary rule, and colour the cells with more states.
_COLOURED = re.compile(r"(?:HISTORY|SUPER)$", re.IGNORECASE)

_NOT_SIMULATED = {
    r".*:.*": "names a universe too, and only a rule is wanted here",
    r"R\d+,.*": "is a Larger than Life rule, which counts more than the nearest neighbours",
    r"W\d+": "is one-dimensional",
    r"[^/]*/[^/]*/[CG]?\d+[HV]?|G\d+B.*": "is a Generations rule, with more than two states",
    r"BRIAN.?S?BRAIN|STARWARS|WIREWORLD|LANGTON.*|JVN.*": "has more than two states",
    r"[BS\d/]+V": "uses the von Neumann neighbourhood",
    r"[BS\d/]+L[EVIO]?": "is on a triangular grid",
    r"MAP.{6,}|[BS/\d]*\d-?[CEKAINYQJRTWZOMP][-/\dBSCEKAINYQJRTWZOMP]*H?": "is non-totalistic",
}
_LONGEST_SHOWN = 60


class Bounds(NamedTuple):
    """A rule as two ranges of neighbour counts: the workbook's NGV, VGV, NPZ and VPZ."""

    survival_from: float
    survival_to: float
    birth_from: float
    birth_to: float


@dataclass(frozen=True)
class Rule:
    birth: frozenset[int]
    survival: frozenset[int]
    grid: Grid = SQUARE

    def __post_init__(self) -> None:
        for count in self.birth | self.survival:
            if not 0 <= count <= self.grid.degree:
                raise InputError(
                    f"rule {self}: a {self.grid.name} cell has {self.grid.degree} neighbours, "
                    f"so it cannot count {count}"
                )

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `B3/S23`, `b3s23`, `S23/B3`, `23/3`, `B2/S2H` or a name such as `HighLife`."""
        spelling = _COLOURED.sub("", "".join(text.split())).upper()
        spelling = _NAMED.get(re.sub(r"\W", "", spelling), spelling).translate(_AS_TYPED)
        for form in _SPELLINGS:
            if match := form.fullmatch(spelling):
                grid = next(grid for grid in GRIDS.values() if grid.suffix == match["suffix"])
                return cls(_counts(match["birth"]), _counts(match["survival"]), grid)
        shown = text.strip()[:_LONGEST_SHOWN]
        for family, reason in _NOT_SIMULATED.items():
            if re.fullmatch(family, spelling[:_LONGEST_SHOWN]):
                raise InputError(f"rule {shown!r} cannot be used: it {reason}")
        raise InputError(f"rule {shown!r} is not understood: write it like B3/S23")

    @classmethod
    def from_bounds(cls, bounds: Bounds, grid: Grid = SQUARE) -> Self:
        counts = range(grid.degree + 1)
        return cls(
            frozenset(n for n in counts if bounds.birth_from <= n <= bounds.birth_to),
            frozenset(n for n in counts if bounds.survival_from <= n <= bounds.survival_to),
            grid,
        )

    @property
    def bounds(self) -> Bounds | None:
        """The four bounds that say the same, or None if a list has a gap, as in B36/S23."""
        bounds = Bounds(*_span(self.survival), *_span(self.birth))
        return bounds if self.from_bounds(bounds, self.grid) == self else None

    def lives(self, alive: bool, neighbours: int) -> bool:
        """Whether a cell is alive in the next generation."""
        return neighbours in (self.survival if alive else self.birth)

    @cached_property
    def table(self) -> NDArray[np.bool_]:
        """`lives` for whole arrays: index it by `[alive, neighbours]`."""
        counts = range(self.grid.degree + 1)
        return np.array([[self.lives(alive, n) for n in counts] for alive in (False, True)])

    def __str__(self) -> str:
        return f"B{_digits(self.birth)}/S{_digits(self.survival)}{self.grid.suffix}"


def colours_cells(spelling: str) -> bool:
    """Whether files under this rule have many states, of which the odd ones are alive."""
    return bool(_COLOURED.search(spelling.partition(":")[0].strip()))


def _counts(digits: str) -> frozenset[int]:
    return frozenset(map(int, digits))


def _digits(counts: frozenset[int]) -> str:
    return "".join(map(str, sorted(counts)))


def _span(counts: frozenset[int]) -> tuple[int, int]:
    """The least and the greatest; for no counts at all, a lower bound above the upper."""
    return min(counts, default=1), max(counts, default=0)


CONWAY = Rule.parse("B3/S23")
