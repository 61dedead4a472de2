"""The exercises, from the easiest up, and how a class is dealt its variants.

An exercise draws on dice of its own, and deals in order. So a variant depends on the seed and
its number, but not on the size of the class or on which other exercises were chosen.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from difflib import get_close_matches
from itertools import islice
from typing import NamedTuple
from zlib import crc32

import numpy as np

from sheetlife.classroom.assignment import Track
from sheetlife.classroom.exercises import backwards, forwards, judging, repair
from sheetlife.classroom.exercises.atlas import Atlas, Dice
from sheetlife.classroom.exercises.judging import Judge
from sheetlife.classroom.exercises.puzzle import Puzzle
from sheetlife.classroom.exercises.starts import workbook_starts
from sheetlife.errors import InputError
from sheetlife.life import Colony, Universe
from sheetlife.messages import message


class Exercise(NamedTuple):
    """How one kind of exercise is made and judged."""

    level: int
    minutes: int
    """An estimate of what it takes a pupil, for the teacher's plan."""
    variants: Callable[[Atlas, Dice], Iterator[Puzzle]]
    judge: Judge = judging.part_by_part
    has_argument: bool = False
    """Besides what `judge` scores, it asks for a proof, which only a person can mark."""
    gentle: Callable[[Atlas, Dice], Iterator[Puzzle]] | None = None
    """Its variants on the gentle track, if they are others."""


EXERCISES = {
    "neighbours": Exercise(1, 2, forwards.count_neighbours),
    "changes": Exercise(1, 3, forwards.mark_changes),
    "step": Exercise(1, 5, forwards.step_figure),
    "seam": Exercise(2, 5, forwards.cross_seam),
    "fate": Exercise(2, 7, forwards.name_fate),
    "mistake": Exercise(2, 4, forwards.find_mistake, judging.one_cell),
    "still-life": Exercise(3, 6, backwards.complete_figure, judging.any_completion),
    "predecessor": Exercise(3, 8, backwards.find_predecessor, judging.any_predecessor),
    "orphans": Exercise(3, 8, backwards.argue_orphans, judging.any_true_bound, has_argument=True),
    "formula": Exercise(
        3, 4, repair.repair_formula, judging.same_reference, gentle=repair.repair_count
    ),
}


def title_of(name: str) -> str:
    """What an exercise is called, as a message."""
    return message(f"exercise.{name}")


def choose(wishes: Iterable[str | int]) -> list[str]:
    """The exercises that these names and levels stand for, in the worksheet's order."""
    levels = sorted({str(exercise.level) for exercise in EXERCISES.values()})
    words = [str(wish).strip().lower() for wish in wishes]
    for word in words:
        if word not in (*EXERCISES, *levels):
            facts = {"word": word, "names": list(EXERCISES), "levels": levels}
            for nearest in get_close_matches(word, EXERCISES, n=1):
                raise InputError(message("handout.no_exercise_but", nearest=nearest, **facts))
            raise InputError(message("handout.no_exercise", **facts))
    return [name for name, each in EXERCISES.items() if name in words or str(each.level) in words]


def deal(name: str, atlas: Atlas, seed: int, pupils: int, track: Track) -> list[Puzzle]:
    """Different variants of an exercise: one for each pupil, unless the rule allows too few."""
    dealt: dict[Hashable, Puzzle] = {}
    exercise = EXERCISES[name]
    variants = exercise.gentle if track == "gentle" and exercise.gentle else exercise.variants
    for puzzle in variants(atlas, _dice(seed, name)):
        dealt.setdefault(puzzle.identity, puzzle)
        if len(dealt) == pupils:
            break
    return list(dealt.values())


def deal_starts(universe: Universe, atlas: Atlas, seed: int, pupils: int) -> list[Colony]:
    """Different starts for the exercise books."""
    return list(islice(workbook_starts(atlas, _dice(seed, "workbook"), universe), pupils))


def _dice(seed: int, purpose: str) -> Dice:
    return np.random.default_rng([seed, crc32(purpose.encode())])
