"""What a finder proposes: that one range follows from another. Nothing here is known to be true."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from sheetlife.check.regions import Region, spelled
from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.evaluation import Calculation
from sheetlife.formula.syntax.tree import Value, exact
from sheetlife.formula.values import Ints, Mask, Values
from sheetlife.layout import Layout
from sheetlife.life import CONWAY, Bounds, Rule, Universe
from sheetlife.lifebook.cells import addresses, is_dead

DEAD, ALIVE, OFF_BOARD = -1, -2, -3
"""In place of a cell's identity: always dead, always alive, and none of the proof's business."""

Switches: TypeAlias = tuple[tuple[str, Area, Value], ...]
"""Cells, and what is typed into them."""

_Plain = TypeVar("_Plain", bound=Hashable)


def distinct(values: Iterable[_Plain]) -> list[_Plain]:
    """In their order. Python itself takes FALSE for 0, and TRUE for 1."""
    return list({exact(value): value for value in values}.values())


def edges_of(shape: tuple[int, int], wraps_down: bool, wraps_across: bool) -> Ints:
    """The identities of a board's cells, inside a ring of what lies past each edge."""
    edges = np.pad(np.arange(shape[0] * shape[1]).reshape(shape), 1, "wrap")
    if not wraps_down:
        edges[[0, -1]] = DEAD
    if not wraps_across:
        edges[:, [0, -1]] = DEAD
    return edges


class Notation(NamedTuple):
    """How a board shows its cells. Whatever looks blank, 0 or FALSE is dead too."""

    alive: Value = 1.0
    dead: tuple[Value, ...] = ()

    def is_alive(self, values: Values) -> Mask:
        return values.holds(self.alive)

    def is_dead(self, values: Values) -> Mask:
        return reduce(np.logical_or, map(values.holds, self.dead), is_dead(values))


class DeadValue(NamedTuple):
    """What a dead cell holds, and what a border's copy of it holds."""

    inside: Value
    copied: Value


def dead_values(values: Iterable[Value]) -> list[DeadValue]:
    """With the plain copy of each: an empty cell is copied as 0."""
    return [DeadValue(dead, 0.0 if dead is None else dead) for dead in distinct(values)]


class RuleChoice(NamedTuple):
    """A rule to follow. If it takes other numbers on `settings`: those, and the book with them."""

    rule: Rule
    bounds: Bounds | None = None
    calculation: Calculation | None = None


@dataclass(frozen=True)
class Site:
    """Where a board lies, and how it shows its cells."""

    sheet: str
    layout: Layout
    notation: Notation = Notation()  # noqa: RUF009 (a tuple)

    @staticmethod
    def of(region: Region, notation: Notation, rule: Rule = CONWAY) -> "Site":
        (sheet, area), span = region, rule.grid.period
        universe = Universe(area.shape[0], max(area.shape[1] // span, 1), rule, "dead")
        return Site(sheet, Layout(universe, Cell(area.top, area.left - span + 1)), notation)

    @property
    def region(self) -> Region:
        return self.sheet, self.layout.area

    @cached_property
    def cells(self) -> tuple[Ints, Ints]:
        """The sheet's row and column for each cell of the board."""
        return addresses(self.layout)

    def __str__(self) -> str:
        return spelled(*self.region)


@dataclass(frozen=True, eq=False)
class Claim:
    """That `after` is the next generation of `before`, or that away from its edges; or is its
    copy, the copy that a reset makes of a seed, or the border that copies its far edges."""

    relation: Literal["step", "inside", "copy", "seed", "border"]
    before: Site
    after: Site
    edges: Ints
    """As `edges_of` gives them."""
    choices: Sequence[RuleChoice]
    """The book's own comes first."""
    generation: int = 0
    boards: Sequence[Region] = ()
    """All the generations. A formula may read none of them but `before`."""
    dead: Sequence[DeadValue] = (DeadValue(0.0, 0.0),)
    """The looks of a dead cell on `before`, unless an earlier claim tells them."""
    switches: Switches = ()
    has_border: bool = False
    """Whether the border of `before` is a claim of its own, and so is taken as right here."""
    counted: Region | None = None
    """The grid whose neighbours the formulas seem to count: `before`, or a copy of it."""
    played: Rule | None = None
    """The rule that they seem to follow."""
    halves: Callable[[], tuple["Claim", "Claim"]] | None = None
    """Where they count on a copy: that copy and the step from it, to tell which is wrong."""

    @property
    def rule(self) -> Rule:
        return self.choices[0].rule

    @property
    def is_step(self) -> bool:
        return self.relation in ("step", "inside")

    @cached_property
    def cells(self) -> tuple[Ints, Ints]:
        """The rows and columns on the sheet of `after` that it speaks of."""
        rows, cols = addresses(self.after.layout, margin=1)
        return self.part_of(rows), self.part_of(cols)

    def part_of(self, framed: NDArray[Any]) -> NDArray[Any]:
        """What it speaks of, out of a board with its ring."""
        if self.relation != "border":
            return framed[2:-2, 2:-2] if self.relation == "inside" else framed[1:-1, 1:-1]
        is_copy: Mask = self.edges != DEAD
        is_copy[1:-1, 1:-1] = False
        return framed[is_copy]


@dataclass(frozen=True)
class Game:
    """Claims in the order of play."""

    start: Site | None
    """None if the last board leads back to the first, so that the book must iterate."""
    claims: Sequence[Claim]
    is_ours: bool = False
    """Whether the layout lays down the marks and the edges, so that no other reading is fair."""
    is_given: bool = False
    """Whether the user has named its ranges, and with them its edges."""
    blanks: Sequence[Value] = ()
    """What a dead cell of the start may hold, besides what it holds now."""
    renamed: Sequence[str] = ()
    """Sheets that formulas may ask for in vain, since their new names are a fault already."""
