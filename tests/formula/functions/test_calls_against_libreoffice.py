"""Seeded calls of every function that LibreOffice has give what it gives."""

from collections import defaultdict

import pytest

from sheetlife.formula.addresses import Cell
from sheetlife.formula.evaluation import Calculation
from sheetlife.formula.functions import FUNCTIONS
from sheetlife.workbook.read import read_workbook
from tests.support.calls import COLUMN, FIRST_ROW, FORMS, IN_LIBREOFFICE
from tests.support.formulas import agree

SINCE_24_8 = {"FILTER", "LET", "SEQUENCE", "SORT", "UNIQUE", "XLOOKUP", "XMATCH"}


@pytest.fixture(scope="module")
def results(recomputed):
    """For each function: its calls, with our value and LibreOffice's. Refusals are left out."""
    ours = Calculation(read_workbook(recomputed.written["calls"]))
    theirs = read_workbook(recomputed.xlsx["calls"]).sheet("data")
    results = defaultdict(list)
    for row, call in enumerate(recomputed.formulas["calls"], FIRST_ROW):
        if not ours.failure("data", cell := Cell(row, COLUMN)):
            results[call.partition("(")[0]].append(
                (call, ours.cell("data", cell), theirs.stored_at(cell))
            )
    return results


@pytest.mark.parametrize("name", IN_LIBREOFFICE)
def test_a_function_gives_what_libreoffice_gives(name, results):
    if name in SINCE_24_8 and results["XMATCH"][-1][2] != 1:
        pytest.skip(f"this LibreOffice is too old for {name}")
    assert results[name]
    assert [result for result in results[name] if not agree(*result[1:])] == []


def test_only_lambdas_spills_and_chance_have_no_random_calls():
    lambdas = {"LAMBDA", "ISOMITTED", "MAKEARRAY", "MAP", "REDUCE", "SCAN", "BYROW", "BYCOL"}
    steady = {name for name, entry in FUNCTIONS.items() if not entry.volatile}
    assert steady - FORMS.keys() == lambdas | {"ANCHORARRAY"}
