"""How a drawing ends: what the server answers, and what the page shows of it."""

import pytest
from playwright.sync_api import expect

import sheetlife
from sheetlife import PlaneColony
from sheetlife.app.boards import as_json
from sheetlife.app.forms import Form
from sheetlife.app.tasks.ending import ending
from sheetlife.feedback import no_progress
from tests.app.easel import COLS, ROWS, at_the_board, drawing, set_to, shown, take
from tests.support.pages import obstacles, press


def answer(pattern, **settings):
    start = sheetlife.place(pattern, rows=10, cols=10, **settings)
    return ending(Form({"board": as_json(start)}), None, no_progress)


def codes(game):
    return [it["code"] for it in game["objects"]]


def test_a_game_that_keeps_off_the_edges_is_told_once():
    told = answer("blinker")
    assert (told["comparison"], codes(told["board"]), "plane" in told) == ("same", ["xp2_7"], False)


@pytest.mark.parametrize(("edges", "left"), [("dead", "xs4_33"), ("torus", "xq4_153")])
def test_the_games_part_when_a_cell_is_born_past_an_edge(edges, left):
    told = answer("glider@8,1", edges=edges)  # its next generation is a row lower
    assert (told["comparison"], told["generation"]) == ("parted", 1)
    assert codes(told["plane"]) == ["xq4_153"]
    assert codes(told["board"]) == [left]


@pytest.mark.parametrize("pattern", ["r-pentomino", "rocket"])
def test_the_games_agree_until_the_generation_that_is_named(pattern):
    start = sheetlife.place(pattern, rows=14, cols=14, edges="dead")
    parted = ending(Form({"board": as_json(start)}), None, no_progress)["generation"]
    on_board = (PlaneColony.of(sheetlife.run(start, n).last) for n in range(100))
    on_plane = PlaneColony.of(start).history()
    agree = [next(on_board) == next(on_plane) for _ in range(parted + 1)]
    assert agree == [True] * parted + [False]


def test_a_rule_that_fills_the_plane_is_played_on_the_board_alone():
    told = answer("block", rule="B0/S")
    assert (told["comparison"], "plane" in told) == ("filled", False)


def test_the_r_pentominos_two_ends_are_drawn_and_the_boards_can_be_shown(page):
    set_to(at_the_board(page), edges="dead")
    take(page, "R-pentomino")
    mine = drawing(page)
    press(page, "How does it end?")
    on_plane = page.locator(".fate", has_text="On the endless plane")
    expect(on_plane).to_contain_text("generation 1103, at 116 cells")
    expect(on_plane.locator("li:has(canvas) b")).to_contain_text(["8 blocks", "6 gliders"])
    assert obstacles(page) == []

    start = sheetlife.place("r-pentomino", rows=ROWS, cols=COLS, edges="dead")
    since = sheetlife.run(start).since
    press(page, f"Show generation {since:,}")
    expect(page.locator("#generation")).to_have_text(str(since))
    assert shown(page) == str(sheetlife.run(start, since).last)
    assert drawing(page) == mine
