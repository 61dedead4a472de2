import threading
from itertools import islice

import numpy as np
import pytest
from pysat.formula import CNF
from pysat.solvers import Minisat22

from sheetlife.errors import InputError, LimitError
from sheetlife.life import Colony, Rule, Universe
from sheetlife.patterns import place
from sheetlife.search import (
    Impossible,
    Patch,
    SearchInterrupted,
    Undecided,
    count_predecessors,
    effort,
    find_predecessor,
    write_dimacs,
)
from sheetlife.search.effort import Effort
from sheetlife.search.guessing import guess, scattered
from sheetlife.search.problem import Problem
from sheetlife.search.solver import Solver, cadical
from tests.support.boards import picture, soup
from tests.support.brute_force import all_boards, later, parent_counts

GARDENS = [
    "banks1971_33x9",
    "beluchenko2009_flower_11x11",
    "eker2016_45x5",
    "eker2017_11x9",
    "flammenkamp1991_14x14",
    "flammenkamp2004_12x11",
    "flammenkamp2004_13x12",
]


def aged_soup(universe, generation, seed=0):
    return Colony(universe, later(universe, soup(universe, seed).board, generation))


def leads_to(found, target, steps=1):
    (down, right), (rows, cols) = found.margin, target.universe.shape
    result = later(found.colony.universe, found.colony.board, steps)
    return np.array_equal(result[down : down + rows, right : right + cols], target.board)


@pytest.fixture
def ticking_clock(monkeypatch):
    """A clock that gains a second each time it is read."""
    monkeypatch.setattr(effort, "monotonic", iter(range(10**9)).__next__)


def test_a_word_two_steps_back_is_small_and_has_no_debris():
    word = place("text:HELLO")
    found = find_predecessor(word, steps=2)
    assert leads_to(found, word, 2)
    assert found.colony.population <= 2 * word.population
    assert not (found.colony.board & ~Problem.of(word).widened(word.board, 6)).any()


def test_a_word_goes_back_further_than_one_formula_could_take_it():
    word = place("text:HELLO")
    assert leads_to(find_predecessor(word, steps=5, time_limit=None), word, 5)


def test_a_short_ancestry_is_proved_however_many_steps_are_asked_for():
    universe = Universe(3, 4, edges="dead")
    ends_at_three = (parent_counts(universe, 2) > 0) & (parent_counts(universe, 3) == 0)
    target = Colony(universe, all_boards(universe.shape)[ends_at_three][0])
    assert isinstance(find_predecessor(target, steps=999), Impossible)


def test_an_orphan_is_impossible_however_far_back():
    orphan = Colony(Universe(2, 2, edges="dead"), picture("*. **"))
    assert find_predecessor(orphan, steps=999).patch.size == 2


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B2/S2H"])
@pytest.mark.parametrize("edges", ["torus", "dead"])
def test_a_young_soup_has_its_parent_found(rule, edges):
    target = aged_soup(Universe(28, 30, Rule.parse(rule), edges), 8)
    assert leads_to(find_predecessor(target), target)


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S2H"])
def test_belief_propagation_alone_gets_nearly_every_cell_right(rule):
    problem = Problem.of(aged_soup(Universe(30, 30, Rule.parse(rule)), 2))
    blank = problem.universe.empty()
    prior = scattered(problem.universe.grid, 0.35)
    board = guess(problem, blank, ~blank, prior, 150, np.random.default_rng(0), Effort())
    assert problem.mistakes(board).sum() < problem.mistakes(blank).sum() / 5


@pytest.mark.parametrize("name", ["glider", "pulsar"])
def test_what_repeats_itself_goes_back_any_number_of_steps(name):
    target = place(name)
    assert leads_to(find_predecessor(target, steps=101), target, 101)


def test_the_empty_board_comes_from_the_empty_board():
    found = find_predecessor(place(), steps=3, smallest=True)
    assert (found.colony.population, found.minimal) == (0, True)


@pytest.mark.parametrize(("name", "fewest"), [("block", 3), ("blinker", 3), ("glider", 5)])
def test_the_minimum_is_proved_on_a_whole_large_torus(name, fewest):
    found = find_predecessor(place(name), smallest=True)
    assert (found.colony.population, found.minimal) == (fewest, True)


def test_a_minimum_that_is_not_proved_is_not_claimed(monkeypatch):
    monkeypatch.setattr("sheetlife.search.predecessors._CONFLICTS_A_SECOND", 50)
    word = place("text:HELLO")
    found = find_predecessor(word, smallest=True)
    assert leads_to(found, word)
    assert not found.minimal and not found.cut_short


