"""Every generation of a colony whose fate is proved."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sheetlife.fates.bodies import Body
from sheetlife.life.fate import FateKind
from sheetlife.life.tiles import Ints


@dataclass(frozen=True)
class Future:
    """Bodies that never meet. Time counts from the moment of the proof."""

    bodies: Sequence[Body]
    gained: Sequence[Body] = ()
    """What the first body, an engine, makes in each period: placed as if it had just done so."""

    @property
    def kind(self) -> FateKind:
        if self.gained:
            return "growing"
        if any(body.orbit.shift for body in self.bodies):
            return "settled"
        return "periodic" if self.period > 1 else "stable" if self.bodies else "extinct"

    @property
    def period(self) -> int:
        """The engine's, or else that after which every body is back."""
        bodies = self.bodies[:1] if self.gained else self.bodies
        return math.lcm(*(body.orbit.period for body in bodies))

    def populations(self, times: Ints) -> Ints:
        """For a time that is past, what it would have been had things always been so."""
        total = np.zeros_like(times)
        alike = Counter((body.orbit, body.age % body.orbit.period) for body in self.bodies)
        for (orbit, age), count in alike.items():
            total += count * orbit.populations[(times + age) % orbit.period]
        for body in self.gained:
            total += self._copies_population(body, times)
        return total

    def places(self, time: int) -> Ints:
        """The live cells, as rows of (row, sheared column)."""
        bodies = list(self.bodies)
        for lap in range(1, time // self.period + 1) if self.gained else ():
            shift = lap * self.bodies[0].orbit.shift
            bodies += [body.later(-lap * self.period, shift) for body in self.gained]
        return np.concatenate([np.empty((0, 2), np.int64), *(it.places_at(time) for it in bodies)])

    def since(self, populations: Sequence[int]) -> int:
        """Given all the populations up to now: from which on they are as foretold."""
        foretold = self.populations(np.arange(1 - len(populations), 1))
        return int(np.flatnonzero(foretold != populations).max(initial=-1)) + 1

    def _copies_population(self, body: Body, times: Ints) -> Ints:
        """Each copy is a period older than the next, so their phases go round in a few copies."""
        copies, newest_age = np.divmod(times, self.period)
        rounds, more = np.divmod(copies, body.orbit.period)
        total = np.zeros_like(times)
        for older in range(body.orbit.period):
            phase = (body.age + newest_age + older * self.period) % body.orbit.period
            total += body.orbit.populations[phase] * (rounds + (older < more))
        return total
