"""Shares a census's soups out among the cores, and adds up what they leave."""

from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property, partial

from sheetlife.census.playing import Count, Recipe, play_soups
from sheetlife.fates.objects import Tally, tallies
from sheetlife.feedback import Progress, no_progress
from sheetlife.life import CONWAY, PlaneColony, Rule
from sheetlife.life.arguments import within
from sheetlife.life.soups import DENSITY, SIDE
from sheetlife.life.symmetry import Symmetry
from sheetlife.workers import cores, ordered_map

MAX_SOUPS = 10**9
MAX_SIZE = 1000

_BATCH = 500
"""Soups of the usual size. Fewer waste the time that the longest-lived takes alone."""


@dataclass(frozen=True)
class Census:
    """What a number of random soups left."""

    recipe: Recipe = field(repr=False)
    _count: Count = field(repr=False)

    @property
    def soups(self) -> int:
        return self._count.soups

    @property
    def unsettled(self) -> int:
        """The soups that grow for ever, or were not proved to end. Nothing of theirs is counted."""
        return self.soups - self._count.lifespans.total()

    @cached_property
    def objects(self) -> tuple[Tally, ...]:
        """The commonest first."""
        return tallies(self._count.objects, self.recipe.rule)

    @property
    def lifespans(self) -> Mapping[int, int]:
        """How many soups had each: the generation from which the population repeats."""
        return dict(sorted(self._count.lifespans.items()))

    def soup_of(self, what: str | int | None) -> PlaneColony:
        """The first soup that leaves an apgcode, has a lifespan or, for None, is unsettled."""
        return self.recipe.soup(self._count.first_soups[what])


class CensusInterrupted(KeyboardInterrupt):
    """Ctrl-C in a census. Its `census` is of the soups that were finished."""

    def __init__(self, census: Census) -> None:
        super().__init__()
        self.census = census


def take_census(
    soups: int,
    *,
    seed: int,
    size: int = SIDE,
    density: float = DENSITY,
    symmetry: str | None = None,
    rule: str | Rule = CONWAY,
    progress: Progress = no_progress,
) -> Census:
    """Play random soups of `size` × `size` cells on the plane, and count what is left.

    It uses all cores, and the same seed gives the same count on any number of them.
    """
    soups, size = within(soups, "soups", MAX_SOUPS), within(size, "size", MAX_SIZE)
    rule = Rule.parse(rule)
    recipe = Recipe(rule, size, density, Symmetry.parse(symmetry, rule.grid), seed)
    recipe.soup(0)  # refuses a bad density, seed or rule
    total = Count()
    try:
        with closing(ordered_map(partial(play_soups, recipe), _batches(soups, size))) as counts:
            progress(0, soups)
            for count in counts:
                total = Count.of([total, count])  # in one step, so that Ctrl-C cannot split it
                progress(total.soups, soups)
    except KeyboardInterrupt:
        raise CensusInterrupted(Census(recipe, total)) from None
    return Census(recipe, total)


def _batches(soups: int, size: int) -> Iterator[range]:
    most = max(_BATCH * SIDE // max(size, SIDE) // max(size // 100, 1), 1)
    rounds = -(-soups // (most * cores()))
    batch = -(-soups // (rounds * cores()))  # so that the cores finish together
    return (range(first, min(first + batch, soups)) for first in range(0, soups, batch))
