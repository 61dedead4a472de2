"""Cells that are not yet in a universe, with whatever their source said about one."""

from dataclasses import dataclass, replace
from typing import Self

from sheetlife.library import Figure
from sheetlife.life import Board, Colony, Edges, Rule, Universe


@dataclass(frozen=True)
class Habitat:
    """As much of a universe as somebody has asked for. The rest is None."""

    rows: int | None = None
    cols: int | None = None
    rule: Rule | None = None
    edges: Edges | None = None
    obstacle: str | None = None
    """Why the universe that was asked for is not one of ours."""

    @classmethod
    def of(cls, universe: Universe) -> Self:
        """All of this universe."""
        return cls(universe.rows, universe.cols, universe.rule, universe.edges)

    @property
    def is_bounded(self) -> bool:
        return bool(self.rows or self.cols or self.edges or self.obstacle)

    def completed(self, usual: Universe) -> Universe:
        """The universe that was asked for, with the rest as in the usual one."""
        return Universe(
            self.rows or usual.rows,
            self.cols or usual.cols,
            self.rule or usual.rule,
            self.edges or usual.edges,
        )


@dataclass(frozen=True, eq=False)
class Pattern:
    """Cells as a source gave them, and how they are to be placed."""

    cells: Board
    """The box: the whole frame as the source draws it, dead margins included."""
    habitat: Habitat = Habitat()
    corner: tuple[int, int] | None = None
    """Where the box lies in a universe of the habitat's size."""
    sheared: bool = False
    """Whether columns are counted Golly's way, and not along a board's rows."""
    scalable: bool = False
    """Whether it is a picture, which may shrink to fit."""
    unknown: Board | None = None
    """The cells of the box that may be anything, if there are such."""
    room: tuple[int, int] | None = None
    """What a library figure needs."""
    generation: int = 0

    @classmethod
    def of(cls, colony: Colony) -> Self:
        """The whole board, at home in its universe."""
        return cls(colony.board, Habitat.of(colony.universe), (0, 0), generation=colony.generation)

    @classmethod
    def homeless(cls, colony: Colony) -> Self:
        """A board's cells and its rule, with no size."""
        return cls(colony.board, Habitat(rule=colony.rule), generation=colony.generation)

    @classmethod
    def of_figure(cls, figure: Figure) -> Self:
        return replace(cls.homeless(figure.colony()), room=figure.room)
