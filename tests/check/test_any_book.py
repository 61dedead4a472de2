"""Whatever is called correct plays, whatever is called faulty does not, and no right book is."""

import random

import numpy as np
import pytest

from sheetlife import libreoffice
from sheetlife.check import check_book, check_workbook
from sheetlife.formula.dialects import CALC, EXCEL
from sheetlife.formula.evaluation import Calculation
from sheetlife.formula.obstacles import UncomputableError
from sheetlife.formula.values import Values
from sheetlife.lifebook.cells import is_dead
from sheetlife.workbook.read import read_workbook
from tests.support.effort import IS_EXHAUSTIVE
from tests.support.strangers import Stranger

SEEDS = range(600) if IS_EXHAUSTIVE else range(1, 9)


def opened(stranger, tmp_path):
    stranger.book.save(tmp_path / "book.xlsx")
    return read_workbook(tmp_path / "book.xlsx")


def generations(stranger, calculation, first):
    """The values of each board after the start, as the formulas are written."""
    later = [(board.sheet.title, board.area) for board in stranger.boards[first + 1 :]]
    if stranger.switch:
        later *= 3
    for region in later:
        yield calculation.area(*region)
        if stranger.switch:
            calculation = calculation.pressed().changed([(*stranger.switch, 0.0)])


def plays(stranger, book, boards):
    """Whether it agrees with the simulator, in both programs, from so many random boards."""
    rng = np.random.default_rng(1)
    marks = [float(it) if type(it) is int else it for it in (stranger.dead, stranger.alive)]
    drawn = Values.listing(marks)
    for nth, dialect in enumerate([EXCEL, CALC] * boards):
        first = (
            nth // 2 % (len(stranger.boards) - 1)
        )  # a later step sees only some boards otherwise
        start = stranger.boards[first]
        board = rng.random(stranger.universe.shape) < rng.choice([0.2, 0.35, 0.5, 0.7, 0.9])
        changes = [(start.sheet.title, start.area, drawn.take(board * 1))]
        try:
            for values in generations(stranger, Calculation(book, dialect).changed(changes), first):
                board = stranger.universe.step(board)
                dead = is_dead(values) | values.holds(marks[0])
                if not np.where(board, values.holds(marks[1]), dead).all():
                    return False
        except UncomputableError:
            return False
    return True


@pytest.mark.parametrize("seed", SEEDS)
def test_a_right_book_is_understood(seed, tmp_path):
    stranger = Stranger(random.Random(seed))
    book = opened(stranger, tmp_path)
    assert plays(stranger, book, 1), stranger
    report, _ = check_book(book)
    assert (report.verdict, report.plays) == ("correct", True), f"{stranger}\n{report}"
    assert report.universe == stranger.universe, stranger
    boards = [str(board.area) for board in stranger.boards[1:]]
    assert [step.after.rpartition("!")[2] for step in report.steps] == boards, stranger


def test_most_spoilt_books_get_a_verdict_and_it_is_true(tmp_path):
    unchecked = []
    for seed in SEEDS:
        stranger = Stranger(random.Random(1000 + seed))
        slip = stranger.spoil()
        book = opened(stranger, tmp_path)
        report, _ = check_book(book)
        story = f"{stranger}\n{slip}\n{report}"
        if report.verdict == "correct":
            assert plays(stranger, book, 6), story
        elif report.verdict == "faults":
            assert not plays(stranger, book, 1000), story
        else:
            unchecked.append(story)
    assert len(unchecked) <= len(SEEDS) // 4, unchecked


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_right_books_stay_correct_with_the_values_that_libreoffice_stores(
    soffice, tmp_path, suffix
):
    strangers = (Stranger(random.Random(2000 + seed)) for seed in SEEDS)
    paths = []
    for stranger in (
        it for it in strangers if it.shape not in ("LET", "one array")
    ):  # it has neither
        paths.append(tmp_path / f"{len(paths)}.xlsx")
        stranger.book.save(paths[-1])
    reports = map(check_workbook, libreoffice.recompute(paths, suffix, tmp_path / "saved"))
    assert [str(report) for report in reports if not report.ok] == []
