import pytest

from sheetlife.formula.addresses import Cell, parse_place
from sheetlife.formula.evaluation import UncomputableError
from sheetlife.formula.evaluation.scheduling.scheduler import Scheduler
from sheetlife.formula.syntax.tree import ErrorValue
from tests.support.computing import calculation, same

pytestmark = pytest.mark.filterwarnings("error")

DATA = {"A1": 1, "A2": 2, "A3": 3, "B1": "", "B2": "1", "B3": True, "C2": "Ab", "C3": "=1/0"}


def values(cells, place, names=()):
    return calculation(cells, names).area("s", parse_place(place)[1]).tolist()


def value(formula):
    return values({**DATA, "F2": f"={formula}"}, "F2")[0][0]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("C1", [0, False, True, True, 0, False]),
        ("B1", [0, False, False, True, ErrorValue.VALUE, True]),
        ("B2", [0, False, False, False, 1, True]),
        ("B3", [1, True, False, False, 1, False]),
    ],
)
def test_empty_text_and_logical_cells_are_coerced_as_in_libreoffice(cell, expected):
    forms = ["SUM({})", "{}=1", "{}=0", '{}=""', "{}+0", "{}>=2"]
    assert all(map(same, (value(form.format(cell)) for form in forms), expected))


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("-2^2", 4),
        ("2^3^2", 64),
        ("2^-1", 0.5),
        ("1+2*3^2", 19),
        ("1+2&3", "33"),
        ('1&2="12"', True),
        ("200%^2", 4),
        ("1<2<1", False),
        ("0.1+0.2=0.3", True),
        ("0.3-0.1-0.2", 0),
        ("2^52+1=2^52", False),
        ('1/3&""', "0.333333333333333"),
        ('C2="aB"', True),
        ("C1", 0),
        ("+B2", "1"),
        ("A1:A3*10", 20),
        ("A4:A9", ErrorValue.VALUE),
        ("SUM(A:A)+SUM(1:1)", 7),
        ("SUM(A1:A3 A2:C2)", 2),
        ("A1 A2", ErrorValue.NULL),
        ("SUM((A1,A3),A1:INDEX(A1:A3,2),)", 7),
        ("SUM(IF(A1,A2:A3,A1))", 5),
        ("SUM(A1:C3)", ErrorValue.DIV0),
        ("COUNT(A1:C3)&COUNTA(A1:C3)", "48"),
        ("1E308*10", ErrorValue.NUM),
        ('SUMPRODUCT(--({1E308,"a"}=1E308))', 1),  # found by fuzzing: numpy warned of overflow
        ("(-8)^0.5", ErrorValue.NUM),
        ("(-8)^(1/3)", -2),
        ("MOD(-1,3)&MOD(1,-3)", "2-2"),
        ("MOD(1,0)", ErrorValue.DIV0),
        ("NOBODY+1", ErrorValue.NAME),
        ("IF(A1,1,C3)", 1),
        ("IF(B1,1,2)", ErrorValue.VALUE),
        ("IF(A1,)", 0),
        ("AND(C1)", ErrorValue.VALUE),
        ("IFS(A1>1,1,A1>2,2)", ErrorValue.NA),
        ("INDEX(A1:A3,4)", ErrorValue.REF),
        ("INDEX({1,2,3},2)", 2),
        ("CHOOSE(3,1,2)", ErrorValue.VALUE),
        ("MATCH(2.5,A1:A3)&MATCH(2,{3,2,1},-1)", "22"),
        ("MATCH(9,A1:A3,0)", ErrorValue.NA),
        ('COUNTIF(A1:C3,"?b")', 1),
        ('COUNTIF(C:C,"")', 1_048_574),
        ("SUMPRODUCT(COUNTIF(A1:A3,{1,3,4}))", 2),
        ("SUMPRODUCT(A1:A3*{1,10})", 66),
        ("SUMPRODUCT(A1:A3,A1:A2)", ErrorValue.VALUE),
        ("SUMPRODUCT(ROW(A1:A3)*COLUMN(B1))", 12),
        ("ROW()*10+COLUMN()+ROW(F2)", 28),
        ("LET(x,A1:A3,y,SUM(x),LET(x,y+1,x*y))", 42),
    ],
)
def test_a_formula_gives_its_documented_value(formula, expected):
    assert same(value(formula), expected)


def test_each_cell_of_a_fill_may_take_another_path():
    cells = {"A1:A4": "=ROW()", "B1:B4": "=SUM(CHOOSE(A1,$A$1:$A$2,A1,INDEX($A$1:A1,0,1)))"}
    assert values(cells, "B1:B4") == [[3], [2], [6], [ErrorValue.VALUE]]


