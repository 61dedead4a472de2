"""Who tries what in a round of the search for a figure, and for how long."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from sheetlife.search.effort import Effort, TooLargeError
from sheetlife.search.figures.answers import Answer
from sheetlife.search.figures.guesses import LARGEST_SIDE, Guess
from sheetlife.search.figures.plans import Family, Size, Stage
from sheetlife.search.figures.solving import FigureFormula

_BUDGET, _GROWTH = 3000, 2.5
"""The work that a family may do in the first round, and how it grows."""
_SMALL = 100
"""With no more cells than this in all its generations, the whole box is as easy as any part."""
_GUESSED_SIZES = 4


class Quest(NamedTuple):
    """What a round is after: `enough` figures that are not `known`."""

    stage: Stage
    known: frozenset[str]
    enough: int
    fewer_than: int | None
    seed: int


class Turn(NamedTuple):
    """A family climbs these sizes while each is proved to hold nothing new, or guesses in all."""

    quest: Quest
    family: Family | None
    sizes: list[Size]
    budget: float
    guesses: bool = False

    def take(self, effort: Effort) -> tuple[list[Answer], int]:
        """The new answers, and how many of the sizes hold no others."""
        effort, found, barren = effort.apart(), dict[str, Answer](), list[Size]()
        with suppress(TooLargeError):
            for answer in self._guessed(effort) if self.guesses else self._solved(effort, barren):
                if answer.code not in self.quest.known:
                    found.setdefault(answer.code, answer)
                if len(found) >= self.quest.enough:
                    break
        return list(found.values()), len(barren)

    def _solved(self, effort: Effort, barren: list[Size]) -> Iterator[Answer]:
        quest = self.quest
        for size in self.sizes:
            formula = FigureFormula(quest.stage, self.family, size, quest.seed, effort)
            yield from formula.answers(quest.fewer_than, self.budget + effort.clauses / 20)
            barren += [size] if formula.is_exhausted else []
            if not formula.is_exhausted or effort.work > 2 * self.budget:
                return

    def _guessed(self, effort: Effort) -> Iterator[Answer]:
        assert self.family
        chance = np.random.default_rng([self.quest.seed, int(self.budget)])
        most = self.quest.fewer_than
        for size in self.sizes:
            guess = Guess(self.quest.stage, self.family, size, effort)
            answers = guess.answers(chance, effort.work + self.budget / len(self.sizes))
            yield from (it for it in answers if not most or it.board.sum() < most)


def turns_of_round(
    nth: int, quest: Quest, families: list[Family], barren: set[tuple[Family | None, Size]]
) -> Iterator[Turn]:
    """The likeliest to end the search come first."""
    wanted, box, budget = quest.stage.wanted, quest.stage.box, _BUDGET * _GROWTH**nth
    ladders = {
        family: sizes
        for family in families
        if (sizes := [size for size in family.ladder(box) if (family, size) not in barren])
    }
    complete = [Turn(quest, None, [box], budget * 4)] if wanted.rows and wanted.cols else []
    is_small = box[0] * box[1] * wanted.period <= _SMALL
    yield from complete if is_small else []
    if wanted.period > 2 and not any(wanted.move) and not wanted.given:
        for family, sizes in ladders.items():
            small = [size for size in sizes if max(size) <= LARGEST_SIDE]
            if small and not family.glide:
                yield Turn(quest, family, small[::-1][:_GUESSED_SIZES], budget, guesses=True)
    yield from (Turn(quest, family, sizes, budget) for family, sizes in ladders.items())
    yield from [] if is_small else complete
    if nth:  # a rung that is hard to prove barren may lie below one that is easy to solve
        higher = {family: sizes[1:] for family, sizes in ladders.items() if sizes[1:]}
        yield from (Turn(quest, family, sizes, budget / 2) for family, sizes in higher.items())
