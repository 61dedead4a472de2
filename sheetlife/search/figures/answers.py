"""Picks the single objects that are wanted out of a board that repeats."""

from itertools import islice
from typing import NamedTuple

from sheetlife.fates.bodies import Body, Orbit
from sheetlife.fates.objects import code_of, parts_of
from sheetlife.life import Board, shapes
from sheetlife.life.plane import places_on
from sheetlife.search.figures.plans import Stage
from sheetlife.search.ties import numbers_of


class Answer(NamedTuple):
    code: str
    board: Board


def objects_on(stage: Stage, board: Board) -> list[Body]:
    """The board has the stage's margin, and is back after the wanted period and move."""
    wanted, universe = stage.wanted, stage.universe
    boards = islice(universe.history(board), wanted.period)
    phases = tuple(shapes.shape_of(places_on(each, universe.grid)) for each in boards)
    return parts_of(Orbit(phases, shapes.cell(*wanted.move), wanted.rule))


def as_answer(stage: Stage, part: Body) -> Answer | None:
    """None if the object by itself is not what is wanted."""
    if part.orbit.period != stage.wanted.period:
        return None
    board, (down, right) = stage.universe.empty(), stage.margin
    board.flat[numbers_of(part.places_at(0), stage.universe)] = True
    figure = board[down:-down, right:-right]
    return Answer(code_of(part.orbit), figure) if stage.wanted.is_met_by(figure) else None
