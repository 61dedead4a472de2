"""Remakes everything in this folder: python samples/make.py [FOLDER]"""

import shutil
import sys
from pathlib import Path

import numpy as np

import sheetlife
from sheetlife import Colony, Universe, place

THREE_FATES = """
    ....................
    ....................
    ..*.................
    ...*....***....**...
    ....*..........*....
    ....................
    ....................
"""
"""A diagonal that dies, a blinker, and a corner that becomes a block."""

CLASS = ["Pupil A", "Pupil B"]


def drawn(picture):
    board = np.array([[mark == "*" for mark in row] for row in picture.split()])
    return Colony(Universe(*board.shape), board)


def make_workbooks(folder):
    gun = place("gun@3,3", "pulsar@17,5", rows=32, cols=60)
    games = {
        "endless": (gun, {"endless": True}),
        "glider": (place("glider@6,6", rows=8, cols=8), {"generations": 4}),
        "three-fates": (drawn(THREE_FATES), {"generations": 4}),
        "russian": (place("пульсар", rows=19, cols=19), {"generations": 6, "lang": "ru"}),
        "hexagonal": (place("rocket", rows=14, cols=20), {"generations": 6}),
    }
    for name, (start, options) in games.items():
        for suffix in ("xlsx", "ods"):
            sheetlife.build_workbook(folder / f"{name}.{suffix}", start, force=True, **options)


def make_searches(folder):
    hello = sheetlife.find_predecessor(place("text:HELLO", rows=21, cols=45), steps=2)
    sheetlife.build_workbook(folder / "hello.xlsx", hello.colony, generations=2, force=True)
    sheetlife.build_workbook(folder / "hello-endless.xlsx", hello.colony, endless=True, force=True)
    orphan = sheetlife.find_orphan(Universe(10, 10, edges="dead"), lives=10)
    sheetlife.build_workbook(folder / "orphan.xlsx", orphan.colony, force=True)
    for task, text in {"predecessor": "...\n***\n...\n", "orphan": "2 2 10\n"}.items():
        (folder / "olympiad" / task).mkdir(parents=True, exist_ok=True)
        (folder / "olympiad" / task / "LIFE.IN").write_bytes(text.encode())


def make_lesson(folder):
    (folder / "class.txt").write_bytes("".join(f"{name}\n" for name in CLASS).encode())
    (folder / "late.txt").write_bytes(b"Pupil C\n")
    shutil.rmtree(folder / "lesson", ignore_errors=True)
    sheetlife.write_handout(folder / "lesson", pupils=CLASS, seed=1)


if __name__ == "__main__":
    target = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent
    target.mkdir(parents=True, exist_ok=True)
    for make in (make_workbooks, make_searches, make_lesson):
        make(target)
