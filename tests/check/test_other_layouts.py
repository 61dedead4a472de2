"""Books of other layouts: what is found in them, and which cells are blamed."""

import re
import zipfile
from itertools import product

import pytest
from openpyxl import Workbook
from openpyxl.worksheet.formula import ArrayFormula

from sheetlife.check import check_workbook
from tests.support.handmade import add_border, fill

BLOCK = "SUM(@A1:C3)"
RANGES = {"before": "old!B2:F6", "after": "new!B2:F6"}


def conway(block=BLOCK):
    return f"=IF(OR({block}=3,{block}-@B2=3),1,0)"


def two_sheets(formula=None):
    book = Workbook()
    book.active.title = "old"
    book["old"]["C3"] = book["old"]["C4"] = book["old"]["C5"] = 1
    fill(book.create_sheet("new"), "B2:F6", (formula or conway()).replace("@", "old!"))
    return book


def looping(iterates=True):
    book = two_sheets()
    book.calculation.iterate, book.calculation.iterateCount = iterates, 1
    book["old"].title = "a"
    fill(book["new"], "B2:F6", conway().replace("@", "a!"))
    fill(book["a"], "B2:F6", "=IF(seed!$A$1=1,seed!B2,new!B2)")
    book.create_sheet("seed")["A1"] = 1
    return book


@pytest.mark.parametrize(
    "block",
    [
        "COUNTIFS(@A1:C3,1)",
        "SUMIF(@A1:C3,1)",
        "SUM(OFFSET(@B2,-1,-1,3,3))",
        "_xlfn.LAMBDA(_xlpm.z,SUM(_xlpm.z))(@A1:C3)",
        "SUMPRODUCT(INDEX(@$A$1:$G$7,ROW()+{-1;0;1},COLUMN()+{-1,0,1}))",
        "SUMPRODUCT(@$A$1:$G$7*(ABS(ROW(@$A$1:$G$7)-ROW())<2)*(ABS(COLUMN(@$A$1:$G$7)-COLUMN())<2))",
        'SUM(INDIRECT("@"&ADDRESS(ROW()-1,COLUMN()-1)&":"&ADDRESS(ROW()+1,COLUMN()+1)))',
    ],
)
def test_any_way_to_reach_the_neighbours_is_found_and_proved(checked, block):
    book = two_sheets(conway(block))
    assert checked(book, **RANGES).ok
    report = checked(book)
    assert report.ok
    assert report.found == ("new!B2:F6 follows from old!B2:F6: B3/S23, dead edges",)


def test_a_spilling_formula_is_proved_as_far_as_it_spills(tmp_path):
    book = two_sheets()
    fill(book["new"], "B2:F6", None)
    own = "INDEX(old!B2:F6,y,x)"
    text = conway("SUM(OFFSET(old!A1,y-1,x-1,3,3))").replace("@B2", own)
    book["new"]["B2"] = ArrayFormula("B2", f"=MAKEARRAY(5,5,LAMBDA(y,x,{text[1:]}))")
    book.save(tmp_path / "a.xlsx")
    with (
        zipfile.ZipFile(tmp_path / "a.xlsx") as old,
        zipfile.ZipFile(tmp_path / "b.xlsx", "w") as new,
    ):
        for name in old.namelist():
            new.writestr(
                name, re.sub(rb'(<c r="B2")(><f t="array")', rb'\1 cm="1"\2', old.read(name))
            )
    report = check_workbook(tmp_path / "b.xlsx")
    assert (report.verdict, report.steps[0].after) == ("correct", "new!B2:F6")


def test_another_rule_is_named_unless_the_book_states_it(checked):
    book = two_sheets(f"=IF(OR({BLOCK}-@B2=3,{BLOCK}-@B2=IF(@B2=1,2,6)),1,0)")
    report = checked(book)
    assert [fault.kind for fault in report.faults] == ["other-rule"]
    assert "play B36/S23, and not B3/S23" in report.faults[0].message
    assert "--rule" not in str(report.in_language("en", terminal=False))
    assert checked(book, rule="HighLife").ok
    book["old"]["J1"] = "The rule is B36/S23."
    assert checked(book).ok


