"""Draws a board in a terminal, as large as there is room for."""

import shutil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sheetlife.cli import console
from sheetlife.cli.streams import can_print
from sheetlife.life import Board, Colony, Grid, PlaneColony
from sheetlife.life.plane import Box
from sheetlife.messages import message


class _Mosaic(NamedTuple):
    """Characters that each show several dots: the one at `sum(weights[dots])` in `glyphs`."""

    weights: list[list[int]]
    glyphs: str


_HALVES = _Mosaic([[1], [2]], " ▀▄█")
_BRAILLE = _Mosaic([[1, 8], [2, 16], [4, 32], [64, 128]], "".join(map(chr, range(0x2800, 0x2900))))


def draw(colony: Colony) -> str:
    """The whole board, two characters a cell, so that cells look square and rows can be offset."""
    return _in_pairs(colony.board, colony.universe.grid)


def window_on(colony: PlaneColony) -> Box:
    """As much of the plane around the colony's middle as the terminal shows in its finest dots."""
    width, height = shutil.get_terminal_size()
    middle = np.median(colony.places, axis=0, keepdims=True) if colony.population else [[0, 0]]
    size = 4 * max(height - 5, 1), 2 * width // colony.rule.grid.period - 2
    return Box.around(np.array(middle, np.int64), colony.rule.grid).grown(0, size)


def draw_to_fit(colony: Colony | PlaneColony) -> str:
    """In smaller dots if the terminal is too small for `draw`, and as a last resort in part."""
    if isinstance(colony, PlaneColony):
        near = colony.within(window_on(colony))
        unseen = message("run.further_off", cells=colony.population - near.population)
        remark = "" if near.population == colony.population else f"\n{console.spoken(unseen)}"
        return draw_to_fit(near.on_board()) + remark
    width, height = shutil.get_terminal_size()
    height = max(height - 4, 1)  # room for a caption and the prompt
    board, grid = colony.board, colony.universe.grid
    rows, cols = board.shape
    mosaics = [each for each in (_HALVES, _BRAILLE) if can_print(each.glyphs)]
    if (2 * cols < width and rows <= height) or not mosaics:
        part = _liveliest(board, grid, height, (width - 1) // 2)
        return _in_pairs(board[part], grid) + _remark(part, board)
    fits_halves = rows <= 2 * height and (cols + 1) * grid.period <= width
    mosaic = mosaics[0 if fits_halves else -1]
    down, across = np.shape(mosaic.weights)
    part = _liveliest(board, grid, down * height, across * width // grid.period - 1)
    return _in_mosaic(_as_dots(board[part], grid), mosaic) + _remark(part, board)


def _liveliest(board: Board, grid: Grid, rows: int, cols: int) -> tuple[slice, slice]:
    """So many rows and columns, where most cells are alive."""
    down = _fullest(board.sum(axis=1), rows, grid.period)
    return down, _fullest(board[down].sum(axis=0), cols, 1)


def _fullest(populations: NDArray[np.intp], length: int, period: int) -> slice:
    """It moves by half its length, so that a ship is seen to cross it."""
    stride = max(length // 2 // period, 1) * period
    last = max(len(populations) - length, 0)
    starts = [*range(0, last, stride), last + -last % period]
    start = max(starts, key=lambda start: populations[start : start + length].sum())
    return slice(start, min(start + length, len(populations)))


def _in_pairs(board: Board, grid: Grid) -> str:
    alive, dead = ("██", " ·") if can_print("█·") else ("[]", " .")
    return "\n".join(
        " " * round(2 * grid.indent(number)) + "".join(alive if cell else dead for cell in row)
        for number, row in enumerate(board.tolist())
    )


def _as_dots(board: Board, grid: Grid) -> Board:
    """Each cell as wide as it takes to offset the rows by whole dots."""
    dots = np.pad(board.repeat(grid.period, axis=1), ((0, 0), (0, grid.period - 1)))
    for indent in range(1, grid.period):
        dots[indent :: grid.period] = np.roll(dots[indent :: grid.period], indent, axis=1)
    return dots


def _in_mosaic(dots: Board, mosaic: _Mosaic) -> str:
    down, across = np.shape(mosaic.weights)
    dots = np.pad(dots, ((0, -dots.shape[0] % down), (0, -dots.shape[1] % across)))
    characters = dots.reshape(dots.shape[0] // down, down, -1, across)
    picks = np.einsum("ydxa,da->yx", characters.astype(int), mosaic.weights)
    return "\n".join("".join(mosaic.glyphs[pick] for pick in line) for line in picks.tolist())


def _remark(part: tuple[slice, slice], board: Board) -> str:
    if board[part].shape == board.shape:
        return ""
    rows, cols = part
    remark = message(
        "run.part_shown", top=rows.start + 1, bottom=rows.stop, left=cols.start + 1, right=cols.stop
    )
    return "\n" + console.spoken(remark)
