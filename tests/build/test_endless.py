"""The endless book: its layout, and its game as our own evaluator plays it."""

from dataclasses import replace

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sheetlife import (
    Colony,
    InputError,
    LimitError,
    Rule,
    Universe,
    advance_workbook,
    build_workbook,
    find_figure,
    open_workbook,
    place,
    run,
)
from sheetlife.formula.evaluation import Calculation
from sheetlife.layout.endless import EndlessLayout
from sheetlife.lifebook.cells import addresses, is_alive
from sheetlife.workbook.read import read_workbook
from tests.support.boards import soup, universes
from tests.support.effort import IS_EXHAUSTIVE
from tests.support.office import board_on, stored_values, type_in

START = soup(Universe(6, 30), seed=2)


@pytest.fixture(params=["xlsx", "ods"])
def book(request, tmp_path):
    build_workbook(tmp_path / f"book.{request.param}", START, endless=True)
    return tmp_path / f"book.{request.param}"


def board(book):
    return np.array(book.range("BOARD")) == 1


def test_its_sheets_are_in_one_order_by_tab_and_by_name_and_it_iterates_once(tmp_path):
    build_workbook(tmp_path / "book.xlsx", START, endless=True)
    book = openpyxl.load_workbook(tmp_path / "book.xlsx")
    assert book.sheetnames == sorted(book.sheetnames) == ["settings", "start", "steps", "watch"]
    settings = book.calculation
    assert (settings.iterate, settings.iterateCount, settings.iterateDelta) == (True, 1, 6 * 30)
    assert [sheet.title for sheet in book if sheet.sheet_state == "hidden"] == ["steps"]
    assert {name: book.defined_names[name].attr_text for name in ("PLAYING", "BOARD")} == {
        "PLAYING": "watch!$A$2",
        "BOARD": "watch!$E$3:$AH$8",
    }
    assert "circular references" in book["settings"]["A17"].value
    assert "Goal Seek. To undo" in book["settings"]["A18"].value
    watch = book["watch"]
    typeable = [cell.coordinate for cell in watch[2] if not cell.protection.locked]
    assert watch.protection.sheet and typeable[:2] == ["A2", "E2"]


def test_an_empty_one_opens_where_it_is_drawn_on(tmp_path):
    build_workbook(tmp_path / "book.xlsx", soup(Universe(3, 3), density=0), endless=True)
    assert openpyxl.load_workbook(tmp_path / "book.xlsx").active.title == "start"


def test_it_is_saved_at_rest_and_shows_the_start(book):
    watch = stored_values(book)["watch"]
    assert [watch[2, col] for col in (1, 2, 3)] == [0, 0, START.population]
    assert np.array_equal(board_on(watch, START.universe, origin=(3, 5)), START.board)


@settings(max_examples=20)
@given(universes(), st.sampled_from(["tab", "name"]), st.booleans())
def test_each_press_is_a_generation_in_any_universe(tmp_path_factory, universe, order, classic):
    path, start = tmp_path_factory.mktemp("endless") / "book.xlsx", soup(universe)
    formula = "classic" if classic and universe.rule.bounds else None
    build_workbook(path, start, endless=True, formula=formula, first_generation=7)
    type_in(path, {("watch", 2, 1): 1})
    places = EndlessLayout(universe)
    game = Calculation(read_workbook(path), presses=0, sheet_order=order)
    for presses in range(1, 5):
        game, expected = game.pressed(), run(start, presses).last
        shown = is_alive(game.cells("watch", *addresses(places.shown)))
        assert np.array_equal(shown, expected.board)
        assert game.cell("watch", places.generation) == 7 + presses
        assert game.cell("watch", places.population) == expected.population


@pytest.mark.parametrize("presses", [3, 4])
def test_the_rule_changes_in_mid_game_and_switching_off_brings_the_start_back(book, presses):
    playing = open_workbook(book).with_changes({"PLAYING": 1}).recalculated(presses)
    universe = replace(START.universe, rule=Rule.parse("B3/S234"))
    changed = playing.with_changes({"VGV": 4}).recalculated(1)
    assert changed.value("GENERATION") == presses + 1
    assert np.array_equal(board(changed), universe.step(run(START, presses).last.board))
    stopped = changed.with_changes({"PLAYING": 0}).recalculated(1)
    assert (stopped.value("GENERATION"), board(stopped).tolist()) == (0, START.board.tolist())


@pytest.mark.parametrize(
    ("universe", "lang", "count"),
    [(Universe(12, 40), "en", 20), (Universe(10, 28, "hex", "dead"), "ru", 4)],
)
def test_each_figure_on_the_list_is_played_by_any_of_its_names(tmp_path, universe, lang, count):
    build_workbook(tmp_path / "book.xlsx", soup(universe), endless=True, lang=lang)
    book = open_workbook(tmp_path / "book.xlsx")
    listed = [name for [name] in book.range("FIGURES")]
    assert len(listed) >= count
    for title in listed if IS_EXHAUSTIVE else listed[::5]:
        figure = find_figure(title, universe.rule)
        start = place(figure, rows=universe.rows, cols=universe.cols, edges=universe.edges)
        for name in (title, f" {figure.name.upper()}"):
            cells = np.array(book.with_changes({"FIGURE": name}).range("BOARD"))
            shown = cells[cells != None].reshape(universe.shape) == 1  # noqa: E711 (of each cell)
            assert np.array_equal(shown, start.board), name


