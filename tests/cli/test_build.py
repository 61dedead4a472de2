import errno
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import openpyxl
import pytest

from tests.support.office import stored_values

SMALL = ("build", "--rows", 5, "--cols", 6)


def folder_content():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def assert_refused(result, complaint):
    assert result.exit_code == 2
    [line] = result.stderr.splitlines()
    assert complaint in line


def test_an_empty_book_comes_with_advice(cli):
    result = cli(*SMALL, "out.xlsx")
    assert result.stdout == "Wrote out.xlsx: 5×6 torus, B3/S23, generations 0 to 10.\n"
    assert "type 1" in result.stderr


def test_patterns_are_placed_where_asked(cli):
    cli(*SMALL, "--pattern", "block@1,1", "--pattern", "blinker@4,3", "out.ods")
    start = stored_values(Path("out.ods"))["00i"]
    alive = {(r, c) for (r, c), value in start.items() if value and 2 <= r <= 6 and 2 <= c <= 7}
    assert alive == {(2, 2), (2, 3), (3, 2), (3, 3), (5, 4), (5, 5), (5, 6)}


@pytest.mark.parametrize("name", ["out.xlsx", "OUT.ODS"])
def test_the_printed_seed_gives_the_same_bytes_in_another_process(cli, name):
    seed = cli(*SMALL, "--random", 0.5, name).stderr.split()[1]
    first = Path(name).read_bytes()
    again = [sys.executable, "-m", "sheetlife", *SMALL, "--random", 0.5, "--seed", seed, name]
    subprocess.run(list(map(str, again)), check=True, env=os.environ | {"TZ": "Asia/Tokyo"})
    assert Path(name).read_bytes() == first


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--rows 0 out.xlsx", "--rows"),
        ("--rows many out.xlsx", "--rows"),
        ("--rule B9/S out.xlsx", "8 neighbours"),
        ("--rule hex --rows 5 out.xlsx", "even number of rows"),
        ("--random 2 out.xlsx", "--random"),
        ("--pattern no-such-thing out.xlsx", "no-such-thing"),
        ("--generations 0 out.xlsx", "at least 1"),
        ("out.xls", "must end in .xlsx or .ods"),
        ("nowhere/out.xlsx", "there is no folder nowhere"),
        ("--generations 1000 out.xlsx", "limit of 999"),
        ("--rows 1 --cols 16383 out.xlsx", "limit of 16,382"),
        ("--rows 2 --cols 8190 --rule hex out.xlsx", "limit of 8,189"),
        ("--rows 1048575 --cols 1 --generations 1 out.xlsx", "limit of 1,048,574"),
        ("--rows 9000 --cols 9000 --random 0.5 out.xlsx", "the limit is 10,000,000"),
        ("--rows 99999 --cols 9999 out.xlsx", "the limit is 100,000,000"),
    ],
)
def test_bad_input_gets_one_line_and_no_file(cli, arguments, complaint):
    assert_refused(cli("build", *arguments.split()), complaint)
    assert not folder_content()


def test_the_widest_book_has_no_room_for_an_overview(cli):
    result = cli("build", "--rows", 1, "--cols", 16382, "--generations", 1, "out.xlsx")
    assert "overview is left out" in result.stderr
    assert "before 7.4 has only 1,024" in result.stderr
    assert openpyxl.load_workbook("out.xlsx", read_only=True)["01i"].max_column == 16384


def test_a_big_book_comes_with_a_notice(cli):
    result = cli("build", "--generations", 100, "--formula", "table", "out.xlsx")
    assert "slow to open" in result.stderr


def test_a_book_that_someone_saved_is_replaced_only_by_force(cli):
    cli(*SMALL, "out.xlsx")
    openpyxl.load_workbook("out.xlsx").save("out.xlsx")
    before = folder_content()
    assert_refused(cli(*SMALL, "out.xlsx"), "--force")
    assert folder_content() == before
    assert cli(*SMALL, "--force", "out.xlsx").exit_code == 0
    assert folder_content() != before


def test_a_file_that_is_no_workbook_is_not_replaced(cli):
    Path("out.ods").write_text("my essay")
    assert_refused(cli(*SMALL, "out.ods"), "someone's work")


@pytest.mark.parametrize(
    ("lock", "program"), [("~$out.xlsx", "Excel"), (".~lock.out.xlsx#", "Libre")]
)
def test_a_book_that_is_open_is_not_replaced(cli, lock, program):
    cli(*SMALL, "out.xlsx")
    Path(lock).touch()
    assert_refused(cli(*SMALL, "out.xlsx"), f"open in {program}")


@pytest.mark.parametrize(
    ("step", "code", "complaint"),
    [("fsync", errno.ENOSPC, "the disk is full"), ("replace", errno.EACCES, "open in another")],
)
def test_a_failed_write_leaves_the_old_book(cli, monkeypatch, step, code, complaint):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    cli(*SMALL, "out.xlsx")
    before = folder_content()
    monkeypatch.setattr(os, step, fail)
    assert_refused(cli(*SMALL, "--pattern", "block", "out.xlsx"), complaint)
    assert folder_content() == before


@pytest.mark.skipif(os.name == "nt", reason="Windows sends Ctrl-C to a whole console")
def test_ctrl_c_leaves_the_old_book(cli):
    cli(*SMALL, "out.xlsx")
    before = folder_content()
    vast = ["--rows", "300", "--cols", "300", "--generations", "99", "--no-overview"]
    command = [sys.executable, "-m", "sheetlife", "build", *vast, "out.xlsx"]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a CI job ignores it
    ) as process:
        while process.poll() is None and not any(d.stat().st_size for d in Path().glob(".*.tmp")):
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        assert "interrupted" in process.stderr.read().splitlines()[-1]
    assert process.returncode == 130
    assert folder_content() == before


@pytest.mark.parametrize("density", ["0,35", "35%", "35 %"])
def test_a_density_may_have_a_decimal_comma_or_be_a_percentage(cli, density):
    cli(*SMALL, "--seed", 1, "--random", "0.35", "usual.xlsx")
    cli(*SMALL, "--seed", 1, "--random", density, "other.xlsx")
    assert Path("other.xlsx").read_bytes() == Path("usual.xlsx").read_bytes()


@pytest.mark.parametrize("density", ["35", "half", "nan"])
def test_a_bad_density_is_answered_with_a_good_one(cli, density):
    assert_refused(cli(*SMALL, "--random", density, "out.xlsx"), "such as 0.35")


def test_a_choice_may_be_typed_in_capitals(cli):
    assert (
        cli(*SMALL, "--lang", "RU", "--edges", "Dead", "--formula", "Table", "a.ods").exit_code == 0
    )
