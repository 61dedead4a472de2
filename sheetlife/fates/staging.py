"""The board on which a colony from the plane is shown."""

from collections.abc import Iterable, Iterator
from itertools import islice

from sheetlife.fates.on_plane import PlaneGame
from sheetlife.fates.running import run
from sheetlife.life import Colony, PlaneColony, Universe, require_within_limit, shapes
from sheetlife.life.plane import Box

_MARGIN = 10
_FORESEEN = 10_000
"""For so many generations the fate of an endless book's colony is looked for."""
_AT_LEAST = 100
"""So many are given room if it is not found."""
_FILM = 300, 400


def box_for(colony: PlaneColony, generations: int) -> Box:
    """The box that holds the colony for so many generations."""
    for box in _growing_boxes(islice(colony.history(), generations + 1)):
        require_within_limit(box.rows, box.cols)
    return box


def box_to_film(colony: PlaneColony, generations: int) -> Box:
    """As `box_for`, but ships that leave may fly out of it, and an explosion may outgrow it."""
    frame = colony.box.grown(_MARGIN, _FILM)
    whole = _box_within(frame, islice(colony.history(), generations + 1))
    staying = _box_within(frame, _staying(colony, run(colony, min(generations, _FORESEEN))))
    return whole.clipped(staying.grown(2 * _MARGIN)).grown(1)


def in_a_workbook(colony: PlaneColony, generations: int | None) -> Colony:
    """On at least the usual board, with room for so many generations.

    With None there is room for all that will ever stay, and dead edges stop the ships that leave.
    A colony that is all one ship flies round a torus instead.
    """
    usual = Universe().shape
    if generations is not None:
        return colony.on_board(box_for(colony, generations).grown(1, usual))
    game = run(colony, limit=_FORESEEN)
    if game.fate in ("undecided", "growing"):
        return colony.on_board(box_for(colony, _AT_LEAST).grown(_MARGIN, usual))
    *_, box = _growing_boxes(_staying(colony, game))
    return colony.on_board(box.grown(_MARGIN, usual), "torus" if game.spaceship else "dead")


def _staying(start: PlaneColony, game: PlaneGame) -> Iterator[PlaneColony]:
    """The start, and each later generation without the ships that are leaving the rest."""
    yield start
    bodies = game.future.bodies if game.future and game.fate == "settled" else []
    ships = [body for body in bodies if body.orbit.shift and not game.spaceship]
    for generation, colony in zip(range(game.generations + 1), start.history(), strict=False):
        leaving = shapes.union(ship.at(generation - game.proved_in) for ship in ships)
        yield PlaneColony(start.rule, shapes.places_of(shapes.shape_of(colony.places) - leaving))


def _box_within(frame: Box, history: Iterable[PlaneColony]) -> Box:
    for box in _growing_boxes(history):
        if box.clipped(frame) == frame:
            break
    return box.clipped(frame)


def _growing_boxes(history: Iterable[PlaneColony]) -> Iterator[Box]:
    """For each generation, the box that holds it and all before it."""
    box = None
    for colony in history:
        if box is None or colony.population:
            box = box.joined(colony.box) if box else colony.box
        yield box
