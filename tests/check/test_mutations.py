"""Every change of one token is caught at its cell, on an empty board."""

import re
from itertools import zip_longest

import pytest
from openpyxl import load_workbook

from sheetlife.build import build_workbook
from sheetlife.life import Colony, Rule, Universe
from tests.support.handmade import define, handmade

NAMES = ["NGV", "VGV", "NPZ", "VPZ"]
OTHERS = {
    ">=": [">", "=", "<="],
    "<=": ["<", "=", ">="],
    "=": ["<>", ">"],
    "+": ["-", "*"],
    ":": [","],
    "1": ["0", "2"],
    '""': ["1", '"x"'],
    "AND": ["OR"],
    "SUM": ["MAX", "COUNTA"],
    "'00i'!": ["", "'02i'!"],
    "RULE": ["NGV"],
    **{name: [*(other for other in NAMES if other != name), "3"] for name in NAMES},
}
TOKEN = re.compile(r"""'00i'!|[A-Z]\d|[A-Z]+|[<>]=|""|.""")


def mutants(formula):
    for token in TOKEN.finditer(formula, 1):
        others = OTHERS.get(token[0], [])
        if re.fullmatch(r"[A-Z]\d", token[0]):
            col, row = ord(token[0][0]), int(token[0][1])
            moves = [(col + 1, row), (col - 1, row), (col, row + 1), (col, row - 1)]
            others = [f"{chr(c)}{r}" for c, r in moves if r > 0 and c >= ord("A")]
        for other in others:
            yield formula[: token.start()] + other + formula[token.end() :]


def built(folder, **options):
    universe = Universe(8, 7, Rule.parse(options.pop("rule", "B3/S23")))
    start = Colony(universe, universe.empty())
    build_workbook(folder / "built.xlsx", start, generations=2, overview=False, **options)
    return load_workbook(folder / "built.xlsx")


def missed(faults, book, sheet, *cells):
    """The mutants that are not blamed on exactly their cell. Several cells share the work."""
    formulas = {cell: book[sheet][cell].value for cell in cells}
    shares = [list(mutants(formulas[cell]))[nth :: len(cells)] for nth, cell in enumerate(cells)]
    assert all(shares)
    failures = []
    for batch in zip_longest(*shares):
        changed = {cell: mutant for cell, mutant in zip(cells, batch, strict=True) if mutant}
        for cell, formula in (formulas | changed).items():
            book[sheet][cell] = formula
        blamed = sorted((on, at) for _, on, at in faults(book))
        if blamed != sorted((sheet, cell) for cell in changed):
            failures.append((changed, blamed))
    return failures


APART = ["C3", "E3", "G3", "C5", "E5", "G5", "C7", "E7"]


def test_every_change_to_a_classic_formula_is_caught_at_its_cell(faults):
    assert missed(faults, handmade(rows=7, generations=1), "01i", *APART) == []


@pytest.mark.parametrize(
    ("rule", "cells"),
    [("B3/S23", APART), ("B36/S23", APART), ("hex", ["E4", "I4", "M4", "E6", "I6", "M6"])],
)
def test_every_change_to_a_table_formula_is_caught_at_its_cell(faults, tmp_path, rule, cells):
    assert missed(faults, built(tmp_path, rule=rule, formula="table"), "01i", *cells) == []


def test_every_change_to_a_formula_of_the_table_is_caught_at_its_cell(faults, tmp_path):
    book = built(tmp_path, formula="table")
    assert missed(faults, book, "settings", "G6", "G8", "G10") == []


@pytest.mark.parametrize("cell", ["A1", "I1", "A8", "I8", "D1", "D8", "A4", "I4"])
def test_every_change_to_the_border_is_caught_at_its_cell(faults, cell):
    assert missed(faults, handmade(generations=1), "00i", cell) == []


@pytest.mark.parametrize(("name", "row"), list(zip(NAMES, (2, 4, 6, 8), strict=True)))
def test_every_change_to_a_name_is_caught_at_its_cell(faults, name, row):
    book = handmade(generations=1)
    moved = [f"$B${other}" for other in (row - 1, row + 1, row % 8 + 2)]
    for cell in (*moved, f"$A${row}", f"$C${row}", f"B${row}", f"$B{row}"):
        define(book, name, f"settings!{cell}")
        assert faults(book) == [("name-wrong", "settings", f"B{row}")]
