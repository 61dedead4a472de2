"""A formula that is filled over many cells gives what each of them would give alone."""

import random
import re
from functools import cache

import pytest

from sheetlife.formula.addresses import Area
from sheetlife.formula.values import Values
from tests.support.calls import FORMS, GIVE_ARRAYS, SORTS, as_one_value, beside_table, random_call
from tests.support.computing import at, same
from tests.support.effort import IS_EXHAUSTIVE

ROUNDS = 8 if IS_EXHAUSTIVE else 1
ROWS = range(1, 13)
VARIED = {"key", "criterion", "value", "number", "small", "place", "text", "date", "truth", "sign"}


@cache
def value_of(argument, dialect):
    return at(beside_table({"J1": f"={argument}"}, dialect), "J1")


def varying(rng, name, dialect):
    """A call in which `@` is the row, and the cells that hold its arguments for each row."""
    cells, arguments = {}, []
    sorts = [sort.strip("[]") for sort in rng.choice(FORMS[name].split("|")).split()]
    for col, sort in zip("JKLMNO", sorts, strict=False):
        pool = [each.replace("_", " ") for each in SORTS.get(sort, "").split()]
        if sort in VARIED:
            column = Values.listing(value_of(rng.choice(pool), dialect) for _ in ROWS)
            cells[f"{col}1:{col}{ROWS[-1]}"] = column.reshape(-1, 1)
        arguments.append(f"{col}@" if sort in VARIED else rng.choice(pool or [sort]))
    call = f"{name}({','.join(arguments)})" if cells else random_call(rng, name)
    end = rng.choice([r"\1$\2:\3$\4", r"\1@:\3@+\4", r"\1$1:\3@+\4"])  # fixed, sliding, growing
    call = re.sub(r"\b([A-F])(\d):([A-F])(\d)", end, as_one_value(call))
    return re.sub(r'(?<!")\b([A-F])(\d)\b', r"\1$\2", call), cells


def in_row(call, row):
    return "=" + re.sub(r"@(?:\+(\d))?", lambda m: str(row + int(m[1] or 0)), call)


@pytest.mark.parametrize("dialect", ["excel", "calc"])
@pytest.mark.parametrize("name", sorted(FORMS))
def test_a_fill_gives_what_its_cells_give_alone(name, dialect):
    rng = random.Random(f"{name} {dialect}")
    for _ in range(ROUNDS):
        call, cells = varying(rng, name, dialect)
        call = f"LET(x,{call},x)" if name in GIVE_ARRAYS else call
        cells[f"Q1:Q{ROWS[-1]}"] = in_row(call, 1)
        cells |= {f"R{row}": in_row(call, row) for row in ROWS}
        values, failed = beside_table(cells, dialect).attempt("s", *Area(1, 17, ROWS[-1], 18).grid)
        for row, (filled, alone) in zip(
            ROWS, values.where(failed, "refused").tolist(), strict=True
        ):
            assert same(filled, alone), (in_row(call, row), row)