@pytest.mark.parametrize(("rule", "margin"), [("B3/S23", (3, 3)), ("B2/S2H", (4, 3))])
def test_open_edges_give_a_larger_box_that_steps_to_the_target(rule, margin):
    target = Colony(Universe(3, 3, Rule.parse(rule), "dead"), picture("*** *.* **."))
    found = find_predecessor(target, steps=3, open_edges=True)
    assert found.margin == margin
    assert leads_to(found, target, 3)


@pytest.mark.parametrize("name", GARDENS)
def test_a_published_garden_of_eden_is_proved(outside_data, monkeypatch, name):
    monkeypatch.setattr("sheetlife.search.patches._CONFLICTS", 0)
    garden = place(outside_data / "eden" / f"{name}.rle", edges="dead", fit=True)
    assert isinstance(find_predecessor(garden, open_edges=True), Impossible)


def test_the_pattern_with_no_grandparent_has_a_parent(outside_data, monkeypatch):
    monkeypatch.setattr("sheetlife.search.patches._CONFLICTS", 0)
    monkeypatch.setattr("sheetlife.search.finding.chains._DEAD_ENDS", 1)
    monkeypatch.setenv("SHEETLIFE_CORES", "1")  # a worker would only try more chains in vain
    target = place(outside_data / "eden" / "mtve2016_no_grandparent.rle", edges="dead", fit=True)
    assert leads_to(find_predecessor(target, open_edges=True), target)
    outcome = find_predecessor(target, steps=2, open_edges=True, time_limit=None)
    assert isinstance(outcome, Impossible)


def test_the_patch_points_at_the_one_impossible_corner_of_a_large_board():
    board = place("glider", edges="dead").board.copy()
    board[-8:, -8:] |= np.random.default_rng(0).random((8, 8)) < 0.6
    patch = find_predecessor(Colony(Universe(edges="dead"), board)).patch
    assert patch.size < 64
    assert not patch.cells[:-10].any() and not patch.cells[:, :-10].any()


def test_a_patch_is_drawn_in_one_piece_across_the_seam():
    colony = Colony(Universe(3, 5), picture("..... *...* ....."))
    patch = Patch(colony, picture("..... *...* *...."))
    assert (str(patch), patch.corner, patch.size) == ("**\n?.", (1, 4), 3)


def test_the_same_seed_gives_the_same_answer_whatever_the_clock_does(ticking_clock):
    word = place("text:HI")
    first, again = (find_predecessor(word, time_limit=limit) for limit in (None, 10**6))
    assert first == again
    assert first != find_predecessor(word, seed=1, time_limit=None)


def test_running_out_of_time_is_undecided_and_never_impossible(ticking_clock):
    threads = threading.active_count()
    outcome = find_predecessor(aged_soup(Universe(), 1), time_limit=500)
    assert outcome == Undecided("the time limit of 500 s ran out")
    assert threading.active_count() == threads


def test_running_out_of_time_while_tidying_keeps_the_answer(ticking_clock):
    word = place("text:HI")
    found = find_predecessor(word, smallest=True, time_limit=2000)
    assert found.cut_short and leads_to(found, word)


def test_a_formula_that_outgrows_its_limit_is_undecided(monkeypatch):
    monkeypatch.setattr(cadical, "MAX_CLAUSES", 100)
    assert "limit of 100 clauses" in find_predecessor(place("text:HI"), steps=2).reason


def test_progress_stays_within_its_total():
    reports = []
    find_predecessor(place("text:HI"), progress=lambda *report: reports.append(report))
    assert len(set(reports)) > 1
    assert all(0 <= done <= total for done, total in reports)


@pytest.mark.parametrize("stage", ["search", "tidied", "minimised"])
def test_a_wrong_board_never_leaves_the_search(monkeypatch, stage):
    """Whichever stage goes wrong, the simulator has the last word."""
    wrong = place("glider").board
    faulty = {"search": wrong, "tidied": [wrong], "minimised": [(wrong, True)]}
    monkeypatch.setattr(f"sheetlife.search.predecessors.{stage}", lambda *_, **__: faulty[stage])
    with pytest.raises(AssertionError, match="does not lead"):
        find_predecessor(place("glider"), smallest=stage == "minimised")


