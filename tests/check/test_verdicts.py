"""Correct, faults or unchecked; in both programs; and playing apart from our conventions."""

import pickle
import re
from dataclasses import replace
from itertools import pairwise

import pytest
from openpyxl import Workbook, load_workbook

from sheetlife.build import build_workbook
from sheetlife.check import check_book
from sheetlife.life import Universe
from sheetlife.workbook.read import read_workbook
from tests.support.boards import soup
from tests.support.handmade import SUM, classic, define, fill, handmade, renamed

INSIDE = "B2:H7"


def kinds(report):
    return [fault.kind for fault in report.faults]


@pytest.mark.parametrize(
    ("formula", "kind"),
    [
        (classic().replace("SUM(", "IMSUM("), "unknown-function"),
        (classic(f"({SUM}+0*SUM(@D1:F3))"), "unproved"),
        (classic(f"({SUM}+(RAND()>2))"), "random"),
    ],
)
def test_what_cannot_be_proved_is_neither_a_fault_nor_a_pass(cli, checked, formula, kind):
    report = checked(handmade(formula, generations=1))
    assert (report.verdict, report.ok, report.plays, report.faults) == (
        "unchecked",
        False,
        None,
        (),
    )
    assert {doubt.kind for doubt in report.doubts} == {kind}
    assert report.as_json()["reason"].startswith("'01i'!")
    assert cli("check", report.file).exit_code == 3


def test_a_fault_is_told_beside_a_doubt(checked):
    book = handmade(generations=1)
    book["01i"]["C3"], book["01i"]["F5"] = "=WEBSERVICE(A1)", 1
    report = checked(book)
    assert (report.verdict, kinds(report)) == ("faults", ["constant-over-formula"])
    assert "Not checked: '01i'!C3" in str(report)


def test_a_book_with_no_game_or_only_macros_is_told_so(checked, tmp_path):
    book = Workbook()
    assert checked(book).verdict == "unchecked"
    assert "No game was found: the workbook has no formulas" in checked(book).reason
    fill(book.active, "K2:O6", '=IF(B2="*","*",COUNTIF(A1:C3,"*"))')  # Minesweeper
    assert [doubt.kind for doubt in checked(book).doubts] == ["no-game"]
    with_macros = replace(read_workbook(tmp_path / "pupil.xlsx"), has_macros=True)
    assert "only macros" in check_book(with_macros)[0].reason


@pytest.mark.parametrize(
    ("formula", "kind", "remedy"),
    [
        (f'=IF(AND({SUM}>=IF(@B2=1,NGV,NPZ),{SUM}<=IF(@B2=1,VGV,VPZ))=1,1,"")', "calc-only", "*1"),
        (classic(f'SUM({SUM},"0")'), "excel-only", "numbers"),
    ],
)
def test_a_formula_that_plays_in_one_program_is_told_which_and_why(checked, formula, kind, remedy):
    (fault,) = checked(handmade(formula, generations=2)).faults
    assert (fault.kind, fault.sheets, fault.cell) == (kind, ("01i", "02i"), INSIDE)
    assert remedy in fault.message


def test_a_range_that_is_cut_to_the_cell_in_line_is_proved_in_every_row(faults):
    book = handmade(f'=IF(notes!$A$1:$A$14=1,"",{classic()[1:]})', generations=1)
    notes = book.create_sheet("notes")
    assert faults(book) == []
    notes["A4"] = 1
    assert [fault[1:] for fault in faults(book)] == [("01i", "B4:H4")]


def test_an_index_of_zero_is_proved_in_every_row(faults):
    book = handmade(classic(f"INDEX(n!$A$1:$A$9,{SUM})"), generations=1)
    fill(book.create_sheet("n"), "A1:A9", "=ROW()")
    assert faults(book) != []


def test_the_at_operator_changes_nothing(faults):
    assert faults(handmade(classic().replace("NGV", "_xlfn.SINGLE(NGV)"))) == []


def test_renamed_sheets_are_one_fault_of_convention(checked):
    names = {"settings": "Настройки", "00i": "Старт", "01i": "Поколение 1", "02i": "01i (2)"}
    report = checked(renamed(handmade(density=0.4), names), lang="en")
    (fault,) = report.faults
    assert (fault.kind, fault.is_convention, report.plays) == ("sheet-misnamed", True, True)
    assert (fault.sheets, fault.generations) == (tuple(names.values()), (0, 1, 2))
    assert "It plays Life" in str(report)
    spoilt = checked(renamed(handmade(classic("SUM(@A1:C3)")), names))
    assert (kinds(spoilt), spoilt.plays) == (["sheet-misnamed", "centre-counted"], False)


