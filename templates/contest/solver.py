# Finds a predecessor by narrowing, for each cell, the set of 3x3 windows that lead to it.
# The cell (r, c) is in the same slot of every window, so windows side by side are compared by
# forgetting the three slots that they do not share.

import random

from boards import Fillings, around, lasts

WINDOW = Fillings(9)


class TooHardError(Exception):
    """The search has met more dead ends than it was allowed."""


def slot(row, col):
    return row % 3 * 3 + col % 3


class Search:
    def __init__(self, target):
        rows, cols = len(target), len(target[0])
        cells = [(r, c) for r in range(rows) for c in range(cols)]
        self.cols, self.windows, self.sides = cols, [], []
        self.centres = [WINDOW.alive_in[slot(*cell)] for cell in cells]
        self.blame = [1.0] * len(cells)
        for r, c in cells:
            neighbours = [slot(*cell) for cell in around(r, c, rows, cols)]
            self.windows.append(WINDOW.leading_to(target[r][c], slot(r, c), neighbours))
            self.sides.append(
                [
                    ((r + dr) * cols + c + dc, self.far_side(r, c, dr, dc))
                    for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0))
                    if 0 <= r + dr < rows and 0 <= c + dc < cols
                ]
            )

    @staticmethod
    def far_side(r, c, dr, dc):
        return [slot(r - dr + k * dc, c - dc + k * dr) for k in (-1, 0, 1)]

    def narrowed(self, windows, changed):
        """The windows without those that fit none beside them, or None if a cell has none left."""
        for cell in changed:
            for other, unshared in self.sides[cell]:
                fitting = windows[cell]
                for each in unshared:
                    fitting = WINDOW.forget(fitting, each)
                fitting &= windows[other]
                if not fitting:
                    self.blame[cell] += 1
                    self.blame[other] += 1
                    return None
                if fitting != windows[other]:
                    windows[other] = fitting
                    changed.append(other)
        return windows

    def solve(self, windows):
        """Decides first the cells that have few windows left, and have often been in the way."""
        if windows is None:
            self.dead_ends -= 1
            if self.dead_ends < 0:
                raise TooHardError
            return None
        undecided = [n for n, w in enumerate(windows) if 0 != w & self.centres[n] != w]
        if not undecided:
            states = [int(w & centre != 0) for w, centre in zip(windows, self.centres)]
            return [states[n : n + self.cols] for n in range(0, len(states), self.cols)]
        cell = min(undecided, key=lambda n: bin(windows[n]).count("1") / self.blame[n])
        alive = windows[cell] & self.centres[cell]
        for half in sorted([windows[cell] ^ alive, alive], key=lambda w: -bin(w).count("1")):
            board = self.solve(self.narrowed([*windows[:cell], half, *windows[cell + 1 :]], [cell]))
            if board:
                return board
        return None


def predecessor(target, tries=1000):
    """A predecessor, or None. Each try starts afresh, may take longer, and knows the blame."""
    search = Search(target)
    windows = search.narrowed(search.windows, list(range(len(search.windows))))
    for attempt in range(tries):
        search.dead_ends = 30 * 1.3**attempt
        try:
            return search.solve(windows)
        except TooHardError:
            pass
    raise TooHardError


def orphan(rows, cols, steps):
    """With dead edges orphans are common, so random boards soon give one that lives long enough."""
    rng = random.Random(0)
    while True:
        density = rng.uniform(0.2, 0.8)
        board = [[int(rng.random() < density) for _ in range(cols)] for _ in range(rows)]
        try:
            if lasts(board, steps) and predecessor(board, tries=3) is None:
                return board
        except TooHardError:
            pass
