"""Whatever is called correct plays, whatever is called faulty does not, and no right book is.

The truth is LibreOffice's, but for LET, LAMBDA and iteration, which it cannot be asked about.
"""

import random
from itertools import chain

import numpy as np
import pytest
from openpyxl import load_workbook

from sheetlife import libreoffice
from sheetlife.check import check_workbook
from sheetlife.formula.addresses import parse_place
from sheetlife.formula.dialects import CALC, EXCEL
from sheetlife.formula.evaluation import Calculation
from sheetlife.formula.obstacles import UncomputableError
from sheetlife.formula.values import Values
from sheetlife.lifebook.cells import is_dead
from sheetlife.workbook.read import read_workbook
from tests.support.effort import IS_EXHAUSTIVE
from tests.support.office import stored_values
from tests.support.strangers import Stranger

SEEDS = range(300) if IS_EXHAUSTIVE else range(1, 9)
BEYOND_CALC = ("LET", "one array", "loop")


def checked(stranger, path):
    stranger.book.save(path)
    return check_workbook(path, lang="en")


def soups(stranger, count):
    """Each with the number of the board to type it over: a late step sees few cases otherwise."""
    rng = np.random.default_rng(1)
    for nth in range(count):
        density = rng.choice([0.2, 0.35, 0.5, 0.7])
        yield nth % (len(stranger.boards) - 1), rng.random(stranger.universe.shape) < density


def telling_starts(stranger, witness):
    """The same: a report's witness, if it has one on a board that was made, and else soups."""
    places = [(it.sheet.title, it.area) for it in stranger.boards]
    if not witness or parse_place(witness.start) not in places:
        return soups(stranger, 4)
    grid = stranger.boards[first := places.index(parse_place(witness.start))]
    board = stranger.universe.empty()
    for cell in np.ndindex(board.shape):
        board[cell] = witness.cells.get(grid.cell(*cell).coordinate) == stranger.alive
    return [(first, board)]


def typed(stranger, source, first, board, path):
    book, grid = load_workbook(source), stranger.boards[first]
    for cell in np.ndindex(board.shape):
        mark = stranger.alive if board[cell] else stranger.dead
        book[grid.sheet.title][grid.cell(*cell).coordinate] = None if mark == "" else mark
    book.save(path)
    return path


def played_by_calc(stranger, path, first, board):
    values = stored_values(path)
    for grid in stranger.boards[first + 1 :]:
        board = stranger.universe.step(board)
        for row, col in np.ndindex(board.shape):
            value = values[grid.sheet.title].get((grid.area.top + row, grid.area.left + col), "")
            if value not in ([stranger.alive] if board[row, col] else [stranger.dead, "", 0]):
                return False
    return True


def played_by_our_evaluator(stranger, book, first, board, dialect):
    marks = [float(it) if type(it) is int else it for it in (stranger.dead, stranger.alive)]
    start, drawn = stranger.boards[first], Values.listing(marks).take(board * 1)
    calculation = Calculation(book, dialect).changed([(start.sheet.title, start.area, drawn)])
    for grid in stranger.boards[first + 1 :] * (3 if stranger.switch else 1):
        try:
            values = calculation.area(grid.sheet.title, grid.area)
        except UncomputableError:
            return False
        board, dead = stranger.universe.step(board), is_dead(values) | values.holds(marks[0])
        if not np.where(board, values.holds(marks[1]), dead).all():
            return False
        if stranger.switch:
            calculation = calculation.pressed().changed([(*stranger.switch, 0.0)])
    return True


@pytest.mark.parametrize("seed", SEEDS)
def test_a_right_book_is_understood(seed, tmp_path):
    stranger = Stranger(random.Random(seed))
    report = checked(stranger, tmp_path / "book.xlsx")
    may_drift = all("out of true" in it.message for it in report.doubts)  # boards lie at random
    assert not report.faults, f"{stranger}\n{report}"
    assert report.plays or (report.doubts and may_drift), f"{stranger}\n{report}"
    assert report.universe == stranger.universe, stranger
    boards = [str(board.area) for board in stranger.boards[1:]]
    assert [step.after.rpartition("!")[2] for step in report.steps] == boards, stranger


def judged(tmp_path, is_for_calc):
    """Books, three in four of them with a slip, and their reports. Few may be unchecked."""
    strangers = (Stranger(random.Random(seed)) for seed in range(1000, 10_000))
    strangers = (it for it in strangers if (it.shape not in BEYOND_CALC) == is_for_calc)
    books = []
    for nth, stranger in zip(SEEDS, strangers, strict=False):
        slip = nth % 4 and stranger.spoil()
        report = checked(stranger, tmp_path / f"{nth}.xlsx")
        books.append((stranger, report, f"{stranger}\n{slip}\n{report}"))
    unchecked = [story for _, report, story in books if report.verdict == "unchecked"]
    assert len(unchecked) <= len(books) // 5 + 1, unchecked
    return [it for it in books if it[1].verdict != "unchecked"]


def test_most_books_get_a_verdict_and_libreoffice_bears_it_out(soffice, tmp_path):
    books, trials = judged(tmp_path, is_for_calc=True), {}
    for nth, (stranger, report, _) in enumerate(books):
        for start in telling_starts(stranger, report.witness):
            path = typed(stranger, report.file, *start, tmp_path / f"trial{len(trials)}.xlsx")
            trials[path] = nth, start
    paths, plays = list(trials), [True] * len(books)
    batches = (paths[n : n + 100] for n in range(0, len(paths), 100))
    saved = chain(*(libreoffice.recompute(it, "xlsx", tmp_path / "saved") for it in batches))
    for path, (nth, start) in zip(saved, trials.values(), strict=True):
        plays[nth] &= played_by_calc(books[nth][0], path, *start)
    for (_, report, story), does_play in zip(books, plays, strict=True):
        assert does_play == all(fault.kind == "calc-only" for fault in report.faults), story
    assert set(plays) == {False, True}


def test_so_do_books_that_only_excel_computes(tmp_path):
    for stranger, report, story in judged(tmp_path, is_for_calc=False):
        book, starts = read_workbook(report.file), soups(stranger, 6 if report.ok else 1000)
        trials = ((*start, dialect) for start in starts for dialect in (EXCEL, CALC))
        plays = all(played_by_our_evaluator(stranger, book, *it) for it in trials)
        assert plays == report.ok, story


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_right_books_stay_correct_with_the_values_that_libreoffice_stores(
    soffice, tmp_path, suffix
):
    strangers = (Stranger(random.Random(2000 + seed)) for seed in SEEDS)
    paths = []
    for stranger in (it for it in strangers if it.shape not in ("LET", "one array")):
        paths.append(tmp_path / f"{len(paths)}.xlsx")
        stranger.book.save(paths[-1])
    reports = map(check_workbook, libreoffice.recompute(paths, suffix, tmp_path / "saved"))
    assert [
        str(it) for it in reports if not it.ok and (it.faults or "out of true" not in it.reason)
    ] == []
