"""Opening a workbook in LibreOffice, and changing its rule, beside the plain script's book."""

import json
import os
import subprocess
import sys

import sheetlife
from benchmarks.harness import PEERS, Comparison, Cost
from sheetlife import libreoffice

UNO_PYTHON = os.environ.get("UNO_PYTHON", "/usr/bin/python3")
"""A Python that can drive LibreOffice: on Debian, the system's own with `python3-uno`."""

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
        for step, action in enumerate(("open", "change the rule of")):
            for ours, peer in PAIRS:
                work = f"{action} .{suffix}, {ours}"
                yield Comparison(work, Cost(times[ours][step]), peer, Cost(times[peer][step]))


def in_calc(books):
    command = [UNO_PYTHON, PEERS / "calc_session.py", libreoffice.find_program(), *books]
    lines = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()
    return map(json.loads, lines)
