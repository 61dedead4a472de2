"""A verdict takes in the whole of a stranger's book, and says only what is true of it."""

from dataclasses import replace
from itertools import product

import pytest
from openpyxl import Workbook
from openpyxl.worksheet.formula import ArrayFormula

from sheetlife.build import build_workbook
from sheetlife.check import check_book, checking
from sheetlife.formula.effort import A_SECOND, limited_effort
from sheetlife.life import Universe
from sheetlife.patterns import place
from sheetlife.workbook.read import read_workbook
from tests.support.boards import soup
from tests.support.handmade import fill

STEP = "=IF(OR(SUM(@A1:C3)-@B2=3,AND(@B2=1,SUM(@A1:C3)-@B2=2)),1,0)"
UNIVERSE = Universe(6, 7, edges="dead")
BOARD = soup(UNIVERSE).board


def write(sheet, board, top=2, left=2):
    for row, col in product(*map(range, board.shape)):
        sheet.cell(top + row, left + col, int(board[row, col]))


def game(formula=STEP, area="B2:H7", board=BOARD):
    """A start that is typed in full in Now!B2:H7, and one step on Next."""
    book = Workbook()
    book.active.title = "Now"
    write(book["Now"], board)
    fill(book.create_sheet("Next"), area, formula.replace("@", "Now!"))
    return book


def stacked():
    """Three steps down one sheet, nine rows apart."""
    book = Workbook()
    write(book.active, BOARD)
    for top in (11, 20, 29):
        formula = STEP.replace("@A1:C3", f"A{top - 10}:C{top - 8}").replace("@B2", f"B{top - 9}")
        fill(book.active, f"B{top}:H{top + 5}", formula)
    return book


def test_the_board_is_as_large_as_the_start_was_typed(faults):
    sparse = BOARD.copy()
    sparse[-2:] = False
    assert faults(game(area="B2:H6", board=sparse)) == [("fill-stopped-short", "Next", "B7:H7")]
    assert faults(game(area="B2:H6")) == [("fill-stopped-short", "Next", "B7:H7")]


def test_a_step_that_reads_one_row_too_low_is_a_fault(checked):
    report = checked(game(STEP.replace("A1:C3", "A2:C4").replace("B2", "B3")))
    assert [(fault.kind, fault.place) for fault in report.faults] == [
        ("shifted-range", "Next!B2:H7")
    ]


def test_a_picture_of_the_wrong_generation_is_named(checked):
    book = game()
    fill(book.create_sheet("Next generation"), "B2:H7", '=IF(Next!B2=1,"■","")')
    assert checked(book).ok
    fill(book["Next generation"], "B2:H7", '=IF(Now!B2=1,"■","")')
    assert [doubt.sheet for doubt in checked(book).doubts] == ["Next generation"]


@pytest.mark.parametrize(("generation", "area"), [(1, "B11:H16"), (3, "B29:H34")])
def test_a_generation_pasted_over_with_its_own_values_is_named(faults, generation, area):
    book, board = stacked(), BOARD
    for _ in range(generation):
        board = UNIVERSE.step(board)
    write(book.active, board, top=2 + 9 * generation)
    assert faults(book) == [("constant-over-formula", "Sheet", area)]


@pytest.mark.parametrize(("wrong", "verdict"), [(None, "correct"), (4, "unchecked")])
def test_a_rule_that_only_a_table_vouches_for_is_not_passed(checked, wrong, verdict):
    book = game("=VLOOKUP(SUM(@A1:C3)-@B2,Rules!$A$1:$C$9,2+@B2,FALSE)")
    rules = book.create_sheet("Rules")
    for count in range(9):
        rules.append([count, int(count == 3), int(count in (2, 3, wrong))])
    assert checked(book).verdict == verdict


def test_switch_on_an_empty_cell_plays_only_in_excel(faults):
    count = "SUM(@A1:C3)"
    book = game(f"=_xlfn.SWITCH(@B2,0,N({count}=3),1,N(OR({count}=3,{count}=4)))")
    fill(book["Now"], "B2:H4", None)
    assert faults(book) == [("excel-only", "Next", "B2:H7")]


