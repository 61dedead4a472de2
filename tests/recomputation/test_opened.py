import json
import pickle
from datetime import date, datetime, time
from decimal import Decimal

import numpy as np
import openpyxl
import pytest
from openpyxl.workbook.defined_name import DefinedName

from sheetlife import Rule, UncomputableError, Universe, build_workbook, open_workbook
from sheetlife.errors import InputError
from sheetlife.formula.evaluation.scheduling.scheduler import Scheduler
from tests.support.boards import naive_step, soup
from tests.support.office import rewrite


@pytest.fixture
def path(tmp_path):
    workbook = openpyxl.Workbook()
    first, second = workbook.active, workbook.create_sheet("b c")
    first.title = "a"
    for row in ([1, "=A1*2", "=B1+rate"], [True, "=A2=1", "=A1/0"]):
        first.append(row)
    second.append(["=FOO()", "=A1+1", 5, "=C1*2"])
    for name, text in {"rate": "'b c'!$C$1", "top": "a!$A$1:$B$1", "twice": "rate*2"}.items():
        workbook.defined_names[name] = DefinedName(name, attr_text=text)
    workbook.save(tmp_path / "book.xlsx")
    return tmp_path / "book.xlsx"


def test_a_workbook_is_read_once_and_asked_for_any_place(path):
    book = open_workbook(path)
    path.unlink()
    assert (book.sheet_names, book.dialect) == (["a", "b c"], "calc")
    assert [book.value(place) for place in ("a!C1", "RATE", "twice", "'b c'!D1")] == [7, 5, 10, 10]
    assert book.range("top") == [[1, 2]]
    assert book.range("a!B:B") == [[2], [True]]
    assert book.sheet("A")[0] == [1, 2, 7]


def test_changes_give_a_new_view(path):
    book = open_workbook(path)
    changed = book.with_changes({"rate": 100})
    again = changed.with_changes({"top": np.array([[3, 4]])})
    assert [view.value("a!C1") for view in (changed, book, again, changed)] == [102, 7, 104, 102]
    assert changed.value("twice") == 200


def test_only_what_depends_on_a_change_is_computed_again(path, monkeypatch):
    book = open_workbook(path)
    book.sheet("a")
    done, finish = [], Scheduler._finish

    def note(self, cells, places, *rest):
        done.append(str(cells.cell(places.item())))
        finish(self, cells, places, *rest)

    monkeypatch.setattr(Scheduler, "_finish", note)
    assert book.with_changes({"rate": 0}).sheet("a")[0] == [1, 2, 2]
    assert done == ["C1"]


def test_in_excels_dialect_a_typed_formula_spills(path):
    book = open_workbook(path, dialect="excel").with_changes({"a!E1": "=top*10"})
    assert book.range("a!E1#") == [[10, 20]]
    assert book.sheet("a")[0][4:] == [10, 20]


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda book: book.value("A1"), "which sheet it is on: write it like a!A1"),
        (lambda book: book.value("top"), "not one cell"),
        (lambda book: book.value("a!"), "neither a cell"),
        (lambda book: book.range("z!A1"), "no sheet 'z'"),
        (lambda book: book.with_changes({"twice": 1}), "neither a cell"),
        (lambda book: book.with_changes({"top": [[1]]}), "not of its size"),
        (lambda book: book.with_changes({"rate": "x" * 40_000}), "32,767"),
        (lambda book: book.recalculated(-1), "whole number"),
    ],
)
def test_a_bad_question_is_told_why(path, ask, words):
    with pytest.raises(InputError, match=words):
        ask(open_workbook(path))


def test_an_uncomputable_cell_names_the_root_of_the_trouble(path):
    with pytest.raises(UncomputableError) as caught:
        open_workbook(path).value("'b c'!B1")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.sheet, str(error.cell), error.obstacle.kind) == ("b c", "A1", "unknown-function")


def test_the_command_prints_a_range_or_json(cli, path):
    assert cli("recompute", path, "--range", "a!B1:C1", "--set", "A1=2").stdout == "4,9\n"
    assert cli("recompute", path, "--range", "twice").stdout == "10\n"
    printed = json.loads(cli("recompute", path, "--sheet", "a", "--json").stdout)
    assert (printed["sheet"], printed["range"], printed["dialect"]) == ("a", "A1:C2", "calc")
    assert printed["rows"] == [[1, 2, 7], [True, True, {"error": "#DIV/0!"}]]


def test_a_notice_says_when_the_other_program_would_print_something_else(cli, path):
    result = cli("recompute", path, "--sheet", "a")
    assert "Excel would differ in 1 cell: B2 would be FALSE" in result.stderr
    assert cli("recompute", path, "--range", "a!B2", "--dialect", "excel").stdout == "FALSE\n"
    assert cli("recompute", path, "--range", "a!A1:C1").stderr == ""


