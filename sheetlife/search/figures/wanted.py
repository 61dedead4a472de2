"""What figure is wanted, and whether some cells are one."""

from dataclasses import dataclass
from itertools import islice
from numbers import Real
from typing import Self

import numpy as np

from sheetlife.errors import InputError
from sheetlife.life import Board, PlaneColony, Rule, Sketch, Universe, shapes
from sheetlife.life.arguments import require_kind, whole_number, within, wrong_argument
from sheetlife.life.grid import Offset
from sheetlife.life.plane import Box, places_on
from sheetlife.life.symmetry import Symmetry
from sheetlife.messages import message
from sheetlife.search.targets import known_cells

MAX_PERIOD = 100
MAX_SIDE = 100


@dataclass(frozen=True, eq=False)
class Wanted:
    rule: Rule
    period: int
    move: Offset
    """In sheared columns."""
    rows: int | None
    cols: int | None
    symmetry: Symmetry
    given: Sketch | None

    @classmethod
    def of(
        cls,
        rule: str | Rule,
        period: int,
        move: tuple[int, float],
        rows: int | None,
        cols: int | None,
        symmetry: str | None,
        given: Sketch | None,
    ) -> Self:
        """As a user puts it. Where no size is named, that of the given cells is taken."""
        rule = Rule.parse(rule)
        if rule.fills_emptiness:
            raise InputError(message("life.fills_the_plane", rule=str(rule)))
        if given is not None:
            require_kind(given, Sketch, "given")
            height, width = given.unknown.shape
            rows, cols = height if rows is None else rows, width if cols is None else cols
            known_cells(given, Universe(rows, cols, rule, "dead"))  # refuses one that is too large
        rows = None if rows is None else within(rows, "rows", MAX_SIDE)
        cols = None if cols is None else within(cols, "cols", MAX_SIDE)
        period, group = within(period, "period", MAX_PERIOD), Symmetry.parse(symmetry, rule.grid)
        return cls(rule, period, _sheared(move, rule), rows, cols, group, given)

    @property
    def is_absurd(self) -> bool:
        """Whether it would outrun its rule, or fly in a way that its symmetry does not keep."""
        turned = np.array(self.symmetry.matrices) @ self.move
        return self.rule.is_too_fast(self.move, self.period) or bool((turned != self.move).any())

    def is_met_by(self, board: Board) -> bool:
        """By the simulator: it keeps to its box, and is back after just the period."""
        start = PlaneColony(self.rule, places_on(board, self.rule.grid))
        *phases, last = islice(start.history(), self.period + 1)
        first, box = shapes.shape_of(start.places), Box(0, 0, *board.shape)
        forms = [shapes.shape_of(phase.places) for phase in phases]
        return (
            bool(first)
            and shapes.shape_of(last.places) == shapes.moved(first, shapes.cell(*self.move))
            and len({shapes.moved(form, -min(form)) for form in forms}) == self.period
            and all(phase.within(box).population == phase.population for phase in phases)
            and self._is_symmetric(start)
            and self._is_as_given(board)
        )

    def _is_symmetric(self, colony: PlaneColony) -> bool:
        images = self.symmetry.images(colony.places, self.symmetry.centres(colony.places)[0])
        return len({shapes.shape_of(image) for image in images}) == 1

    def _is_as_given(self, board: Board) -> bool:
        rows, cols = board.shape
        alive, dead = known_cells(self.given, Universe(rows, cols, self.rule, "dead"))
        return not (alive & ~board | dead & board).any()


def _sheared(move: tuple[int, float], rule: Rule) -> Offset:
    """From the rows and the cells that it moves as drawn, which on hexagons may be half a cell."""
    if not (isinstance(move, tuple | list) and len(move) == 2 and isinstance(move[1], Real)):
        raise wrong_argument(move, "move", message("search.a_move"))
    down, grid = whole_number(move[0], "move"), rule.grid
    right = float(move[1]) - grid.indent(down)
    if not right.is_integer():
        key = "search.move_by_halves" if grid.indent(down) else "search.move_by_wholes"
        raise InputError(message(key, down=down, right=float(move[1])))
    return down, int(right) + grid.shear(down)
