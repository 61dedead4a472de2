"""What a search may spend. Budgets of solver conflicts steer it; the clock can only stop it.

So an answer never depends on how fast the machine is, only whether there is one in time.
"""

import math
from time import monotonic
from typing import Any

import numpy as np

from sheetlife.errors import InputError
from sheetlife.feedback import Progress, no_progress
from sheetlife.life.arguments import require_function, seconds, whole_number, within
from sheetlife.messages import message

TIME_LIMIT = 60.0
MAX_ANSWERS = 10_000
MAX_PROCESSES = 4
"""A search seldom has more things worth trying at once."""


class GaveUpError(Exception):
    """Unwinds a search that has to stop. The message says why."""

    @property
    def reason(self) -> str:
        """The message, which can still be put into another language."""
        reason: str = self.args[0]
        return reason


class TooLargeError(GaveUpError):
    """This way of searching needs too large a formula. Another may not."""


class Effort:
    """The clock and the counters of one search."""

    def __init__(self, time_limit: float | None = None, progress: Progress = no_progress) -> None:
        require_function(progress, "progress")
        self.time_limit = math.inf if time_limit is None else seconds(time_limit, "time_limit")
        self.conflicts = 0
        self.clauses = 0
        self.beliefs = 0
        self._progress = progress
        self._started = monotonic()
        self._reported: tuple[int, int] | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker needs no clock: its parent watches the time, and stops it."""
        return Effort, ()

    def apart(self) -> "Effort":
        """For work that may be done here or in a worker: the same clock, and its own counters."""
        return Effort(progress=lambda done, total: self.tick())

    @property
    def work(self) -> float:
        """In conflicts. Clauses written and beliefs formed count by how long they take."""
        return self.conflicts + self.clauses / 20 + self.beliefs / 20

    def report(self, done: int, total: int) -> None:
        """Say how far the work in hand has come."""
        self._reported = done, total
        self.tick()

    def report_time(self) -> None:
        """Begin work of unknown length, whose progress is the share of the time used up."""
        self._reported = None

    def tick(self) -> None:
        """Every loop comes here several times a second."""
        spent = monotonic() - self._started
        if spent > self.time_limit:
            raise GaveUpError(message("search.out_of_time", seconds=self.time_limit))
        self._progress(*self._reported or (int(100 * spent / self.time_limit), 100))


def generator(seed: int) -> np.random.Generator:
    """The one source of chance in a search."""
    if (seed := whole_number(seed, "seed")) < 0:
        raise InputError(message("search.bad_seed", seed=seed))
    return np.random.default_rng(seed)


def number_of_answers(answers: int) -> int:
    """How many a search is asked for, within the limit."""
    return within(answers, "answers", MAX_ANSWERS)
