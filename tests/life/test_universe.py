from collections import Counter
from itertools import islice

import numpy as np
import pytest
from hypothesis import given

from sheetlife.errors import InputError, LimitError
from sheetlife.life import Colony, Rule, Universe
from tests.support.boards import colonies, naive_step, picture, universes


def test_a_blinker_turns():
    universe = Universe(3, 3, edges="dead")
    assert np.array_equal(universe.step(picture("... *** ...")), picture(".*. .*. .*."))


def test_a_glider_crosses_the_corner():
    glider = picture("...... ...... ...... ....*. .....* ...***")
    later = next(islice(Universe(6, 6).history(glider), 4, None))
    assert np.array_equal(later, picture("*...** ...... ...... ...... .....* *....."))


def test_the_only_cell_of_a_torus_is_its_own_eight_neighbours():
    assert Universe(1, 1).count_neighbours(picture("*")).tolist() == [[8]]


def test_nothing_is_born_outside_dead_edges():
    universe = Universe(1, 3, edges="dead")
    assert np.array_equal(universe.step(picture("***")), picture(".*."))


@given(colonies())
def test_stepping_agrees_with_a_naive_life(colony):
    universe, board = colony.universe, colony.board
    assert np.array_equal(universe.step(board), naive_step(universe, board))


@given(colonies())
def test_a_stack_of_boards_steps_like_each_alone(colony):
    step, boards = colony.universe.step, [colony.board, ~colony.board]
    assert np.array_equal(step(np.array(boards)), [step(board) for board in boards])


@given(colonies())
def test_the_listed_neighbours_are_the_counted_ones(colony):
    counts = colony.universe.count_neighbours(colony.board)
    for cell in np.ndindex(counts.shape):
        assert counts[cell] == sum(colony.board[near] for near in colony.universe.neighbours(*cell))


@given(universes())
def test_neighbourhood_is_mutual(universe):
    cells = np.ndindex(universe.shape)
    pairs = Counter((cell, near) for cell in cells for near in universe.neighbours(*cell))
    assert all(pairs[near, cell] == times for (cell, near), times in pairs.items())


def test_a_brick_torus_needs_an_even_number_of_rows():
    with pytest.raises(InputError, match="even number of rows, not 5"):
        Universe(5, 6, Rule.parse("hex"))


def test_a_universe_past_the_limit_is_refused():
    with pytest.raises(LimitError, match="100,000,000"):
        Universe(10_001, 10_000)


def test_a_board_must_have_the_shape_of_its_universe():
    with pytest.raises(InputError, match="does not fit"):
        Colony(Universe(2, 2), picture("***"))
