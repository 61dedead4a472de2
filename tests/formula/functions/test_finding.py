"""Lookups and conditional totals."""

import operator
import random

import pytest

from sheetlife.formula.functions.finding import selecting
from sheetlife.formula.functions.ranking import Ranking
from sheetlife.formula.values import Values
from tests.support.computing import at, calculation
from tests.support.examples import DIV0, NA, REF, REFUSED, VALUE, examples

ANYTHING = [1.0, "1", True, None, "", "apple", "Apricot", 45351.0, "=1/0", 0.0, 17.0]
CELLS = {
    **{f"A{row}": value for row, value in enumerate(ANYTHING, 1) if value is not None},
    "B1:B11": "=2^(ROW()-1)",
    "other!A20": 5.0,
    "D1": "1,5",
    "D2": 2.0,
    "D3": "=NA()",
    "D4": "#N/A",
}

test_criteria = examples(
    CELLS,
    {
        'COUNTIF(A2,"1")': 1,
        'COUNTIF(A:A,">2024-01-01")': 1,
        'COUNTIF(A:A,"")': 2**20 - 9,
        'COUNTIF(A1:A11,{"=","<>"})': [[1, 10]],
        "COUNTIF(A1:A11,Z1)": 1,
        'COUNTIF(A1:A11,"AP*")': 2,
        'COUNTIF(A1:A11,">apple")': 1,
        "COUNTBLANK(A1:A20)": 11,
        'COUNTIFS(A:A,"",other!A:A,5)': 1,
        'COUNTIFS(A1:A3,1,B1:B4,">0")': VALUE,
        'SUMIF(B1:B3,">1",B5)': 96,
        'SUMIF(B:B,"<2",B2)': 2,
        'SUMIFS(A1:A11,B1:B11,">300")': 17,
        'SUMIFS(A1:A11,B1:B11,">200")': DIV0,
        'AVERAGEIF(B1:B11,"<0")': DIV0,
        'MINIFS(B1:B11,A1:A11,"a*")': 32,
        'MAXIFS(B1:B11,A1:A11,"z")': 0,
        "SUMIF(A1:A11,1,B1:B11)": (3, 5),
        'SUMIF(A1:A11,"<>1",B1:B11)': (2046, 2040),
        'COUNTIF(A4:A11,"1?")': (0, 1),
        "COUNTIF(A1:A11,1/0)": (1, DIV0),
        'COUNTIF(D3:D5,"<>#N/A")': (2, 1),
        "COUNTIF({1,2},1)": (VALUE, 1),
        'COUNTIF(D1,"1,5")': 1,
        'COUNTIF(D1:D2,"1,5")': REFUSED,
        'COUNTIF(D2,">1/2/2024")': REFUSED,
        'COUNTIF(D1,"a~b")': REFUSED,
        "COUNTIF(D1:D2,1.5)": (REFUSED, 0),
    },
)

test_lookups = examples(
    CELLS,
    {
        'MATCH("APR*",A:A,0)': 7,
        "MATCH({4,5,0},B:B)": [[3, 3, NA]],
        "MATCH(1E+300,A:A)": 11,
        "MATCH(2,{1,2,2,3})": 3,
        "MATCH(1,1,0)": REFUSED,
        "MATCH(1,A1:B2,0)": NA,
        'MATCH("b",{"a"},0)': NA,
        "LOOKUP(2,1/(B1:B11<10),B1:B11)": 8,
        'LOOKUP(2,{1,2,3;"a","b","c"})': "b",
        "LOOKUP(8,B1:B11,A1:A2)": REFUSED,
        'VLOOKUP("apple",A:B,{2,3,0},FALSE)': [[32, REF, VALUE]],
        'VLOOKUP("pear",A:B,3,)': (NA, REF),
        'HLOOKUP(2.5,{1,2,3;"a","b","c"},2)': "b",
        'XMATCH({"apple",17},A1:A11)': [[6, 11]],
        "XMATCH(2,{2,1,2},,-1)": 3,
        "XMATCH({0,3,9},{8,2,4},1)": [[2, 3, NA]],
        "XMATCH(3,{8,4,2},-1,-2)": 3,
        "XMATCH(3,{4,8,2},0,2)": REFUSED,
        'XMATCH("a*",A1:A11)': NA,
        'XMATCH("a*",A1:A11,2,-1)': 7,
        "XMATCH(Z1,B:B,0,-1)": (2**20, REFUSED),
        "XMATCH(1,B1:B3,4)": VALUE,
        "XLOOKUP(32,B1:B11,A1:B11)": [["apple", 32]],
        'XLOOKUP({32,3},B1:B11,A1:B11,"none")': [["apple", "none"]],
        "SUM(XLOOKUP(2,B:B,B:B):XLOOKUP(8,B:B,B:B))": 14,
        "XLOOKUP(1,B1:B3,A1:A4)": VALUE,
        'MATCH("17",A1:A11,0)': (NA, 11),
        "MATCH(Z1,A1:A11,0)": (10, 5),
        "MATCH(2,{3,2,2,1},-1)": (2, 3),
        "MATCH(3,{1,5,2,9,0})": (3, REFUSED),
        'XMATCH("z",B1:B3,-1)': (3, REFUSED),
        'XMATCH("2",B1:B3)': (NA, REFUSED),
        "XLOOKUP(1/0,B1:B3,B1:B3,0)": (DIV0, REFUSED),
        "XMATCH(2,{1,2,2},0,2)": (2, REFUSED),
    },
)

