"""The easier problems that are worth trying for a figure, and each of them as a `Problem`."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement, product

import numpy as np

from sheetlife.life import Board, Universe
from sheetlife.life.grid import Matrix
from sheetlife.life.plane import places_on
from sheetlife.life.symmetry import Symmetry
from sheetlife.life.tiles import Ints
from sheetlife.search.figures.wanted import Wanted
from sheetlife.search.problem import Problem, margin
from sheetlife.search.targets import known_cells
from sheetlife.search.ties import NOWHERE, Ties, numbers_of

Size = tuple[int, int]


@dataclass(frozen=True)
class Family:
    """Figures of one symmetry, in boxes of one build."""

    symmetry: Symmetry
    glide: Matrix | None = None
    """The mirror in which the figure comes back after half its period."""
    grows: tuple[bool, bool] = True, True
    """Whether the rows, and the columns, start few. A ship may be long and thin."""

    def ladder(self, box: Size) -> list[Size]:
        """Ever larger boxes within this one."""
        rungs = [
            (
                min(side, box[0]) if self.grows[0] else box[0],
                min(side, box[1]) if self.grows[1] else box[1],
            )
            for side in range(3, max(*box, 3) + 1)
        ]
        return list(dict.fromkeys(rungs))


def families(wanted: Wanted) -> list[Family]:
    """The most symmetric first, as they are the easiest."""
    grid, required = wanted.rule.grid, list(wanted.symmetry.matrices)
    keeping = [it for it in grid.orientations if tuple(np.dot(it, wanted.move)) == wanted.move]
    pairs = combinations_with_replacement(keeping, 2)
    groups = dict.fromkeys(Symmetry.made_by([*required, *pair], grid) for pair in pairs)
    kinds: list[tuple[Symmetry, Matrix | None]] = [(group, None) for group in groups]
    if wanted.period % 2 == 0 and wanted.symmetry.is_none:
        mirrors = [it for it in keeping if it in grid.orientations[grid.turns :]]
        kinds += [(wanted.symmetry, mirror) for mirror in mirrors]
    kinds.sort(key=lambda kind: -len(kind[0].matrices) * (2 if kind[1] else 1))
    builds = [(True, True), *([(True, False), (False, True)] if any(wanted.move) else [])]
    return [Family(*kind, build) for build in builds for kind in kinds]


@dataclass(frozen=True, eq=False)
class Stage:
    """A box with a margin, in which what leaves the box is seen and forbidden."""

    wanted: Wanted
    box: Size

    @property
    def margin(self) -> Size:
        down, right = self.wanted.move
        return margin(self.wanted.rule.grid, 1 + max(abs(down), abs(right)))

    @property
    def universe(self) -> Universe:
        rows, cols = np.add(self.box, np.multiply(2, self.margin))
        return Universe(rows, cols, self.wanted.rule, "dead")

    def framed(self, board: Board) -> Board:
        """A board of the box's size, in its margin."""
        return np.pad(board, [(side, side) for side in self.margin])

    def inner(self, size: Size) -> Board:
        """The cells of a smaller box in the middle."""
        box = Universe(*self.box, self.wanted.rule, "dead")
        cells, (top, left) = box.empty(), box.centred(*size)
        cells[top : top + size[0], left : left + size[1]] = True
        return self.framed(cells)

    def problem(self, family: Family, size: Size) -> Problem:
        universe, ties = self.universe, self.ties(family, size)
        return Problem(universe, universe.empty(), ~universe.empty(), self.wanted.period, ties=ties)

    def ties(self, family: Family, size: Size) -> Ties:
        """The last generation is the first, moved. All before it keep to a box of this size."""
        wanted, universe, inner = self.wanted, self.universe, self.inner(size)
        alive = np.zeros((wanted.period + 1, *universe.shape), bool)
        dead = alive.copy()
        dead[:-1] = ~inner
        given = known_cells(wanted.given, Universe(*self.box, wanted.rule, "dead"))
        alive[0], dead[0] = self.framed(given[0]), dead[0] | self.framed(given[1])
        return Ties.of(alive, dead, self._likenesses(family, places_on(inner, universe.grid)))

    def _likenesses(self, family: Family, inner: Ints) -> Iterator[Ints]:
        period, move, identity = self.wanted.period, self.wanted.move, np.identity(2, int)
        yield from self._motion(period, identity, np.array(move))
        centre = family.symmetry.centres(inner)[0]
        shifts = family.symmetry.images(np.zeros((1, 2), int), centre)[:, 0]
        for matrix, shift in zip(family.symmetry.matrices[1:], shifts[1:], strict=True):
            yield from self._motion(0, np.array(matrix), shift)
        if family.glide:
            # Done twice, it must make the move. Its axis is to lie as near the middle as it can.
            mirror, middle = np.array(family.glide), inner.mean(axis=0)
            ideal = middle - mirror @ middle + np.divide(move, 2)
            near = np.rint(ideal).astype(int) + list(product(range(-2, 3), repeat=2))
            near = near[(near @ mirror.T + near == move).all(axis=1)]
            if len(near):
                shift = near[np.abs(near - ideal).sum(axis=1).argmin()]
                yield from self._motion(period // 2, mirror, shift)

    def _motion(self, later: int, matrix: Ints, shift: Ints) -> Iterator[Ints]:
        """The likenesses, forwards and backwards, of a figure that is turned and moved so."""
        universe, generations = self.universe, self.wanted.period + 1
        places = places_on(np.ones(universe.shape, bool), universe.grid)
        inverse = np.rint(np.linalg.inv(matrix)).astype(int)
        for time, images in (
            (later, places @ matrix.T + shift),
            (-later, (places - shift) @ inverse.T),
        ):
            cells = numbers_of(images, universe)
            likeness = np.arange(generations * len(cells)).reshape(generations, -1)
            for generation in range(max(-time, 0), generations - max(time, 0)):
                there = (generation + time) * len(cells) + cells
                likeness[generation] = np.where(cells == NOWHERE, NOWHERE, there)
            yield likeness.ravel()
