from dataclasses import replace

import numpy as np
import pytest
from openpyxl import Workbook

from sheetlife.build import build_workbook
from sheetlife.errors import InputError
from sheetlife.layout import Layout
from sheetlife.life import Rule, Universe
from sheetlife.recomputation import recompute
from tests.support.boards import naive_step, soup


@pytest.mark.parametrize("formula", ["classic", "table"])
@pytest.mark.parametrize(
    ("suffix", "rule", "changed"), [("xlsx", "B3/S23", "B3/S234"), ("ods", "hex", "B2/S234H")]
)
def test_a_changed_name_changes_the_rule(tmp_path, suffix, formula, rule, changed):
    start, path = soup(Universe(6, 7, Rule.parse(rule))), tmp_path / f"life.{suffix}"
    build_workbook(path, start, generations=2, formula=formula)
    universe = replace(start.universe, rule=Rule.parse(changed))
    expected, layout = naive_step(universe, naive_step(universe, start.board)), Layout(universe)
    for place in ("settings!B4", "vgv"):
        rows = recompute(path, "02i", {place: 4})
        cells = (layout.address(*position) for position in np.ndindex(6, 7))
        assert [rows[row - 1][col - 1] == 1 for row, col in cells] == expected.ravel().tolist()


@pytest.fixture
def book(tmp_path):
    workbook = Workbook()
    workbook.active.title = "a=b"
    workbook.active.append([1, "=A1/3", "=A1>0", "=1/(A1-1)", None, '=A1&",é"', "=-A1*1E+20"])
    workbook.create_sheet("blank")
    workbook.save(tmp_path / "book.xlsx")
    return tmp_path / "book.xlsx"


def test_the_command_prints_csv_from_a1(cli, book):
    result = cli("recompute", book, "--sheet", "a=b")
    assert (result.exit_code, result.stdout) == (
        0,
        '1,0.333333333333333,TRUE,#DIV/0!,,"1,é",-1E+20\n',
    )
    assert cli("recompute", book, "--sheet", "blank").stdout == ""


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("2", "2,0.666666666666667,TRUE,1"),
        ("", ",0,FALSE,-1"),
        ("=1+2", "3,1,"),
        ("x", "x,#VALUE!"),
        ("'007", "007,2.3"),
        ("'=1+2", "=1+2,#VALUE!"),
        ('"=1+2"', "=1+2,#VALUE!"),
        ("2024-01-31", "45322,"),
        ("2024-01-31 18:00", "45322.75,"),
        ("6:00", "0.25,"),
    ],
)
def test_set_types_in_a_cell_as_a_user_would(cli, book, typed, shown):
    before = book.read_bytes()
    assert cli("recompute", book, "--sheet", "a=b", "--set", f"'a=b'!A1={typed}").stdout.startswith(
        shown
    )
    assert book.read_bytes() == before


@pytest.mark.parametrize(
    ("typed", "is_noticed"), [("1,5", True), ("31.01.2024", True), ("'1,5", False), ("a1", False)]
)
def test_a_number_that_stays_a_text_gets_a_notice(cli, book, typed, is_noticed):
    result = cli("recompute", book, "--sheet", "blank", "--set", f"A1={typed}")
    assert (result.exit_code, "as a text" in result.stderr) == (0, is_noticed)


@pytest.mark.parametrize(
    ("dialect", "printed", "notice"),
    [
        ("calc", "1\n", "Excel would differ in 2 cells: A2 would be 2"),
        ("excel", "1\n2\n3\n", 'Calc would differ in 2 cells: A2 would be ""'),
    ],
)
@pytest.mark.parametrize("part", [("--sheet", "blank"), ("--range", "blank!A1#")])
def test_a_notice_says_that_only_excel_spills(cli, book, part, dialect, printed, notice):
    result = cli("recompute", book, *part, "--set", "A1==SEQUENCE(3)", "--dialect", dialect)
    assert result.stdout == printed
    assert notice in result.stderr
    assert cli("recompute", book, *part, "--set", "A1==1+2", "--dialect", dialect).stderr == ""


def test_a_change_may_fill_a_range_past_the_last_cell(book):
    changes = {"A1": np.int64(1), "A2:B3": "=A1+1"}
    assert recompute(book, "blank", changes) == [[1, None], [2, 1], [3, 2]]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--sheet", "c"], "no sheet 'c'; it has a=b, blank"),
        (["--set", "A1"], "has no value"),
        (["--set", "nowhere=1"], "neither a cell"),
        (["--set", "A1==1+"], "ends too soon"),
        (["--set", "A1==SUM(1;2)"], "with commas"),
        (["--set", "A1==B1"], "circular"),
        (["--set", "A1==FOO()"], "'a=b'!A1: the function FOO"),
        (["--set", "XFD1048576=1"], "the limit is 50,000,000"),
    ],
)
def test_bad_input_is_one_line_and_exit_code_2(cli, book, arguments, words):
    result = cli("recompute", book, "--sheet", "a=b", *arguments)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert words in result.stderr


@pytest.mark.parametrize("content", [[1], float("nan"), 10**400])
def test_a_cell_cannot_hold_just_anything(book, content):
    with pytest.raises(InputError, match="cannot hold"):
        recompute(book, "blank", {"A1": content})
