"""A game on the endless plane, where it ends when its future is proved."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from sheetlife.errors import LimitError
from sheetlife.fates import proof
from sheetlife.fates.future import Future
from sheetlife.fates.game import Game
from sheetlife.fates.lookout import STRIDE, Lookout, stride
from sheetlife.fates.motion import Spaceship
from sheetlife.fates.objects import count_objects
from sheetlife.feedback import Progress
from sheetlife.life import PlaneColony, shapes
from sheetlife.life.tiles import LEAP, Ints, Tiles
from sheetlife.messages import message

MAX_AREA = 50_000_000
"""The cells in the tiles that a colony may spread over."""

_LOOK_AHEAD = 3 * STRIDE
"""How far a game is played past its last generation, to see whether it had ended by then."""
_LONGEST_CYCLE_SHOWN = 100_000


class _Record:
    """Any generation that was played, from a few that are kept: the older, the further apart."""

    def __init__(self) -> None:
        self._kept: dict[int, tuple[int, Tiles]] = {}

    def keep(self, generation: int, tiles: Tiles) -> None:
        self._kept[generation & -generation] = generation, tiles

    def colony(self, generation: int) -> PlaneColony:
        reached, tiles = max(kept for kept in self._kept.values() if kept[0] <= generation)
        for done in range(reached, generation, LEAP):
            tiles, _ = tiles.leap(min(LEAP, generation - done))
        return PlaneColony(tiles.rule, tiles.cells())


@dataclass(frozen=True, eq=False)
class PlaneGame(Game):
    future: Future | None = field(repr=False)
    _record: _Record = field(repr=False)

    @property
    def proved_in(self) -> int:
        """How many generations after the start the future begins."""
        return len(self._played) - 1

    @cached_property
    def last(self) -> PlaneColony:
        time = self.generations - self.proved_in
        if self.future is None or (self.future.gained and time < 0):
            places = self._record.colony(self.generations).places
        elif self.future.gained and self.population > proof.MAX_CELLS:
            raise LimitError(message("life.too_many", cells=self.population, limit=proof.MAX_CELLS))
        else:
            places = self.future.places(time)
        return PlaneColony(self.start.rule, places, self.start.generation + self.generations)

    @cached_property
    def _leftovers(self) -> tuple[Counter[str], int]:
        return count_objects(self.future.gained or self.future.bodies if self.future else []), 0

    def _foretold(self, generations: Ints) -> Ints:
        assert self.future
        return self.future.populations(generations - self.proved_in)


def play_on_plane(
    start: PlaneColony,
    last: float,
    to_the_end: bool,
    is_late: Callable[[], bool],
    progress: Progress,
) -> PlaneGame:
    """Up to generation `last`. Once the future is proved, the rest is skipped."""
    tiles, record = Tiles.of([start.places], start.rule), _Record()
    lookout, future = Lookout(start.population), None
    record.keep(0, tiles)
    while not (future or lookout.generation >= last + _LOOK_AHEAD):
        if tiles.area > MAX_AREA or is_late():
            break
        tiles, populations = stride(tiles)
        record.keep(lookout.generation + STRIDE, tiles)
        future = lookout.see(populations[0], tiles)
        if last < np.inf:
            progress(min(lookout.generation, int(last)), int(last))

    played = lookout.populations
    if future and (since := _since(future, played, record)) <= last:
        cycle = future.period if future.bodies and future.period <= _LONGEST_CYCLE_SHOWN else 0
        generations = int(min(since + cycle, last) if to_the_end else last)
        fate = future.kind, start.generation + since, future.period
        return PlaneGame(start, *fate, generations, _flight(future), False, played, future, record)
    generations = int(min(lookout.generation, last))
    return PlaneGame(start, "undecided", None, None, generations, None, False, played, None, record)


def _since(future: Future, populations: list[int], record: _Record) -> int:
    """The cells may still change for a while after their number has stopped doing so."""
    since, now = future.since(populations), len(populations) - 1
    if future.gained:
        return since
    history = record.colony(since).history()
    for generation, colony in zip(range(since, now), history, strict=False):
        foretold = shapes.union(body.at(generation - now) for body in future.bodies)
        if shapes.shape_of(colony.places) != foretold:
            since = generation + 1
    return since


def _flight(future: Future) -> Spaceship | None:
    """Of the whole colony, if it flies as one."""
    if future.kind != "settled" or len({body.orbit.velocity for body in future.bodies}) > 1:
        return None
    orbit = future.bodies[0].orbit
    shift = shapes.place_of(orbit.shift * (future.period // orbit.period))
    return Spaceship.moving(shift, future.period, orbit.rule.grid)
