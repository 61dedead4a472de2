"""Whether bodies will ever come near enough to affect each other, which is within two steps."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from sheetlife.fates.bodies import DIRECTIONS, Body
from sheetlife.life import Grid, shapes

Floats = NDArray[np.float64]

_OPPOSITE = np.roll(np.arange(len(DIRECTIONS)), len(DIRECTIONS) // 2)
_ROUNDING = 1e-6
"""Hulls are taken to be larger by this, so that rounding can only bring them together."""
_AT_ONCE = 64


class Hulls(NamedTuple):
    """Octagons, a row each: how far a side is out in its direction, and how fast it goes on."""

    sides: Floats
    speeds: Floats

    @classmethod
    def of(cls, bodies: Sequence[Body]) -> Self:
        """Each holds its body at all times."""
        motions = [(*shapes.place_of(it.origin), *it.orbit.velocity, it.age) for it in bodies]
        origins, velocities, ages = np.split(np.reshape(motions, (-1, 5)), [2, 4], axis=1)
        extents = np.reshape([body.orbit.extent for body in bodies], (-1, len(DIRECTIONS)))
        speeds = velocities @ DIRECTIONS.T
        return cls(extents + origins @ DIRECTIONS.T + speeds * ages, speeds)

    def some(self, which: slice | NDArray[np.intp]) -> "Hulls":
        return Hulls(self.sides[which], self.speeds[which])

    def joined(self) -> "Hulls":
        """One that holds them all."""
        return Hulls(self.sides.max(axis=0, keepdims=True), self.speeds.max(axis=0, keepdims=True))

    def near(self, others: "Hulls", grid: Grid) -> tuple[Floats, Floats]:
        """For each of these with each of those, the first and the last time to come at which they
        are near. If there is none, the last is before the first."""
        overlaps = self.sides[:, None] + others.sides[:, _OPPOSITE] + _two_steps(grid)
        gains = self.speeds[:, None] + others.speeds[:, _OPPOSITE]
        gains[np.abs(gains) < 1e-12] = 0
        # Near needs `overlap + gain * time >= 0` on every side.
        with np.errstate(divide="ignore"):
            turning = -overlaps / gains
        first = np.where(gains >= 0, turning, 0).max(axis=2, initial=0)
        last = np.where(gains < 0, turning, np.inf).min(axis=2)
        return first, np.where(first < np.inf, last, -1)

    def may_meet(self, others: "Hulls", grid: Grid) -> bool:
        first, last = self.near(others, grid)
        return bool((first <= last).any())


def contacts(bodies: Sequence[Body], grid: Grid) -> Iterator[tuple[Body, Body]]:
    """The pairs that will at some time be within two steps, if each keeps to its orbit."""
    if len(bodies) > _AT_ONCE:
        bodies = sorted(bodies, key=lambda body: (body.orbit.velocity, body.origin))
    hulls = Hulls.of(bodies)
    for start in range(0, len(bodies), _AT_ONCE):
        some, others = hulls.some(slice(start, start + _AT_ONCE)), np.arange(start, len(bodies))
        if len(others) > _AT_ONCE:  # most are far from all of these
            first, last = some.joined().near(hulls.some(others), grid)
            others = others[first[0] <= last[0]]
        first, last = some.near(hulls.some(others), grid)
        for row, col in np.argwhere(first <= last).tolist():
            one, other = bodies[start + row], bodies[others[col]]
            if start + row < others[col] and _touch(one, other, first[row, col], last[row, col]):
                yield one, other


def _touch(one: Body, other: Body, first: float, last: float) -> bool:
    """Goes through the times cell by cell. Those that fly together repeat themselves."""
    if last == math.inf:
        last = first + math.lcm(one.orbit.period, other.orbit.period) - 1
    near = [0, *shapes.ways(one.orbit.rule.grid, 2)]
    for time in range(math.floor(first), math.floor(last) + 1):
        few, many = sorted([one.at(time), other.at(time)], key=len)
        if not many.isdisjoint([cell + way for cell in few for way in near]):
            return True
    return False


@cache
def _two_steps(grid: Grid) -> Floats:
    reach: Floats = 2 * (np.array(grid.steps) @ DIRECTIONS.T).max(axis=0) + _ROUNDING
    return reach