def test_an_ods_is_held_to_its_own_option_for_case(tmp_path):
    count = 'SUMPRODUCT(--(@A1:C3="x"))'
    step = f'=IF(OR({count}=3,AND({count}=4,@B2="x")),"X","")'
    book = game(step)
    fill(book["Now"], "B2:H7", None)
    fill(book.create_sheet("Third"), "B2:H7", step.replace("@", "Next!"))
    book.save(tmp_path / "a.xlsx")
    blind = read_workbook(tmp_path / "a.xlsx")
    assert check_book(blind)[0].ok
    report, _ = check_book(replace(blind, matching=blind.matching._replace(minds_case=True)))
    assert [(fault.kind, fault.sheet) for fault in report.faults] == [("excel-only", "Third")]
    assert "capitals" in report.faults[0].message


def test_a_live_cell_may_hold_its_age(checked):
    count = 'COUNTIF(@A1:C3,">0")'
    report = checked(game(f"=IF(OR({count}=3,AND({count}=4,@B2>0)),@B2+1,0)"))
    assert (report.verdict, report.faults) == ("unchecked", ())


def test_a_clock_that_stands_still_as_saved_is_no_fault(checked):
    book = Workbook()
    book.calculation.iterate, book.calculation.iterateCount = True, 100
    book.active.title = "a"
    b, c, d, e, seed = map(book.create_sheet, ["b", "c", "d", "e", "seed"])
    write(seed, BOARD)
    b["A1"], b["B1"], b["C1"], c["K1"] = 0, "=1-c!K1", "=1-B1", "=b!B1"
    turn = f"_xlfn.SWITCH(b!$C$1,1,{STEP[1:].replace('@', 'c!')},0,e!B2)"
    fill(book["a"], "B2:H7", f"=_xlfn.SWITCH(b!$A$1,1,{turn},0,seed!B2)")
    fill(c, "B2:H7", "=_xlfn.SWITCH(b!$B$1,1,a!B2,0,d!B2)")
    fill(d, "B2:H7", "=c!B2"), fill(e, "B2:H7", "=a!B2")
    assert checked(book).verdict == "correct"


def test_rows_that_read_the_row_above_are_no_game_and_no_circle(checked):
    book = Workbook()
    book.active["E1"] = 1
    fill(book.active, "B2:J8", "=MOD(A1+C1+B1,2)")
    report = checked(book)
    assert (report.faults, [doubt.kind for doubt in report.doubts]) == ((), ["no-game"])


def test_a_circle_that_is_reported_is_there(checked):
    (fault,) = checked(game(STEP.replace("SUM(@", "SUM("))).faults
    assert "circular reference: H7 → H7" in fault.message


@pytest.mark.parametrize("steps", [2, 4])
def test_several_steps_in_one_formula_get_a_prompt_answer(checked, steps):
    book = game(area="B2", board=BOARD[:, :6])
    band = "--(ABS(SEQUENCE(6)-SEQUENCE(1,6))<2)"
    step = "LAMBDA(g,i,LET(s,MMULT(MMULT(m,g),m),--((s=3)+(s-g=3)>0)))"
    text = f"=LET(m,{band},REDUCE(Now!B2:G7,SEQUENCE({steps}),{step}))"
    book["Next"]["B2"] = ArrayFormula("B2:G7", text)
    with limited_effort(4 * A_SECOND):
        assert [doubt.kind for doubt in checked(book).doubts] == ["no-game"]


def test_a_mask_may_go_by_typed_row_and_column_numbers(checked):
    near = "(ABS(@$A$2:$A$7-@$A2)<2)*(ABS(@$B$1:$H$1-@B$1)<2)"
    book = game(STEP.replace("SUM(@A1:C3)", f"SUMPRODUCT({near}*@$B$2:$H$7)"))
    for nth in range(1, 8):
        book["Now"].cell(1, 1 + nth, nth), book["Now"].cell(1 + min(nth, 6), 1, min(nth, 6))
    assert checked(book).ok


def test_a_cause_is_stated_only_if_it_is_true_of_the_formula(checked):
    count = "SUM(@A1:C3)-@B2"
    book = game(f"=N(IF(@B2=1,AND({count}>=@$K$1,{count}<@$K$2),{count}=@$K$3))")
    book["Now"]["K1"], book["Now"]["K2"], book["Now"]["K3"] = 2, 3, 3
    assert "play B3/S2, and not B3/S23" in checked(book).faults[0].message
    cell = "INDEX(@$B$2:$H$7,MOD(ROW()-2+{},6)+1,{})"
    across = ["MOD(COLUMN()-3,7)+1", "COLUMN()-1", "COLUMN()"]  # the last does not wrap
    cells = (f"IFERROR({cell.format(*it)},0)" for it in product((-1, 0, 1), across))
    (fault,) = checked(game(STEP.replace("SUM(@A1:C3)", f"({'+'.join(cells)})"))).faults
    assert (fault.kind, fault.cell) == ("neighbour-missing", "H2:H7")


