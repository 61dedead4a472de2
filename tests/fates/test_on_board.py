from itertools import combinations, islice, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetlife import Colony, Rule, Universe, place, run
from tests.support.boards import colonies, naive_step, picture, soup


def naive_fate(colony):
    seen, board = [], colony.board
    while True:
        generation = len(seen)
        if not board.any() and 0 not in colony.universe.rule.birth:
            return "extinct", generation, 1
        if board.tolist() in seen:
            since = seen.index(board.tolist())
            return "stable" if generation == since + 1 else "periodic", since, generation - since
        seen.append(board.tolist())
        board = naive_step(colony.universe, board)


@given(colonies(largest=4))
def test_the_fate_is_what_brute_force_finds(colony):
    game = run(colony)
    assert (game.fate, game.since, game.period) == naive_fate(colony)


@pytest.mark.parametrize("seed", range(20))
def test_so_is_a_soups(seed):
    colony = soup(Universe(7, 8, edges=["torus", "dead"][seed % 2]), seed)
    game = run(colony)
    assert (game.fate, game.since, game.period) == naive_fate(colony)


def test_a_glider_on_the_default_torus_has_period_400():
    game = run(place("glider"))
    assert (game.fate, game.since, game.period) == ("periodic", 0, 400)


def test_a_run_of_a_given_length_goes_on_past_the_end():
    game = run(place("blinker"), 7)
    assert (game.populations, game.period, game.spaceship) == ([3] * 8, 2, None)


def test_a_run_gives_up_at_its_limit():
    game = run(place("r-pentomino"), limit=50)
    assert (game.fate, game.since, game.generations) == ("undecided", None, 50)


@pytest.mark.parametrize("place_at", ["", "@49,99", "@50,3"])
def test_a_glider_is_a_spaceship_also_across_the_seam(place_at):
    assert run(place(f"glider{place_at}", rows=50, cols=100), 4).spaceship == (4, 1, 1, "c/4")


def test_a_ship_that_has_crashed_into_a_dead_edge_is_no_ship():
    start = place("lwss", edges="dead")
    assert run(start, 8).spaceship.speed == run(start, stop_at_edge=True).spaceship.speed == "c/2"
    assert (run(start).spaceship, run(start).fate) == (None, "stable")
    assert run(start, run(start).since - 1).spaceship is None


def test_a_ship_is_seen_once_the_debris_is_gone():
    board = place("glider").board.copy()
    board[:3, :3] = picture("*.. .*. ..*")
    assert run(Colony(Universe(), board), 8).spaceship == (4, 1, 1, "c/4")


def test_a_ship_that_forms_late_is_seen_before_its_first_lap_ends():
    # The diehard lasts 130 generations, and the glider's lap is over by generation 250.
    lane = {"rows": 30, "cols": 30}
    games = (run(place("diehard@12,12", f"glider@1,{col}", **lane)) for col in range(1, 31))
    late = [game for game in games if game.since > 128 and game.period == 120]
    lone = [game for game in late if game.last.population == 5]
    assert lone
    assert {game.spaceship and game.spaceship.speed for game in lone} == {"c/4"}


def naive_ships(universe, boards):
    """Each (generation, period) at which a torus shows an earlier board in another place."""
    grid, side = universe.grid, max(universe.shape)
    shifts = list(product(range(-side, side + 1), repeat=2))
    distances = np.array([grid.distance(*shift) for shift in shifts])
    down, right = np.transpose(shifts)[..., None]
    for (earlier, before), (later, moved_on) in combinations(enumerate(boards), 2):
        rows, cols = np.nonzero(before)
        if len(rows) != moved_on.sum() or np.array_equal(before, moved_on):
            continue
        to_cols = cols + grid.shear(rows) + right - grid.shear(rows + down)
        hits = moved_on[(rows + down) % universe.rows, to_cols % universe.cols]
        if hits[distances <= later - earlier].all(axis=1).any():
            yield earlier, later - earlier


@pytest.mark.parametrize("rule", ["Life", "hex"])
def test_ships_are_those_that_brute_force_finds(rule):
    universe, found = Universe(6, 6, Rule.parse(rule)), 0
    for seed in range(80):
        colony = soup(universe, seed)
        boards = list(islice(universe.history(colony.board), 30))
        if first := next(naive_ships(universe, boards), None):
            since, period = first
            assert run(colony, since + 2 * period).spaceship.period == period
            found += 1
        else:
            assert run(colony, 29).spaceship is None
    assert found


@pytest.mark.parametrize("row", [10, 11])
def test_a_hexagonal_ship_moves_by_half_cells(tmp_path, row):
    (tmp_path / "rocket.rle").write_text("x = 4, y = 4, rule = B2/S2H\nobo$ob2o2$2b2o!")
    assert run(place(f"{tmp_path / 'rocket.rle'}@{row},9"), 3).spaceship == (3, -1, 1.5, "2c/3")


def test_the_game_can_end_at_the_edge():
    game = run(place("glider@2,2", rows=6, cols=6), stop_at_edge=True)
    assert (game.touched_edge, game.generations) == (True, 5)


@given(colonies(largest=4), st.integers(0, 70))
def test_skipping_laps_changes_nothing(colony, generations):
    stepped = next(islice(colony.universe.history(colony.board), generations, None))
    assert np.array_equal(run(colony, generations).last.board, stepped)
