"""Every board here is empty unless it says otherwise, so only the proof can find a slip."""

import re
from itertools import pairwise

import pytest
from openpyxl.worksheet.formula import ArrayFormula

from tests.support.handmade import SUM, classic, define, fill, handmade

EIGHT = ["@A1", "@B1", "@C1", "@A2", "@C2", "@A3", "@B3", "@C3"]
INSIDE = "B2:H7"

CORRECT = {
    "classic": classic(),
    "zero for dead": classic(dead="0"),
    "block minus centre": classic("(SUM(@A1:C3)-N(@B2))"),
    "plus signs": classic(f"SUM({'+'.join(EIGHT)})", dead="0"),
    "empty last argument": classic(f"SUM({','.join(EIGHT)},)"),
    "countif": classic("(COUNTIF(@A1:C3,1)-(@B2=1))"),
    "brackets": classic("SUM((@A1:C1,@A2),(@C2),@A3:C3)"),
    "spaces and line breaks": classic().replace(",", " ,\n ").replace(">=", " >= "),
    "lower case": classic().lower(),
    "weights": classic("SUMPRODUCT(@A1:C3,{1,1,1;1,0,1;1,1,1})"),
    "a number as condition": classic(dead="0").replace("@B2=1", "@B2"),
    "cells for names": classic().replace("NGV", "settings!$B$2"),
    "arithmetic": f"=({SUM}>=IF(@B2=1,NGV,NPZ))*({SUM}<=IF(@B2=1,VGV,VPZ))",
    "choose": f"=--CHOOSE(N(@B2)+1,AND({SUM}>=NPZ,{SUM}<=VPZ),AND({SUM}>=NGV,{SUM}<=VGV))",
    "let": f"=_xlfn.LET(_xlpm.n,{SUM},{classic('_xlpm.n')[1:]})",
    "no else": classic().replace(',"")', ")"),
    "cells that cancel": classic("(SUM(@A1:C3,@D1:D3)-SUM(@D1:D3,@B2))"),
}


@pytest.mark.parametrize("formula", CORRECT.values(), ids=CORRECT)
def test_any_correct_formula_passes(faults, formula):
    assert faults(handmade(formula, density=0.4)) == []


def test_a_formula_that_finds_its_neighbours_by_position_passes(faults):
    def at(down, right):
        return f"INDEX(@$A$1:$E$5,ROW()+{down},COLUMN()+{right})"

    count = f"(SUM({at(-1, -1)}:{at(1, 1)})-N(@B2))"
    assert faults(handmade(classic(count), rows=3, cols=3, generations=1)) == []
    slip = classic(count.replace("ROW()+1", "ROW()+(ROW()<>3)"))
    assert faults(handmade(slip, rows=3, cols=3, generations=1)) != []


def test_a_count_kept_in_a_relative_name_passes(faults):
    book = handmade(classic("AROUND"), generations=1)
    define(
        book,
        "AROUND",
        "SUM('00i'!XFD1048576,'00i'!A1048576:B1048576,'00i'!XFD1,'00i'!B1,'00i'!XFD2,'00i'!A2:B2)",
    )
    assert faults(book) == []


def test_one_array_formula_for_the_whole_board_is_proved(faults):
    def book(ranges):
        count = "(" + "+".join(f"('00i'!{area}=1)" for area in ranges) + ")"
        alive = "('00i'!B2:H7=1)"
        text = f"=IF({alive},({count}>=NGV)*({count}<=VGV),({count}>=NPZ)*({count}<=VPZ))"
        made = handmade(generations=1)
        fill(made["01i"], INSIDE, None)
        made["01i"]["B2"] = ArrayFormula(INSIDE, text)
        return made

    around = ["A1:G6", "B1:H6", "C1:I6", "A2:G7", "C2:I7", "A3:G8", "B3:H8", "C3:I8"]
    assert faults(book(around)) == []
    assert faults(book(around[1:])) == [("neighbour-missing", "01i", INSIDE)]


