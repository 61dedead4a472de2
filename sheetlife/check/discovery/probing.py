"""Runs one typical cell to learn what stands for alive, what the switches must say for the game
to go on, and which rule is then played."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product

import numpy as np

from sheetlife.check.claims import (
    Claim,
    Notation,
    RuleChoice,
    Site,
    Switches,
    dead_values,
    distinct,
    edges_of,
)
from sheetlife.check.discovery.precedents import Tracer
from sheetlife.check.proof.prover import typical_table
from sheetlife.check.proof.truth_table import TruthTable
from sheetlife.check.regions import Region
from sheetlife.check.unfolding import Unfolded
from sheetlife.check.unfolding.reads import distinct_nodes, literals
from sheetlife.formula.addresses import Cell
from sheetlife.formula.book import Fill
from sheetlife.formula.obstacles import UncomputableError
from sheetlife.formula.syntax.tree import Binary, Call, Constant, ErrorValue, Value
from sheetlife.formula.values import Ints, Mask, Values
from sheetlife.life import Rule
from sheetlife.lifebook.cells import is_dead

_POSITIONS: tuple[Value, ...] = (0.0, 1.0, 2.0, 3.0, True, False, "")
_FAINT = tuple(".·-_□○")
_MOST_SWITCHES, _MOST_MARKS = 6, 6


@dataclass(frozen=True)
class Behaviour:
    """What a typical cell does. With the defaults, nothing could be learnt."""

    switches: Switches = ()
    reads: Notation = Notation()  # noqa: RUF009 (a tuple)
    gives: Notation | None = Notation()  # noqa: RUF009
    """None if it has more than two states, as a count has."""
    blank: Value = None
    """One of the dead values that it was tried with."""
    rule: Rule | None = None
    """None if it follows no rule of births and survivals."""
    fits: bool = False
    """Whether it follows the rule that is expected."""
    responds: bool = False
    """Whether the neighbours matter to it at all."""
    states: int = 2

    @property
    def is_a_game(self) -> bool:
        """With births from nothing, it is likelier that alive and dead were mixed up."""
        return self.rule is not None and self.responds and 0 not in self.rule.birth

    @property
    def of_start(self) -> Notation:
        """What the step gives for a dead cell may stand for one on the start too."""
        alive, dead = self.reads
        given = (it for it in (self.gives or self.reads).dead if it != alive)
        return Notation(alive, tuple(distinct([*dead, *given])))

    @property
    def merit(self) -> tuple[bool, ...]:
        return self.fits, self.is_a_game, self.responds, self.gives is not None


class Probe:
    def __init__(
        self, book: Unfolded, before: Region, after: Region, cell: Cell | None, rule: Rule
    ) -> None:
        """With no cell, it is the one in the middle."""
        layout = Site.of(after, Notation(), rule).layout
        cell = cell or layout.address(layout.universe.rows // 2, layout.universe.cols // 2)
        self.book, self.before, self.after, self.cell, self.rule = book, before, after, cell, rule
        self.tracer = Tracer(book)
        self.fills = self.tracer.between((after[0], cell), before)
        self.settings = self.tracer.shared_by(self.fills, before)

    def behaviour(self, likely: Behaviour | None = None) -> Behaviour:
        """`likely` is that of a step which this one may be a copy of."""
        if likely and (same := self._tried(likely.switches, likely.reads, likely.blank)).is_a_game:
            return same
        notations = list(self.notations())
        best = now = self._best((), notations)
        for switches in () if now.responds else self.switchings():
            best = max(best, self._best(switches, notations), key=lambda it: it.merit)
            if best.responds:
                break
        return best if best.responds else now

    def claim(self, behaviour: Behaviour, wraps: bool = False) -> Claim:
        before = Site.of(self.before, behaviour.reads, self.rule)
        after = Site.of(self.after, behaviour.gives or behaviour.reads, self.rule)
        edges, dead = edges_of(before.layout.universe.shape, wraps, wraps), [behaviour.blank]
        claim = Claim("step", before, after, edges, [RuleChoice(self.rule)], 1, [self.after])
        return replace(claim, dead=dead_values(dead), switches=behaviour.switches)

    def table(self, behaviour: Behaviour, cell: Cell, wraps: bool = False) -> TruthTable | None:
        """None if the cell has no formula, or it cannot be computed."""
        try:
            return typical_table(self.book, self.claim(behaviour, wraps), cell)
        except UncomputableError:
            return None

    def _best(self, switches: Switches, notations: list[tuple[Notation, Value]]) -> Behaviour:
        tried = []
        for notation, blank in notations:
            tried.append(self._tried(switches, notation, blank))
            if tried[-1].fits:
                break
        return self._right_way_round(max(tried, key=lambda it: it.merit))

    def _right_way_round(self, found: Behaviour) -> Behaviour:
        """Some rules are a game with their two marks swapped too: Day & Night is the very same.
        The dead mark is then the one that an empty cell is taken for."""
        switches, (alive, dead), rule = found.switches, found.reads, found.rule
        if not dead or rule is None or self._tried(switches, found.reads, None).rule == rule:
            return found
        swapped = self._tried(switches, Notation(found.blank, (alive,)), alive)
        is_likelier = (
            swapped.is_a_game and self._tried(switches, swapped.reads, None).rule == swapped.rule
        )
        return swapped if is_likelier else found

    def _tried(self, switches: Switches, reads: Notation, blank: Value) -> Behaviour:
        unknown = Behaviour(switches, reads, reads, blank)
        table = self.table(unknown, self.cell)
        if table is None or not table.is_complete:
            return unknown
        results, patterns = table.results[0, 0], table.patterns
        which = results.distinct()[1]
        unknown = replace(unknown, responds=bool((which != which[patterns & 1]).any()))
        if (gives := _notation_of(results, reads)) is None:
            return replace(unknown, gives=None, states=int(which.max()) + 1)
        lives = gives.is_alive(results)
        if not (lives | gives.is_dead(results)).all():
            return replace(unknown, gives=gives)
        fits = bool((lives == table.terms.truth[0, patterns]).all())
        rule = self.rule if fits else self._rule_of(lives, patterns)
        return replace(unknown, gives=gives, rule=rule, fits=fits)

    def _rule_of(self, lives: Mask, patterns: Ints) -> Rule | None:
        alive, counts = patterns & 1, np.bitwise_count(patterns >> 1)
        birth, survival = (frozenset(counts[lives & (alive == it)].tolist()) for it in (0, 1))
        rule = Rule(birth, survival, self.rule.grid)
        is_whole = counts.max() == rule.grid.degree
        return rule if is_whole and (rule.table[alive, counts] == lives).all() else None

    def notations(self) -> Iterator[tuple[Notation, Value]]:
        """What the board shows now comes first, then what the formulas speak of."""
        sheet, area = self.before
        values, _ = self.book.calculation.attempt(sheet, *area.grid)
        blanks = values[is_dead(values)].distinct()[0]
        shown = [
            it for it in values[~is_dead(values)].distinct()[0] if not isinstance(it, ErrorValue)
        ]
        if len(shown) > _MOST_MARKS:
            shown = []
        spoken = [it for it in self._words() if not is_dead(Values.of(it)).item()]
        is_logical = any(blank is False for blank in blanks) or any(map(_asks_for_true, self.fills))
        marks = distinct([*shown, *[True] * is_logical, 1.0, *spoken[:_MOST_MARKS], True])
        if blanks or not shown:
            yield from ((Notation(alive), (blanks or [None])[0]) for alive in marks)
        # Formulas too wrong to tell two marks apart are read with the fainter or commoner as dead.
        two = sorted(shown[:2], key=lambda it: (it not in _FAINT, -values.holds(it).sum()))
        for dead, alive in product(two, marks):
            if dead not in (alive, 1) and (shown[1:] or not blanks):
                yield Notation(alive, (dead,)), dead
        yield from ((Notation(alive), None) for alive in shown if not blanks)

    def _words(self) -> list[Value]:
        """The texts in the formulas and in their settings."""
        typed = [self.book.sheet(sheet).stored_at(area.first) for sheet, area in self.settings]
        written = (value for fill in self.fills for value in literals(fill.formula))
        return distinct(value for value in (*written, *typed) if isinstance(value, str))

    def switchings(self) -> Iterator[Switches]:
        """One setting changed, then more. Where the book iterates, a clock is a setting too."""
        conditions = self.tracer.conditions_in(self.fills)
        steering = {(it.sheet, it.at(f.first)) for f in self.fills for it in self.book.assumed(f)}
        cells, has_clocks = list[Region](), bool(self.book.book.iteration)
        # To change which cells are read would mend a slip rather than throw a switch.
        for setting in sorted(self.settings, key=lambda setting: setting not in conditions):
            if setting not in steering:
                cells += [*self.tracer.typed_behind(setting), *[setting] * has_clocks]
        cells = [it for it in dict.fromkeys(cells) if it[1].shape == (1, 1)][:_MOST_SWITCHES]
        for cell, value in product(cells, distinct([*_POSITIONS, *self._words()])):
            yield ((*cell, value),)
        for count, positions in ((2, _POSITIONS[:3]), (3, _POSITIONS[:2])):
            for some, values in product(
                combinations(cells, count), product(positions, repeat=count)
            ):
                yield tuple((*cell, value) for cell, value in zip(some, values, strict=True))


def _asks_for_true(fill: Fill) -> bool:
    """Calc takes TRUE for 1, so running the formula there does not tell which of them it wants."""
    for node in distinct_nodes(fill.formula):
        match node:
            case Binary("=", _, wanted) | Call("COUNTIF" | "COUNTIFS", (_, wanted)):
                if wanted in (Constant(True), Call("TRUE", ())):
                    return True
    return False


def _notation_of(results: Values, reads: Notation) -> Notation | None:
    """The first result is for an empty neighbourhood."""
    blank = is_dead(results)
    marks: Sequence[Value] = [
        value for value in results[~blank].distinct()[0] if not isinstance(value, ErrorValue)
    ]
    if reads.dead and set(marks) == {reads.alive, *reads.dead}:
        return reads
    if len(marks) == 2 and not blank.any():
        dead = results.item(0)
        return Notation(next(it for it in marks if it != dead), (dead,))
    if not marks or any(it in reads.dead for it in marks if len(marks) == 1):
        return reads
    return Notation(marks[0]) if len(marks) == 1 else None
