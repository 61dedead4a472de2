"""Solves one problem for a figure, again and again."""

from collections.abc import Iterable, Iterator
from itertools import product

import numpy as np

from sheetlife.fates.bodies import Body
from sheetlife.life import shapes
from sheetlife.life.plane import places_on
from sheetlife.search.effort import Effort
from sheetlife.search.figures.answers import Answer, as_answer, objects_on
from sheetlife.search.figures.plans import Family, Size, Stage
from sheetlife.search.problem import numbered
from sheetlife.search.solver.clauses import TRUE
from sheetlife.search.ties import NOWHERE, numbers_of
from sheetlife.search.window import Window


class FigureFormula:
    """A formula for the figures of one family in a box of one size.

    With no family it is *complete*: if it has no solution left, the whole box has no other figure.
    """

    def __init__(
        self, stage: Stage, family: Family | None, size: Size, seed: int, effort: Effort
    ) -> None:
        self.is_exhausted = False
        self._stage, self._wanted, self._effort = stage, stage.wanted, effort
        self._family = family or Family(stage.wanted.symmetry.made_by([], stage.universe.grid))
        problem = stage.problem(self._family, size)
        self._inner = stage.inner(size)
        self._window = window = Window(problem, effort, fixed_target=False)
        assert problem.ties
        if problem.ties.contradict:
            self.is_exhausted = True
            return
        places = list(product(range(problem.steps + 1), range(self._inner.size)))
        if seed:  # the order of its variables is what steers the solver at first
            for place in np.random.default_rng(seed).permutation(places).tolist():
                window.literal(*place)
        self._cells = np.reshape([window.literal(*it) for it in places], (problem.steps + 1, -1))
        window.add(problem.sites)
        self._add([self._cells[0]])
        self._forbid_shorter_periods(in_one_cell=family is not None)
        if not self._wanted.given:
            self._anchor()
        if family is None and not self._wanted.symmetry.is_none:
            self._require_symmetry_anywhere()

    def answers(self, fewer_than: int | None, until: float) -> Iterator[Answer]:
        """Figures, maybe the same one again, until the effort's work reaches `until`."""
        window = self._window
        if fewer_than and not self.is_exhausted:
            more_than = window.totalizer(numbered(self._inner), fewer_than)
            self._add([[-literal] for literal in more_than[fewer_than - 1 :]])
        while not self.is_exhausted:
            verdict = window.solver.solve(conflicts=until - self._effort.work)
            if not verdict:
                self.is_exhausted = verdict is False
                return
            board = window.board()
            self._add([np.where(board.ravel(), -1, 1) * self._cells[0]])
            for part in objects_on(self._stage, board):
                self._forbid_alone(part)
                if answer := as_answer(self._stage, part):
                    yield answer
            self._effort.conflicts += 20  # so that a flood of easy solutions uses up a budget too

    def _forbid_alone(self, part: Body) -> None:
        """With nothing within two cells of it, it is no part of any other object."""
        near, clause = [0, *shapes.ways(self._stage.universe.grid, 2)], []
        for generation, literals in enumerate(self._cells[:-1]):
            shape = part.at(generation)
            around = list({cell + way for cell in shape for way in near})
            numbers = numbers_of(shapes.places_of(around), self._stage.universe).tolist()
            clause += [
                -literals[number] if cell in shape else literals[number]
                for cell, number in zip(around, numbers, strict=True)
                if number != NOWHERE
            ]
        self._add([clause])

    def _forbid_shorter_periods(self, in_one_cell: bool) -> None:
        """If one cell must show that for them all, no two shorter oscillators can pass for one."""
        period, universe, solver = self._wanted.period, self._stage.universe, self._window.solver
        places, differences = places_on(np.ones(universe.shape, bool), universe.grid), []
        for times in range(2, period + 1):
            shift, misfit = np.divmod(self._wanted.move, times)
            if period % times or misfit.any() or any(times % n == 0 for n in range(2, times)):
                continue
            later = np.append(self._cells[period // times], -TRUE)
            pairs = np.column_stack([self._cells[0], later[numbers_of(places + shift, universe)]])
            differs = {pair: solver.variable() for pair in map(tuple, pairs.tolist())}
            for (one, other), literal in differs.items():
                self._add([[-literal, one, other], [-literal, -one, -other]])
            differences.append([differs[one, other] for one, other in pairs.tolist()])
        if in_one_cell and len(differences) > 1:
            witnesses = {each: solver.variable() for each in zip(*differences, strict=True)}
            self._add([[-it, literal] for each, it in witnesses.items() for literal in each])
            differences = [list(witnesses.values())]
        self._add(differences)

    def _anchor(self) -> None:
        """A figure that can slide up, or left, may as well touch that side of its box."""
        grid, family = self._stage.universe.grid, self._family
        matrices = np.array([*family.symmetry.matrices, *([family.glide] if family.glide else [])])
        rows, cols = np.indices(self._stage.universe.shape).reshape(2, -1)
        top, left = np.argwhere(self._inner)[0]
        sides = {
            (grid.period, grid.shear(grid.period)): rows < top + grid.period,
            (0, 1): cols == left,
        }
        for slide, side in sides.items():
            if (matrices @ slide == slide).all():
                self._add([self._cells[:-1, side].ravel()])

    def _require_symmetry_anywhere(self) -> None:
        """A variable for each centre in the box says that generation 0 is symmetric about it."""
        symmetry, universe = self._wanted.symmetry, self._stage.universe
        places, first = places_on(self._inner, universe.grid), np.append(self._cells[0], -TRUE)
        own, choices = first[numbers_of(places, universe)].tolist(), []
        for centre in symmetry.centres(places, anywhere=True):
            choices.append(chosen := self._window.solver.variable())
            for images in first[numbers_of(symmetry.images(places, centre)[1:], universe)].tolist():
                self._add([[-chosen, -one, other] for one, other in zip(own, images, strict=True)])
        self._add([choices])

    def _add(self, clauses: Iterable[Iterable[int]]) -> None:
        self._window.solver.add([sorted({int(it) for it in clause}) for clause in clauses])
