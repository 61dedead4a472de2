"""Generations side by side under captions, as one PNG for a slide."""

import math
from itertools import islice
from typing import BinaryIO

import numpy as np

from sheetlife.errors import LimitError
from sheetlife.fates.staging import box_for
from sheetlife.life import Board, Colony, PlaneColony
from sheetlife.messages import fill, message
from sheetlife.patterns import geometry
from sheetlife.patterns.lettering import typeset
from sheetlife.patterns.pictures.still import as_image
from sheetlife.patterns.pictures.tiling import INK, PAPER, Tiling
from sheetlife.templates import wording

MAX_GENERATIONS = 99
MAX_PIXELS = 100_000_000

_WIDTH = 1920
_SLIDE = 16 / 9
_GAP = 24
_LARGEST_TYPE = 3


def require_strip(generations: int) -> None:
    """Refuse a strip that would be too long."""
    if generations > MAX_GENERATIONS:
        raise LimitError(
            message("patterns.long_strip", generations=generations, limit=MAX_GENERATIONS)
        )


def write_strip(file: BinaryIO, start: Colony | PlaneColony, generations: int, lang: str) -> None:
    """Generations 0 to `generations`, captioned in this language."""
    colony = (
        start if isinstance(start, Colony) else start.on_board(box_for(start, generations).grown(1))
    )
    caption, count = wording(lang, "patterns")["caption"], generations + 1
    scene = _scene(colony, count)
    rows, cols = colony.board[scene].shape
    across = _panels_across(count, cols / rows)
    side = (_WIDTH // across - _GAP) * max(rows, cols) // cols
    tiling = Tiling.within(side, (rows, cols), colony.universe.grid)

    height, width = tiling.pixels
    captions = [typeset(fill(caption, lang, generation=start.generation + n)) for n in range(count)]
    type_height, type_width = captions[-1].shape
    scale = min(max(width // type_width, 2), _LARGEST_TYPE)
    heading = (type_height + 2) * scale
    step_down, step_across = heading + height + _GAP, max(width, type_width * scale) + _GAP
    shape = math.ceil(count / across) * step_down + _GAP, across * step_across + _GAP
    if math.prod(shape) > MAX_PIXELS:
        raise LimitError(message("patterns.large_strip", pixels=math.prod(shape), limit=MAX_PIXELS))

    sheet = np.full(shape, PAPER, np.uint8)
    for index, board in enumerate(islice(colony.universe.history(colony.board), count)):
        panel = sheet[_GAP + index // across * step_down :, _GAP + index % across * step_across :]
        letters = captions[index].repeat(scale, axis=0).repeat(scale, axis=1)
        panel[: letters.shape[0], : letters.shape[1]][letters] = INK
        panel[heading : heading + height, :width] = tiling.paint(board[scene])
    as_image(sheet).save(file, "PNG")


def _scene(colony: Colony, count: int) -> tuple[slice, slice]:
    """The part of the universe in which anything happens, and a cell around it."""
    visited: Board = colony.universe.empty()
    for board in islice(colony.universe.history(colony.board), count):
        visited |= board
    if not visited.any():
        return slice(None), slice(None)
    rows, cols = geometry.live_bounds(visited)
    top = max(rows.start - 1, 0)
    top -= top % colony.universe.grid.period
    return slice(top, rows.stop + 1), slice(max(cols.start - 1, 0), cols.stop + 1)


def _panels_across(count: int, aspect: float) -> int:
    """One line while that stays readable, and then as many even lines as fill a slide."""
    if count * aspect <= 7:
        return count
    lines = min(max(round(math.sqrt(count * aspect / _SLIDE)), 1), count)
    return math.ceil(count / lines)
