"""`find`, beside one plain formula for a box that holds an answer. Either is stopped at a limit."""

import sys

from benchmarks.harness import PEERS, SHEETLIFE, Comparison, measure

LIMIT = 45
BOXED = [("Life", period, (0, 0), (12, 12)) for period in (2, 3, 4, 5, 6, 8)]
GROWN = [
    ("Life", 4, (1, 1), (6, 6)),
    ("Life", 4, (0, 2), (7, 9)),
    ("Life", 3, (1, 0), (6, 17)),
    ("Life", 2, (1, 0), (9, 31)),
    ("Life", 4, (1, 0), (14, 19)),
    ("B2/S2H", 3, (2, 0), (8, 8)),
    ("B36/S23", 10, (0, 0), (12, 12)),
    ("B3678/S34678", 4, (0, 0), (12, 12)),
    ("B2/S", 1, (0, 1), (6, 6)),
]
"""We are not told the box here, and the plain formula is."""


def compare(folder):
    for asked in BOXED + GROWN:
        rule, period, (down, right), (rows, cols) = asked
        words = ["--rule", rule, "--period", period, "--move", f"{down},{right}"]
        words += ["--rows", rows, "--cols", cols] if asked in BOXED else []
        ours = measure(*SHEETLIFE, "find", *words, "--time-limit", "inf", runs=1, limit=LIMIT)
        plain = sys.executable, PEERS / "plain_figure.py", rule, period, down, right, rows, cols
        work = f"`find {' '.join(map(str, words))}`"
        yield Comparison(work, ours, f"plain, {rows}×{cols}", measure(*plain, runs=1, limit=LIMIT))
