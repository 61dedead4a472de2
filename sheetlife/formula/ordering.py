"""Puts work in dependency order, with stacks of its own, so that a chain may be of any length."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

import numpy as np

from sheetlife.formula.addresses import Cell
from sheetlife.formula.book import Book, Fill
from sheetlife.formula.dependencies import Read
from sheetlife.formula.values import Ints, groups

Task = TypeVar("Task", bound=Hashable)
Place = tuple[str, Cell]

_WAITING, _OPEN = 2**30, 2**30 + 1
"""In place of a cell's level: not yet reached, and on the path that is being followed."""


class CycleError(Exception):
    def __init__(self, cells: Sequence[Place]) -> None:
        self.cells = cells


def knots(roots: Iterable[Task], needs: Callable[[Task], Iterable[Task]]) -> Iterator[list[Task]]:
    """Sets of tasks that all need each other, each after those that it needs (Tarjan)."""
    number: dict[Task, int] = {}
    lowest: dict[Task, int] = {}
    unplaced: list[Task] = []
    path: list[tuple[Task, Iterator[Task], int]] = []

    def enter(task: Task) -> None:
        number[task] = lowest[task] = len(number)
        path.append((task, iter(needs(task)), len(unplaced)))
        unplaced.append(task)

    for root in roots:
        if root not in number:
            enter(root)
        while path:
            task, others, start = path[-1]
            for other in others:
                if other not in number:
                    enter(other)
                    break
                if other in lowest:
                    lowest[task] = min(lowest[task], number[other])
            else:
                path.pop()
                if lowest[task] < number[task]:
                    lowest[path[-1][0]] = min(lowest[path[-1][0]], lowest[task])
                    continue
                knot, unplaced[start:] = unplaced[start:], []
                for member in knot:
                    del lowest[member]
                yield knot


def waves(book: Book, knot: Mapping[Fill, Sequence[Read]]) -> Iterator[tuple[Fill, Ints]]:
    """Untangles fills that read each other, or themselves: which cells to compute, in turn."""
    tangle = _Tangle(book, knot)
    batches = []
    for fill in knot:
        places = book.sheet(fill.sheet).index(fill.rows, fill.cols)
        for place in places.tolist():
            tangle.settle(fill.sheet, place)
        levels = tangle.levels[fill.sheet].take(places)
        batches += [(levels[cells[0]], fill, cells) for cells in groups(levels.astype(np.intp))]
    return ((fill, cells) for _, fill, cells in sorted(batches, key=lambda batch: batch[0]))


class _Tangle:
    """Gives each cell a level: one more than the highest of those that it reads."""

    def __init__(self, book: Book, knot: Mapping[Fill, Sequence[Read]]) -> None:
        self.book = book
        self.levels = {
            fill.sheet: np.zeros(book.sheet(fill.sheet).fill_numbers.shape, np.int32)
            for fill in knot
        }
        self.windows: dict[tuple[str, int], tuple[list[tuple[str, Ints]], int]] = {}
        for fill, reads in knot.items():
            windows = [(r.sheet, self._windows(r, fill)) for r in reads if r.sheet in self.levels]
            places = book.sheet(fill.sheet).index(fill.rows, fill.cols)
            self.levels[fill.sheet].put(places, _WAITING)
            for nth, place in enumerate(places.tolist()):
                self.windows[fill.sheet, place] = windows, nth

    def _windows(self, read: Read, fill: Fill) -> Ints:
        sheet, area = self.book.sheet(read.sheet), read.seen_from(fill.rows, fill.cols)
        down = (sheet.rows.searchsorted(row) for row in (area.top, area.bottom + 1))
        across = (sheet.cols.searchsorted(col) for col in (area.left, area.right + 1))
        return np.stack([np.broadcast_to(ends, fill.rows.shape) for ends in (*down, *across)], 1)

    def settle(self, sheet: str, place: int) -> None:
        path = [(sheet, place)] if self.levels[sheet].flat[place] == _WAITING else []
        while path:
            sheet, place = path[-1]
            self.levels[sheet].flat[place] = _OPEN
            level, highest = self._highest_read(sheet, place)
            if level == _OPEN:
                raise CycleError([self._address(*step) for step in path[path.index(highest) :]])
            if level == _WAITING:
                path.append(highest)
            else:
                self.levels[sheet].flat[place] = level + 1
                path.pop()

    def _highest_read(self, sheet: str, place: int) -> tuple[int, tuple[str, int]]:
        windows, nth = self.windows[sheet, place]
        highest, where = 0, (sheet, place)
        for other, bounds in windows:
            top, bottom, left, right = bounds[nth].tolist()
            levels = self.levels[other]
            window = levels[top:bottom, left:right]
            if window.size and window.max() > highest:
                down, across = divmod(int(window.argmax()), right - left)
                highest = window.item(down, across)
                where = other, (top + down) * levels[0].size + left + across
        return highest, where

    def _address(self, name: str, place: int) -> Place:
        sheet = self.book.sheet(name)
        down, across = divmod(place, len(sheet.cols))
        return name, Cell(int(sheet.rows[down]), int(sheet.cols[across]))
