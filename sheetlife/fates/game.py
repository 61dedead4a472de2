"""What came of playing a colony."""

from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from sheetlife.fates.motion import Spaceship
from sheetlife.fates.objects import Tally, tallies
from sheetlife.life import Colony, PlaneColony
from sheetlife.life.fate import FateKind
from sheetlife.life.tiles import Ints

MAX_POPULATIONS = 10_000_000


@dataclass(frozen=True, eq=False)
class Game(ABC):
    """What came of playing a colony: its fate, its populations, and what is left."""

    start: Colony | PlaneColony = field(repr=False)
    fate: FateKind
    since: int | None
    """The number of the first generation of the final state."""
    period: int | None
    generations: int
    """How many there were after the start."""
    spaceship: Spaceship | None
    """Set if the whole colony recurs in another place."""
    touched_edge: bool
    """Whether `stop_at_edge` is what ended the run."""
    _played: list[int] = field(repr=False)
    """The populations of the generations that were not skipped."""

    @cached_property
    def populations(self) -> list[int]:
        """From the start to the last; past ten million, only as far as it had to be played."""
        if self.generations > MAX_POPULATIONS or self.generations < len(self._played):
            return self._played[: self.generations + 1]
        skipped = np.arange(len(self._played), self.generations + 1)
        return [*self._played, *self._foretold(skipped).tolist()]

    @property
    def population(self) -> int:
        """Of the last generation."""
        return self.population_after(self.generations)

    def population_after(self, generations: int) -> int:
        """Of any generation up to the last, counted from the start."""
        if generations < len(self._played):
            return self._played[generations]
        return int(self._foretold(np.array([generations]))[0])

    @cached_property
    def objects(self) -> tuple[Tally, ...]:
        """What is left, the commonest first; of a growing colony, what it gains in each period."""
        return tallies(self._leftovers[0], self.start.rule)

    @property
    def other_cells(self) -> int:
        """How many cells that are left are in no object, such as those that lean on an edge."""
        return self._leftovers[1]

    @property
    @abstractmethod
    def last(self) -> Colony | PlaneColony:
        """The last generation."""

    @property
    @abstractmethod
    def _leftovers(self) -> tuple[Counter[str], int]:
        """The objects by their apgcodes, and the number of other cells."""

    @abstractmethod
    def _foretold(self, generations: Ints) -> Ints:
        """The populations of generations that were skipped."""
