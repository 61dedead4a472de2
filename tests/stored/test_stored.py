"""Files that users stored with an earlier release still open, whole. Never remake these files."""

from pathlib import Path

import pytest

from sheetlife import (
    Colony,
    Rule,
    Universe,
    advance_workbook,
    check_workbook,
    mark_files,
    place,
    run,
)
from tests.support.boards import picture

HERE = Path(__file__).parent
BOARD = picture(".*.... ..*... ***... ......")
BOX = Universe(4, 6, Rule.parse("B36/S23"), "dead")
BOOKS = {
    "1-classic.xlsx": Universe(4, 6),
    "1-table.ods": BOX,
    "1-array.xlsx": Universe(4, 6),
    "1-array.ods": BOX,
    "1-hexagonal.ods": Universe(4, 6, Rule.parse("hex")),
}
FILES = BOOKS | {f"1-board.{suffix}": BOX for suffix in ("rle", "cells", "png")}


@pytest.mark.parametrize("name", FILES)
def test_a_file_gives_its_board_and_its_universe(name):
    assert place(HERE / name) == Colony(FILES[name], BOARD)


@pytest.mark.parametrize("name", BOOKS)
def test_a_book_is_correct_and_advances(name, tmp_path):
    assert check_workbook(HERE / name).ok
    advanced = advance_workbook(HERE / name, tmp_path / "next.xlsx")
    assert advanced.start == run(Colony(BOOKS[name], BOARD), 2).last


def test_an_exercise_book_is_marked():
    [mark] = mark_files([HERE / "1-solved-exercise.xlsx"])
    assert (mark.report.ok, mark.variant, set(mark.tasks.values())) == (True, 1, {"done"})


GLIDER, ROCKET = place("glider", rows=6, cols=30), place("rocket", rows=8, cols=12)
ENDLESS_BOOKS = [
    ("1-endless.xlsx", GLIDER, 0),
    ("1-endless-hexagonal.ods", ROCKET, 0),
    ("1-endless-in-play.ods", GLIDER, 3),
    ("2-endless.xlsx", GLIDER, 0),
    ("2-endless-hexagonal.ods", ROCKET, 0),
    ("2-endless-in-play.ods", place("toad", rows=6, cols=30), 3),
]
"""Each with its start and the generation that it shows. LibreOffice saved those in play."""


@pytest.mark.parametrize(("name", "start", "shown"), ENDLESS_BOOKS)
def test_an_endless_book_gives_its_board_is_correct_and_advances(name, start, shown, tmp_path):
    assert place(HERE / name) == run(start, shown).last
    assert check_workbook(HERE / name).ok
    advanced = advance_workbook(HERE / name, tmp_path / "next.xlsx", by=2)
    assert (advanced.start, advanced.generation) == (run(start, shown + 2).last, shown + 2)
