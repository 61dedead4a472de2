"""What a search may spend. Conflicts steer it; the clock can only stop it.

So an answer never depends on how fast the machine is, only whether there is one in time.
"""

import math
from collections.abc import Iterable
from time import monotonic
from typing import TypeVar

import numpy as np

from sheetlife.errors import InputError
from sheetlife.feedback import Progress, no_progress

TIME_LIMIT = 60.0

Answer = TypeVar("Answer")


class GaveUpError(Exception):
    """Unwinds a search that has to stop. The message says why."""


class TooLargeError(GaveUpError):
    """This way of searching needs too large a formula. Another may not."""


class Effort:
    """The clock and the counters of one search."""

    def __init__(self, time_limit: float | None = None, progress: Progress = no_progress) -> None:
        if time_limit is not None and not time_limit > 0:
            raise InputError(f"a time limit is a number of seconds above 0, not {time_limit:g}")
        self.time_limit = math.inf if time_limit is None else time_limit
        self.conflicts = 0
        self.clauses = 0
        self._progress = progress
        self._started = monotonic()
        self._stage: tuple[int, int] | None = None

    @property
    def work(self) -> float:
        """The conflicts, and the clauses written as so many conflicts as would take as long."""
        return self.conflicts + self.clauses / 20

    def report(self, done: int, total: int) -> None:
        """Say how far the present stage of the search has come."""
        self._stage = done, total
        self.tick()

    def report_time(self) -> None:
        """Begin a stage of unknown length, whose progress is the share of the time used up."""
        self._stage = None

    def tick(self) -> None:
        """Every loop comes here several times a second."""
        spent = monotonic() - self._started
        if spent > self.time_limit:
            raise GaveUpError(f"the time limit of {self.time_limit:g} s ran out")
        self._progress(*self._stage or (int(100 * spent / self.time_limit), 100))


def last_in_time(improvements: Iterable[Answer], answer: Answer) -> tuple[Answer, bool]:
    """The last of ever better answers, and whether the search was stopped before they ended."""
    try:
        for better in improvements:
            answer = better
    except TooLargeError:
        pass
    except GaveUpError:
        return answer, True
    return answer, False


def generator(seed: int) -> np.random.Generator:
    """The one source of chance in a search."""
    if seed < 0:
        raise InputError(f"a seed is a whole number from 0, not {seed}")
    return np.random.default_rng(seed)
