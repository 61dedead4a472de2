"""The whole command line speaks Russian when asked, or on a Russian terminal."""

import os
import re
import subprocess
import sys

import click
import pytest

from sheetlife.templates import wording
from tests.support.commands import COMMANDS

NOT_TRANSLATED = {"CSV", "GIF", "JSON", "SAT", "RLE", "NOT", "POSSIBLE", "UNCOMPUTED"}


def is_russian(text):
    return bool(re.search("[а-я]{3}", text))


@pytest.mark.parametrize("name", COMMANDS)
def test_all_of_a_commands_help_is_translated(cli, name):
    own = wording("ru", f"help/{name}".replace(" ", "-"))
    assert is_russian(own["summary"]) and is_russian(own["about"])
    command = COMMANDS[name]
    options = [option for option in command.params if isinstance(option, click.Option)]
    flags = {max(option.opts, key=len).lstrip("-") for option in options if not option.hidden}
    assert set(own.get("options", {})) <= flags
    assert flags <= {*own.get("options", {}), *wording("ru", "help/shared")["options"]}
    shown = cli(*name.split(), "--help", "--lang", "ru").stdout
    assert not re.search(r"Usage|Options|Example|\bdefault:|\bthe\b|required", shown)
    capitals = set(re.findall(r"\b[A-Z]{2,}\b", re.sub(r"(LIFE|JURY)\.\S+|-[A-Z]{2}\b", "", shown)))
    assert capitals <= NOT_TRANSLATED
    assert "Usage" in cli(*name.split(), "--help").stdout


@pytest.mark.parametrize(
    "arguments",
    [
        ["bild"],
        ["build"],
        ["build", "a.xlsx", "b.xlsx"],
        ["build", "a.xlsx", "--rowz", "3"],
        ["build", "a.xlsx", "--rows", "many"],
        ["build", "a.xlsx", "--rows", "0"],
        ["build", "a.xlsx", "--edges", "round"],
        ["build", "a.xlsx", "--fit=1"],
        ["build", "a.xlsx", "--rows"],
        ["build", "a.doc"],
        ["build", "a.xlsx", "--rule", "B9"],
        ["run", "missing.rle"],
        ["run", "glider", "-o", ""],
        ["check", "missing.xlsx"],
        ["recompute", "missing.xlsx", "--sheet", "a"],
        ["olympiad", "missing.in"],
    ],
    ids=" ".join,
)
def test_a_mistake_is_told_in_one_line_of_russian(cli, arguments):
    result = cli("--lang", "ru", *arguments)
    [line] = result.stderr.splitlines()
    assert result.exit_code == 2 and is_russian(line)
    assert not re.search(r"\b(is|not|the|no|such|value|for|must|out)\b", line, re.IGNORECASE)


@pytest.mark.skipif(os.name == "nt", reason="it needs a POSIX terminal")
def test_the_systems_language_is_spoken_on_a_terminal_only():
    command = [sys.executable, "-m", "sheetlife", "run", "missing.rle"]
    russian = os.environ | {"LANGUAGE": "ru_RU:ru", "PYTHONIOENCODING": "utf-8"}

    def complaint(stdout, *more):
        how = {"env": russian, "stdout": stdout, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        return subprocess.run([*command, *more], **how).stderr

    screen, terminal = os.openpty()
    try:
        assert is_russian(complaint(terminal))
        assert not is_russian(complaint(terminal, "--lang", "en"))
        assert not is_russian(complaint(subprocess.PIPE))
    finally:
        os.close(screen)
        os.close(terminal)
