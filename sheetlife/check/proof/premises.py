"""The terms of a proof: which cells are its variables, and what the formulas must make of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from sheetlife.check.unfolding import Read, Region, Unfolded
from sheetlife.errors import LimitError
from sheetlife.formula.addresses import Area
from sheetlife.formula.book import Fill
from sheetlife.formula.evaluation import Calculation
from sheetlife.formula.syntax.tree import Value, exact
from sheetlife.formula.values import Ints, Mask, Values
from sheetlife.layout import Layout
from sheetlife.life import Bounds, Rule
from sheetlife.lifebook.cells import is_dead
from sheetlife.messages import message

DEAD, ALIVE, OFF_BOARD = -1, -2, -3
"""In place of a cell's identity: always dead, always alive, and none of the proof's business."""

MAX_CELLS = 10_000_000


def require_provable(source: str, shape: tuple[int, int]) -> None:
    rows, cols = shape
    if rows * cols > MAX_CELLS:
        raise LimitError(
            message("check.too_large", source=source, rows=rows, cols=cols, limit=MAX_CELLS)
        )


class RuleChoice(NamedTuple):
    """The workbook with one choice of the four numbers, and the rule that it must then follow."""

    calculation: Calculation
    rule: Rule
    bounds: Bounds | None = None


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


def as_copied(dead: Sequence[DeadValue], copies: Sequence[Sequence[Value]]) -> list[DeadValue]:
    """With the copies that a border really makes: each of its formulas gives one for each."""
    pairs = (DeadValue(it.inside, copy[nth]) for nth, it in enumerate(dead) for copy in copies)
    return list({exact(pair): pair for pair in pairs}.values()) or list(dead)


def distinct(values: Iterable[Value]) -> list[Value]:
    """In their order. Python itself takes FALSE for 0, and TRUE for 1."""
    return list({exact(value): value for value in values}.values())


@dataclass(frozen=True, eq=False)
class Frame:
    """A board and its border as they lie on a sheet."""

    area: Area
    identities: Ints
    is_border: Mask

    @staticmethod
    def of(layout: Layout) -> "Frame":
        universe, area = layout.universe, layout.framed_area
        numbers = np.arange(1, universe.rows * universe.cols + 1).reshape(universe.shape)
        framed = universe.framed(numbers) - 1  # past a dead edge that leaves DEAD
        frame = Frame(area, np.full(area.shape, DEAD), np.ones(area.shape, bool))
        for row, identities in enumerate(framed, start=-1):
            left = layout.address(row, -1).col - area.left
            frame.identities[row + 1, left :: layout.span][: len(identities)] = identities
            if 0 <= row < universe.rows:
                frame.is_border[row + 1, left + layout.span :: layout.span][: universe.cols] = False
        return frame

    @cached_property
    def digest(self) -> bytes:
        """The same only for frames that are alike."""
        cells = self.identities.tobytes() + self.is_border.tobytes()
        return blake2b(str(self.area).encode() + cells).digest()

    def without_border(self) -> "Frame":
        """Whatever lies around the board is then taken as the sheet has it."""
        return Frame(
            self.area, np.where(self.is_border, OFF_BOARD, self.identities), self.is_border
        )

    def at(self, rows: Ints, cols: Ints) -> tuple[Ints, Mask]:
        """The identity of each of these cells, and whether it is in the border."""
        height, width = self.identities.shape
        down, across = rows - self.area.top, cols - self.area.left
        inside = (down >= 0) & (down < height) & (across >= 0) & (across < width)
        places = (down * width + across) * inside
        identities = np.where(inside, self.identities.take(places), OFF_BOARD)
        return identities, self.is_border.take(places) & inside


@dataclass(frozen=True, eq=False)
class Premises:
    """What formulas may look at."""

    book: Unfolded
    sheet: str
    frame: Frame
    other_boards: Sequence[Region]
    """The other generations, and the one that is being computed."""
    choices: Sequence[RuleChoice]
    """The book's own comes first."""
    dead: Sequence[DeadValue]
    alive: Value = 1.0
    _helpers: dict[Fill, bool] = field(default_factory=dict, init=False)

    def identities(self, sheet: str, rows: Ints, cols: Ints) -> tuple[Ints, Mask]:
        if sheet == self.sheet:
            return self.frame.at(rows, cols)
        return np.full(rows.shape, OFF_BOARD), np.zeros(rows.shape, bool)

    def is_on_another_board(self, sheet: str, rows: Ints, cols: Ints) -> Mask:
        found = np.zeros(rows.shape, bool)
        for name, (top, left, bottom, right) in self.other_boards:
            if name == sheet:
                found |= (top <= rows) & (rows <= bottom) & (left <= cols) & (cols <= right)
        return found

    def touches_a_board(self, read: Read, fill: Fill) -> bool:
        reach = read.reach(fill.rows, fill.cols)
        if read.sheet == self.sheet and reach.overlaps(frame := self.frame.area):
            top, left = max(reach.top - frame.top, 0), max(reach.left - frame.left, 0)
            rows = slice(top, reach.bottom - frame.top + 1)
            cols = slice(left, reach.right - frame.left + 1)
            if (self.frame.identities[rows, cols] != OFF_BOARD).any():
                return True
        return any(name == read.sheet and area.overlaps(reach) for name, area in self.other_boards)

    def depends_on_a_board(self, read: Read, fill: Fill) -> bool:
        if self.touches_a_board(read, fill):
            return True
        fills = self.book.fills_in(read.sheet, read.reach(fill.rows, fill.cols))
        return any(map(self.is_helper, fills))

    def is_helper(self, fill: Fill) -> bool:
        """Whether a formula off the board may depend on a board. Any other is just a value."""
        if fill not in self._helpers:
            reached, waiting = {fill}, [fill]
            while waiting:
                if self._helpers.get(each := waiting.pop()) or self._may_read_a_board(each):
                    self._helpers[fill] = True
                    return True
                new = {it for it in self.book.precedents(each) if self._helpers.get(it, True)}
                waiting += new - reached
                reached |= new
            self._helpers.update(dict.fromkeys(reached, False))
        return self._helpers[fill]

    def _may_read_a_board(self, fill: Fill) -> bool:
        needs = self.book.needs(fill)
        reads = (*needs.reads, *self.book.assumed(fill))
        return needs.reads_unnamed or any(self.touches_a_board(read, fill) for read in reads)


