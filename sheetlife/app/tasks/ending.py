"""The job of "How does it end?": the same drawing, on its board and on the endless plane."""

from itertools import islice, pairwise
from pathlib import Path

import numpy as np

import sheetlife
from sheetlife import Colony, Game, PlaneColony, Tally, Universe
from sheetlife.app import boards
from sheetlife.app.boards import Json
from sheetlife.app.forms import Form
from sheetlife.app.texts import by_language
from sheetlife.feedback import Progress

_SECONDS = 5
"""For each of the two games, after which it is undecided."""
_MOST_PICTURES = 40


def ending(form: Form, folder: Path, progress: Progress) -> Json:
    """The game on the `board` and on the `plane`, and a `comparison` of the two.

    `plane` is left out if the rule fills it, or if the game there is the very same.
    """
    start = boards.read_colony(form)
    on_board = sheetlife.run(start, time_limit=_SECONDS)
    answer = {"board": _game(on_board) | {"last": boards.packed(on_board.last.board)}}
    if start.rule.fills_emptiness:
        return answer | {"comparison": "filled"}
    parted = _first_difference(start, on_board.generations)
    if parted is None and on_board.fate != "undecided":
        return answer | {"comparison": "same"}
    on_plane = sheetlife.run(PlaneColony.of(start), time_limit=_SECONDS)
    comparison = "same_so_far" if parted is None else "parted"
    generation = parted or on_board.generations
    return answer | {"plane": _game(on_plane), "comparison": comparison, "generation": generation}


def _first_difference(start: Colony, last: int) -> int | None:
    """The first generation, up to `last`, that is not the same on the board as on the plane."""
    universe = start.universe
    # While they agree, the plane is the board with a dead margin. Two rows keep hexagons' offset.
    plane = Universe(universe.rows + 4, universe.cols + 4, universe.rule, "dead")
    boards_on_plane = (np.pad(board, 2) for board in universe.history(start.board))
    for generation, (board, following) in enumerate(islice(pairwise(boards_on_plane), last), 1):
        if not np.array_equal(plane.step(board), following):
            return generation
    return None


def _game(game: Game) -> Json:
    return {
        "since": game.since,
        "generations": game.generations,
        "told": by_language(lambda lang: " ".join(sheetlife.describe_game(game, lang))),
        "objects": list(map(_object, game.objects[:_MOST_PICTURES])),
    }


def _object(tally: Tally) -> Json:
    return {
        "code": tally.code,
        "counted": by_language(tally.counted),
        "board": boards.as_json(tally.colony()),
    }