def test_bounds_in_cells_state_a_rule_only_if_the_formula_keeps_to_them(checked, faults):
    bounds = "IF(@B2=1,{0}$J$1,{0}$J$3)", "IF(@B2=1,{0}$J$2,{0}$J$4)"
    least, most = (bound.format("old!") for bound in bounds)
    formula = f"=IF(AND({BLOCK}-@B2>={least},{BLOCK}-@B2<={most}),1,0)"
    books = two_sheets(formula), two_sheets(formula.replace(">=", ">"))
    for book in books:
        for row, number in enumerate((1, 2, 2, 2), start=1):
            book["old"].cell(row, 10, number)
    assert str(checked(books[0]).universe.rule) == "B2/S12"
    assert [len(faults(book)) for book in books] == [0, 1]


def test_the_edges_are_told_and_a_slip_in_them_is_blamed_there(checked, faults):
    book = two_sheets()
    add_border(book["old"], 5, 5)
    assert "torus" in checked(book).found[0]
    assert faults(book, edges="dead") == [("other-edges", None, None)]
    book["old"]["A1"] = "=B2"
    assert faults(book) == [("wrong-corner", "old", "A1")]
    fill(book["old"], "A1:G1", None), fill(book["old"], "A7:G7", None)
    report = checked(book)
    assert report.ok
    assert "only the left and the right joined" in report.found[0]


def test_a_live_cell_just_outside_the_board_is_a_fault(faults):
    book = two_sheets()
    book["old"]["B1"] = "the start"
    assert faults(book) == []
    book["old"]["D7"] = 1
    assert faults(book) == [("stray-entry", "old", "D7")]


@pytest.mark.parametrize(
    ("area", "content", "kind"),
    [
        ("B2:F6", "=IF(OR(SUM(@A1:C3)=3,AND(@B2=1,SUM(@A1:C3)=2)),1,0)", "centre-counted"),
        ("B2:F6", conway("SUM(@$A1:C3)"), "stray-dollar"),
        ("D4", 1, "constant-over-formula"),
        ("E6:F6", None, "fill-stopped-short"),
    ],
)
def test_a_slip_gets_its_cause(faults, area, content, kind):
    book = two_sheets()
    fill(book["new"], area, content.replace("@", "old!") if isinstance(content, str) else content)
    assert faults(book) == [(kind, "new", area)]


def test_a_later_fill_that_stopped_short_is_not_taken_for_a_smaller_board(faults):
    book = two_sheets()
    fill(book.create_sheet("next"), "B2:F5", conway().replace("@", "new!"))
    assert faults(book) == [("fill-stopped-short", "next", "B6:F6")]


@pytest.mark.parametrize(
    "formula", [conway().replace("@", "old!"), "=IF(SUM(#REF!)=3,1,0)", "=IF(new!B1+new!B3=2,1,0)"]
)
def test_a_last_generation_that_is_no_step_of_the_game_keeps_it_from_passing(checked, formula):
    book = two_sheets()
    fill(book.create_sheet("next"), "B2:F6", formula)
    report = checked(book)
    assert (report.verdict, len(report.doubts)) == ("unchecked", 1)


def test_a_fill_that_runs_off_the_sheet_is_not_trimmed_to_what_works(faults):
    book = two_sheets()
    fill(book["new"], "A1:F6", conway("SUM(OFFSET(@B2,-1,-1,3,3))").replace("@B2", "old!A1"))
    assert faults(book) == [
        ("broken-reference", "new", "B1:F1"),
        ("broken-reference", "new", "A2:A6"),
    ]


def test_a_picture_of_half_the_rule_is_no_fault(checked):
    book = two_sheets()
    fill(book["new"], "J2:N6", "=IF(AND(B2=1,SUM(A1:C3)<3),1,0)")
    assert [doubt.place for doubt in checked(book).doubts] == ["new!J2:N6"]


def test_a_generation_pasted_over_with_values_keeps_the_book_from_passing(checked):
    book = two_sheets()
    book.create_sheet("pasted")["D4"] = 1
    fill(book.create_sheet("next"), "B2:F6", conway().replace("@", "pasted!"))
    report = checked(book)
    assert (report.verdict, [it.place for it in report.doubts]) == ("unchecked", ["pasted!B2:F6"])
    assert "typed values" in report.doubts[0].message
    book.create_sheet("part two", 2)
    assert checked(book).verdict == "correct"


@pytest.mark.parametrize("has_gaps", [False, True])
@pytest.mark.parametrize(("alive", "dead"), [(2, 1), ("O", ".")])
def test_the_dead_mark_that_a_step_gives_is_dead_on_the_start(checked, alive, dead, has_gaps):
    live, blank = (f'"{it}"' if isinstance(it, str) else it for it in (alive, dead))
    count = f"COUNTIF(@A1:C3,{live})"
    book = two_sheets(f"=IF(OR({count}=3,{count}-(@B2={live})=3),{live},{blank})")
    for row in book["old"]["B2:F5" if has_gaps else "B2:F6"]:
        for cell in row:
            cell.value = alive if cell.value else dead
    assert checked(book).verdict == "correct"


