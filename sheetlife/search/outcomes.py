"""How a search ends: found, proved impossible, or undecided."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from sheetlife.life import Board, Colony

if TYPE_CHECKING:
    from sheetlife.fates import Tally


@dataclass(frozen=True)
class Found:
    """A board that was asked for. The simulator has checked it."""

    colony: Colony
    margin: tuple[int, int] = (0, 0)
    """With open edges: the rows above and below the box, and the columns on each side of it."""
    minimal: bool = False
    """Whether it is proved that no predecessor has fewer live cells."""
    cut_short: bool = False
    """Whether the tidying was stopped early, so that another run may give another board."""
    others: tuple[Colony, ...] = ()
    """The further answers that were asked for."""
    no_more: bool = False
    """Whether it is proved that these answers, fewer than were asked for, are all there are."""
    on_plane: bool = False
    """Whether the boards are parts of an empty plane."""
    objects: "tuple[Tally, ...]" = ()
    """Of a search for a figure: what each answer is."""

    @property
    def colonies(self) -> tuple[Colony, ...]:
        """All the answers."""
        return self.colony, *self.others


@dataclass(frozen=True, eq=False)
class Patch:
    """Cells of a board that cannot come about together, whatever all the others are."""

    colony: Colony
    cells: Board
    """True for each cell that belongs to the patch, alive or dead."""
    margin: tuple[int, int] = (0, 0)
    """On the plane, the dead rows and columns that the colony has gained around the pattern."""

    @property
    def size(self) -> int:
        """How many cells it has."""
        return int(np.count_nonzero(self.cells))

    @property
    def corner(self) -> tuple[int, int]:
        """The board's row and column, from 0, at the top left of the patch's picture."""
        rows, cols = self._lines()
        return rows[0] - self.margin[0], cols[0] - self.margin[1]

    def __str__(self) -> str:
        """A picture in `*` and `.`, with `?` for a cell that does not matter."""
        marks = np.where(self.cells, np.where(self.colony.board, "*", "."), "?")
        return "\n".join("".join(row) for row in marks[np.ix_(*self._lines())])

    def _lines(self) -> list[list[int]]:
        """The fewest consecutive rows, and columns, that hold the patch; on a torus they wrap."""
        lines = []
        for used, size in zip(self.cells.nonzero(), self.cells.shape, strict=True):
            places = np.unique(used)
            gaps = (places - np.roll(places, 1) - 1) % size
            first = int(gaps.argmax()) if self.colony.universe.wraps else 0
            lines.append([int(places[first] + n) % size for n in range(size - gaps[first])])
        return lines


@dataclass(frozen=True)
class Impossible:
    """It is proved that there is no such board."""

    patch: Patch | None = None
    """For a board with no predecessor: a part of it that already has none."""


@dataclass(frozen=True)
class Undecided:
    """The search stopped, and nothing is proved either way."""

    reason: str


class SearchInterrupted(KeyboardInterrupt):
    """Ctrl-C came while smaller or further answers were being sought. `found` has those so far."""

    def __init__(self, found: Found) -> None:
        super().__init__(found)
        self.found = found


Outcome: TypeAlias = Found | Impossible | Undecided
