"""Seeded random formulas give what LibreOffice gives, as written and as it saves them."""

import pytest

from sheetlife.formula.addresses import Cell
from sheetlife.recomputation import ErrorValue, recompute
from sheetlife.workbook.read import read_workbook
from tests.support.formulas import FIRST_ROW, agree


@pytest.mark.parametrize("name", [f"seed{seed}" for seed in range(5)])
def test_random_formulas_give_what_libreoffice_gives(recomputed, name):
    formulas, saved = recomputed.formulas[name], recomputed.ods[name]
    sheet = read_workbook(saved).sheet("data")
    theirs = [sheet.stored_at(Cell(FIRST_ROW + nth, 7)) for nth in range(len(formulas))]
    assert len(set(theirs)) > 20
    assert sum(isinstance(value, ErrorValue) for value in theirs) < len(formulas) / 4
    for path in (recomputed.written[name], saved):
        ours = [row[6] for row in recompute(path, "data")[FIRST_ROW - 1 :]]
        results = zip(formulas, ours, theirs, strict=True)
        assert [result for result in results if not agree(*result[1:])] == [], path.name


def test_a_scripts_file_is_computed_as_libreoffice_computes_it(recomputed):
    written, saved = recomputed.written["texts"], recomputed.ods["texts"]
    sheet = read_workbook(saved).sheet("Sheet")
    assert [sheet.stored_at(Cell(1, col)) for col in (3, 4, 5)] == ["1", 1, 1]
    assert recompute(written, "Sheet")[0][2:] == ["1", 1, 1]
    assert recompute(written, "Sheet", dialect="excel")[0][2:] == ["TRUE", 0, 0]
