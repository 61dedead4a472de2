"""No option of any command can cost anyone a file.

Every option and argument that takes text is given a new name. If that makes a file or a folder, it
names an output, and is then tried on an edited workbook.
"""

from pathlib import Path

import click
import openpyxl
import pytest

import sheetlife
from sheetlife.patterns.saving import SUFFIXES
from tests.support.commands import COMMANDS

SMALL = ["--rows", 6, "--cols", 6]
# What each command needs in order to work: its arguments, its options, and the outputs we know of.
WORKING = {
    "advance": (["book.xlsx", "next.xlsx"], [], {"out"}),
    "app": ([], [], set()),
    "build": (["new.xlsx"], [*SMALL, "--generations", 1], {"out"}),
    "census": ([], ["--soups", 1, "--size", 4, "--seed", 1], {"--output"}),
    "check": (["book.xlsx"], [], {"--csv"}),
    "contest judge": (["contest", "quits.py"], [], {"--output"}),
    "contest make": (["new"], ["--seed", 1], {"folder"}),
    "find": ([], ["--period", 1], {"--output"}),
    "handout": (["new"], [*SMALL, "--seed", 1, "--exercises", "step"], {"folder"}),
    "mark": (["lesson", "lesson/pupils"], [], {"--output"}),
    "olympiad": (["LIFE.IN", "LIFE.OUT"], [], {"answer"}),
    "orphan": ([], ["--rows", 4, "--cols", 4, "--edges", "dead"], {"--output"}),
    "patterns": (["glider"], [], set()),
    "predecessor": (["blinker"], SMALL, {"--output", "--dimacs"}),
    "recompute": (["book.xlsx"], ["--sheet", "01i"], set()),
    "run": (["blinker"], SMALL, {"--output"}),
}


def files_in(path):
    return sorted(file for file in [path, *path.rglob("*")] if file.is_file())


@pytest.fixture
def edited(cli, monkeypatch):
    """The bytes of a workbook with someone's work in it. The commands' inputs are made too."""
    monkeypatch.setattr("sheetlife.contest.package.secret_tasks", lambda seed: {"1/1": "2 2 0"})
    monkeypatch.setattr("sheetlife.contest.statement.as_pdf", lambda *content: b"%PDF")
    sheetlife.build_workbook("book.xlsx", sheetlife.place(rows=4, cols=4), generations=1)
    Path("contest/data/secret").mkdir(parents=True)
    for task in "LIFE.IN", "contest/data/secret/1.in":
        Path(task).write_text("2 2 10")
    Path("quits.py").touch()
    book = openpyxl.load_workbook("book.xlsx")
    book["settings"]["K1"] = "an evening's work"
    book.save("edited.xlsx")
    content = Path("edited.xlsx").read_bytes()
    Path("edited.xlsx").unlink()
    return content


@pytest.mark.parametrize("name", COMMANDS)
def test_every_output_spares_an_edited_workbook_and_can_be_written_twice(cli, edited, name):
    arguments, options, known = WORKING[name]
    if name == "mark":
        assert cli("handout", "lesson", *WORKING["handout"][1]).exit_code == 0
    command = COMMANDS[name]
    positions = [it for it in command.params if isinstance(it, click.Argument)]

    def run(parameter, value, *more):
        given = list(arguments)
        if parameter in positions:
            given[positions.index(parameter) : positions.index(parameter) + 1] = [value]
        else:
            given += [parameter.opts[0], value]
        return cli(*name.split(), *options, *given, *more)

    outputs = set()
    for parameter in command.params:
        if not isinstance(parameter.type, type(click.STRING) | click.Path | click.File):
            continue
        for suffix in ".xlsx", ".csv":
            output = Path(f"new-{parameter.name}{suffix}")
            first = run(parameter, output)
            if not output.exists():
                continue
            outputs.add(max(parameter.opts, key=len))
            before = files_in(Path())
            assert run(parameter, output).exit_code == first.exit_code
            assert files_in(Path()) == before

            for file in {file.suffix: file for file in files_in(output)}.values():
                file.write_bytes(edited)
                result = run(parameter, output)
                if result.exit_code == 2 or (name == "handout" and file.suffix == ".xlsx"):
                    assert file.read_bytes() == edited
                else:  # the gradebook is meant to be typed in, and to be written again
                    assert file.with_name("gradebook.kept.xlsx").read_bytes() == edited
                assert run(parameter, output, "--force").exit_code == first.exit_code
                assert file.read_bytes() != edited
    assert outputs >= known


EVERY_WRITER = [
    *(f"run blinker --rows 6 --cols 6 -o out/a{suffix}" for suffix in SUFFIXES),
    *(f"predecessor blinker --rows 6 --cols 6 -o out/a{suffix}" for suffix in SUFFIXES),
    *(f"orphan --rows 4 --cols 4 --edges dead -o out/a{suffix}" for suffix in SUFFIXES),
    *(f"build --rows 6 --cols 6 --generations 1 out/a{suffix}" for suffix in (".xlsx", ".ods")),
    "find --period 1 --answers 2 -o out/a.rle",
    "advance book.xlsx out/a.xlsx",
    "predecessor blinker --rows 6 --cols 6 --dimacs out/a.cnf",
    "olympiad LIFE.IN out/LIFE.OUT",
    "census --soups 1 --size 4 --seed 1 -o out/a.xlsx",
    "contest make out --seed 1",
    "contest judge contest quits.py -o out/a.ods",
    "check book.xlsx --csv out/a.csv",
    "handout out --rows 6 --cols 6 --seed 1 --exercises step",
    "handout out --copy-templates",
    "mark lesson lesson/pupils -o out",
]


@pytest.mark.parametrize("line", EVERY_WRITER)
def test_a_strangers_file_is_still_there_after_any_command(cli, edited, line):
    words, out = line.split(), Path("out")
    out.mkdir()
    if words[0] == "mark":
        assert cli("handout", "lesson", *WORKING["handout"][1]).exit_code == 0
    assert cli(*words).exit_code == 0
    written = files_in(out)
    assert written

    # The workbooks come last, since a refusal stops the command.
    books = [file for file in written if file.suffix in (".xlsx", ".ods")]
    records = [file for file in written if file.name == "lesson.json"]
    for files in filter(None, [set(written) - {*books, *records}, books + records]):
        strangers = {file: f"{file}, typed by hand".encode() for file in files}
        for file, content in strangers.items():
            file.write_bytes(content)
        result = cli(*words)
        is_refused = set(books) & set(files) and words[0] != "mark"
        assert result.exit_code == (2 if is_refused else 0)
        for file, content in strangers.items():
            place = file if is_refused else file.with_stem(f"{file.stem}.kept")
            assert place.read_bytes() == content
            assert is_refused or place.name in result.stderr


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_our_own_earlier_output_leaves_no_litter(cli, suffix):
    for pattern in "blinker", "glider":
        assert cli("run", pattern, *SMALL, "-o", f"a{suffix}").exit_code == 0
    assert files_in(Path()) == [Path(f"a{suffix}")]
