"""Boards on their way to and from the page, and their next generations."""

from base64 import b64decode, b64encode
from itertools import islice
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sheetlife import Colony, LimitError, Rule, Universe
from sheetlife.app.forms import Form, malformed
from sheetlife.messages import message

Json: TypeAlias = dict[str, Any]

MAX_ROWS, MAX_COLS = 300, 500
"""Past this a cell is too small to see on a laptop."""

_MAX_FRAMES = 200


def as_json(colony: Colony) -> Json:
    """A colony, with what the page needs to draw it and to put its rule into words."""
    universe = colony.universe
    return {
        "rows": universe.rows,
        "cols": universe.cols,
        "edges": universe.edges,
        "rule": str(universe.rule),
        "grid": universe.grid.name,
        "birth": sorted(universe.rule.birth),
        "survival": sorted(universe.rule.survival),
        "cells": packed(colony.board),
    }


def packed(cells: NDArray[np.bool_]) -> str:
    """A bit for each cell, row after row, in base64."""
    return b64encode(np.packbits(cells).tobytes()).decode()


def read_colony(form: Form) -> Colony:
    """The member `board`, as `as_json` wrote it."""
    board = form.part("board")
    universe = read_universe(board)
    try:
        bits = np.frombuffer(b64decode(board.text("cells")), np.uint8)
    except ValueError as error:
        raise malformed("cells") from error
    size = universe.rows * universe.cols
    if len(bits) != (size + 7) // 8:
        raise malformed("cells")
    return Colony(universe, np.unpackbits(bits, count=size).astype(bool).reshape(universe.shape))


def read_universe(form: Form) -> Universe:
    """The members `rows`, `cols`, `rule` and `edges`.

    Offset rows meet round a torus only if their number is even, so it may get one row more.
    """
    rows, cols = form.number("rows", 1, MAX_ROWS), form.number("cols", 1, MAX_COLS)
    rule = Rule.parse(form.text("rule"))
    if form.choice("edges", ("torus", "dead")) == "dead":
        return Universe(rows, cols, rule, "dead")
    return Universe(rows + -rows % rule.grid.period, cols, rule, "torus")


def require_drawable(name: str, rows: int, cols: int) -> None:
    """Refuse a board that is too large for the page."""
    if rows > MAX_ROWS or cols > MAX_COLS:
        limits = {"max_rows": MAX_ROWS, "max_cols": MAX_COLS}
        raise LimitError(message("app.board_too_large", name=name, rows=rows, cols=cols, **limits))


def play(form: Form) -> Json:
    """The next `count` generations."""
    colony, count = read_colony(form), form.number("count", 1, _MAX_FRAMES)
    return {
        "frames": list(map(packed, islice(colony.universe.history(colony.board), 1, count + 1)))
    }
