"""Runs Life backwards."""

from contextlib import suppress
from itertools import islice

import numpy as np

from sheetlife.errors import LimitError
from sheetlife.feedback import Progress, no_progress
from sheetlife.life import Board, Colony, Sketch
from sheetlife.search.counting.predecessors import count_boards
from sheetlife.search.effort import (
    TIME_LIMIT,
    Effort,
    GaveUpError,
    TooLargeError,
    generator,
    number_of_answers,
)
from sheetlife.search.finding.strategy import search
from sheetlife.search.finding.tidying import minimised, tidied
from sheetlife.search.finding.varying import others, varied
from sheetlife.search.outcomes import (
    Found,
    Impossible,
    Outcome,
    Patch,
    SearchInterrupted,
    Undecided,
)
from sheetlife.search.patches import impossible_patches
from sheetlife.search.problem import Problem
from sheetlife.search.solver import require_solver
from sheetlife.search.targets import FIRST_ROOM, Question
from sheetlife.search.window import NoPredecessorError

_CONFLICTS_A_SECOND = 10_000
"""What `smallest` may spend for each second of the limit. A slow laptop manages it in time."""


def find_predecessor(
    target: Colony | Sketch,
    *,
    steps: int = 1,
    open_edges: bool = False,
    on_plane: bool = False,
    given: Sketch | None = None,
    symmetry: str | None = None,
    answers: int = 1,
    smallest: bool = False,
    seed: int = 0,
    time_limit: float | None = TIME_LIMIT,
    progress: Progress = no_progress,
) -> Outcome:
    """A tidy board that becomes the target in so many steps, or a proof that none does.

    With `open_edges` the target is a box on the infinite plane, outside which anything may happen;
    `on_plane`, all outside it must end up dead. Either way the answer is a larger box. `given`
    fixes cells of the answer, and is centred on it. `smallest` spends longer, to leave the fewest
    live cells. Ctrl-C, while a smaller or a further answer is being sought, raises
    `SearchInterrupted`, which carries those so far.
    """
    effort, rng, answers = Effort(time_limit, progress), generator(seed), number_of_answers(answers)
    question = Question.of(target, steps, open_edges, on_plane, given, symmetry)
    require_solver()
    try:
        problem, board = _first_answer(question, rng, effort)
    except NoPredecessorError as proof:
        return Impossible(_patch(question, proof, effort) if question.is_plain else None)
    except GaveUpError as stop:
        return Undecided(stop.reason)

    minimal, no_more, further = False, False, list[Board]()

    def best(cut_short: bool) -> Found:
        first, *rest = (checked(problem, each) for each in (board, *further))
        return Found(first, problem.margin, minimal, cut_short, tuple(rest), no_more, on_plane)

    try:
        with suppress(TooLargeError):
            for tidier in tidied(problem, board, rng, effort):
                board = tidier
        if smallest:
            with suppress(TooLargeError):
                work = effort.time_limit * _CONFLICTS_A_SECOND
                for smaller in minimised(problem, board, work, rng, effort):
                    board, minimal = smaller
        elif seed:  # tidying brings many searches to the same board
            board = varied(problem, board, rng, effort)
        for other in islice(others(problem, board, rng, effort), answers - 1):
            further.append(other)
        no_more = len(further) + 1 < answers and not on_plane
    except GaveUpError:
        return best(cut_short=True)
    except KeyboardInterrupt:
        if smallest or answers > 1:
            raise SearchInterrupted(best(cut_short=True)) from None
        raise
    return best(cut_short=False)


def count_predecessors(
    target: Colony | Sketch,
    *,
    steps: int = 1,
    open_edges: bool = False,
    time_limit: float | None = TIME_LIMIT,
    progress: Progress = no_progress,
) -> int | Undecided:
    """How many boards become the target in so many steps. The universe has to be narrow."""
    effort, problem = Effort(time_limit, progress), Question.of(target, steps, open_edges).problem()
    of_no_effect = int(np.count_nonzero(problem.reach.ravel() & (problem.depths < 0)))
    try:
        return count_boards(problem, effort) << of_no_effect
    except GaveUpError as stop:
        return Undecided(stop.reason)


def checked(problem: Problem, board: Board) -> Colony:
    """No answer leaves the search before the simulator has stepped it to the target."""
    if problem.mistakes(board).any():
        raise AssertionError("the search found a board that does not lead to the target")
    return Colony(problem.universe, board)


def _first_answer(
    question: Question, rng: np.random.Generator, effort: Effort
) -> tuple[Problem, Board]:
    """On the plane, a proof that leans on the fence only shows that more room is needed."""
    problem, room = question.problem(), FIRST_ROOM
    while True:
        if problem.ties and problem.ties.contradict:
            raise NoPredecessorError(problem, set())
        try:
            return problem, search(problem, rng, effort)
        except NoPredecessorError as proof:
            if not problem.is_fenced_in(proof.sites):
                raise
        try:
            problem = question.problem(room := 2 * room)
        except LimitError as error:
            raise GaveUpError(*error.args) from None


def _patch(question: Question, proof: NoPredecessorError, effort: Effort) -> Patch:
    problem, cells = proof.problem, sorted(proof.sites)
    with suppress(GaveUpError):
        for fewer in impossible_patches(problem, proof.sites, effort):
            cells = fewer
    if question.on_plane:
        return Patch(Colony(problem.universe, problem.target), problem.mask(cells), problem.margin)
    return Patch(question.target.colony, problem.in_box(problem.mask(cells)))
