"""Turns and mirrors by their names, and the symmetries that they make together."""

import re
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Self

import numpy as np

from sheetlife.errors import InputError
from sheetlife.life.arguments import require_kind
from sheetlife.life.grid import SQUARE, Grid, Matrix, Offset
from sheetlife.life.plane import places_on
from sheetlife.life.tiles import Ints
from sheetlife.messages import message

_NAMED = {
    **dict.fromkeys(["none", "c1"], "turn0"),
    **{f"c{order}": f"turn{360 // order}" for order in (2, 3, 4, 6)},
    **{f"d{2 * order}": f"turn{360 // order},mirror" for order in (1, 2, 3, 4, 6)},
    **dict.fromkeys(["d2x", "d2_x"], "diagonal"),
    "d4x": "diagonal,turn180",
}
"""The names of the groups, as Catagolue and the search programs have them."""

_PARTS = 6
"""A centre lies on a cell, an edge or a corner, so it is counted in sixths of a cell."""


def matrix_of(move: str, grid: Grid) -> Matrix:
    """Of `mirror`, `flip`, `diagonal`, or a clockwise turn such as `turn90`."""
    mirrored = {"mirror": 0, "diagonal": grid.turns - 1, "flip": grid.turns // 2}
    if move in mirrored:
        return grid.orientations[grid.turns + mirrored[move]]
    degrees, smallest = int(move.removeprefix("turn")), 360 // grid.turns
    if degrees % smallest:
        kind = message("life.on_squares") if grid == SQUARE else message("life.on_hexagons")
        raise InputError(message("life.bad_turn", grid=kind, smallest=smallest, degrees=degrees))
    return grid.orientations[degrees % 360 // smallest]


@dataclass(frozen=True)
class Symmetry:
    """The orientations in which a figure looks the same."""

    matrices: tuple[Matrix, ...]
    grid: Grid
    name: str = field(default="", compare=False)

    @classmethod
    def parse(cls, text: str | None, grid: Grid) -> Self:
        """From moves with commas between them, such as `mirror,flip`, or a name such as `C4`."""
        require_kind(text := "none" if text is None else text, str, "symmetry")
        spelling = "".join(text.lower().split())
        moves = _NAMED.get(spelling, spelling).split(",")
        if not all(re.fullmatch("mirror|flip|diagonal|turn-?[0-9]{1,3}", move) for move in moves):
            raise InputError(message("life.unknown_symmetry", symmetry=text[:60]))
        return replace(cls.made_by([matrix_of(move, grid) for move in moves], grid), name=text)

    @classmethod
    def made_by(cls, moves: list[Matrix], grid: Grid) -> Self:
        """The least that has these moves."""
        found = [grid.orientations[0]]
        for matrix in found:
            for move in moves:
                (a, b), (c, d) = (np.array(move) @ matrix).tolist()
                found += {((a, b), (c, d))} - {*found}
        return cls(tuple(sorted(found, key=grid.orientations.index)), grid)

    @property
    def is_none(self) -> bool:
        return len(self.matrices) == 1

    def centres(self, places: Ints, anywhere: bool = False) -> list[Offset]:
        """Those that take cells to cells, the nearest to the middle of these places first.

        They lie within a cell of that, or `anywhere` among the places.
        """
        middle = places.mean(axis=0) * _PARTS
        reach = _PARTS * (1 + anywhere * np.ptp(places, axis=0))
        near = np.rint(middle).astype(int) - reach + np.argwhere(np.ones(2 * reach + 1))
        shifts = near[:, None] - np.einsum("mij,nj->nmi", self.matrices, near)
        fits = np.flatnonzero(~(shifts % _PARTS).any(axis=(1, 2)))
        fits = fits[np.argsort(np.abs(near[fits] - middle).sum(axis=1), kind="stable")]
        # All the points of a mirror's axis are one centre.
        _, firsts = np.unique(shifts[fits], axis=0, return_index=True)
        return [(row, col) for row, col in near[fits[np.sort(firsts)]].tolist()]

    def images(self, places: Ints, centre: Offset) -> Ints:
        """For each orientation, where each place goes."""
        matrices = np.array(self.matrices)
        shifts = (centre - matrices @ centre) // _PARTS
        images: Ints = places @ matrices.swapaxes(1, 2) + shifts[:, None]
        return images


@cache
def leaders(symmetry: Symmetry, rows: int, cols: int) -> Ints:
    """For each cell of a box, the number of the first that it must be like.

    It is -1 if one of those lies outside. The centre is that which leaves the fewest such.
    """
    grid = symmetry.grid
    places = places_on(np.ones((rows, cols), bool), grid)
    choices = []
    for centre in symmetry.centres(places):
        down, across = np.moveaxis(symmetry.images(places, centre), -1, 0)
        across = across - grid.shear(down)
        inside = (down >= 0) & (down < rows) & (across >= 0) & (across < cols)
        choices.append(np.where(inside, down * cols + across, -1).min(axis=0).reshape(rows, cols))
    best: Ints = min(choices, key=lambda choice: np.count_nonzero(choice < 0))
    return best
