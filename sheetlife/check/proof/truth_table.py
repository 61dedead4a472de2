"""Runs one cell's formula in every case at once: each pattern of its neighbourhood, with each
look of the dead cells, under each choice of rule.

The real evaluator does the work. Only the cells that it reads are made up, and noted.
"""

from collections.abc import Sequence
from functools import cached_property
from math import prod

import numpy as np

from sheetlife.check.claims import ALIVE, DEAD, OFF_BOARD, distinct
from sheetlife.check.proof.terms import Terms
from sheetlife.check.regions import Place
from sheetlife.formula.addresses import MAX_COLS, Cell
from sheetlife.formula.book import Fill
from sheetlife.formula.effort import spend
from sheetlife.formula.evaluation.batches.evaluating import evaluate
from sheetlife.formula.obstacles import Obstacle, UncomputableError
from sheetlife.formula.operands import Reference
from sheetlife.formula.syntax.tree import Ref, Value
from sheetlife.formula.values import EMPTY, Ints, Mask, Values
from sheetlife.messages import message

_MOST_EXTRAS = 40
_LARGEST_RANGE = 10_000
_A_CELL = 4_000
"""The work of making up one cell, in the units of `formula.effort`."""
_LONGEST_CHAIN = 32
"""Of helper cells, each read by the one before."""


class _FarAstrayError(Exception):
    """The formula reads too many other cells of the board to be run in every case."""


class _BlockedError(Exception):
    """Carries a failure out through the evaluator, which would otherwise act on it."""


