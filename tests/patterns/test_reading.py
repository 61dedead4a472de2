"""Files as people really save and type them."""

import csv
import gzip
from itertools import islice

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sheetlife import run, save
from sheetlife.errors import InputError, LimitError
from sheetlife.life import Rule, Universe
from sheetlife.patterns import formats, place

GLIDER = ".*. ..* ***"

GLIDERS = {
    "RLE": "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
    "RLE without a header": "bo$2bo$3o!",
    "RLE without a header, under a title": "My glider\nbo$\n2bo$3o!",
    "RLE without an end": "x = 3, y = 3\nbo$2bo$3o\n",
    "RLE with a header that understates": "x = 1, y = 2\nbo$2bo$3o!",
    "RLE with text after the end": "x=3,y=3\nbo$2bo$3o! Found in 1970.\nx = 9, y = 9\n9o!",
    "RLE followed by one with a header": "bo$2bo$3o!\nx = 9, y = 9\n9o!",
    "RLE under a title": "Планер\n\n[code]\nx = 3, y = 3\nbo$2bo$3o!\n[/code]",
    "RLE with a broken header": "x = 3,\ny = 3,\nrule = Life\nbo$2bo$3o!",
    "RLE with a comment inside": "x = 3, y = 3\nbo$\n#C Wow! 2 more rows\n2bo$3o!",
    "RLE with a last row end": "x = 3, y = 3\nbob$2bo$3o$!",
    "RLE in capitals": "X = 3, Y = 3, RULE = B3/S23\nBO$2BO$3O!",
    "RLE with Cyrillic letters": "х = 3, у = 3\nbо$2bо$3о!",
    "RLE in states": "x = 3, y = 3\n.A$2.A$3A!",
    "RLE of LifeHistory": "x = 3, y = 3, rule = LifeHistory\nBAD$2BC$AEA!",
    "plaintext": "!Name: Glider\n!\n.O\n..O\nOOO\n",
    "Life 1.05": "#Life 1.05\n#D Glider\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n",
    "Life 1.06": "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "macrocell": "[M2] (golly 4.2)\n$$$$$$.......*$\n$$$$$$$*$\n......**$\n*$\n4 1 2 3 4\n",
    "macrocell of LifeHistory": (
        "[M2]\n#R LifeHistory\n1 2 1 0 4\n1 0 0 3 0\n1 1 1 0 0\n1 5 0 0 0\n2 1 2 3 4"
    ),
    "stars": ".*.\n..*\n***\n",
    "crosses": ".x.\n..X\nXXX\n",
    "Cyrillic crosses": ".Х.\n..х\nХXХ\n",
    "Cyrillic noughts": ".О.\n..о\nОOО\n",
    "hashes": ".#.\n..#\n###\n",
    "digits": "010\n001\n111\n",
    "digits with spaces": "0 1 0\n0 0 1\n1 1 1\n",
    "stars among spaces": " *\n  *\n***\n",
    "a grid under a title": "Планер, ход 1\n\n.*.\n..*\n***\n",
    "a grid under an underlined title": "Glider\n------\n.*.\n..*\n***\n",
    "a grid under its size": "3 3\n.*.\n..*\n***\n",
    "a grid under comments": "#\n# A glider.\n#\n.*.\n..*\n***\n",
    "a grid under an RLE's header": "x = 3, y = 3\n.*.\n..*\n***\n",
    "a grid indented with tabs": "\t\t. * .\n\t\t. . *\n\t\t* * *\n",
    "a grid in a fence": "```\n.*.\n..*\n***\n```\n",
    "CSV": "0,1,0\n0,0,1\n1,1,1\n",
    "CSV with empty cells": ",1,\n,,1\n1,1,1\n",
    "CSV with short rows": ",1\n,,1\n1,1,1\n",
    "CSV with semicolons": "sep=;\n0;1;0\n0;0;1\n1;1;1\n",
    "CSV with decimal commas": "0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0\n",
    "CSV in quotes": '"","1",""\n"","","1"\n"1","1","1"\n',
    "CSV of truth values": "ЛОЖЬ;ИСТИНА;ЛОЖЬ\nFALSE;FALSE;TRUE\ntrue;true;true\n",
    "CSV under a title": "Glider,,,\n,,,\n0,1,0,\n0,0,1,\n1,1,1,\n,,,\nTotal,5,,\n",
    "CSV under column numbers": "0,1,2\n0,1,0\n0,0,1\n1,1,1\n",
    "CSV with every line ended twice": "0,1,0\n\n0,0,1\n\n1,1,1\n\n",
    "CSV in exponents": "0.00e+00,1.00e+00,0E+00\n0,0,1\n1,1,1\n",
    "TSV": "\tx\t\n\t\tx\nx\tx\tx\n",
}