def test_a_formula_that_calls_a_macro_is_said_to(tmp_path):
    book = game(area="B2")
    book.calculation.iterate = True
    text = "=LET(old,B2:H7,IF(IsReset(),Now!B2:H7,MAP(old,LAMBDA(c,1-c))))"
    book["Next"]["B2"] = ArrayFormula("B2:H7", text)
    book.save(tmp_path / "a.xlsx")
    report, _ = check_book(replace(read_workbook(tmp_path / "a.xlsx"), has_macros=True))
    assert report.verdict == "unchecked"
    assert "ISRESET, which seems to be a macro" in report.reason


def test_a_large_loop_with_a_seed_that_holds_itself_takes_little_work(checked):
    book = Workbook()
    book.calculation.iterate, book.calculation.iterateCount = True, 100
    book.active.title = "a"
    fill(book.create_sheet("b"), "B2:CC51", STEP.replace("@", "a!"))
    fill(book.create_sheet("seed"), "B2:CC51", "=IF($A$1=2,N(RAND()>0.6),B2)")
    fill(book["a"], "B2:CC51", "=IF(seed!$A$1>0,seed!B2,b!B2)")
    book["seed"]["A1"] = 2
    with limited_effort(4 * A_SECOND):
        report = checked(book)
    assert not report.faults
    assert "b!B2:CC51 follows from" in report.found[0]


def test_past_its_budget_a_check_answers_unchecked(checked, monkeypatch):
    monkeypatch.setattr(checking, "_BUDGET", 1000)
    assert [doubt.kind for doubt in checked(game()).doubts] == ["too-large"]


def test_a_book_past_its_budget_is_answered_in_its_own_language(tmp_path, monkeypatch):
    build_workbook(tmp_path / "book.xlsx", place("glider", rows=8, cols=8), lang="ru")
    monkeypatch.setattr(checking, "_BUDGET", 0)
    monkeypatch.setattr(checking, "_FOR_EACH_FORMULA", 0)
    report = checking.check_workbook(tmp_path / "book.xlsx")
    assert (report.verdict, report.lang) == ("unchecked", "ru")


def test_the_budget_grows_with_the_formulas(checked, monkeypatch):
    monkeypatch.setattr(checking, "_BUDGET", 1000)
    monkeypatch.setattr(checking, "_FOR_EACH_FORMULA", A_SECOND)
    assert checked(game()).ok


def test_a_fault_of_play_comes_with_a_start_that_shows_it(checked):
    report = checked(game(STEP.replace("=2", "=4")))
    witness = report.as_json()["witness"]
    assert (witness["start"], witness["generation"]) == ("Now!B2:H7", 1)
    assert f"holds just what it holds now, {witness['cell']} gives" in str(report)
    witness = checked(game(STEP.replace("=2", "=4"), board=UNIVERSE.empty())).witness
    assert (witness.is_as_saved, len(witness.cells)) == (False, 3)


def test_the_start_that_is_found_is_the_books_pattern(tmp_path):
    book = stacked()
    book.active["K1"] = 1
    book.save(tmp_path / "a.xlsx")
    for source in ("a.xlsx", "a.xlsx#Sheet"):
        colony = place(str(tmp_path / source))
        assert (colony.universe, colony.board.tolist()) == (UNIVERSE, BOARD.tolist())


def test_a_seed_that_is_switched_off_costs_the_proof_nothing(checked):
    book = Workbook()
    book.calculation.iterate, book.calculation.iterateCount = True, 1
    book.active.title = "a"
    fill(book.create_sheet("b"), "B2:AE31", STEP.replace("@", "a!"))
    write(book.create_sheet("seed"), soup(Universe(30, 30)).board)
    fill(book["a"], "B2:AE31", "=IF(seed!$A$1=1,seed!B2,b!B2)")
    book["seed"]["A1"] = 1
    with limited_effort(A_SECOND):
        assert checked(book).ok


def test_a_constant_that_spoils_one_cell_is_found_among_many_that_do_not(faults):
    book = game(STEP.replace(",1,0)", ",N(noise!B2<>30),0)"))
    noise = book.create_sheet("noise")
    for nth, (row, col) in enumerate(product(range(2, 8), range(2, 9))):
        noise.cell(row, col, nth)
    assert [fault[1:] for fault in faults(book)] == [("Next", "D6")]
