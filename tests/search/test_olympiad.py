from itertools import product

import pytest

from sheetlife.errors import InputError
from sheetlife.life import Colony, Universe
from sheetlife.search import judge_olympiad, solve_olympiad
from tests.support.boards import naive_step, picture, soup
from tests.support.brute_force import all_boards, parent_counts
from tests.support.effort import IS_EXHAUSTIVE
from tests.support.plain_formula import has_parent

BLINKER = "...\n***\n...\n"
ORPHAN = "*.\n**\n"


def test_every_3_by_3_board_gets_the_right_answer():
    universe = Universe(3, 3, edges="dead")
    for board, parents in zip(all_boards((3, 3)), parent_counts(universe), strict=True):
        answer = solve_olympiad(str(Colony(universe, board)))
        if parents:
            assert (naive_step(universe, picture(answer)) == board).all()
        else:
            assert answer == "NOT POSSIBLE\n"


def test_boards_of_the_largest_size_get_the_right_answer():
    universe, impossible = Universe(15, 15, edges="dead"), 0
    seeds = range(200 if IS_EXHAUSTIVE else 50)
    for seed in seeds:
        board = soup(universe, seed, density=0.1 + seed % 7 / 10).board
        target = universe.step(board) if seed % 2 else board
        answer = solve_olympiad(str(Colony(universe, target)))
        if answer == "NOT POSSIBLE\n":
            impossible += 1
            assert seed % 2 == 0 and not has_parent(target)
        else:
            assert (naive_step(universe, picture(answer)) == target).all()
    assert impossible > len(seeds) / 10


def test_all_81_sizes_have_an_orphan_that_lives_ten_steps():
    for rows, cols in product(range(2, 11), repeat=2):
        board = picture(solve_olympiad(f"{rows} {cols} 10"))
        assert board.shape == (rows, cols)
        assert not has_parent(board)
        for _ in range(10):
            board = naive_step(Universe(rows, cols, edges="dead"), board)
        assert board.any()


@pytest.mark.parametrize(
    "task", ["...\r\n***\r\n...", "\n ...  \n***\n\n...\n\n", ". . .\n* * *\n.\t.\t.", "…\n***\n…"]
)
def test_a_board_is_read_however_it_is_spaced(task):
    assert solve_olympiad(task) == solve_olympiad(BLINKER)


@pytest.mark.parametrize("task", ["2\n2\n10\n", " 2\t2  10 ", "2, 2, 10", "02 02 10"])
def test_three_numbers_are_read_however_they_are_spaced(task):
    assert solve_olympiad(task) == solve_olympiad("2 2 10")


def test_a_byte_order_mark_spoils_neither_a_task_nor_an_answer():
    assert judge_olympiad("\ufeff2 2 10", f"\ufeff{ORPHAN}").accepted


@pytest.mark.parametrize(("task", "answer"), [(b"2 2 10", ORPHAN), ("2 2 10", None)])
def test_a_task_and_an_answer_have_to_be_text(task, answer):
    with pytest.raises(InputError, match=r"^(task|answer) must be a str"):
        judge_olympiad(task, answer)


@pytest.mark.parametrize(
    ("task", "words"),
    [
        (" \n", "the file is empty"),
        ("..\n*o\n", "line 2: .* no 'o'"),
        ("...\n\n**\n", "line 3: the row has 2 cells, but the first has 3"),
        ("***\n", "rows is 1, but the task allows 2 to 15"),
        (("." * 16 + "\n") * 2, "columns is 16"),
        ("2 2", "three whole numbers"),
        ("2 2 1.5", "three whole numbers"),
        ("11 2 1", "M is 11, but the task allows 2 to 10"),
        ("2 2 -1", "L is -1"),
    ],
)
def test_a_bad_task_is_refused_with_the_cause(task, words):
    with pytest.raises(InputError, match=f"^LIFE.IN: .*{words}"):
        solve_olympiad(task)


@pytest.mark.parametrize(
    ("task", "answer", "accepted", "words"),
    [
        (BLINKER, ".*.\n.*.\n.*.", True, "next generation is the given"),
        (BLINKER, BLINKER, False, "row 1, column 2 should be dead"),
        (BLINKER, "NOT POSSIBLE", False, "this board will do"),
        (BLINKER, ORPHAN, False, "2×2, but should be 3×3"),
        (BLINKER, "", False, "empty"),
        (BLINKER, "010\n010\n010", False, "neither a board nor"),
        (ORPHAN, "not  possible\n", True, "proved"),
        ("2 2 10", ORPHAN, True, "alive in generation 9"),
        ("2 2 10", "**\n**", False, "has a predecessor"),
        ("2 2 10", "NOT POSSIBLE", False, "will do"),
        ("2 2 1", "*.\n..", True, "alive in generation 0"),
        ("2 2 2", "*.\n..", False, "nothing is alive in generation 1"),
        ("2 2 0", "..\n..", False, "nothing is alive in generation 0"),
    ],
)
def test_the_judge_accepts_every_right_answer_and_no_other(task, answer, accepted, words):
    judgement = judge_olympiad(task, answer)
    assert judgement.accepted is accepted
    assert words in judgement.reason
