"""Computes cells in the order in which they turn out to need each other, with no recursion.

A fill is tried as one batch. If it reads a fill that has not begun, it is put off until that has
had its turn. If it reads cells that have begun and not finished, as `=A1+1` filled down does, each
of its cells waits for one of them, and those that are woken together are a batch again. What still
waits at the end depends on a circle, or on a cell that cannot be computed.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.evaluation.batches.evaluating import (
    Postponed,
    outcomes,
    shares,
    whole_result,
)
from sheetlife.formula.evaluation.explicit import Formulas
from sheetlife.formula.evaluation.scheduling import spilling
from sheetlife.formula.evaluation.scheduling.progress import (
    BEGUN,
    UNTOUCHED,
    Computed,
    SheetProgress,
)
from sheetlife.formula.evaluation.scheduling.waiting import Blocked, Waiting
from sheetlife.formula.obstacles import Obstacle
from sheetlife.formula.operands import Reference, Split
from sheetlife.formula.syntax.tree import ArrayFormula, ErrorValue, Node, Range, Ref, walk
from sheetlife.formula.values import EMPTY, Ints, Mask, Values, most


class _Task(NamedTuple):
    cells: SheetProgress
    fill: int
    places: Ints | None = None
    """None for all of the fill that has not begun. Of an array formula, only its anchor."""
    delays: int = 0


class _Needs(Postponed):
    def __init__(self, cells: SheetProgress, places: Ints) -> None:
        self.cells, self.places = cells, places


class Scheduler:
    """The values of a workbook whose dynamic arrays keep their sizes. It is a `Source`."""

    is_uniform = True

    def __init__(
        self,
        formulas: Formulas,
        records: Sequence[Computed] = (),
        outdated: Sequence[Computed] = (),
    ) -> None:
        """`records` are results that hold. `outdated` ones only tell a good order to work in."""
        self.formulas, self.book = formulas, formulas.book
        self.records = list(records)
        self.waiting = Waiting()
        self.resizes: dict[tuple[str, Cell], Area] = {}
        """The dynamic arrays that need another area than they have, by anchor."""
        self.is_sweeping = False
        self._known: dict[str, list[Computed]] = defaultdict(list)
        for record in records:
            self._known[record.sheet.name].append(record)
        self._sheets: dict[str, SheetProgress] = {}
        self._outdated = list(outdated)
        self._stack: list[_Task] = []
        self._anchors: list[_Task] = []
        self._reads: list[tuple[str, Area]] = []
        self._turns = np.zeros(0, np.intp)

    def progress(self, name: str) -> SheetProgress:
        """A sheet's progress. Its dynamic arrays are queued, as they may spill over any cell."""
        if name not in self._sheets:
            sheet = self.book.sheet(name)
            cells = self._sheets[name] = SheetProgress(sheet, len(self._sheets))
            self.waiting.sheets.append(cells)
            for record in self._known.pop(name, ()):
                cells.finish(record.places_on(sheet), record.values)
            self._anchors += (_Task(cells, number) for number in sheet.spilling)
        return self._sheets[name]

    def settle(self, cells: SheetProgress, places: Ints) -> None:
        """Compute these cells, as far as they can be."""
        untouched = places[cells.states.take(places) == UNTOUCHED]
        self._begin(cells, untouched)
        if len(untouched) and self._outdated:
            self._retrace(cells.sheet.name)
        stack, woken = self._stack, self.waiting.woken
        while stack or woken or self._anchors:
            if stack and (stack[-1].places is None or not woken):
                self._run(stack.pop())
            elif woken:
                key = next(iter(woken))
                self._run(_Task(*key, np.array(sorted(woken.pop(key)))))
            else:
                self._run(self._anchors.pop())

    def extent(self, sheet: str) -> tuple[int, int]:
        return self.book.sheet(sheet).extent

    def read(self, area: Reference, rows: Ints, cols: Ints, members: Ints) -> Values:
        cells = self.progress(area.sheet)
        places = cells.sheet.index(rows, cols)
        if not self.is_sweeping:
            self._reads.append((area.sheet, area.reach))
        ahead = None if cells.turns is None else self._ahead(cells.turns.take(places), members)
        if cells.unfinished:
            states = cells.states.take(places)
            states = states if ahead is None else states * ~ahead
            if most(states):
                if (untouched := states == UNTOUCHED).any():
                    raise _Needs(cells, places[untouched])
                raise Blocked(np.where(states, places + cells.offset, -1), members)
        values = cells.values.take(places)
        return values if ahead is None else values.where(ahead, cells.previous.take(places))

    def _ahead(self, turns: Ints, members: Ints) -> Mask | None:
        """In a sweep: which of the cells that are read come no earlier than their reader."""
        if not self.is_sweeping:
            return None
        own = self._turns[members]
        if turns.shape[2] == 1 and len(own) > 1:
            behind = np.sort(turns, axis=None).searchsorted(own)
            if (behind != behind[0]).any():
                raise Split(behind)
            own = own[:1]
        ahead: Mask = turns >= own
        return ahead

    def _begin(self, cells: SheetProgress, places: Ints) -> None:
        if len(places):
            numbers = cells.sheet.numbers_among(cells.fill_numbers.take(places))
            self._stack += [_Task(cells, number) for number in reversed(numbers)]

    def _retrace(self, name: str) -> None:
        """Begin what a sheet needed before the changes, in the order that then proved right."""
        needed, others = {name}, []
        for record in reversed(self._outdated):
            if record.sheet.name in needed:
                needed.update(sheet for sheet, _ in record.reads)
                cells = self.progress(record.sheet.name)
                if record.fill in cells.sheet.fills:
                    self._stack.append(_Task(cells, record.fill))
            else:
                others.append(record)
        self._outdated = others[::-1]

    def _run(self, task: _Task) -> None:
        cells, number, places, _ = task
        fill = cells.sheet.fills[number]
        array = fill.formula if isinstance(fill.formula, ArrayFormula) else None
        whole_fill, is_spread = cells.sheet.places_of(number), fill.is_spread
        if places is None:
            places = whole_fill[cells.states.take(whole_fill) == UNTOUCHED]
            if not len(places):
                return
            cells.states[places] = BEGUN
        is_whole = len(places) == len(whole_fill)
        rows, cols = (fill.rows, fill.cols) if is_whole else cells.addresses(places)
        if array and is_spread:
            places = whole_fill[:1]
            rows, cols = np.array([array.anchor.row]), np.array([array.anchor.col])
        self._turns = places if cells.turns is None else cells.turns.take(places)
        try:
            formula = self.formulas.of_fill(fill)
        except Obstacle as obstacle:
            self.waiting.fail(cells, whole_fill if is_spread else places, obstacle)
            return
        compute = whole_result(formula, fill.area if is_spread and not fill.spills else None)
        members = np.arange(len(places))
        self._reads = []
        for part, outcome in outcomes(compute, self, fill.sheet, rows, cols, members):
            own = whole_fill if is_spread else places[part]
            if isinstance(outcome, _Needs):
                self._postpone(task._replace(places=places[part]), formula, outcome)
            elif isinstance(outcome, Blocked):
                self.waiting.hold(cells, places[part], outcome.blockers_of(part))
                self.waiting.follow(cells, own[1:] if is_spread else own[:0], places[0])
            elif isinstance(outcome, Obstacle):
                self._give_up(cells, own, outcome)
            elif isinstance(outcome, Values):
                self._place(cells, number, own, outcome)
            self._reads = []

    def _postpone(self, task: _Task, formula: Node, needs: _Needs) -> None:
        """A formula that is put off again begins all that it names, lest it be put off for each."""
        self._stack.append(task._replace(delays=task.delays + 1))
        if task.delays == 2 and task.places is not None:
            rows, cols = task.cells.addresses(task.places)
            for node in walk(formula):
                if isinstance(node, Ref | Range):
                    corners = (node,) if isinstance(node, Ref) else (node.first, node.last)
                    if name := self.book.find(corners[0].sheet or task.cells.sheet.name):
                        other = self.progress(name)
                        area = Reference.around(name, corners, rows, cols).reach
                        fills = other.sheet.fills_in(area)
                        self._stack += (_Task(other, number) for number in fills)
        self._begin(needs.cells, needs.places)

    def _give_up(self, cells: SheetProgress, places: Ints, obstacle: Obstacle) -> None:
        if obstacle.kind == "random" and self.formulas.surroundings.keeps_stored:
            stored = cells.sheet.stored.take(places)
            known = stored.kind != EMPTY
            if known.any():
                self._finish(cells, places[known], stored[known], is_stored=True)
            places = places[~known]
        self.waiting.fail(cells, places, obstacle)

    def _place(self, cells: SheetProgress, number: int, places: Ints, result: Values) -> None:
        fill = cells.sheet.fills[number]
        formula, is_spread = fill.formula, fill.is_spread
        if fill.spills and (is_spread or not result.is_single):
            try:
                result = self._spilled(cells, places[:1] if is_spread else places, result)
            except Obstacle as obstacle:
                self.waiting.fail(cells, places, obstacle)
                return
        if isinstance(formula, ArrayFormula) and is_spread:
            down, across = fill.rows - formula.anchor.row, fill.cols - formula.anchor.col
            self._finish(cells, places, shares(result, down, across, np.zeros(1, np.intp)))
        else:
            self._finish(cells, places, result[0, 0].broadcast(places.shape))

    def _spilled(self, cells: SheetProgress, anchors: Ints, result: Values) -> Values:
        name, blocked = cells.sheet.name, []
        for anchor in map(cells.cell, anchors.tolist()):
            wanted = spilling.wanted_area(anchor, result)
            self._reads.append((name, wanted))
            blocked.append(not spilling.is_free(self.book, cells.sheet, wanted))
            area = Area(*anchor, *anchor) if blocked[-1] else wanted
            if area != cells.sheet.spill_from(anchor):
                self.resizes[name, anchor] = area
            else:
                self.resizes.pop((name, anchor), None)
        return result.where(np.array([[blocked]]), ErrorValue.SPILL)

    def _finish(
        self, cells: SheetProgress, places: Ints, values: Values, *, is_stored: bool = False
    ) -> None:
        cells.finish(places, values)
        if not self.is_sweeping:
            fill, reads = cells.fill_numbers.item(places.item(0)), list(dict.fromkeys(self._reads))
            self.records.append(Computed(cells.sheet, fill, places, values, reads, is_stored))
        self.waiting.wake(cells, places)

    def settle_all(self, sheets: Iterable[str]) -> list[SheetProgress]:
        """Compute whole sheets."""
        progress = [self.progress(name) for name in sheets]
        for cells in progress:
            self.settle(cells, np.flatnonzero(cells.states))
        return progress
