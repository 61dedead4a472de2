"""The whole program, as a process, writing to the consoles and pipes that people have."""

import json
import os
import subprocess
import sys

import pytest

PROGRAM = [sys.executable, "-m", "sheetlife"]


def printed(encoding, *arguments):
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    result = subprocess.run([*PROGRAM, *arguments], env=environment, capture_output=True)
    return result.stdout.decode(encoding)


def test_a_code_page_without_a_times_sign_gets_an_x():
    text = printed("cp866", "patterns", "glider", "--lang", "ru")
    assert "планер" in text and "3x3" in text


def test_a_code_page_without_cyrillic_gets_it_in_latin_letters():
    assert "Pravilo B3/S23: ustoychivaya figura" in printed(
        "cp1252", "patterns", "block", "--lang", "ru"
    )


@pytest.mark.parametrize("encoding", ["cp866", "cp1252", "ascii"])
def test_json_loses_nothing_in_any_code_page(cli, encoding):
    cli("build", "--rows", 4, "--cols", 4, "--generations", 1, "book.xlsx")
    arguments = ("check", "book.xlsx", "--edges", "dead", "--lang", "ru", "--json")
    whole = cli(*arguments).stdout
    assert not whole.isascii()
    assert json.loads(printed(encoding, *arguments)) == json.loads(whole)


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize(
    "arguments", [["patterns"], ["--help"], ["recompute", "book.xlsx", "--sheet", "00i"]]
)
def test_a_closed_pipe_ends_it_quietly_and_is_no_proved_no(cli, arguments, unbuffered):
    cli("build", "--rows", 3, "--cols", 3, "book.xlsx")
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
        result = subprocess.run(
            [*PROGRAM, *arguments], env=environment, stdout=pipe, stderr=subprocess.PIPE
        )
    assert (result.returncode, result.stderr) == (141, b"")


def test_it_works_with_no_console_at_all_as_under_pythonw(tmp_path):
    script = (
        "import sys; from sheetlife.cli.main import main; "
        "sys.stdin = sys.stdout = sys.stderr = None; main()"
    )
    arguments = ["run", "glider", "--watch", "-o", tmp_path / "out.rle"]
    assert subprocess.run([sys.executable, "-c", script, *arguments]).returncode == 0
    assert (tmp_path / "out.rle").exists()
