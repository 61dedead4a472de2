"""Finding a figure on the page: what the server answers, and what the page does with it."""

import pytest
from playwright.sync_api import expect

import sheetlife
from sheetlife.app.boards import as_json, read_colony
from sheetlife.app.forms import Form
from sheetlife.app.tasks.workbook import figure
from sheetlife.feedback import no_progress
from tests.app.easel import at_the_board, drawing, news, set_to
from tests.support.pages import obstacles, press


@pytest.mark.parametrize(
    ("rule", "period", "way", "move"),
    [("Life", 4, "up_right", (-1, 1)), ("hex", 3, "down", (2, 0))],
)
def test_a_ship_flies_the_way_that_was_asked_on_the_board_that_was_there(rule, period, way, move):
    board = sheetlife.place(rows=30, cols=40, rule=rule)
    asked = {"period": period, "way": way, "distance": 1, "seed": 0, "seconds": 600}
    ship = read_colony(Form(figure(Form({"board": as_json(board), **asked}), None, no_progress)))
    flight = sheetlife.run(ship).spaceship
    assert ship.universe == board.universe
    assert (flight.period, flight.down, flight.right) == (period, *move)


def test_the_answer_goes_on_the_board_and_a_search_can_be_cancelled(page):
    set_to(at_the_board(page), edges="dead")
    before = drawing(page)
    press(page, "Find a figure")
    page.get_by_label("Period", exact=True).fill("19")
    assert obstacles(page) == []
    press(page, "Search")
    expect(page.get_by_role("progressbar", name="Searching for a figure")).to_be_visible()
    press(page, "Cancel")
    assert drawing(page) == before

    press(page, "Find a figure")
    page.get_by_label("Period", exact=True).fill("1")
    press(page, "Search")
    expect(news(page)).to_contain_text("Found, with period 1")
    found = drawing(page)
    assert found.settings == before.settings and found != before
    page.keyboard.press("Control+z")
    assert drawing(page) == before
