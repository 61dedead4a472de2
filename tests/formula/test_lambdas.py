import sys

import numpy as np
import pytest

from sheetlife.formula.addresses import Area
from sheetlife.formula.evaluation import UncomputableError
from sheetlife.formula.syntax.tree import ErrorValue
from sheetlife.formula.values import Values
from sheetlife.life import Rule, Universe
from tests.support.boards import naive_step, soup
from tests.support.computing import at, calculation, computed, same

pytestmark = pytest.mark.filterwarnings("error")

CELLS = {"A1:C2": "=ROW()*10+COLUMN()"}
NAMES = {
    "Factorial": "LAMBDA(n,IF(n<2,1,n*Factorial(n-1)))",
    "Fibonacci": "LAMBDA(n,IF(n<2,n,Fibonacci(n-1)+Fibonacci(n-2)))",
    "Leaves": "LAMBDA(n,k,IF(n=0,1,Leaves(n-1,2*k)+Leaves(n-1,2*k+1)))",
    "Depth": "LAMBDA(n,IF(n=0,0,1+Depth(n-1)))",
    "Adder": "LAMBDA(a,LAMBDA(b,a+b))",
    "Outer": "LAMBDA(x)",
    "x": "1000",
}
CASES = [
    ("LAMBDA(x,y,x-y)(5,3)", 2),
    ("LAMBDA(x,x)", ErrorValue.CALC),
    ("LAMBDA(x,x)(1,2)", ErrorValue.VALUE),
    ("LAMBDA(x,y,x)(1)", ErrorValue.VALUE),
    ("LAMBDA(x,[y],IF(ISOMITTED(y),x,y))(1)", 1),
    ("LAMBDA(x,y,ISOMITTED(y))(1,)", True),
    ("LAMBDA(y,ISOMITTED(y))(Z9)", False),
    ("LAMBDA(r,ROWS(r)+ROW(INDEX(r,2,1)))(A1:C2)", 4),
    ("Factorial(10)", 3628800),
    ("Adder(1)(2)", 3),
    ("LET(x,1,Outer())", 1000),
    ("LET(a,1,f,LAMBDA(b,a+b),LET(a,50,f(a)))", 51),
    ("LET(f,LAMBDA(g,n,IF(n=0,1,2*g(g,n-1))),f(f,5))", 32),
    ("IF(A1>0,LAMBDA(v,v+1),LAMBDA(v,v-1))(1)", 2),
    ("MAKEARRAY(2,3,LAMBDA(r,c,r*c))", [[1, 2, 3], [2, 4, 6]]),
    ("MAKEARRAY(0,1,LAMBDA(r,c,1))", ErrorValue.VALUE),
    ("MAKEARRAY(1,2,LAMBDA(r,c,{1,2}))", ErrorValue.CALC),
    ("MAP(A1:C2,LAMBDA(c,OFFSET(c,0,1)))", [[12, 13, 0], [22, 23, 0]]),
    ("MAP({1,2},{3,4},LAMBDA(a,b,a*b))", [[3, 8]]),
    ("MAP({1,2},LAMBDA(a,b,a))", ErrorValue.VALUE),
    ("MAP({1,5,7},Fibonacci)", [[1, 5, 13]]),
    ("MAP({1;2},LAMBDA(a,SUM(MAP({1,2,3},LAMBDA(b,a*b)))))", [[6], [12]]),
    ("BYROW(A1:C2,LAMBDA(r,SUM(r)))", [[36], [66]]),
    ("BYCOL(A1:C2*1,_xleta.MAX)", [[21, 22, 23]]),
    ('REDUCE("",A1:B2,LAMBDA(a,v,a&v))', "11122122"),
    ("REDUCE(,{2,3,4},LAMBDA(a,v,a*v))", 24),
    ("REDUCE({1,2},{1,2},LAMBDA(a,v,a*10))", [[100, 200]]),
    ("SCAN(1,{1,2;3,4},LAMBDA(a,v,a*v))", [[1, 2], [6, 24]]),
]