def test_keep_going_marks_what_cannot_be_computed(cli, path):
    assert cli("recompute", path, "--sheet", "b c").exit_code == 2
    result = cli("recompute", path, "--sheet", "b c", "--keep-going")
    assert (result.exit_code, result.stdout) == (3, "#UNCOMPUTED,#UNCOMPUTED,5,10\n")
    assert result.stderr.count("FOO") == 1
    printed = json.loads(cli("recompute", path, "--sheet", "b c", "--keep-going", "--json").stdout)
    assert [(gap["cell"], gap["cause"]) for gap in printed["uncomputable"]] == [
        ("A1", "'b c'!A1"),
        ("B1", "'b c'!A1"),
    ]


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_compare_finds_a_stored_value_that_is_wrong(cli, tmp_path, suffix):
    book = tmp_path / f"life.{suffix}"
    cli("build", "--rows", 6, "--cols", 6, "--generations", 2, "--pattern", "glider", book)
    assert cli("recompute", book, "--compare").exit_code == 0
    old, new = (b"<v>1<", b"<v>7<") if suffix == "xlsx" else (b'value="1"', b'value="7"')

    def spoil(name, xml):
        start = (
            xml.rfind(b"=NPZ", 0, len(xml) // 2)
            if name.endswith(("sheet3.xml", "content.xml"))
            else -1
        )
        return xml if start < 0 else xml[:start] + xml[start:].replace(old, new, 1)

    rewrite(book, spoil)
    result = cli("recompute", book, "--compare")
    assert result.exit_code == 1
    assert result.stdout.count(": stored 7, computed 1") == 1


def test_compare_cannot_tell_without_a_stored_value_or_a_computed_one(cli, path):
    result = cli("recompute", path, "--compare", "--json")
    printed = json.loads(result.stdout)
    assert (result.exit_code, printed["verdict"], len(printed["unknown"])) == (3, "unknown", 7)


@pytest.fixture
def clock(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.calculation.iterate, workbook.calculation.iterateCount = True, 1
    workbook.active.append([1, "=B1+A1"])
    workbook.save(tmp_path / "clock.xlsx")
    return tmp_path / "clock.xlsx"


def test_recalculate_is_so_many_presses_after_the_changes(cli, clock):
    assert cli("recompute", clock, "--range", "B1").stdout == "1\n"
    assert (
        cli("recompute", clock, "--range", "B1", "--set", "A1=2", "--recalculate", 5).stdout
        == "10\n"
    )


def test_presses_and_changes_follow_each_other(clock):
    book = open_workbook(clock).recalculated(3)
    assert book.recalculated(2).value("B1") == 5
    assert book.with_changes({"A1": 10}).recalculated(2).value("B1") == 23
    assert book.value("B1") == 3


@pytest.mark.parametrize("folder", ["excel", "excel-more"])
def test_of_workbooks_that_excel_saved_none_differs_and_most_are_computed(outside_data, folder):
    books = [open_workbook(path) for path in sorted((outside_data / folder).glob("*.xlsx"))]
    sheets = [book.compare(sheet=name) for book in books for name in book.sheet_names]
    assert [(sheet.file, *each) for sheet in sheets for each in sheet.differences] == []
    reasons = [{each.reason for each in sheet.unknown} for sheet in sheets if sheet.cells]
    whole = [own for own in reasons if all("at each recalculation" in each for each in own)]
    assert len(whole) >= 0.9 * len(reasons) > 30


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_an_endless_book_plays_a_generation_for_each_press(tmp_path, suffix):
    start = soup(Universe(6, 7, Rule.parse("B3/S23")))
    build_workbook(tmp_path / f"life.{suffix}", start, endless=True)
    book, board = (
        open_workbook(tmp_path / f"life.{suffix}").with_changes({"PLAYING": 1}),
        start.board,
    )
    for generation in (1, 2, 3):
        book, board = book.recalculated(), naive_step(start.universe, board)
        assert (book.value("GENERATION"), book.range("BOARD")) == (generation, board.tolist())


def test_a_place_is_found_after_the_changes_before_it(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append([1])
    workbook.defined_names["pick"] = DefinedName("pick", attr_text="INDEX(Sheet!$B:$B,Sheet!$A$1)")
    workbook.save(tmp_path / "book.xlsx")
    book = open_workbook(tmp_path / "book.xlsx", dialect="excel")
    assert book.with_changes({"A1": 2, "pick": 7}).range("B1:B2") == [[None], [7]]
    assert book.with_changes({"A9": 5}).with_changes({"A:A": None}).value("A9") is None
    assert book.with_changes({"F1": 5, "1:1": None}).value("F1") is None
    spilt = book.with_changes({"C1": "=SEQUENCE(2)"})
    assert spilt.with_changes({"C1#": 4}).range("C1:C3") == [[4], [4], [None]]


def test_rows_may_hold_formulas(path):
    changed = open_workbook(path).with_changes({"a!A1:B2": [[3, "x"], ["=A1*2", "=A2+1"]]})
    assert changed.range("a!A1:B2") == [[3, "x"], [6, 7]]
    with pytest.raises(InputError, match="formula for B1"):
        changed.with_changes({"top": [[1, "=1+"]]})


@pytest.mark.parametrize(
    ("content", "number"),
    [
        (date(2024, 1, 31), 45322),
        (datetime(2024, 1, 31, 18), 45322.75),
        (time(6), 0.25),
        (Decimal("1.5"), 1.5),
    ],
)
def test_dates_and_decimals_go_in_as_numbers(path, content, number):
    assert open_workbook(path).with_changes({"a!A1": content}).value("a!B1") == 2 * number


def test_a_sheet_is_asked_for_by_name_and_not_by_number(path):
    with pytest.raises(InputError, match="name must be a str, not 0"):
        open_workbook(path).sheet(0)
