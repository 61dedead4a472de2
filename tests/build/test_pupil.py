"""A book survives a pupil, and says what each of its sheets is."""

import re
from itertools import product

import openpyxl
import pytest
from pypdf import PdfReader

from sheetlife import Universe, build_workbook, libreoffice, open_workbook, place
from sheetlife.build.theme import load_theme
from tests.support.boards import soup
from tests.support.office import stored_values, type_in

GLIDER = place("glider", rows=6, cols=7)


@pytest.fixture
def path(tmp_path):
    build_workbook(tmp_path / "book.xlsx", GLIDER, generations=2, first_generation=40)
    return tmp_path / "book.xlsx"


def test_what_is_computed_is_protected_and_says_where_to_draw(path):
    book = openpyxl.load_workbook(path)
    assert [sheet.title for sheet in book if sheet.protection.sheet] == ["01i", "02i", "overview"]
    assert not book["02i"].protection.password
    [refusal] = book["02i"].data_validations.dataValidation
    assert (str(refusal.sqref), refusal.showInputMessage) == ("B2:H7", True)
    assert "Draw on the sheet 00i" in refusal.prompt


def test_the_border_of_the_start_refuses_typing(path):
    _, refusal = openpyxl.load_workbook(path)["00i"].data_validations.dataValidation
    assert (refusal.formula1, refusal.errorStyle) == ("FALSE", "stop")
    assert all(cell in refusal.sqref for cell in ("A1", "B1", "A2", "I7", "H8", "I8"))


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_the_zeros_of_an_array_are_not_shown_even_when_pasted_on_the_start(
    soffice, tmp_path, suffix
):
    book = tmp_path / f"book.{suffix}"
    build_workbook(book, GLIDER, generations=1, formula="array")
    [copy] = libreoffice.recompute([book], "xlsx", tmp_path / "recomputed")
    sheets = openpyxl.load_workbook(copy)
    assert sheets["00i"]["B2"].number_format == sheets["01i"]["B2"].number_format == "#"


def test_a_caption_follows_the_game(path):
    assert stored_values(path)["02i"][9, 1] == "Generation 42, population 5"
    cleared = open_workbook(path).with_changes({"00i!B2:H7": None})
    assert cleared.value("02i!A9") == "Generation 42, population 0"
    assert cleared.value("00i!A9").endswith("0. Type 1 in some cells, then open 01i.")


@pytest.mark.parametrize(("shape", "lang"), list(product([(8, 8), (50, 100)], ["en", "ru"])))
def test_no_hint_names_an_address_while_the_headers_are_hidden(tmp_path, shape, lang):
    build_workbook(tmp_path / "book.xlsx", soup(Universe(*shape)), generations=1, lang=lang)
    words = " ".join(map(str, stored_values(tmp_path / "book.xlsx")["settings"].values()))
    assert bool(re.search(r"\b[A-Z]+\d+\b", words)) == (shape == (8, 8))


def test_deaths_are_dashed_so_that_births_show_through(path):
    [chart] = openpyxl.load_workbook(path)["overview"]._charts
    assert [line.spPr.ln.prstDash for line in chart.series][1:] == ["solid", "sysDot"]


def test_the_switch_colours_births_and_deaths(soffice, tmp_path):
    """In its first step a glider keeps three cells, and gains and loses two."""
    cases = list(product([0, 1], ["xlsx", "ods"]))
    books = [tmp_path / f"{switch}-{suffix}.{suffix}" for switch, suffix in cases]
    for book, (switch, _) in zip(books, cases, strict=True):
        build_workbook(book, GLIDER, generations=1, formula="array")
        type_in(book, {("settings", 10, 2): switch, ("overview", 2, 3): 1})
    colours = [load_theme().colours[name] for name in ("alive", "born", "died")]
    for page, (switch, _) in zip(
        libreoffice.recompute(books, "html", tmp_path), cases, strict=True
    ):
        *_, first, overview = page.read_text("utf-8").split("<table")
        for sheet in (first, overview):
            painted = [sheet.count(f'bgcolor="{colour}"') for colour in colours]
            assert painted == ([3, 2, 2] if switch else [5, 0, 0]), page.name


@pytest.fixture(scope="module")
def printed(soffice, tmp_path_factory):
    folder, books = tmp_path_factory.mktemp("printed"), []
    for suffix in ("xlsx", "ods"):
        books += (folder / f"{name}-{suffix}.{suffix}" for name in ("narrow", "endless"))
        build_workbook(books[-2], place("glider", rows=60, cols=5), generations=1, lang="ru")
        build_workbook(books[-1], GLIDER, endless=True)
    return {pdf.stem: pdf for pdf in libreoffice.recompute(books, "pdf", folder)}


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_the_caption_is_printed_whole_under_a_narrow_board(printed, suffix):
    page = PdfReader(printed[f"narrow-{suffix}"]).pages[2]
    assert "Поколение 1, живых клеток: 5" in page.extract_text()


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_a_hidden_sheet_is_not_printed(printed, suffix):
    pages = PdfReader(printed[f"endless-{suffix}"]).pages
    assert [page.extract_text().split()[0] for page in pages] == ["settings", "start", "watch"]
