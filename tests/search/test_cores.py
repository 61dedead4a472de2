"""The same seed gives the same board, on any number of cores and whichever process is quicker."""

import time

import numpy as np
import pytest

from sheetlife import workers
from sheetlife.life import Colony, Universe
from sheetlife.patterns import place
from sheetlife.search import Undecided, effort, find_predecessor
from sheetlife.search.effort import Effort
from sheetlife.search.finding.chains import chains
from sheetlife.search.finding.repairing import Repairer
from sheetlife.search.problem import Problem
from sheetlife.workers import mapping
from tests.support.boards import soup


@pytest.fixture
def started(monkeypatch):
    """The workers of a search on three cores. This process dawdles until they have had a task."""
    monkeypatch.setenv("SHEETLIFE_CORES", "3")
    everyone, outcome = [], mapping._outcome

    class Watched(workers.Worker):
        def __init__(self):
            super().__init__()
            self.calls = 0
            everyone.append(self)

        def call(self, *arguments):
            self.calls += 1
            return super().call(*arguments)

    def dawdling(*arguments):
        deadline = time.monotonic() + 60
        while everyone and all(worker.calls < 2 for worker in everyone):
            assert time.monotonic() < deadline
            time.sleep(0.01)
        return outcome(*arguments)

    monkeypatch.setattr(mapping, "Worker", Watched)
    monkeypatch.setattr(mapping, "_outcome", dawdling)
    return everyone


def repaired():
    universe = Universe(30, 60)
    parent = soup(universe, 0).board
    problem = Problem.of(Colony(universe, universe.step(parent)))
    spoilt = parent.copy()
    spoilt[15, ::20] ^= True
    with Repairer(problem, Effort()) as repairer:
        board = repairer.repaired(spoilt, 0, np.random.default_rng(0))
    assert problem.mistakes(board).sum() < problem.mistakes(spoilt).sum()
    return board


def chained():
    problem = Problem.of(place("text:HI", rows=16, cols=20), steps=2)
    way = chains(problem, np.random.default_rng(0), Effort())
    boards = [next(way) for _ in range(3)]
    way.close()
    assert not any(problem.mistakes(board).any() for board in boards)
    return boards


@pytest.mark.parametrize("search", [repaired, chained])
def test_workers_change_nothing_in_the_answer(search, started, monkeypatch):
    shared = search()
    assert any(worker.calls > 1 for worker in started)
    assert all(worker._process.poll() is not None for worker in started)
    monkeypatch.setenv("SHEETLIFE_CORES", "1")
    assert np.array_equal(search(), shared)


def test_the_time_limit_ends_the_workers_too(started, monkeypatch):
    monkeypatch.setattr(effort, "monotonic", lambda: 100 * bool(started))
    monkeypatch.setattr("sheetlife.search.finding.chains._parent", lambda *_: None)
    monkeypatch.setattr("sheetlife.search.finding.strategy._BUDGET", 20)
    assert isinstance(find_predecessor(place("text:HI"), steps=40), Undecided)
    assert started and all(worker._process.poll() is not None for worker in started)
