"""The quick changes of a drawing. None changes a setting, unless there is no other way."""

from dataclasses import replace
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

import sheetlife
from sheetlife import Colony, InputError, LimitError, Universe
from sheetlife.app.boards import Json, as_json, read_colony, read_universe, require_drawable
from sheetlife.app.forms import Form
from sheetlife.messages import message

Lines: TypeAlias = NDArray[np.intp]
"""The row, or the column, of each live cell."""

MAX_WORD = 80
_MARGIN = 4
"""Dead cells on each side of a figure that made the board grow."""
_REACH = 2
"""Cells that are no farther apart share a neighbour, and so belong together."""
_SOUP = 0.3


def reshape(form: Form) -> Json:
    """The same drawing in another universe."""
    return as_json(fitted(read_colony(form), read_universe(form.part("universe"))))


def soup(form: Form) -> Json:
    """The board, filled at random."""
    universe, seed = read_universe(form.part("board")), form.number("seed", 0, 2**32)
    cells = sheetlife.place(rows=universe.rows, cols=universe.cols, density=_SOUP, seed=seed).board
    return as_json(Colony(universe, cells))


def figure(form: Form) -> Json:
    """A figure of the library."""
    found = sheetlife.find_figure(form.text("name"))
    return as_json(housed(found.name, found.colony(), read_universe(form.part("board"))))


def word(form: Form) -> Json:
    """A word in letters of cells."""
    universe, text = read_universe(form.part("board")), form.text("text")
    if len(text) > MAX_WORD:
        raise LimitError(message("app.word_too_long", limit=MAX_WORD))
    try:
        # With a place of our own at the end, an @ in the word is only a letter.
        letters = sheetlife.place(f"text:{text}@1,1", rule=universe.rule, edges="dead", fit=True)
    except InputError as error:
        # The cause alone: the error itself begins with `text:`, which the user never typed.
        raise (error.__cause__ or error) from None
    return as_json(housed(text, letters, universe))


def housed(name: str, colony: Colony, universe: Universe) -> Colony:
    """The whole colony in the middle of the universe.

    A side that is too short grows, and a colony of the other grid brings its own rule.
    """
    own = colony.universe
    rows, cols = (
        size if needed <= size else needed + 2 * _MARGIN
        for size, needed in zip(universe.shape, own.shape, strict=True)
    )
    rows += -rows % own.grid.period if universe.wraps else 0
    require_drawable(name, rows, cols)
    rule = universe.rule if own.grid == universe.grid else own.rule
    return fitted(colony, replace(universe, rows=rows, cols=cols, rule=rule))


def fitted(drawing: Colony, universe: Universe) -> Colony:
    """The drawing in a universe of another size, in one piece if there is room for it.

    It keeps its place from the middle, and moves only as far as it must to stay on the board.
    What cannot fit is left out.
    """
    old, grid, board = drawing.universe, universe.grid, universe.empty()
    rows, cols = drawing.board.nonzero()
    if drawing.population:
        down = _shift(rows, old.rows, universe.rows, old.wraps, grid.period)
        # After an odd move the other rows of hexagons are the offset ones.
        cols = cols + (rows % grid.period) * (down % grid.period)
        rows, cols = rows + down, cols + _shift(cols, old.cols, universe.cols, old.wraps, 1)
    inside = (rows >= 0) & (rows < universe.rows) & (cols >= 0) & (cols < universe.cols)
    board[rows[inside], cols[inside]] = True
    return Colony(universe, board)


def _shift(lines: Lines, old: int, new: int, wraps: bool, step: int) -> Lines:
    """How far each cell moves along a side that goes from `old` to `new` cells.

    A multiple of `step` is preferred.
    """
    used = np.unique(lines)
    first, last, gaps = int(used[0]), int(used[-1]), np.diff(used)
    lies_across_the_edge = wraps and first + old - last <= _REACH
    if lies_across_the_edge and gaps.max(initial=0) - max(old - new, 0) > _REACH:
        return np.where(lines > used[gaps.argmax()], new - old, 0)  # the widest gap gives or takes
    least, most = sorted((-first, new - 1 - last))
    central = (new - old) // 2
    best = min(range(least, most + 1), key=lambda shift: (shift % step, abs(shift - central)))
    return np.full_like(lines, best)
