"""How soon the program answers."""

import sys

from benchmarks.harness import SHEETLIFE, Comparison, measure


def compare(folder):
    ours = measure(*SHEETLIFE, "--help", runs=21)
    peer = measure(sys.executable, "-c", "import click", runs=21)
    yield Comparison("--help", ours, "import click", peer)
