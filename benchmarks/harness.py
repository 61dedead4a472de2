"""Times whole processes. A topic is a module whose `compare(folder)` yields `Comparison`s."""

import json
import os
import signal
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
    """The best of so many runs. A run with another exit code is an error, not a figure."""
    words = [str(word) for word in command]
    costs = []
    for _ in range(runs):
        # A child's peak memory starts from its parent's, so a small process is the parent.
        stopwatch = [sys.executable, "-I", "-S", __file__, str(limit), *words]
        code, *cost = json.loads(subprocess.check_output(stopwatch))
        costs.append(Cost(*cost))
        if costs[-1].finished and code not in exit_codes:
            raise subprocess.CalledProcessError(code, words)
    return min(costs)


def _run_once(limit, command):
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
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return process.returncode, seconds, usage.ru_utime + usage.ru_stime, megabytes, seconds < limit


if __name__ == "__main__":
    print(json.dumps(_run_once(float(sys.argv[1]), sys.argv[2:])))
