"""The two olympiad tasks, on a board with dead edges under B3/S23: solved, and judged.

1. Given a board, write a predecessor.
2. Given `M N L`, write an M×N board with no predecessor that does not die out before step L.
"""

import re
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sheetlife.errors import InputError, LimitError
from sheetlife.life import Colony, Universe
from sheetlife.search.effort import Effort
from sheetlife.search.orphans import alive_in, find_orphan
from sheetlife.search.outcomes import Found
from sheetlife.search.predecessors import checked
from sheetlife.search.problem import Problem
from sheetlife.search.window import whole

NOT_POSSIBLE = "NOT POSSIBLE"

_BOARD_SIDES, _ORPHAN_SIDES, _STEPS = range(2, 16), range(2, 11), range(11)
_THREE_NUMBERS = re.compile(r"[\s,;]+".join([r"([-+]?\d{1,9})"] * 3))
_ELLIPSIS = "…"
"""What a word processor makes of three dead cells."""


class Judgement(NamedTuple):
    accepted: bool
    reason: str


def solve_olympiad(task: str, *, source: str = "LIFE.IN") -> str:
    """The text of `LIFE.OUT` for the text of `LIFE.IN`. Messages call the task `source`."""
    return f"{_read_task(task, source).answer() or NOT_POSSIBLE}\n"


def judge_olympiad(task: str, answer: str, *, source: str = "LIFE.IN") -> Judgement:
    """Whether an answer is one of the right ones. One that cannot be read is wrong."""
    question = _read_task(task, source)
    if answer.upper().split() == NOT_POSSIBLE.split():
        if example := question.answer():
            return Judgement(False, f"it says {NOT_POSSIBLE}, but this board will do:\n{example}")
        return Judgement(True, "it is proved that there is no such board")
    try:
        colony = _read_board(answer)
    except InputError as error:
        return Judgement(False, f"it is neither a board nor {NOT_POSSIBLE}: {error}")
    if colony.universe != question.universe:
        sizes = *colony.universe.shape, *question.universe.shape
        return Judgement(False, "the board is {}×{}, but should be {}×{}".format(*sizes))
    return question.judge(colony)


@dataclass(frozen=True)
class _PredecessorTask:
    target: Colony

    @property
    def universe(self) -> Universe:
        return self.target.universe

    def answer(self) -> Colony | None:
        return _parent(self.target)

    def judge(self, colony: Colony) -> Judgement:
        wrong = np.argwhere(Problem.of(self.target).mistakes(colony.board)).tolist()
        if not wrong:
            return Judgement(True, "its next generation is the given board")
        row, col = wrong[0]
        state = "alive" if self.target.board[row, col] else "dead"
        return Judgement(
            False,
            f"in its next generation the cell in row {row + 1}, column {col + 1} should be {state} "
            f"(wrong cells in all: {len(wrong)})",
        )


@dataclass(frozen=True)
class _OrphanTask:
    universe: Universe
    steps: int

    def answer(self) -> Colony | None:
        """Every size has an orphan that outlives even the last step, so ask for that."""
        outcome = find_orphan(self.universe, lives=self.steps, time_limit=None)
        return outcome.colony if isinstance(outcome, Found) else None

    def judge(self, colony: Colony) -> Judgement:
        last = max(self.steps - 1, 0)  # to die in step L itself is allowed
        if not alive_in(last, colony, Effort()):
            return Judgement(False, f"nothing is alive in generation {last}")
        if parent := _parent(colony):
            return Judgement(False, f"it has a predecessor:\n{parent}")
        return Judgement(True, f"it has no predecessor, and is alive in generation {last}")


def _parent(target: Colony) -> Colony | None:
    """At these sizes one formula is the quickest way, and nobody asks for a tidy answer."""
    window = whole(problem := Problem.of(target), Effort())
    return checked(problem, window.board()) if window.solver.solve() else None


def _read_task(text: str, source: str) -> _PredecessorTask | _OrphanTask:
    try:
        return _read_numbers(text) if re.match(r"\s*[-+]?\d", text) else _read_target(text)
    except InputError as error:
        raise type(error)(f"{source}: {error}") from None


def _read_target(text: str) -> _PredecessorTask:
    target = _read_board(text)
    _require("the number of rows", target.universe.rows, _BOARD_SIDES)
    _require("the number of columns", target.universe.cols, _BOARD_SIDES)
    return _PredecessorTask(target)


def _read_numbers(text: str) -> _OrphanTask:
    if not (match := _THREE_NUMBERS.fullmatch(text.strip())):
        raise InputError("it should hold three whole numbers, M N L, or only a board in * and .")
    rows, cols, steps = map(int, match.groups())
    _require("M", rows, _ORPHAN_SIDES)
    _require("N", cols, _ORPHAN_SIDES)
    _require("L", steps, _STEPS)
    return _OrphanTask(Universe(rows, cols, edges="dead"), steps)


def _require(name: str, number: int, allowed: range) -> None:
    if number not in allowed:
        raise LimitError(
            f"{name} is {number:,}, but the task allows {allowed[0]} to {allowed[-1]}; "
            "the commands predecessor and orphan take others"
        )


def _read_board(text: str) -> Colony:
    """Blank lines and spaces count for nothing."""
    rows: list[str] = []
    for number, line in enumerate(text.replace(_ELLIPSIS, "...").splitlines(), 1):
        if stray := re.search(r"[^*.\s]", line):
            raise InputError(f"line {number}: a board is drawn in * and ., with no {stray[0]!r}")
        if row := "".join(line.split()):
            rows.append(row)
            if len(row) != len(rows[0]):
                raise InputError(
                    f"line {number}: the row has {len(row)} cells, but the first has {len(rows[0])}"
                )
    if not rows:
        raise InputError("the file is empty")
    board = np.array([[mark == "*" for mark in row] for row in rows])
    return Colony(Universe(len(rows), len(rows[0]), edges="dead"), board)
