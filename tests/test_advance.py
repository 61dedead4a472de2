from dataclasses import replace
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from sheetlife import (
    Colony,
    Rule,
    Universe,
    advance_workbook,
    build_workbook,
    libreoffice,
    place,
    run,
)
from tests.support.boards import soup
from tests.support.office import board_on, stored_values, type_in

START = soup(Universe(8, 9), seed=3)


@pytest.fixture
def old(tmp_path):
    build_workbook(tmp_path / "old.xlsx", START)
    return tmp_path / "old.xlsx"


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B2/S34H"])
def test_the_new_book_starts_where_the_old_one_ends(tmp_path, rule):
    start = soup(Universe(8, 9, Rule.parse(rule), "dead"))
    build_workbook(tmp_path / "old.ods", start, generations=3, lang="ru", overview=False)
    result = advance_workbook(tmp_path / "old.ods", tmp_path / "new.xlsx")
    sheets = stored_values(tmp_path / "new.xlsx")
    assert result.start == run(start, 3).last
    assert np.array_equal(board_on(sheets["03i"], start.universe), run(start, 6).last.board)
    assert (list(sheets)[-1], sheets["settings"][26, 2]) == ("03i", "ru")


@pytest.mark.parametrize("by", [0, 4, 37])
def test_it_advances_by_any_number(old, by):
    assert advance_workbook(old, old.with_name("new.ods"), by=by).start == run(START, by).last


def test_a_trillion_generations_of_a_glider_take_no_longer_than_its_cycle(tmp_path):
    glider = place("glider", rows=8, cols=8)
    build_workbook(tmp_path / "old.xlsx", glider)
    result = advance_workbook(tmp_path / "old.xlsx", tmp_path / "new.xlsx", by=10**12 + 5)
    assert result.start == run(glider, 5).last


def test_the_generations_add_up_from_book_to_book(cli, old):
    cli("advance", old, "second.ods")
    assert "from generation 15" in cli("advance", "second.ods", "third.xlsx", "--by", 5).stdout
    assert stored_values(Path("third.xlsx"))["settings"][25, 2] == 15


def test_the_rule_is_taken_as_it_now_stands_and_stale_values_are_not(old):
    type_in(old, {("settings", 4, 2): 4})
    changed = Colony(replace(START.universe, rule=Rule.parse("B3/S234")), START.board)
    assert advance_workbook(old, old.with_name("new.xlsx")).start == run(changed, 10).last


def test_a_book_that_libreoffice_saved_advances(soffice, old, tmp_path):
    [saved] = libreoffice.recompute([old], "ods", tmp_path / "saved")
    result = advance_workbook(saved, tmp_path / "new.xlsx")
    assert (result.start, result.left_behind) == (run(START, 10).last, [])


def test_it_names_the_sheets_that_it_leaves_behind(cli, old):
    book = openpyxl.load_workbook(old)
    book.create_sheet("my notes")
    book.save(old)
    assert "the sheet 'my notes'" in cli("advance", old, "new.xlsx").stderr


def test_it_warns_when_the_last_sheet_does_not_follow_the_rule(cli, old):
    type_in(old, {("10i", 2, 2): int(not run(START, 10).last.board[0, 0])})
    assert "10i is taken as it stands" in cli("advance", old, "new.xlsx").stderr


def test_the_only_copy_is_never_replaced(cli, old):
    before = old.read_bytes()
    result = cli("advance", old, "./old.xlsx", "--force")
    assert (result.exit_code, old.read_bytes()) == (2, before)
