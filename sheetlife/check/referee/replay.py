"""Looks for a witness against a claim: a start from which a cell goes wrong."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, product
from math import prod
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from sheetlife.check.claims import ALIVE, Claim, Game, Site, edges_of
from sheetlife.check.regions import Region, spelled
from sheetlife.check.report import Witness
from sheetlife.formula.addresses import Cell
from sheetlife.formula.evaluation import Calculation
from sheetlife.formula.evaluation.batches.evaluating import evaluate
from sheetlife.formula.evaluation.calculation import Change
from sheetlife.formula.obstacles import Obstacle, UncomputableError
from sheetlife.formula.sheet import Scattered
from sheetlife.formula.syntax.tree import Value
from sheetlife.formula.values import ERROR, Ints, Mask, Values
from sheetlife.layout import BOUND_CELLS, SETTINGS
from sheetlife.life import Board, Rule, Universe
from sheetlife.lifebook.cells import first_of

_DENSITIES = (0.37, 0.25, 0.5, 0.3, 0.15, 0.7)
_SOUPS = 48
_MOST_LOOKS = 4
"""A range with more values is a count or a tally, and no picture of a board."""
_LONGEST_STRIDE = 10
"""Generations that one formula may fairly play at once."""


class Trial(NamedTuple):
    """A board to type over a site, or None for the one that is there."""

    site: Site
    board: Board | None = None
    dead: Sequence[Value] = (None,)
    """What to type for a dead cell. Several are mixed."""
    choice: int = 0


def framed(board: Board, edges: Ints) -> Board:
    """The board inside a ring of what lies past its edges."""
    return np.where(edges < 0, edges == ALIVE, board.take(edges, mode="clip"))


def stepped(board: Board, edges: Ints, rule: Rule) -> Board:
    """The simulator's next generation. One more row on top keeps the rows' indents."""
    wide = np.pad(framed(board, edges), ((1, 0), (0, 0)))
    return Universe(len(wide), wide.shape[1], rule, "dead").step(wide)[2:-1, 1:-1]


def _noise(shape: tuple[int, ...], seed: int) -> Ints:
    """Random numbers below 256. numpy's own generators are slow to import."""
    return np.frombuffer(Random(seed).randbytes(prod(shape)), np.uint8).reshape(shape).astype(int)


def soup(site: Site, seed: int) -> Board:
    return _noise(site.layout.universe.shape, seed) < 256 * _DENSITIES[seed % len(_DENSITIES)]


def drawing(site: Site, board: Board, dead: Sequence[Value]) -> Change:
    """The change that types a board over a site, and spares the border between rows of bricks."""
    looks = _noise(board.shape, _SOUPS) % len(dead) + 1
    values = Values.listing([site.notation.alive, *dead]).take(looks * ~board)
    return *site.region, Scattered(*site.cells, values)


def circle_in(calculation: Calculation, sheet: str, rows: Ints, cols: Ints) -> str | None:
    """The circle of cells that keeps the first of these cells that has no value from having one."""
    failed = calculation.attempt(sheet, rows, cols)[1]
    rows, cols = np.broadcast_arrays(rows, cols)
    failure = failed.any() and calculation.failure(sheet, first_of(failed, rows, cols))
    return failure.obstacle.detail if failure and failure.obstacle.kind == "circular" else None


def strays_among(
    calculation: Calculation, game: Game, blocks: Sequence[Region], slots: Sequence[Region]
) -> Iterator[Region]:
    """The blocks of few values that change with the start, but not as a cell and its neighbours
    in any generation do; and those that fail to change, though they lie in one of the `slots`."""
    first = game.claims[0]
    start, dead = first.before, [first.dead[0].inside]
    drawings = [drawing(start, soup(start, seed), dead) for seed in range(3 * bool(blocks))]
    plays = [calculation.changed([*first.switches, it]) for it in drawings]
    keys = []
    for site in [start, *(claim.after for claim in game.claims)] if blocks else ():
        boards = [site.notation.is_alive(it.attempt(site.sheet, *site.cells)[0]) for it in plays]
        counts = [sliding_window_view(framed(it, first.edges), (3, 3)).sum((2, 3)) for it in boards]
        keys.append(2 * np.array(counts) + boards)
    for sheet, area in blocks:
        seen = [it.attempt(sheet, *area.grid)[0] for it in plays]
        which = np.unique([it.kind + 1j * it.number for it in seen], return_inverse=True)[1]
        which = which.reshape(keys[0].shape)
        if (which == which[0]).all():
            is_stray = (sheet, area) in slots or (seen[0].kind == ERROR).all()
        else:
            ends = keys[0] % 2 * 2 + keys[-1] % 2
            tells = (len(np.unique(it + 1j * which)) == len(np.unique(it)) for it in [*keys, ends])
            is_stray = which.max() < _MOST_LOOKS and not any(tells)
        if is_stray:
            yield sheet, area


