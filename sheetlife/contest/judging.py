"""Gives programs their verdicts on a package's tests."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from sheetlife.contest.package import as_seconds, read_tests, read_time_limit
from sheetlife.contest.running import MAX_OUTPUT, Limit, Run, command_for, run_program
from sheetlife.feedback import Progress, no_progress, notices
from sheetlife.files import PathLike
from sheetlife.messages import message
from sheetlife.search.olympiad import judge_olympiad

Verdict: TypeAlias = Literal["accepted", "wrong", "timeout", "crashed"]

_SHOWN = 2000
"""So many bytes of an answer are kept to be shown. A right one has at most about 250."""


@dataclass(frozen=True)
class Attempt:
    """What a program did on one test, whose `name` is `GROUP/NUMBER`."""

    name: str
    verdict: Verdict
    reason: str
    seconds: float
    task: str
    answer: str

    @property
    def group(self) -> str:
        return self.name.rpartition("/")[0] or self.name


@dataclass(frozen=True)
class Standing:
    """A program's attempts. Each that is accepted earns a point."""

    program: str
    tests: tuple[Attempt, ...]

    @property
    def points(self) -> int:
        return sum(test.verdict == "accepted" for test in self.tests)

    @property
    def out_of(self) -> int:
        return len(self.tests)

    @property
    def first_failure(self) -> Attempt | None:
        return next((test for test in self.tests if test.verdict != "accepted"), None)

    @property
    def groups(self) -> dict[str, "Standing"]:
        """The standing in each group of tests."""
        return {
            group: Standing(self.program, tuple(it for it in self.tests if it.group == group))
            for group in dict.fromkeys(test.group for test in self.tests)
        }


def judge_contest(
    folder: PathLike,
    programs: Iterable[PathLike],
    *,
    time_limit: float | None = None,
    progress: Progress = no_progress,
) -> list[Standing]:
    """Run executables or `.py` files on a package's secret tests, one at a time, with no sandbox.

    An answer is judged by proof, not against the jury's. `time_limit` is in seconds for each test,
    by the clock; with None, it is the package's.
    """
    tasks = read_tests(folder)
    if time_limit is None:
        time_limit = read_time_limit(folder)
    time_limit = as_seconds(time_limit, message("contest.time_limit"))
    paths = [programs] if isinstance(programs, str | os.PathLike) else programs
    commands = [(str(path), command_for(path)) for path in paths]
    notices.warning(message("contest.no_sandbox"))
    standings: list[Standing] = []
    for program, command in commands:
        attempts = []
        for name, task in tasks.items():
            run = run_program(command, task, time_limit)
            answer = run.answer[:_SHOWN].decode(errors="replace")
            verdict, reason = _verdict(task, run, time_limit)
            attempts.append(Attempt(name, verdict, reason, run.seconds, task, answer))
            progress(len(standings) * len(tasks) + len(attempts), len(commands) * len(tasks))
        standings.append(Standing(program, tuple(attempts)))
    return standings


def _verdict(task: str, run: Run, time_limit: float) -> tuple[Verdict, str]:
    match run.ending:
        case Limit.TIME:
            return "timeout", message("contest.too_slow", seconds=time_limit)
        case Limit.OUTPUT:
            return "wrong", message("contest.too_much_output", limit=MAX_OUTPUT)
        case 0:
            accepted, reason = judge_olympiad(task, run.answer)
            return "accepted" if accepted else "wrong", reason
    last_line = run.errors.decode(errors="replace").strip().rpartition("\n")[2]
    words = "".join(filter(str.isprintable, last_line))[:200]
    key = "contest.crashed_saying" if words else "contest.crashed"
    return "crashed", message(key, code=run.ending, words=words)
