import io
import logging

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetlife.errors import InputError
from sheetlife.life import Colony, Rule, Universe
from sheetlife.patterns import place
from tests.support.boards import picture


def rows_of(colony):
    return " ".join(str(colony).split())


def test_what_a_file_does_not_name_is_as_in_the_usual_universe(read):
    usual = Universe(7, 9, Rule.parse("B36/S23"), "dead")
    assert read("x = 3, y = 1\n3o!", usual=usual).universe == usual
    named = read("x = 3, y = 1, rule = B2/S\n3o!", usual=usual).universe
    assert named == Universe(7, 9, Rule.parse("B2/S"), "dead")


def test_no_pattern_gives_the_empty_default_universe():
    assert place() == Colony(Universe(), Universe().empty())


def test_a_pattern_is_centred():
    assert rows_of(place("blinker", rows=3, cols=5)) == "..... .***. ....."


def test_several_patterns_go_where_they_are_told_counting_from_one():
    assert rows_of(place("block@1,1", "blinker@3,3", rows=3, cols=5)) == "**... **... ..***"


def test_a_pattern_lies_across_the_seams_of_a_torus():
    assert rows_of(place("block@3,4", rows=3, cols=4)) == "*..* .... *..*"


@pytest.mark.parametrize(
    ("moves", "cells"),
    [
        ("turn90", "*.. *.* **."),
        ("turn180", "*** *.. .*."),
        ("turn-90", ".** *.* ..*"),
        ("mirror", ".*. *.. ***"),
        ("flip", "*** ..* .*."),
        ("turn90,mirror", "..* *.* .**"),
        ("1,1, Mirror, turn90", "**. *.* *.."),
    ],
)
def test_moves_are_made_in_order_and_turns_are_clockwise(moves, cells):
    assert rows_of(place(f"glider@{moves}", fit=True)) == cells


def test_a_turn_keeps_the_dead_margins(tmp_path):
    (tmp_path / "dot").write_text("*..\n...\n")
    assert rows_of(place(f"{tmp_path / 'dot'}@turn90", fit=True)) == ".* .. .."


def test_options_go_before_the_file_and_the_file_before_the_defaults(read):
    text = "x = 3, y = 1, rule = B36/S23:P8,6\n3o!"
    assert read(text, rows=7, rule="Life").universe == Universe(7, 8, edges="dead")
    assert read(text, fit=True).universe == Universe(1, 3, Rule.parse("B36/S23"), "dead")


def test_a_rule_option_may_name_the_universe_as_golly_does():
    assert place(rule="B3/S23:P8,6").universe == Universe(6, 8, edges="dead")


def test_a_file_keeps_its_place_in_its_own_universe(read):
    text = "#CXRLE Pos=-2,0\nx = 2, y = 1, rule = B3/S23:T4,3\n2o!"
    assert rows_of(read(text)) == ".... **.. ...."


def test_a_size_that_was_not_asked_for_grows_with_a_notice(read, caplog):
    caplog.set_level(logging.INFO, "sheetlife")
    colony = read("120o!", rows=5)
    assert (colony.universe.shape, colony.population) == ((5, 140), 120)
    assert "grew to 5×140" in caplog.text


def test_a_pattern_that_just_fits_the_default_size_leaves_it_alone(read):
    assert read("100o!").universe == Universe()


def test_fit_holds_every_pattern():
    assert rows_of(place("block@1,1", "blinker@3,2", fit=True)) == "**.. **.. .***"


@pytest.mark.parametrize(
    ("patterns", "options", "complaint"),
    [
        (["gun"], {"cols": 30}, "9×36 cells does not fit in 30 columns"),
        (["block@4,1"], {"rows": 4, "edges": "dead"}, "at 4,1 does not fit in 4 rows; it needs 5"),
        (["block@5,1"], {"rows": 4}, "does not fit in 4 rows"),
        (["block@0,1"], {}, "counted from 1"),
        (["block@3"], {}, "after @ write ROW,COL"),
        (["block@turn60"], {}, "multiple of 90 degrees"),
        (["rocket@turn90"], {}, "multiple of 60 degrees"),
        (["rocket", "glider"], {}, "rocket has B2/S2H and glider has B3/S23: choose with --rule"),
        (["glidr"], {}, "did you mean 'glider'"),
        (["планир"], {}, "did you mean 'планер'"),
        (["glider.rle"], {}, "glider.rle: no such file"),
        (["."], {}, "this is a folder"),
        (["x" * 5000], {}, "no such file"),
        ([], {"fit": True}, "needs a pattern"),
        ([], {"rows": 0}, "at least 1 row"),
        ([], {"density": 35, "seed": 1}, "between 0 and 1"),
        ([], {"density": 0.5}, "needs a seed"),
    ],
)
def test_what_cannot_be_placed_is_refused_and_never_cropped(patterns, options, complaint):
    with pytest.raises(InputError, match=complaint):
        place(*patterns, **options)


