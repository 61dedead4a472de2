"""Life backwards as one plain formula: direct clauses for the whole board, given to CaDiCaL.

plain_sat.py BOARD.txt STEPS   a predecessor on the torus
plain_sat.py ROWS COLS EDGES   random dense boards until one is an orphan; EDGES is torus or open
"""

import random
import sys
from itertools import combinations
from pathlib import Path

from pysat.solvers import Cadical195


def clauses(cell, near, alive):
    """Under B3/S23: 106 clauses that make a cell live, or 84 that make it die."""
    if alive:
        yield from ([-n for n in four] for four in combinations(near, 4))
        yield from (list(seven) for seven in combinations(near, 7))
        yield from ([cell, *six] for six in combinations(near, 6))
    else:
        for count, condition in ((3, []), (2, [-cell])):
            for live in combinations(near, count):
                yield [-n if n in live else n for n in near] + condition


def has_predecessor(board, steps=1, margin=0):
    rows, cols = len(board) + 2 * margin, len(board[0]) + 2 * margin

    def variable(generation, row, col):
        return (generation * rows + row % rows) * cols + col % cols + 1

    solver = Cadical195()
    for step in range(steps):
        for row, line in enumerate(board):
            for col, wanted in enumerate(line):
                near = [variable(step, row + r, col + c) for r in (-1, 0, 1) for c in (-1, 0, 1)]
                cell, result = near.pop(4), variable(step + 1, row, col)
                if step == steps - 1:
                    solver.append_formula(clauses(cell, near, wanted))
                else:
                    solver.append_formula([*each, -result] for each in clauses(cell, near, True))
                    solver.append_formula([*each, result] for each in clauses(cell, near, False))
    return solver.solve()


if len(sys.argv) == 3:
    target = [[mark == "*" for mark in line] for line in Path(sys.argv[1]).read_text().split()]
    sys.exit(0 if has_predecessor(target, int(sys.argv[2])) else 1)

random.seed(0)
rows, cols, margin = int(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3] == "open")
while has_predecessor(
    [[random.random() < 0.65 for _ in range(cols)] for _ in range(rows)], 1, margin
):
    pass
