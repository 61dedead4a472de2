"""In Chromium: no action spoils a drawing, or changes a setting unasked."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

import sheetlife
from tests.app.easel import (
    COLS,
    ROWS,
    at_the_board,
    box,
    drawing,
    news,
    search,
    set_to,
    spot,
    take,
    write,
)
from tests.support.pages import download, drop, enter, press

MINE = {"rows": 15, "cols": 31, "edges": "dead", "rule": "B36/S23"}

_CLIPPED = """() => [...document.querySelectorAll("main *, header *")]
    .filter((it) => it.checkVisibility() && !it.closest(".unseen, svg, .speed, select"))
    .filter((it) => it.clientWidth && it.scrollWidth > it.clientWidth + 1)
    .map((it) => it.id || it.className || it.textContent)"""


@pytest.fixture
def page(page):
    return at_the_board(page)


def photograph(paper, ink):
    image, file = Image.new("L", (10, 10), paper), io.BytesIO()
    image.paste(ink, (2, 2, 5, 4))
    image.save(file, "PNG")
    return file.getvalue()


def test_a_smaller_board_hides_cells_and_a_larger_one_brings_them_back(page):
    page.mouse.click(*spot(page, 14, 2))
    mine = drawing(page)
    for _ in range(ROWS - 6):
        box(page, "rows").press("ArrowDown")
    low = drawing(page)
    assert (len(low.cells), low.settings["rows"]) == (6, 6)

    set_to(page, cols=20)
    expect(news(page)).to_contain_text("not fit")
    page.keyboard.press("Control+z")
    assert drawing(page) == low
    set_to(page, cols=3, rows=ROWS)
    set_to(page, cols=COLS)
    assert drawing(page) == mine


def test_settings_outlast_a_file_a_figure_a_word_a_soup_and_hexagons(page):
    set_to(page, **MINE)
    for action in (
        lambda: drop(page.locator(".masthead"), {"bare.rle": b"x = 3, y = 1\n3o!"}),
        lambda: take(page, "Acorn"),
        lambda: write(page, "Hi"),
        lambda: press(page, "Random"),
    ):
        before = drawing(page)
        action()
        assert (after := drawing(page)).cells != before.cells
        assert after.settings == MINE

    set_to(page, edges="torus")
    mine = drawing(page)
    set_to(page, grid="hexagonal")
    expect(news(page)).to_contain_text("even number of rows. The board now has 16 rows.")
    set_to(page, grid="square")
    assert drawing(page) == mine


def test_a_figure_brings_its_room_but_only_offers_it_once_the_user_has_chosen(page):
    first = drawing(page).settings
    rows, cols = sheetlife.find_figure("r-pentomino").room
    roomy = first | {"rows": rows, "cols": cols, "edges": "dead"}
    take(page, "R-pentomino")
    assert drawing(page).settings == roomy
    take(page, "Glider")
    assert drawing(page).settings == first

    set_to(page, cols=40)
    take(page, "R-pentomino")
    assert drawing(page).settings == first | {"cols": 40}
    press(page, "Use these settings")
    assert drawing(page).settings == roomy


def test_an_added_figure_is_whole_at_any_corner_and_of_the_boards_own_grid(page):
    glider = drawing(page).cells
    take(page, "Block", adding=True)
    expect(page.locator("#library b:text-is('Rocket')")).to_have_count(0)
    page.mouse.click(*spot(page, ROWS - 1, COLS - 1))
    corners = [(row, col) for row in (0, ROWS - 1) for col in (0, COLS - 1)]
    assert drawing(page).cells == sorted(glider + corners)

    set_to(page, edges="dead")
    take(page, "Glider", adding=True)
    page.mouse.click(*spot(page, 0, 20))
    assert len(drawing(page).cells) == 5 + 4 + 5


def test_an_answer_waits_if_the_drawing_has_changed_meanwhile(page):
    write(page, "Hi")
    held = []
    page.route("**/tasks/predecessor", lambda route: held.append(route))
    search(page, steps=1)
    page.mouse.click(*spot(page, 0, 0))
    mine = drawing(page)
    held[0].continue_()
    expect(news(page)).to_contain_text("The answer is ready")
    assert drawing(page) == mine
    press(page, "Put it on the board")
    expect(news(page)).to_contain_text("Found.")
    press(page, "Undo (Ctrl+Z)")
    assert drawing(page) == mine


def test_a_download_has_the_settings_that_are_shown_or_is_refused(page, tmp_path):
    for name, wrong, advice in ("rule", "B9", "the rule"), ("rows", "0", "the number of rows"):
        box(page, name).fill(wrong)
        press(page, "Download .xlsx")
        expect(page.locator("#saving-status")).to_contain_text(f"Correct {advice} first")
        page.keyboard.press("Escape")

    # The rule is entered as the button goes down, and its description then takes another line.
    box(page, "rule").fill(rule := "B1234567/S012345678")
    page.get_by_role("button", name="Download .xlsx").hover(position={"x": 20, "y": 3})
    with page.expect_download() as started:
        with page.expect_response("**/boards/reshape"):
            page.mouse.down()
        page.wait_for_timeout(100)
        page.mouse.up()
    started.value.save_as(book := tmp_path / "life.xlsx")
    assert str(sheetlife.place(book).universe.rule) == rule
    assert download(page, "Download .xlsx", tmp_path).exists()


def test_in_full_screen_a_click_or_space_pauses_and_errors_are_seen(page):
    mine = drawing(page)
    press(page, "Full screen, for a projector")
    expect(page.locator("#stage:fullscreen #undo")).to_be_visible()
    for pause in lambda: page.mouse.click(*spot(page, 3, 3)), lambda: page.keyboard.press("Space"):
        page.keyboard.press("Space")
        expect(page.locator("#play")).to_have_text("Pause")
        expect(page.locator("#generation")).not_to_have_text("0")
        pause()
        expect(page.locator("#play")).to_have_text("Play")
    assert drawing(page) == mine

    press(page, "Back to the start")
    page.route("**/boards/play", lambda route: route.abort())
    page.keyboard.press("Space")
    expect(page.locator("#stage:fullscreen")).to_contain_text("sheetlife did not answer")


def test_a_file_with_no_cells_to_take_says_why_and_leaves_the_drawing(page):
    mine = drawing(page)
    for name, content, cause in (
        ("scan.pdf", b"%PDF-1.7\n\xe2\xe3\xcf\xd3", "PDF files cannot be read"),
        ("photo.heic", b"\0\0\0\x18ftypheic\0\0\xff\xfe", "HEIC files cannot be read"),
        ("blank.png", photograph(paper=235, ink=232), "no live cells"),
    ):
        drop(page.locator("#saving"), {name: content})
        expect(news(page).locator(".bad")).to_contain_text(f"{name}: {cause}")
        assert drawing(page) == mine
    drop(page.locator("#saving"), {"pale.png": photograph(paper=235, ink=195)})
    expect(page.locator("#population")).to_have_text("6")


def test_enlarged_russian_text_is_not_clipped(open_page):
    page = open_page(locale="ru")
    browser = page.context.new_cdp_session(page)
    for size in 20, 24, 32:
        browser.send("Page.setFontSizes", {"fontSizes": {"standard": size}})
        page.reload()
        expect(page.locator("html")).to_have_css("font-size", f"{size}px")
        page.get_by_role("link", name="sheetlife").click()
        assert page.evaluate(_CLIPPED) == []
        enter(page, "Создать книгу")
        expect(page.locator("#board")).to_be_visible()
        assert page.evaluate(_CLIPPED) == []
