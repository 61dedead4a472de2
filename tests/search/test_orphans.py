import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetlife.errors import InputError, LimitError
from sheetlife.life import Rule, Universe
from sheetlife.search import Found, Impossible, Undecided, count_orphans, find_orphan
from sheetlife.search.effort import Effort
from sheetlife.search.orphans import alive_in
from sheetlife.search.problem import Problem
from sheetlife.search.window import whole
from tests.support.boards import colonies, universes
from tests.support.brute_force import all_boards, later, numbers, parent_counts

KNOWN = {(2, 2): 14, (2, 3): 54, (3, 3): 315, (3, 4): 2_927, (4, 4): 53_877, (4, 5): 906_597}


def has_parent(colony, open_edges=False):
    return whole(Problem.of(colony, open_edges=open_edges), Effort()).solver.solve()


@pytest.mark.parametrize(("shape", "orphans"), KNOWN.items())
def test_the_known_numbers_of_orphans_come_out(shape, orphans):
    assert count_orphans(Universe(*shape, edges="dead")) == orphans


@given(universes(largest=3), st.none() | st.integers(0, 12), st.integers(0, 9))
def test_finding_and_counting_equal_brute_force_under_any_rule(universe, lives, seed):
    wanted = parent_counts(universe) == 0
    if lives is not None:
        wanted &= later(universe, all_boards(universe.shape), lives).any(axis=(1, 2))
    assert count_orphans(universe, lives=lives) == wanted.sum()
    outcome = find_orphan(universe, lives=lives, seed=seed)
    assert wanted[numbers(outcome.colony.board)] if wanted.any() else outcome == Impossible()


def test_a_count_of_more_than_one_chunk_equals_brute_force():
    universe = Universe(2, 9, Rule.parse("hex"))
    lasting = later(universe, all_boards(universe.shape), 3).any(axis=(1, 2))
    assert count_orphans(universe, lives=3) == (lasting & (parent_counts(universe) == 0)).sum()


@given(colonies(largest=4), st.integers(0, 40))
def test_life_in_a_far_generation_is_read_off_the_cycle(colony, generation):
    played = later(colony.universe, colony.board, generation)
    assert alive_in(generation, colony, Effort()) == played.any()


@pytest.mark.parametrize(
    "universe",
    [
        Universe(24, 24),
        Universe(8, 8),
        Universe(2, 40),
        Universe(1, 30, edges="dead"),
        Universe(20, 20, Rule.parse("hex")),
        Universe(7, 9, Rule.parse("hex"), "dead"),
        Universe(12, 12, Rule.parse("B3678/S34678"), "dead"),
    ],
    ids=str,
)
def test_an_orphan_has_no_parent_and_lives(universe):
    orphan = find_orphan(universe, lives=10).colony
    assert not has_parent(orphan)
    assert later(universe, orphan.board, 10).any()


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S2H"])
def test_a_new_garden_of_eden_has_no_parent_on_the_plane(rule):
    universe = Universe(20, 20, Rule.parse(rule), "dead")
    assert not has_parent(find_orphan(universe, open_edges=True).colony, open_edges=True)


def test_the_seed_repeats_and_varies_the_orphan():
    boards = [find_orphan(Universe(6, 6), seed=seed).colony.board for seed in (1, 1, 2)]
    assert np.array_equal(boards[0], boards[1])
    assert not np.array_equal(boards[0], boards[2])


@pytest.mark.parametrize(
    ("universe", "options"),
    [
        (Universe(4, 4, edges="dead"), {"open_edges": True}),
        (Universe(rule=Rule.parse("B/S012345678")), {}),
        (Universe(rule=Rule.parse("B012345678/S")), {}),
        (Universe(rule=Rule.parse("B1357/S1357"), edges="dead"), {"open_edges": True}),
        (Universe(10, 10, Rule.parse("B/S")), {"lives": 1}),
        (Universe(1, 30, edges="dead"), {"lives": 15}),
    ],
    ids=str,
)
def test_it_is_proved_when_there_is_no_orphan(universe, options):
    assert find_orphan(universe, **options) == Impossible()


def test_a_rare_survivor_is_found_by_the_solver():
    assert isinstance(find_orphan(Universe(1, 30, edges="dead"), lives=14), Found)


def test_a_box_too_small_to_hit_on_an_orphan_is_undecided():
    outcome = find_orphan(Universe(8, 8, edges="dead"), open_edges=True, time_limit=0.2)
    assert isinstance(outcome, Undecided)


def test_counting_stops_at_25_cells():
    with pytest.raises(LimitError, match=r"26 cells.*limit of 25"):
        count_orphans(Universe(2, 13))


def test_there_is_no_generation_before_0():
    with pytest.raises(InputError, match="not -1"):
        find_orphan(Universe(), lives=-1)