def test_a_file_goes_before_a_figure_and_may_have_signs_in_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("glider", "mine@2,2", "take#2"):
        (tmp_path / name).write_text("*")
        assert place(name).population == place(f"{name}@1,1").population == 1


def test_standard_input_can_be_placed_twice(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("*.*".encode("utf-16"))))
    assert rows_of(place("-@1,1", "-@2,2", fit=True)) == "*.*. .*.*"


def test_a_soup_has_its_density_and_comes_again_from_its_seed():
    soup = place(density=0.35, seed=1)
    assert soup.population == pytest.approx(1750, abs=100)
    assert soup == place(density=0.35, seed=1) != place(density=0.35, seed=2)


def test_capitals_are_five_by_seven():
    letters = picture(
        "*...*..*** *...*...*. *...*...*. *****...*. *...*...*. *...*...*. *...*..***"
    )
    assert np.array_equal(place("text:HI", fit=True).board, letters)
    assert place("text:HELLO", fit=True).universe.shape == (7, 29)


def test_text_has_several_lines_and_may_hold_an_at_sign():
    assert place("text:A\\nB") == place("text:A\nB")
    assert place("text:A\nB", fit=True).universe.shape == (17, 5)
    assert place("text:a@b").population > place("text:a@1,1").population


def test_every_russian_and_latin_letter_has_a_shape_of_its_own():
    for alphabet in ("абвгдеёжзийклмнопрстуфхцчшщъыьэюя", "abcdefghijklmnopqrstuvwxyz"):
        signs = alphabet + alphabet.upper() + "0123456789?!«»"
        assert len({str(place(f"text:|{sign}", fit=True)) for sign in signs}) == len(signs)


@pytest.mark.parametrize(("text", "complaint"), [("生", "no '生'"), (" ", "nothing to write")])
def test_text_that_cannot_be_written_is_refused(text, complaint):
    with pytest.raises(InputError, match=complaint):
        place(f"text:{text}")


def on_paper(colony):
    """Where the hexagons are drawn, as complex numbers, from their centre of mass."""
    rows, cols = np.nonzero(colony.board)
    points = cols + rows % 2 / 2 + 1j * rows * 3**0.5 / 2
    return points - points.mean()


def same_points(these, those):
    return set(np.round(these, 6)) == set(np.round(those, 6))


@given(st.integers(1, 9), st.integers(1, 9), st.integers(0, 5), st.booleans())
def test_a_hexagonal_figure_keeps_its_shape_on_any_row_and_in_any_turn(row, col, turns, mirror):
    figure = on_paper(place("text:F", rule="hex"))
    expected = (-figure.conj() if mirror else figure) * np.exp(1j * np.pi / 3 * turns)
    moved = place(f"text:F@{row},{col}{',mirror' * mirror},turn{60 * turns}", rule="hex")
    assert same_points(on_paper(moved), expected)
    assert np.flatnonzero(moved.board.any(axis=1))[0] == row - 1


def test_a_hexagonal_figure_keeps_its_shape_across_the_seams():
    rocket = place("rocket@8,10", rows=8, cols=10)
    unwrapped = Colony(rocket.universe, np.roll(rocket.board, (4, 4), (0, 1)))
    assert same_points(on_paper(unwrapped), on_paper(place("rocket")))


def test_golly_files_are_sheared_and_grids_are_bricks(read):
    def column(text, suffix=""):
        return rows_of(read(text, suffix, rule="hex", edges="dead", fit=True))

    assert column("*\n*\n*") == column("1,\n1,\n1,").replace(".", "") == "* * *"
    assert column("o$o$o!") == column("!\nO\nO\nO") == column("O\nO\nO", ".cells") == ".* *. *."


@pytest.mark.parametrize("bounds", ["T10,10", "T4,5", "P10,10"])
def test_a_rhombus_is_refused_until_another_universe_is_chosen(read, bounds):
    text = f"x = 2, y = 1, rule = B2/S2H:{bounds}\n2o!"
    with pytest.raises(InputError, match="is a rhombus"):
        read(text)
    assert read(text, edges="torus") == place("hex-blinker")
