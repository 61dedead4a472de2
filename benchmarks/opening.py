"""Opening a workbook in LibreOffice, and changing it, beside the plain script's book."""

import json
import subprocess
import sys

import sheetlife
from benchmarks.harness import PEERS, Comparison, Cost
from sheetlife import libreoffice
from tests.support.playing import python_with_uno

ACTIONS = ("open", "change the rule of", "change a cell of")
BOOKS = {
    "classic": ("B3/S23", {"overview": False}),
    "table": ("B3/S23", {"overview": False, "formula": "table"}),
    "with overview": ("B3/S23", {}),
    "hexagonal": ("hex", {}),
}
PAIRS = [
    ("classic", "plain"),
    ("table", "plain"),
    ("with overview", "classic"),
    ("hexagonal", "with overview"),
]


def compare(folder):
    for suffix in ("xlsx", "ods"):
        paths = {name: folder / f"{name}.{suffix}" for name in ("plain", *BOOKS)}
        plain = [sys.executable, PEERS / "plain_book.py", "50", "100", "10", paths["plain"]]
        subprocess.run(plain, check=True)
        for name, (rule, options) in BOOKS.items():
            start = sheetlife.place(rule=rule, density=0.35, seed=1)
            sheetlife.build_workbook(paths[name], start, **options)
        times = dict(zip(paths, in_calc(paths.values()), strict=True))
        for step, action in enumerate(ACTIONS):
            for ours, peer in PAIRS:
                work = f"{action} .{suffix}, {ours}"
                yield Comparison(work, Cost(times[ours][step]), peer, Cost(times[peer][step]))
    yield from overview_growth(folder)


def overview_growth(folder):
    """If the overview is linear, it takes the same share of a short book and of a long one."""
    start = sheetlife.place(density=0.35, seed=1)
    books = {overview: folder / f"{overview}.xlsx" for overview in (True, False)}
    for generations in (25, 100):
        for overview, path in books.items():
            sheetlife.build_workbook(
                path, start, generations=generations, formula="table", overview=overview
            )
        for action, ours, bare in zip(ACTIONS, *in_calc(books.values()), strict=True):
            work = f"{action} .xlsx, table, {generations} generations, with overview"
            yield Comparison(work, Cost(ours), "without", Cost(bare))


def in_calc(books, runs=7):
    session = [python_with_uno(), "-m", "benchmarks.peers.calc_session"]
    command = [*session, libreoffice.find_program(), str(runs), *books]
    lines = subprocess.check_output(command, cwd=PEERS.parents[1], text=True).splitlines()
    return map(json.loads, lines)
