import io
import json
from functools import partial
from pathlib import Path

import pytest
from PIL import Image

import sheetlife
from sheetlife import Colony, Rule, Universe, place
from sheetlife.cli.drawing import draw, draw_to_fit
from tests.support.boards import picture


def test_json_has_the_fate_and_every_population(cli):
    result = json.loads(cli("run", "-", "--json", stdin="****").stdout)
    assert result == {
        "fate": "stable",
        "since": 2,
        "period": 1,
        "spaceship": None,
        "touched_edge": False,
        "edges": "plane",
        "first_generation": 0,
        "generation": 3,
        "population": 6,
        "objects": [
            {"code": "xs6_696", "name": "beehive", "kind": "still-life", "period": 1, "count": 1}
        ],
        "other_cells": 0,
        "populations": [4, 6, 6, 6],
    }


def test_a_spaceship_is_reported_with_its_speed(cli):
    assert cli("run", "glider", "--edges", "torus").stdout.splitlines()[1:] == [
        "Period 400 from generation 0.",
        "A spaceship of speed c/4: it moves 1 down and 1 right every 4 generations.",
        "What is left: 1 glider flying round the torus.",
        "Codes: glider xq4_153.",
    ]


def test_a_run_of_a_given_length_succeeds_whatever_the_fate(cli):
    result = cli("run", "acorn", "--generations", 3, "--json")
    assert (result.exit_code, json.loads(result.stdout)["fate"]) == (0, "undecided")


def test_a_game_that_outlasts_the_limit_is_undecided(cli, monkeypatch):
    """The glider needs 400 generations to come home."""
    monkeypatch.setattr(sheetlife, "run", partial(sheetlife.run, limit=399))
    assert cli("run", "glider", "--edges", "torus").exit_code == 3


def test_it_says_when_the_edge_ended_the_game(cli):
    result = cli("run", "glider", "--stop-at-edge")
    assert (result.exit_code, "touches the edge" in result.stdout) == (0, True)


def test_the_last_board_is_written(cli):
    arguments = ("--fit", "--edges", "dead", "--generations", 1, "-o", "out.txt")
    cli("run", "-", *arguments, stdin="...\n***\n...")
    assert Path("out.txt").read_text().split() == [".*.", ".*.", ".*."]


def test_a_gif_of_a_cycle_loops_without_a_stutter(cli):
    cli("run", "blinker", "-o", "out.gif")
    with Image.open("out.gif") as gif:
        assert gif.n_frames == 2


def test_a_strip_is_wider_than_tall(cli):
    cli("run", "glider", "--generations", 4, "--strip", "-o", "out.png")
    with Image.open("out.png") as strip:
        assert strip.width > 3 * strip.height


@pytest.mark.parametrize(
    "arguments", [["--strip"], ["-o", "out.doc"], ["-o", ""], ["--generations", "-1"]]
)
def test_bad_usage_is_refused_before_the_game(cli, arguments):
    result = cli("run", "glider", *arguments)
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)


def test_the_terminal_offsets_hexagonal_rows():
    colony = Colony(Universe(2, 2, Rule.parse("hex")), picture("*. *."))
    assert draw(colony).splitlines() == ["██ ·", " ██ ·"]


@pytest.mark.parametrize(("cols", "first"), [(30, "██"), (70, "▀"), (150, "⠁"), (900, "⠁")])
def test_a_board_is_drawn_smaller_to_fit_the_terminal(monkeypatch, cols, first):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")
    board = Universe(10, cols).empty()
    board[0, 0] = True
    drawing = draw_to_fit(Colony(Universe(10, cols), board))
    assert drawing.startswith(first)
    assert max(map(len, drawing.splitlines())) <= 80
    assert ("(rows 1 to 10, columns 1 to 159)" in drawing) == (cols == 900)


@pytest.mark.parametrize("encoding", ["utf-8", "cp866", "ascii"])
@pytest.mark.parametrize("pattern", ["block", "block@290,3", "block@299,499", "hex-blinker"])
def test_the_part_that_is_drawn_is_where_the_colony_lives(monkeypatch, encoding, pattern):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    *lines, _ = draw_to_fit(place(pattern, rows=300, cols=500)).splitlines()
    assert "".join(lines).encode(encoding).decode(encoding).strip(" .·\u2800")
    assert max(map(len, lines)) <= 80 and len(lines) <= 20


def test_a_game_too_long_for_a_strip_gives_its_beginning_and_says_so(cli):
    result = cli("run", "diehard", "--strip", "-o", "whole.png")
    cli("run", "diehard", "--generations", 99, "--strip", "-o", "beginning.png")
    assert Path("whole.png").read_bytes() == Path("beginning.png").read_bytes()
    assert "generations 0 to 99" in result.stderr and "generation 130" in result.stdout


def test_so_does_a_game_too_long_for_a_gif(cli, monkeypatch):
    monkeypatch.setattr("sheetlife.patterns.pictures.animation.MAX_GENERATIONS", 15)
    assert "generations 0 to 15" in cli("run", "diehard", "-o", "out.gif").stderr
    with Image.open("out.gif") as gif:
        assert gif.n_frames == 16


@pytest.mark.parametrize("output", [["-o", "out.gif"], ["--strip", "-o", "out.png"], ["-o", ""]])
def test_a_picture_that_cannot_be_made_is_refused_before_the_game(cli, monkeypatch, output):
    monkeypatch.setattr("sheetlife.run", None)
    assert cli("run", "glider", "--generations", 10**9, *output).exit_code == 2


def test_it_says_that_a_workbook_starts_from_the_last_board(cli):
    arguments = ("run", "diehard", "--rows", 30, "--cols", 30, "-o", "out.xlsx")
    assert "starts from generation 130" in cli(*arguments).stderr
    assert cli(*arguments, "--generations", 0).stderr == ""