SLIPS = [
    ("centre-counted", classic("SUM(@A1:C3)"), "own neighbour"),
    ("centre-counted", classic("SUM(@A1:C1,@A2,@B2,@C2,@A3:C3)"), "own neighbour"),
    ("neighbour-missing", classic("SUM(@A1:C1,@A2,@C2,@A3:B3)"), "below right"),
    ("neighbour-missing", classic("SUM(@A1:C1,@A3:C3)"), "left, right"),
    ("neighbour-missing", classic().replace("@A2,", "", 1), "count: left"),
    ("neighbour-miscounted", classic("SUM(@A1:C1,@A2,@C2,@A3:C3,@B3)"), "twice: below"),
    ("stray-dollar", classic("SUM(@$A1:C1,@A2,@C2,@A3:C3)"), "$A1:C1"),
    ("stray-dollar", classic("SUM(@$A$1:$C$1,@A2,@C2,@A3:C3)"), "$A$1:$C$1"),
    ("stray-dollar", classic().replace("@B2", "@B$2"), "B$2"),
    ("missing-dollar", classic().replace("VGV", "settings!B4"), "B4"),
    ("shifted-range", classic("SUM(@B1:D1,@A2,@C2,@A3:C3)"), "B1:D1"),
    ("shifted-range", classic("SUM(@A1:C1,@A2,@C2,@A3:C4)"), "A3:C4"),
    ("wrong-generation", classic().replace("@", ""), "circular"),
    ("board-ignored", "=IF(NGV>VGV,1,0)", "at all"),
    ("own-state-ignored", f'=IF(AND({SUM}>=NPZ,{SUM}<=VPZ),1,"")', "itself"),
    ("names-ignored", f'=IF(OR({SUM}=3,AND({SUM}=2,@B2=1)),1,"")', "NGV, VGV, NPZ, VPZ"),
    ("names-ignored", classic().replace("VPZ", "3"), "VPZ"),
    (
        "names-ignored",
        classic().replace(f"AND({SUM}>=NGV,{SUM}<=VGV)", f"OR({SUM}=NGV,{SUM}=VGV)"),
        "only",
    ),
    ("names-swapped", classic().replace("VGV", "VPZ"), "VPZ where VGV"),
    ("bound-excluded", classic().replace("<=VGV", "<VGV"), "<= and not <"),
    ("wrong-rule", classic().replace("AND", "OR", 1), "must die"),
    ("wrong-value", classic().replace(",1,", ',"1",'), '"1"'),
    ("wrong-value", f"=AND({SUM}>=IF(@B2=1,NGV,NPZ),{SUM}<=IF(@B2=1,VGV,VPZ))", "TRUE"),
    ("dead-cell-misread", classic(SUM.replace("SUM", "COUNTA")), "misreads dead"),
    ("unknown-name", classic().replace("VPZ", "VРZ"), "VРZ"),
    ("unknown-function", classic().replace("SUM", "SUMM"), "SUMM"),
    ("unknown-function", classic().replace("SUM", "СУММ"), "English name"),
    ("arguments", classic().replace(',1,""', ',1,"",0'), "IF"),
    ("unreadable", classic() + "+", "ends too soon"),
    ("broken-reference", classic().replace("@A2", "#REF!"), "#REF!"),
]


@pytest.mark.parametrize(("kind", "formula", "words"), SLIPS)
def test_a_slip_in_every_cell_of_every_sheet_is_one_fault(checked, kind, formula, words):
    (fault,) = checked(handmade(formula)).faults
    assert (fault.kind, fault.sheets, fault.cell) == (kind, ("01i", "02i", "03i"), INSIDE)
    assert (fault.first_cell, fault.count, fault.is_unwritten) == ("B2", 42, False)
    assert words in fault.message


def test_adding_empty_texts_fails_on_the_first_sheet_too_once_a_game_is_pasted_back(checked):
    (fault,) = checked(handmade(classic(f"({'+'.join(EIGHT)})"))).faults
    assert (fault.kind, fault.sheets) == ("text-in-arithmetic", ("01i", "02i", "03i"))


def test_pasted_empty_texts_on_the_start_are_tried_too(faults):
    book = handmade(classic(f"({'+'.join(EIGHT)})", dead="0"))
    book["00i"]["C3"] = '=""'
    assert faults(book) == [("text-in-arithmetic", "01i", INSIDE)]


def test_copied_sheets_that_still_look_at_the_start_have_the_wrong_generation(checked):
    (fault,) = checked(handmade(classic().replace("@", "'00i'!"))).faults
    assert (fault.kind, fault.sheets) == ("wrong-generation", ("02i", "03i"))
    assert "00i" in fault.message


@pytest.mark.parametrize(
    ("area", "content", "kind"),
    [
        ("B7:H7", None, "fill-stopped-short"),
        ("G2:H7", None, "fill-stopped-short"),
        ("D4", None, "fill-stopped-short"),
        ("D4", 1, "constant-over-formula"),
        ("D4:E5", 0, "constant-over-formula"),
        ("D4", "='01i'!D4", "neighbour-missing"),
        (INSIDE, None, "formula-missing"),
    ],
)
def test_cells_that_are_only_wrong_downstream_are_not_blamed(faults, area, content, kind):
    book = handmade(density=0.4)
    fill(book["02i"], area, content)
    assert faults(book) == [(kind, "02i", area)]


