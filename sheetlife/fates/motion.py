"""Notices a colony that comes back as itself in another place: a spaceship."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from sheetlife.life.grid import Grid, Offset, speed_of
from sheetlife.life.universe import Board, Universe

_SAMPLE = 32
"""How many live cells try all the shifts at once, before the whole board tries those left."""


class Spaceship(NamedTuple):
    """How a colony flies: it is itself again, in another place, every `period` generations."""

    period: int
    down: int
    right: float
    """How far it flies in one period. Bricks can move by half a cell."""
    speed: str
    """Such as `c/4`, where c is one cell a generation."""

    @classmethod
    def moving(cls, shift: Offset, period: int, grid: Grid) -> Self:
        """The one that moves by a sheared offset in a period."""
        down, right = shift
        across = right - grid.shear(down) + grid.indent(down)
        speed = speed_of(grid.distance(*shift), period)
        return cls(period, down, int(across) if across.is_integer() else across, speed)


@dataclass(frozen=True, eq=False)
class _Sighting:
    """A generation. A shift only rotates its sums, which rules most boards out at once."""

    generation: int
    board: Board
    population: int
    grid: Grid

    @cached_property
    def row_sums(self) -> bytes:
        """Modulo 256, as are the column sums."""
        return bytes(self.board.sum(axis=1, dtype=np.uint8))

    @cached_property
    def column_sums(self) -> bytes:
        """From left to right as drawn, so bricks have one for every half cell."""
        period = self.grid.period
        sums = [self.board[first::period].sum(axis=0, dtype=np.uint8) for first in range(period)]
        return np.column_stack(sums).tobytes()


class MotionWatch:
    """Is shown each generation in turn, and compares it with a few earlier ones.

    As in Gosper's loop detection, those are the latest with each number of trailing zero bits.
    So a ship is seen within two periods of forming, and a logarithmic number of boards is kept.
    """

    def __init__(self, universe: Universe) -> None:
        self.spaceship: Spaceship | None = None
        self._universe = universe
        self._generation = -1
        self._may_crash = False
        self._landmarks: dict[int, _Sighting] = {}

    def see(self, board: Board, population: int) -> None:
        """Take the next generation into account."""
        self._generation += 1
        if self._may_crash:  # so it has to be seen again
            self.spaceship = None
        self._may_crash = bool(self.spaceship) and not self._universe.wraps and touches_edge(board)
        if self.spaceship or not population:
            return
        now = _Sighting(self._generation, board, population, self._universe.grid)
        for earlier in reversed(self._landmarks.values()):
            if earlier.population == population and (
                shift := _shift_between(earlier, now, self._universe)
            ):
                period = now.generation - earlier.generation
                self.spaceship = Spaceship.moving(shift, period, now.grid)
                self._may_crash = not self._universe.wraps and touches_edge(board)
                return
        lowest_bit = now.generation & -now.generation
        self._landmarks.pop(lowest_bit, None)  # so that the newest comes last
        self._landmarks[lowest_bit] = now


def touches_edge(board: Board) -> bool:
    """Whether a cell of the first or last row or column is alive."""
    return bool(board[0].any() or board[-1].any() or board[:, 0].any() or board[:, -1].any())


def _shift_between(earlier: _Sighting, later: _Sighting, universe: Universe) -> Offset | None:
    """The shortest sheared shift that turns one board into the other, if they are not equal."""
    if (
        later.row_sums not in earlier.row_sums * 2
        or later.column_sums not in earlier.column_sums * 2
        or np.array_equal(earlier.board, later.board)
    ):
        return None
    grid = universe.grid
    reach = later.generation - earlier.generation  # nothing outruns a cell a generation
    downs, rights = _candidates(earlier, later, reach)
    rows, cols = np.nonzero(earlier.board)

    def lands(cells: int | slice, down: NDArray[np.intp], right: NDArray[np.intp]) -> Board:
        to_rows = rows[cells] + down
        to_cols = cols[cells] + grid.shear(rows[cells]) + right - grid.shear(to_rows)
        at_rows, at_cols = to_rows % universe.rows, to_cols % universe.cols
        is_inside = universe.wraps or (at_rows == to_rows) & (at_cols == to_cols)
        return np.logical_and(is_inside, later.board[at_rows, at_cols])

    for cell in range(0, len(rows), len(rows) // _SAMPLE + 1):
        hits = lands(cell, downs, rights)
        downs, rights = downs[hits], rights[hits]
    for down, right in sorted(zip(downs, rights, strict=True), key=lambda by: grid.distance(*by)):
        if grid.distance(down, right) <= reach and lands(slice(None), down, right).all():
            return int(down), int(right)
    return None


def _candidates(
    earlier: _Sighting, later: _Sighting, reach: int
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The sheared shifts that take the sums to the sums: how far down, and how far right."""
    grid = earlier.grid
    downs, acrosses = np.meshgrid(
        _rotations(earlier.row_sums, later.row_sums, reach),
        _rotations(earlier.column_sums, later.column_sums, reach * grid.period),
    )
    cols, misfit = np.divmod(acrosses - downs % grid.period, grid.period)
    return downs[misfit == 0], (cols + grid.shear(downs))[misfit == 0]


def _rotations(earlier: bytes, later: bytes, reach: int) -> NDArray[np.intp]:
    """How far, either way round, one can be turned to give the other."""
    twice, size = later * 2, len(later)
    turns = range(min(reach, size), -min(reach, size) - 1, -1)
    return np.array([turn for turn in turns if twice.startswith(earlier, turn % size)], np.intp)
