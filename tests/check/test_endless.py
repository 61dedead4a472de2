from pathlib import Path

import pytest
from openpyxl import load_workbook

from sheetlife import libreoffice
from sheetlife.build import build_workbook
from sheetlife.check import check_workbook
from sheetlife.layout.endless import EndlessLayout
from sheetlife.life import Rule, Universe
from tests.support.boards import soup

UNIVERSE = Universe(5, 6)
PLACES = EndlessLayout(UNIVERSE)


def build(path, universe=UNIVERSE, **options):
    build_workbook(path, soup(universe), endless=True, **options)
    return path


@pytest.mark.parametrize(
    ("name", "universe", "formula"),
    [
        ("a.xlsx", Universe(4, 27, Rule.parse("B36/S23")), None),
        ("a.ods", Universe(4, 5, Rule.parse("hex"), "dead"), "classic"),
    ],
)
def test_an_endless_book_is_proved(tmp_path, name, universe, formula):
    report = check_workbook(build(tmp_path / name, universe, formula=formula))
    assert (report.verdict, report.layout, report.universe) == ("correct", "endless", universe)


def test_it_is_still_correct_once_libreoffice_has_saved_it(soffice, tmp_path):
    (saved,) = libreoffice.recompute([build(tmp_path / "a.xlsx")], "ods", tmp_path / "saved")
    assert check_workbook(saved).ok


@pytest.mark.parametrize(
    ("cell", "change", "verdict"),
    [
        (PLACES.halves[1].memory.last, lambda text: text.replace("{1,1,1}", "{0,1,1}"), "faults"),
        (PLACES.halves[0].framed.first, lambda text: 0, "faults"),
        (PLACES.band.first, lambda one: 2, "faults"),
        (PLACES.clock, lambda text: text.replace("+1", "+2"), "faults"),
        (PLACES.clock, lambda text: f"{text}+($A$2=100)", "unchecked"),
    ],
)
def test_a_changed_formula_never_passes(checked, tmp_path, cell, change, verdict):
    book = load_workbook(build(tmp_path / "a.xlsx"))
    book["steps"][str(cell)] = change(book["steps"][str(cell)].value)
    report = checked(book)
    assert report.verdict == verdict
    assert [it.place for it in (*report.faults, *report.doubts)] == [f"steps!{cell}"]


@pytest.mark.parametrize(("cell", "verdict"), [("C21", "faults"), ("A2", "unchecked")])
def test_nor_does_it_in_a_book_of_format_1(checked, cell, verdict):
    book = load_workbook(Path(__file__).parents[1] / "stored" / "1-endless.xlsx")
    change = {"C21": ("+1,", "+2,"), "A2": ("+1,", "+1+($A$2=100),")}[cell]
    book["steps"][cell] = book["steps"][cell].value.replace(*change)
    report = checked(book)
    assert report.verdict == verdict
    assert [it.place for it in (*report.faults, *report.doubts)] == [f"steps!{cell}"]


def test_a_chosen_figure_is_no_fault_but_a_stray_entry_on_the_start_is(checked, tmp_path):
    book = load_workbook(build(tmp_path / "a.xlsx"))
    book["watch"]["E2"] = "glider"
    assert checked(book).ok
    book["start"]["C3"] = 7
    assert [fault.place for fault in checked(book).faults] == ["start!C3"]


def test_it_needs_exactly_one_iteration(faults, tmp_path):
    book = load_workbook(build(tmp_path / "a.xlsx"))
    book.calculation.iterateCount = 100
    assert faults(book) == [("circular", "steps", None)]
