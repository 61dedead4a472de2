from dataclasses import replace
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from sheetlife import (
    Colony,
    InputError,
    Rule,
    Universe,
    advance_workbook,
    build_workbook,
    check_workbook,
    libreoffice,
    place,
    run,
)
from tests.support.boards import soup
from tests.support.office import board_on, parts, rewrite, stored_values, type_in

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


@pytest.mark.parametrize(("rule", "suffix"), [("B3/S23", "xlsx"), ("B36/S23", "ods")])
def test_a_book_of_arrays_is_correct_and_goes_on_in_arrays(tmp_path, rule, suffix):
    start = soup(Universe(8, 9, Rule.parse(rule)))
    old, new = tmp_path / f"old.{suffix}", tmp_path / "new.xlsx"
    build_workbook(old, start, generations=3, formula="array")
    assert advance_workbook(old, new).start == run(start, 3).last
    assert check_workbook(old).ok and check_workbook(new).ok
    assert b'<f t="array" ref="B2:J9"' in parts(new)["xl/worksheets/sheet3.xml"]


@pytest.mark.parametrize("by", [0, 4, 37])
def test_it_advances_by_any_number(old, by):
    assert advance_workbook(old, old.with_name("new.ods"), by=by).start == run(START, by).last


def test_it_does_not_advance_by_half_a_generation(old):
    with pytest.raises(InputError, match=r"by must be a whole number, not 2\.5"):
        advance_workbook(old, old.with_name("new.xlsx"), by=2.5)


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


THEME = """
[colours]
alive = "#101010"
dead = "#202020"
lines = "#303030"
border = "#404040"
border_alive = "#505050"
text = "#606060"
faint_text = "#707070"
heading = "#808080"
table = "#909090"
input = "#A0A0A0"
population = "#B0B0B0"
births = "#C0C0C0"
deaths = "#D0D0D1"
born = "#E0E0E1"
died = "#F0F0F1"

[wording]
title = "7Б <&>"
NGV = "least to live"
choose = "Pick one"
"""


@pytest.fixture
def theme(tmp_path):
    (tmp_path / "mine.toml").write_text(THEME, "utf-8")
    return tmp_path / "mine.toml"


def advances_as_if_told(book, theme, **options):
    """Whether the book's own theme gives the very file that `theme` does."""
    kept, told = book.with_name("kept.xlsx"), book.with_name("told.xlsx")
    advance_workbook(book, kept, **options)
    advance_workbook(book, told, theme=theme, **options)
    return parts(kept) == parts(told)


def forget_the_theme(book):
    """As in a book of release 1.0.0."""
    rewrite(book, lambda name, xml: xml.replace(b"sheetlife.theme", b"other"))


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
@pytest.mark.parametrize("options", [{}, {"endless": True}], ids=["sheets", "endless"])
def test_a_users_theme_is_kept_when_its_file_is_gone(tmp_path, theme, suffix, options):
    theme.write_text(THEME + 'stable = "calm since {since}"\nhint_draw = ""', "utf-8")
    build_workbook(tmp_path / f"old.{suffix}", START, generations=1, theme=theme, **options)
    moved = theme.rename(tmp_path / "moved.toml")
    assert advances_as_if_told(tmp_path / f"old.{suffix}", moved, lang="ru")
    assert not advances_as_if_told(tmp_path / f"old.{suffix}", "default")


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_a_book_that_does_not_state_its_theme_shows_it(tmp_path, theme, suffix):
    build_workbook(tmp_path / f"old.{suffix}", START, generations=1, theme=theme)
    forget_the_theme(tmp_path / f"old.{suffix}")
    assert advances_as_if_told(tmp_path / f"old.{suffix}", theme)


def test_the_game_and_the_theme_outlive_a_save_in_libreoffice(soffice, tmp_path, theme):
    books = [tmp_path / "stated.xlsx", tmp_path / "shown.ods"]
    for book in books:
        build_workbook(book, START, generations=2, theme=theme)
    forget_the_theme(books[1])
    for suffix in ("xlsx", "ods"):
        for saved in libreoffice.recompute(books, suffix, tmp_path / suffix):
            result = advance_workbook(saved, tmp_path / "new.xlsx")
            assert (result.start, result.left_behind) == (run(START, 2).last, []), saved
            assert advances_as_if_told(saved, theme), saved


@pytest.mark.parametrize("name", ["1-classic.xlsx", "1-hexagonal.ods", "1-table.ods"])
def test_a_book_of_the_first_release_with_no_theme_gets_none(tmp_path, name):
    advance_workbook(Path(__file__).parent / "stored" / name, tmp_path / "new.xlsx")
    assert b">default<" in parts(tmp_path / "new.xlsx")["docProps/custom.xml"]


def test_either_kind_of_book_becomes_the_other(cli, old):
    assert cli("advance", old, "endless.ods", "--endless").exit_code == 0
    assert stored_values(Path("endless.ods"))["watch"][2, 2] == 10
    cli("advance", "endless.ods", "sheets.xlsx", "--no-endless", "--by", 2)
    sheets = stored_values(Path("sheets.xlsx"))
    assert np.array_equal(board_on(sheets["00i"], START.universe), run(START, 12).last.board)
    assert (sheets["settings"][25, 2], list(sheets)[-2:]) == (12, ["10i", "overview"])
