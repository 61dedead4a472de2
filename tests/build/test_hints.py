"""What a book says beside its board, and that no cell pays for it."""

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetlife import Colony, Rule, Universe, build_workbook
from sheetlife.build import lay_out
from sheetlife.build.endless import lay_out_endless
from sheetlife.build.look import Look
from sheetlife.build.plan import Plan, choose_formula
from sheetlife.build.theme import load_theme
from tests.support.office import parts, stored_values


def planned(universe=None, lang="en", **options):
    universe = universe or Universe()
    look = Look.fitting(universe, load_theme(lang=lang))
    formula = choose_formula(universe.rule, None)
    return Plan(Colony(universe, universe.empty()), 1, formula, look, **options)


def start_sheet(*arguments, overview=True, **options):
    return lay_out(planned(*arguments, **options), overview).sheets[1]


def words(sheet):
    return " ".join(line.text for shape in sheet.drawing.shapes for line in shape.text)


@pytest.mark.parametrize(("suffix", "link"), [("xlsx", "#overview!C2"), ("ods", "#overview.C2")])
def test_the_start_says_what_to_do_and_leads_to_the_overview(tmp_path, suffix, link):
    build_workbook(tmp_path / f"book.{suffix}", planned(Universe(4, 5)).start)
    xml = b"".join(parts(tmp_path / f"book.{suffix}").values()).decode()
    assert all(text in xml for text in ("Type 1 in a cell", "A glider.", link))
    cells = stored_values(tmp_path / f"book.{suffix}")["00i"]
    assert {place for place, value in cells.items() if value} == {(7, 1)}


def test_a_book_without_an_overview_leads_to_the_next_generation():
    assert [s.link for s in start_sheet(overview=False).drawing.shapes if s.link] == ["01i"]


@pytest.mark.parametrize(
    ("rule", "caption"),
    [("B3/S23", "A glider"), ("B36/S23", "A glider"), ("hex", "A rocket"), ("B2/S", "A figure")],
)
def test_a_figure_is_said_to_fly_only_if_it_does(rule, caption):
    assert caption in words(start_sheet(Universe(rule=Rule.parse(rule))))


def test_bricks_explain_their_six_neighbours():
    text = words(start_sheet(Universe(rule=Rule.parse("hex"))))
    assert "1 2 3 4 5 6" in text and "six neighbours" in text
    assert "six" not in words(start_sheet())


@pytest.mark.parametrize(("shape", "headers"), [((50, 100), False), ((8, 8), True)])
def test_headers_are_shown_only_where_they_can_be_read(tmp_path, shape, headers):
    build_workbook(tmp_path / "book.xlsx", planned(Universe(*shape)).start, generations=1)
    view = openpyxl.load_workbook(tmp_path / "book.xlsx")["00i"].sheet_view
    assert (view.showRowColHeaders is not False) == headers


def test_an_exercise_book_keeps_its_headers_and_may_have_its_own_words():
    bare, own = start_sheet(hints=False), start_sheet(hints=False, notes=["Task", "Do it."])
    assert (bare.drawing, bare.headers, words(own)) == (None, True, "Task Do it.")


@given(st.integers(1, 140), st.integers(1, 280), st.sampled_from(["life", "hex"]), st.booleans())
def test_board_and_hints_share_a_laptops_screen(rows, cols, rule, russian):
    universe = Universe(rows, cols, Rule.parse(rule), "dead")
    plan = planned(universe, "ru" if russian else "en", endless=True)
    book = lay_out_endless(plan)
    for sheet in (book.sheets[1], book.sheets[3]):
        assert sum(band.length for band in sheet.widths) == sheet.page.right
        left, top, width, height = sheet.drawing.bounds
        corners = [
            np.add(sheet.distance_to(sheet.drawing.corner), (left + width, top + height)),
            sheet.distance_to(sheet.page.last),
        ]
        assert (np.array(corners) * book.zoom / 100 <= (1330, 540)).all()
