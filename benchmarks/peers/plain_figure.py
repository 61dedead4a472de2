"""A figure as one plain formula: `plain_figure.py RULE PERIOD DOWN RIGHT ROWS COLS`.

It has our clauses for the rule at one cell, and nothing else of ours. Any board of just that period
will do, though it be two objects. On hexagons the box is a rhombus.
"""

import sys
from itertools import count, product

from pysat.solvers import Cadical195

from sheetlife.life import Rule
from sheetlife.search.solver.clauses import TRUE, gate

rule, (period, down, right, rows, cols) = Rule.parse(sys.argv[1]), map(int, sys.argv[2:])
right += rule.grid.shear(down)
fresh, solver = count(TRUE + 1), Cadical195(bootstrap_with=[[TRUE]])
variables = {place: next(fresh) for place in product(range(period), range(rows), range(cols))}
around = list(product(range(-3, rows + 3), range(-3, cols + 3)))


def cell(time, row, col):
    place = (0, row - down, col - right) if time == period else (time, row, col)
    return variables.get(place, -TRUE)


for time, (row, col) in product(range(period), around):
    near = [cell(time, row + r, col + c) for r, c in rule.grid.steps]
    solver.append_formula(gate(rule, cell(time, row, col), near, cell(time + 1, row, col)))
solver.add_clause([cell(0, *place) for place in around])
for laps in range(2, period + 1):
    if not (period % laps or down % laps or right % laps):
        differences = [next(fresh) for _ in around]
        solver.add_clause(differences)
        for differs, (row, col) in zip(differences, around, strict=True):
            later = cell(period // laps, row + down // laps, col + right // laps)
            solver.append_formula(
                [[-differs, sign * cell(0, row, col), sign * later] for sign in (1, -1)]
            )
sys.exit(0 if solver.solve() else 1)