SIGNS = {"=": operator.eq, "<>": operator.ne, "<": operator.lt, ">=": operator.ge}


def columns(rng, rows):
    table = [[float(rng.randrange(top)) for top in (4, 30, 1000)] for _ in range(rows)]
    cells = {
        f"{c}{n}": x for n, row in enumerate(table, 1) for c, x in zip("ABC", row, strict=True)
    }
    return table, cells


@pytest.mark.parametrize("boxed", [False, True])
@pytest.mark.parametrize("seed", range(6))
def test_both_ways_of_totalling_give_what_a_plain_loop_gives(seed, boxed, monkeypatch):
    monkeypatch.setattr(selecting, "_boxes_pay", lambda *_: boxed)
    rng = random.Random(seed)
    table, cells = columns(rng, 60)
    signs = rng.choices(list(SIGNS), k=3)
    pairs = ",".join(f'${c}:${c},"{sign}"&${c}1' for c, sign in zip("ABC", signs, strict=True))
    cells |= {"E1:E60": f'=COUNTIFS({pairs},$C:$C,"<>")', "F1:F60": f"=SUMIFS($C:$C,{pairs})"}
    cells |= {"G1:G60": f"=MAXIFS($C:$C,{pairs})"}
    expected = []
    for own in table:
        met = [r[2] for r in table if all(map(lambda s, a, b: SIGNS[s](a, b), signs, r, own))]
        expected.append([len(met), sum(met), max(met, default=0)])
    assert at(calculation(cells), "E1:G60") == expected


@pytest.mark.parametrize(
    "formula", ["INDEX(C:C,MATCH(C1,C:C,0))", "VLOOKUP(C1,C:C,1,0)", 'COUNTIFS(A:A,A1,C:C,">"&C1)']
)
def test_a_whole_column_that_a_fill_shares_is_ranked_once(formula, monkeypatch):
    sizes, rank = [], Ranking.__init__

    def noting(self, context, cells, *keys, ordered):
        sizes.append(cells.kind.size)
        rank(self, context, cells, *keys, ordered=ordered)

    monkeypatch.setattr(Ranking, "__init__", noting)
    _, cells = columns(random.Random(0), 200)
    assert len(at(calculation(cells | {"E1:E200": f"={formula}"}), "E1:E200")) == 200
    assert sizes == [200] * formula.count("A:A,A1") + [200]


def test_a_running_count_takes_only_the_rows_so_far():
    numbers = random.Random(0).choices([1.0, 2.0, 3.0, None], k=600)
    cells = {
        "A1:A600": Values.listing(numbers).reshape(-1, 1),
        "C1:C700": '=COUNTIF(A$1:B1,"<>"&A1)',
        "D1:D700": '=SUMIF(A$1:A1,">1")',
    }
    numbers += [None] * 100
    expected = [
        [
            row - numbers[:row].count(own) + (row if own else 0),
            sum(n for n in numbers[:row] if n and n > 1),
        ]
        for row, own in enumerate(numbers, 1)
    ]
    assert at(calculation(cells), "C1:D700") == expected


def test_a_running_count_of_its_own_column_is_no_circle():
    whole = calculation({"A1": 0.0, "A2:A520": '=COUNTIF(A$1:A1,">=0")'})
    assert at(whole, "A520") == 519
