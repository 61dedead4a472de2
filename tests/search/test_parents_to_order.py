"""Predecessors with open cells, given cells or a symmetry, and on the plane."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from sheetlife import (
    Colony,
    Impossible,
    PlaneColony,
    Sketch,
    find_predecessor,
    place,
)
from tests.support import plane
from tests.support.boards import universes
from tests.support.brute_force import all_boards, numbers


@pytest.fixture(autouse=True)
def one_core(monkeypatch):
    monkeypatch.setenv("SHEETLIFE_CORES", "1")


@st.composite
def sketches(draw, universe, marks):
    cells = draw(arrays("U1", universe.shape, elements=st.sampled_from(marks), fill=st.nothing()))
    return Sketch(Colony(universe, cells == "*"), cells == "?")


def fits(boards, sketch):
    return ((boards == sketch.colony.board) | sketch.unknown).all(axis=(1, 2))


@settings(max_examples=40)
@given(st.data(), universes(3).filter(lambda it: it.rows * it.cols <= 9))
def test_all_the_answers_are_those_of_brute_force(data, universe):
    target, known = data.draw(sketches(universe, "*.?")), data.draw(sketches(universe, "???*."))
    boards = all_boards(universe.shape)
    truth = boards[fits(universe.step(boards), target) & fits(boards, known)]
    outcome = find_predecessor(target, given=known, answers=len(truth) + 1, time_limit=None)
    if not len(truth):
        assert isinstance(outcome, Impossible)
        return
    found = [int(numbers(colony.board)) for colony in outcome.colonies]
    assert outcome.no_more and sorted(found) == numbers(truth).tolist()


@pytest.mark.parametrize(
    ("symmetry", "turned"), [("mirror", np.fliplr), ("C4", np.rot90), ("diagonal", np.transpose)]
)
def test_all_the_symmetric_parents_are_found(symmetry, turned):
    target = place("block", rows=4, cols=4, edges="dead")
    boards = all_boards((4, 4))
    parents = boards[fits(target.universe.step(boards), Sketch(target))]
    truth = {int(numbers(board)) for board in parents if (turned(board) == board).all()}
    found = find_predecessor(target, symmetry=symmetry, answers=500)
    assert {int(numbers(colony.board)) for colony in found.colonies} == truth


@pytest.mark.parametrize(("name", "steps"), [("glider", 1), ("text:I", 2), ("rocket", 1)])
def test_on_the_plane_nothing_else_is_left(name, steps):
    target = place(name, fit=True, edges="dead")
    for parent in find_predecessor(target, steps=steps, on_plane=True, answers=3).colonies:
        last = plane.history(plane.cells_of(PlaneColony.of(parent)), target.rule, steps + 1)[-1]
        assert plane.shape(last) == plane.shape(plane.cells_of(PlaneColony.of(target)))


def test_different_seeds_give_different_parents():
    target = place("beehive", rows=8, cols=8)
    assert len({str(find_predecessor(target, seed=seed).colony) for seed in range(6)}) > 3


def test_a_printed_patch_can_be_read_back_and_is_still_impossible(cli):
    Path("orphan.txt").write_text("*****\n*.*.*\n*****\n*.*.*\n*****\n")
    words = ["--fit", "--edges", "dead", "--json"]
    patch = json.loads(cli("predecessor", "orphan.txt", *words).stdout)["patch"]
    assert "?" in "".join(patch["picture"])
    Path("patch.txt").write_text("\n".join(patch["picture"]))
    assert cli("predecessor", "patch.txt", *words).exit_code == 1
