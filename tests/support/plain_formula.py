"""A second opinion on orphans: another encoding, written apart from ours, on another solver."""

from itertools import combinations

import numpy as np
from pysat.solvers import Glucose4


def has_parent(board):
    """Under B3/S23 with dead edges."""
    variables = np.pad(np.arange(1, board.size + 1).reshape(board.shape), 1)
    with Glucose4() as solver:
        for (row, col), alive in np.ndenumerate(board):
            cell = int(variables[row + 1, col + 1])
            near = set(variables[row : row + 3, col : col + 3].ravel().tolist()) - {0, cell}
            for count in range(len(near) + 1) if alive else (2, 3):
                if alive and count == 3:
                    continue
                unless = [cell if alive else -cell] if count == 2 else []
                for live in combinations(near, count):
                    solver.add_clause([-n if n in live else n for n in near] + unless)
        return solver.solve()
