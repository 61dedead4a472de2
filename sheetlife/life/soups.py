"""Soups: boards that are filled at random."""

from numbers import Real

import numpy as np

from sheetlife.errors import InputError
from sheetlife.life.arguments import whole_number, wrong_argument
from sheetlife.life.universe import Board
from sheetlife.messages import message

SIDE, DENSITY = 16, 0.5
"""Of a soup on the plane, as on Catagolue."""


def soup(shape: tuple[int, int], density: float, seed: int | None, *more: int) -> Board:
    """The same numbers always give the same cells."""
    if not isinstance(density, Real):
        raise wrong_argument(density, "density", message("life.a_number"))
    if not 0 <= float(density) <= 1:
        raise InputError(message("life.bad_density", density=f"{float(density):g}"))
    if seed is None or (seed := whole_number(seed, "seed")) < 0:
        raise InputError(message("life.no_seed"))
    board, generator = np.empty(shape, bool), np.random.default_rng([seed, *more])
    # In parts, because a random number takes eight times the memory of a cell.
    for part in np.array_split(board.reshape(-1), board.size // 1_000_000 + 1):
        part[:] = generator.random(len(part)) < float(density)
    return board
