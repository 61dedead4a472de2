"""`sheetlife build` beside plain cell-by-cell scripts."""

import sys

from benchmarks.harness import PEERS, SHEETLIFE, Comparison, measure

SIZES = [(50, 100, 10), (50, 100, 50), (50, 100, 100)]
CLASSIC_SOUP = ["--formula", "classic", "--random", 0.35, "--seed", 1]
LIBRARIES = {"xlsx": "openpyxl", "ods": "odfpy"}


def compare(folder):
    for suffix, library in LIBRARIES.items():
        book, plain = folder / f"ours.{suffix}", folder / f"plain.{suffix}"
        for rows, cols, generations in SIZES:
            work = f"build {rows}×{cols}×{generations} .{suffix}"
            size = ["--rows", rows, "--cols", cols, "--generations", generations]
            ours = measure(*SHEETLIFE, "build", *size, *CLASSIC_SOUP, book, runs=5)
            peer = measure(sys.executable, PEERS / "plain_book.py", rows, cols, generations, plain)
            yield Comparison(work, ours, f"plain {library}", peer)
