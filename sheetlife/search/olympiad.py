"""The two olympiad tasks, on a board with dead edges under B3/S23: solved, and judged.

1. Given a board, write a predecessor.
2. Given `M N L`, write an M×N board with no predecessor that does not die out before step L.
"""

import re
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sheetlife.errors import InputError, LimitError
from sheetlife.files import PathLike
from sheetlife.files.decoding import decode, read_text
from sheetlife.life import Colony, Universe
from sheetlife.life.arguments import require_kind
from sheetlife.messages import message
from sheetlife.search.effort import Effort
from sheetlife.search.orphans import alive_in, find_orphan
from sheetlife.search.outcomes import Found
from sheetlife.search.predecessors import checked
from sheetlife.search.problem import Problem
from sheetlife.search.window import whole

NOT_POSSIBLE = "NOT POSSIBLE"
MAX_BYTES = 100_000
"""Of a task's or an answer's file."""

_BOARD_SIDES, _ORPHAN_SIDES, _STEPS = range(2, 16), range(2, 11), range(11)
_THREE_NUMBERS = re.compile(r"[\s,;]+".join([r"([-+]?\d{1,9})"] * 3))
_ELLIPSIS = "…"
"""What a word processor makes of three dead cells."""


class Judgement(NamedTuple):
    """Whether an olympiad answer is right, and why."""

    accepted: bool
    reason: str


def solve_olympiad(task: str, *, source: str = "LIFE.IN") -> str:
    """The text of `LIFE.OUT` for the text of `LIFE.IN`. Messages call the task `source`."""
    return f"{_read_task(task, source).answer() or NOT_POSSIBLE}\n"


def judge_olympiad(task: str, answer: str | bytes, *, source: str = "LIFE.IN") -> Judgement:
    """Whether an answer, as text or as a file's bytes, is right. An unreadable one is wrong."""
    question = _read_task(task, source)
    if not isinstance(answer, bytes):
        answer = _text(answer, "answer")
    try:
        colony = _read_answer(answer)
    except InputError as error:
        return Judgement(False, message("olympiad.unreadable", cause=error))
    if colony is None:
        if example := question.answer():
            return Judgement(False, message("olympiad.but_possible", board=str(example)))
        return Judgement(True, message("olympiad.proved_impossible"))
    if colony.universe != question.universe:
        size, wanted = ("{}×{}".format(*each.universe.shape) for each in (colony, question))
        return Judgement(False, message("olympiad.wrong_size", size=size, wanted=wanted))
    return question.judge(colony)


def read_task_file(path: PathLike) -> str:
    """The text of a file, which is refused unless it is a task."""
    text = read_text(path, limit=MAX_BYTES)
    _read_task(text, str(path))
    return text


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
            return Judgement(True, message("olympiad.leads_there"))
        row, col = wrong[0]
        key = "olympiad.should_live" if self.target.board[row, col] else "olympiad.should_die"
        return Judgement(False, message(key, row=row + 1, col=col + 1, wrong=len(wrong)))


@dataclass(frozen=True)
class _OrphanTask:
    universe: Universe
    steps: int

    def answer(self) -> Colony | None:
        """Every size has an orphan that outlives even the last step, so ask for that."""
        outcome = find_orphan(self.universe, lives=_STEPS[-1], time_limit=None)
        assert isinstance(outcome, Found)  # anything else would not prove NOT POSSIBLE
        return outcome.colony

    def judge(self, colony: Colony) -> Judgement:
        last = max(self.steps - 1, 0)  # to die in step L itself is allowed
        if not alive_in(last, colony, Effort()):
            return Judgement(False, message("olympiad.dies_early", generation=last))
        if parent := _parent(colony):
            return Judgement(False, message("olympiad.has_predecessor", board=str(parent)))
        return Judgement(True, message("olympiad.is_orphan", generation=last))


def _parent(target: Colony) -> Colony | None:
    """At these sizes one formula is the quickest way, and nobody asks for a tidy answer."""
    window = whole(problem := Problem.of(target), Effort())
    return None if window.solver.solve() is False else checked(problem, window.board())


def _text(text: str, name: str) -> str:
    """A script that reads Notepad's file as UTF-8 leaves the byte order mark in it."""
    require_kind(text, str, name)
    return text.removeprefix("\N{BYTE ORDER MARK}")


def _read_task(task: str, source: str) -> _PredecessorTask | _OrphanTask:
    text = _text(task, "task")
    try:
        return _read_numbers(text) if re.match(r"\s*[-+]?\d", text) else _read_target(text)
    except InputError as error:
        raise type(error)(message("olympiad.in_file", source=source, cause=error)) from None


def _read_target(text: str) -> _PredecessorTask:
    target = _read_board(text)
    _require(message("olympiad.rows"), target.universe.rows, _BOARD_SIDES)
    _require(message("olympiad.cols"), target.universe.cols, _BOARD_SIDES)
    return _PredecessorTask(target)


def _read_numbers(text: str) -> _OrphanTask:
    if not (match := _THREE_NUMBERS.fullmatch(text.strip())):
        raise InputError(message("olympiad.not_a_task"))
    rows, cols, steps = map(int, match.groups())
    _require("M", rows, _ORPHAN_SIDES)
    _require("N", cols, _ORPHAN_SIDES)
    _require("L", steps, _STEPS)
    return _OrphanTask(Universe(rows, cols, edges="dead"), steps)


def _require(name: str, number: int, allowed: range) -> None:
    if number not in allowed:
        raise LimitError(
            message(
                "olympiad.out_of_range",
                name=name,
                number=number,
                least=allowed[0],
                most=allowed[-1],
            )
        )


def _read_answer(answer: str | bytes) -> Colony | None:
    """None for NOT POSSIBLE."""
    text = decode(answer, "LIFE.OUT") if isinstance(answer, bytes) else answer
    return None if text.upper().split() == NOT_POSSIBLE.split() else _read_board(text)


def _read_board(text: str) -> Colony:
    """Blank lines and spaces count for nothing."""
    rows: list[str] = []
    for number, line in enumerate(text.replace(_ELLIPSIS, "...").splitlines(), 1):
        if stray := re.search(r"[^*.\s]", line):
            raise InputError(message("olympiad.stray_mark", line=number, mark=repr(stray[0])))
        if row := "".join(line.split()):
            rows.append(row)
            if len(row) != len(rows[0]):
                raise InputError(
                    message("olympiad.ragged", line=number, cells=len(row), first=len(rows[0]))
                )
    if not rows:
        raise InputError(message("olympiad.empty"))
    board = np.array([[mark == "*" for mark in row] for row in rows])
    return Colony(Universe(len(rows), len(rows[0]), edges="dead"), board)
