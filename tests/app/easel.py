"""What a user does at the board of "Make a workbook", and what they see there."""

from dataclasses import dataclass

from playwright.sync_api import expect

from sheetlife.app.boards import read_colony
from sheetlife.app.forms import Form
from tests.support.pages import enter, picture, press

ROWS, COLS = 24, 50

_LOOK = """async () => {
    const { game } = await import("./scripts/workbook/game.js");
    const isAtWork = () => game.isBusy || document.querySelector("#opening-status progress");
    do await new Promise((resolve) => setTimeout(resolve, 10)); while (isAtWork());
    await new Promise((resolve) => setTimeout(resolve));
    const { rows, cols, edges, rule } = document.forms.universe;
    const fields = { rows: +rows.value, cols: +cols.value, edges: edges.value, rule: rule.value };
    return [game.start, fields];
}"""


@dataclass
class Drawing:
    """The live cells of generation 0, and the settings as their fields show them."""

    cells: list
    settings: dict


def at_the_board(page):
    enter(page, "Make a workbook")
    expect(page.locator("#population")).to_have_text("5")
    return page


def drawing(page):
    """Waits until the page has done what it was asked."""
    start, settings = page.evaluate(_LOOK)
    assert settings == {name: start[name] for name in settings}
    return Drawing(alive(read_colony(Form({"board": start}))), settings)


def news(page):
    """The line above the board."""
    return page.locator("#board-status")


def spot(page, row, col):
    box = page.locator("#board").bounding_box()
    width, height = box["width"] / COLS, box["height"] / ROWS
    return box["x"] + (col + 0.5) * width, box["y"] + (row + 0.5) * height


def shown(page, rows=ROWS, cols=COLS):
    page.mouse.move(0, 0)
    return picture(page.locator("#board"), rows, cols)


def alive(colony):
    return sorted(zip(*(places.tolist() for places in colony.board.nonzero()), strict=True))


def box(page, name):
    return page.locator(f"#universe [name={name}]")


def set_to(page, **settings):
    for name, value in settings.items():
        if name in ("grid", "edges"):
            page.locator(f"#universe [value={value}]").check()
        else:
            box(page, name).fill(str(value))
            page.keyboard.press("Enter")


def take(page, figure, adding=False):
    """Chooses a figure of the library by its title."""
    page.locator("#open-library").click()
    page.locator("#library-add").set_checked(adding)
    page.locator(f"#library b:text-is('{figure}')").click()


def write(page, word):
    press(page, "Word")
    page.get_by_label("Your word").fill(word)
    page.keyboard.press("Enter")
    expect(page.locator("#word-dialog")).to_be_hidden()


def search(page, steps):
    press(page, "Backwards")
    page.get_by_label("Steps back").fill(str(steps))
    press(page, "Search")
