"""Puts the question of a predecessor, as a user asks it, as a `Problem`."""

from dataclasses import dataclass, replace

import numpy as np

from sheetlife.errors import InputError
from sheetlife.life import Board, Colony, Sketch, Universe
from sheetlife.life.arguments import require_kind
from sheetlife.life.plane import places_on
from sheetlife.life.symmetry import Symmetry
from sheetlife.life.tiles import Ints
from sheetlife.messages import message
from sheetlife.search.problem import Problem
from sheetlife.search.ties import Ties, numbers_of

FIRST_ROOM = 4


@dataclass(frozen=True, eq=False)
class Question:
    """A target, and all that is asked of its predecessor."""

    target: Sketch
    steps: int
    open_edges: bool
    on_plane: bool
    given: Sketch | None
    symmetry: Symmetry

    @classmethod
    def of(
        cls,
        target: Colony | Sketch,
        steps: int = 1,
        open_edges: bool = False,
        on_plane: bool = False,
        given: Sketch | None = None,
        symmetry: str | None = None,
    ) -> "Question":
        if not isinstance(target, Sketch):
            require_kind(target, Colony, "target")
            target = Sketch(target)
        if given is not None:
            require_kind(given, Sketch, "given")
        rule = target.colony.rule
        if on_plane and open_edges:
            raise InputError(message("search.not_together", option="on_plane", other="open_edges"))
        if on_plane and rule.fills_emptiness:
            raise InputError(message("life.fills_the_plane", rule=str(rule)))
        return cls(target, steps, open_edges, on_plane, given, Symmetry.parse(symmetry, rule.grid))

    @property
    def is_plain(self) -> bool:
        """Whether any predecessor will do."""
        return self.given is None and self.symmetry.is_none

    def problem(self, room: int = FIRST_ROOM) -> Problem:
        """On the plane, the answer may reach so many cells further than it would with open edges.

        Around that stands a fence of cells that are dead, so thick that nothing reaches the edge.
        """
        colony, cared = self.target.colony, ~self.target.unknown
        problem = Problem.of(colony, self.steps, self.open_edges, cared)
        if self.on_plane:
            overhang = np.subtract(self.given.unknown.shape, cared.shape) if self.given else [0]
            room += max(*overhang, 0) // 2
            problem = problem.fenced(room + problem.steps)
        return problem if self.is_plain and not self.on_plane else self._tied(problem)

    def _tied(self, problem: Problem) -> Problem:
        alive, dead = known_cells(self.given, problem.universe)
        likenesses = self._likenesses(problem)
        if problem.fence is None:
            return replace(problem, ties=Ties.of(alive, dead, likenesses))
        fence = Ties.of(alive, problem.fence, likenesses).dead.reshape(dead.shape)
        return replace(problem, ties=Ties.of(alive, dead | fence, likenesses), fence=fence)

    def _likenesses(self, problem: Problem) -> list[Ints]:
        """A symmetric board stays so, hence the centre is that of the target's live cells."""
        if self.symmetry.is_none:
            return []
        grid, board = problem.universe.grid, problem.target
        everywhere = np.ones_like(board)
        has_unknown = self.target.unknown.any()
        frame = _frame_of(board | ~problem.cared & problem.box) if has_unknown else board
        centre = self.symmetry.centres(places_on(frame if frame.any() else everywhere, grid))[0]
        images = self.symmetry.images(places_on(everywhere, grid), centre)
        return list(numbers_of(images[1:], problem.universe))


def known_cells(given: Sketch | None, universe: Universe) -> tuple[Board, Board]:
    """Those that must be alive, and those that must be dead. A smaller sketch is centred."""
    alive, dead = universe.empty(), universe.empty()
    if given:
        rows, cols = given.unknown.shape
        if rows > universe.rows or cols > universe.cols:
            facts = {"rows": rows, "cols": cols, "universe": universe.description}
            raise InputError(message("search.given_too_large", **facts))
        top, left = universe.centred(rows, cols)
        alive[top : top + rows, left : left + cols] = given.colony.board
        dead[top : top + rows, left : left + cols] = ~given.colony.board & ~given.unknown
    return alive, dead


def _frame_of(cells: Board) -> Board:
    """The smallest rectangle that holds them."""
    frame = np.zeros_like(cells)
    if cells.any():
        rows, cols = np.nonzero(cells)
        frame[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1] = True
    return frame
