"""The formulas play Life, as LibreOffice and Gnumeric compute them."""

import subprocess
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

import numpy as np
import openpyxl
import pytest
from openpyxl.worksheet.cell_range import CellRange

from sheetlife import Colony, Rule, Universe, build_workbook, libreoffice, open_workbook
from tests.conftest import installed
from tests.support.boards import soup
from tests.support.office import board_on, rewrite, stored_values, type_in
from tests.support.playing import play, python_with_uno

GENERATIONS = 3
HEX = Rule.parse("B2/S34H")


class Case(NamedTuple):
    universe: Universe
    formula: str
    suffix: str

    def __str__(self):
        rule = str(self.universe.rule).replace("/", "")
        size = f"{self.universe.rows}x{self.universe.cols}"
        return f"{size}-{rule}-{self.universe.edges}-{self.formula}-{self.suffix}"


WIDE = [Universe(5, 27), Universe(4, 26, HEX)]
"""More than the 25 cells that the overview packs into one number."""

UNIVERSES = [
    *WIDE,
    Universe(6, 5, edges="dead"),
    Universe(1, 1, Rule.parse("B012/S")),
    Universe(1, 7, Rule.parse("B3/S2345")),
    Universe(2, 2, Rule.parse("B24/S0246")),
    Universe(6, 7, Rule.parse("B36/S23")),
    Universe(2, 3, HEX),
    Universe(5, 4, Rule.parse("B24/S35H"), "dead"),
]
CASES = [
    Case(*case)
    for case in product(UNIVERSES, ["classic", "table", "array"], ["xlsx", "ods"])
    if (case[0].rule.bounds or case[1] != "classic")
    and (case[0].grid.period == 1 or case[1] != "array")
]
EDITED = [case for case in CASES if case.universe in WIDE]
IN_GNUMERIC = [case for case in EDITED if case.suffix == "xlsx" or case.formula == "array"]
IN_GNUMERIC += [Case(Universe(6, 7, Rule.parse("B36/S23")), "array", "xlsx")]
BROKEN = [case for case in CASES if case.universe == WIDE[0] and case.formula != "table"]


def build(case, path):
    start = soup(case.universe, seed=2)
    build_workbook(path, start, generations=GENERATIONS, formula=case.formula)
    return start


def edit(case, path):
    """Let cells survive on up to 5 neighbours, and draw in the corner. Gives the new start."""
    start = build(case, path)
    universe, board = start.universe, start.board.copy()
    board[0, 0] = not board[0, 0]
    corner = ("00i", 2, 1 + universe.grid.period)
    type_in(path, {("settings", 4, 2): 5, corner: int(board[0, 0])})
    if bounds := universe.rule.bounds:
        rule = Rule.from_bounds(bounds._replace(survival_to=5), universe.grid)
        universe = replace(universe, rule=rule)
    return Colony(universe, board)


def plays(sheets, start):
    boards = islice(start.universe.history(start.board), GENERATIONS + 1)
    return all(
        np.array_equal(board_on(sheets[f"{number:02}i"], start.universe), board)
        for number, board in enumerate(boards)
    )


@pytest.fixture(scope="module")
def in_calc(soffice, tmp_path_factory):
    """For each book's name: its start, its path, and the copy that LibreOffice recomputed."""
    folder = tmp_path_factory.mktemp("playing")
    books = {}
    for prefix, make, cases in ("", build, CASES), ("edited-", edit, EDITED):
        for case in cases:
            path = folder / f"{prefix}{case}.{case.suffix}"
            books[path] = make(case, path)
    for case in BROKEN:
        path = folder / f"broken-{case}.{case.suffix}"
        books[path] = build(case, path)
        rewrite(path, lambda _, xml: xml.replace(b"&lt;=V", b"&lt;V"))
    copies = libreoffice.recompute(list(books), "xlsx", folder / "recomputed")
    return {
        path.stem: (start, path, copy)
        for (path, start), copy in zip(books.items(), copies, strict=True)
    }


