"""A fate on the plane is said only when it is so for ever. The witnesses play every generation."""

import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sheetlife import PlaneColony, Rule, describe_game, place, place_to_run, run, save
from sheetlife.errors import InputError
from tests.conftest import installed
from tests.support import plane
from tests.support.effort import IS_EXHAUSTIVE

LIFE = Rule.parse("Life")
GLIDER = {(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)}
"""It flies down and to the right."""
LWSS = {(0, 0), (0, 3), (1, 4), (2, 0), (2, 4), (3, 1), (3, 2), (3, 3), (3, 4)}
"""It flies to the right."""
BLOCK = {(0, 0), (0, 1), (1, 0), (1, 1)}


def colony(*parts, rule=LIFE):
    return PlaneColony(rule, np.array(sorted(frozenset().union(*parts)), np.int64))


def left(game):
    return {tally.name: tally.count for tally in game.objects}


def assert_it_goes_as_foretold(start, generations):
    truth = plane.history(plane.cells_of(start), start.rule, generations + 1)
    game = run(start, generations)
    assert game.populations == [len(cells) for cells in truth]
    assert plane.cells_of(game.last) == truth[-1]
    return game


@pytest.mark.parametrize(
    ("name", "since", "population", "objects"),
    [
        ("b-heptomino", 148, 28, {"block": 3, "glider": 2, "ship": 1}),
        (
            "r-pentomino",
            1103,
            116,
            {"block": 8, "glider": 6, "blinker": 4, "beehive": 4, "boat": 1, "loaf": 1, "ship": 1},
        ),
        (
            "acorn",
            5206,
            633,
            {"blinker": 41, "block": 34, "beehive": 30, "glider": 13, "boat": 8, "loaf": 5}
            | {"ship": 3, "barge": 2, "pond": 2, "mango": 1},
        ),
    ],
)
def test_the_methuselahs_end_as_the_books_say(name, since, population, objects):
    game = run(place_to_run(name))
    assert (game.fate, game.since, game.population) == ("settled", since, population)
    assert left(game) == objects


@pytest.mark.parametrize(
    ("name", "fate", "since", "period"),
    [
        ("block", "stable", 0, 1),
        ("pulsar", "periodic", 0, 3),
        ("glider", "settled", 0, 4),
        ("diehard", "extinct", 130, 1),
        ("gosper-gun", "growing", 0, 30),
    ],
)
def test_each_kind_of_fate(name, fate, since, period):
    game = run(place_to_run(name))
    assert (game.fate, game.since, game.period) == (fate, since, period)


def test_the_striped_hexagon_fires_two_rockets():
    game = run(place_to_run("striped-hexagon"))
    assert {tally.code: tally.count for tally in game.objects} == {"xp2_3": 2, "xq3_30ba": 2}


@pytest.mark.parametrize(
    ("lang", "words"),
    [("en", "3 blocks, 1 ship and 2 gliders flying off"), ("ru", "3 блока, 1 корабль и 2 планера")],
)
def test_what_is_left_is_said_by_name(lang, words):
    assert words in " ".join(describe_game(run(place_to_run("b-heptomino")), lang))


def test_any_later_generation_is_known_at_once():
    far = 10**12
    glider = run(colony(GLIDER), far).last
    assert plane.cells_of(glider) == plane.moved(GLIDER, far // 4, far // 4)
    gun = place_to_run("gosper-gun")
    assert run(gun, 30 * far).population == gun.population + 5 * far
    assert run(place("glider"), 400 * far).last.board.tolist() == place("glider").board.tolist()


@settings(max_examples=25)
@given(st.integers(-9, 9), st.integers(100, 200))
def test_a_glider_has_not_escaped_while_something_lies_in_its_way(aside, distance):
    start = colony(GLIDER, plane.moved(BLOCK, distance, distance + aside))
    assert_it_goes_as_foretold(start, 4 * distance + 60)


def test_a_hit_after_a_very_long_flight_is_waited_for():
    game = run(colony(GLIDER, plane.moved(BLOCK, 2000, 2001)))
    assert game.since > 7900 and "glider" not in left(game)


@settings(max_examples=25)
@given(st.integers(-12, 12), st.integers(-12, 12))
def test_two_ships_on_crossing_paths(down, right):
    other = {(row + down, 150 + right - col) for row, col in GLIDER}
    assert_it_goes_as_foretold(colony(GLIDER, other), 380)


@settings(max_examples=25)
@given(st.integers(-12, 12), st.integers(-12, 12))
def test_a_fast_ship_behind_a_slow_one(down, right):
    start = colony(GLIDER, plane.moved(LWSS, 80 + down, right - 80))
    assert_it_goes_as_foretold(start, 420)


def test_a_gun_is_not_growing_for_ever_while_its_gliders_have_a_target():
    gun = place_to_run("gosper-gun")
    row, col = max(plane.cells_of(run(gun, 900).last))
    start = colony(plane.cells_of(gun), plane.moved(BLOCK, row, col))
    assert run(start, 600).fate == "undecided"
    assert_it_goes_as_foretold(start, 1000)


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B36/S125", "B3/S12", "B2/S34H", "B2/S2H"])
def test_a_small_soup_goes_as_foretold(rule):
    for seed in range(200 if IS_EXHAUSTIVE else 8):
        start = PlaneColony.of(place(rows=4, cols=4, rule=rule, density=0.35, seed=seed))
        assert_it_goes_as_foretold(start, 120)


def test_an_explosion_is_undecided_within_its_budget(monkeypatch):
    monkeypatch.setattr("sheetlife.fates.on_plane.MAX_AREA", 100_000)
    game = run(place_to_run(density=0.5, seed=0, rule="Seeds"))
    assert (game.fate, game.since, game.objects) == ("undecided", None, ())


def test_a_rule_that_fills_the_plane_stays_on_a_torus(caplog):
    caplog.set_level("INFO")
    assert place_to_run("glider", rule="B03/S23").universe.edges == "torus"
    assert "torus" in caplog.text
    with pytest.raises(InputError, match="B0"):
        place_to_run("glider", rule="B03/S23", edges="plane")


def population_in_golly(bgolly, path, generation):
    command = [bgolly, "-a", "HashLife", "-m", str(generation), "-i", str(generation), path]
    said = subprocess.run(command, check=True, capture_output=True, text=True, timeout=60).stdout
    return int(re.findall(r": ([\d,]+)$", said, re.M)[-1].replace(",", ""))


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B3678/S34678", "B2/S", "B245/S34H"])
def test_populations_are_golly_s_under_any_rule(bgolly, tmp_path, rule):
    start = place_to_run(rule=rule, density=0.5, seed=2)
    save(tmp_path / "soup.rle", start)
    assert run(start, 300).population == population_in_golly(bgolly, tmp_path / "soup.rle", 300)


@pytest.mark.parametrize(
    ("name", "fate", "generation"),
    [
        ("Breeders/spacefiller.rle", "undecided", 500),
        ("Methuselahs/rabbits.lif", "settled", 2**15),
        ("Miscellaneous/die658.rle", "extinct", 1000),
        ("Oscillators/p138.rle", "periodic", 2**20),
        ("Guns/period-52-glider-gun.rle", "growing", 2**20),
    ],
)
def test_golly_s_own_patterns_go_as_in_golly(bgolly, name, fate, generation):
    path = Path(shutil.which(bgolly)).parents[1] / "share/golly/Patterns/Life" / name
    installed("Golly's collection", path if path.exists() else None)
    game = run(place_to_run(str(path)), generation)
    assert (game.fate, game.population) == (fate, population_in_golly(bgolly, path, generation))
