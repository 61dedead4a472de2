"""`run`, which plays a colony wherever it lives."""

import math
from collections.abc import Callable
from time import monotonic
from typing import Any, overload

from sheetlife.errors import InputError, LimitError
from sheetlife.fates.game import Game
from sheetlife.fates.on_board import BoardGame, play_on_board
from sheetlife.fates.on_plane import PlaneGame, play_on_plane
from sheetlife.feedback import Progress, no_progress
from sheetlife.life import Colony, PlaneColony
from sheetlife.life.arguments import require_function, require_kind, seconds, whole_number
from sheetlife.messages import message

GENERATION_LIMIT = 100_000
"""Generations after which a game that was to be run to its end is called undecided."""
TIME_LIMIT = 30
"""Seconds likewise, on the plane, where a colony may grow without bounds."""
MAX_GENERATIONS = 10**15


@overload
def run(start: Colony, generations: int | None = None, **options: Any) -> BoardGame: ...
@overload
def run(start: PlaneColony, generations: int | None = None, **options: Any) -> PlaneGame: ...
def run(  # type: ignore[misc]
    start: Colony | PlaneColony,
    generations: int | None = None,
    *,
    stop_at_edge: bool = False,
    limit: int = GENERATION_LIMIT,
    time_limit: float | None = None,
    watch: Callable[[int, Any], None] | None = None,
    progress: Progress = no_progress,
) -> Game:
    """Play exactly `generations`, or else until the game ends, but at most `limit`.

    A game also stops, undecided, after `time_limit` seconds, or when it has spread too far over the
    plane. `watch` is shown each generation's number and its board, or on the plane its colony.
    """
    if not isinstance(start, PlaneColony):
        require_kind(start, Colony, "start")
    if watch:
        require_function(watch, "watch")
    to_the_end = generations is None
    last = _last_generation(generations, limit)
    if time_limit is None:
        time_limit = TIME_LIMIT if to_the_end and isinstance(start, PlaneColony) else math.inf
    deadline = monotonic() + seconds(time_limit, "time_limit")

    def is_late() -> bool:
        return monotonic() > deadline

    if isinstance(start, Colony):
        return play_on_board(start, last, to_the_end, stop_at_edge, watch, is_late, progress)
    if stop_at_edge:
        raise InputError(message("life.no_edge_to_stop_at"))
    game = play_on_plane(start, last, to_the_end, is_late, progress)
    if watch:
        for generation, colony in zip(range(game.generations + 1), start.history(), strict=False):
            watch(generation, colony)
    return game


def _last_generation(generations: int | None, limit: float) -> float:
    if generations is not None:
        last = whole_number(generations, "generations")
    elif limit == math.inf:
        return limit
    else:
        last = whole_number(limit, "limit")
    if last < 0:
        raise InputError(message("life.backwards", generations=last))
    if last > MAX_GENERATIONS:
        raise LimitError(message("life.too_late", limit=MAX_GENERATIONS))
    return last