class TruthTable:
    """Any cell of a board that is not in the neighbourhood is dead, unless it is one of `also`."""

    is_uniform = False

    def __init__(
        self,
        terms: Terms,
        fill: Fill,
        cell: Cell,
        also: Sequence[int] = (),
    ) -> None:
        self.terms = terms
        self.fill, self.cell = fill, cell
        self.book, self.formulas = terms.book, terms.book.calculation.formulas
        around = terms.neighbourhoods(np.array([cell.row]), np.array([cell.col]))
        self.neighbourhood: list[int] = around[:, 0].tolist()
        self._variables = [*self.neighbourhood, *also]
        looks = len(terms.dead) + (len(terms.dead) > 1)  # the last is a mixture
        self.shape = len(terms.claim.choices), looks, 2 ** len(self._variables)
        self._size = prod(self.shape)
        self._look, self._pattern = np.indices(self.shape[1:]).reshape(2, -1)  # under each rule

        self.seen: dict[Place, set[int]] = {}
        """For each formula cell that took part, the identities of the cells that it read."""
        self.fills: dict[Place, Fill] = {}
        self.extras: dict[int, Place] = {}
        """Cells of the board that were read though they are no neighbours."""
        self.of_other_boards: list[tuple[Place, Place]] = []
        """Which formula cell read which cell of another generation."""
        self.constants: list[Place] = []
        self.is_complete = True
        self._open: list[Place] = []
        self._columns: dict[Place, Values] = {}
        intersections = self.formulas.intersections
        try:
            self.results = self._formula(fill, cell).reshape(*self.shape)
        except _FarAstrayError:
            self.results, self.is_complete = Values.empty(self.shape), False
        except _BlockedError as blocked:
            raise blocked.args[0] from None
        self.depends_on_position = self.formulas.intersections != intersections
        self._columns.clear()

    @cached_property
    def patterns(self) -> Ints:
        """What the neighbours really hold: on a thin torus some are one cell, at an edge none."""
        patterns = np.arange(self.shape[2])
        bits = (self._state(it, patterns) << k for k, it in enumerate(self.neighbourhood))
        return sum(bits, np.zeros_like(patterns))

    @cached_property
    def gives_life(self) -> Mask:
        return self.terms.claim.after.notation.is_alive(self.results)

    @cached_property
    def gives_death(self) -> Mask:
        return self.terms.claim.after.notation.is_dead(self.results)

    @cached_property
    def wrong(self) -> Mask:
        expected = self.terms.truth[:, None, self.patterns]
        return ~np.where(expected, self.gives_life, self.gives_death)

    @property
    def cells_read(self) -> set[int]:
        """The identities that any of its formulas read."""
        return set().union(*self.seen.values())

    @property
    def dead_results(self) -> list[Value]:
        """What the formula gives for a dead cell."""
        return distinct(self.results[self.gives_death].distinct()[0])

    @property
    def for_nothing(self) -> tuple[Value, ...]:
        """What it gives for an empty neighbourhood, with each kind of dead value."""
        return tuple(self.results.item(0, nth, 0) for nth in range(len(self.terms.dead)))

    @property
    def is_right(self) -> bool:
        return not (self.extras or self.of_other_boards or self.wrong.any())

    @property
    def has_a_wrong_case(self) -> bool:
        return self.is_complete and bool(self.wrong.any())

    def of_a_part(self, fill: Fill, cell: Cell) -> Values:
        """What another formula gives in the same cases. It is empty if it cannot be computed."""
        try:
            return self._formula(fill, cell).reshape(*self.shape)
        except (_FarAstrayError, _BlockedError):
            return Values.empty(self.shape)

    def alive_in(self, pattern: int) -> list[int]:
        """The identities of the cells that are alive in a case."""
        variables = self._variables
        return [it for it in variables if it >= 0 and pattern >> variables.index(it) & 1]

    def extent(self, sheet: str) -> tuple[int, int]:
        own = self.terms.calculations[0].book
        boards = [(self.terms.sheet, self.terms.area), *self.terms.other_boards]
        ends = [own.sheet(sheet).extent, self.book.sheet(sheet).extent]
        ends += (area.last for name, area in boards if name == sheet)
        return max(end.row for end in ends), max(end.col for end in ends)

    def read(self, area: Reference, rows: Ints, cols: Ints, cases: Ints) -> Values:
        """As a `Source` of the evaluator: the members of its batch are the cases."""
        rows, cols = (a[..., :1] if (a == a[..., :1]).all() else a for a in (rows, cols))
        last_row, last_col = self.extent(area.sheet)
        there = (rows > 0) & (rows <= last_row) & (cols > 0) & (cols <= last_col)
        keys = (rows * (MAX_COLS + 1) + cols) * there
        if keys.shape[0] * keys.shape[1] > _LARGEST_RANGE:
            raise Obstacle("too-large", message("check.range_limit", limit=_LARGEST_RANGE))
        cells, which = np.unique(keys, return_inverse=True)
        table = Values.empty((len(cells), len(cases)))
        is_all = len(cases) == self._size and bool((np.diff(cases) == 1).all())
        for line, key in enumerate(cells.tolist()):
            if key:
                column = self._column(area.sheet, Cell(*divmod(key, MAX_COLS + 1)))
                table[line] = column if is_all else column.take(cases)
        if keys.shape[2] == 1:
            return table[which.reshape(keys.shape[:2])]
        return table.take(which.reshape(keys.shape) * len(cases) + np.arange(len(cases)))

    def _column(self, sheet: str, cell: Cell) -> Values:
        """A cell's value in every case."""
        place, address = (sheet, cell), (np.array(cell.row), np.array(cell.col))
        identity, is_border = (it.item() for it in self.terms.identities(sheet, *address))
        if identity != OFF_BOARD:
            self.seen[self._open[-1]].add(identity)
        if place not in self._columns:
            spend(_A_CELL + self._size)
            if identity != OFF_BOARD:
                self._columns[place] = self._board_cell(place, identity, bool(is_border))
            elif self.terms.is_on_another_board(sheet, *address):
                self.of_other_boards.append((self._open[-1], place))
                self._columns[place] = self._unrelated(False)
            elif (fill := self.book.sheet(sheet).fill_at(cell)) and self.terms.is_helper(fill):
                self._columns[place] = self._formula(fill, cell)
            else:
                self._columns[place] = self._constant(place)
        return self._columns[place]

    def _constant(self, place: Place) -> Values:
        self.constants.append(place)
        try:
            each = [calculation.cell(*place) for calculation in self.terms.calculations]
        except UncomputableError as error:
            raise _BlockedError(error) from None
        return Values.listing(each).rearranged(lambda it: it.repeat(len(self._look)))

    def _board_cell(self, place: Place, identity: int, is_border: bool) -> Values:
        if identity == DEAD:
            return Values.empty((self._size,))
        if identity in self._variables:
            return self._shown(self._state(identity, self._pattern), is_border)
        self.extras.setdefault(identity, place)
        return self._unrelated(is_border)

    def _shown(self, states: Ints, is_border: bool) -> Values:
        dead = self.terms.dead
        values = Values.listing([*(it[is_border] for it in dead), self.terms.alive])
        look = self._look
        if self.shape[1] > len(dead):  # the mixture differs by cell and by pattern
            mixed = np.bitwise_count(self._pattern * (2 * len(self._columns) + 37)) % len(dead)
            look = np.where(look < len(dead), look, mixed)
        shown = values.take(np.where(states, len(dead), look))
        return shown.rearranged(lambda it: np.tile(it, self.shape[0]))

    def _state(self, identity: int, patterns: Ints) -> Ints:
        if identity >= 0 and identity in self._variables:
            return np.asarray(patterns >> self._variables.index(identity) & 1, np.intp)
        return np.full_like(patterns, identity == ALIVE)

    def _unrelated(self, is_border: bool) -> Values:
        if len(self.extras) + len(self.of_other_boards) > _MOST_EXTRAS:
            raise _FarAstrayError
        return self._shown(np.zeros(len(self._pattern), np.intp), is_border)

    def _formula(self, fill: Fill, cell: Cell) -> Values:
        place = fill.sheet, cell
        try:
            if place in self._open:
                raise Obstacle.circular(self._open[self._open.index(place) :])
            if len(self._open) > _LONGEST_CHAIN:
                raise Obstacle("too-large", message("check.chain_limit", limit=_LONGEST_CHAIN))
            if any(self.terms.depends_on_a_board(it, fill) for it in self.book.assumed(fill)):
                raise Obstacle("unsure", message("check.steered_by_the_board"))
            self.seen.setdefault(place, set())
            self.fills.setdefault(place, fill)
            self._open.append(place)
            values = self._evaluated(fill, cell)
            self._open.pop()
            return values
        except Obstacle as obstacle:
            raise _BlockedError(
                UncomputableError(self.book.book.source, *place, obstacle)
            ) from None

    def _evaluated(self, fill: Fill, cell: Cell) -> Values:
        reads = self.book.needs(fill).reads
        if isinstance(fill.formula, Ref) and reads:  # most helpers are plain copies
            values = self._column(reads[0].sheet, reads[0].at(cell).first)
            return values.where(values.kind == EMPTY, 0.0)
        rows, cols = (np.full(self._size, line) for line in cell)
        return evaluate(fill.formula, self, fill.sheet, rows, cols, np.arange(len(rows)))
