"""The endless book in a running LibreOffice, whatever its user does between the presses."""

import random
import subprocess
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from openpyxl.utils import coordinate_to_tuple

from sheetlife import Rule, Universe, advance_workbook, build_workbook, open_workbook, place, run
from tests.conftest import installed
from tests.support.boards import soup
from tests.support.effort import IS_EXHAUSTIVE
from tests.support.office import board_on, rewrite, stored_values, type_in
from tests.support.playing import play, python_with_uno

FORMATS = ("xlsx", "ods")
ON, OFF, PRESS, LOOK = ("type", "PLAYING", 1), ("type", "PLAYING", 0), ("press",), ("look",)

SOUP = soup(Universe(8, 27), seed=1)
KINDS = {
    "soup": (soup(Universe()) if IS_EXHAUSTIVE else SOUP, {}),
    "classic": (soup(Universe(9, 27, edges="dead")), {"formula": "classic", "lang": "ru"}),
    "bricks": (soup(Universe(8, 26, Rule.parse("B2/S34H"))), {"theme": "chalkboard"}),
    "gaps": (soup(Universe(7, 8, Rule.parse("B036/S23"))), {"first_generation": 1000}),
    "tall": (soup(Universe(450, 2)), {}),
}
PRESSES = 300 if IS_EXHAUSTIVE else 4


def meddling(folder, name):
    """A seeded series of all that a user may do, with few looks to put things in order."""
    chance = random.Random(name)
    actions = [ON]
    for number in range(150 if IS_EXHAUSTIVE else 25):
        actions += chance.choice(
            [
                [PRESS],
                [PRESS, LOOK],
                [("type", "settings!D1", number)],
                [("type", "settings!D1", number), ("glance", "watch!F5")],
                [("type", "start!A999", number), ("glance", "GENERATION")],
                [("type", "start!A999", number), ("glance", "POPULATION")],
                [("type", "start!A999", number), ("glance", "watch!F1:ZZ2")],
                [("type", "NGV", 2), PRESS, LOOK],
                [("turn_to", chance.choice(["settings", "start", "watch"]))],
                [("command", chance.choice(["CalculateHard", "Undo"])), ON, LOOK],
                [("reopen", folder / f"{name}-{number}.{chance.choice(FORMATS)}"), LOOK],
                [OFF, ON] if number % 3 else [OFF, LOOK, ON],
            ]
        )
    return [*actions, PRESS, LOOK]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("endless")


@pytest.fixture(scope="module")
def seen(soffice, folder):
    """All the games are played in one run, since LibreOffice is slow to start."""
    installed("A Python that can import uno", python_with_uno())
    games = {}
    for (kind, (start, options)), suffix in product(KINDS.items(), FORMATS):
        book = folder / f"{kind}.{suffix}"
        build_workbook(book, start, endless=True, **options)
        presses = [PRESS, LOOK] * (PRESSES if kind == "soup" else 3)
        games["presses", kind, suffix] = book, [LOOK, ON, LOOK, *presses, OFF, LOOK]
        if kind == "soup" or IS_EXHAUSTIVE:
            games["meddling", kind, suffix] = book, meddling(folder, f"{kind}-{suffix}")
    for suffix in FORMATS:
        book = folder / f"small.{suffix}"
        build_workbook(book, SOUP, endless=True)
        for presses in (1, 2):
            change = [ON, *[PRESS] * presses, LOOK, ("type", "VGV", 4), PRESS, LOOK]
            games["rule", presses, suffix] = book, change
        unseen = [("turn_to", "start"), ("type", "start!B2", int(not SOUP.board[0, 0])), ON]
        games["drawing", suffix] = book, [*unseen, PRESS, LOOK]
        figure, number = ("type", "FIGURE", "Glider"), ("type", "SOUP", 999_999)
        chosen = [number, LOOK, ON, PRESS, LOOK, figure, ("glance", "watch!F1:ZZ2"), LOOK]
        games["chosen", suffix] = book, [*chosen, OFF, LOOK, ON, PRESS, LOOK]
        save = ("save", folder / f"saved.{suffix}")
        games["saved", suffix] = book, [ON, PRESS, PRESS, LOOK, save]
    broken = folder / "broken.xlsx"
    build_workbook(broken, SOUP, endless=True)
    rewrite(broken, lambda name, xml: xml.replace(b"{1,1,1}", b"{1,1,0}"))
    games["broken"] = broken, [ON, PRESS, LOOK]
    return dict(zip(games, play(soffice, games.values()), strict=True))


