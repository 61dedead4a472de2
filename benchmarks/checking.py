"""`check` of a hand-made book, beside programs that only recompute it."""

import importlib.util
import subprocess
import sys

from benchmarks.harness import PEERS, SHEETLIFE, Comparison, measure
from sheetlife import libreoffice

SIZES = [(50, 100, 10), (100, 500, 10)]
"""Rows, columns and generations: the default, and ten times as many cells."""

FORMUALIZER = "import formualizer, sys; formualizer.load_workbook(sys.argv[1]).evaluate_all()"


def compare(folder):
    costs = []
    for size in SIZES:
        work = "`check`, {}×{}×{} by hand".format(*size)
        book, runs = folder / "by-hand.xlsx", 5 if size == SIZES[0] else 1
        subprocess.run([sys.executable, PEERS / "plain_book.py", *map(str, size), book], check=True)
        costs.append(ours := measure(*SHEETLIFE, "check", book, runs=max(runs, 3)))
        if importlib.util.find_spec("formualizer"):
            peer = measure(sys.executable, "-c", FORMUALIZER, book, runs=runs)
            yield Comparison(work, ours, "formualizer", peer)
        if program := libreoffice.find_program():
            # Converting to CSV writes the small first sheet only, so next to no time goes on that.
            command = [program, libreoffice.make_profile(folder / "profile"), "--headless"]
            measure(*command, "--terminate_after_init", runs=1)  # sets the profile up
            peer = measure(*command, "--convert-to", "csv", "--outdir", folder, book, runs=runs)
            yield Comparison(work, ours, "LibreOffice", peer)
    yield Comparison("`check`, the default size", costs[0], "itself at ten times it", costs[1])
