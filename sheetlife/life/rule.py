"""Which neighbour counts give birth and survival, and how people spell that."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from sheetlife.errors import InputError
from sheetlife.life.arguments import require_kind, whole_number, wrong_argument
from sheetlife.life.grid import GRIDS, SQUARE, Grid, Offset
from sheetlife.messages import Message, message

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

_BIRTH, _SURVIVAL = r"(?P<birth>\d*)", r"(?P<survival>\d*)"
_STATES = "(?:/[CG]?2)?"  # some programs add their number
_SPELLINGS = [
    re.compile(form + "(?P<suffix>H?)", re.ASCII)
    for form in (
        f"B{_BIRTH}[/_]?S{_SURVIVAL}{_STATES}",
        f"S{_SURVIVAL}[/_]?B{_BIRTH}{_STATES}",
        # As in Golly, one letter tells both halves; with none, survival comes first.
        f"S?{_SURVIVAL}/B?{_BIRTH}{_STATES}",
        f"B?{_BIRTH}/S?{_SURVIVAL}{_STATES}",
        f"B{_BIRTH}(?P<survival>)",
        f"S{_SURVIVAL}(?P<birth>)",
    )
]
_SPACE_FOR_SLASH = re.compile(r"[BS][\d\s]*\d\s+\d[\d\s]*H?")
"""`B3 23` is not to be taken for B323."""
_AS_TYPED = str.maketrans("ВСН\\", "BSH/")

# Golly's LifeHistory and LifeSuper run an ordinary rule, and colour the cells with more states.
_COLOURED = re.compile(r"(?:HISTORY|SUPER)$", re.IGNORECASE)

_LONGEST_SHOWN = 60


class Bounds(NamedTuple):
    """A rule as two ranges of neighbour counts: the workbook's NGV, VGV, NPZ and VPZ."""

    survival_from: float
    survival_to: float
    birth_from: float
    birth_to: float


@dataclass(frozen=True, init=False)
class Rule:
    """The neighbour counts on which a dead cell is born and a live one survives.

    `Rule({3}, {2, 3})` and `Rule("B3/S23")` are the same rule, and `str` spells it so.
    """

    birth: frozenset[int]
    survival: frozenset[int]
    grid: Grid

    def __init__(
        self, birth: Iterable[int] | str, survival: Iterable[int] | None = None, grid: Grid = SQUARE
    ) -> None:
        if survival is None and isinstance(birth, str):
            birth, survival, grid = _read(birth)
        require_kind(grid, Grid, "grid")
        object.__setattr__(self, "birth", _counts(birth, "birth"))
        object.__setattr__(self, "survival", _counts(survival, "survival"))
        object.__setattr__(self, "grid", grid)
        for count in self.birth | self.survival:
            if not 0 <= count <= grid.degree:
                raise InputError(
                    message("life.square_count", rule=str(self), count=count)
                    if grid == SQUARE
                    else message("life.hexagonal_count", rule=str(self), count=count)
                )

    @classmethod
    def parse(cls, text: "str | Rule") -> Self:
        """Read `B3/S23`, `b3s23`, `23/3`, `B2`, `B2/S2H` or a name such as `HighLife`."""
        if isinstance(text, cls):
            return text
        if not isinstance(text, str):
            raise wrong_argument(text, "rule", message("life.a_rule"))
        return cls(text)

    @classmethod
    def from_bounds(cls, bounds: Bounds, grid: Grid = SQUARE) -> Self:
        """The rule of the counts that lie within the bounds."""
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

    @property
    def fills_emptiness(self) -> bool:
        """Whether a cell is born with no neighbours, so that an empty board comes to life."""
        return 0 in self.birth

    def is_too_fast(self, move: Offset, generations: int) -> bool:
        """Whether no finite colony can shift so far. False proves nothing.

        A cell is born only with enough live neighbours, so a colony's straight front, in any
        direction, gains no more than the last of those can lie behind it: c/2 in Life.
        """
        needed = min(self.birth, default=self.grid.degree)
        directions = np.array(list(product(range(-2, 3), repeat=2)))
        behind = np.sort(directions @ np.transpose(self.grid.steps))[:, -needed].clip(0)
        return needed > 0 and bool((directions @ move > generations * behind).any())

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


def _read(text: str) -> tuple[Iterable[int], Iterable[int], Grid]:
    """The counts of birth and of survival, and the grid, that a text spells."""
    spelling = _COLOURED.sub("", "".join(text.split())).upper()
    spelling = _NAMED.get(re.sub(r"\W", "", spelling), spelling).translate(_AS_TYPED)
    shown = text.strip()[:_LONGEST_SHOWN]
    if not _SPACE_FOR_SLASH.fullmatch(shown.upper().translate(_AS_TYPED)):
        for form in _SPELLINGS:
            if match := form.fullmatch(spelling):
                grid = next(grid for grid in GRIDS.values() if grid.suffix == match["suffix"])
                return map(int, match["birth"]), map(int, match["survival"]), grid
    for family, reason in _not_simulated().items():
        if re.fullmatch(family, spelling[:_LONGEST_SHOWN]):
            raise InputError(message("life.unusable_rule", rule=shown, reason=reason))
    raise InputError(message("life.unknown_rule", rule=shown))


def _not_simulated() -> dict[str, Message]:
    """How other families of rules are spelt, and why each cannot be played."""
    shapes = "CEKAINYQJRTWZOMP"
    return {
        r".*:.*": message("life.names_universe"),
        r"R\d+,.*": message("life.larger_than_life"),
        r"W\d+": message("life.one_dimensional"),
        r"[^/]*/[^/]*/[CG]?\d+[HV]?|G\d+B.*": message("life.generations_rule"),
        r"BRIAN.?S?BRAIN|STARWARS|WIREWORLD|LANGTON.*|JVN.*": message("life.many_states"),
        r"[BS\d/]+V": message("life.von_neumann"),
        r"[BS\d/]+L[EVIO]?": message("life.triangular"),
        rf"MAP.{{6,}}|[BS/\d]*\d-?[{shapes}][-/\dBS{shapes}]*H?": message("life.non_totalistic"),
    }


def _counts(counts: object, name: str) -> frozenset[int]:
    if isinstance(counts, str) or not isinstance(counts, Iterable):
        raise wrong_argument(counts, name, message("life.some_counts"))
    return frozenset(whole_number(count, name) for count in counts)


def _digits(counts: frozenset[int]) -> str:
    return "".join(map(str, sorted(counts)))


def _span(counts: frozenset[int]) -> tuple[int, int]:
    """The least and the greatest; for no counts at all, a lower bound above the upper."""
    return min(counts, default=1), max(counts, default=0)


CONWAY = Rule.parse("B3/S23")
