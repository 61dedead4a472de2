import re
import subprocess
import sys
from dataclasses import fields, replace
from pathlib import Path

import pytest

from sheetlife.formula.addresses import Cell
from sheetlife.formula.dialects import CALC, EXCEL
from sheetlife.formula.evaluation import Calculation
from sheetlife.formula.functions import FUNCTIONS
from sheetlife.formula.syntax.tree import ErrorValue, exact
from tests.support.computing import at, book, calculation

VALUE, REF, NA, REFUSED = ErrorValue.VALUE, ErrorValue.REF, ErrorValue.NA, "no value"
CELLS = {"A1": 1, "A2": 2, "A3": 3, "B1": True, "B2": "1"}
NAMES = {"doubled": "s!$A$1:$A$3*2"}
CASES = [
    ("B1=1", False, True),
    ('B1<"a"', False, True),
    ("ISNUMBER(B1)", False, True),
    ("SUM(B1)", 0, 1),
    ('SUM("1")', 1, VALUE),
    ("IFS(B2,8)", VALUE, 8),
    ('AND("TRUE",1)', True, VALUE),
    ('OR("",0)', False, VALUE),
    ("0^0", ErrorValue.NUM, 1),
    ("(0.1+0.2-0.3)*1=0", False, True),
    ("1+4E-15=1", True, False),
    ("SUMPRODUCT(IF(A1:A3>1,1,0))", 1, 2),
    ("SUM(doubled)", 12, 4),
    ("SUMPRODUCT(N(A1:A3))", 1, 6),
    ("SUM(OFFSET(A3,0,0,-2))", 5, REF),
    ("ISEVEN(B2)", False, VALUE),
    ("SUM(+A1:A3)", 2, 6),
    ('INDIRECT("s.A3")', REF, 3),
    ("SUM(INDEX(A1:B3,3))", REF, 3),
    ('B1&""', "TRUE", "1"),
    ("TYPE(B1)", 4, REFUSED),
    ('"TRUE"+0', VALUE, 1),
    ('"2024/01/10"+0', 45301, REFUSED),
    ('"1234567890123456"+0', 1234567890123450, 1234567890123456),
    ('SUBSTITUTE("aaa","aa","b",2)', "ab", "aaa"),
    ('1E+20&""', "1E+20", "1E+020"),
    ('"a-c">"ab"', True, False),
    ("CHAR(128)", "€", REFUSED),
    ('FIND("","a")', 1, VALUE),
    ('TEXTJOIN(",",,"a","","b")', "a,b", "a,,b"),
    ("MOD(1,0.1)>0.09", True, False),
    ("BITAND(1.5,1)", ErrorValue.NUM, 1),
    ("YEAR(DATE(24,1,1))", 1924, 2024),
    ("TIME(1.5,0,0)*24", 1, 1.5),
    ("COUNTIF(B2,1)", 1, 0),
    ("COUNTIF(A1:A3,NA())", 0, NA),
    ('MATCH("2",A1:A3,0)', NA, 2),
    ("MATCH(0.1+0.2,{0.3},0)", NA, REFUSED),
    ("MATCH(0.1*3*10,A1:A9,0)", NA, 3),
    ("SUMPRODUCT({1,2,3}+{1,2})", NA, 6),
    ("MATCH(2,{3,1,2,5,0})", 3, REFUSED),
    ('MATCH(Z1,{0,""},0)', 1, 2),
    ('XMATCH("a",A1:A3,-1)', 3, REFUSED),
]


def answer(formula, dialect):
    """The value, and whether a difference was noticed."""
    computing = Calculation(book({**CELLS, "F2": f"={formula}"}, NAMES), dialect)
    value = REFUSED if computing.failure("s", Cell(2, 6)) else at(computing, "F2")
    return exact(value), computing.met_difference


@pytest.mark.parametrize(("formula", "in_excel", "in_calc"), CASES)
def test_each_program_has_its_answer_and_the_difference_is_noticed(formula, in_excel, in_calc):
    assert answer(formula, EXCEL) == (exact(in_excel), True)
    assert answer(formula, CALC) == (exact(in_calc), True)


@pytest.mark.parametrize("switch", [field.name for field in fields(EXCEL)[1:]])
def test_each_switch_decides_one_of_those_cases(switch):
    mixed = replace(EXCEL, **{switch: getattr(CALC, switch)})
    assert any(answer(formula, mixed)[0] == exact(in_calc) for formula, _, in_calc in CASES)


def test_lifes_usual_formula_meets_no_difference():
    book = calculation({"A1:B1": 1, "C1": "", "F2": '=IF(AND(SUM(A1:C1)>=2,C1<>1),1,"")'})
    assert at(book, "F2") == 1
    assert not book.met_difference


def test_the_manual_lists_every_function():
    manual = (Path(__file__).parents[2] / "docs" / "formulas.md").read_text("utf-8")
    table = manual[manual.index("## What is computed") : manual.index("## What is never")]
    assert FUNCTIONS.keys() <= set(re.findall(r"[A-Z0-9]+(?:\.[A-Z]+)*", table))


def test_a_family_of_functions_is_loaded_only_when_it_is_needed():
    script = (
        "import sys; from tests.support.computing import computed;"
        "computed('IF(SUM(1,2)=3,1)'); print(*sys.modules)"
    )
    root = Path(__file__).parents[2]
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True)
    assert "functions.logic" in loaded
    assert "functions.finding" not in loaded
