"""Exercises that are answered in the book: every valid reply is accepted, and no other."""

from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetlife import libreoffice
from sheetlife.classroom.answers import judge_answers
from sheetlife.classroom.exercises import EXERCISES
from sheetlife.classroom.exercises.judging import number_in
from sheetlife.classroom.exercises.puzzle import Key, Reply
from sheetlife.classroom.making.books.exercise_book import exercise_book
from sheetlife.life import Universe
from sheetlife.workbook.read import read_workbook
from sheetlife.workbook.write import write_workbook
from tests.support.boards import naive_step, picture
from tests.support.lessons import lesson, type_answers

LIFE = Universe(12, 16)


@cache
def pupil(rule="Life"):
    return lesson(rule=rule, answers_in_book=True).pupils[0]


def keys(rule="Life"):
    return {name: puzzle.key for name, puzzle in pupil(rule).puzzles.items()}


def book(path, rule="Life", is_solution=False):
    assignment = replace(pupil(rule).assignment, is_solution=is_solution)
    write_workbook(path, exercise_book(assignment, "ru", pupil(rule).puzzles))
    return path


def levels(path, rule="Life"):
    judged = judge_answers(read_workbook(path), keys(rule), pupil(rule).assignment.start.universe)
    return {name: judgement.level for name, judgement in judged.items()}


def judged(name, boards=(), entries=(), key=None):
    return EXERCISES[name].judge(key or keys()[name], Reply(tuple(boards), tuple(entries)), LIFE)


def flipped(board, *cells):
    board = board.copy()
    for cell in cells:
        board[cell] = not board[cell]
    return board


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
@pytest.mark.parametrize("rule", ["Life", "hex"])
def test_a_fresh_book_is_blank_and_the_solved_one_is_right(tmp_path, rule, suffix):
    for is_solution, level in (False, "blank"), (True, "right"):
        path = book(tmp_path / f"{level}.{suffix}", rule, is_solution)
        assert levels(path, rule) == dict.fromkeys(EXERCISES, level)


@pytest.mark.parametrize(("rule", "mark"), [("Life", 1), ("Life", "x"), ("hex", True)])
def test_answers_typed_in_the_yellow_cells_are_read(tmp_path, rule, mark):
    path = book(tmp_path / "book.xlsx", rule)
    type_answers(path, {name: key.model for name, key in keys(rule).items()}, mark)
    assert levels(path, rule) == dict.fromkeys(EXERCISES, "right")


def test_answers_survive_libreoffice_and_its_formats(soffice, tmp_path):
    path = book(tmp_path / "book.xlsx")
    orphans = replace(keys()["orphans"].model, entries=("=2^16", "=2^16-1"))
    type_answers(path, {name: key.model for name, key in keys().items()} | {"orphans": orphans})
    [saved] = libreoffice.recompute([path], "ods", tmp_path / "saved")
    assert levels(saved) == levels(path) == dict.fromkeys(EXERCISES, "right")


def test_a_renamed_sheet_and_inserted_rows_do_no_harm_but_a_torn_board_needs_a_human(tmp_path):
    path = book(tmp_path / "book.xlsx", is_solution=True)
    edited = openpyxl.load_workbook(path)
    sheet = edited.worksheets[-1]
    sheet.title = "mine"
    for merged in list(sheet.merged_cells.ranges):
        sheet.unmerge_cells(str(merged))
    sheet.insert_rows(2, 3)
    rows = {cell.value: cell.row for cell in sheet["A"]}
    sheet.cell(rows["formula:entry-1"], 1).value = None
    sheet.insert_rows(rows["step:boards"] + 2)
    edited.save(path)
    assert levels(path) == dict.fromkeys(EXERCISES, "right") | {"step": "human", "formula": "human"}


def test_words_in_place_of_a_number_need_a_human(tmp_path):
    path, model = book(tmp_path / "book.xlsx"), keys()["fate"].model
    type_answers(path, {"fate": replace(model, entries=("вымирает", *model.entries[1:]))})
    assert levels(path)["fate"] == "human"


