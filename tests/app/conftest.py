"""A running server for each test module, and pages of it in Chromium."""

import shutil
import time
from functools import cache

import pytest

from tests.conftest import installed
from tests.support.app import PATIENCE, RunningApp

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
LAPTOP = {"width": 1366, "height": 657}
"""What a browser's own bars leave of 1366×768."""


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    with RunningApp(tmp_path_factory.mktemp("app")) as running:
        yield running


@pytest.fixture
def eventually():
    def wait(condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)

    return wait


@pytest.fixture(scope="session")
def browser():
    """From now on Playwright has this thread's event loop. A test that needs one takes a thread."""
    path = installed("Chromium", shutil.which("chromium") or shutil.which("chromium-browser"))
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=90_000)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=OFFLINE)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def window(browser):
    """Chromium takes long to make one, and the page keeps nothing outside its own tab."""

    @cache
    def window(locale, has_touch):
        context = browser.new_context(locale=locale, has_touch=has_touch, reduced_motion="reduce")
        context.new_page()  # or the window would close with each test's tab
        return context

    return window


@pytest.fixture
def open_page(app, window):
    """Opens the first screen. A script's error, or a request to anywhere else, fails the test."""
    pages, mishaps = [], []

    def open_page(server=app, locale="en-GB", viewport=LAPTOP, has_touch=False):
        pages.append(page := window(locale, has_touch).new_page())
        page.set_viewport_size(viewport)
        page.set_default_timeout(90_000)
        page.on("pageerror", mishaps.append)
        page.on("console", lambda line: "Security" in line.text and mishaps.append(line.text))
        page.on("request", lambda it: server.root in it.url or mishaps.append(it.url))
        page.goto(server.url)
        page.locator(".masthead").wait_for()  # the scripts have run
        return page

    yield open_page
    for page in pages:
        page.close()
    assert mishaps == []


@pytest.fixture
def page(open_page):
    return open_page()
