"""Random actions at the board. Each that loses a cell or changes a setting says so, and Undo
brings back the drawing with its settings."""

import os
import re
from random import Random

import pytest
from playwright.sync_api import expect

from tests.app.easel import at_the_board, box, drawing, news, set_to, take, write
from tests.support.pages import drop

SEEDS = range(12 if os.environ.get("SHEETLIFE_EXHAUSTIVE") else 1)
LOSS = re.compile("is gone from the board|erased|not fit|is now the start")
EDGES = {"torus": "edges that wrap", "dead": "dead edges"}

# Each action gives the settings that it asks for.


def somewhere(page, random):
    area = page.locator("#board").bounding_box()
    x, y = random.uniform(0.05, 0.95), random.uniform(0.05, 0.95)
    return area["x"] + x * area["width"], area["y"] + y * area["height"]


def stroke(page, random):
    page.mouse.move(*somewhere(page, random))
    page.mouse.down()
    page.mouse.move(*somewhere(page, random))
    page.mouse.up()


def draw_on_a_later_generation(page, random):
    page.locator("#step").click()
    expect(page.locator("#generation")).not_to_have_text("0")
    stroke(page, random)


def type_a_size(page, random):
    name = random.choice(["rows", "cols"])
    set_to(page, **{name: random.choice([2, 5, 8, 21, 40])})
    return [name]


def lower_a_size(page, random):
    name = random.choice(["rows", "cols"])
    for _ in range(2):
        box(page, name).press("ArrowDown")
    return [name]


def choose_edges(page, random):
    set_to(page, edges=random.choice(list(EDGES)))
    return ["edges"]


def choose_a_grid(page, random):
    set_to(page, grid=random.choice(["square", "hexagonal"]))
    return ["rule"]


def type_a_rule(page, random):
    set_to(page, rule=random.choice(["B36/S23", "B2/S34"]))
    return ["rule"]


def take_a_figure(page, random):
    take(page, random.choice(["Glider", "Pulsar", "Gosper glider gun", "Rocket"]))


def add_a_figure(page, random):
    is_hexagonal = box(page, "rule").input_value().endswith("H")
    take(page, "Rocket" if is_hexagonal else "Glider", adding=True)
    page.mouse.click(*somewhere(page, random))


def drop_a_file(page, random):
    rle = random.choice([b"x = 3, y = 1\n3o!", b"x = 2, y = 2, rule = B3/S23:P9,7\n2o$2o!", b"?"])
    drop(page.locator("main"), {"mine.rle": rle})


def write_a_word(page, random):
    write(page, random.choice(["Hi", "LIFE"]))


def press_a_button(page, random):
    page.locator(random.choice(["#soup", "#soup", "#clear"])).click()


ADJUSTMENTS = [type_a_size, lower_a_size, choose_edges, choose_a_grid, type_a_rule]
ACTIONS = [
    *ADJUSTMENTS,
    *(stroke, draw_on_a_later_generation, take_a_figure, add_a_figure),
    *(drop_a_file, write_a_word, press_a_button),
]


def in_words(name, value):
    return {"rows": f"{value} row", "cols": f"{value} column"}.get(name) or EDGES.get(value, value)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_action_spoils_a_drawing_in_silence_or_for_good(page, seed):
    random, drawings, losses = Random(seed), [drawing(at_the_board(page))], 0
    for action in random.sample(ACTIONS * 3, 3 * len(ACTIONS)):
        before, asked = drawings[-1], action(page, random) or []
        after, told = drawing(page), news(page).inner_text()
        story = (action.__name__, before.settings, after.settings, told)

        if action in ADJUSTMENTS:  # which may move the cells
            is_loss = len(after.cells) < len(before.cells)
        else:
            is_loss = bool(set(before.cells) - set(after.cells))
        assert LOSS.search(told) or not is_loss, story
        losses += is_loss
        for name, value in after.settings.items():
            is_expected = name in asked or value == before.settings[name]
            assert is_expected or in_words(name, value) in told, story
        if action is lower_a_size:  # each press of the arrow is undone by itself
            after = undo_to(page, before, at_most=2)
        if after != before:
            drawings.append(after)

    assert losses > 3
    page.reload()
    for expected in reversed(drawings[:-1]):
        undo_to(page, expected, at_most=1)
    for expected in drawings[1:]:
        page.keyboard.press("Control+y")
        assert drawing(page) == expected


def undo_to(page, expected, at_most):
    for _ in range(at_most):
        if drawing(page) != expected:
            page.keyboard.press("Control+z")
    assert drawing(page) == expected
    return expected
