"""Golly's `bgolly` is the witness: it opens our RLE, plays on, and must reach our board."""

import subprocess
from itertools import islice

import numpy as np
import pytest

from sheetlife.life import Colony, Rule, Universe
from sheetlife.patterns import geometry, place, save
from tests.support.boards import soup


@pytest.fixture
def played_by_golly(bgolly, tmp_path):
    """Golly's answer comes as a macrocell file, in which it says where the cells are."""

    def play(start, generations, **options):
        ours, theirs = tmp_path / "ours.rle", tmp_path / "theirs.mc"
        if isinstance(start, Colony):
            save(ours, start)
        else:
            ours.write_text(start)
        command = [bgolly, "-a", "HashLife", "-m", str(generations), "-o", theirs, ours]
        subprocess.run(command, check=True, capture_output=True, timeout=60)
        return place(theirs, **options)

    return play


def played(colony, generations):
    universe = colony.universe
    return Colony(universe, next(islice(universe.history(colony.board), generations, None)))


@pytest.mark.parametrize("shape", [(12, 17), (14, 10), (8, 4), (50, 100)])
@pytest.mark.parametrize(
    ("rule", "edges"),
    [
        ("B3/S23", "torus"),
        ("B3/S23", "dead"),
        ("B36/S125", "torus"),
        ("B2/S", "dead"),
        ("B2/S2H", "torus"),
        ("B245/S34H", "torus"),
    ],
)
def test_golly_plays_the_same_game_in_the_same_place(played_by_golly, shape, rule, edges):
    start = soup(Universe(*shape, Rule.parse(rule), edges), seed=3)
    for generations in (1, 7):
        assert played_by_golly(start, generations) == played(start, generations)


@pytest.mark.parametrize("rule", ["B2/S2H", "B24/S35H"])
def test_a_hexagonal_box_agrees_away_from_its_edges(played_by_golly, rule):
    board = np.pad(soup(Universe(11, 11)).board, 15)
    start = Colony(Universe(41, 41, Rule.parse(rule), "dead"), board)
    ours, theirs = played(start, 12).board, played_by_golly(start, 12, edges="dead").board
    sheared = [geometry.sheared(each, start.universe.grid, wrap=False) for each in (ours, theirs)]
    assert ours.any()
    assert np.array_equal(*(each[geometry.live_bounds(each)] for each in sheared))


@pytest.mark.parametrize("rule", ["B3/S23:T9,8", "B3/S23:P8,7", "B2/S2H:T5,10", "B2/S2H:T7-4,8"])
def test_a_file_without_a_position_is_put_where_golly_puts_it(played_by_golly, read, rule):
    text = f"x = 4, y = 3, rule = {rule}\nb3o$2o$bo!\n"
    assert played_by_golly(text, 6) == played(read(text), 6)
