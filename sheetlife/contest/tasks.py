"""The tasks of a contest's tests: samples that are always the same, and secret ones from a seed."""

from functools import cache
from random import Random
from typing import Any, TypeAlias

from sheetlife.contest.programs import program

Cells: TypeAlias = list[list[int]]

SAMPLES = {
    "1-possible": ".....\n..*..\n..*..\n..*..\n",
    "2-impossible": "*.\n.*\n",
    "3-orphan": "3 4 2\n",
}

_TRIES = 4
"""The right solution must decide a board in so many tries, which keeps it well within the time."""


def secret_tasks(seed: int) -> dict[str, str]:
    """The text of each task by `GROUP/NAME`, the easiest first."""
    draw = _Drawing(seed)
    possible, impossible, trap, side = draw.possible, draw.impossible, draw.trap, draw.rng.randint
    groups = {
        "tiny": [
            "..\n..\n",
            "**\n**\n",
            possible(3, 3),
            impossible(2, 3),
            possible(4, 4),
            impossible(4, 4),
        ],
        "small-orphans": [
            "2 2 0\n",
            "2 2 10\n",
            "2 3 10\n",
            f"3 3 {side(3, 10)}\n",
            f"4 {side(3, 4)} 1\n",
        ],
        "narrow": [
            possible(2, 15),
            possible(15, 2),
            impossible(15, 2),
            impossible(3, 15),
            possible(side(12, 15), 4),
            possible(4, side(12, 15)),
        ],
        "medium": [
            possible(6, 6),
            impossible(6, 7),
            possible(side(7, 9), side(7, 9)),
            impossible(side(7, 9), side(7, 9)),
            possible(10, 10),
        ],
        "large-orphans": [
            "2 10 10\n",
            "10 2 10\n",
            f"{side(5, 7)} {side(5, 7)} {side(2, 9)}\n",
            f"{side(8, 10)} {side(8, 9)} {side(5, 10)}\n",
            "10 10 0\n",
            "10 10 10\n",
        ],
        "large": [
            ("." * 15 + "\n") * 15,
            possible(12, 12),
            impossible(side(11, 14), side(11, 14)),
            possible(side(13, 15), side(13, 15)),
            possible(15, 15),
            possible(15, 15),
        ],
        "traps": [trap(top, left) for top in (12, 0) for left in (12, 0)],
    }
    return {
        f"{level}-{group}/{number}": task
        for level, (group, tasks) in enumerate(groups.items(), 1)
        for number, task in enumerate(tasks, 1)
    }


class _Drawing:
    """Draws random boards until one is of the kind that is asked for."""

    def __init__(self, seed: int) -> None:
        self.rng = Random(seed)

    def possible(self, rows: int, cols: int) -> str:
        while True:
            board = self._child(rows, cols)
            if any(map(any, board)) and _has_predecessor(board):
                return _task(board)

    def impossible(self, rows: int, cols: int) -> str:
        """It is one cell away from a possible board, so its look tells nothing."""
        board = self._child(rows, cols)
        while (found := _has_predecessor(board)) is not False:
            if found is None:
                board = self._child(rows, cols)
            else:
                board[self.rng.randrange(rows)][self.rng.randrange(cols)] ^= 1
        return _task(board)

    def trap(self, top: int, left: int) -> str:
        """Sparse, with countless ways to fill all but one corner, which has none.

        Backtracking that starts anywhere else tries them all before it sees that.
        """
        while True:
            board = self._child(15, 15, density=0.15)
            for row, cells in enumerate(self._soup(3, 3, 0.7), top):
                board[row][left : left + 3] = cells
            if _has_predecessor(board) is False:
                return _task(board)

    def _child(self, rows: int, cols: int, density: float = 0.4) -> Cells:
        child: Cells = _solver()["step"](self._soup(rows, cols, density))
        return child

    def _soup(self, rows: int, cols: int, density: float) -> Cells:
        return [[int(self.rng.random() < density) for _ in range(cols)] for _ in range(rows)]


def _has_predecessor(board: Cells) -> bool | None:
    """None if the package's right solution finds the board hard."""
    try:
        return _solver()["predecessor"](board, _TRIES) is not None
    except _solver()["TooHardError"]:
        return None


def _task(board: Cells) -> str:
    return f"{_solver()['drawn'](board)}\n"


@cache
def _solver() -> dict[str, Any]:
    """The names that the right solution is made of. It is a template, so it cannot be imported."""
    names: dict[str, Any] = {}
    exec(program("solver"), names)
    return names
