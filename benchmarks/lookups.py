"""Lookups and conditional totals, each in a whole column of cells: ten times the rows."""

import random
import time

from benchmarks.harness import Comparison, Cost
from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.book import Book, Sheet
from sheetlife.formula.evaluation import Calculation
from sheetlife.formula.syntax.parsing import parse
from sheetlife.formula.values import Values

FEW, MANY = 2_000, 20_000

FORMULAS = [
    "INDEX(A:A,MATCH(A1,A:A,0))",
    "INDEX($A$1:$A${n},MATCH(A1,$A$1:$A${n},0))",
    "VLOOKUP(B1,B:D,3,FALSE)",
    "VLOOKUP(A1,E:E,1)",
    "XLOOKUP(A1+0.5,$A$1:$A${n},$B$1:$B${n},,-1)",
    "COUNTIF(B:B,B1)",
    "COUNTIFS(C:C,C1,B:B,B1)",
    'COUNTIFS(C:C,C1,A:A,">"&A1)',
    'COUNTIFS(A:A,">="&A1,A:A,"<"&A1+100)',
    'COUNTIFS(A:A,">"&A1,D:D,">"&D1)',
    'SUMIFS(D:D,C:C,C1,B:B,"<>"&B1)',
    "COUNTIF($B$1:B1,B1)",
]
"""A and D are numbers in no order, B is names, C is ten groups, and E counts the rows."""


def _data(rows):
    rng, sheet = random.Random(rows), Sheet.blank("s")  # first, for it keeps the texts
    columns = [
        [float(number) for number in rng.sample(range(1, 10 * rows), rows)],
        [f"name {rng.randrange(rows)}" for _ in range(rows)],
        [f"group {rng.randrange(10)}" for _ in range(rows)],
        [rng.random() for _ in range(rows)],
        [float(row) for row in range(rows)],
    ]
    table = Values.listing(value for row in zip(*columns, strict=True) for value in row)
    return sheet.typed_over(Area(1, 1, rows, 5), table.reshape(rows, 5))


def _cost(data, rows, formula):
    """The best of three. Reading a file would take time in step with the rows, and flatter us."""
    area = Area(1, 7, rows, 7)
    sheet = data.typed_over(area, parse("=" + formula.format(n=rows), Cell(1, 7)))
    costs = []
    for _ in range(3):
        began, cpu = time.perf_counter(), time.process_time()
        Calculation(Book("book", {"s": lambda: sheet}, {})).area("s", area)
        costs.append(Cost(time.perf_counter() - began, time.process_time() - cpu))
    return min(costs)


def compare(folder):
    few, many = _data(FEW), _data(MANY)
    for formula in FORMULAS:
        work = f"{FEW:,} rows of `{formula.format(n=FEW)}`"
        yield Comparison(
            work, _cost(few, FEW, formula), f"{MANY:,} rows", _cost(many, MANY, formula)
        )
