"""Golly's bounded universes, such as `B3/S23:T100,50`, as ours and back.

Golly's hexagonal universe is a rhombus and ours is a wall of bricks. Going once down a brick
torus moves a sheared column by half the rows, so it is exactly Golly's torus with that shift.
A rhombus with dead edges is never a rectangle.
"""

import re

import numpy as np

from sheetlife.errors import InputError
from sheetlife.life import Board, Colony, Edges, Rule, Universe, require_within_limit
from sheetlife.life.universe import MAX_CELLS
from sheetlife.messages import message
from sheetlife.patterns import geometry
from sheetlife.patterns.complaints import excerpt
from sheetlife.patterns.pattern import Habitat, Pattern

_EDGES: dict[str, Edges] = {"T": "torus", "P": "dead"}
_BOUNDS = re.compile(
    r"(?P<kind>[TP])(?P<cols>\d{1,12})(?P<shift>[+-]\d{1,12})?"
    r"(?:,(?P<rows>\d{1,12})?(?P<drop>[+-]\d{1,12})?)?",
    re.ASCII,
)
_NOTE = re.compile(r"Universe: (\d{1,9}) rows, (\d{1,9}) columns, (torus|dead edges), (\S+)")


def parse_habitat(text: str) -> Habitat:
    """A rule, perhaps with bounds. They give the width first, and 0 for no bound at all."""
    spelling, _, bounds = text.partition(":")
    text = excerpt(text)
    rule, bounds = Rule.parse(spelling), "".join(bounds.split()).upper()
    if not bounds or bounds in _EDGES:
        return Habitat(rule=rule)
    other_surfaces = {
        "K": message("patterns.klein_bottle"),
        "C": message("patterns.cross_surface"),
        "S": message("patterns.sphere"),
    }
    if surface := other_surfaces.get(bounds[0]):
        raise InputError(message("patterns.other_surface", rule=text, surface=surface))
    match = _BOUNDS.fullmatch(bounds)
    if not match:
        raise InputError(message("patterns.bad_bounds", rule=text))
    cols, rows = int(match["cols"]), int(match["rows"] or match["cols"])
    require_within_limit(rows, cols)
    edges = _EDGES[match["kind"]]
    shift, drop = int(match["shift"] or 0), int(match["drop"] or 0)
    if edges == "torus" and rows and cols:
        in_step = rows % rule.grid.period == 0 and (shift - _shift(rule, rows)) % cols == 0
        exact = in_step and drop % rows == 0
    else:
        exact = not (shift or drop or geometry.is_slanted(rule.grid, rows or cols))
    if exact:
        return Habitat(rows or None, cols or None, rule, edges)
    if shift or drop:
        raise InputError(message("patterns.shifted_torus", rule=text))
    return Habitat(rule=rule, obstacle=message("patterns.rhombus", rule=text))


def spell(universe: Universe) -> str | None:
    """The rule with which Golly makes the same universe, if there is one."""
    rows, cols = universe.shape
    if not universe.wraps:
        slanted = geometry.is_slanted(universe.grid, rows)
        return None if slanted else f"{universe.rule}:P{cols},{rows}"
    shift = _shift(universe.rule, rows) % cols
    return f"{universe.rule}:T{cols}{f'+{shift}' if shift else ''},{rows}"


def _shift(rule: Rule, rows: int) -> int:
    """How far along the top edge a figure comes in when it leaves by the bottom."""
    return -rule.grid.shear(rows)


ON_THE_PLANE = "A part of the endless plane"
"""Follows the note of a picture whose edges are only those of the paper."""


def note(universe: Universe) -> str:
    """The universe in a comment, for a format that cannot say it otherwise."""
    edges = "torus" if universe.wraps else "dead edges"
    return f"Universe: {universe.rows} rows, {universe.cols} columns, {edges}, {universe.rule}"


def parse_note(comments: str) -> Universe | None:
    """The universe that `note` wrote among these comments, if it did."""
    match = _NOTE.search(comments)
    if not match:
        return None
    edges: Edges = "torus" if match[3] == "torus" else "dead"
    return Universe(int(match[1]), int(match[2]), Rule.parse(match[4]), edges)


def rle_origin(size: tuple[int, int], habitat: Habitat) -> tuple[int, int]:
    """Where Golly begins an RLE that gives no position, going by the size in its header.

    A size that fits is centred. One that is 0 or too large begins in the universe's corner.
    """
    bounds = habitat.rows or 0, habitat.cols or 0
    fits = all(0 < side <= (bound or side) for side, bound in zip(size, bounds, strict=True))
    height, width = size if fits else bounds
    return -(height // 2), -(width // 2)


def placed(cells: Board, habitat: Habitat, origin: tuple[int, int] | None = None) -> Pattern:
    """Golly's cells as a pattern. `origin` is their top left, from the middle of the universe."""
    rule, (height, width) = habitat.rule, cells.shape
    if not (rule and (habitat.rows or habitat.cols)):
        return Pattern(cells, habitat, sheared=True)
    down, across = origin or (-(height // 2), -(width // 2))
    # Along an endless side, the cells are all that there is.
    rows, top = (habitat.rows, habitat.rows // 2 + down) if habitat.rows else (height, 0)
    cols, left = (habitat.cols, habitat.cols // 2 + across) if habitat.cols else (width, 0)
    is_bounded = bool(habitat.rows and habitat.cols)
    if max(abs(top), abs(left)) > MAX_CELLS:
        top = left = MAX_CELLS  # as far outside, but within what numpy counts
    inside = 0 <= top <= rows - height and 0 <= left <= cols - width
    if is_bounded and cells.size and inside and not geometry.is_slanted(rule.grid, rows):
        return Pattern(cells, habitat, corner=(top, left))

    live_rows, live_cols = np.nonzero(cells)
    live_rows, live_cols = live_rows + top, live_cols + left
    if np.any((live_rows < 0) | (live_rows >= rows) | (live_cols < 0) | (live_cols >= cols)):
        raise InputError(message("patterns.outside", rows=rows, cols=cols))
    board = geometry.blank(rows, cols)
    board[live_rows, (live_cols - rule.grid.shear(live_rows)) % cols] = True
    return Pattern(board, habitat, corner=(0, 0) if is_bounded else None)


def placed_as_noted(cells: Board, universe: Universe) -> Pattern:
    """The inverse of shearing a whole board. A frame of another size has been edited since."""
    rows, cols = universe.shape
    slanted = geometry.is_slanted(universe.grid, rows)
    if cells.shape == (rows, cols + universe.grid.shear(rows - 1)):
        board = cells
        if slanted:
            starts = universe.grid.shear(np.arange(rows))
            board = np.array(
                [row[start : start + cols] for row, start in zip(cells, starts, strict=True)]
            )
        if np.count_nonzero(board) == np.count_nonzero(cells):
            return Pattern.of(Colony(universe, board))
    return Pattern(cells, Habitat(rule=universe.rule), sheared=True)
