"""Seeded random formulas give what LibreOffice gives, as written and as it saves them."""

import pytest
from openpyxl import Workbook

from sheetlife import libreoffice
from sheetlife.formula.addresses import Cell
from sheetlife.recomputation import ErrorValue, recompute
from sheetlife.workbook.read import read_workbook
from tests.support.formulas import FIRST_ROW, write_random_book

SEEDS, COUNT = range(5), 400


@pytest.fixture(scope="module")
def books(soffice, tmp_path_factory):
    folder = tmp_path_factory.mktemp("random")
    written = [folder / f"seed{seed}.xlsx" for seed in SEEDS]
    formulas = [write_random_book(path, seed, COUNT) for seed, path in enumerate(written)]
    return list(zip(formulas, written, libreoffice.recompute(written, "ods", folder), strict=True))


def agree(ours, theirs):
    """LibreOffice has errors of its own, and shows a number as a logical by its format."""
    if isinstance(ours, ErrorValue) or isinstance(theirs, ErrorValue):
        return isinstance(ours, ErrorValue) and isinstance(theirs, ErrorValue)
    return ours == (theirs if isinstance(theirs, str) else pytest.approx(float(theirs), rel=1e-12))


@pytest.mark.parametrize("syntax", ["xlsx", "ods"])
@pytest.mark.parametrize("seed", SEEDS)
def test_random_formulas_give_what_libreoffice_gives(books, seed, syntax):
    formulas, written, saved = books[seed]
    rows = recompute(written if syntax == "xlsx" else saved, "data")[FIRST_ROW - 1 :]
    ours = [float(row[6]) if isinstance(row[6], bool) else row[6] for row in rows]
    sheet = read_workbook(saved).sheet("data")
    theirs = [sheet.stored_at(Cell(FIRST_ROW + nth, 7)) for nth in range(COUNT)]
    results = zip(formulas, ours, theirs, strict=True)
    assert [result for result in results if not agree(*result[1:])] == []
    assert len(set(theirs)) > 20
    assert sum(isinstance(value, ErrorValue) for value in theirs) < COUNT / 4


# The table in docs/formulas.md. A1 is TRUE, A2 is 7 and A3 is the text "1".
DEPARTURES = {
    "SUM(A1)": (1, 1),
    "A1=1": (True, True),
    "ISNUMBER(A1)": (True, True),
    'A1<"a"': (True, True),
    'SUM("1")': (ErrorValue.VALUE, ErrorValue.VALUE),
    "0^0": (1, 1),
    'A1&""': ("TRUE", "1"),
    'COUNTIF(A2,"?")': (0, 1),
    "COUNTIF(A3,1)": (0, 0),
    "INDEX(A1:A3,4)": (ErrorValue.REF, ErrorValue.VALUE),
    "SUMPRODUCT({1,2,3}+{1,2})": (ErrorValue.NA, 6),
    '"2020-01-02"+0': (ErrorValue.VALUE, 43832),
}


def test_where_programs_differ_we_follow_the_one_that_the_manual_names(soffice, tmp_path):
    book = Workbook()
    book.active["A1"], book.active["A2"], book.active["A3"] = True, 7, "1"
    for row, formula in enumerate(DEPARTURES, start=1):
        book.active.cell(row, 2, f"={formula}")
    book.save(tmp_path / "a.xlsx")
    (saved,) = libreoffice.recompute([tmp_path / "a.xlsx"], "ods", tmp_path)
    ours, theirs = recompute(tmp_path / "a.xlsx", "Sheet"), read_workbook(saved).sheet("Sheet")
    results = {
        formula: (ours[nth][1], theirs.stored_at(Cell(nth + 1, 2)))
        for nth, formula in enumerate(DEPARTURES)
    }
    assert results == DEPARTURES