def test_the_record_is_found_on_a_renamed_settings(checked, tmp_path):
    build_workbook(tmp_path / "a.xlsx", soup(Universe(5, 6, edges="dead")), generations=1)
    report = checked(renamed(load_workbook(tmp_path / "a.xlsx"), {"settings": "Лист1"}))
    assert (kinds(report), report.universe.edges) == (["sheet-misnamed"], "dead")


def test_the_pupils_own_names_are_one_fault_of_convention(checked):
    own = {"NGV": "НГВ", "VGV": "ВГВ", "NPZ": "birth_from", "VPZ": "birth_to"}
    book = handmade(re.sub("|".join(own), lambda name: own[name[0]], classic()))
    for name, other in own.items():
        define(book, other, book.defined_names.pop(name).attr_text)
    report = checked(book)
    assert (kinds(report), report.plays) == (["name-other"], True)


@pytest.mark.parametrize("mark", ["x", True])
@pytest.mark.parametrize("in_the_formulas", [False, True])
def test_another_mark_for_alive_is_one_fault_of_convention(checked, mark, in_the_formulas):
    text = '"x"' if mark == "x" else "TRUE"
    marked = classic(f"(COUNTIF(@A1:C3,{text})-(@B2=1))").replace("=1", f"={text}")
    book = handmade(marked.replace(",1,", f",{text},") if in_the_formulas else None)
    for cell in ("B2", "D2", "F2", "H2", "B4", "D4", "F4", "H4", "B6", "D6"):
        book["00i"][cell] = mark
    report = checked(book)
    assert kinds(report) == ["other-mark" if in_the_formulas else "start-value"]
    assert (report.faults[0].is_convention, report.plays, report.start.sum()) == (True, True, 10)


def test_the_users_own_sheets_and_notes_are_left_alone(checked, tmp_path):
    build_workbook(tmp_path / "a.xlsx", soup(Universe(6, 7)), generations=2)
    book = load_workbook(tmp_path / "a.xlsx")
    book["settings"]["D1"] = "=TODAY()"
    book.create_sheet("Cover", 0)
    fill(book.create_sheet("11", 3), INSIDE, "=IF(SUM('02i'!A1:C3)=0,\"\",SUM('02i'!A1:C3))")
    report = checked(book)
    assert (report.verdict, report.notes) == ("correct", ())
    book["overview"]["C3"] = "=1/0"
    assert "overview!C3 shows #DIV/0!" in str(checked(book))


def test_what_is_left_of_a_copied_start_is_a_fill_that_stopped_short(faults):
    book = handmade(generations=1)
    fill(book["01i"], "B6:H7", None)
    book["01i"]["B6"] = book["01i"]["E7"] = 1
    assert faults(book) == [("fill-stopped-short", "01i", "B6:H7")]


def test_wrong_numbers_in_place_of_the_names_do_not_play(checked):
    report = checked(handmade(f'=IF(OR({SUM}=3,AND({SUM}=4,@B2=1)),1,"")', generations=1))
    assert (kinds(report), report.plays) == (["wrong-rule"], False)


def test_neighbours_may_be_counted_on_sheets_of_their_own(checked):
    book = handmade(density=0.4)
    for before, sheet in pairwise(book.worksheets[1:]):
        counts = book.create_sheet(f"{before.title[:2]}n", book.index(sheet))
        fill(counts, INSIDE, f"={SUM}".replace("@", f"'{before.title}'!"))
        fill(sheet, INSIDE, classic(f"'{counts.title}'!B2").replace("@", f"'{before.title}'!"))
    assert checked(book).ok
    fill(book["01n"], INSIDE, None)
    (fault,) = checked(book).faults
    assert (fault.kind, fault.sheet, fault.generations) == ("formula-missing", "01n", (2,))


def test_a_report_is_plain_data_in_either_language(checked):
    book = handmade(generations=2)
    book["02i"]["D4"], book["00i"]["A1"] = 1, None
    report = pickle.loads(pickle.dumps(checked(book)))
    assert [(it.part, it.positions) for it in report.faults] == [
        ("corners", ((-1, -1),)),
        ("formulas", ((2, 2),)),
    ]
    assert [step.right_cells for step in report.steps] == [42, 41]
    assert str(report.in_language("ru")) == str(checked(book, lang="ru"))