def test_a_missing_unsat_core_is_not_taken_for_a_proof(monkeypatch):
    target = aged_soup(Universe(12, 14), 3)
    asked = []
    monkeypatch.setattr("pysat.solvers.Cadical195.get_core", lambda _: asked.append(True))
    assert leads_to(find_predecessor(target), target)
    assert asked


def test_a_patch_is_still_a_proof_when_the_solver_gives_no_core(monkeypatch):
    monkeypatch.setattr("pysat.solvers.Cadical195.get_core", lambda _: None)
    orphan = Colony(Universe(2, 2, edges="dead"), picture("*. **"))
    patch = find_predecessor(orphan).patch.cells
    results = orphan.universe.step(all_boards((2, 2)))
    assert not (results[:, patch] == orphan.board[patch]).all(axis=1).any()


def test_an_empty_unsat_core_means_that_the_formula_itself_fails():
    solver = Solver(Effort())
    cell, other = solver.variable(), solver.variable()
    solver.add([[cell]])
    assert (solver.solve([other, -cell]), solver.unsat_core()) == (False, [-cell])
    solver.add([[-cell]])
    assert (solver.solve([other]), solver.unsat_core()) == (False, [])


def test_ctrl_c_while_minimising_carries_the_best_board(monkeypatch):
    def interrupted(*_):
        yield picture("..... .*... ..*.. ...*. ....."), False
        raise KeyboardInterrupt

    target = Colony(Universe(5, 5), picture("..... ..... ..*.. ..... ....."))
    monkeypatch.setattr("sheetlife.search.predecessors.minimised", interrupted)
    with pytest.raises(SearchInterrupted) as caught:
        find_predecessor(target, smallest=True)
    found = caught.value.found
    assert str(found.colony).split() == [".....", ".*...", "..*..", "...*.", "....."]
    assert found.cut_short and not found.minimal


def test_counts_are_exact_past_64_bits():
    barren = Universe(3, 30, Rule.parse("B/S"), "dead")
    assert count_predecessors(Colony(barren, barren.empty())) == 2**90


def test_counting_in_parts_gives_the_same_number(monkeypatch):
    target = aged_soup(Universe(4, 5), 2)
    at_once = count_predecessors(target)
    monkeypatch.setattr("sheetlife.search.counting.predecessors._MAX_FRONTS", 500)
    assert count_predecessors(target) == at_once > 0


@pytest.mark.parametrize(
    ("rule", "edges", "options"),
    [
        ("B3/S23", "torus", {}),
        ("B3/S23", "dead", {"steps": 2}),
        ("B5/S1H", "dead", {"open_edges": True}),
    ],
)
def test_another_solver_finds_just_the_predecessors_in_the_dimacs_file(
    tmp_path, rule, edges, options
):
    target = Colony(Universe(3, 3, Rule.parse(rule), edges), picture("... *** ..."))
    write_dimacs(tmp_path / "life.cnf", target, **options)
    formula = CNF(from_file=tmp_path / "life.cnf")
    assert f"p cnf {formula.nv} {len(formula.clauses)}\n" in (tmp_path / "life.cnf").read_text()
    problem = Problem.of(target, **options)
    with Minisat22(bootstrap_with=formula.clauses) as minisat:
        models = list(islice(minisat.enum_models(), 2000))
    assert len(models) == min(count_predecessors(target, **options), 2000)
    for model in models:
        board = np.array(model[1 : problem.target.size + 1]).reshape(problem.universe.shape) > 0
        assert not problem.mistakes(board).any()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: find_predecessor(place(), steps=0), LimitError, "1 to 999 steps"),
        (lambda: find_predecessor(place(rows=1001, cols=1000)), LimitError, "1,000,000"),
        (lambda: find_predecessor(place(rows=200), steps=999), LimitError, "10,000,000"),
        (lambda: find_predecessor(place(), open_edges=True), InputError, "dead edges"),
        (lambda: find_predecessor(place(), time_limit=float("nan")), InputError, "time limit"),
        (lambda: find_predecessor(place(), time_limit="60"), InputError, "time_limit must be"),
        (lambda: count_predecessors(place(), progress=None), InputError, "progress must be"),
        (lambda: write_dimacs("x.cnf", place(), progress=True), InputError, "progress must be"),
        (lambda: find_predecessor(place(), seed=-1), InputError, "seed"),
        (lambda: count_predecessors(place()), LimitError, "too wide for counting"),
        (lambda: write_dimacs("x.cnf", place(), steps=21), LimitError, "100,000"),
    ],
)
def test_what_cannot_be_searched_is_refused(call, error, words):
    with pytest.raises(error, match=words):
        call()
