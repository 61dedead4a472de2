"""Totals, rounding and other functions of numbers."""

from decimal import ROUND_DOWN, ROUND_HALF_UP, ROUND_UP, Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.computing import computed
from tests.support.examples import DIV0, NA, NUM, REFUSED, VALUE, examples

CELLS = {"A1": 1.0, "A2": True, "A3": "5", "A5": 3.0, "B1": "=1/0"}

test_both_programs = examples(
    CELLS,
    {
        "SUM(0.1,0.2,-0.3)=0": True,
        "SUM(A1,A3:A5)": 4,
        'SUM({"1"},2)': 2,
        "SUM(A:B)": DIV0,
        "AVERAGE(A3:A4)": DIV0,
        "AVERAGE(4,)": 2,
        "AVERAGEA(A1:A5)": 1.25,
        "PRODUCT(A3:A4)": 0,
        "PRODUCT(1E+200,1E+200)": NUM,
        "MAX(-1,A3:A4)": -1,
        "SUMSQ({3,4})": 25,
        'COUNT("1","a",TRUE,B1)': 2,
        "COUNTA(A1:B5,)": 6,
        "MEDIAN(A5,A1,{10,2})": 2.5,
        "MEDIAN(A3)": (NUM, VALUE),
        "LARGE({5,9,7},{1,3})": [[9, 5]],
        "LARGE({5,9,7},1.5)": (7, 9),
        "SMALL({5,9,7},1.5)": 5,
        "SMALL({5,9,7},4)": (NUM, VALUE),
        "SUMPRODUCT({1,2},{1,2,3})": VALUE,
        "ROUND(100000/3,10)": 33333.3333333333,
        "ROUND(150000000000001,0)": 150000000000001,
        "ROUND(2.675,2)": 2.68,
        "ROUND(-0.5,0)": -1,
        "ROUND(1/3,400)": 1 / 3,
        "ROUND(5,-400)": 0,
        "ROUNDUP(0.1+0.2,1)": 0.3,
        "ROUNDDOWN(4.35*100,0)": 435,
        "INT(4.35*100)": 435,
        "INT(49015420323751.9)": 49015420323751,
        "TRUNC(-1299,-2.9)": -1200,
        "MOD(490154203237519,10)": 9,
        "MOD(1E+100,7)": REFUSED,
        "MOD(-7,3)": 2,
        "MOD(7,0)": DIV0,
        "QUOTIENT(-7,2)": -3,
        "MROUND(7.5,5)": 10,
        "MROUND(5,0)": 0,
        "MROUND(,5)": (NA, REFUSED),
        "EVEN(-2.1)": -4,
        "ODD(0)": 1,
        "SQRT(-1)": NUM,
        "EXP(710)": NUM,
        "LOG(8,1)": (DIV0, VALUE),
        "LOG(0,1)": NUM,
        "BITXOR(2^48-1,1)": 2**48 - 2,
        "BITAND(2^48,1)": NUM,
        "BITRSHIFT(5,-2)": 20,
        "MMULT({1,2;3,4},{5;6})": [[17], [39]],
        "MMULT({1,2},{1,2})": VALUE,
        "MMULT(A4:A5,{1,2})": VALUE,
    },
)

test_where_the_programs_differ = examples(
    CELLS,
    {
        "SUM(A1:A5)": (4, 5),
        'SUM("1")': (1, VALUE),
        'AVERAGEA("1",3)': (2, 1.5),
        'LARGE({5,9},"2")': (5, VALUE),
        "MOD(1,0.1)>0": (True, False),
        "MROUND(-7.5,5)": (NUM, -10),
        "QUOTIENT(TRUE,1)": (VALUE, 1),
        "SUM(QUOTIENT(A4:A5,1))": (VALUE, 3),
        "BITOR(1.5,2)": (NUM, 3),
        "BITLSHIFT(1,48)": (NUM, 2**48),
        "ISERROR(SIN(2^27))": (True, False),
    },
)


@pytest.mark.parametrize(
    ("name", "way"), [("ROUND", ROUND_HALF_UP), ("ROUNDUP", ROUND_UP), ("TRUNC", ROUND_DOWN)]
)
@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(-(10**14), 10**14), st.integers(0, 16), st.integers(-3, 12))
def test_a_number_is_rounded_as_it_was_typed(name, way, digits, point, places):
    typed = Decimal(digits).scaleb(-point)
    expected = float(typed.quantize(Decimal(1).scaleb(-places), way))
    assert computed(f"{name}(A1,{places})", {"A1": float(typed)}) == expected
