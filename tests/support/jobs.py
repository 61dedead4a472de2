"""Functions for workers to run, which have to be importable."""

import os
import subprocess
import sys
import time
from pathlib import Path

from sheetlife.errors import InputError
from sheetlife.feedback import notices
from sheetlife.messages import message
from sheetlife.workers import Worker


def print_warn_and_report(progress):
    os.write(1, b"a stray line")
    notices.warning(message("workers.died", code=7))
    for done in range(1, 1001):
        progress(done, 1000)
    return os.getpid()


def refuse():
    raise InputError(message("workers.died", code=7))


def square_slowly(number):
    time.sleep(0.04)
    notices.warning("%d", number)
    if number < 0:
        raise InputError("negative")
    return number * number, os.getpid()


def tidy_up(path, progress):
    try:
        Path(path).touch()
        while True:
            progress(0, 1)
            time.sleep(0.01)
    finally:
        Path(path).unlink()


def beat(path):
    """Grow a file for as long as this process lives, deaf to interruptions."""
    while True:
        try:
            with Path(path).open("ab") as file:
                file.write(b".")
            time.sleep(0.02)
        except KeyboardInterrupt:
            pass


def beat_in_a_worker_and_a_program(folder):
    code = "import sys; sys.path = sys.argv[2:]; from tests.support import jobs as j\n"
    code += "j.beat(sys.argv[1])"
    subprocess.Popen([sys.executable, "-c", code, f"{folder}/program", *sys.path])
    Worker().start(beat, f"{folder}/nested")
    beat(f"{folder}/worker")
