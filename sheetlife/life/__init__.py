"""The game itself: grids, rules, universes and fates. It needs numpy and nothing else."""

from sheetlife.life.grid import GRIDS, HEXAGONAL, SQUARE, Grid
from sheetlife.life.plane import PlaneColony
from sheetlife.life.rule import CONWAY, Bounds, Rule
from sheetlife.life.universe import Board, Colony, Edges, Sketch, Universe, require_within_limit

__all__ = [
    "CONWAY",
    "GRIDS",
    "HEXAGONAL",
    "SQUARE",
    "Board",
    "Bounds",
    "Colony",
    "Edges",
    "Grid",
    "PlaneColony",
    "Rule",
    "Sketch",
    "Universe",
    "require_within_limit",
]
