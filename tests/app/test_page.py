"""The page as a whole: its phrases, its policy in a real browser, and quitting."""

import re

import pytest
from playwright.sync_api import Error, expect

from sheetlife.app import page
from sheetlife.templates import TEMPLATES
from tests.support.app import PATIENCE, RunningApp
from tests.support.pages import enter, obstacles, press

SOURCES = "\n".join(
    path.read_text("utf-8") for path in (TEMPLATES / "app").rglob("*") if path.is_file()
)


def phrases(table, prefix=""):
    for name, value in table.items():
        if isinstance(value, dict):
            yield from phrases(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def test_every_phrase_that_the_page_names_exists():
    english = page.phrases("en")
    named = set(re.findall(rf'"((?:{"|".join(english)})\.[a-z_.]+)"', SOURCES))
    assert len(named) > 100
    assert named - set(dict(phrases(english))) == set()


def test_the_page_names_no_other_site():
    assert set(re.findall(r"https?://[^\"' ]*", SOURCES)) == {"http://www.w3.org/2000/svg"}


def test_the_browser_refuses_to_make_markup_of_text(page):
    with pytest.raises(Error, match="TrustedHTML"):
        page.evaluate("document.body.innerHTML = '<b>text</b>'")


def test_the_accessibility_check_can_fail(page):
    expect(page.get_by_role("heading", level=1)).to_have_text("The Game of Life, in a spreadsheet")
    assert obstacles(page) == []
    page.locator("#quit span").evaluate("(words) => words.remove()")
    assert obstacles(page) == [("button-name", ["#quit"])]


def test_quit_stops_the_server_and_forgets_the_names(open_page, tmp_path):
    with RunningApp(tmp_path) as app:
        page = open_page(app)
        enter(page, "Make a lesson")
        page.get_by_label("Paste the names").fill("Ann Lee")
        expect(page.locator("#names")).to_have_text("Ann Lee")
        press(page, "Quit")
        page.get_by_role("dialog").get_by_role("button", name="Quit").click()
        expect(page.get_by_role("heading", level=1)).to_have_text("sheetlife has stopped")
        assert app.process.wait(PATIENCE) == 0
    assert list(tmp_path.iterdir()) == []
    assert page.evaluate("sessionStorage.length + localStorage.length") == 0


def test_the_page_says_so_when_its_server_has_gone(open_page, tmp_path):
    with RunningApp(tmp_path) as app:
        page = open_page(app)
        enter(page, "Make a workbook")
    press(page, "Random")
    expect(page.get_by_role("alert")).to_contain_text("no longer running")
