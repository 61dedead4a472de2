"""`run` on the plane, and `census` beside python-lifelib, which compiles itself on first use."""

import importlib.util
import sys

from benchmarks.harness import PEERS, SHEETLIFE, Comparison, measure

SOUPS = 5000


def compare(folder):
    acorn, block = (measure(*SHEETLIFE, "run", name, runs=7) for name in ("acorn", "block"))
    yield Comparison("The acorn's whole fate", acorn, "`run block`", block)

    def census(soups, runs=1):
        return measure(*SHEETLIFE, "census", "--soups", soups, "--seed", 1, runs=runs, limit=3600)

    if importlib.util.find_spec("lifelib"):
        lifelib = sys.executable, PEERS / "lifelib_census.py"
        measure(*lifelib, 1, runs=1)
        peer = measure(*lifelib, SOUPS, runs=2)
        yield Comparison(
            f"A census of {SOUPS:,} soups", census(SOUPS, 2), "lifelib, one core", peer
        )
    yield Comparison("A census of 1,000 soups", census(1000), "100,000 soups", census(100_000))
