"""Times whole processes. A topic is a module whose `compare(folder)` yields `Comparison`s."""

import os
import signal
import statistics
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import NamedTuple

SHEETLIFE = [sys.executable, "-m", "sheetlife"]
PEERS = Path(__file__).with_name("peers")
"""Holds the plain scripts that we are measured beside."""


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float = 0
    megabytes: float = 0
    """Peak resident memory of the largest process."""
    finished: bool = True
    """False if it was stopped at the time limit, so that `seconds` is only a lower bound."""

    def __str__(self):
        seconds = f"{'' if self.finished else 'over '}{self.seconds:.3g} s"
        if not self.megabytes:
            return seconds
        return f"{seconds} ({self.cpu_seconds:.3g} s CPU), {self.megabytes:.0f} MB"


class Comparison(NamedTuple):
    work: str
    ours: Cost
    peer_name: str
    peer: Cost

    def __str__(self):
        bound = {(True, False): "over ", (False, True): "under ", (False, False): "unknown: "}
        prefix = bound.get((self.ours.finished, self.peer.finished), "")
        ratio = f"{prefix}{self.peer.seconds / self.ours.seconds:.2f}×"
        return f"| {self.work} | {self.ours} | {self.peer_name} | {self.peer} | {ratio} |"


def measure(*command, runs=3, limit=600, exit_codes=(0,)) -> Cost:
    """The run of median duration. A run with another exit code is an error, not a figure."""
    costs = [_run_once([str(word) for word in command], limit, exit_codes) for _ in range(runs)]
    return statistics.median_low(costs)


def _run_once(command, limit, exit_codes):
    began = time.perf_counter()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, stdout=quiet, stderr=quiet, start_new_session=True)
    timer = threading.Timer(limit, os.killpg, (process.pid, signal.SIGKILL))
    timer.start()
    try:
        _, status, usage = os.wait4(process.pid, 0)
    except KeyboardInterrupt:
        os.killpg(process.pid, signal.SIGKILL)
        raise
    finally:
        timer.cancel()
    seconds = time.perf_counter() - began
    process.returncode = os.waitstatus_to_exitcode(status)
    finished = seconds < limit
    if finished and process.returncode not in exit_codes:
        raise subprocess.CalledProcessError(process.returncode, command)
    unit = 1e6 if sys.platform == "darwin" else 1e6 / 1024
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / unit, finished)
