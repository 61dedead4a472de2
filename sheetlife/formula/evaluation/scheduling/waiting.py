"""Which cell waits for which, and so why a cell has no value in the end."""

from collections import defaultdict

import numpy as np

from sheetlife.formula.addresses import Cell
from sheetlife.formula.evaluation.scheduling.progress import SheetProgress
from sheetlife.formula.obstacles import Failure, Interruption, Obstacle
from sheetlife.formula.values import Ints

_PLACE = (1 << 32) - 1


class Blocked(Interruption):
    """Some members read cells that have begun and not finished."""

    def __init__(self, unfinished: Ints, members: Ints) -> None:
        """`unfinished` has such cells' numbers and -1 for the others: (height, width, members)."""
        # The last in reading order is likely to finish last, and so to be waited for only once.
        last = np.broadcast_to(unfinished.max(axis=(0, 1)), members.shape)
        self.members = members[last >= 0]
        self._by_member = np.zeros(members.max() + 1, np.intp)
        self._by_member[self.members] = last[last >= 0]

    def blockers_of(self, members: Ints) -> Ints:
        """The cell that each of these members is to wait for."""
        return self._by_member[members]


class Waiting:
    """Which cell waits for which. A cell is known by its sheet's offset plus its place."""

    def __init__(self) -> None:
        self.sheets: list[SheetProgress] = []
        self.woken: dict[tuple[SheetProgress, int], list[int]] = defaultdict(list)
        """The places that may go on, by sheet and fill, in the order of waking."""
        self._blockers: dict[int, int] = {}
        self._waiters: dict[int, list[int]] = defaultdict(list)
        self._obstacles: dict[int, Obstacle] = {}
        self._failures: dict[int, Failure] = {}

    def hold(self, cells: SheetProgress, places: Ints, blockers: Ints) -> None:
        """Let each cell wait until its blocker has finished."""
        for waiter, blocker in zip(
            (places + cells.offset).tolist(), blockers.tolist(), strict=True
        ):
            self._blockers[waiter] = blocker
            self._waiters[blocker].append(waiter)

    def follow(self, cells: SheetProgress, places: Ints, anchor: int) -> None:
        """Note that the cells of an array wait or fail with its anchor."""
        numbers = (places + cells.offset).tolist()
        self._blockers.update(dict.fromkeys(numbers, int(anchor) + cells.offset))

    def fail(self, cells: SheetProgress, places: Ints, obstacle: Obstacle) -> None:
        """Note cells that will never finish."""
        self._obstacles.update(dict.fromkeys((places + cells.offset).tolist(), obstacle))

    def wake(self, cells: SheetProgress, places: Ints) -> None:
        """Let those go on that waited for these cells."""
        if not self._waiters:
            return
        for number in self._waiters.keys() & (places + cells.offset).tolist():
            for waiter in self._waiters.pop(number):
                owner, place = self.sheets[waiter >> 32], waiter & _PLACE
                self.woken[owner, owner.fill_numbers.item(place)].append(place)

    def release(self, cells: SheetProgress, places: Ints) -> None:
        """Forget that these cells wait, and that any wait for them."""
        for number in (places + cells.offset).tolist():
            self._waiters.pop(number, None)
            self._failures.pop(number, None)

    def failure(self, cells: SheetProgress, place: int) -> Failure:
        """The root of an unfinished cell's trouble, once there is nothing more to compute."""
        path: dict[int, None] = {}
        number = cells.offset + place
        while not (number in self._failures or number in self._obstacles or number in path):
            path[number] = None
            number = self._blockers[number]
        if number in path:
            steps = list(path)
            cycle = [self._address(step) for step in steps[steps.index(number) :]]
            failure = Failure(*cycle[0], Obstacle.circular(cycle))
        else:
            known = self._failures.get(number)
            failure = known or Failure(*self._address(number), self._obstacles[number])
        self._failures.update(dict.fromkeys(path, failure))
        return failure

    def is_circular(self, cells: SheetProgress, place: int) -> bool:
        """Whether an unfinished cell is on a circle of cells, or depends on one."""
        root = self.failure(cells, place)
        owner = next(other for other in self.sheets if other.sheet.name == root.sheet)
        return owner.offset + owner.sheet.place(root.cell) not in self._obstacles

    def _address(self, number: int) -> tuple[str, Cell]:
        cells = self.sheets[number >> 32]
        return cells.sheet.name, cells.cell(number & _PLACE)