def test_the_pupil_s_book_holds_no_answer(tmp_path):
    sheet = openpyxl.load_workbook(book(tmp_path / "book.xlsx")).worksheets[-1]
    yellow = [cell for row in sheet for cell in row if cell.fill.fgColor.rgb == "FFFFF4C2"]
    assert len(yellow) > 300
    assert not any(cell.value for cell in yellow)
    assert not any(cell.data_type == "f" for row in sheet for cell in row)


def test_half_of_the_parts_earn_a_part():
    counts = keys()["neighbours"].model.entries
    wrong = [judged("neighbours", entries=[9] * n + list(counts[n:])) for n in range(6)]
    assert wrong == ["right", "partly", "partly", "partly", "wrong", "wrong"]
    [after] = keys()["seam"].model.boards
    cells = [(0, 0), (1, 1)]
    assert [judged("seam", [flipped(after, *cells[:n])]) for n in range(3)] == wrong[::2]


def test_the_mistake_must_be_the_very_cell():
    key = keys()["mistake"]
    [cell], count = key.model.boards, key.model.entries
    assert judged("mistake", [key.given[1] ^ cell], count) == "right"
    assert judged("mistake", [cell], [9]) == "partly"
    assert judged("mistake", [np.roll(cell, 1)], count) == "wrong"


def test_every_completion_of_a_still_life_is_accepted_and_nothing_else():
    figure = picture("...... ...... ..**.. ...... ...... ......")
    key, box = Key((figure,), Reply((figure | np.roll(figure, 1, 0),))), Universe(6, 6)
    accepted = 0
    for pair in combinations(map(tuple, np.argwhere(~figure)), 2):
        whole = flipped(figure, *pair)
        level = "right" if np.array_equal(naive_step(box, whole), whole) else "wrong"
        assert judged("still-life", [whole], key=key) == level
        assert judged("still-life", [whole ^ figure], key=key) == level
        accepted += level == "right"
    assert accepted == 2
    beehive = picture("...... ...... ..**.. .*..*. ..**.. ......")
    assert judged("still-life", [beehive], key=key) == "partly"


@given(st.integers(1, 2**36 - 1), st.integers(0, 2**36 - 1))
def test_any_predecessor_is_accepted_and_nothing_else(one, other):
    parent, stranger = ((n >> np.arange(36) & 1).reshape(6, 6) == 1 for n in (one, other))
    target = naive_step(Universe(6, 6), parent)
    key = Key((target,), Reply((~parent,)))
    assert judged("predecessor", [parent], key=key) == "right"
    is_parent = np.array_equal(naive_step(Universe(6, 6), stranger), target)
    assert (judged("predecessor", [stranger], key=key) == "right") == is_parent


@pytest.mark.parametrize(
    ("bound", "level"),
    [(65535, "right"), (17879, "right"), (17878, "partly"), (65536, "partly"), (None, "partly")],
)
def test_any_true_bound_on_the_successors_is_accepted(bound, level):
    """The 4 × 4 torus has 47,657 orphans."""
    assert judged("orphans", keys()["orphans"].model.boards, [65536, bound]) == level


@pytest.mark.parametrize(
    ("typed", "level"),
    [
        ("'03i'!B4:D4", "right"),
        ("03i'!b4 : d4", "right"),
        ("=$03i.B4:D4", "right"),
        ("$'03i'.D4:B4", "right"),
        ("'03i'!В4:'03i'!D4", "right"),
        ("B4:D4", "partly"),
        ("'02i'!B4:D4", "wrong"),
        ("'03i'!B$4:D4", "wrong"),
        ("'03i'!B4:C4", "wrong"),
        ("take the $ away", "human"),
        (7, "human"),
    ],
)
def test_a_reference_is_known_in_any_spelling(typed, level):
    key = Key((), Reply(entries=("'03i'!B4:D4",)))
    assert judged("formula", entries=[typed], key=key) == level


@pytest.mark.parametrize("text", ["65535", "65\u00a0535", "65,535", "2^16-1", "=2^16 − 1"])
def test_a_number_may_be_typed_as_text(text):
    assert number_in(text) == 65535


@given(st.text("0123456789^-=, x", max_size=30))
def test_no_text_troubles_the_reading_of_numbers(text):
    number = number_in(text)
    assert number is None or number == int(number)
