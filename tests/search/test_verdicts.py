"""The search beside brute force. With SHEETLIFE_EXHAUSTIVE=1 no board is passed over."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pysat.formula import IDPool
from pysat.solvers import Minisat22

from sheetlife.life import Colony, Rule, Universe
from sheetlife.search import Found, Impossible, count_orphans, count_predecessors, find_predecessor
from sheetlife.search.effort import Effort
from sheetlife.search.problem import Problem
from sheetlife.search.solver.clauses import TRUE, gate
from sheetlife.search.window import Window, site_gates
from tests.support.boards import colonies, naive_step, picture
from tests.support.brute_force import all_boards, later, numbers, open_parent_counts, parent_counts
from tests.support.effort import IS_EXHAUSTIVE

RULES = [Rule.parse(rule) for rule in ("B3/S23", "B36/S125", "B03/S148", "B2/S2H")]
EDGES = ["dead", "torus"]
BOARDS_A_SIZE = 4096 if IS_EXHAUSTIVE else 8


def up_to_3_by_4(rule, edges):
    for rows, cols in product(range(1, 4), range(1, 5)):
        if edges == "torus" and rows % rule.grid.period:
            rows, cols = (4, cols) if rows == 3 and cols < 4 else (0, 0)
        if rows:
            yield Universe(rows, cols, rule, edges)


@pytest.mark.parametrize("edges", EDGES)
@pytest.mark.parametrize("rule", RULES, ids=str)
def test_the_formula_decides_every_board_up_to_3_by_4_as_brute_force_does(rule, edges):
    for universe in up_to_3_by_4(rule, edges):
        problem, pool = Problem.of(Colony(universe, universe.empty())), IDPool(start_from=TRUE + 1)
        results = np.array([pool.id((1, cell)) for cell in problem.sites])
        with Minisat22(bootstrap_with=[[TRUE]]) as minisat:
            for site in problem.sites:
                (literals,) = site_gates(problem, site, lambda *place, pool=pool: pool.id(place))
                minisat.append_formula(gate(universe.rule, *literals))
            boards = all_boards(universe.shape).reshape(-1, len(results))
            verdicts = list(map(minisat.solve, np.where(boards, results, -results).tolist()))
        assert verdicts == (parent_counts(universe) > 0).tolist()


@pytest.mark.parametrize("edges", EDGES)
@pytest.mark.parametrize("rule", RULES, ids=str)
def test_the_whole_search_decides_boards_up_to_3_by_4_as_brute_force_does(rule, edges):
    for universe in up_to_3_by_4(rule, edges):
        boards, counts = all_boards(universe.shape), parent_counts(universe)
        for number in np.random.default_rng(0).permutation(len(boards))[:BOARDS_A_SIZE]:
            outcome = find_predecessor(Colony(universe, boards[number]))
            assert isinstance(outcome, Found if counts[number] else Impossible)
            if counts[number]:
                assert np.array_equal(naive_step(universe, outcome.colony.board), boards[number])


def small_targets():
    """Half of them are stepped first, so that both verdicts are common."""
    small = colonies(largest=4).filter(lambda colony: colony.board.size <= 12)
    return st.builds(
        lambda colony, steps: Colony(colony.universe, later(colony.universe, colony.board, steps)),
        small,
        st.integers(0, 3),
    )


@given(small_targets(), st.integers(1, 3))
def test_verdict_count_minimum_and_patch_equal_brute_force_under_any_rule(target, steps):
    boards = all_boards(target.universe.shape)
    results = later(target.universe, boards, steps)
    parents = boards[numbers(results) == numbers(target.board)]
    assert count_predecessors(target, steps=steps) == len(parents)
    outcome = find_predecessor(target, steps=steps, smallest=True)
    if len(parents):
        assert outcome.minimal
        assert outcome.colony.population == parents.sum(axis=(1, 2)).min()
        assert numbers(outcome.colony.board) in numbers(parents)
    else:
        patch = outcome.patch.cells
        assert not (results[:, patch] == target.board[patch]).all(axis=1).any()


def test_a_childless_parent_does_not_make_two_steps_impossible():
    universe = Universe(3, 4, edges="dead")
    boards = all_boards(universe.shape)
    children_of_orphans = set(numbers(universe.step(boards[parent_counts(universe) == 0])))
    risky = [number for number in sorted(children_of_orphans) if parent_counts(universe, 2)[number]]
    assert len(risky) > 100
    for number in risky[::10]:
        assert isinstance(find_predecessor(Colony(universe, boards[number]), steps=2), Found)


def test_the_board_that_the_published_solution_gets_wrong_has_a_predecessor():
    target = Colony(Universe(3, 3, edges="dead"), picture("*** ... ..."))
    assert isinstance(find_predecessor(target), Found)


@pytest.mark.parametrize("shape", [(1, 3), (2, 2), (3, 1)])
@pytest.mark.parametrize("rule", ["B3/S23", "B8/S", "B1/S0", "B0/S8", "B6/S0H", "B2/S2H"])
def test_open_edges_equal_brute_force(rule, shape):
    universe = Universe(*shape, Rule.parse(rule), "dead")
    counts = open_parent_counts(universe)
    assert count_orphans(universe, open_edges=True) == np.count_nonzero(counts == 0)
    for board, count in zip(all_boards(shape), counts, strict=True):
        target = Colony(universe, board)
        assert count_predecessors(target, open_edges=True) == count
        assert isinstance(find_predecessor(target, open_edges=True), Found if count else Impossible)


@pytest.mark.parametrize("shape", [(2, 4), (3, 3)])
@pytest.mark.parametrize("rule", ["B8/S0", "B8/S1", "B5/S0H"])
def test_the_open_enumeration_and_the_solver_agree_on_which_orphans_live(rule, shape):
    universe = Universe(*shape, Rule.parse(rule), "dead")
    problem = Problem.of(Colony(universe, universe.empty()), open_edges=True)
    window = Window(problem, Effort(), fixed_target=False)
    window.add(problem.sites)
    boards = all_boards(shape)
    demands = (zip(problem.sites, board.flat, strict=True) for board in boards)
    reached = [window.solver.solve(window.state(1, *cell) for cell in each) for each in demands]
    expected = np.count_nonzero(universe.step(boards).any(axis=(1, 2)) & ~np.array(reached))
    assert count_orphans(universe, open_edges=True, lives=1) == expected > 0
