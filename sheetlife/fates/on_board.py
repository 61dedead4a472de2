"""A game in a bounded universe, where it ends when a board recurs."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, product

import numpy as np

from sheetlife.fates.bodies import LONGEST_PERIOD, REACHES, Body, as_bodies
from sheetlife.fates.game import Game
from sheetlife.fates.motion import MotionWatch, touches_edge
from sheetlife.fates.objects import count_objects
from sheetlife.feedback import Progress
from sheetlife.life import Board, Colony, Universe, shapes
from sheetlife.life.fate import FateWatch
from sheetlife.life.plane import places_on
from sheetlife.life.shapes import Shape
from sheetlife.life.tiles import Ints

_MOST_CELLS = 200_000
"""More than so many are not told apart into objects."""


@dataclass(frozen=True, eq=False)
class BoardGame(Game):
    _reached: Colony = field(repr=False)
    """The last generation that was played."""

    @cached_property
    def last(self) -> Colony:
        skipped = self.generations + 1 - len(self._played)
        history = self._reached.universe.history(self._reached.board)
        board = next(islice(history, skipped % (self.period or 1), None))
        return Colony(self._reached.universe, board, self.start.generation + self.generations)

    @cached_property
    def _leftovers(self) -> tuple[Counter[str], int]:
        if self.period is None:
            return Counter(), 0
        bodies = _free_bodies(self.last, self.period)
        return count_objects(bodies), self.population - sum(len(body.at(0)) for body in bodies)

    def _foretold(self, generations: Ints) -> Ints:
        cycle = np.array(self._played[-(self.period or 1) :])
        return cycle[(generations - len(self._played)) % len(cycle)]


def play_on_board(
    start: Colony,
    last: float,
    to_the_end: bool,
    stop_at_edge: bool,
    watch: Callable[[int, Board], None] | None,
    is_late: Callable[[], bool],
    progress: Progress,
) -> BoardGame:
    """Up to generation `last`. Once a board recurs, the rest is skipped unless it is watched."""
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
        if generation % 64 == 0 and last < np.inf:
            progress(generation, int(last))
        at_edge = stop_at_edge and touches_edge(board)
        is_over = ending.ended and (to_the_end or not watch)
        if at_edge or generation == last or is_over or is_late():
            break
    kind, since, period = ending.fate
    return BoardGame(
        start,
        kind,
        None if since is None else start.generation + since,
        period,
        int(last) if is_over and not (to_the_end or at_edge) else generation,
        motion.spaceship,
        at_edge,
        populations,
        Colony(universe, board),
    )


def _free_bodies(colony: Colony, period: int) -> list[Body]:
    """The parts of a cycle that do all through it just what they would do on the plane."""
    universe, rule = colony.universe, colony.rule
    if rule.fills_emptiness or colony.population > _MOST_CELLS:
        return []
    board, free = colony.board.copy(), list[Body]()
    for reach in REACHES:
        bodies, _ = as_bodies(_clusters(board, universe, reach), rule, min(period, LONGEST_PERIOD))
        for body in _undisturbed(bodies, colony, period):
            board[_on_board(body.places_at(0), universe)] = False
            free.append(body)
    return free


def _clusters(board: Board, universe: Universe, reach: int) -> list[Shape]:
    """On a torus, one across an edge is put together, and one that goes all round is left out."""
    grid, (rows, cols) = universe.grid, universe.shape
    home = shapes.shape_of(places_on(board, grid))
    laps = product((-1, 0, 1), repeat=2) if universe.wraps else [(0, 0)]
    moves = [shapes.cell(y * rows, x * cols + grid.shear(y * rows)) for y, x in laps]
    near = shapes.ways(grid, reach)
    unrolled = shapes.union(shapes.moved(home, move) for move in moves)
    clusters = shapes.connected(unrolled, lambda cell: [cell + way for way in near], home)
    # Each copy of a cluster is a candidate, and the one whose first cell is at home is taken.
    return [
        cluster
        for cluster in clusters
        if min(cluster) in home
        and not any(cluster & shapes.moved(cluster, move) for move in moves if move)
    ]


def _undisturbed(bodies: list[Body], colony: Colony, period: int) -> list[Body]:
    """Those whose cells are alive in each generation of the cycle, and touched by no others."""
    universe, near = colony.universe, shapes.ways(colony.universe.grid, 1)
    fleets = defaultdict(list)
    for body in bodies:
        if period % body.orbit.period == 0 and (universe.wraps or not body.orbit.shift):
            fleets[body.orbit.period, body.orbit.shift].append(body)
    undisturbed = []
    for (laps, shift), fleet in fleets.items():
        # For each phase: the cells to look at, whose they are, and whether they should be alive.
        probes = []
        for phase in range(laps):
            rows = [
                (*shapes.place_of(cell), number, cell in shape)
                for number, shape in enumerate(body.at(phase) for body in fleet)
                for cell in {cell + way for cell in shape for way in [0, *near]}
            ]
            probes.append(np.array(rows))
        spoilt = np.zeros(len(fleet), bool)
        for time, board in enumerate(islice(universe.history(colony.board), period)):
            probe = probes[time % laps]
            places = probe[:, :2] + np.multiply(shapes.place_of(shift), time // laps)
            alive = _framed(board, universe)[_on_board(places, universe)]
            spoilt[probe[alive != probe[:, 3], 2]] = True
        undisturbed += [body for body, bad in zip(fleet, spoilt, strict=True) if not bad]
    return undisturbed


def _framed(board: Board, universe: Universe) -> Board:
    """With a dead row and column at the end, for all that lies past dead edges."""
    return board if universe.wraps else np.pad(board, (0, 1))


def _on_board(places: Ints, universe: Universe) -> tuple[Ints, Ints]:
    rows, cols = places[:, 0], places[:, 1] - universe.grid.shear(places[:, 0])
    if universe.wraps:
        return rows % universe.rows, cols % universe.cols
    return rows.clip(-1, universe.rows), cols.clip(-1, universe.cols)
