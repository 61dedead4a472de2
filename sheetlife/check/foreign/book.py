"""Checks whatever games are found in a workbook. Its layout can break no convention."""

from functools import cached_property

from sheetlife.check.diagnosis.outcomes import obstacle_findings
from sheetlife.check.discovery import Discovery, FoundGame, find_games
from sheetlife.check.discovery.stated import stated_rule
from sheetlife.check.findings import Finding
from sheetlife.check.foreign.game import game_of, in_words
from sheetlife.check.foreign.seeds import seeding_of, ways_to_play
from sheetlife.check.judging import judge
from sheetlife.check.kinds import Cause
from sheetlife.check.referee.iterating import order_findings
from sheetlife.check.result import CheckResult
from sheetlife.check.unfolding import Unfolded
from sheetlife.feedback import Progress
from sheetlife.formula.book import Book
from sheetlife.formula.dialects import CALC, EXCEL, Dialect
from sheetlife.formula.evaluation import Calculation
from sheetlife.formula.obstacles import UncomputableError
from sheetlife.life import CONWAY, Edges, Rule, Universe
from sheetlife.messages import message

_EDGES = {
    (True, True): "torus",
    (False, False): "dead",
    (True, False): "top_to_bottom",
    (False, True): "left_to_right",
}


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
        for done, found in enumerate(games, start=1):
            rule = self.rule or stated_rule(finder, found.links[0]) or CONWAY
            self._judge(book, found, rule, result)
            self.progress(done, len(games))
        result.findings += loose_ends
        if not games and not loose_ends:
            return CheckResult(findings=[Finding(self._why_no_game())])
        return result

    def _judge(self, book: Unfolded, found: FoundGame, rule: Rule, result: CheckResult) -> None:
        game, known = game_of(book, found, rule), len(result.findings)
        (rows, cols), kind = found.links[0].after[1].shape, _EDGES[found.wraps]
        edges = message(f"terms.{kind}")
        result.found += in_words(game, judge(book, game, result), edges)
        if found.is_loop and not result.findings[known:]:
            if seeding := seeding_of(book, found, game):
                judge(book, seeding, result)
            try:
                if not result.findings[known:]:
                    ways = list(ways_to_play(book, found))
                    result.findings += order_findings(book.calculation, game, ways)
            except UncomputableError as error:
                result.findings += obstacle_findings(error, self.book)
        if self.edges not in (None, kind):
            result.findings.append(Finding(Cause.of("other-edges/found", edges=edges)))
        if result.checked is None:  # a cylinder is taken for a box
            result.universe = Universe(rows, cols, rule, "torus" if all(found.wraps) else "dead")
            facts = {"rows": rows, "cols": cols, "edges": edges, "rule": str(rule)}
            result.checked = message("report.found", **facts)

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
