"""Plays a batch of soups side by side, each to its proved end."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from sheetlife.fates.future import Future
from sheetlife.fates.lookout import Lookout, stride
from sheetlife.fates.objects import count_objects
from sheetlife.life import PlaneColony, Rule, soups
from sheetlife.life.plane import places_on
from sheetlife.life.symmetry import Symmetry, leaders
from sheetlife.life.tiles import SIDE, Tiles

MAX_GENERATIONS = 40_000
MAX_CELLS = 5000
"""A soup with more, besides its own, is taken to be exploding. A symmetry multiplies it."""


@dataclass(frozen=True)
class Recipe:
    """All that decides a census's soups, which are numbered from 0."""

    rule: Rule
    size: int
    density: float
    symmetry: Symmetry
    seed: int

    def soup(self, number: int) -> PlaneColony:
        board = soups.soup((self.size, self.size), self.density, self.seed, number)
        if not self.symmetry.is_none:
            leader = leaders(self.symmetry, self.size, self.size)
            board = board.take(leader) & (leader >= 0)
        return PlaneColony(self.rule, places_on(board, self.rule.grid))


@dataclass
class Count:
    """What some soups left. It grows with the kinds of things, not with the number of soups."""

    soups: int = 0
    objects: Counter[str] = field(default_factory=Counter)
    lifespans: Counter[int] = field(default_factory=Counter)
    first_soups: dict[str | int | None, int] = field(default_factory=dict)
    """The number of the first soup with each apgcode, with each lifespan, and with no end: None."""

    @classmethod
    def of(cls, counts: Iterable["Count"]) -> Self:
        """All of them together."""
        total = cls()
        for count in counts:
            total.soups += count.soups
            total.objects.update(count.objects)
            total.lifespans.update(count.lifespans)
            for key, number in count.first_soups.items():
                total.first_soups[key] = min(number, total.first_soups.get(key, number))
        return total


def play_soups(recipe: Recipe, numbers: range) -> Count:
    """The budgets are of generations and cells, not of time, so the count is always the same."""
    middle = (SIDE - recipe.size) // 2  # of a tile, so that it is long before it needs more
    starts = [recipe.soup(number).places + middle for number in numbers]
    tiles, counts = Tiles.of(starts, recipe.rule), []
    lookouts = {plane: Lookout(len(places)) for plane, places in enumerate(starts)}
    most_cells = MAX_CELLS * len(recipe.symmetry.matrices) + recipe.size**2
    while lookouts:
        tiles, populations = stride(tiles)
        ended = []
        for plane, lookout in lookouts.items():
            future = lookout.see(populations[plane], tiles, plane)
            if (
                future
                or lookout.populations[-1] > most_cells
                or lookout.generation >= MAX_GENERATIONS
            ):
                counts.append(_count_of(numbers[plane], future, lookout.populations))
                ended.append(plane)
        for plane in ended:
            del lookouts[plane]
        tiles = tiles.without(ended)
    return Count.of(counts)


def _count_of(number: int, future: Future | None, populations: list[int]) -> Count:
    if future is None or future.kind == "growing":
        return Count(1, first_soups={None: number})
    objects, lifespan = count_objects(future.bodies), future.since(populations)
    return Count(1, objects, Counter([lifespan]), dict.fromkeys([*objects, lifespan], number))
