"""Parts of a colony that, left alone, come back as themselves."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sheetlife.life import Rule, shapes
from sheetlife.life.shapes import Shape
from sheetlife.life.tiles import Ints

DIRECTIONS = np.array([(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)])
"""The sides of a hull. Each is four from its opposite."""

REACHES = 2, 12
"""How far apart the cells of a body are looked for. Some have phases that fall apart."""

LONGEST_PERIOD = 64
"""A longer one is found only if the colony's population shows it."""


@dataclass(frozen=True, eq=False)
class Orbit:
    """The phases that follow each other, and how far the first has moved when it is back."""

    phases: tuple[Shape, ...]
    shift: int
    rule: Rule

    @cached_property
    def period(self) -> int:
        return len(self.phases)

    @cached_property
    def velocity(self) -> tuple[float, float]:
        """Rows and sheared columns a generation."""
        down, right = shapes.place_of(self.shift)
        return down / self.period, right / self.period

    @cached_property
    def populations(self) -> Ints:
        return np.array([len(phase) for phase in self.phases])

    @cached_property
    def extent(self) -> NDArray[np.float64]:
        """How far it ever reaches in each of the `DIRECTIONS`, for one who moves along with it."""
        places = [
            shapes.places_of(phase) - np.multiply(self.velocity, age)
            for age, phase in enumerate(self.phases)
        ]
        extent: NDArray[np.float64] = (np.concatenate(places) @ DIRECTIONS.T).max(axis=0)
        return extent


class Body(NamedTuple):
    """An orbit in its place. Its time counts from now, when it is `age` generations old."""

    orbit: Orbit
    origin: int = 0
    age: int = 0

    def at(self, time: int) -> Shape:
        """Its cells, at a time that may be past."""
        laps, phase = divmod(self.age + time, self.orbit.period)
        return shapes.moved(self.orbit.phases[phase], self.origin + laps * self.orbit.shift)

    def places_at(self, time: int) -> Ints:
        """The same, as rows and columns, which have room for any distance."""
        laps, phase = divmod(self.age + time, self.orbit.period)
        flight = np.multiply(shapes.place_of(self.orbit.shift), laps)
        places: Ints = shapes.places_of(self.orbit.phases[phase]) + flight
        return places + shapes.place_of(self.origin)

    def later(self, generations: int, moved_by: int = 0) -> "Body":
        return Body(self.orbit, self.origin + moved_by, self.age + generations)


def bodies_in(shape: Shape, rule: Rule) -> tuple[list[Body], Shape]:
    """The clusters of cells that would come back if left alone, and all other cells."""
    bodies: list[Body] = []
    for reach in REACHES:
        found, shape = as_bodies(shapes.clusters(shape, rule.grid, reach), rule)
        bodies += found
    return bodies, shape


def as_bodies(
    clusters: Iterable[Shape], rule: Rule, longest: int = LONGEST_PERIOD
) -> tuple[list[Body], Shape]:
    """Those that come back, and the cells of those that do not."""
    bodies, restless = [], []
    for cluster in clusters:
        origin = min(cluster)
        if orbit := _orbit_of(shapes.moved(cluster, -origin), rule, longest):
            bodies.append(Body(orbit, origin))
        else:
            restless.append(cluster)
    return bodies, shapes.union(restless)


@lru_cache(maxsize=512)
def _orbit_of(start: Shape, rule: Rule, longest: int) -> Orbit | None:
    """None if the shape is not back within so many generations."""
    phases = [start]
    while len(phases) <= longest and (shape := shapes.step(phases[-1], rule)):
        if len(shape) == len(start):
            shift = min(shape) - min(start)
            if shape == shapes.moved(start, shift):
                return Orbit(tuple(phases), shift, rule)
        phases.append(shape)
    return None
