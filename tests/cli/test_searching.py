"""The commands `predecessor`, `orphan` and `olympiad`."""

import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from openpyxl import Workbook, load_workbook

from sheetlife.patterns import place
from tests.support.boards import picture
from tests.support.brute_force import later

SMALL = "--rows", 12, "--cols", 20
COMMANDS = "predecessor", "orphan"
BOX = "--fit", "--edges", "dead"


@pytest.mark.parametrize("rule", ["B3/S23", "hex"])
def test_the_last_sheet_of_the_workbook_spells_the_word(cli, rule):
    result = cli("predecessor", "text:HI", *SMALL, "--rule", rule, "--steps", 2, "-o", "hi.xlsx")
    assert (result.exit_code, result.stdout) == (0, "Wrote hi.xlsx.\n")
    assert place("hi.xlsx#02i") == place("text:HI", rows=12, cols=20, rule=rule) != place("hi.xlsx")
    assert "03i" not in load_workbook("hi.xlsx", read_only=True).sheetnames


@pytest.mark.parametrize("suffix", ["ods", "rle", "cells", "csv", "txt"])
def test_a_saved_predecessor_steps_to_the_pattern(cli, suffix):
    assert cli("predecessor", "glider", *SMALL, "-o", f"parent.{suffix}").exit_code == 0
    parent = place(f"parent.{suffix}", rows=12, cols=20)
    assert np.array_equal(
        parent.universe.step(parent.board), place("glider", rows=12, cols=20).board
    )


@pytest.mark.parametrize(("name", "magic"), [("a.png", b"\x89PNG"), ("a.gif", b"GIF8")])
def test_a_predecessor_is_saved_as_a_picture(cli, name, magic):
    cli("predecessor", "glider", *SMALL, "-o", name)
    assert Path(name).read_bytes().startswith(magic)


def test_a_pipe_gets_the_bare_board_and_the_words_go_aside(cli):
    result = cli("predecessor", "block", *SMALL, "--smallest")
    assert picture(result.stdout).shape == (12, 20)
    assert "3 live cells" in result.stderr and "proved that none has fewer" in result.stderr


def test_an_open_predecessor_is_saved_with_its_margin(cli):
    result = cli("predecessor", "text:H", "--edges", "open", "--steps", 2, "-o", "h.rle", "--json")
    assert json.loads(result.stdout)["margin"] == [2, 2]
    saved = place("h.rle")
    box = later(saved.universe, saved.board, 2)[2:-2, 2:-2]
    assert np.array_equal(box, place("text:H", fit=True).board)


def test_an_orphan_exits_with_1_shows_a_patch_and_writes_nothing(cli):
    result = cli("predecessor", "-", *BOX, "-o", "no.txt", stdin="*.\n**\n")
    assert result.exit_code == 1
    assert result.stdout.startswith("Impossible") and "patch of 2 cells" in result.stdout
    assert not Path("no.txt").exists()
    answer = json.loads(cli("predecessor", "-", *BOX, "--json", stdin="*.\n**\n").stdout)
    assert (answer["outcome"], answer["patch"]["size"]) == ("impossible", 2)


@pytest.mark.parametrize("words", [("predecessor", "text:HELLO", "--steps", 9), ("orphan",)])
def test_running_out_of_time_exits_with_3(cli, words):
    result = cli(*words, "--time-limit", 0.001, "--json")
    assert (result.exit_code, json.loads(result.stdout)["outcome"]) == (3, "undecided")


@pytest.mark.parametrize(("board", "count", "code"), [("**\n**", 5, 0), ("*.\n**", 0, 1)])
def test_a_count_is_a_bare_number(cli, board, count, code):
    result = cli("predecessor", "-", *BOX, "--count", stdin=board)
    assert (result.stdout, result.exit_code) == (f"{count}\n", code)


