"""A range that grows or shrinks down a fill is read once, with the same results."""

import random

import pytest

from sheetlife.formula.addresses import Area
from sheetlife.formula.evaluation.scheduling.scheduler import Scheduler
from sheetlife.formula.functions import growing
from sheetlife.formula.syntax.tree import ErrorValue
from sheetlife.formula.values import Values
from tests.support.computing import at, calculation, same

TOTALS = ["SUM", "AVERAGE", "MIN", "MAX", "PRODUCT", "COUNT", "COUNTA"]
CONTENTS = [0.1, 0.2, -0.3, 0.0, 1.0, -4.0, None, None, "a", True]


@pytest.mark.parametrize("dialect", ["excel", "calc"])
@pytest.mark.parametrize("call", [*(f"{name}(A$1:B1,A1:A2)" for name in TOTALS), "SUM(A$1:B1)"])
def test_a_running_total_is_the_total_of_the_rows_so_far(call, dialect, monkeypatch):
    rng = random.Random(call)
    start = ["a", None, None, None, 0.1, 0.2, -0.3, None, None, 0.0]
    for errors in ([], [ErrorValue.NA, ErrorValue.DIV0]):
        column = Values.listing([*start, *rng.choices(CONTENTS, k=40), *errors, *errors])
        cells = {f"A1:B{column.shape[0] // 2}": column.reshape(-1, 2), "D1:D40": f"={call}"}
        results = []
        for long in (2, 1000):
            monkeypatch.setattr(growing, "_LONG", long)
            results.append(at(calculation(cells, dialect=dialect), "D1:D40"))
        assert same(*results)


@pytest.mark.parametrize("name", [*TOTALS, "COUNTBLANK"])
def test_a_shrinking_range_gives_the_total_of_the_rows_that_are_left(name, monkeypatch):
    contents = random.Random(name).choices([0.5, 0.0, -4.0, 2.0, None, "a", True], k=52)
    contents[5], contents[14] = ErrorValue.NA, ErrorValue.DIV0
    cells = {"A1:B26": Values.listing(contents).reshape(-1, 2), "D1:D30": f"={name}(A1:B$30)"}
    results = []
    for long in (2, 1000):
        monkeypatch.setattr(growing, "_LONG", long)
        results.append(at(calculation(cells), "D1:D30"))
    assert same(*results)


@pytest.mark.parametrize(
    ("call", "total"),
    [
        ("SUM(A1:A$600)", 0),
        ("COUNTIF(A1:A$600,0)", 1),
        ("SUM(A$1:A1)", 600),
        ("AVERAGE(A$1:A1)", 1),
        ("MIN(A$1:A1)", 0),
        ("MAX(A$1:A1)", 2),
        ("PRODUCT(A$1:A1)", 0),
        ("COUNT(A$1:A1)", 600),
        ("COUNTA(A$1:A1)", 600),
        ("COUNTIF(A$1:A1,1)", 200),
    ],
)
def test_a_long_column_of_formulas_is_read_once(call, total, monkeypatch):
    sizes, read = [], Scheduler.read

    def noting(*arguments):
        values = read(*arguments)
        sizes.append(values.kind.size)
        return values

    monkeypatch.setattr(Scheduler, "read", noting)
    assert at(calculation({"A1:A600": "=MOD(ROW(),3)", "B1:B600": f"={call}"}), "B600") == total
    assert sum(sizes) == 600


def test_a_cell_that_cannot_be_computed_spoils_only_the_totals_below_it():
    book = calculation({"A1:A600": "=IF(ROW()=550,FOO(),1)", "B1:B600": "=SUM(A$1:A1)"})
    sums, failed = book.attempt("s", *Area(549, 2, 550, 2).grid)
    assert (sums.tolist(), failed.tolist()) == ([[549], [None]], [[False], [True]])
