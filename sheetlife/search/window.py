"""A part of a problem as a formula. It can grow, up to the whole problem."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from sheetlife.life import Board
from sheetlife.search.effort import Effort
from sheetlife.search.problem import Problem
from sheetlife.search.solver import Solver
from sheetlife.search.solver.clauses import TRUE, gate
from sheetlife.search.solver.totalizer import totalizer

Layers: TypeAlias = NDArray[np.bool_]
"""A row of cells for each generation before the target."""


class NoPredecessorError(Exception):
    """Unwinds a search that has found a window whose sites contradict each other."""

    def __init__(self, problem: Problem, sites: set[int]) -> None:
        super().__init__(problem, sites)  # so that it can come back from a worker
        self.problem, self.sites = problem, sites


def layers_from(problem: Problem, board: Board) -> Layers:
    """The generations that follow from a board."""
    return np.array([generation.ravel() for generation in problem.history(board)][:-1])


def site_gates(
    problem: Problem, cell: int, literal: Callable[[int, int], int]
) -> Iterator[tuple[int, list[int], int]]:
    """The literals of each gate at a cell: its own, its neighbours' and its result's."""
    neighbours = problem.neighbours(cell)
    for before in range(problem.depths[cell]):
        near = [it for other in neighbours if (it := literal(before, other)) != -TRUE]
        yield literal(before, cell), near, literal(before + 1, cell)


def wanted(problem: Problem, cell: int) -> int:
    """The constant literal for a cell of the target."""
    return TRUE if problem.target.flat[cell] else -TRUE


class Window:
    """Some sites, and a solver that holds their gates.

    The gates that are left out bind nothing. So if a window has no solution, neither has the
    problem; but a solution holds for the problem only if it agrees with the rest of the board.
    """

    def __init__(self, problem: Problem, effort: Effort, *, fixed_target: bool = True) -> None:
        """Without a fixed target, the last generation has variables like any other."""
        self.problem = problem
        self.solver = Solver(effort)
        self.sites: set[int] = set()
        self.variables: dict[tuple[int, int], int] = {}
        self._fixed_target = fixed_target
        self._gates: set[tuple[int, ...]] = set()

    def literal(self, generation: int, cell: int) -> int:
        """True if that cell is alive then."""
        if generation == self.problem.steps and self._fixed_target:
            return wanted(self.problem, cell)
        if (generation, cell) not in self.variables:
            ties, size = self.problem.ties, self.problem.target.size
            places = [place := generation * size + cell]
            if ties and place < len(ties.leaders):
                if ties.alive[place] or ties.dead[place]:
                    return TRUE if ties.alive[place] else -TRUE
                places = ties.twins(place)
            variable = self.solver.variable()
            self.variables |= {divmod(place, size): variable for place in places}
        return self.variables[generation, cell]

    def state(self, generation: int, cell: int, alive: bool | np.bool_) -> int:
        """True if that cell is in this state then."""
        return self.literal(generation, cell) * (1 if alive else -1)

    def add(self, sites: Iterable[int]) -> None:
        """Take in the gates of more sites, and of those that are like them."""
        sites, ties, size = set(sites), self.problem.ties, self.problem.target.size
        if ties:
            sites |= {twin for site in sites for twin in ties.twins(site) if twin < size}
        for site in sorted(sites - self.sites):
            self.sites.add(site)
            for cell, near, result in site_gates(self.problem, site, self.literal):
                if not ties or self._is_new((cell, result, *sorted(near))):
                    self.solver.add(gate(self.problem.universe.rule, cell, near, result))

    def _is_new(self, literals: tuple[int, ...]) -> bool:
        """Ties make many gates the same."""
        is_new = literals not in self._gates
        self._gates.add(literals)
        return is_new

    def first_cells(self) -> set[int]:
        """The cells of the first generation that the gates read."""
        return {cell for generation, cell in self.variables if generation == 0}

    def totalizer(self, cells: list[int], most: int) -> list[int]:
        """The nth literal, from 0, is true if over n of these cells are alive at first."""
        return totalizer(self.solver, [self.literal(0, cell) for cell in cells], most)

    def prefer(self, layers: Layers) -> None:
        """Have the solver look near these states first."""
        self.solver.prefer(self.state(*place, layers[place]) for place in self.variables)

    def pins(self, layers: Layers, pending: set[int]) -> dict[int, int]:
        """Literals that keep as they are the cells which the rest relies on, each with its cell.

        Sites that are `pending` have yet to be solved, and rely on nothing.
        """
        around, depths = self.problem.around, self.problem.depths
        outside = around({cell for _, cell in self.variables}) - self.sites - pending
        rim = around(site for site in outside if depths[site] > 0)
        return {
            variable if layers[generation, cell] else -variable: cell
            for (generation, cell), variable in self.variables.items()
            if cell in rim
        }

    def read_into(self, layers: Layers) -> None:
        """Copy the solver's solution."""
        alive = self.solver.model()
        for place, variable in self.variables.items():
            if place[0] < len(layers):
                layers[place] = variable in alive

    def board(self) -> Board:
        """The first generation of the solver's solution, dead outside the window."""
        board = self.problem.universe.empty()
        self.read_into(board.reshape(1, -1))
        return self.problem.tied(board)


def whole(problem: Problem, effort: Effort) -> Window:
    """The problem as one formula."""
    window = Window(problem, effort)
    window.add(problem.sites)
    return window
