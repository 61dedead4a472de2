"""Checks whatever games are found in a workbook. Its layout can break no convention."""

from functools import cached_property

from sheetlife.check.discovery import Discovery, find_games
from sheetlife.check.discovery.stated import stated_rule
from sheetlife.check.findings import Finding
from sheetlife.check.foreign.game import GameCheck
from sheetlife.check.kinds import Cause
from sheetlife.check.result import CheckResult
from sheetlife.check.unfolding import Unfolded
from sheetlife.feedback import Progress
from sheetlife.formula.book import Book
from sheetlife.formula.dialects import CALC, EXCEL, Dialect
from sheetlife.formula.evaluation import Calculation
from sheetlife.life import CONWAY, Edges, Rule


class ForeignCheck:
    def __init__(
        self, book: Book, rule: Rule | None, edges: Edges | None, progress: Progress
    ) -> None:
        self.book, self.rule, self.edges, self.progress = book, rule, edges, progress
        self._unfolded: dict[Dialect, Unfolded] = {}

    def __call__(self, dialect: Dialect) -> CheckResult:
        if self.rule and self.rule.grid != CONWAY.grid:
            return CheckResult(findings=[Finding(Cause("unproved/hexagons"))])
        finder, (games, loose_ends) = self._discovery
        result, book = CheckResult("other" if games else None), self._in(dialect)
        for done, game in enumerate(games, start=1):
            rule = self.rule or stated_rule(finder, game.links[0]) or CONWAY
            GameCheck(book, game, rule, self.edges, result).run()
            self.progress(done, len(games))
        result.findings += loose_ends
        if not games and not loose_ends:
            return CheckResult(findings=[Finding(self._why_no_game())])
        result.met_difference = book.met_difference
        return result

    def _in(self, dialect: Dialect) -> Unfolded:
        if dialect not in self._unfolded:
            self._unfolded[dialect] = Unfolded(Calculation(self.book, dialect))
        return self._unfolded[dialect]

    @cached_property
    def _discovery(self) -> tuple[Unfolded, Discovery]:
        """Games are looked for in the dialect in which more of their steps follow a rule."""
        tries = []
        for dialect in (EXCEL, CALC) if self.book.saved_by_excel else (CALC, EXCEL):
            book = self._in(dialect)
            discovery = find_games(book, self.rule or CONWAY)
            steps = [link.behaviour for game in discovery.games for link in game.links]
            ruled = [step for step in steps if step.rule and step.responds]
            tries.append((len(ruled), book, discovery))
            if 0 < len(ruled) == len(steps) or not book.met_difference:
                break
        return max(tries, key=lambda each: each[0])[1:]

    def _why_no_game(self) -> Cause:
        sheets = map(self.book.sheet, self.book.sheet_names)
        if self.book.has_macros:
            return Cause("macros-only")
        return Cause("no-game" if any(sheet.fills for sheet in sheets) else "no-game/no-formulas")
