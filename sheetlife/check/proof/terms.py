"""The terms of a proof: which cells are its variables, and what the formulas must make of them."""

from functools import cached_property
from hashlib import blake2b
from itertools import chain

import numpy as np

from sheetlife.check.claims import DEAD, OFF_BOARD, Claim
from sheetlife.check.regions import shift_between
from sheetlife.check.unfolding import Read, Unfolded
from sheetlife.errors import LimitError
from sheetlife.formula.book import Fill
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


class Terms:
    """What the formulas of a claim may look at, and what they must make of it."""

    def __init__(self, book: Unfolded, claim: Claim) -> None:
        before, self.claim, self.book = claim.before, claim, book.changed(claim.switches)
        self.sheet, self.alive, self.dead = before.sheet, before.notation.alive, claim.dead
        self.area = before.layout.framed_area
        self.frame, self.is_border = frame_of(before.layout, claim.edges)
        own = before.region, (self.sheet, self.area)
        self.own_board = own[claim.has_border]
        self.other_boards = [it for it in claim.boards if it not in own]
        self.calculations = [it.calculation or self.book.calculation for it in claim.choices]
        """The values of the book under each choice of rule."""
        down, across = shift_between(claim.after.layout.area, before.layout.area)
        around = before.layout.neighbour_offsets() if claim.is_step else []
        self.offsets = [(down + row, across + col) for row, col in [(0, 0), *around]]
        """From a formula's cell to each of its neighbourhood. The first is its own earlier self."""
        self._helpers: dict[Fill, bool] = {}

    @cached_property
    def truth(self) -> Mask:
        """By choice of rule and by pattern, in which bit k is the k-th cell of a neighbourhood."""
        patterns = np.arange(2 ** len(self.offsets))
        cases = patterns & 1, np.bitwise_count(patterns >> 1)
        tables = (it.rule.table[cases] for it in self.claim.choices)
        return np.array([it if self.claim.is_step else patterns == 1 for it in tables])

    @cached_property
    def frame_digest(self) -> bytes:
        return blake2b(self.frame.tobytes() + self.is_border.tobytes()).digest()

    def neighbourhoods(self, rows: Ints, cols: Ints) -> Ints:
        """As identities, also past the edges: a column for each cell."""
        down, across = np.array(self.offsets).T
        return self._framed(rows + down[:, None], cols + across[:, None])[0]

    def identities(self, sheet: str, rows: Ints, cols: Ints) -> tuple[Ints, Mask]:
        """Of these cells, and whether each is in the border. A border that is no claim of its own
        is taken as the sheet has it."""
        identities, is_border = self._framed(rows, cols)
        is_off = (sheet != self.sheet) | (is_border & (not self.claim.has_border))
        return np.where(is_off, OFF_BOARD, identities), is_border & ~is_off

    def _framed(self, rows: Ints, cols: Ints) -> tuple[Ints, Mask]:
        height, width = self.frame.shape
        down, across = rows - self.area.top, cols - self.area.left
        inside = (down >= 0) & (down < height) & (across >= 0) & (across < width)
        places = (down * width + across) * inside
        identities = np.where(inside, self.frame.take(places), OFF_BOARD)
        return identities, self.is_border.take(places) & inside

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


def frame_of(layout: Layout, edges: Ints) -> tuple[Ints, Mask]:
    """A board and its border as they lie on a sheet: the identities, and which are the border's."""
    area, (rows, cols) = layout.framed_area, addresses(layout, margin=1)
    identities, is_border = np.full(area.shape, DEAD), np.ones(area.shape, bool)
    down, across = rows - area.top, cols - area.left
    identities[down, across] = edges
    is_border[down[1:-1, 1:-1], across[1:-1, 1:-1]] = False
    return identities, is_border
