"""The ladder of exercises, and how a class is dealt its variants.

An exercise draws on dice of its own, and deals in order. So a variant depends on the seed and
its number, but not on the size of the class or on which other exercises were chosen.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from difflib import get_close_matches
from itertools import islice
from typing import NamedTuple
from zlib import crc32

import numpy as np

from sheetlife.classroom.exercises import backwards, forwards, repair
from sheetlife.classroom.exercises.atlas import Atlas, Dice
from sheetlife.classroom.exercises.puzzle import Puzzle
from sheetlife.classroom.exercises.starts import workbook_starts
from sheetlife.errors import InputError
from sheetlife.life import Colony, Universe


class Exercise(NamedTuple):
    level: int
    variants: Callable[[Atlas, Dice], Iterator[Puzzle]]


LADDER = {
    "neighbours": Exercise(1, forwards.count_neighbours),
    "changes": Exercise(1, forwards.mark_changes),
    "step": Exercise(1, forwards.step_figure),
    "seam": Exercise(2, forwards.cross_seam),
    "fate": Exercise(2, forwards.name_fate),
    "mistake": Exercise(2, forwards.find_mistake),
    "still-life": Exercise(3, backwards.complete_figure),
    "predecessor": Exercise(3, backwards.find_predecessor),
    "orphans": Exercise(3, backwards.argue_orphans),
    "formula": Exercise(3, repair.repair_formula),
}


def choose(wishes: Iterable[str | int]) -> list[str]:
    """The exercises that these names and levels stand for, in the ladder's order."""
    levels = sorted({str(exercise.level) for exercise in LADDER.values()})
    words = [str(wish).strip().lower() for wish in wishes]
    for word in words:
        if word not in (*LADDER, *levels):
            nearest = get_close_matches(word, LADDER, n=1)
            raise InputError(
                f"there is no exercise {word!r}"
                + (f" (did you mean {nearest[0]}?)" if nearest else "")
                + f": choose from {', '.join(LADDER)}, or a level: {', '.join(levels)}"
            )
    return [name for name, each in LADDER.items() if name in words or str(each.level) in words]


def deal(name: str, atlas: Atlas, seed: int, pupils: int) -> list[Puzzle]:
    """Different variants of an exercise: one for each pupil, unless the rule allows too few."""
    dealt: dict[Hashable, Puzzle] = {}
    for puzzle in LADDER[name].variants(atlas, _dice(seed, name)):
        dealt.setdefault(puzzle.identity, puzzle)
        if len(dealt) == pupils:
            break
    return list(dealt.values())


def deal_starts(universe: Universe, atlas: Atlas, seed: int, pupils: int) -> list[Colony]:
    return list(islice(workbook_starts(atlas, _dice(seed, "workbook"), universe), pupils))


def _dice(seed: int, purpose: str) -> Dice:
    return np.random.default_rng([seed, crc32(purpose.encode())])
