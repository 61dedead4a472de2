"""Checks whatever games are found in a workbook. Its layout can break no convention."""

from dataclasses import replace
from functools import cache, cached_property

from sheetlife.check.diagnosis.obstacles import obstacle_findings
from sheetlife.check.discovery import Discovery, FoundGame, find_games
from sheetlife.check.discovery.stated import rule_of
from sheetlife.check.findings import Finding
from sheetlife.check.foreign.accounting import Accounts
from sheetlife.check.foreign.game import game_of, in_words
from sheetlife.check.foreign.seeds import seeding_of, ways_to_play
from sheetlife.check.judging import judge
from sheetlife.check.kinds import Cause
from sheetlife.check.referee.iterating import order_findings
from sheetlife.check.result import CheckResult
from sheetlife.check.unfolding import Unfolded
from sheetlife.check.unfolding.reads import distinct_nodes
from sheetlife.feedback import Progress
from sheetlife.formula.book import Book, Iteration
from sheetlife.formula.dialects import CALC, EXCEL, Dialect
from sheetlife.formula.evaluation import Calculation
from sheetlife.formula.functions import FUNCTIONS
from sheetlife.formula.obstacles import UncomputableError
from sheetlife.formula.syntax.tree import Call
from sheetlife.life import CONWAY, Edges, Rule, Universe
from sheetlife.messages import message

_BRIEFLY = Iteration(2, 0)
"""Each pass is proved by itself, so a book's own hundred passes would only take time."""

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
        self.rule, self.edges, self.progress = rule, edges, progress
        self.book = replace(book, iteration=book.iteration and _BRIEFLY)
        self._in = cache(lambda dialect: Unfolded(Calculation(self.book, dialect)))

    def __call__(self, dialect: Dialect) -> CheckResult:
        if self.rule and self.rule.grid != CONWAY.grid:
            return CheckResult(findings=[Finding(Cause("unproved/hexagons"))])
        games, loose_ends = self._discovery
        result, book = CheckResult("other" if games else None), self._in(dialect)
        for done, found in enumerate(games, start=1):
            link = found.links[0]
            rule, is_sure = (self.rule, True) if self.rule else rule_of(link)
            self._judge(book, found, rule, result)
            if not is_sure:
                doubt = Cause.of("unproved/rule", rule=str(rule))
                result.findings.append(Finding(doubt, *link.after))
            self.progress(done, len(games))
        result.findings += loose_ends
        if not games and not loose_ends:
            return CheckResult(findings=[self._why_no_game(book)])
        return result

    def _judge(self, book: Unfolded, found: FoundGame, rule: Rule, result: CheckResult) -> None:
        game, known = game_of(book, found, rule), len(result.findings)
        (rows, cols), kind = found.links[0].after[1].shape, _EDGES[found.wraps]
        edges = message(f"terms.{kind}")
        accounts = Accounts(book, game, self._discovery.games)
        whole = accounts.whole_game()
        result.found += in_words(whole, judge(book, whole, result), edges)
        if found.is_loop and not result.findings[known:]:
            if seeding := seeding_of(book, found, game):
                judge(book, seeding, result)
            try:
                if not result.findings[known:]:
                    ways = list(ways_to_play(book, found))
                    result.findings += order_findings(book.calculation, game, ways)
            except UncomputableError as error:
                result.findings += obstacle_findings(error, self.book)
        result.findings += (it for it in accounts.doubts if it not in result.findings)
        if self.edges not in (None, kind):
            result.findings.append(Finding(Cause.of("other-edges/found", edges=edges)))
        if result.checked is None:  # a cylinder is taken for a box
            result.universe = Universe(rows, cols, rule, "torus" if all(found.wraps) else "dead")
            facts = {"rows": rows, "cols": cols, "edges": edges, "rule": str(rule)}
            result.checked = message("report.found", **facts)

    @cached_property
    def _discovery(self) -> Discovery:
        """Games are looked for in the dialect in which more of their steps follow a rule."""
        tries = []
        for dialect in (EXCEL, CALC) if self.book.saved_by_excel else (CALC, EXCEL):
            book = self._in(dialect)
            discovery = find_games(book, self.rule or CONWAY)
            steps = [link.behaviour for game in discovery.games for link in game.links]
            ruled = [step for step in steps if step.rule and step.responds]
            tries.append((len(ruled), discovery))
            if 0 < len(ruled) == len(steps) or not book.met_difference:
                break
        return max(tries, key=lambda each: each[0])[1]

    def _why_no_game(self, book: Unfolded) -> Finding:
        fills = book.all_fills()
        for fill in sorted(fills, key=lambda it: -len(it.rows)):
            calls = (it.function for it in distinct_nodes(fill.formula) if isinstance(it, Call))
            unknown = [it for it in calls if it not in FUNCTIONS] + book.needs(fill).unknown_names
            if unknown and (self.book.has_macros or len(fill.rows) > 1 or fill.spills):
                key = "unknown-function/macro" if self.book.has_macros else "unknown-function"
                return Finding(Cause.of(key, detail=unknown[0]), fill.sheet, fill.area)
        key = "no-game" if fills else "no-game/no-formulas"
        return Finding(Cause("macros-only" if self.book.has_macros else key))
