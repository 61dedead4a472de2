"""Proves the formulas of a set of cells, or shows a case in which they are wrong, or neither."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from sheetlife.check.claims import Claim, distinct
from sheetlife.check.proof.classes import PositionalError, classes_of, part_of
from sheetlife.check.proof.terms import Terms
from sheetlife.check.proof.truth_table import TruthTable
from sheetlife.check.unfolding import Unfolded
from sheetlife.formula.addresses import Cell
from sheetlife.formula.book import Fill, Sheet
from sheetlife.formula.obstacles import UncomputableError
from sheetlife.formula.syntax.tree import Value
from sheetlife.formula.values import Ints, groups

_MOST_KEPT = 100
"""Truth tables are large, so no list of passes grows past this."""
_MOST_EXTRA = 4
"""A formula may read this many cells too many and still be proved, if they cancel out."""
_MOST_SINGLY = 6_000
"""Cells of one board that are proved one by one."""


class Disproof(NamedTuple):
    """Cells that are wrong in the same way, or read too much, and the truth table of one."""

    table: TruthTable
    rows: Ints
    cols: Ints


def cells_of(failures: Iterable[Disproof]) -> Ints:
    """Their rows, and their columns."""
    return np.concatenate([(it.rows, it.cols) for it in failures], axis=1)


@dataclass
class Outcome:
    """What came of proving some cells."""

    right: int = 0
    """How many cells are proved."""
    passes: list[TruthTable] = field(default_factory=list)
    """A few, for comparison."""
    dead: list[Value] = field(default_factory=list)
    """What the right formulas give for a dead cell."""
    for_nothing: list[tuple[Value, ...]] = field(default_factory=list)
    """What each of them gives for an empty neighbourhood, with each kind of dead value."""
    failures: list[list[Disproof]] = field(default_factory=list)
    """A list for each fill that has any."""
    obstacles: list[UncomputableError] = field(default_factory=list)
    undecided: list[tuple[str, Fill]] = field(default_factory=list)
    """Cells with neither a proof nor a wrong case, and why: a variant of the doubt `unproved`."""

    @property
    def likely_dead(self) -> list[Value]:
        """If no formula is right, what a wrong one gives."""
        tables = (failures[0].table for failures in self.failures[:1])
        return self.dead or [dead for it in tables if it.is_complete for dead in it.dead_results]

    def __add__(self, other: "Outcome") -> "Outcome":
        return Outcome(
            self.right + other.right,
            [*self.passes, *other.passes][:_MOST_KEPT],
            distinct([*self.dead, *other.dead]),
            distinct([*self.for_nothing, *other.for_nothing]),
            self.failures + other.failures,
            self.obstacles + other.obstacles,
            self.undecided + other.undecided,
        )


def prove(terms: Terms, fill: Fill) -> Outcome:
    try:
        return _by_classes(terms, fill, classes_of(terms, fill))
    except PositionalError:
        return _one_by_one(terms, fill)


def fills_at(sheet: Sheet, rows: Ints, cols: Ints) -> list[Fill]:
    """The fills of a sheet, cut down to these cells."""
    rows, cols = rows.ravel(), cols.ravel()
    numbers = sheet.numbers_of(rows, cols)
    return [
        replace(sheet.fills[numbers[group[0]]], rows=rows[group], cols=cols[group])
        for group in groups(numbers.astype(np.intp))
        if numbers[group[0]]
    ]


def typical_cell(fill: Fill) -> Cell:
    """Away from where the fill began, where even a stray `$` looks right, but not too far."""
    area = fill.area
    down, across = (min(length * 3 // 7, 8) for length in area.shape)
    nth = (np.abs(fill.rows - area.top - down) + np.abs(fill.cols - area.left - across)).argmin()
    return Cell(int(fill.rows[nth]), int(fill.cols[nth]))


def typical_table(book: Unfolded, claim: Claim, cell: Cell | None = None) -> TruthTable | None:
    """Of a cell, or else of a typical one of the commonest formula. None if there is no formula."""
    if book.book.find(claim.before.sheet) is None:
        return None
    terms = Terms(book, claim)
    sheet = terms.book.sheet(claim.after.sheet)
    if cell is None and (fills := fills_at(sheet, *claim.cells)):
        cell = typical_cell(max(fills, key=lambda fill: len(fill.rows)))
    fill = cell and sheet.fill_at(cell)
    return TruthTable(terms, fill, cell) if cell and fill else None


def _by_classes(terms: Terms, fill: Fill, classes: Iterable[Fill]) -> Outcome:
    outcome, failures = Outcome(), list[Disproof]()
    for members in classes:
        middle = len(members.rows) // 2
        try:
            table = TruthTable(terms, fill, _nth(members, middle))
            is_right = _verdict(table)
            if len(members.rows) > 1 and _may_differ_by_cell(table, is_right, members):
                raise PositionalError
        except UncomputableError as error:
            outcome.obstacles.append(error)
            if len(outcome.obstacles) > _MOST_KEPT:
                break
            continue
        if is_right:
            outcome += Outcome(len(members.rows), [table], table.dead_results, [table.for_nothing])
        else:
            table = failures[0].table if len(failures) > _MOST_KEPT else table
            failures.append(Disproof(table, members.rows, members.cols))
    outcome.failures += [failures] if failures else []
    return outcome


def _may_differ_by_cell(table: TruthTable, is_right: bool, members: Fill) -> bool:
    """Whether something came up, while the formula ran, that the classes knew nothing of."""
    if table.depends_on_position:
        return True
    if not is_right or not any(table.book.needs(it).looks_up for it in table.fills.values()):
        return False
    # Were a looked-up cell on the board, it could not be a neighbour of both ends of the class.
    return not all(TruthTable(table.terms, table.fill, _nth(members, n)).is_right for n in (0, -1))


def _one_by_one(terms: Terms, fill: Fill) -> Outcome:
    """If a typical cell is wrong, the whole fill is held to be."""
    try:
        if not _verdict(table := TruthTable(terms, fill, typical_cell(fill))):
            return Outcome(failures=[[Disproof(table, fill.rows, fill.cols)]])
    except UncomputableError as error:
        return Outcome(obstacles=[error])
    if len(fill.rows) > _MOST_SINGLY:
        return Outcome(undecided=[("many", fill)])
    return _by_classes(terms, fill, (part_of(fill, slice(n, n + 1)) for n in range(len(fill.rows))))


def widened(table: TruthTable) -> TruthTable:
    """If need be, with the few other cells that it reads, which may cancel out: `SUM(A1:D3)-…`."""
    if table.has_a_wrong_case or table.of_other_boards or not 0 < len(table.extras) <= _MOST_EXTRA:
        return table
    return TruthTable(table.terms, table.fill, table.cell, list(table.extras))


def _verdict(table: TruthTable) -> bool:
    return widened(table).is_right


def _nth(fill: Fill, nth: int) -> Cell:
    return Cell(int(fill.rows[nth]), int(fill.cols[nth]))