def agree(looks, start, first=0):
    """Whether each board and population is that of the number shown with it."""
    boards = []
    run(
        start,
        int(max(look.generation for look in looks)) - first,
        watch=lambda _, b: boards.append(b),
    )
    return all(
        np.array_equal(look.board, boards[int(look.generation) - first])
        and look.population == look.board.sum()
        for look in looks
    )


@pytest.mark.parametrize(("kind", "suffix"), list(product(KINDS, FORMATS)))
def test_each_press_is_one_generation(seen, kind, suffix):
    (start, options), looks = KINDS[kind], seen["presses", kind, suffix]
    first = options.get("first_generation", 0)
    assert [look.generation - first for look in looks] == [*range(len(looks) - 1), 0]
    assert agree(looks, start, first)


@pytest.mark.parametrize(
    ("kind", "suffix"), list(product(KINDS if IS_EXHAUSTIVE else ["soup"], FORMATS))
)
def test_the_number_and_the_board_agree_whatever_is_done(seen, kind, suffix):
    (start, options), looks = KINDS[kind], seen["meddling", kind, suffix]
    assert len({look.generation for look in looks}) > 3
    assert agree(looks, start, options.get("first_generation", 0))


@pytest.mark.parametrize(("presses", "suffix"), list(product((1, 2), FORMATS)))
def test_a_new_rule_holds_from_the_next_step(seen, presses, suffix):
    before, after = seen["rule", presses, suffix]
    changed = replace(SOUP.universe, rule=Rule.parse("B3/S234"))
    board = before.board
    for _ in range(int(after.generation - before.generation)):
        board = changed.step(board)
    assert after.generation > before.generation
    assert np.array_equal(after.board, board)


@pytest.mark.parametrize("suffix", FORMATS)
def test_the_game_starts_from_a_drawing_that_was_never_shown(seen, suffix):
    board = SOUP.board.copy()
    board[0, 0] ^= True
    assert agree(seen["drawing", suffix], replace(SOUP, board=board))


def numbered_soup(book):
    """As our own evaluator computes it."""
    cells = open_workbook(book).with_changes({"SOUP": 999_999}).range("BOARD")
    return replace(SOUP, board=np.array(cells) == 1)


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_soup_and_a_figure_are_played_each_from_its_start(seen, folder, suffix):
    looks = seen["chosen", suffix]
    assert agree(looks[:3], numbered_soup(folder / f"small.{suffix}"))
    assert agree(looks[3:], place("glider", rows=8, cols=27))
    assert looks[2].generation > 1 < looks[4].generation


@pytest.mark.filterwarnings("ignore::UserWarning")  # openpyxl's, on how Gnumeric saves
@pytest.mark.parametrize("suffix", FORMATS)
def test_gnumeric_computes_the_same_soup(ssconvert, tmp_path, suffix):
    book, copy = tmp_path / f"book.{suffix}", tmp_path / "copy.xlsx"
    build_workbook(book, SOUP, endless=True)
    choices = open_workbook(book).survey(place="SOUP").as_json()["range"]
    type_in(book, {("watch", *coordinate_to_tuple(choices)): 999_999})
    subprocess.run([ssconvert, "--recalc", book, copy], check=True, capture_output=True)
    shown = board_on(stored_values(copy)["watch"], SOUP.universe, origin=(3, 5))
    assert np.array_equal(shown, numbered_soup(book).board)


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_saved_game_goes_on_from_the_board_that_it_showed(seen, folder, suffix):
    [look], saved = seen["saved", suffix], folder / f"saved.{suffix}"
    result = advance_workbook(saved, folder / "next.xlsx")
    assert result.generation >= look.generation > 0
    assert result.start == place(saved) == run(SOUP, result.generation).last
    assert (place(f"{saved}#start"), result.left_behind) == (SOUP, [])


def test_a_broken_formula_would_be_seen(seen):
    assert not agree(seen["broken"], SOUP)
