"""Tells the boards from the helper grids, by what a typical cell of each does."""

from itertools import chain, islice

from sheetlife.check.discovery.grids import CountingGrid, counting_grids
from sheetlife.check.discovery.precedents import Tracer
from sheetlife.check.discovery.probing import Behaviour, Probe
from sheetlife.check.findings import Finding
from sheetlife.check.kinds import Cause
from sheetlife.check.proof.terms import require_provable
from sheetlife.check.referee.replay import circle_in
from sheetlife.check.regions import Region, lies_in, overlap
from sheetlife.check.unfolding import Unfolded
from sheetlife.formula.addresses import Cell
from sheetlife.life import Rule
from sheetlife.lifebook.cells import is_dead

_MOST_STATES = 4
"""A grid with more is a count."""
_CELLS_TO_A_MARK = 12


class BoardFinder:
    def __init__(self, book: Unfolded, rule: Rule) -> None:
        self.book, self.rule, self.tracer = book, rule, Tracer(book)
        self.likely: Behaviour | None = None
        """Of the last step that played a game. The next is probably a copy of it."""
        self.loose_ends: list[Finding] = []
        """Of grids that look like a next board, and cannot be taken for one."""
        self._halves: list[CountingGrid] = []
        self.grids = counting_grids(self.tracer)

    def boards(self) -> list[CountingGrid]:
        """In the order of the book."""
        order = self.book.book.sheet_names
        families: list[list[CountingGrid]] = []
        for grid in self.grids:
            require_provable(self.book.book.source, grid.area.shape)
            may_iterate = grid.counted == grid.region and self.book.book.iteration
            if overlap(grid.counted, grid.region) and not may_iterate:
                if circle := circle_in(self.book.calculation, grid.sheet, *grid.area.grid):
                    cause = Cause.of("wrong-generation/own", detail=circle)
                    self.loose_ends.append(Finding.over(cause, *grid.region))
                continue  # with no circle it is no game: each row may read the row above
            family = next((it for it in families if overlap(it[0].counted, grid.counted)), None)
            if family is None:
                families.append(family := [])
            family.append(grid)
        boards = list(chain(*map(self._boards_among, families)))
        if len(self._halves) < len(boards):
            boards = [board for board in boards if board not in self._halves]
            self.loose_ends += (Finding(Cause("unproved/part"), *it.region) for it in self._halves)
        boards.sort(key=lambda grid: (order.index(grid.sheet), grid.area))
        return boards

    def _boards_among(self, family: list[CountingGrid]) -> list[CountingGrid]:
        """Of the grids that depend on one board's windows, the one that is the next board.

        It is the first that follows the expected rule; or else the last that is no mere copy.
        """
        two_state: list[CountingGrid] = []
        last = family[0], Behaviour(gives=None, states=_MOST_STATES + 1)
        for grid in sorted(family, key=lambda grid: (grid.depth, -grid.area.shape[0])):
            behaviour = self.behaviour(grid, self.read_directly(grid))
            if behaviour.fits:
                return self._twins(grid, family)
            if not self._is_a_copy(grid, family, of=two_state):
                last = grid, behaviour
            two_state += [grid] if behaviour.gives else []
        grid, behaviour = last
        if not (behaviour.is_a_game or self._is_a_board(self.read_directly(grid))):
            return []
        if not behaviour.gives and behaviour.states <= _MOST_STATES:
            self.loose_ends.append(Finding(Cause("unproved/states"), *grid.region))
        rule = behaviour.rule
        if rule and behaviour.is_a_game and not (rule.birth and rule.survival):
            self._halves.append(grid)
        return [grid] if behaviour.gives else []

    def _twins(self, board: CountingGrid, family: list[CountingGrid]) -> list[CountingGrid]:
        """A next board, and any other that is made just as it is."""
        alike = (it for it in family if (it.depth, it.counted) == (board.depth, board.counted))
        return [it for it in alike if self.behaviour(it, self.read_directly(it)).fits]

    def _is_a_board(self, region: Region) -> bool:
        """Other sums over windows abound, as in a list of coordinates. Life has few states."""
        values, _ = self.book.calculation.attempt(region[0], *region[1].grid)
        marks = len(values[~is_dead(values)].distinct()[0])
        return marks <= min(_MOST_STATES, values.kind.size // _CELLS_TO_A_MARK + 1)

    def _is_a_copy(
        self, grid: CountingGrid, family: list[CountingGrid], of: list[CountingGrid]
    ) -> bool:
        kin = [grid.counted, *(other.region for other in family if other is not grid)]
        reads = self.tracer.nearby((grid.sheet, grid.cell))
        reads = [it for it in reads if any(lies_in(it, region) for region in kin)]
        return len(reads) == 1 and any(lies_in(reads[0], other.region) for other in of)

    def probe(self, grid: CountingGrid, before: Region) -> Probe:
        top, left, bottom, right = grid.area
        row, col = (
            min(max(grid.cell.row, top + 1), bottom - 1),
            min(max(grid.cell.col, left + 1), right - 1),
        )
        return Probe(self.book, before, grid.region, Cell(row, col), self.rule)

    def behaviour(self, grid: CountingGrid, before: Region) -> Behaviour:
        behaviour = self.probe(grid, before).behaviour(self.likely)
        self.likely = behaviour if behaviour.is_a_game else self.likely
        return behaviour

    def read_directly(self, grid: CountingGrid) -> Region:
        """The counted grid, or its original if the formulas look past it at that."""
        levels = islice(self.tracer.levels((grid.sheet, grid.cell)), grid.depth)
        read = set(chain(*levels))
        originals = [it for it in self.tracer.originals(grid.centre) if it in read]
        return grid.aligned(originals[-1] if originals else grid.centre)