@pytest.mark.parametrize("case", CASES, ids=str)
def test_libreoffice_plays_the_simulators_game_and_computes_every_stored_value(in_calc, case):
    start, path, copy = in_calc[str(case)]
    sheets = stored_values(copy)
    assert plays(sheets, start)
    assert stored_values(path) == sheets


@pytest.mark.parametrize("case", EDITED, ids=str)
def test_the_game_follows_a_changed_name_and_a_drawn_cell(in_calc, case):
    start, path, copy = in_calc[f"edited-{case}"]
    assert not plays(stored_values(path), start)
    assert plays(stored_values(copy), start)


@pytest.mark.parametrize("case", BROKEN, ids=str)
def test_a_broken_formula_shows_although_its_stored_values_are_right(in_calc, case):
    start, path, copy = in_calc[f"broken-{case}"]
    assert plays(stored_values(path), start)
    assert not plays(stored_values(copy), start)


def test_arrays_follow_a_change_that_is_made_before_they_are_ever_shown(soffice, tmp_path):
    """With no forced recalculation, in which Calc 7.4 would keep what it stored of an .xlsx."""
    installed("A Python that can import uno", python_with_uno())
    book, places = tmp_path / "book.xlsx", ["overview!A1:E16", "03i!A1:AC8"]
    start = build(Case(WIDE[0], "array", "xlsx"), book)
    changes = [("00i!B2", int(not start.board[0, 0])), ("VGV", 5)]
    games = list(product(changes, places))
    seen = play(soffice, [(book, [("type", *change), ("read", place)]) for change, place in games])
    for (change, place), [cells] in zip(games, seen, strict=True):
        right = open_workbook(book).with_changes(dict([change])).range(place)
        assert right != open_workbook(book).range(place)
        assert cells == [["" if value is None else value for value in row] for row in right]


def test_libreoffice_finds_the_formats_and_validations_of_an_ods(in_calc):
    *_, copy = in_calc[str(Case(Universe(6, 5, edges="dead"), "classic", "ods"))]
    book = openpyxl.load_workbook(copy)
    for sheet, cells in ("00i", "B2:F7"), ("02i", "B2:F7"), ("overview", "G5:K10"):
        [alive] = book[sheet].conditional_formatting
        assert alive.rules[-1].dxf.fill.bgColor.rgb == "FF000000"
        painted = {cell for piece in alive.sqref for cell in piece.cells}  # Calc may cut it up
        assert painted == set(CellRange(cells).cells)
    accepted = {
        (sheet.title, rule.formula1, rule.formula2)
        for sheet in book
        for rule in sheet.data_validations.dataValidation
        if rule.type == "whole"
    }
    assert accepted == {
        ("settings", "0", "8"),
        ("settings", "0", "1"),
        ("00i", "0", "1"),
        ("overview", "$B$14", "$B$17"),
    }
    assert [sheet.title for sheet in book if not sheet.protection.sheet] == ["settings", "00i"]
    assert not book["overview"]["C2"].protection.locked


@pytest.mark.filterwarnings("ignore::UserWarning")  # openpyxl's, on how Gnumeric saves
@pytest.mark.parametrize("case", IN_GNUMERIC, ids=str)
def test_gnumeric_plays_it_too(ssconvert, tmp_path, case):
    book, copy = tmp_path / f"book.{case.suffix}", tmp_path / "copy.xlsx"
    start = edit(case, book)
    subprocess.run([ssconvert, "--recalc", book, copy], check=True, capture_output=True)
    assert plays(stored_values(copy), start)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_gnumeric_computes_the_overview(ssconvert, tmp_path):
    book, copy = tmp_path / "book.xlsx", tmp_path / "copy.xlsx"
    build_workbook(book, soup(Universe(8, 8), density=0), generations=GENERATIONS)
    type_in(book, {("00i", 5, col): 1 for col in (4, 5, 6, 7)})
    subprocess.run([ssconvert, "--recalc", book, copy], check=True, capture_output=True)
    assert stored_values(copy)["overview"][3, 3] == "stable from 2"
