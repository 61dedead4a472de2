"""The terms of a proof: which cells are its variables, and what the formulas must make of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b
from itertools import chain

import numpy as np

from sheetlife.check.claims import DEAD, OFF_BOARD, Claim, DeadValue, Notation, RuleChoice
from sheetlife.check.regions import Region, shift_between
from sheetlife.check.unfolding import Read, Unfolded
from sheetlife.errors import LimitError
from sheetlife.formula.addresses import Area
from sheetlife.formula.book import Fill
from sheetlife.formula.evaluation import Calculation
from sheetlife.formula.syntax.tree import Value
from sheetlife.formula.values import Ints, Mask
from sheetlife.layout import Layout
from sheetlife.lifebook.cells import addresses
from sheetlife.messages import message

MAX_CELLS = 10_000_000


def require_provable(source: str, shape: tuple[int, int]) -> None:
    rows, cols = shape
    if rows * cols > MAX_CELLS:
        raise LimitError(
            message("check.too_large", source=source, rows=rows, cols=cols, limit=MAX_CELLS)
        )


@dataclass(frozen=True, eq=False)
class Frame:
    """A board and its border as they lie on a sheet."""

    area: Area
    identities: Ints
    is_border: Mask

    @staticmethod
    def of(layout: Layout, edges: Ints) -> "Frame":
        area, (rows, cols) = layout.framed_area, addresses(layout, margin=1)
        frame = Frame(area, np.full(area.shape, DEAD), np.ones(area.shape, bool))
        down, across = rows - area.top, cols - area.left
        frame.identities[down, across] = edges
        frame.is_border[down[1:-1, 1:-1], across[1:-1, 1:-1]] = False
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
    own_board: Region
    other_boards: Sequence[Region]
    """The other generations, and the one that is being computed."""
    choices: Sequence[RuleChoice]
    """The book's own comes first."""
    dead: Sequence[DeadValue]
    alive: Value = 1.0
    _helpers: dict[Fill, bool] = field(default_factory=dict, init=False)

    @property
    def calculations(self) -> list[Calculation]:
        """The values of the book under each choice of rule."""
        return [choice.calculation or self.book.calculation for choice in self.choices]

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
        seen = read.seen_from(fill.rows, fill.cols)
        for name, (top, left, bottom, right) in (self.own_board, *self.other_boards):
            is_level = (seen.top <= bottom) & (top <= seen.bottom) if name == read.sheet else False
            if np.any(is_level) and np.any(is_level & (seen.left <= right) & (left <= seen.right)):
                return True
        return False

    def depends_on_a_board(self, read: Read, fill: Fill) -> bool:
        fills = self.book.fills_read(read, fill)
        return self.touches_a_board(read, fill) or any(map(self.is_helper, fills))

    def is_helper(self, fill: Fill) -> bool:
        """Whether a formula off the board may depend on a board. Any other is just a value."""
        if fill not in self._helpers:
            reached, waiting = {fill}, [fill]
            while waiting:
                if self._helpers.get(each := waiting.pop()) or self._may_read_a_board(each):
                    self._helpers[fill] = True
                    return True
                read = (self.book.fills_read(it, each) for it in self.book.needs(each).reads)
                new = {it for it in chain(*read) if self._helpers.get(it, True)}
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

    def neighbourhoods(self, rows: Ints, cols: Ints) -> Ints:
        """As identities: a column for each cell."""
        down, across = np.array(self.offsets).T
        return self.frame.at(rows + down[:, None], cols + across[:, None])[0]


def terms_of(book: Unfolded, claim: Claim) -> tuple[Premises, Specification]:
    before, after = claim.before, claim.after
    frame = Frame.of(before.layout, claim.edges)
    down, across = shift_between(after.layout.area, before.layout.area)
    premises = Premises(
        book.changed(claim.switches),
        before.sheet,
        frame if claim.has_border else frame.without_border(),
        (before.sheet, frame.area) if claim.has_border else before.region,
        [it for it in claim.boards if it not in (before.region, (before.sheet, frame.area))],
        claim.choices,
        claim.dead,
        before.notation.alive,
    )
    around = before.layout.neighbour_offsets() if claim.is_step else []
    offsets = [(down + row, across + col) for row, col in [(0, 0), *around]]
    patterns = np.arange(2 ** len(offsets))
    cases = patterns & 1, np.bitwise_count(patterns >> 1)
    truth = [it.rule.table[cases] if claim.is_step else patterns == 1 for it in claim.choices]
    return premises, Specification(frame, offsets, np.array(truth), after.notation)