@dataclass(frozen=True, eq=False)
class Specification:
    """What each formula must compute, from a few cells of the board: its neighbourhood."""

    frame: Frame
    """Tells those cells' identities, also past the edges."""
    offsets: Sequence[tuple[int, int]]
    """From a formula's cell to each of them. The first is the cell's own earlier self."""
    truth: Mask
    """By choice of rule and by pattern, in which bit k is the k-th cell of the neighbourhood."""
    notation: Notation
    """Of the result."""

    @staticmethod
    def copy(premises: Premises, shift: tuple[int, int] = (0, 0)) -> "Specification":
        truth = np.tile([False, True], (len(premises.choices), 1))
        return Specification(premises.frame, [shift], truth, Notation(premises.alive))

    @staticmethod
    def step(
        premises: Premises, layout: Layout, shift: tuple[int, int] = (0, 0)
    ) -> "Specification":
        offsets = [(shift[0] + r, shift[1] + c) for r, c in [(0, 0), *layout.neighbour_offsets()]]
        patterns = np.arange(2 ** len(offsets))
        cases = patterns & 1, np.bitwise_count(patterns >> 1)
        truth = np.array([choice.rule.table[cases] for choice in premises.choices])
        return Specification(premises.frame, offsets, truth, Notation(premises.alive))

    def neighbourhoods(self, rows: Ints, cols: Ints) -> Ints:
        """As identities: a column for each cell."""
        down, across = np.array(self.offsets).T
        return self.frame.at(rows + down[:, None], cols + across[:, None])[0]
