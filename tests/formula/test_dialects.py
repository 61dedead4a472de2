import re
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

from sheetlife.formula.dialects import CALC, EXCEL
from sheetlife.formula.functions import FUNCTIONS
from sheetlife.formula.syntax.tree import ErrorValue
from tests.support.computing import at, calculation, same

VALUE, REF = ErrorValue.VALUE, ErrorValue.REF
CELLS = {"A1": 1, "A2": 2, "A3": 3, "B1": True, "B2": "1"}
NAMES = {"doubled": "s!$A$1:$A$3*2"}


@pytest.mark.parametrize(
    ("formula", "in_excel", "in_calc"),
    [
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
    ],
)
def test_each_program_has_its_answer_and_the_difference_is_noticed(formula, in_excel, in_calc):
    for dialect, expected in (("excel", in_excel), ("calc", in_calc)):
        book = calculation({**CELLS, "F2": f"={formula}"}, NAMES, dialect)
        assert same(at(book, "F2"), expected)
        assert book.met_difference


def test_lifes_usual_formula_meets_no_difference():
    book = calculation({"A1:B1": 1, "C1": "", "F2": '=IF(AND(SUM(A1:C1)>=2,C1<>1),1,"")'})
    assert at(book, "F2") == 1
    assert not book.met_difference


def test_every_row_of_the_table_is_a_difference():
    assert all(getattr(EXCEL, row.name) != getattr(CALC, row.name) for row in fields(EXCEL))


def test_the_manual_lists_every_function():
    manual = (Path(__file__).parents[2] / "docs" / "formulas.md").read_text("utf-8")
    table = manual[manual.index("## What is computed") : manual.index("## What is never")]
    assert FUNCTIONS.keys() <= set(re.findall("[A-Z0-9]+", table))


def test_a_family_of_functions_is_loaded_only_when_it_is_needed():
    script = (
        "import sys; from tests.support.computing import computed;"
        "computed('IF(SUM(1,2)=3,1)'); print(*sys.modules)"
    )
    root = Path(__file__).parents[2]
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True)
    assert "functions.logic" in loaded
    assert "functions.finding" not in loaded