@pytest.mark.parametrize(("formula", "expected"), CASES)
def test_a_lambda_is_a_value(formula, expected):
    assert same(computed(formula, CELLS, names=NAMES), expected)


def test_each_cell_of_a_fill_recurses_as_deep_as_it_needs():
    cells = {"A1:A6": "=Factorial(ROW())", "B1:B6": "=SUM(MAKEARRAY(ROW(),2,LAMBDA(r,c,A1)))"}
    expected = [[n, 2 * row * n] for row, n in enumerate([1, 2, 6, 24, 120, 720], start=1)]
    assert at(calculation(cells, NAMES), "A1:B6") == expected


def test_a_recursion_goes_far_deeper_than_pythons_own_limit_and_leaves_that_alone():
    limit = sys.getrecursionlimit()
    assert computed("Depth(1500)", names=NAMES) == 1500
    assert sys.getrecursionlimit() == limit


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("IFERROR(Depth(-1),0)", "2,000 levels"),
        ("REDUCE(0,Z:Z,LAMBDA(a,v,a))", "calls of a LAMBDA"),
        ("MAKEARRAY(1000000,16000,LAMBDA(r,c,1))", "50,000,000 cells"),
    ],
)
def test_past_a_limit_it_is_refused(formula, words):
    with pytest.raises(UncomputableError, match=words):
        computed(formula, names=NAMES)


def test_a_recursion_that_branches_without_end_is_refused(monkeypatch):
    monkeypatch.setattr("sheetlife.formula.evaluation.batches.calling.MAX_DEEP_CALLS", 300)
    with pytest.raises(UncomputableError, match="for a recursion is 300 calls"):
        computed("Leaves(60,1)", names=NAMES)


def test_a_recursion_makes_each_call_once():
    assert computed("Fibonacci(60)", names=NAMES) == 1_548_008_755_920
    book = calculation({"A1:A2": "=Fibonacci(ROW()+38)"}, NAMES)
    assert at(book, "A1:A2") == [[63_245_986], [102_334_155]]


@pytest.mark.parametrize(
    ("calls", "expected"),
    [
        ("Adder(1)(5)&Adder(2)(5)", ["67", "67"]),
        ("Kind(1)&Kind(TRUE)", ["n", "n"]),
        ("IF(ROW()=1,Here(0),Here(0))", [1, 2]),
    ],
)
def test_calls_that_only_look_alike_are_not_taken_for_one(calls, expected):
    names = NAMES | {
        "Kind": 'LAMBDA(v,IF(ISLOGICAL(v),"","n"))',
        "Here": "LAMBDA(v,ROW())",
        "Deep": f"LAMBDA(n,IF(n>0,Deep(n-1),{calls}))",
    }
    assert at(calculation({"A1:A2": "=Deep(10)"}, names), "A1:A2") == [[each] for each in expected]


@pytest.mark.parametrize(
    "formula",
    [
        "LET(b,A1:G6,cell,LAMBDA(r,c,INDEX(b,MOD(r-1,6)+1,MOD(c-1,7)+1)),MAKEARRAY(6,7,"
        "LAMBDA(r,c,LET(n,SUM(cell(r+{-1;0;1},c+{-1,0,1})),--OR(n=3,n-cell(r,c)=3)))))",
        "LET(b,A1:G6*1,r,ROW(A1:A6),c,COLUMN(A1:G1),n,REDUCE(0,{0,1,2,3,4,5,6,7,8},LAMBDA(a,k,"
        "a+INDEX(b,MOD(r+INT(k/3)-2,6)+1,MOD(c+MOD(k,3)-2,7)+1))),IF((n=3)+(n-b=3),1,0))",
    ],
)
def test_one_formula_plays_a_whole_generation(formula):
    start = soup(Universe(6, 7, Rule.parse("B3/S23")))
    book = calculation({"J1": f"#={formula}"}, dialect="excel")
    book = book.changed([("s", Area(1, 1, 6, 7), Values.numbers(start.board))])
    assert np.array_equal(at(book, "J1:P6"), naive_step(start.universe, start.board))
