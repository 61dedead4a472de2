"""Follows a colony until its game ends."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from sheetlife.errors import InputError
from sheetlife.feedback import Progress, no_progress
from sheetlife.life.arguments import require_function, require_kind, whole_number
from sheetlife.life.fate import FateKind, FateWatch
from sheetlife.life.motion import MotionWatch, Spaceship
from sheetlife.life.universe import Board, Colony
from sheetlife.messages import message

GENERATION_LIMIT = 100_000
"""Generations after which a game that was to be run to its end is called undecided."""


@dataclass(frozen=True)
class Game:
    """What came of playing a colony: its fate, its populations and its last board."""

    fate: FateKind
    since: int | None
    """The first generation of the final state or cycle."""
    period: int | None
    populations: list[int]
    """From generation 0."""
    last: Colony
    spaceship: Spaceship | None
    """Set if the whole colony was seen to recur in another place."""
    touched_edge: bool
    """Whether `stop_at_edge` is what ended the run."""

    @property
    def generations(self) -> int:
        """The number of the last generation."""
        return len(self.populations) - 1


def run(
    start: Colony,
    generations: int | None = None,
    *,
    stop_at_edge: bool = False,
    limit: int = GENERATION_LIMIT,
    watch: Callable[[int, Board], None] | None = None,
) -> Game:
    """Play exactly `generations`, or else until the game ends, but at most `limit`.

    `watch` is shown each generation's number and board.
    """
    require_kind(start, Colony, "start")
    if watch:
        require_function(watch, "watch")
    if generations is not None:
        last: float = whole_number(generations, "generations")
    else:
        last = limit if limit == math.inf else whole_number(limit, "limit")
    if last < 0:
        raise InputError(message("life.backwards", generations=last))
    universe = start.universe
    ending, motion = FateWatch(universe), MotionWatch(universe)
    populations = []
    for generation, board in enumerate(universe.history(start.board)):
        populations.append(int(np.count_nonzero(board)))
        if not ending.ended:
            ending.see(board)
            motion.see(board, populations[-1])
        if watch:
            watch(generation, board)
        at_edge = stop_at_edge and _touches_edge(board)
        if at_edge or generation == last or (ending.ended and generations is None):
            break
    return Game(*ending.fate, populations, Colony(universe, board), motion.spaceship, at_edge)


def after(start: Colony, generations: int, progress: Progress = no_progress) -> Colony:
    """The colony that many generations on. Whole laps of a cycle are skipped."""
    board, done = start.board, 0
    landmark, landmark_at = board, 0  # moved ever more rarely, as in Brent's cycle finding
    while done < generations:
        board, done = start.universe.step(board), done + 1
        if np.array_equal(board, landmark):
            period = done - landmark_at
            done += (generations - done) // period * period
        elif done.bit_count() == 1:
            landmark, landmark_at = board, done
        progress(done, generations)
    return Colony(start.universe, board)


def _touches_edge(board: Board) -> bool:
    return bool(board[0].any() or board[-1].any() or board[:, 0].any() or board[:, -1].any())