def test_a_game_of_more_states_is_left_unchecked(checked):
    report = checked(two_sheets(conway().replace(",1,0)", ",@B2+1,0)")))
    assert (report.verdict, report.doubts[0].place) == ("unchecked", "new!B2:F6")


def test_a_loop_is_proved_with_its_switch_and_its_seed(checked, faults):
    book = looping()
    assert checked(book, before="a!B2:F6", after="new!B2:F6").ok
    report = checked(book)
    assert report.ok
    assert "it plays when seed!A1 = 0" in report.found
    book["a"]["D4"] = "=IF(seed!$A$1=1,seed!D5,new!D4)"
    assert faults(book) == [("wrong-result", "a", "D4")]
    book["a"]["D4"] = "=IF(seed!$A$1=1,seed!D4,new!D5)"
    assert faults(book) == [("wrong-result", "a", "D4")]


def test_a_rule_that_is_only_mentioned_is_not_held_against_conway(faults):
    book = two_sheets()
    book["old"]["J1"] = "Try also HighLife, B36/S23!"
    assert faults(book) == []
    book["old"]["J1"] = "Rule: B36/S23"
    assert [fault[0] for fault in faults(book)] == ["other-rule"]


def test_a_loop_needs_iteration(faults):
    assert faults(looping(iterates=False)) == [("circular", "new", "B2:F6")]


def test_grids_side_by_side_are_iterated_in_the_wrong_order(faults):
    book = looping()
    del book["new"]
    fill(book["a"], "B2:F6", "=IF(seed!$A$1=1,seed!B2,I2)")
    fill(book["a"], "I2:M6", conway().replace("@", ""))
    assert faults(book) == [("calculation-order", "a", "I2:M6")]


def test_a_board_that_is_computed_in_place_is_a_fault(faults):
    book = looping()
    del book["new"]
    fill(book["a"], "B2:F6", f"=IF(seed!$A$1=1,seed!B2,{conway()[1:]})".replace("@", ""))
    assert faults(book) == [("calculation-order", "a", "B2:F6")]


def test_a_board_may_be_renewed_in_place_from_counts_below_it(faults):
    book = looping()
    del book["new"]
    fill(book["a"], "B2:F6", "=IF(seed!$A$1=1,seed!B2,IF(OR(B9=3,AND(B9=2,B2=1)),1,0))")
    fill(book["a"], "B9:F13", "=SUM(A1:C3)-B2")
    assert faults(book) == []


@pytest.mark.parametrize("marks", ["#.", ".#", "ox"])
@pytest.mark.parametrize("rule", ["B3678/S34678", "B3/S234", "B3/S012345678"])
def test_two_marks_are_read_the_right_way_round(checked, marks, rule):
    (alive, dead), (born, survives) = marks, rule.split("/")
    count = f'COUNTIF(@A1:C3,"{alive}")-(@B2="{alive}")'
    lives = f'ISNUMBER(FIND({count},IF(@B2="{alive}","{survives}","{born}")))'
    book = two_sheets(f'=IF({lives},"{alive}","{dead}")')
    for row, col in product(range(2, 7), repeat=2):
        book["old"].cell(row, col, marks[row * col % 3 % 2])
    book["old"]["J1"] = rule
    assert checked(book).ok, checked(book)
    fill(book["new"], "B2:F6", f'=IF({lives},"{dead}","{alive}")'.replace("@", "old!"))
    assert not checked(book).ok


def test_a_seed_is_read_in_the_marks_of_its_loop(checked):
    book, count = looping(), 'COUNTIF(a!A1:C3,"#")'
    fill(book["new"], "B2:F6", f'=IF(OR({count}=3,{count}-(a!B2="#")=3),"#","o")')
    fill(book["seed"], "B2:F6", "#"), fill(book["seed"], "C3:D4", "o")
    assert checked(book).ok, checked(book)


def test_a_right_count_is_not_blamed_for_being_read_from_the_wrong_cell(faults):
    book = two_sheets("=IF(OR(n!B3=3,AND(@B2=1,n!B2=2)),1,0)")
    fill(book.create_sheet("n"), "B2:F6", "=SUM(old!A1:C3)-old!B2")
    assert {sheet for _, sheet, _ in faults(book)} == {"new"}