SAVED_AS = {
    "UTF-8": str.encode,
    "CRLF and a BOM": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "Windows-1251": lambda text: text.encode("cp1251"),
    "indented": lambda text: "".join("  " + line for line in text.splitlines(True)).encode(),
    "among empty lines": lambda text: f"\n\n{text}\n\n".encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("text", GLIDERS.values(), ids=GLIDERS)
def test_a_glider_is_read_however_it_is_written_and_saved(box, text):
    assert {way: box(save(text)) for way, save in SAVED_AS.items()} == dict.fromkeys(
        SAVED_AS, GLIDER
    )


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("x = 4, y = 3\nbo!", ".*.. .... ...."),
        ("x = 12, y = 1\n1\n1bo!", "...........*"),
        ("x = 11, y = 1\n1\n0bo!", "..........*"),
        ("x = 1, y = 1\n2$o!", ". . *"),
        ("OO\n\nO\n", "** .. *."),
        ("...\n.*.\n...\n", "... .*. ..."),
        ("…\n.*.\n", "... .*."),
        (",,\n,1,\n,,\n", "... .*. ..."),
        ("1\n0\n1\n", "* . *"),
        ("* *\n *\n* *\n", "*.* .*. *.*"),
        ("oo\noo\n", "** **"),
    ],
)
def test_the_box_is_the_whole_frame_that_the_file_draws(box, text, cells):
    assert box(text) == cells


def test_the_suffix_does_not_decide_the_format(read):
    assert read("bo$2bo$3o!", ".csv") == read(".*.\n..*\n***", ".rle") == place("glider")


@pytest.mark.parametrize(
    ("text", "universe"),
    [
        ("x = 1, y = 1, rule = 23/36\no!", Universe(rule=Rule.parse("HighLife"))),
        ("#r 23/36\nx = 1, y = 1\no!", Universe(rule=Rule.parse("HighLife"))),
        ("!Rule: B36/S23\nO", Universe(rule=Rule.parse("HighLife"))),
        ("[M2]\n#R B3/S23:T4,2\n", Universe(2, 4)),
        ("#Life 1.05\n#R 23/36\n#P 0 0\n*", Universe(rule=Rule.parse("HighLife"))),
        ("x = 1, y = 1, rule = B3/S23:T30,20\no!", Universe(20, 30)),
        ("x = 1, y = 1, rule = Life:p30,20\no!", Universe(20, 30, edges="dead")),
        ("x = 1, y = 1, rule = B3/S23:T30\no!", Universe(30, 30)),
        ("x = 1, y = 1, rule = B3/S23:T0,20\no!", Universe(20, 100)),
    ],
)
def test_a_file_brings_its_rule_and_its_universe(read, text, universe):
    assert read(text).universe == universe


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "no pattern is here"),
        ("Dear diary,\nnothing happened.\n", "no pattern is here"),
        (".*.\n.%*\n***\n", r"line 2, column 2: '%' is neither"),
        (".%.\n..*\n***\n", r"line 1, column 2: '%' is neither"),
        (".*.\n..*\n**8\n", "line 3, column 3: '8' is neither"),
        ("...\n...\nAAA\n", "line 3, column 1: 'A' is neither"),
        (".*.\nand then\n***\n", "line 2, column 1"),
        ("XOX\nXXX\n", "line 1: 'O' beside 'X' could be alive or dead"),
        (".0.\n..0\n000\n", "line 1: '0' beside '.' could be alive or dead"),
        ("010\n0O1\n111\n", "line 2: 'O' beside '1'"),
        (".*.\n. *\n***\n", "line 2: a space here may be a dead cell"),
        (".*.\n\n..*\n\n***\n", "line 2: every other line is empty"),
        ("0,1,0\n0,2,1\n", "line 2, column 2: '2' is neither"),
        ("0,1,0\nNext,,\n1,1,1\n", "line 2, column 1: 'Next' is neither"),
        ("x = 3, y = 3\nbo$\n2b?$3o!", r"line 3: '\?' has no meaning"),
        ("x = 3, y = 3\nbo$2bo$3o\nFound in 1970", "line 3: 'F' has no meaning"),
        ("x = 3, y = 3\nb0$2bo$3o!", "line 2: a run of 0"),
        ("x = 3, y = 3\nbo$2bo$3", "line 2: the file is cut off"),
        ("#C\nx = -3, y = 3\no!", "line 2: 'x = -3, y = 3' is not understood"),
        ("x = 2, y = 1\nAB!", "line 2: 'B' is a cell of a rule with more than two states"),
        ("x = 1, y = 1, rule = /2/3\nA!", "line 1: rule '/2/3' .* more than two states"),
        ("x = 1, y = 1, rule = B3/S23:K10*,10\no!", "Klein bottle"),
        ("x = 1, y = 1, rule = B3/S23:C10,10\no!", "cross-surface"),
        ("x = 1, y = 1, rule = B3/S23:S10\no!", "sphere"),
        ("x = 1, y = 1, rule = B3/S23:T10+1,10\no!", "shifted torus"),
        ("x = 1, y = 1, rule = B3/S23:T10,10-1\no!", "shifted torus"),
        ("x = 5, y = 1, rule = B3/S23:T4,4\n5o!", "outside the file's own universe"),
        ("#Life 1.06\n0 0\n1\n", "line 3: '1' is not a place"),
        ("#Life 1.05\n#P 0 0\n*?*\n", "line 3: .* is not a row"),
        ("[M2]\n*$\n4 1 0 0 2\n", "line 3: node 2 is not an earlier square"),
        ("[M2]\n*$\n5 1 0 0 0\n", "line 3: node 1 is not an earlier square"),
        ("[M2]\n1 0 2 0 0\n", "line 2: .* more than two states"),
        (b"\x1f\x8b\x08 and no more", "damaged"),
        (b"\x00\x01\x02\x00\x00\x00\x00", "not text"),
    ],
)
def test_a_doubtful_file_is_refused_with_its_name_the_line_and_the_cause(read, text, complaint):
    with pytest.raises(InputError, match=f"pattern: .*{complaint}"):
        read(text)


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("x = 3, y = 3\nbo$2bo", "only 2 of its 3 rows"),
        (".*.\n\n..*\n***", "Line 2 of the pattern is empty"),
        ("0,1\n\n1,0\n", "Line 2 of the pattern is empty"),
    ],
)
def test_a_guess_is_never_silent(read, caplog, text, notice):
    read(text)
    assert notice in caplog.text


