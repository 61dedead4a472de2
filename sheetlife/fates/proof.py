"""Tries to prove that a colony on the plane will go on for ever as it does now."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

import numpy as np

from sheetlife.fates.bodies import DIRECTIONS, Body, Orbit, as_bodies, bodies_in
from sheetlife.fates.contacts import Hulls, contacts
from sheetlife.fates.future import Future
from sheetlife.life import PlaneColony, Rule, shapes
from sheetlife.life.shapes import Shape

MAX_CELLS = 1_000_000
"""In the colony, and in all the generations of a period that is looked through for an engine."""

_MULTIPLES = 1, 2, 3, 4
"""A population may repeat several times in a period, as when a ship is mirrored halfway."""
_MOST_LAPS = 40


def prove(colony: PlaneColony, hint: int) -> Future | None:
    """None if it will not, or that cannot be shown. `hint` is the period of its population."""
    if colony.population > MAX_CELLS:
        return None
    bodies, rest, collide = _parted(shapes.shape_of(colony.places), colony.rule)
    if not rest:
        return None if collide else Future(bodies)
    history = (shapes.shape_of(later.places) for later in colony.history())
    generations: list[Shape] = []
    for period in (hint * times for times in _MULTIPLES):
        if period * colony.population > MAX_CELLS:
            break
        generations += islice(history, period + 1 - len(generations))
        _, rest_again, _ = _parted(generations[-1], colony.rule)
        shift = min(rest_again, default=0) - min(rest)
        if rest_again == shapes.moved(rest, shift):
            return _with_engine(generations, shift, bodies, colony.rule)
    return None


def _parted(shape: Shape, rule: Rule) -> tuple[list[Body], Shape, bool]:
    """The bodies, the other cells, and whether any bodies are going to meet.

    Neighbours that keep together, as the blinkers of a traffic light do, are taken as one body.
    """
    bodies, rest = bodies_in(shape, rule)
    while True:
        pairs = list(contacts(bodies, rule.grid))
        companions = defaultdict(list)
        for one, other in pairs:
            if one.orbit.velocity == other.orbit.velocity:
                companions[one].append(other)
                companions[other].append(one)
        if not companions:
            return bodies, rest, bool(pairs)
        groups = shapes.connected(companions, companions.__getitem__)
        merged, restless = as_bodies((_cells(list(group), 0) for group in groups), rule)
        bodies = [*merged, *(body for body in bodies if body not in companions)]
        rest |= restless


def _with_engine(
    generations: list[Shape], shift: int, bodies: list[Body], rule: Rule
) -> Future | None:
    """The engine is all that is not a body, with every body that it or another will ever touch."""
    while True:
        *phases, last = [shape - _cells(bodies, time) for time, shape in enumerate(generations)]
        if not all(phases):
            return None
        engine = Body(Orbit(tuple(phases), shift, rule))
        touched = {body for pair in contacts([engine, *bodies], rule.grid) for body in pair}
        if not touched:
            break
        bodies = [body for body in bodies if body not in touched]
    last = shapes.moved(last, -shift)
    gained, rest, _ = _parted(last - phases[0], rule)
    if phases[0] <= last and not rest and (not gained or _keep_apart(engine, gained, bodies)):
        return Future([engine, *bodies], gained)
    return None


def _keep_apart(engine: Body, gained: list[Body], others: list[Body]) -> bool:
    """Whether all the copies that an engine will ever make stay clear of everything.

    It is watched from the engine, a period at a time, until hulls can speak for all later periods.
    """
    period, shift, grid = engine.orbit.period, engine.orbit.shift, engine.orbit.rule.grid
    newest, engine_speeds = Hulls.of(gained), np.array(engine.orbit.velocity) @ DIRECTIONS.T
    # Copies that are yet to be made will lie between the newest and the engine.
    unmade = Hulls(newest.sides, np.maximum(newest.speeds, engine_speeds))
    copies: list[Body] = []
    for _ in range(_MOST_LAPS):
        others = [body.later(period, -shift) for body in others]
        copies = [*(body.later(period, -shift) for body in copies), *gained]
        if any(contacts([engine, *copies, *others], grid)):
            return False
        # Seen from the newest, ever older ones lie ever further out.
        oldest = Hulls.of(copies[: len(gained)])
        older = Hulls(np.where(oldest.speeds > engine_speeds, np.inf, oldest.sides), oldest.speeds)
        if not (older.may_meet(newest, grid) or unmade.may_meet(Hulls.of(others), grid)):
            return True
    return False


def _cells(bodies: Sequence[Body], time: int) -> Shape:
    return shapes.union(body.at(time) for body in bodies)
