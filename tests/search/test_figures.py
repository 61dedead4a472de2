"""The search for a figure finds what trying every board finds, and nothing else."""

import json
from itertools import combinations, product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetlife import (
    Found,
    Impossible,
    PlaneColony,
    Rule,
    Undecided,
    Universe,
    place,
    search_figure,
    sketch,
)
from sheetlife.errors import InputError
from tests.support import plane
from tests.support.brute_force import all_boards
from tests.support.effort import IS_EXHAUSTIVE


@pytest.fixture(autouse=True)
def one_core(monkeypatch):
    monkeypatch.setenv("SHEETLIFE_CORES", "1")


def cells_on(board, rule):
    shear = plane.ways(rule) is plane.HEXAGONAL
    return frozenset(
        (row, col + shear * (row + 1) // 2) for row, col in np.argwhere(board).tolist()
    )


def identity(phases, rule):
    """The same for an object in any phase, place or turn."""
    return frozenset().union(*(plane.images(phase, rule) for phase in phases))


def is_one_object(phases, rule):
    """No part of it goes its own way, without the rest and without ever touching it."""
    first, near = phases[0], [(0, 0), *plane.ways(rule)]
    for size in range(1, len(first) // 2 + 1):
        for part in map(frozenset, combinations(first, size)):
            if any(plane.moved(part, *way) & (first - part) for way in near):
                continue
            one, other = (plane.history(cells, rule, len(phases)) for cells in (part, first - part))
            if all(
                a | b == whole for a, b, whole in zip(one, other, phases, strict=True)
            ) and not any(
                plane.moved(one[time], *way) & other[then]
                for time in range(len(phases))
                for then in range(max(time - 1, 0), min(time + 2, len(phases)))
                for way in near
            ):
                return False
    return True


def figures_by_brute_force(rule, rows, cols, period, move):
    """Boards are first sifted all at once, and the few that are left are then played one by one."""
    universe = Universe(rows + 8, cols + 8, rule, "dead")
    starts = boards = np.pad(all_boards((rows, cols))[1:], [(0, 0), (4, 4), (4, 4)])
    box = np.pad(np.ones((rows, cols), bool), 4)
    for _ in range(period - 1):
        boards = universe.step(boards)
        is_inside = ~(boards & ~box).any(axis=(1, 2))
        starts, boards = starts[is_inside], boards[is_inside]
    starts = starts[universe.step(boards).sum(axis=(1, 2)) == starts.sum(axis=(1, 2))]
    found = set()
    for board in starts:
        phases = plane.history(cells_on(board, rule), rule, period + 1)
        if (
            phases[-1] == plane.moved(phases[0], *move)
            and len({*map(plane.shape, phases)}) == period
            and is_one_object(phases, rule)
        ):
            found.add(identity(phases, rule))
    return found


def identities(found, period):
    return [
        identity(plane.history(cells_on(each.board, each.rule), each.rule, period), each.rule)
        for each in found.colonies
    ]


BOXES = [(4, 4), (3, 6), (2, 8), (5, 4)] if IS_EXHAUSTIVE else [(3, 4)]
STANDING = [
    (rule, *box, period, (0, 0))
    for rule in ["B3/S23", "B36/S125", "B2/S", "B3/S012", "B2/S2H", "B2/S34H", "B24/S35H"]
    for box in BOXES
    for period in (1, 2, 3, 4)
]
FLYING = [
    ("B3/S23", 4, 4, 4, (1, 1)),
    ("B3/S23", 3, 4, 4, (1, 1)),
    ("B3/S23", 4, 4, 2, (0, 1)),
    ("B2/S", 4, 4, 1, (0, 1)),
    ("B2/S", 4, 3, 2, (-2, 0)),
    ("B2/S2H", 4, 4, 2, (0, 1)),
]


@pytest.mark.parametrize(("rule", "rows", "cols", "period", "move"), [*STANDING, *FLYING])
def test_all_the_answers_are_those_of_brute_force(rule, rows, cols, period, move):
    truth = figures_by_brute_force(Rule.parse(rule), rows, cols, period, move)
    asked = {"rows": rows, "cols": cols, "rule": rule, "move": move, "time_limit": None}
    outcome = search_figure(period, answers=len(truth) + 1, **asked)
    if not truth:
        assert isinstance(outcome, Impossible)
        return
    assert outcome.no_more and len(outcome.colonies) == len(truth)
    assert set(identities(outcome, period)) == truth


@pytest.mark.parametrize("period", [2, 3, 4, 5, 6, 8])
def test_an_oscillator_of_life_needs_its_whole_period(period):
    found = search_figure(period, rows=12, cols=12)
    [cells] = (cells_on(each.board, each.rule) for each in found.colonies)
    phases = plane.history(cells, found.colony.rule, period + 1)
    assert phases[-1] == cells and len(set(phases)) == period == found.objects[0].period
    assert all(0 <= row < 12 and 0 <= col < 12 for phase in phases for row, col in phase)


@pytest.mark.parametrize(
    ("rule", "period", "move", "code"),
    [
        ("Life", 4, (-1, 1), "xq4_153"),
        ("hex", 3, (2, 0), "xq3_30ba"),
        ("hex", 3, (1, 1.5), "xq3_30ba"),
    ],
)
def test_a_box_is_grown_for_a_ship(rule, period, move, code):
    found = search_figure(period, move=move, rule=rule)
    assert found.objects[0].code == code and found.objects[0].name
    start = cells_on(found.colony.board, found.colony.rule)
    down, right = np.subtract(
        min(plane.history(start, found.colony.rule, period + 1)[-1]), min(start)
    )
    assert (down, right - (rule == "hex") * down / 2) == move


def test_the_smallest_come_in_order_and_are_proved():
    found = search_figure(1, rows=5, cols=5, smallest=True, answers=3)
    assert found.minimal and [each.population for each in found.colonies] == [4, 4, 5]


def test_a_symmetry_is_kept_about_any_centre():
    found = search_figure(1, rows=5, cols=4, symmetry="D8", answers=9)
    assert found.no_more and {tally.name for tally in found.objects} == {"block", "tub", "pond"}


def test_given_cells_are_kept(tmp_path):
    (tmp_path / "given.txt").write_text("**??\n*.??\n????\n????\n")
    found = search_figure(1, given=sketch(str(tmp_path / "given.txt"), fit=True), answers=20)
    assert found.no_more and {"boat", "ship"} <= {tally.name for tally in found.objects}
    assert all(each.board[:2, :2].tolist() == [[1, 1], [1, 0]] for each in found.colonies)


@pytest.mark.parametrize(
    ("rule", "period", "move"),
    [("B2/S", 2, (0, 3)), ("B3/S23", 1, (0, 1)), ("B3/S23", 2, (1, -1)), ("B2/S2H", 1, (0, 1))],
)
def test_a_ship_past_its_rule_s_speed_limit_is_impossible_in_any_box(rule, period, move):
    assert isinstance(search_figure(period, move=move, rule=rule), Impossible)


@given(st.sets(st.integers(1, 6), min_size=1), st.sampled_from(["", "H"]), st.integers(1, 6))
def test_no_colony_gets_as_far_as_a_move_that_is_too_fast(births, suffix, generations):
    """A solid block that never dies is the fastest of all that lie within it."""
    counts = "".join(map(str, range(7 if suffix else 9)))
    rule = Rule.parse(f"B{counts[min(births) :]}/S{counts}{suffix}")
    block = frozenset(product(range(20), repeat=2))
    reached = plane.history(block, rule, generations + 1)[-1]
    for move in product(range(-7, 8), repeat=2):
        assert not (rule.is_too_fast(move, generations) and plane.moved(block, *move) <= reached)


def test_lack_of_time_proves_nothing():
    assert isinstance(search_figure(19, rows=12, cols=12, time_limit=0.05), Undecided)


def test_the_answers_are_the_same_on_any_number_of_cores(monkeypatch):
    alone = search_figure(3, rows=10, cols=10, answers=2, seed=5)
    monkeypatch.setenv("SHEETLIFE_CORES", "2")
    assert isinstance(alone, Found)
    assert search_figure(3, rows=10, cols=10, answers=2, seed=5).colonies == alone.colonies


@pytest.mark.parametrize(
    "options",
    [{"rule": "B03/S2"}, {"move": (1, 0.5)}, {"move": (1, 1), "rule": "hex"}, {"rows": 999}],
)
def test_a_bad_question_is_refused(options):
    with pytest.raises(InputError):
        search_figure(4, **options)


def test_the_command_lists_and_saves_every_answer(cli):
    words = ["find", "--period", 1, "--rows", 3, "--cols", 3, "--answers", 9]
    said = json.loads(cli(*words, "--json", "-o", "a.rle").stdout)
    assert said["board"] == said["boards"][0] and said["no_more"]
    assert {each["name"] for each in said["objects"]} == {"block", "tub", "boat", "ship"}
    assert {path.name for path in Path().iterdir()} == {"a.rle", "a-2.rle", "a-3.rle", "a-4.rle"}
    assert cli("find", "--period", 3, "--rows", 3, "--cols", 3).exit_code == 1


def test_a_ship_s_workbook_has_room_for_its_flight(cli):
    assert cli("find", "--period", 4, "--move", "1,1", "-o", "ship.xlsx").exit_code == 0
    first, last = (PlaneColony.of(place(f"ship.xlsx#{sheet}")) for sheet in ("00i", "16i"))
    assert plane.cells_of(last) == plane.moved(plane.cells_of(first), 4, 4)
