"""Notices a colony that comes back as itself in another place: a spaceship."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from sheetlife.life.grid import Offset
from sheetlife.life.universe import Board, Universe


class Spaceship(NamedTuple):
    period: int
    down: int
    right: float
    """How far it flies in one period. Bricks can move by half a cell."""
    speed: str
    """Such as `c/4`, where c is one cell a generation."""


class MotionWatch:
    """Is shown each generation in turn, and compares it with generations 0, 1, 2, 4, 8 and so on.

    That finds a ship soon after it forms, and keeps only a logarithmic number of boards.
    """

    def __init__(self, universe: Universe) -> None:
        self.spaceship: Spaceship | None = None
        self._universe = universe
        self._generation = -1
        self._landmarks: dict[int, list[_Landmark]] = defaultdict(list)

    def see(self, board: Board, population: int) -> None:
        self._generation += 1
        if self.spaceship or not population:
            return
        is_landmark = self._generation.bit_count() <= 1
        if not is_landmark and population not in self._landmarks:
            return
        now = _Landmark(self._generation, board, board.sum(axis=1, dtype=np.uint8).tobytes())
        for earlier in reversed(self._landmarks[population]):
            if shift := _shift_between(earlier, now, self._universe):
                self.spaceship = self._described(shift, now.generation - earlier.generation)
                return
        if is_landmark:
            self._landmarks[population].append(now)

    def _described(self, shift: Offset, period: int) -> Spaceship:
        grid = self._universe.grid
        cells, generations = Fraction(grid.distance(*shift), period).as_integer_ratio()
        speed = f"{cells if cells > 1 else ''}c" + (f"/{generations}" if generations > 1 else "")
        down, right = shift
        across = right - grid.shear(down) + grid.indent(down)
        return Spaceship(period, down, int(across) if across.is_integer() else across, speed)


class _Landmark(NamedTuple):
    generation: int
    board: Board
    row_sums: bytes
    """Modulo 256. A shift only rotates them, which rules most boards out at once."""


def _shift_between(earlier: _Landmark, later: _Landmark, universe: Universe) -> Offset | None:
    """The shortest sheared shift that turns one board into the other, if they are not equal."""
    if later.row_sums not in earlier.row_sums * 2 or np.array_equal(earlier.board, later.board):
        return None
    grid = universe.grid
    rows, cols = np.nonzero(earlier.board)
    sheared = cols + grid.shear(rows)
    reach = later.generation - earlier.generation  # nothing outruns a cell a generation
    shifts = _candidates(earlier, later, (int(rows[0]), int(sheared[0])), universe)
    for down, right in sorted(shifts, key=lambda shift: grid.distance(*shift)):
        if grid.distance(down, right) > reach:
            break
        to_rows = rows + down
        to_cols = sheared + right - grid.shear(to_rows)
        wrapped = to_rows % universe.rows, to_cols % universe.cols
        stays_inside = universe.wraps or np.array_equal(wrapped, (to_rows, to_cols))
        if stays_inside and later.board[wrapped].all():
            return down, right
    return None


def _candidates(
    earlier: _Landmark, later: _Landmark, cell: Offset, universe: Universe
) -> Iterator[Offset]:
    """The shifts that take one live cell to a live cell, and the row sums to the row sums."""
    row, sheared = cell
    rows, cols = universe.shape
    twice, start = later.row_sums * 2, -1
    while 0 <= (start := twice.find(earlier.row_sums, start + 1)) < rows:
        to_cols = np.flatnonzero(later.board[(row + start) % rows]).tolist()
        for down in (start, start - rows):  # on a torus, either way round
            for col in to_cols:
                right = col + universe.grid.shear(row + down) - sheared
                yield from ((down, right + laps * cols) for laps in (-1, 0, 1))
