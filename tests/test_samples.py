import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from sheetlife import check_workbook, place, run

SAMPLES = Path(__file__).parents[1] / "samples"
BOOKS = sorted(path for path in SAMPLES.iterdir() if path.suffix in (".xlsx", ".ods"))


@pytest.mark.parametrize("book", BOOKS, ids=lambda book: book.name)
def test_a_sample_is_a_correct_workbook(book):
    assert check_workbook(book).ok


def test_the_glider_crosses_the_corner():
    board = place(f"{SAMPLES / 'glider.ods'}#04i").board
    assert board[0].any() and board[-1].any() and board[:, 0].any() and board[:, -1].any()


def test_the_three_fates_leave_a_blinker_and_a_block():
    game = run(place(SAMPLES / "three-fates.xlsx"))
    assert (game.populations[0], game.last.population, game.period) == (9, 3 + 4, 2)


def test_the_noise_spells_hello():
    word = place("text:HELLO", rows=21, cols=45)
    assert np.array_equal(place(f"{SAMPLES / 'hello.xlsx'}#02i").board, word.board)


def test_the_script_makes_every_sample(tmp_path):
    def listing(folder):
        files = (path for path in folder.rglob("*.*") if path.suffix not in (".py", ".pyc", ".md"))
        return sorted(path.relative_to(folder) for path in files)

    subprocess.run([sys.executable, SAMPLES / "make.py", tmp_path], check=True)
    assert listing(tmp_path) == listing(SAMPLES)
