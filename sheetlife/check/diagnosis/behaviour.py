"""Explains a formula that reads the right cells and gives the wrong answer, by its truth table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product

import numpy as np

from sheetlife.check.kinds import Cause
from sheetlife.check.proof.truth_table import TruthTable
from sheetlife.check.regions import lies_in
from sheetlife.check.unfolding.reads import distinct_nodes
from sheetlife.formula.addresses import Cell
from sheetlife.formula.syntax.tree import Binary, Call, Node, children
from sheetlife.formula.values import Floats, Ints, Mask
from sheetlife.layout import BOUND_CELLS
from sheetlife.messages import Message, message

_MOST_SUMS = 8
_NAMES = list(BOUND_CELLS)
_UP_DOWN, _LEFT_RIGHT = ("above", "", "below"), ("left", "", "right")


def directions(table: TruthTable, neighbours: Sequence[int]) -> tuple[Message, ...]:
    steps = np.sign(np.array(table.terms.offsets) - table.terms.offsets[0]) + 1
    ways = (f"{_UP_DOWN[steps[k, 0]]} {_LEFT_RIGHT[steps[k, 1]]}".strip() for k in neighbours if k)
    return tuple(message("terms." + way.replace(" ", "_")) for way in ways)


def explain(table: TruthTable) -> Cause:
    seen = _Answers(table)
    if seen.is_miscounted(0, +1) and seen.sums_its_centre():
        return Cause("centre-counted")
    return seen.uneven_neighbour() or seen.other_bounds() or seen.counterexample()


def _sums_in(formula: Node) -> Iterator[Node]:
    """The parts that add up, and are no terms of a larger sum."""
    adds = isinstance(formula, Binary) and formula.operator in ("+", "-")
    if adds or (isinstance(formula, Call) and formula.function.startswith(("SUM", "COUNT"))):
        yield formula
    else:
        yield from (part for child in children(formula) for part in _sums_in(child))


class _Answers:
    """What the formula gives, by choice and pattern, with the first dead value that it fails on."""

    def __init__(self, table: TruthTable) -> None:
        self.table = table
        look = table.wrong.any(axis=(0, 2)).argmax()
        self.given: Mask = table.gives_life[:, look]
        self.wrong: Mask = table.wrong[:, look]
        self.alive: Ints = table.patterns & 1
        self.counts: Ints = np.bitwise_count(table.patterns >> 1).astype(np.intp)
        self.degree = len(table.neighbourhood) - 1

    def times_read(self, neighbour: int) -> int:
        """How many references take in a neighbour's own cell, and not just a copy of it."""
        table = self.table
        there = table.terms.sheet, Cell(*np.add(table.cell, table.terms.offsets[neighbour]))
        return sum(
            lies_in(there, (read.sheet, read.at(cell)))
            for (_, cell), fill in table.fills.items()
            for read in table.book.needs(fill).reads
        )

    def sums_its_centre(self) -> bool:
        """Other slips behave alike, so some whole sum in the formulas must come to that count."""
        table, fills = self.table, list(self.table.fills.items())
        sums = ((replace(f, formula=it), c) for (_, c), f in fills for it in _sums_in(f.formula))
        totals = (table.of_a_part(*it).number[0, 0] for it in islice(sums, _MOST_SUMS))
        return any((total == self.counts + self.alive).all() for total in totals)

    def by_rule(self, counts: Ints) -> Mask:
        """Also for counts that no cell can have."""
        rows = []
        for rule, bounds, _ in self.table.terms.claim.choices:
            if bounds:
                least, most = np.reshape(bounds, (2, 2))[1 - self.alive].T
                rows.append((least <= counts) & (counts <= most))
            else:
                lives = (np.isin(counts, list(wanted)) for wanted in (rule.survival, rule.birth))
                rows.append(np.where(self.alive, *lives))
        return np.array(rows)

    def is_miscounted(self, neighbour: int, by: int) -> bool:
        """Whether every wrong answer is the right one for a count with this neighbour off `by`."""
        miscounts = self.counts + by * (self.table.patterns >> neighbour & 1)
        return bool((self.given == self.by_rule(miscounts))[self.wrong].all())

    def uneven_neighbour(self) -> Cause | None:
        cases = self.counts * 2 + self.alive
        _, example = np.unique(cases, return_index=True)
        alike = example[np.searchsorted(cases[example], cases)]
        if (self.given == self.given[:, alike]).all():
            return None
        # On a thin torus several neighbours are one cell: the one that is not read is missing.
        neighbours = sorted(range(1, self.degree + 1), key=self.times_read)
        for neighbour, by in product(neighbours, (-1, +1)):
            if self.is_miscounted(neighbour, by):
                key = "neighbour-missing" if by < 0 else "neighbour-miscounted/twice"
                return Cause.of(key, which=directions(self.table, [neighbour]))
        return Cause("neighbour-miscounted")

    def other_bounds(self) -> Cause | None:
        """Finds the bounds that the formula does follow: a name, a name ± 1 or a number each."""
        choices = self.table.terms.claim.choices
        if choices[0].bounds is None:
            return None
        values = np.array([choice.bounds for choice in choices], float)
        not_followed = replace(self.counterexample(), key="names-ignored")
        causes: list[Cause | None] = []
        for alive, role in ((1, 0), (0, 2)):
            given, counts = self.given[:, self.alive == alive], self.counts[self.alive == alive]
            fits = (
                (low_cause, high_cause)
                for low_cause, low in self._guesses(values, role)
                for high_cause, high in self._guesses(values, role + 1)
                if given.any()  # any bounds that cross would fit a test that never passes
                and (given == ((low[:, None] <= counts) & (counts <= high[:, None]))).all()
            )
            causes += next(fits, [None, None] if self.wrong[0].any() else [not_followed])
            if not any(causes[-2:]) and self.wrong[:, self.alive == alive].any():
                return None
        found = [cause for cause in causes if cause]
        if self.wrong[0].any():  # then there is more to it than names that are not followed
            found = [cause for cause in found if cause.kind != "names-ignored"]
        names = ", ".join(str(dict(cause.facts).get("name")) for cause in found)
        if len(found) > 1 and {cause.key for cause in found} == {"names-ignored/one"}:
            return Cause.of("names-ignored/several", names=names)
        return found[0] if found else None

    def _guesses(self, values: Floats, role: int) -> Iterator[tuple[Cause | None, Floats]]:
        name, is_upper = _NAMES[role], role % 2
        yield None, values[:, role]
        for other in set(range(len(_NAMES))) - {role}:
            yield Cause.of("names-swapped", name=name, used=_NAMES[other]), values[:, other]
        sign = "<" if is_upper else ">"
        nodes = distinct_nodes(self.table.fill.formula)
        if any(isinstance(node, Binary) and node.operator in ("<", ">") for node in nodes):
            narrower = values[:, role] + 1 - 2 * is_upper
            yield Cause.of("bound-excluded", name=name, sign=sign), narrower
        for number in range(self.degree + 1):
            yield Cause.of("names-ignored/one", name=name), np.full(len(values), float(number))

    def counterexample(self) -> Cause:
        choice = int(self.wrong.any(axis=1).argmax())
        patterns = np.flatnonzero(self.wrong[choice])
        pattern = patterns[np.abs(self.counts[patterns] - 2.6).argmin()]  # a familiar case
        outcome = ("stay_dead", "be_born", "die", "survive")
        alive, must_live = self.alive[pattern], not self.given[choice, pattern]
        return Cause.of(
            "wrong-rule",
            rule=str(self.table.terms.claim.choices[choice].rule),
            cell=message("terms.live_cell" if alive else "terms.dead_cell"),
            count=int(self.counts[pattern]),
            must=message(f"terms.{outcome[2 * alive + must_live]}"),
        )
