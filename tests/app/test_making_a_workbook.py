"""Making a workbook in Chromium, from the first screen to the file."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

import sheetlife
from tests.app.easel import COLS, ROWS, alive, at_the_board, search, shown, spot, write
from tests.support.pages import TABLET, choose, download, drop, enter, obstacles, press


@pytest.fixture
def page(page):
    return at_the_board(page)


def test_what_is_drawn_by_mouse_and_keyboard_is_what_the_workbook_plays(page, tmp_path, soffice):
    press(page, "Clear the board")
    page.mouse.move(*spot(page, 2, 3))
    page.mouse.down()
    page.mouse.move(*spot(page, 2, 7))
    page.mouse.up()
    page.mouse.click(*spot(page, 2, 5))
    for key in "ArrowDown", "ArrowDown", "Space", "Shift+ArrowRight", "Shift+ArrowRight":
        page.keyboard.press(key)
    expect(page.locator("#cursor-place")).to_have_text("Row 5, column 8: alive")
    for key in "Control+z", "Control+z", "Control+y":
        page.keyboard.press(key)
    page.get_by_label("Generations", exact=True).fill("3")
    book = download(page, "Download .xlsx", tmp_path)

    assert alive(sheetlife.place(book)) == [(2, 3), (2, 4), (2, 6), (2, 7), (4, 5), (4, 6)]
    assert sheetlife.check_workbook(book, libreoffice=True).ok
    for _ in range(3):
        press(page, "One generation on")
    expect(page.locator("#generation")).to_have_text("3")
    assert shown(page) == str(sheetlife.place(f"{book}#03i"))
    assert obstacles(page) == []


def test_a_finger_draws_on_a_russian_tablet(open_page, tmp_path):
    page = open_page(locale="ru", **TABLET)
    assert obstacles(page) == []
    enter(page, "Создать книгу")
    press(page, "Очистить поле")
    page.touchscreen.tap(*spot(page, 0, 0))
    page.touchscreen.tap(*spot(page, ROWS - 1, COLS - 1))
    page.get_by_label("LibreOffice", exact=True).check()
    book = download(page, "Скачать .ods", tmp_path)
    assert book.name == "жизнь.ods"
    assert alive(sheetlife.place(book)) == [(0, 0), (ROWS - 1, COLS - 1)]
    assert sheetlife.check_workbook(book).lang == "ru"
    assert obstacles(page) == []


def test_play_shows_the_simulators_generations_and_a_reload_loses_nothing(page):
    page.get_by_label("Dead edges").check()
    press(page, "Library")
    assert obstacles(page) == []
    page.get_by_role("button", name="R-pentomino").click()
    page.get_by_role("spinbutton", name="Rows").fill("20")
    page.get_by_label("Speed").fill("6")
    page.get_by_label("Speed").focus()
    expect(page.locator("#board")).to_have_accessible_name("The board, 20 by 50 cells")
    press(page, "Play")
    page.wait_for_function("() => document.getElementById('generation').textContent > 65")
    press(page, "Pause")
    generation = int(page.locator("#generation").text_content())
    start = sheetlife.place("r-pentomino", rows=20, cols=COLS, edges="dead")

    page.get_by_label("Русский").check()
    page.reload()
    expect(page.locator("#generation")).to_have_text(str(generation))
    assert shown(page, rows=20) == str(sheetlife.run(start, generation).last)
    press(page, "Отменить (Ctrl+Z)")
    expect(page.get_by_label("Строк", exact=True)).to_have_value(str(ROWS))


def test_hexagons_are_drawn_on_and_saved_as_an_endless_book(page, tmp_path):
    press(page, "Clear the board")
    page.get_by_label("Hexagons").check()
    expect(page.get_by_label("Rule", exact=True)).to_have_value("B2/S2H")
    page.get_by_label("Rule", exact=True).fill("S34/B1 ")
    page.keyboard.press("Enter")
    expect(page.locator("#rule-words")).to_have_text("Born with 1 neighbour, survives with 3 or 4.")
    size = page.locator("#board").bounding_box()["width"] / (COLS + 0.5)
    page.locator("#board").click(position={"x": 1.3 * size, "y": 1.44 * size})  # row 1 is offset
    page.get_by_label("Endless").check()
    book = download(page, "Download .xlsx", tmp_path)
    start, report = sheetlife.place(book), sheetlife.check_workbook(book)
    assert (str(start.universe.rule), alive(start)) == ("B1/S34H", [(1, 0)])
    assert (report.verdict, report.layout) == ("correct", "endless")


def test_a_dropped_pattern_becomes_a_gif_and_a_bad_one_an_error(page, tmp_path):
    drop(page.locator("#board"), {"<b>mine.rle": b"x = 3, y = 1\n3q!"})
    expect(page.locator("#board-status")).to_contain_text("<b>mine.rle: line 2")
    page.get_by_label("Русский").check()
    expect(page.locator("#board-status")).to_contain_text("<b>mine.rle: строка 2")
    assert obstacles(page) == []

    page.get_by_label("English").check()
    drop(page.locator("#board"), {"blinker.rle": b"x = 3, y = 1, rule = B3/S23:T8,6\n3o!"})
    expect(page.get_by_role("spinbutton", name="Columns")).to_have_value("8")
    page.get_by_label("GIF").check()
    page.get_by_label("Generations", exact=True).fill("3")
    with Image.open(download(page, "Download .gif", tmp_path)) as gif:
        assert gif.n_frames == 4


def test_a_chosen_workbook_is_put_on_the_board_and_not_kept(page, app, tmp_path, eventually):
    start = sheetlife.place("acorn", rows=12, cols=20, rule="HighLife")
    sheetlife.build_workbook(tmp_path / "acorn.ods", start, generations=1)
    before = app.stored_files()
    choose(page.get_by_role("button", name="Open file"), tmp_path / "acorn.ods")
    expect(page.get_by_label("Well-known rules")).to_have_value("B36/S23")
    assert shown(page, 12, 20) == str(start)
    eventually(lambda: app.stored_files() == before)


def test_a_word_is_run_backwards_and_play_stops_on_it_every_time(page, tmp_path):
    write(page, "Hi")
    word = shown(page)
    search(page, steps=2)
    expect(page.locator("#board-status")).to_contain_text("in 2 generations")
    assert shown(page) != word
    for _ in range(2):
        press(page, "Back to the start")
        press(page, "Play")
        expect(page.locator("#generation")).to_have_text("2")
        expect(page.locator("#play")).to_have_text("Play")
        assert shown(page) == word
    assert str(sheetlife.place(f"{download(page, 'Download .xlsx', tmp_path)}#02i")) == word


def test_an_orphan_is_found_and_shown_to_have_no_past(page, tmp_path):
    drop(page.locator("#board"), {"small.rle": b"x = 1, y = 1, rule = B3/S23:P5,5\no!"})
    expect(page.get_by_role("spinbutton", name="Rows")).to_have_value("5")
    press(page, "Backwards")
    page.get_by_label("Find an orphan").check()
    assert obstacles(page) == []
    press(page, "Search")
    expect(page.locator("#board-status")).to_contain_text("this board is an orphan")
    orphan = sheetlife.place(download(page, "Download .xlsx", tmp_path))
    assert isinstance(sheetlife.find_predecessor(orphan), sheetlife.Impossible)

    press(page, "Backwards")
    page.get_by_label("Find what came before").check()
    press(page, "Search")
    expect(page.locator("#board-status")).to_contain_text("Proved impossible")
    assert "X" in shown(page, 5, 5)


def test_a_long_search_outlasts_a_reload_and_can_be_cancelled(page, app):
    write(page, "FOR EVER")
    with page.expect_response("**/tasks/predecessor") as started:
        search(page, steps=9)
    job = f"api/jobs/{started.value.json()['key']}"
    expect(page.get_by_role("progressbar")).to_have_attribute("value", re.compile("."))
    page.reload()
    expect(page.get_by_role("progressbar", name="Searching backwards")).to_be_visible()
    assert obstacles(page) == []
    with page.expect_response(lambda response: response.request.method == "DELETE"):
        press(page, "Cancel")
    expect(page.get_by_role("progressbar")).to_have_count(0)
    assert app.request("GET", job).status == 404


def test_an_error_is_told_beside_its_field(page):
    page.get_by_role("spinbutton", name="Rows").fill("9999")
    page.keyboard.press("Tab")
    expect(page.locator("#universe-status")).to_have_text(
        "Rows: choose a whole number from 1 to 300."
    )
    page.get_by_role("spinbutton", name="Rows").fill("10")
    page.get_by_label("Rule", exact=True).fill("nonsense")
    page.keyboard.press("Enter")
    expect(page.locator("#universe-status")).to_contain_text("write it like B3/S23")
    expect(page.get_by_label("Rule", exact=True)).to_have_attribute("aria-invalid", "true")
