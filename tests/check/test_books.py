"""Books that sheetlife built, and books that other programs have saved."""

import re
import subprocess
import zipfile
from collections import OrderedDict

import pytest
from openpyxl import load_workbook

from sheetlife import libreoffice
from sheetlife.advance import advance_workbook
from sheetlife.build import build_workbook
from sheetlife.check import check_workbook
from sheetlife.check.proof import memory, prover
from sheetlife.life import Rule, Universe
from tests.support.boards import soup
from tests.support.handmade import classic, fill, handmade


def build(path, rule="B3/S23", edges="torus", **options):
    build_workbook(path, soup(Universe(6, 7, Rule.parse(rule), edges)), generations=3, **options)
    return path


def found(report):
    return [(fault.kind, fault.sheet, fault.cell) for fault in report.faults]


def rewrite(path, change):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    changed = {name: change(text) for name, text in parts.items()}
    assert changed != parts
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in changed.items():
            archive.writestr(name, text)


@pytest.mark.parametrize(("suffix", "edges"), [("xlsx", "torus"), ("ods", "dead")])
@pytest.mark.parametrize(
    ("rule", "formula"),
    [
        ("B3/S23", "classic"),
        ("B2/S", "table"),
        ("B36/S23", None),
        ("B3/S23", "array"),
        ("hex", "classic"),
        ("B24/S0H", None),
    ],
)
def test_our_own_books_are_correct(tmp_path, suffix, edges, rule, formula):
    report = check_workbook(build(tmp_path / f"a.{suffix}", rule, edges, formula=formula))
    assert report.ok, report


def test_a_hexagonal_formula_is_proved_on_128_neighbourhoods(tmp_path, checked, monkeypatch):
    tables, real = [], prover.TruthTable
    monkeypatch.setattr(prover, "TruthTable", lambda *it: tables.append(real(*it)) or tables[-1])
    monkeypatch.setattr(memory, "_proved", OrderedDict())
    book = load_workbook(build(tmp_path / "a.xlsx", "hex"))
    book["02i"]["G4"] = book["02i"]["G4"].value.replace("F5:H5", "F5")
    book["00i"].unmerge_cells("E4:F4")
    book["00i"]["F4"] = 1
    stray, missing = checked(book).faults
    assert (stray.kind, stray.cell) == ("stray-entry", "F4")
    assert (missing.kind, missing.cell, missing.sheets) == ("neighbour-missing", "G4", ("02i",))
    assert "below right" in missing.message
    assert {table.shape[2] for table in tables} == {2, 128}


def test_a_hexagonal_book_without_its_record_needs_the_rule(tmp_path, faults):
    book = load_workbook(build(tmp_path / "a.xlsx", "hex"))
    book["settings"].delete_rows(19, 10)
    assert faults(book, rule="hex") == []
    assert faults(book, rule="hex", before="01i!C2:Q7", after="02i!C2:Q7") == []
    assert faults(book) != []


def test_a_table_of_constants_is_the_rule_however_it_is_edited(tmp_path, checked, faults):
    book = load_workbook(build(tmp_path / "a.xlsx", "B36/S23"))
    book["settings"]["F9"], book["settings"]["F10"], book["settings"]["G6"] = None, 1, 0
    book["settings"]["B2"] = "unused"
    assert str(checked(book)).endswith("correct (6×7, torus, B37/S3, sheets 00i to 03i)")
    book["settings"]["F10"] = "yes"
    assert faults(book) == [("table-entry", "settings", "F10")]


def test_a_constant_in_a_table_that_follows_the_names_is_a_fault(tmp_path, faults):
    book = load_workbook(build(tmp_path / "a.xlsx", formula="table"))
    book["settings"]["F9"] = 1
    assert faults(book) == [("constant-over-formula", "settings", "F9")]


@pytest.mark.parametrize("rule", ["B36/S23", "B24/S0H"])
def test_a_table_is_still_the_rule_when_its_name_is_lost(tmp_path, checked, rule):
    book = load_workbook(build(tmp_path / "a.xlsx", rule))
    del book.defined_names["RULE"]
    report = checked(book)
    assert [(fault.kind, fault.first_cell) for fault in report.faults] == [("name-missing", "F3")]
    assert f"torus, {rule}," in str(report)
    assert advance_workbook(report.file, tmp_path / "b.xlsx", by=0).start.universe.rule == (
        Rule.parse(rule)
    )


