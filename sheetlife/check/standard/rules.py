"""Checks the numbers and the table on `settings`, and sets up the rules that a proof tries.

Proofs run on a mended copy of the book, so that a wrong name is not blamed on every formula.
"""

from collections.abc import Iterator

import numpy as np

from sheetlife.check.claims import RuleChoice
from sheetlife.check.diagnosis.blame import Blame
from sheetlife.check.findings import Finding, placed
from sheetlife.check.kinds import Cause
from sheetlife.check.regions import Region
from sheetlife.check.standard.names import name_findings
from sheetlife.check.unfolding import Unfolded
from sheetlife.check.unfolding.reads import reference_to
from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.book import Book, Sheet
from sheetlife.formula.dialects import Dialect
from sheetlife.formula.evaluation import Calculation
from sheetlife.formula.evaluation.calculation import Change
from sheetlife.formula.values import Mask, Values
from sheetlife.layout import BOUND_CELLS, RULE_NAME, SETTINGS
from sheetlife.life import CONWAY, Bounds, Rule
from sheetlife.lifebook import LifeBook
from sheetlife.lifebook.cells import as_typed, is_alive, is_dead
from sheetlife.lifebook.settings import is_live, rule_in_table

_USUAL = (2, 3, 3, 3)
_TRIED = [
    *((count, count, (count + 4) % 9, (count + 4) % 9) for count in range(9)),
    (0, 8, 0, 8),
    (1, 4, 2, 6),
    (3, 5, 1, 2),
    (5, 2, 6, 1),
]
"""Each name takes every count; then the ranges are full, are wide and unlike, and are empty."""


class Rules:
    """The book's own rule, and the others that its four numbers may be set to."""

    def __init__(self, book: LifeBook, dialect: Dialect, users: list[str]) -> None:
        """`users` are the sheets whose formulas follow the rule."""
        self.book, self.grid, self.sheet = book, book.grid, book.settings_sheet or SETTINGS
        self.table = book.table
        if book.record and book.formula == "table":
            self.table = book.built_table_place
        asked = book.assumed_rule
        uses_names = asked is None or asked.bounds is not None or book.record is not None
        if self.table:
            uses_names = is_live(book.workbook, *self.table)
        wanted: dict[str, Region] = {RULE_NAME: self.table} if self.table else {}
        if uses_names:
            wanted |= {name: (self.sheet, Area(*it, *it)) for name, it in BOUND_CELLS.items()}
        self.findings = name_findings(book, wanted, [*users, *[self.sheet] * bool(self.table)])
        self.mended = Unfolded(Calculation(self._mended(wanted), dialect), list(wanted.values()))
        self.choices = self._by_names() if uses_names else [self._constant()]
        if asked and asked != self.rule and all(finding.is_convention for finding in self.findings):
            cause = Cause.of("other-rule", rule=str(self.rule), wanted=str(asked))
            self.findings.append(Finding(cause, self.sheet))
        self.findings = placed(self.findings, "settings")

    @property
    def rule(self) -> Rule:
        return self.choices[0].rule

    def _mended(self, wanted: dict[str, Region]) -> Book:
        book = self.book.workbook
        names = {key: meaning for key, meaning in book.names.items() if key[1] not in wanted}
        names |= {(None, name): reference_to(*place) for name, place in wanted.items()}
        book = book if book.find(self.sheet) else book.with_sheet(Sheet.blank(self.sheet))
        return book.with_names(names)

    def _constant(self) -> RuleChoice:
        calculation = self.mended.calculation
        if self.table is None:
            return RuleChoice(self.book.assumed_rule or CONWAY)
        name, area = self.table
        entries, cleared = calculation.area(name, area), list[Change]()
        for down, across in np.argwhere(~is_alive(entries) & ~is_dead(entries)).tolist():
            cell, value = Cell(area.top + down, area.left + across), entries.item(down, across)
            self.findings.append(Finding.at(name, cell, "table-entry", value=as_typed(value)))
            cleared.append((name, Area(*cell, *cell), ""))
        calculation = self.mended.calculation_with(cleared)
        return RuleChoice(rule_in_table(calculation, name, area, self.grid), None, calculation)

    def _by_names(self) -> list[RuleChoice]:
        tried = dict.fromkeys([Bounds(*self._own_numbers()), *map(Bounds._make, _TRIED)])
        choices = [self._with_bounds(bounds) for bounds in tried]
        if self.table and not self._table_is_right(choices, *self.table):
            return [self._with_ideal_table(choice, *self.table) for choice in choices]
        return choices

    def _own_numbers(self) -> Iterator[float]:
        blamed = {finding.first for finding in self.findings if finding.cause.kind == "name-wrong"}
        for (name, cell), usual in zip(BOUND_CELLS.items(), _USUAL, strict=True):
            value = self.mended.calculation.cell(self.sheet, cell)
            yield value if isinstance(value, float) else usual
            if not isinstance(value, float) and cell not in blamed and self.book.settings_sheet:
                key = "setting-missing" if value is None else "setting-not-a-number"
                self.findings.append(
                    Finding.at(self.sheet, cell, key, name=name, value=as_typed(value))
                )

    def _table_is_right(self, choices: list[RuleChoice], name: str, area: Area) -> bool:
        wrong = np.zeros(area.shape, bool)
        for rule, _, calculation in choices:
            entries = (calculation or self.mended.calculation).area(name, area)
            wrong |= ~np.where(_entries(rule), is_alive(entries), is_dead(entries))
        wrong[0, 1] = wrong[-1, 0] = False  # no cell is ever looked up there
        sheet, blame = self.mended.book.sheet(name), Blame(1)
        rows, cols = np.nonzero(wrong) + np.array(area.first)[:, None]
        typed = sheet.numbers_of(rows, cols) == 0
        blame.add(Cause("constant-over-formula"), name, rows[typed], cols[typed])
        blame.add(Cause("table-entry/formula"), name, rows[~typed], cols[~typed])
        self.findings += blame.findings()
        return not wrong.any()

    def _with_bounds(self, bounds: Bounds, *more: Change) -> RuleChoice:
        numbers = zip(BOUND_CELLS.values(), map(float, bounds), strict=True)
        typed = [(self.sheet, Area(*cell, *cell), number) for cell, number in numbers]
        calculation = self.mended.calculation_with([*typed, *more])
        return RuleChoice(Rule.from_bounds(bounds, self.grid), bounds, calculation)

    def _with_ideal_table(self, choice: RuleChoice, name: str, area: Area) -> RuleChoice:
        assert choice.bounds
        entries = _entries(choice.rule)
        return self._with_bounds(
            choice.bounds, (name, area, Values.numbers(entries).where(~entries, ""))
        )


def _entries(rule: Rule) -> Mask:
    """The table of a rule: by the sum of a cell and its neighbours, and by its own state."""
    sums = range(rule.grid.degree + 2)
    return np.array([[rule.lives(alive, n - alive) for alive in (False, True)] for n in sums])
