"""A drawing in a universe of another size: it stays whole, and plays the same, if there is room."""

from random import Random

import numpy as np
import pytest

import sheetlife
from sheetlife import Colony, LimitError, Rule, Universe
from sheetlife.app.drawings import fitted, housed

LIFE, HEXAGONAL = Rule.parse("B3/S23"), Rule.parse("B2/S2H")


def populations(colony, generations=2):
    history = colony.universe.history(colony.board)
    return [int(next(history).sum()) for _ in range(generations + 1)]


@pytest.mark.parametrize("seed", range(60))
def test_a_figure_anywhere_on_a_torus_plays_the_same_on_any_that_has_room(seed):
    random = Random(seed)
    rule = random.choice([LIFE, HEXAGONAL])
    old, new = (Universe(2 * random.randint(6, 15), random.randint(12, 30), rule) for _ in "ab")
    board = old.empty()
    board[:4, :4] = np.random.default_rng(seed).random((4, 4)) < 0.7
    board = np.roll(board, (2 * random.randrange(15), random.randrange(30)), (0, 1))
    assert populations(fitted(Colony(old, board), new)) == populations(Colony(old, board))


@pytest.mark.parametrize("corner", ["1,1", "1,48", "22,1", "22,48"])
def test_a_figure_at_a_dead_edge_moves_in_rather_than_be_cut(corner):
    glider = sheetlife.place(f"glider@{corner}", rows=24, cols=50, edges="dead")
    assert str(fitted(glider, Universe(3, 3, LIFE, "dead"))) == ".*.\n..*\n***"


def test_the_same_size_moves_nothing():
    soup = sheetlife.place(rows=8, cols=9, density=0.2, seed=1)
    assert str(fitted(soup, Universe(8, 9, HEXAGONAL, "dead"))) == str(soup)


def test_a_figure_changes_only_the_side_that_is_too_short():
    gun = sheetlife.place("gosper-gun", fit=True)
    universe = Universe(12, 20, Rule.parse("B36/S23"), "dead")
    colony = housed("gun", gun, universe)
    assert colony.universe == Universe(12, 44, universe.rule, "dead")
    assert colony.population == gun.population


def test_what_outgrows_the_page_is_refused():
    with pytest.raises(LimitError, match="wide: this needs"):
        housed("wide", sheetlife.place(rows=3, cols=600), Universe())