def test_two_separate_slips_are_two_faults(faults):
    book = handmade()
    book["01i"]["C3"] = book["01i"]["G6"] = 1
    assert faults(book) == [("constant-over-formula", "01i", cell) for cell in ("C3", "G6")]


def test_many_scattered_slips_are_one_fault(checked):
    book = handmade(rows=12, cols=12, generations=1)
    for row in range(2, 14, 3):
        for col in range(2, 14, 3):
            book["01i"].cell(row, col, 1)
    (fault,) = checked(book).faults
    assert (fault.cell, fault.count) == ("B2:K11", 16)


@pytest.mark.parametrize(("rows", "cols"), [(1, 1), (1, 5), (2, 2), (3, 1), (9, 30)])
def test_a_hand_made_book_of_any_size_is_proved(checked, rows, cols):
    report = checked(handmade(rows=rows, cols=cols, density=0.5, generations=2))
    assert report.ok
    assert report.universe.shape == (rows, cols)
    assert not checked(handmade(classic("SUM(@A1:C3)"), rows=rows, cols=cols)).ok


def test_every_cell_may_have_its_own_absolute_formula(faults):
    book = handmade(generations=1)
    for row in book["01i"]["A1:I8"]:
        for cell in row:
            cell.value = re.sub(r"([A-I])(\d)", r"$\1$\2", cell.value)
    assert faults(book) == []
    book["01i"]["D4"] = book["01i"]["D4"].value.replace("$C$4", "$B$4")
    assert faults(book) == [("shifted-range", "01i", "D4")]


def test_a_rule_that_no_bounds_can_express_is_given_by_the_user(faults):
    highlife = f'=IF(OR({SUM}=3,{SUM}=IF(@B2=1,2,6)),1,"")'
    assert faults(handmade(highlife), rule="B36/S23") == []
    assert faults(handmade(), rule="B36/S23") == [("wrong-rule", "01i", INSIDE)]
    assert faults(handmade(), rule="B3/S234") == [("other-rule", "settings", None)]


def test_faults_are_told_in_the_language_of_the_book(checked):
    book = handmade(classic("SUM(@A1:C1,@A2,@C2,@A3:B3)"))
    assert "below right" in checked(book).faults[0].message
    book["settings"]["C2"] = "нижняя граница выживаемости"
    assert "снизу справа" in checked(book).faults[0].message
    assert "below right" in checked(book, lang="en").faults[0].message


def test_a_formula_that_reads_a_whole_column_is_not_tried_on_every_neighbourhood(checked):
    book = handmade(generations=1)
    book["01i"]["C3"] = "=SUMPRODUCT(('00i'!C3=1)*(settings!H:H=1))"
    report = checked(book)
    assert report.verdict == "unchecked"
    assert [(doubt.kind, doubt.place) for doubt in report.doubts] == [("too-large", "'01i'!C3")]


def test_each_sheet_may_count_in_a_helper_grid_of_its_own(faults):
    book = handmade(classic("L2"), density=0.4)
    for before, sheet in pairwise(book.worksheets[1:]):
        fill(sheet, "L2:R7", f"={SUM}".replace("@", f"'{before.title}'!"))
    assert faults(book) == []
    book["02i"]["N4"] = "=SUM('01i'!C3:E5)"
    assert faults(book) == [("centre-counted", "02i", "N4")]


@pytest.mark.parametrize(("rows", "cols"), [(2, 2), (1, 5)])
def test_on_a_thin_torus_a_missing_neighbour_is_named_by_its_address(checked, rows, cols):
    (fault,) = checked(handmade(classic(SUM.replace("@C2,", "")), rows=rows, cols=cols)).faults
    assert "count: right." in fault.message


def test_an_empty_text_as_a_condition_gets_advice_that_mends_it(checked):
    (fault,) = checked(handmade(classic().replace("@B2=1", "@B2"))).faults
    assert fault.kind == "text-in-arithmetic"
    assert "=1" in fault.message


def test_a_test_that_never_passes_is_not_put_down_to_swapped_names(checked):
    (fault,) = checked(handmade(classic().replace("NGV", '"NGV"'))).faults
    assert fault.kind == "wrong-rule"
    assert "must survive" in fault.message


def test_a_formula_that_fails_only_under_other_numbers_is_shown_a_case(checked):
    born, survives = f"AND({SUM}>=NPZ,{SUM}<=VPZ)", f"AND(@B2=1,{SUM}>=NGV,{SUM}<=VGV)"
    (fault,) = checked(handmade(f'=IF(OR({born},{survives}),1,"")')).faults
    assert fault.kind == "names-ignored"
    assert "under B4/S0, a live cell whose neighbour count is 4 must die" in fault.message