def test_our_own_book_needs_one_step_too(tmp_path, faults):
    book = load_workbook(build(tmp_path / "a.xlsx", overview=False))
    for name in book.sheetnames[2:]:
        del book[name]
    assert faults(book) == [("sheet-missing", "01i", None)]


def test_the_record_wins_over_what_is_asked_for(tmp_path):
    report = check_workbook(build(tmp_path / "a.xlsx"), rule="hex", edges="dead")
    assert [fault.kind for fault in report.faults] == ["other-rule", "other-edges"]


def test_values_stored_before_the_rule_was_changed_are_stale_from_the_first_step(tmp_path):
    path = build(tmp_path / "a.xlsx")
    rewrite(path, lambda xml: re.sub(r'(<c r="B4"[^>]*><v>)3', r"\g<1>1", xml))
    (fault,) = check_workbook(path).faults
    assert (fault.kind, fault.sheets) == ("stale-value", ("01i",))
    assert 'stores 1, but its formula gives ""' in fault.message


def test_a_changed_formula_is_not_also_called_stale(tmp_path):
    path = build(tmp_path / "a.ods")
    rewrite(path, lambda xml: xml.replace("&lt;=VGV", "&lt;=NGV", 20))
    assert {fault.kind for fault in check_workbook(path).faults} == {"names-swapped"}


def test_a_proof_that_the_referee_disputes_leaves_the_book_unchecked(checked, monkeypatch):
    monkeypatch.setattr(prover, "_verdict", lambda _: True)
    monkeypatch.setattr(memory, "_proved", OrderedDict())
    report = checked(handmade(classic("SUM(@A1:C3)")))
    assert (report.verdict, report.doubts[0].sheet) == ("unchecked", "01i")
    assert "a replay went wrong" in report.reason


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    """Paths, and the faults that each has."""
    folder = tmp_path_factory.mktemp("originals")
    spoilt = handmade(density=0.4)
    fill(spoilt["02i"], "B2:H7", classic("SUM(@$A1:C1,@A2,@C2,@A3:C3)").replace("@", "'01i'!"))
    spoilt["00i"]["A1"], spoilt["00i"]["C3"] = "=B2", "1"
    spoilt.save(folder / "spoilt.xlsx")
    handmade(density=0.4).save(folder / "hand.xlsx")
    nameless = handmade(classic().replace("VPZ", "VZP"))
    del nameless.defined_names["VGV"]
    nameless.save(folder / "nameless.xlsx")
    return {
        build(folder / "classic.xlsx"): [],
        build(folder / "table.ods", "B36/S23", lang="ru"): [],
        build(folder / "bricks.xlsx", "hex", formula="table"): [],
        folder / "hand.xlsx": [],
        folder / "nameless.xlsx": [
            ("name-missing", "settings", "B4"),
            ("unknown-name", "01i", "B2:H7"),
        ],
        folder / "spoilt.xlsx": [
            ("text-one", "00i", "C3"),
            ("wrong-corner", "00i", "A1"),
            ("stray-dollar", "02i", "B2:H7"),
        ],
    }


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_a_book_saved_by_libreoffice_has_the_same_faults(soffice, originals, tmp_path, suffix):
    copies = libreoffice.recompute(list(originals), suffix, tmp_path)
    assert [found(check_workbook(copy)) for copy in copies] == list(originals.values())


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_a_book_saved_by_gnumeric_has_the_same_faults(ssconvert, originals, tmp_path, suffix):
    for original, faults in originals.items():
        copy = tmp_path / f"{original.stem}.{suffix}"
        subprocess.run([ssconvert, "--recalc", original, copy], check=True, capture_output=True)
        assert found(check_workbook(copy)) == faults, original.name


def test_libreoffice_agrees_with_our_own_book(soffice, tmp_path):
    assert found(check_workbook(build(tmp_path / "a.xlsx"), libreoffice=True)) == []
    assert [path.name for path in tmp_path.iterdir()] == ["a.xlsx"]


def test_libreoffice_is_heard_where_it_differs(soffice, faults, monkeypatch):
    book, real = handmade(density=0.4, generations=1), libreoffice.recompute

    def under_another_rule(copies, *how):
        book["settings"]["B4"] = 5
        book.save(copies[0])
        return real(copies, *how)

    monkeypatch.setattr(libreoffice, "recompute", under_another_rule)
    assert [fault[:2] for fault in faults(book, libreoffice=True)] == [
        ("libreoffice-differs", "01i")
    ]