def test_dimacs_writes_the_problem_and_does_not_search(cli):
    assert cli("predecessor", "-", *BOX, "--dimacs", "a.cnf", stdin="*.\n**").exit_code == 0
    assert "\np cnf 5 " in Path("a.cnf").read_text()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("predecessor", "glider", "--count"), "too wide for counting"),
        (("predecessor", "glider", "--count", "--smallest"), "cannot be combined"),
        (("predecessor", "glider", "--dimacs", "a.cnf", "-o", "a.txt"), "cannot be combined"),
        (("predecessor", "text:HELLO", "--steps", 9, "-o", "a.doc"), "end the name with"),
        (("predecessor", "text:HELLO", "--steps", 9, "-o", "no/a.txt"), "no folder"),
        (("predecessor", "glider", "--dimacs", ""), "name is empty"),
        (("predecessor", "glider", "--endless"), "needs -o"),
        (("predecessor", "text:HELLO", "--steps", 9, "--endless", "-o", "a.rle"), "workbook"),
        (("predecessor", "glider", "--endless", "--generations", 0, "-o", "a.ods"), "combined"),
        (("olympiad", "-", ""), "name is empty"),
        (("orphan", "--count"), "limit of 25"),
        (("orphan", "--lives", 1000, "-o", "a.xlsx"), "limit of 999"),
        (("orphan", "--rule", "hex", "--rows", 5), "even number of rows"),
        (("olympiad",), "LIFE.IN: no such file"),
        (("olympiad", "--verify", "-", "-"), "only one"),
    ],
)
def test_bad_usage_is_one_line_before_any_search(cli, words, cause):
    result = cli(*words)
    assert result.exit_code == 2
    assert cause in result.stderr and result.stderr.count("\n") == 1


@pytest.mark.parametrize("rule", ["B3/S23", "hex"])
def test_an_orphans_workbook_lives_long_enough_and_cannot_be_run_back(cli, rule):
    universe = "--rows", 6, "--cols", 7, "--edges", "dead", "--rule", rule
    assert cli("orphan", *universe, "--lives", 12, "-o", "orphan.xlsx").exit_code == 0
    assert place("orphan.xlsx#12i").population
    assert cli("predecessor", "orphan.xlsx").exit_code == 1


def test_orphans_are_counted_and_their_absence_is_a_proved_no(cli):
    assert cli("orphan", "--rows", 3, "--cols", 3, "--edges", "dead", "--count").stdout == "315\n"
    assert cli("orphan", "--rows", 3, "--cols", 3, "--edges", "open").exit_code == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_olympiad_reads_life_in_and_replaces_life_out(cli, encoding):
    Path("LIFE.IN").write_text("...\r\n***\r\n...\r\n", encoding, newline="")
    cli("olympiad", "-", stdin="2 2 10")
    assert cli("olympiad", "--verify").exit_code == 1
    assert (cli("olympiad").output, cli("olympiad", "--verify").exit_code) == ("", 0)


def test_not_possible_exits_with_0_as_a_judge_expects(cli):
    result = cli("olympiad", "-", "-", stdin="*.\n**\n")
    assert (result.exit_code, result.stdout) == (0, "NOT POSSIBLE\n")


def test_the_task_is_never_overwritten_by_its_answer(cli):
    Path("LIFE.OUT").write_text("2 2 10")
    assert cli("olympiad", "LIFE.OUT").exit_code == 2
    assert Path("LIFE.OUT").read_text() == "2 2 10"


def files():
    return sorted(path.name for path in Path().iterdir())


@pytest.mark.parametrize("words", [("predecessor", "-", *BOX, "--dimacs"), ("olympiad", "-")])
def test_an_edited_workbook_is_replaced_only_by_force(cli, words):
    Workbook().save("mine.xlsx")
    work = Path("mine.xlsx").read_bytes()
    assert cli(*words, "mine.xlsx", stdin="**\n**").exit_code == 2
    assert Path("mine.xlsx").read_bytes() == work
    assert cli(*words, "mine.xlsx", "--force", stdin="**\n**").exit_code == 0
    assert cli(*words, "mine.xlsx", stdin="**\n**").exit_code == 0
    assert files() == ["mine.xlsx"] and Path("mine.xlsx").read_bytes() != work


def test_dimacs_keeps_the_pattern_that_it_read(cli):
    Path("q.rle").write_text("x = 3, y = 1\n3o!")
    assert "q.kept.rle" in cli("predecessor", "q.rle", *BOX, "--dimacs", "q.rle").stderr
    assert Path("q.kept.rle").read_text() == "x = 3, y = 1\n3o!"


def test_dimacs_replaces_its_own_file_and_keeps_an_edited_one(cli):
    for name in ("block", "blinker"):
        cli("predecessor", name, *BOX, "--dimacs", "a.cnf")
    assert files() == ["a.cnf"]
    Path("a.cnf").write_bytes(edited := Path("a.cnf").read_bytes() + b"-2 0\n")
    cli("predecessor", "blinker", *BOX, "--dimacs", "a.cnf")
    assert Path("a.kept.cnf").read_bytes() == edited


