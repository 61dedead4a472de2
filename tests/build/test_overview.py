"""The overview tells the simulator's story, as stored and as each program computes it."""

from itertools import cycle, islice, pairwise, product
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given, settings

from sheetlife import Colony, Rule, Universe, build_workbook, libreoffice
from sheetlife.recomputation import recompute
from tests.support.boards import colonies, picture, soup
from tests.support.effort import IS_EXHAUSTIVE
from tests.support.office import board_on, stored_values, type_in

GENERATIONS = 5


def drawn(text, rule="B3/S23", rows=6, cols=30):
    board, cells = np.zeros((rows, cols), bool), picture(text)
    board[2 : 2 + len(cells), -1 - cells.shape[1] : -1] = cells
    return Colony(Universe(rows, cols, Rule.parse(rule)), board)


class Story(NamedTuple):
    start: Colony
    verdict: str
    options: dict = {}  # noqa: RUF012


GLIDER = ".*. ..* ***"
STORIES = {
    "empty": Story(drawn("."), "died out in generation 0"),
    "diagonal": Story(drawn("*.. .*. ..*"), "died out in generation 2"),
    "dies-last": Story(drawn("*.. .*. ..*"), "died out in generation 2", {"generations": 2}),
    "beehive": Story(drawn("****"), "stable from 2"),
    "blinker": Story(drawn("***"), "period 2 from 0"),
    "equal-populations": Story(drawn(GLIDER), "still going"),
    "round-the-torus": Story(
        drawn(GLIDER, rows=5, cols=5),
        "period 20 from 0",
        {"generations": 100 if IS_EXHAUSTIVE else 41},
    ),
    "flashing": Story(drawn(".", "B0/S"), "period 2 from 0"),
    "flashing-table": Story(drawn(".", "B0/S"), "period 2 from 0", {"formula": "table"}),
    "hexagonal": Story(drawn("**", "hex"), "period 2 from 0"),
    "russian": Story(drawn("****"), "не меняется с поколения 2", {"lang": "ru"}),
    "advanced": Story(drawn("****"), "stable from 32", {"first_generation": 30}),
}
SUFFIXES = ["xlsx", "ods"]
# LibreOffice is slow, so as a rule it gets each story in one format.
FOR_CALC = list(product(STORIES, SUFFIXES) if IS_EXHAUSTIVE else zip(STORIES, cycle(SUFFIXES)))


def assert_tells(cells, start, verdict, shown=0, generations=GENERATIONS, first_generation=0, **_):
    universe = start.universe
    boards = list(islice(universe.history(start.board), generations + 1))
    assert cells[3, 3] == verdict
    assert np.array_equal(board_on(cells, universe, origin=(5, 7)), boards[shown])
    counts = [
        [first_generation + number, now.sum(), (now & ~before).sum(), (before & ~now).sum()]
        for number, (before, now) in enumerate(pairwise([boards[0], *boards]))
    ]
    rows = range(universe.rows + 8, universe.rows + 9 + generations)
    assert [[cells[row, col] for col in (2, 3, 4, 5)] for row in rows] == counts


def by_our_evaluator(path):
    return {
        (row, col): value
        for row, line in enumerate(recompute(path, "overview"), start=1)
        for col, value in enumerate(line, start=1)
        if value not in (None, "")
    }


def edited(path):
    """Draw a blinker on an empty book, forbid births, and choose generation 1."""
    build_workbook(path, drawn("."), generations=GENERATIONS)
    ones = {("00i", 4, col): 1 for col in (28, 29, 30)}
    type_in(path, ones | {("settings", 8, 2): 0, ("overview", 2, 3): 1})


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    folder = tmp_path_factory.mktemp("overview")
    for name, suffix in {*FOR_CALC, *product(STORIES, ["ods"])}:
        story = STORIES[name]
        options = {"generations": GENERATIONS} | story.options
        build_workbook(folder / f"{name}-{suffix}.{suffix}", story.start, **options)
    for suffix in SUFFIXES:
        edited(folder / f"edited-{suffix}.{suffix}")
    return {path.stem: path for path in folder.iterdir()}


@pytest.fixture(scope="module")
def in_calc(soffice, books, tmp_path_factory):
    chosen = [
        books[f"{name}-{suffix}"] for name, suffix in [*FOR_CALC, *product(["edited"], SUFFIXES)]
    ]
    copies = libreoffice.recompute(chosen, "xlsx", tmp_path_factory.mktemp("calc"))
    return {copy.stem: stored_values(copy)["overview"] for copy in copies}


@pytest.mark.parametrize(("name", "suffix"), FOR_CALC)
def test_libreoffice_tells_each_fate_as_it_was_stored(books, in_calc, name, suffix):
    story, cells = STORIES[name], in_calc[f"{name}-{suffix}"]
    assert_tells(cells, story.start, story.verdict, **story.options)
    assert stored_values(books[f"{name}-{suffix}"])["overview"] == cells


@pytest.mark.parametrize("name", STORIES)
def test_our_evaluator_tells_each_fate(books, name):
    story = STORIES[name]
    assert_tells(
        by_our_evaluator(books[f"{name}-ods"]), story.start, story.verdict, **story.options
    )


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_it_follows_the_drawing_the_rule_and_the_chosen_generation(books, in_calc, suffix):
    for cells in in_calc[f"edited-{suffix}"], by_our_evaluator(books[f"edited-{suffix}"]):
        assert_tells(cells, drawn("***", "B/S23"), "died out in generation 2", shown=1)


@settings(max_examples=25)
@given(colonies(largest=4))
def test_its_formulas_give_its_stored_values_for_any_game(tmp_path_factory, start):
    path = tmp_path_factory.mktemp("any") / "book.xlsx"
    build_workbook(path, start, generations=6)
    assert by_our_evaluator(path) == stored_values(path)["overview"]


def test_the_player_keeps_within_the_book(tmp_path):
    start = soup(Universe(5, 5))
    build_workbook(tmp_path / "book.xlsx", start, generations=2, first_generation=50)
    type_in(tmp_path / "book.xlsx", {("overview", 2, 3): 3})
    cells = by_our_evaluator(tmp_path / "book.xlsx")
    assert np.array_equal(board_on(cells, start.universe, origin=(5, 7)), start.board)
