"""Runs one program on one task, in a folder of its own, and ends all that it started.

This is no sandbox: the program can do whatever its user can.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from time import monotonic

from sheetlife.errors import InputError
from sheetlife.files import PathLike, cause_of, in_any_case
from sheetlife.messages import message

MAX_OUTPUT = 1_000_000
"""Bytes, in a program's two streams and its folder together."""

_LOOK_EVERY = 0.02
_TAG = "SHEETLIFE_RUN"
"""A variable that all of a run's processes inherit, however they leave their parent."""


class Limit(Enum):
    TIME = auto()
    OUTPUT = auto()


@dataclass(frozen=True)
class Run:
    ending: int | Limit
    """The exit code, or the limit at which it was stopped."""
    seconds: float
    answer: bytes
    errors: bytes


def command_for(program: PathLike) -> list[str]:
    """How to start an executable or a `.py` file from any folder."""
    path = Path(program).absolute()
    if not path.is_file():
        cause = message("contest.is_folder" if path.is_dir() else "files.missing")
        raise InputError(message("files.failed", path=program, cause=cause))
    if path.suffix.lower() == ".py":
        return [_python(), str(path)]
    if not os.access(path, os.X_OK):
        raise InputError(message("contest.not_a_program", path=program))
    return [str(path)]


def run_program(command: list[str], task: str, seconds: float) -> Run:
    """The task is on the standard input and in LIFE.IN; the answer, in LIFE.OUT or else printed."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch, "work")
        folder.mkdir()
        stdin, stdout, stderr = (Path(scratch, name) for name in ("stdin", "stdout", "stderr"))
        for path in stdin, folder / "LIFE.IN", folder / "life.in":
            path.write_text(task, "utf-8")
        with stdin.open("rb") as given, stdout.open("wb") as out, stderr.open("wb") as errors:
            started = monotonic()
            try:
                process = subprocess.Popen(
                    command,
                    cwd=folder,
                    stdin=given,
                    stdout=out,
                    stderr=errors,
                    env=os.environ | {_TAG: scratch},
                    start_new_session=True,
                )
            except OSError as error:
                return Run(127, 0, b"", cause_of(error).encode())  # a shell's code for it
            try:
                ending = _watch(process, Path(scratch), started + seconds)
                spent = monotonic() - started
            finally:
                _end_all(process, scratch)
        written = _start_of(in_any_case(folder / "LIFE.OUT"))
        return Run(ending, spent, written or _start_of(stdout), _start_of(stderr))


def _watch(process: subprocess.Popen[bytes], scratch: Path, deadline: float) -> int | Limit:
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(_LOOK_EVERY)
        if _size_of(scratch) > MAX_OUTPUT:
            return Limit.OUTPUT
        if process.returncode is not None:
            return process.returncode
        if monotonic() > deadline:
            return Limit.TIME


def _size_of(folder: Path) -> int:
    size = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):  # the program may delete it meanwhile
                size += Path(parent, name).lstat().st_size
    return size


def _end_all(process: subprocess.Popen[bytes], tag: str) -> None:
    import psutil

    if sys.platform != "win32":  # its group also holds those that have dropped the tag
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
    while tagged := [
        other
        for other in psutil.process_iter(["environ"])
        if (other.info["environ"] or {}).get(_TAG) == tag
    ]:
        for other in tagged:
            with suppress(psutil.NoSuchProcess):
                other.kill()


def _start_of(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file():  # and not a pipe, which would never end
            with path.open("rb") as file:
                return file.read(MAX_OUTPUT)
    return b""


def _python() -> str:
    """The self-contained program is no Python that could run a script."""
    if not getattr(sys, "frozen", False):
        return sys.executable
    if found := shutil.which("py") or shutil.which("python3") or shutil.which("python"):
        return found
    raise InputError(message("contest.no_python"))
