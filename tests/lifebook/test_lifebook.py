from itertools import islice

import numpy as np
import pytest
from openpyxl import Workbook, load_workbook

from sheetlife.build import build_workbook
from sheetlife.errors import InputError
from sheetlife.life import Rule, Universe
from sheetlife.lifebook import LifeBook, open_book, read_sheet
from tests.support.boards import picture, soup
from tests.support.handmade import fill, handmade


@pytest.fixture
def saved(tmp_path):
    def save(book):
        book.save(tmp_path / "saved.xlsx")
        return tmp_path / "saved.xlsx"

    return save


@pytest.fixture
def built(tmp_path):
    """A book of ours, opened in openpyxl for editing."""

    def build(rule="B3/S23"):
        build_workbook(
            tmp_path / "ours.xlsx", soup(Universe(6, 7, Rule.parse(rule))), generations=2
        )
        return load_workbook(tmp_path / "ours.xlsx")

    return build


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
@pytest.mark.parametrize(
    ("rule", "edges"), [("B3/S23", "torus"), ("B36/S23", "dead"), ("hex", "torus")]
)
def test_a_built_book_tells_all_that_it_was_built_from(tmp_path, suffix, rule, edges):
    start, path = soup(Universe(6, 7, Rule.parse(rule), edges)), tmp_path / f"life.{suffix}"
    build_workbook(path, start, generations=3, lang="ru", first_generation=40)
    book = open_book(path)
    assert (book.universe, book.generations, book.first_generation) == (start.universe, 3, 40)
    assert (book.lang, book.has_overview, book.other_sheets) == ("ru", True, [])
    assert book.formula == ("table" if rule == "B36/S23" else "classic")
    history = list(islice(start.universe.history(start.board), 4))
    assert np.array_equal([book.board(generation) for generation in range(4)], history)
    assert read_sheet(LifeBook.read(path)) == start
    assert np.array_equal(read_sheet(LifeBook.read(path), "03I").board, history[3])


def test_the_rule_is_the_one_that_now_stands_on_settings(built, saved):
    book = built()
    book["settings"]["B4"] = 5
    assert str(open_book(saved(book)).universe.rule) == "B3/S2345"
    book = built("B36/S23")
    book["settings"]["F9"], book["settings"]["F10"], book["settings"]["G6"] = None, 1, 0
    assert str(open_book(saved(book)).universe.rule) == "B37/S3"


@pytest.mark.parametrize(
    ("sheet", "cell", "content", "words"),
    [
        ("settings", "B4", "three", r'B4 \(VGV\) must be a number, but it is "three"'),
        ("settings", "B4", None, "must be a number, but it is empty"),
        ("settings", "B20", 99, "upgrade sheetlife"),
        ("settings", "B21", -1, "B21 records the book's rows"),
        ("settings", "B22", 20_000, "do not fit on a sheet"),
        ("settings", "B23", "klein", "must be torus or dead"),
        ("00i", "C3", "1", "'00i'!C3 is \"1\""),
    ],
)
def test_a_spoilt_cell_is_named(built, saved, sheet, cell, content, words):
    book = built()
    book[sheet][cell] = content
    with pytest.raises(InputError, match=words):
        read_sheet(LifeBook.read(saved(book)))


def test_the_record_is_found_after_a_row_is_inserted_above_it(built, saved):
    book = built("hex")
    book["settings"].insert_rows(15, 2)
    assert open_book(saved(book)).universe == Universe(6, 7, Rule.parse("hex"))


def test_a_hand_made_book_is_sized_by_most_of_its_formulas(saved):
    book = handmade()
    for sheet in book.worksheets[1:]:
        fill(sheet, "B1:H1", "=B6")
        sheet["K20"] = "=SUM(B2:H7)"
    fill(book["02i"], "H2:H7", None)
    assert open_book(saved(book)).universe == Universe(6, 7)
    assert open_book(saved(handmade(border=False))).universe == Universe(6, 7)


def test_any_other_workbook_is_no_life_book(saved):
    with pytest.raises(InputError, match="no sheet 00i"):
        open_book(saved(Workbook()))


@pytest.mark.parametrize(
    ("live", "dead"), [(1, 0), ("1", "0"), (True, False), ("x", "."), ("=2-1", 0)]
)
def test_a_drawing_on_any_sheet_is_a_bare_board(saved, live, dead):
    book = Workbook()
    book.active["A1"] = "Read me"
    sheet = book.create_sheet("drawing")
    sheet["A1"], sheet["C3"], sheet["D4"], sheet["E4"] = "A title", live, live, dead
    assert np.array_equal(read_sheet(LifeBook.read(saved(book))), picture("*.. .*."))
    with pytest.raises(InputError, match="nothing is drawn on sheet 'Sheet'"):
        read_sheet(LifeBook.read(saved(book)), "Sheet")
    sheet["D3"] = 2
    with pytest.raises(InputError, match="drawing!D3 is 2"):
        read_sheet(LifeBook.read(saved(book)))


@pytest.mark.parametrize(("dead", "is_doubtful"), [(0, True), (None, False)])
def test_an_empty_row_among_written_out_ones_gets_a_notice(tmp_path, caplog, dead, is_doubtful):
    book = Workbook()
    for row in [1, dead], [], [dead, 1]:
        book.active.append(row)
    book.save(tmp_path / "drawing.xlsx")
    assert read_sheet(LifeBook.read(tmp_path / "drawing.xlsx")).shape == (3, 2)
    assert ("row 2 is empty" in caplog.text) == is_doubtful


@pytest.mark.parametrize(("top", "dead"), [(3, None), (2, 0)])
@pytest.mark.parametrize("number", [0, 1])
def test_a_number_in_a_caption_is_no_cell_of_the_drawing(saved, top, dead, number):
    book = Workbook()
    book.active.append(["Generation", number])
    for row, col in np.ndindex(2, 2):
        book.active.cell(top + row, 2 + col, 1 if row == col else dead)
    assert np.array_equal(read_sheet(LifeBook.read(saved(book))), picture("*. .*"))