@pytest.mark.parametrize(
    ("universe", "listed"),
    [(Universe(2, 2), ["block"]), (Universe(20, 20, "B36/S23"), [None])],
)
def test_the_list_has_only_figures_of_the_books_rule_that_fit(tmp_path, universe, listed):
    build_workbook(tmp_path / "book.ods", soup(universe), endless=True)
    assert open_workbook(tmp_path / "book.ods").range("FIGURES") == [listed]


def test_a_soup_is_told_by_its_number_and_has_no_grain(tmp_path):
    build_workbook(tmp_path / "book.xlsx", soup(Universe(40, 60)), endless=True)
    book = open_workbook(tmp_path / "book.xlsx")
    first, second, last = (board(book.with_changes({"SOUP": n})) for n in (1, 2, 999_999))
    assert [first.mean(), second.mean(), last.mean()] == pytest.approx([0.35] * 3, abs=0.03)
    shifted = (np.roll(first, *way) for way in [(1, 0), (1, 1), (25, 1)])
    for other in (second, last, *shifted):
        assert abs(np.corrcoef(first.ravel(), other.ravel())[0, 1]) < 0.07


def test_a_chosen_figure_is_what_a_book_at_rest_shows_and_goes_on_from(tmp_path):
    build_workbook(tmp_path / "book.xlsx", START, endless=True)
    book = openpyxl.load_workbook(tmp_path / "book.xlsx")
    book["watch"]["E2"] = "glider"
    book.save(tmp_path / "book.xlsx")
    advanced = advance_workbook(tmp_path / "book.xlsx", tmp_path / "next.xlsx", by=4)
    assert advanced.start == run(place("glider", rows=6, cols=30), 4).last
    assert place(f"{tmp_path / 'book.xlsx'}#start") == START


def warnings(book):
    """What `start` says, what `watch` says of the choices, and whether the start has changed."""
    above, beside = ([it for it in row if it is not None] for row in book.range("watch!A1:ZZ2"))
    return book.value("start!A9"), above[-1], beside[-1]


@pytest.mark.parametrize("change", [{"start!B2": 1 - START.board[0, 0]}, {"SOUP": 5}])
def test_a_start_that_changes_in_play_is_pointed_out_until_it_is_played(book, change):
    at_rest = open_workbook(book)
    playing = at_rest.with_changes({"PLAYING": 1}).recalculated(2)
    assert warnings(at_rest) == ("", "", 0)
    assert "Play is on" in warnings(playing)[0] and not warnings(playing)[2]
    changed = playing.with_changes({key: int(value) for key, value in change.items()}).recalculated(
        1
    )
    assert warnings(changed)[2] and np.array_equal(board(changed), run(START, 3).last.board)
    stopped = changed.with_changes({"PLAYING": 0}).recalculated(1)
    assert not warnings(stopped.with_changes({"PLAYING": 1}).recalculated(1))[2]


@pytest.mark.parametrize(
    ("choices", "words"),
    [({"FIGURE": "gli*"}, "not on the list"), ({"FIGURE": "glider", "SOUP": 1}, "to see the soup")],
)
def test_a_choice_that_is_passed_over_says_so(book, choices, words):
    assert words in warnings(open_workbook(book).with_changes(choices))[1]


def test_at_rest_a_pattern_is_what_is_drawn_now(book):
    type_in(book, {("start", 2, 2): int(not START.board[0, 0])})
    drawn = START.board.copy()
    drawn[0, 0] ^= True
    assert place(book) == place(f"{book}#start") == Colony(START.universe, drawn)


def test_a_playing_book_without_stored_values_is_refused(tmp_path):
    build_workbook(tmp_path / "book.xlsx", START, endless=True)
    book = openpyxl.load_workbook(tmp_path / "book.xlsx")
    book["watch"]["A2"] = 1
    book.save(tmp_path / "book.xlsx")
    with pytest.raises(InputError, match="does not hold the board that was shown"):
        advance_workbook(tmp_path / "book.xlsx", tmp_path / "next.xlsx")


def test_a_cell_of_the_board_that_lost_its_formula_is_named(book, caplog):
    type_in(book, {("watch", 2, 1): 1})
    assert (place(book), caplog.text) == (START, "")
    type_in(book, {("watch", 4, 7): int(not START.board[1, 2])})
    assert place(book).board[1, 2] != START.board[1, 2]
    assert "watch!G4 has lost its formula" in caplog.text


@pytest.mark.parametrize(
    ("shape", "complaint"),
    [((1, 17_000), "limit of 16,380"), ((300_000, 1), "262,131"), ((3000, 3000), "11,880,000")],
)
def test_what_does_not_fit_is_refused_at_once(tmp_path, shape, complaint):
    with pytest.raises(LimitError, match=complaint):
        build_workbook(tmp_path / "book.xlsx", soup(Universe(*shape), density=0), endless=True)


def test_the_command_builds_one_and_says_how_to_play(cli):
    result = cli("build", "--endless", "--pattern", "glider", "--rows", 8, "--cols", 8, "e.ods")
    assert "press F9" in result.stdout
    assert cli("run", "e.ods", "--generations", 4).exit_code == 0
    refused = cli("build", "--endless", "--generations", 10, "f.ods")
    assert (refused.exit_code, "no last generation" in refused.stderr) == (2, True)
