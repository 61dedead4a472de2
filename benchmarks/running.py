"""`sheetlife run`, which also watches for the game's end, beside a loop that only steps."""

import sys

import sheetlife
from benchmarks.harness import PEERS, SHEETLIFE, Comparison, measure


def compare(folder):
    # Under this rule a soup never settles, so every generation has to be remembered.
    soup = folder / "soup.rle"
    sheetlife.save(soup, sheetlife.place(rule="B34/S34", density=0.35, seed=1))
    for generations in (10_000, 100_000):
        ours = measure(*SHEETLIFE, "run", soup, "--generations", generations, "--json")
        peer = measure(sys.executable, PEERS / "plain_stepping.py", generations)
        yield Comparison(f"run 50×100 for {generations:,} generations", ours, "np.roll loop", peer)
