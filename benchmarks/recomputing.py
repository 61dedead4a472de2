"""Many small changes of the default book through `open_workbook`, beside `recompute` for each."""

import subprocess
import sys

from benchmarks.harness import SHEETLIFE, Comparison, Cost

CHANGES = 100
EACH_CHANGE = """
import sys, time
from sheetlife import open_workbook, recompute
path, way, kind, count = sys.argv[1:]
began = time.process_time()
book = open_workbook(path) if way == "open" else None
for nth in range(int(count)):
    cell = {f"'00i'!{'BCDEFGHIJK'[nth % 10]}{2 + nth // 10}": 1}
    changes = cell if kind == "cell" else {"NGV": nth % 4}
    book.with_changes(changes).sheet("10i") if book else recompute(path, "10i", changes)
print(time.process_time() - began)
"""


def compare(folder):
    book = folder / "default.xlsx"
    soup = ["--rows", "50", "--cols", "100", "--random", "0.35", "--seed", "1"]
    subprocess.run([*SHEETLIFE, "build", *soup, book], check=True, capture_output=True)
    for kind, what in (("cell", "a cell of the start"), ("rule", "the rule")):
        ours, theirs = (_seconds(book, way, kind) for way in ("open", "recompute"))
        work = f"{CHANGES} changes of {what}, by `open_workbook`"
        yield Comparison(work, ours, f"{CHANGES} calls of `recompute`", theirs)


def _seconds(*arguments):
    command = [sys.executable, "-c", EACH_CHANGE, *map(str, arguments), str(CHANGES)]
    return Cost(float(subprocess.check_output(command)))