def test_a_range_may_grow_along_its_fill():
    cells = {"A1:A4": 2, "B1:B4": "=SUM($A$1:A1)", "C1:C4": "=SUMPRODUCT($A$1:A1*$A$1:A1)"}
    assert values(cells, "B1:C4") == [[2, 4], [4, 8], [6, 12], [8, 16]]


@pytest.mark.parametrize(
    ("cells", "last"),
    [
        ({"A1": 1, "A2:A2000": "=A1+1"}, "A2000"),
        ({"A2000": 1, "A1:A1999": "=A2+1"}, "A1"),
        ({"B1": 0, "A2:A1001": "=B1+1", "B2:B1001": "=A2+1"}, "B1001"),
    ],
)
def test_a_chain_may_be_far_longer_than_pythons_stack(cells, last):
    assert values(cells, last) == [[2000]]


def test_a_chain_of_distinct_formulas_and_the_longest_sum_need_no_recursion():
    chain = {f"A{row}": f"=$A${row - 1}+1" for row in range(2, 1201)}
    assert values(chain, "A1200") == [[1199]]
    assert value("+".join(["1"] * 4000)) == 4000
    assert value("IF(1," * 64 + "7" + ")" * 64) == 7


def test_a_name_may_be_a_formula_or_relative():
    names = {"TWICE": "2*LEFTWARD", "LEFTWARD": "s!XFD1"}
    assert values({"A1": 1, "B1:D1": "=twice"}, "D1", names) == [[8]]


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ({"B2": "=B2"}, "s!B2: a circular reference: B2 → B2"),
        ({"B2": "=C3+1", "C3": "=SUM(A1:B2)"}, "a circular reference: (B2 → C3 → B2|C3 → B2 → C3)"),
        ({"B2": "=IFERROR(C3,0)", "C3": "=FOO(1)"}, "s!C3: the function FOO is not"),
        ({"B2": "=LOOP"}, "s!B2: a circular reference: the name LOOP"),
        ({"B2": "=other!A1"}, "s!B2: .*'other', which is not a sheet"),
        ({"B2": "=MOD(1)"}, "s!B2: MOD has the wrong number"),
        ({"B2": "=RAND()"}, r"s!B2: RAND\(\) gives a new value"),
        ({"B2": "=SUMPRODUCT(C:XFD*1)"}, "s!B2: .*50,000,000 cells"),
    ],
)
def test_what_cannot_be_computed_is_reported_with_its_cell(cells, words):
    with pytest.raises(UncomputableError, match=words):
        values(cells, "B2", {"LOOP": "LOOP+1"})


def test_only_what_is_needed_is_computed():
    assert values({"A1": "=FOO()", "A2": "=A2", "B1": "=ROW(A1)+1"}, "B1") == [[2]]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ({"A1": 1, "A2:A4": "=INDEX($A$1:$A$4,ROW()-1)+1"}, [1, 2, 3, 4]),
        ({"A4": 1, "A1:A3": "=OFFSET(A1,1,0)*2"}, [8, 4, 2, 1]),
        ({"A1": 1, "A2:A4": '=INDIRECT("R[-1]C",FALSE)+1'}, [1, 2, 3, 4]),
        ({"A1": 9, "A2": "=IF(A1>0,A1,A3)", "A3": "=IF(A1>0,A2,A2+1)", "A4": 0}, [9, 9, 9, 0]),
        ({"A1:A4": "=IF(ROW()=1,5,IF(ROW()<9,$A$1,A1))"}, [5, 5, 5, 5]),
        ({"A1:A4": "=CHOOSE(1,7,FOO(),A1,other!A1,RAND())"}, [7, 7, 7, 7]),
        ({"A1:A4": "=IFERROR(ROW(),A1)+ROWS(A1:A2)"}, [3, 4, 5, 6]),
    ],
)
def test_only_a_true_circle_is_called_one(cells, expected):
    assert values(cells, "A1:A4") == [[number] for number in expected]


def test_a_cell_that_cannot_be_computed_spoils_only_those_that_read_it():
    book = calculation({"A1:A4": "=IF(ROW()=3,FOO(),1)", "B1:B4": "=SUM($A$1:A1)"})
    sums, failed = book.attempt("s", *parse_place("B1:B4")[1].grid)
    assert sums.tolist() == [[1], [2], [None], [None]]
    assert failed.ravel().tolist() == [False, False, True, True]
    assert book.failure("s", Cell(4, 2)).place == "s!A3"
    assert book.failure("s", Cell(2, 2)) is None


def test_a_sum_of_many_other_formulas_is_not_begun_again_for_each(monkeypatch):
    reads, read = [], Scheduler.read
    monkeypatch.setattr(Scheduler, "read", lambda *given: reads.append(1) or read(*given))
    cells = {f"A{row}": f"={row}" for row in range(1, 101)}
    assert values({**cells, "B1": "=" + "+".join(cells)}, "B1") == [[5050]]
    assert len(reads) < 200
