"""The clock, chance, and the bound on effort."""

from datetime import datetime

import numpy as np
import pytest

from sheetlife.formula.addresses import Cell
from sheetlife.formula.book import Iteration
from sheetlife.formula.effort import EffortError, limited_effort
from sheetlife.formula.surroundings import Surroundings
from tests.support.computing import at, calculation, changes


def living(cells, seed=1, **settings):
    surroundings = Surroundings(now=datetime(2026, 1, 31, 9), seed=seed)
    return calculation(cells, **settings).in_surroundings(surroundings)


def test_the_clock_is_the_given_one():
    assert at(living({"A1": "=TODAY()", "B1": "=NOW()"}), "A1:B1") == [[46053, 46053.375]]
    assert at(living({"A1": "=TODAY()"}, dates_from_1904=True), "A1") == 46053 - 1462


def test_a_cell_that_reads_the_clock_follows_its_other_inputs():
    book = living({"A1": 40000, "A2": 100, "A3": "=IF(TODAY()>A1,A2*2,A2)"})
    assert at(book, "A3") == 200
    assert at(book.changed(changes({"A2": 5000})), "A3") == 10000


def test_a_cell_draws_by_the_seed_alone_whatever_is_computed_with_it():
    alone = at(living({"A7": "=RAND()"}), "A7")
    assert at(living({"A1:C9": "=RAND()"}), "A7") == alone
    assert at(living({"A7": "=RAND()"}, seed=2), "A7") != alone


@pytest.mark.parametrize(
    ("formula", "is_zero"),
    [
        ("=RAND()-RAND()", False),
        ("=(1+RAND())-(1+RAND())", False),
        ("=LET(x,RAND(),x-x)", True),
        ("=LET(a,MAKEARRAY(2,1,LAMBDA(r,c,RAND())),MAX(a)-MIN(a))", False),
        ("=MAX(RANDARRAY(2))-MAX(RANDARRAY(2))", False),
    ],
)
def test_each_call_draws_anew(formula, is_zero):
    assert (at(living({"A1": formula}), "A1") == 0) == is_zero


def test_dice_are_fair_and_do_not_follow_their_neighbours():
    dice = np.array(at(living({"A1:J600": "=RANDBETWEEN(1,6)"}), "A1:J600"), int)
    assert np.abs(np.bincount(dice.ravel(), minlength=7) - [0, *[1000] * 6]).max() < 100
    assert abs((dice[1:] == dice[:-1]).mean() - 1 / 6) < 0.02


def test_each_step_of_an_iteration_draws_anew():
    cells = {"A1": "=A1+RAND()"}
    once, twice = (at(living(cells, iteration=Iteration(n, 0)), "A1") for n in (1, 2))
    assert once < twice != 2 * once


def test_without_a_seed_what_depends_on_chance_has_no_value():
    book = calculation({"A1": "=RAND()", "A2": "=A1+1"}).in_surroundings(Surroundings())
    assert book.failure("s", Cell(2, 1)).obstacle.kind == "random"


def test_a_bound_on_effort_stops_a_calculation_and_leaves_it_usable():
    book = calculation({"A1": 1, "A2:A500": "=A1+1", "B1": "=SUM(SEQUENCE(1000,1000))"})
    with pytest.raises(EffortError), limited_effort(100_000):
        at(book, "A500")
    with pytest.raises(EffortError), limited_effort(10**9, largest_array=1000):
        at(book, "B1")
    assert at(book, "A500") == 500