class Referee:
    def __init__(self, calculation: Calculation, game: Game, dead: Sequence[Value]) -> None:
        """`dead` is what the dead cells of the start may hold."""
        self.calculation, self.game, self.dead = calculation, game, dead
        self.met_difference = False
        self._typed: dict[int, Calculation] = {}

    def objection(self, claim: Claim) -> Witness | None:
        """To a claim that was proved: from the book's own start, and from a soup.

        Raises `UncomputableError` if the formulas as they are written cannot be computed.
        """
        *own, fresh = self._from_the_start(claim) or [next(self._soups(claim))]
        self._computed(claim, fresh).cells(claim.after.sheet, *claim.cells)
        return self._first_witness(claim, [*own, fresh])

    def witness(
        self, claim: Claim, hints: Iterable[Trial] = (), among: Mask | bool = True
    ) -> Witness | None:
        """Against a claim that was not proved. Only the cells `among` its own are looked at."""
        played = self._from_the_start(claim)
        is_first = claim.before == self.game.start
        trials = chain(played[:1], hints, played[1:]) if is_first else chain(played, hints)
        return self._first_witness(claim, chain(trials, self._soups(claim)), among)

    def plays_otherwise(self) -> bool:
        """Whether a fair reading other than the claimed one makes every step right: other places,
        other edges, or several generations at once."""
        steps = [claim for claim in self.game.claims if claim.relation == "step"]
        if self.game.is_ours or self.game.is_given or not steps:
            return False
        if self._plays_elsewhere(steps[0]):
            return True
        claimed, strides = steps[0].edges, range(1, _LONGEST_STRIDE + 1)
        readings = list(product(_other_edges(claimed), strides))
        readings = [it for it in readings if it[1] > 1 or (it[0] != claimed).any()]
        for trials in zip(*map(self._soups, steps), strict=True):
            for claim, trial in zip(steps, trials, strict=True):
                board, values, known = self._seen(claim, self._computed(claim, trial))
                readings = [
                    (edges, stride)
                    for edges, stride in readings
                    if board is not None
                    and known.all()
                    and not self._wrong(claim, values, _later(board, edges, claim, stride)).any()
                ]
                if not readings:
                    return False
        return True

    def _plays_elsewhere(self, claim: Claim) -> bool:
        """Whether a step that is wrong away from its edges was only misplaced: the next state of
        every such cell is computed somewhere in the book, and the board has not just drifted."""
        book, inside = self.calculation.book, replace(claim, relation="inside")
        fills = [fill for name in book.sheet_names for fill in book.sheet(name).fills.values()]
        is_dead = claim.after.notation.is_dead
        wanted = computed = own = np.zeros(1, np.int64)  # a bit for each soup
        for nth, trial in enumerate(self._soups(claim)):
            if trial.board is None or not (nth or self._tried(inside, trial, True)):
                return False
            calculation = self._computed(claim, trial)
            values = (calculation.attempt(it.sheet, it.rows, it.cols)[0] for it in fills)
            computed = 2 * computed + np.concatenate([*map(is_dead, values)])
            own = 2 * own + is_dead(calculation.attempt(claim.after.sheet, *claim.cells)[0])
            wanted = 2 * wanted + ~_later(trial.board, claim.edges, claim, 1)[1:-1, 1:-1]
            if not np.isin(wanted, computed).all():
                return False
        return not (sliding_window_view(own, wanted.shape) == wanted).all((2, 3)).any()

    @cached_property
    def _reached(self) -> set[tuple[Region, Region]]:
        """The boards before and after of each claim that can be played from the start."""
        pairs = {(self.game.start.region,) * 2} if self.game.start else set()
        for claim in self.game.claims:
            is_next = any(claim.before.region == after for _, after in pairs)
            if is_next and claim.switches == self.game.claims[0].switches:
                pairs.add((claim.before.region, claim.after.region))
        return pairs

    @cached_property
    def _starts(self) -> list[Trial]:
        start = self.game.start
        return [Trial(start), Trial(start, soup(start, 0), self.dead)] if start else []

    def _from_the_start(self, claim: Claim) -> list[Trial]:
        return self._starts if (claim.before.region, claim.after.region) in self._reached else []

    def _soups(self, claim: Claim) -> Iterator[Trial]:
        """Typed over the board just before, since few neighbourhoods come about late in a game."""
        looks = [it.inside for it in claim.dead]
        for seed in range(_SOUPS):
            dead = looks if seed % 2 else [looks[seed // 2 % len(looks)]]
            choice = seed // 3 % len(claim.choices) if seed % 3 == 2 else 0
            yield Trial(claim.before, soup(claim.before, seed), dead, choice)

    def _first_witness(
        self, claim: Claim, trials: Iterable[Trial], among: Mask | bool = True
    ) -> Witness | None:
        witnesses = (self._tried(claim, trial, among) for trial in trials)
        return next(filter(None, witnesses), None)

    def _computed(self, claim: Claim, trial: Trial) -> Calculation:
        """Starts are kept, for each generation goes on from the one before."""
        if id(trial) in self._typed:
            return self._typed[id(trial)]
        calculation = claim.choices[trial.choice].calculation or self.calculation
        drawn = [] if trial.board is None else [drawing(trial.site, trial.board, trial.dead)]
        if drawn or claim.switches:
            calculation = calculation.changed([*claim.switches, *drawn])
        if any(trial is it for it in self._starts):
            self._typed[id(trial)] = calculation
        return calculation

    def _seen(self, claim: Claim, calculation: Calculation) -> tuple[Board | None, Values, Mask]:
        """The board before, if it can be read; the values after, and which could be computed."""
        before, notation = claim.before, claim.before.notation
        earlier, failed = calculation.attempt(before.sheet, *before.cells)
        board = notation.is_alive(earlier)
        is_readable = not failed.any() and (board | notation.is_dead(earlier)).all()
        values, failed = calculation.attempt(claim.after.sheet, *claim.cells)
        if claim.is_step and claim.after.region == before.region:
            values, failed = self._renewed(claim, calculation)
        self.met_difference |= calculation.met_difference
        return board if is_readable else None, values, ~failed

    def _renewed(self, claim: Claim, typed: Calculation) -> tuple[Values, Mask]:
        """Of a board that follows from itself: what the formulas that were typed over now give."""
        (rows, cols), sheet = claim.cells, self.calculation.book.sheet(claim.after.sheet)
        places = sheet.index(rows, cols)
        values, numbers = sheet.stored.take(places), sheet.fill_numbers.take(places)
        failed = np.zeros(rows.shape, bool)
        for number in sheet.numbers_among(numbers):
            own = numbers == number
            try:
                formula = typed.explicit(sheet.name, sheet.fills[number].formula)
                cells = rows[own], cols[own], np.arange(own.sum())
                values[own] = evaluate(formula, typed, sheet.name, *cells)
            except (Obstacle, UncomputableError):
                failed |= own
        return values, failed

    def _wrong(self, claim: Claim, values: Values, expected: Mask) -> Mask:
        """In a stranger's book a mark that is new might mean either, so it is never wrong."""
        alive, dead = claim.after.notation.is_alive(values), claim.after.notation.is_dead(values)
        if self.game.is_ours:
            return ~np.where(expected, alive, dead)
        wrong: Mask = np.where(expected, dead, alive) | (values.kind == ERROR)
        return wrong

    def _tried(self, claim: Claim, trial: Trial, among: Mask | bool) -> Witness | None:
        calculation, choice = self._computed(claim, trial), claim.choices[trial.choice]
        board, values, known = self._seen(claim, calculation)
        if board is None:
            return None
        board = stepped(board, claim.edges, choice.rule) if claim.is_step else board
        expected = claim.part_of(framed(board, claim.edges))
        circle = None if known.all() else circle_in(calculation, claim.after.sheet, *claim.cells)
        wrong = ~known if circle else self._wrong(claim, values, expected) & known & among
        if not wrong.any():
            return None
        witness = testimony(calculation, trial.site, claim, values, expected, wrong)
        if choice.bounds and trial.choice:
            numbers = zip(BOUND_CELLS.values(), map(float, choice.bounds), strict=True)
            witness.settings.update((spelled(SETTINGS, cell), number) for cell, number in numbers)
        return replace(witness, circle=circle, is_as_saved=trial.board is None)


def testimony(
    calculation: Calculation, site: Site, claim: Claim, found: Values, expected: Mask, wrong: Mask
) -> Witness:
    """Of the first wrong cell, in a calculation that has its start on this site."""
    values, (rows, cols) = calculation.attempt(site.sheet, *site.cells)[0], site.cells
    dead = next(iter(values[site.notation.is_dead(values)].distinct()[0]), None)
    typed = ~values.holds(dead)
    cells = map(str, map(Cell, rows[typed].tolist(), cols[typed].tolist()))
    settings = {spelled(sheet, area): value for sheet, area, value in claim.switches}
    start = dict(zip(cells, values[typed].reshape(1, -1).tolist()[0], strict=True))
    cell = spelled(claim.after.sheet, first_of(wrong, *claim.cells))
    seen = claim.generation, cell, bool(expected[wrong][0]), found[wrong].item(0)
    return Witness(str(site), start, dead, settings, calculation.dialect.name, *seen)


def _later(board: Board, edges: Ints, claim: Claim, generations: int) -> Board:
    for _ in range(generations):
        board = stepped(board, edges, claim.rule)
    return board


def _other_edges(edges: Ints) -> Iterator[Ints]:
    """Dead or joined, each pair by itself; mirrors; and Klein bottles."""
    cells = edges[1:-1, 1:-1]
    yield from (edges_of(cells.shape, *wraps) for wraps in product((False, True), repeat=2))
    yield from (np.pad(cells, 1, "edge"), np.pad(cells, 1, "reflect"))
    for bottle in (np.pad(cells, 1, "wrap"), np.pad(cells, 1, "wrap").T):
        bottle[[0, -1]] = bottle[[0, -1], ::-1]
        yield bottle if bottle.flags.c_contiguous else bottle.T