def test_an_answer_that_is_not_ours_is_kept_and_our_own_leave_no_litter(cli):
    Path("LIFE.OUT").write_text(pupils := ".*.\n.*.\n.*. \n")
    assert "LIFE.kept.OUT" in cli("olympiad", "-", stdin="...\n***\n...").stderr
    for task in ("...\n***\n...", "4 5 2", "*.\n**", "3 3 10", "**\n**", "**\n**"):
        assert cli("olympiad", "-", stdin=task).output == ""
    assert files() == ["LIFE.OUT", "LIFE.kept.OUT"]
    assert Path("LIFE.kept.OUT").read_text() == pupils


def test_a_right_answer_by_someone_else_is_kept_too(cli):
    Path("LIFE.IN").write_text("...\n...\n...")
    Path("LIFE.OUT").write_bytes(b"...\n.*.\n...\n")
    assert cli("olympiad", "--verify").exit_code == cli("olympiad").exit_code == 0
    assert Path("LIFE.kept.OUT").read_bytes() == b"...\n.*.\n...\n"


def test_an_endless_workbook_starts_from_the_predecessor(cli):
    words = "predecessor", "glider", *SMALL, "--steps", 2, "--endless", "-o", "x.xlsx"
    assert cli(*words).exit_code == 0
    book, glider = load_workbook("x.xlsx", data_only=True), place("glider", rows=12, cols=20)
    [(sheet, cells)] = book.defined_names["BOARD"].destinations
    shown = np.array([[cell.value == 1 for cell in row] for row in book[sheet][cells]])
    assert np.array_equal(later(glider.universe, shown, 2), glider.board)


@pytest.mark.parametrize(
    ("words", "stdin"),
    [
        (("predecessor", "glider", *SMALL, "--smallest", "-o", "1.txt"), None),
        (("predecessor", "-", *BOX), "*.\n**"),
        (("predecessor", "text:HELLO", "--steps", 9, "--time-limit", 0.001), None),
        (("predecessor", "glider", "--count"), None),
        (("orphan", "--rows", 4, "--cols", 4, "--lives", 2), None),
        (("orphan", "--rows", 3, "--cols", 3, "--edges", "open"), None),
        (("olympiad", "-", "-"), "1 2 3"),
    ],
)
def test_outcomes_are_told_in_russian(cli, words, stdin):
    output = cli(*words, "--lang", "ru", stdin=stdin).output
    assert re.search("[а-я]{3}", output)
    assert set(re.findall("[a-z]{2,}", output)) <= {"sheetlife", "txt", "fit", *COMMANDS}


@pytest.mark.parametrize(
    ("words", "code"),
    [
        (("predecessor", "block"), 2),
        (("orphan",), 2),
        (("predecessor", "block", *BOX, "--count"), 0),
        (("predecessor", "block", *BOX, "--dimacs", "a.cnf"), 0),
        (("orphan", "--rows", 3, "--cols", 3, "--count"), 0),
    ],
)
def test_without_the_solver_only_what_needs_it_is_refused(cli, monkeypatch, words, code):
    monkeypatch.setitem(sys.modules, "pysat.solvers", None)
    result = cli(*words)
    assert result.exit_code == code
    assert ("python-sat" in result.stderr) == bool(code) == result.stderr.count("\n")


def test_ctrl_c_during_smallest_writes_the_best_board_so_far(cli, monkeypatch):
    def interrupted(*_):
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr("sheetlife.search.predecessors.minimised", interrupted)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        result = cli("predecessor", "text:HI", "--smallest", "-o", "best.rle")
    finally:
        signal.signal(signal.SIGINT, before)
    assert result.exit_code == 130 and "interrupted" in result.stderr
    best = place("best.rle")
    assert np.array_equal(best.universe.step(best.board), place("text:HI").board)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_inside_the_solver_is_a_keyboard_interrupt_in_an_unguarded_script():
    script = """
import signal
from sheetlife.patterns import place
from sheetlife.search.effort import Effort
from sheetlife.search.problem import Problem
from sheetlife.search.window import whole

signal.signal(signal.SIGINT, signal.default_int_handler)
window = whole(Problem.of(place("text:HELLO", rows=15, cols=40), steps=6), Effort())
try:
    print("solving", flush=True)
    window.solver.solve()
except KeyboardInterrupt:
    print("stopped")
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as run:
        try:
            assert run.stdout.readline() == "solving\n"
            with pytest.raises(subprocess.TimeoutExpired):
                run.wait(0.3)
            run.send_signal(signal.SIGINT)
            assert (run.communicate(timeout=60)[0], run.returncode) == ("stopped\n", 0)
        finally:
            run.kill()
