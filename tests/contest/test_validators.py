"""The package's validators, which need only Python, judge as `olympiad --verify` does."""

import subprocess
import sys
from itertools import product

import numpy as np
import pytest

from sheetlife import Colony, Universe, judge_olympiad, solve_olympiad
from sheetlife.contest.programs import program
from tests.support.boards import soup
from tests.support.brute_force import all_boards
from tests.support.effort import IS_EXHAUSTIVE

VALIDATOR = {}
exec(program("output_validator"), VALIDATOR)


def assert_they_agree(task, jury, answer):
    accepted = judge_olympiad(task, answer).accepted
    assert (VALIDATOR["fault"](task, jury, answer) is None) == accepted, (task, answer)
    return accepted


def assert_they_agree_on(colony, steps, jury_s_orphan):
    """As an orphan, as the answer to its child, and as a task that is said to be impossible."""
    (rows, cols), board = colony.board.shape, str(colony)
    child, jury = (
        str(Colony(colony.universe, colony.universe.step(colony.board))),
        solve_olympiad(board),
    )
    assert assert_they_agree(child, board, board)
    assert assert_they_agree(board, jury, jury)
    assert_they_agree(board, jury, board)
    assert_they_agree(board, jury, "NOT POSSIBLE")
    return assert_they_agree(f"{rows} {cols} {steps}", jury_s_orphan, board)


@pytest.mark.parametrize(("rows", "cols"), list(product([2, 3], [2, 3, 4])))
def test_they_agree_on_small_boards(rows, cols):
    """On all of them in the exhaustive run, and else on some forty of each size."""
    universe, boards = Universe(rows, cols, edges="dead"), all_boards((rows, cols))
    orphan = solve_olympiad(f"{rows} {cols} 10")
    boards = boards if IS_EXHAUSTIVE else boards[:: len(boards) // 40 | 1]
    verdicts = {
        assert_they_agree_on(Colony(universe, board), number % 5, orphan)
        for number, board in enumerate(boards)
    }
    assert verdicts == {False, True}


@pytest.mark.parametrize("seed", range(60 if IS_EXHAUSTIVE else 6))
def test_they_agree_on_larger_boards(seed):
    rows, cols, steps = np.random.default_rng(seed).integers(4, 11 if IS_EXHAUSTIVE else 9, 3)
    colony = soup(Universe(rows, cols, edges="dead"), seed, 0.55)
    assert_they_agree_on(colony, steps, solve_olympiad(f"{rows} {cols} {steps}"))


@pytest.mark.parametrize(
    "answer",
    ["", "**\n*", "**\r\n**\r\n", " * *\n\n**", "not  possible", "**\n**\n..", "**\n*x", "11\n11"],
)
def test_they_agree_on_answers_as_people_print_them(answer):
    assert_they_agree("**\n**\n", "**\n**\n", answer)


def exit_code(tmp_path, name, stdin, *arguments):
    """In a Python that has nothing but its standard library."""
    (path := tmp_path / f"{name}.py").write_text(program(name), "utf-8")
    command = [sys.executable, "-I", "-S", path, *arguments]
    return subprocess.run(command, input=stdin, cwd=tmp_path).returncode


@pytest.mark.parametrize(
    ("answer", "code"), [(b"**\n*.\n", 42), (b"*.\n..\n", 43), (b"\xff\0", 43)]
)
def test_the_output_validator_speaks_the_judges_protocol(tmp_path, answer, code):
    for name in "task", "jury":
        (tmp_path / name).write_text("**\n**\n")
    assert exit_code(tmp_path, "output_validator", answer, "task", "jury", ".") == code
    assert (tmp_path / "judgemessage.txt").read_text()


@pytest.mark.parametrize(
    ("task", "code"),
    [(b"*.\n.*\n", 42), (b"10 2 0\n", 42), (b"11 2 0\n", 43), (b"*.\n.**\n", 43), (b"*.\n.*", 43)],
)
def test_the_input_validator_is_strict(tmp_path, task, code):
    assert exit_code(tmp_path, "input_validator", task) == code
