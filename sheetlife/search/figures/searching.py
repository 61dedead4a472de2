"""Gives every family of figures its turn, on all cores, until there are answers or a proof."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import count

import numpy as np

from sheetlife.fates.objects import Tally
from sheetlife.fates.staging import box_for
from sheetlife.feedback import Progress, no_progress
from sheetlife.life import CONWAY, Colony, PlaneColony, Rule, Sketch, Universe
from sheetlife.life.plane import Box, places_on
from sheetlife.messages import message
from sheetlife.search.effort import (
    MAX_PROCESSES,
    TIME_LIMIT,
    Effort,
    GaveUpError,
    generator,
    number_of_answers,
)
from sheetlife.search.figures.answers import Answer
from sheetlife.search.figures.plans import Family, Size, Stage, families
from sheetlife.search.figures.turns import Quest, Turn, turns_of_round
from sheetlife.search.figures.wanted import MAX_SIDE, Wanted
from sheetlife.search.outcomes import Found, Impossible, Outcome, SearchInterrupted, Undecided
from sheetlife.search.solver import require_solver
from sheetlife.workers import Pool

_FIRST_SIDE, _SIDE_STEP = 10, 8
"""How a box grows, round by round, where none is named."""
_SPARE = 2
"""Where none is named, the smallest figure is sought in that of the first, made so much larger."""


def search_figure(
    period: int,
    *,
    move: tuple[int, float] = (0, 0),
    rows: int | None = None,
    cols: int | None = None,
    rule: str | Rule = CONWAY,
    symmetry: str | None = None,
    given: Sketch | None = None,
    answers: int = 1,
    smallest: bool = False,
    seed: int = 0,
    time_limit: float | None = TIME_LIMIT,
    progress: Progress = no_progress,
) -> Outcome:
    """One object that is back after just `period` generations, moved (down, right), or a proof that
    the box holds none.

    Every generation before that keeps to the box; with none named, a box is grown. `answers` asks
    for so many different objects, and `smallest` for those with the fewest cells. Once there is an
    answer, Ctrl-C raises `SearchInterrupted`, which carries those found so far.
    """
    effort, answers = Effort(time_limit, progress), number_of_answers(answers)
    wanted = Wanted.of(rule, period, move, rows, cols, symmetry, given)
    generator(seed)  # refuses a bad one
    require_solver()
    if wanted.is_absurd:
        return Impossible()
    search = _Search(wanted, int(seed), effort)
    try:
        with closing(search.pool):
            (search.find_smallest if smallest else search.find)(answers)
    except GaveUpError as stop:
        return search.found(cut_short=True) if search.answers else Undecided(stop.reason)
    except KeyboardInterrupt:
        if search.answers:
            raise SearchInterrupted(search.found(cut_short=True)) from None
        raise
    return search.found(cut_short=False) if search.answers else Impossible()


class _Search:
    def __init__(self, wanted: Wanted, seed: int, effort: Effort) -> None:
        self.answers: list[Answer] = []
        self.pool = Pool(partial(Turn.take, effort=effort), MAX_PROCESSES, effort.tick)
        self._wanted, self._seed, self._effort = wanted, seed, effort
        self._no_more = self._minimal = False

    def find(self, number: int) -> None:
        for answer in self._new_answers(self._wanted, number, None):
            self.answers.append(answer)
            if len(self.answers) == number:
                return
        self._no_more = True

    def find_smallest(self, number: int) -> None:
        """The smallest, then the smallest of the rest, and so on."""
        while len(self.answers) < number:
            before = len(self.answers)
            self.find(before + 1)
            if self._no_more:
                break
            rows, cols = self._held(self.answers[-1]).board.shape
            wanted = self._wanted
            self._wanted = wanted = replace(
                wanted, rows=wanted.rows or rows + _SPARE, cols=wanted.cols or cols + _SPARE
            )
            while True:
                population = int(self.answers[-1].board.sum())
                if not (smaller := next(self._new_answers(wanted, before + 1, population), None)):
                    break
                self.answers[-1] = smaller
        self._minimal = True

    def found(self, cut_short: bool) -> Found:
        held = [self._held(answer).board for answer in self.answers]
        rows, cols = np.max([board.shape for board in held], axis=0)
        rule = self._wanted.rule
        universe = Universe(self._wanted.rows or rows, self._wanted.cols or cols, rule, "dead")
        first, *others = (
            Colony(
                universe, np.pad(it, [(0, more) for more in np.subtract(universe.shape, it.shape)])
            )
            for it in held
        )
        objects = tuple(Tally(answer.code, 1, rule) for answer in self.answers)
        return Found(
            first, (0, 0), self._minimal, cut_short, tuple(others), self._no_more, True, objects
        )

    def _held(self, answer: Answer) -> Colony:
        """In its box. A side that was grown is cut down to what the figure needs."""
        wanted, (rows, cols) = self._wanted, answer.board.shape
        start = PlaneColony(wanted.rule, places_on(answer.board, wanted.rule.grid))
        box = box_for(start, wanted.period - 1)
        top, height = (0, rows) if rows == wanted.rows else (box.top, box.rows)
        left, width = (0, cols) if cols == wanted.cols else (box.left, box.cols)
        return start.on_board(Box(top, left, height, width))

    def _new_answers(self, wanted: Wanted, enough: int, fewer_than: int | None) -> Iterator[Answer]:
        """It ends only when it is proved that there are no more."""
        barren: set[tuple[Family | None, Size]] = set()
        order = families(wanted)
        if self._seed:
            order = [order[n] for n in generator(self._seed).permutation(len(order))]
        for nth in count():
            side = min(_FIRST_SIDE + nth * _SIDE_STEP, MAX_SIDE)
            stage = Stage(wanted, (wanted.rows or side, wanted.cols or side))
            rivals = self.answers[:-1] if fewer_than else self.answers
            known = {answer.code for answer in rivals}
            quest = Quest(stage, frozenset(known), enough - len(known), fewer_than, self._seed)
            turns = list(turns_of_round(nth, quest, order, barren))
            if side == MAX_SIDE and all(turn.guesses for turn in turns):
                raise GaveUpError(message("search.no_larger_box", side=MAX_SIDE))
            self._effort.report_time()
            for each, (answers, climbed) in zip(turns, self.pool.map(turns), strict=True):
                for answer in answers:
                    if answer.code not in known:
                        known.add(answer.code)
                        yield answer
                barren.update((each.family, size) for size in each.sizes[:climbed])
                if (None, stage.box) in barren:
                    return
