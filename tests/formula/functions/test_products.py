"""A long column of SUMPRODUCT gives by its shortcut what it gives element by element."""

import random

import pytest

from sheetlife.formula.addresses import Area
from sheetlife.formula.book import Matching
from sheetlife.formula.effort import A_SECOND, limited_effort
from sheetlife.formula.evaluation.batches import scope
from sheetlife.formula.functions.numeric import products
from sheetlife.formula.syntax.tree import ErrorValue
from sheetlife.formula.values import Values
from tests.support.computing import at, calculation, same

NUMBERS = [0.0, 1.0, 2.0, -4.0, 0.5, None]
ANYTHING = [*NUMBERS, 0.3, 0.1 + 0.2, "a", "A", "b", "", "1", True, False]
FORMULAS = [
    "SUMPRODUCT((A$1:A$30{0}D1)*C$1:C$30)",
    "SUMPRODUCT(--(D1{0}A$1:A$30),B$1:B$30)",
    "SUMPRODUCT((A$1:A$30{0}D1)*(C$1:C$30{1}C1)*2)",
    "SUMPRODUCT(((A$1:A$30{0}D1)+(B$1:B$30{1}A1))*C$1:C$30/4)",
    "SUMPRODUCT((C$1:C$30{0}D1)/C$1:C$30)",
    "SUMPRODUCT((A$1:A$30{0}D1)*C$1:C$29)",
    "SUMPRODUCT(A$1:A$30{0}D1,C$1:C$30)",
    "LET(x,SUM((A$1:A$30{0}D1)*(B$1:B$30{1}1)*C1),x)",
]


@pytest.mark.parametrize("dialect", ["excel", "calc"])
@pytest.mark.parametrize("form", FORMULAS)
def test_the_shortcut_changes_no_value(form, dialect, monkeypatch):
    rng = random.Random(form)
    monkeypatch.setattr(products, "_LONG", 2)
    for sign in products.COMPARISONS:
        pools = ANYTHING, [*ANYTHING[:-6], "a"], NUMBERS, [*ANYTHING, ErrorValue.NA]
        table = Values.listing(rng.choice(pool) for _ in range(30) for pool in pools)
        if form.startswith("SUMPRODUCT(--"):  # sums of tenths depend on the order
            table = table.where((table.number > 0.2) & (table.number < 0.4), 8.0)
        formula = "=" + form.format(sign, rng.choice([*products.COMPARISONS]))
        cells, results = {"A1:D30": table.reshape(30, 4), "F1:F30": formula}, []
        matching = Matching(minds_case=rng.random() < 0.5)
        for members in (1, 1000):
            monkeypatch.setattr(scope, "_WORTH_A_SHORTCUT", members)
            book = calculation(cells, dialect=dialect, matching=matching)
            results.append(book.attempt("s", *Area(1, 6, 30, 6).grid)[0].tolist())
        assert same(*results), formula


@pytest.mark.parametrize(
    ("formula", "last"),
    [("SUMPRODUCT((A$1:A$20000<=A1)*1)", 20_000), ("RANK(A1,A$1:A$20000,1)", 20_000)],
)
def test_a_long_column_takes_work_in_step_with_its_rows(formula, last):
    book = calculation({"A1:A20000": "=ROW()", "B1:B20000": f"={formula}"})
    with limited_effort(A_SECOND // 10):
        assert at(book, "B20000") == last
