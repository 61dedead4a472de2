"""Has LibreOffice play endless books, by way of `calc_player.py`."""

import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np


class Seen(NamedTuple):
    generation: int
    population: int
    board: np.ndarray


@cache
def python_with_uno():
    """On Debian it is the system's own, with the package `python3-uno`. None if there is none."""
    for python in (os.environ.get("UNO_PYTHON"), sys.executable, "/usr/bin/python3"):
        is_there = python and Path(python).exists()
        if (
            is_there
            and not subprocess.run([python, "-c", "import uno"], capture_output=True).stderr
        ):
            return python
    return None


def play(soffice, games):
    """For each pair of a book and its actions, what each `look` or `read` saw."""
    command = [python_with_uno(), Path(__file__).with_name("calc_player.py"), soffice]
    script = json.dumps(list(games), default=str)
    lines = subprocess.run(command, input=script, text=True, check=True, stdout=subprocess.PIPE)
    return [list(map(seen, json.loads(line))) for line in lines.stdout.splitlines()]


def seen(look):
    if isinstance(look, dict):
        return look["cells"]
    generation, population, rows = look
    assert "?" not in "".join(rows), "BOARD holds something other than 0 and 1"
    board = np.array([[mark == "1" for mark in row.replace(".", "")] for row in rows])
    return Seen(generation, population, board)
