"""Moving, turning and trimming a box of cells so that the figure in it keeps its shape.

A box is laid out as a board is, from row 0. All of this asks the grid, and on the square grid,
whose shear is nothing, most of it comes to nothing too.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import DTypeLike, NDArray

from sheetlife.errors import LimitError
from sheetlife.life import Board, Grid, require_within_limit
from sheetlife.life.grid import Matrix
from sheetlife.life.universe import MAX_CELLS
from sheetlife.messages import message

Indices = NDArray[np.intp]

_TOO_LONG_TO_PRINT = 10**15


def require_room(rows: int, cols: int) -> None:
    """Refuse a pattern past the limit on cells, however far past."""
    if (side := max(rows, cols)) > _TOO_LONG_TO_PRINT:
        digits = len(str(side)) - 1
        raise LimitError(message("patterns.too_long", digits=digits, limit=MAX_CELLS))
    require_within_limit(rows, cols, message("patterns.the_pattern"))


def blank(rows: int, cols: int, kind: DTypeLike = bool) -> Board:
    """A box of dead cells, if it is within the limit."""
    require_room(rows, cols)
    return np.zeros((rows, cols), dtype=kind)


def scattered(rows: Indices, cols: Indices, states: Board | bool = True) -> Board:
    """The smallest box with live cells at these places, wherever they are counted from."""
    if not len(rows):
        return blank(0, 0)
    rows, cols = rows - rows.min(), cols - cols.min()
    cells = blank(int(rows.max()) + 1, int(cols.max()) + 1, np.result_type(states))
    cells[rows, cols] = states
    return cells


def live_bounds(cells: Board) -> tuple[slice, slice]:
    """The rows and columns of the smallest box that holds every live cell."""
    rows, cols = np.flatnonzero(cells.any(axis=1)), np.flatnonzero(cells.any(axis=0))
    if not len(rows):
        return slice(0, 0), slice(0, 0)
    return slice(int(rows[0]), int(rows[-1]) + 1), slice(int(cols[0]), int(cols[-1]) + 1)


def is_slanted(grid: Grid, rows: int) -> bool:
    """Whether shearing moves any of this many rows."""
    return rows > 1 and grid.shear(rows - 1) > 0


def sheared(board: Board, grid: Grid, *, wrap: bool) -> Board:
    """A board in Golly's columns: as wide as it was if they wrap, and wider if not."""
    rows, cols = board.shape
    if not is_slanted(grid, rows):
        return board
    cells = blank(rows, cols if wrap else cols + grid.shear(rows - 1))
    down, across = np.nonzero(board)
    cells[down, (across + grid.shear(down)) % cells.shape[1]] = True
    return cells


def unsheared(cells: Board, grid: Grid) -> Board:
    """Golly's columns as a board's. A slanted frame is no box, so its side margins go."""
    if not is_slanted(grid, len(cells)) or not cells.any():
        return cells
    down, across = np.nonzero(cells)
    across = across - grid.shear(down)
    box = blank(len(cells), int(np.ptp(across)) + 1)
    box[down, across - across.min()] = True
    return box


def lowered(cells: Board, grid: Grid, top: int) -> Board:
    """The box as it must be written from row `top`, where the brickwork may be out of step."""
    if top % grid.period == 0:
        return cells
    down, across = np.nonzero(cells)
    across = across + grid.shear(down) + grid.shear(top) - grid.shear(down + top)
    box = blank(len(cells), max(cells.shape[1], int(across.max(initial=-1)) + 1), cells.dtype)
    box[down, across] = cells[cells != 0]
    return box


def transformed(cells: Board, grid: Grid, matrices: Iterable[Matrix]) -> Board:
    """The figure after these turns and mirrors, with its margins if they still make a box."""
    matrix = np.identity(2, dtype=np.intp)
    for step in matrices:
        matrix = np.array(step) @ matrix
    if not cells.size or np.array_equal(matrix, np.identity(2)):
        return cells

    def moved(down: Indices, across: Indices) -> tuple[Indices, Indices]:
        down, across = matrix @ np.array([down, across + grid.shear(down)])
        down = down - down.min()
        return down, across - grid.shear(down)

    last_row, last_col = cells.shape[0] - 1, cells.shape[1] - 1
    corners = np.array([[0, 0, last_row, last_row], [0, last_col, 0, last_col]])
    live = np.array(np.nonzero(cells))
    down, across = moved(*np.hstack([corners, live]))
    down, across = down - down.min(), across - across.min()
    shape = int(down.max()) + 1, int(across.max()) + 1
    if shape[0] * shape[1] != cells.size:
        return scattered(*moved(*live), cells[cells != 0]) if live.size else cells
    box = blank(*shape, cells.dtype)
    box[down[4:], across[4:]] = cells[cells != 0]
    return box
