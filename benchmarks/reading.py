"""Reading a pattern is linear: ten times the RLE may take at most twelve times as long."""

import shutil
import subprocess
import sys

from benchmarks.harness import Comparison, Cost, measure

ROWS = 660
"""Of a soup that makes a megabyte of RLE."""

WRITE = """
import sys, sheetlife
sheetlife.save(sys.argv[1], sheetlife.place(rows=int(sys.argv[2]), cols=2000, density=0.5, seed=1))
"""
READ = "import sys, sheetlife; sheetlife.place(sys.argv[1])"
# Python's start would hide the small file's cost, and so flatter the ratio.
READ_ALONE = """
import statistics, sys, time, timeit
from sheetlife import place
times = timeit.repeat(lambda: place(sys.argv[1]), timer=time.process_time, number=1, repeat=5)
print(statistics.median(times))
"""


def compare(folder):
    small, large = folder / "small.rle", folder / "large.rle"
    _python(WRITE, small, ROWS)
    _python(WRITE, large, 10 * ROWS)
    work, tenfold = (f"Read {path.stat().st_size / 1e6:.1f} MB of RLE" for path in (small, large))
    small_cost, large_cost = (Cost(float(_python(READ_ALONE, path))) for path in (small, large))
    yield Comparison(f"{work}, in process", small_cost, tenfold, large_cost)
    if bgolly := shutil.which("bgolly"):
        ours = measure(sys.executable, "-c", READ, large)
        yield Comparison(tenfold, ours, "bgolly", measure(bgolly, "-m", 0, large))


def _python(script, *arguments):
    return subprocess.check_output([sys.executable, "-c", script, *map(str, arguments)])
