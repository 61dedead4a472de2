"""Checks a whole book of the standard layout: its sheets, its names, then its generations."""

from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property

from sheetlife.check.agreement import formula_cells
from sheetlife.check.claims import Notation
from sheetlife.check.diagnosis.obstacles import obstacle_findings
from sheetlife.check.findings import Finding, placed
from sheetlife.check.judging import judge
from sheetlife.check.kinds import Cause
from sheetlife.check.proof.terms import require_provable
from sheetlife.check.regions import Region
from sheetlife.check.result import CheckResult, described
from sheetlife.check.standard.generations import game_of, notation_in_use
from sheetlife.check.standard.rules import Rules
from sheetlife.check.standard.sheets import sheet_findings
from sheetlife.feedback import Progress
from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.dialects import CALC, Dialect
from sheetlife.formula.obstacles import UncomputableError
from sheetlife.formula.syntax.tree import ErrorValue, exact
from sheetlife.formula.values import ERROR
from sheetlife.layout import OVERVIEW
from sheetlife.life import Universe
from sheetlife.lifebook import LifeBook
from sheetlife.lifebook.cells import as_typed
from sheetlife.messages import Message, message


class StandardCheck:
    """Called once for each dialect. What does not depend on the dialect is kept."""

    def __init__(self, book: LifeBook, progress: Progress) -> None:
        self.book, self.progress = book, progress
        users = [name for number, name in book.sheets.items() if number]
        self._rules_in = cache(lambda dialect: Rules(book, dialect, users))

    def __call__(self, dialect: Dialect) -> CheckResult:
        book = self.book
        result = CheckResult("sheetlife", list(sheet_findings(book)), message("report.no_universe"))
        if 0 not in book.sheets:
            return result
        require_provable(book.source, book.layout.universe.shape)
        try:
            rules = self._rules_in(dialect)
        except UncomputableError as error:
            result.findings += obstacle_findings(error, book.workbook)
            return result
        result.universe = universe = replace(book.layout.universe, rule=rules.rule)
        result.checked = self._summary(universe)
        result.findings += rules.findings
        result.findings += other_edges(book)
        if exact(alive := self._notation.alive) != exact(1.0):
            mark = Finding(Cause.of("other-mark", alive=as_typed(alive)), book.sheets[0])
            result.findings += placed([mark], "start", 0)
        game = game_of(book, rules, self._notation)
        if steps := judge(rules.mended, game, result, self.progress):
            rule = rules.rule if steps[0].is_proved else None
            result.found += described(steps, rule, message(f"terms.{universe.edges}"))
        if not result.findings:
            result.trusted += built_regions(book, rules)
            result.notes += self._overview_notes
        # The referee has played this one, and it differs from the book only where that is faulty.
        result.calculation = rules.choices[0].calculation or rules.mended.calculation
        return result

    @cached_property
    def _notation(self) -> Notation:
        """As Calc sees it, where a board of TRUE and FALSE can be summed."""
        with suppress(UncomputableError):
            return notation_in_use(self.book, self._rules_in(CALC))
        return Notation()

    def _summary(self, universe: Universe) -> Message:
        sheets = self.book.sheets
        key = "report.sheets" if self.book.generations else "report.start_only"
        return message(
            "report.whole",
            rows=universe.rows,
            cols=universe.cols,
            edges=message(f"terms.{universe.edges}"),
            rule=str(universe.rule),
            sheets=message(key, start=sheets[0], last=sheets[self.book.generations]),
        )

    @cached_property
    def _overview_notes(self) -> list[Message]:
        """An error there spoils no generation, and may be in a note of the user's own."""
        if not self.book.has_overview:
            return []
        sheet = self.book.workbook.sheet(OVERVIEW)
        rows, cols = formula_cells(sheet, Area(1, 1, *sheet.extent))
        values, _ = self.book.calculation.attempt(sheet.name, rows, cols)
        failed = (values.kind == ERROR) & ~values.holds(ErrorValue.NA)  # that is a gap in a chart
        if not failed.any():
            return []
        nth = int(failed.argmax())
        cell, error = Cell(int(rows[nth]), int(cols[nth])), as_typed(values.item(nth))
        return [message("report.error_value", place=f"{sheet.name}!{cell}", error=error)]


def other_edges(book: LifeBook) -> list[Finding]:
    edges = book.layout.universe.edges
    if book.assumed_edges in (None, edges):
        return []
    cause = Cause.of("other-edges", edges=message(f"terms.{edges}"))
    return [Finding(cause, book.settings_sheet, part="settings")]


def built_regions(book: LifeBook, rules: Rules) -> list[Region]:
    """Where sheetlife itself wrote formulas, besides the generations."""
    regions = [rules.table] if rules.table else []
    if book.has_overview:
        sheet = book.workbook.sheet(OVERVIEW)
        regions.append((sheet.name, Area(1, 1, *sheet.extent)))
    return regions