def doubling(levels, quarters):
    """A macrocell file in which each node is made of the one before."""
    nodes = (f"{n + 3} {quarters.replace('n', str(n))}" for n in range(1, levels))
    return "\n".join(["[M2]", ".*$..*$***$", *nodes])


@pytest.mark.parametrize(
    "text",
    [
        "x = 3, y = 3\n100000000000o!",
        "x = 3, y = 3\n100000\n000000$o!",
        "x = 3, y = 3\n99999o99999$o!",
        "x = 3, y = 3\n" + "9" * 5000 + "o!",
        "x = 100000, y = 100000\no99999$99999bo!",
        "x = 1, y = 1, rule = B3/S23:T100000,100000\no!",
        "#Life 1.06\n0 0\n999999999999999999 -999999999999999999",
        doubling(200, "n n n n"),
        doubling(200, "n 0 0 0") + "\n203 200 0 0 200",
        "[M2]\n999999999999 0 0 0 0",
        "*" * 20_000 + "\n*" * 20_000,
        "1," * 20_000 + "\n1,1" * 20_000,
    ],
    ids=lambda text: text[:30],
)
def test_what_is_too_large_is_refused_before_it_is_drawn(read, text):
    with pytest.raises(LimitError, match="limit is 100,000,000 cells"):
        read(text)


def test_a_small_figure_far_out_in_a_vast_macrocell_is_read(box):
    assert box(doubling(200, "0 0 0 n")) == GLIDER


def test_a_repeated_macrocell_node_is_drawn_in_every_place(read):
    assert read(doubling(5, "n n n n"), fit=True).population == 5 * 4**4


PIECES = [*'bo$!.*O#01,;\t \n\n"-', "x = 3", "y=2", "rule = ", "B2/S2H", ":T4,4", "#P ", "12"]


@settings(max_examples=400, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(["", "[M2]\n", "#Life 1.05\n"]), st.lists(st.sampled_from(PIECES)))
def test_any_text_is_a_pattern_or_a_complaint_of_one_line(start, pieces):
    try:
        assert formats.parse(start + "".join(pieces)).cells.ndim == 2
    except InputError as error:
        assert "\n" not in str(error)


def test_other_peoples_files_give_the_populations_that_golly_gives(outside_data):
    def populations(name):
        try:
            colony = place(outside_data / "patterns" / name)
        except InputError:
            return "refused", "refused"
        return tuple(
            str(board.sum()) for board in islice(colony.universe.history(colony.board), 0, 11, 10)
        )

    with (outside_data / "patterns" / "expected.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    expected = {row["file"]: (row["population_0"], row["population_10"]) for row in rows}
    assert expected
    assert {name: populations(name) for name in expected} == expected


@pytest.mark.parametrize("before", ["[code]", "Code: Select all ", "```", '"', "<pre>"])
def test_a_header_pasted_after_other_text_keeps_its_rule(tmp_path, before):
    pasted = tmp_path / "pasted.txt"
    pasted.write_text(f"{before}x = 4, y = 3, rule = B36/S23\nbo$2bo$3o!", "utf-8")
    assert str(place(pasted, fit=True).universe) == "3×4 torus, B36/S23"


def test_golly_s_generation_is_kept_through_a_game_and_a_file(read, tmp_path):
    start = read("#CXRLE Pos=0,0 Gen=100\nx = 3, y = 1, rule = B3/S23:T8,8\n3o!")
    save(tmp_path / "later.rle", run(start, 7).last)
    assert (start.generation, place(tmp_path / "later.rle").generation) == (100, 107)


def test_a_header_that_overstates_the_size_past_all_limits_is_passed_over(box):
    assert box("x = 100000, y = 100000, rule = B3/S23\n3o!") == "***"


def test_an_empty_line_in_life_1_05_is_skipped_as_in_golly(box):
    assert box("#Life 1.05\n#P 0 0\n**\n\n**\n") == "** **"


def test_an_rle_may_be_typed_in_place_of_a_file():
    assert place("bo$2bo$3o!") == place("glider")
