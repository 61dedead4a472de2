"""Checks an endless book: its two steps by proof, and all else against what sheetlife builds.

The rest has no rule in it. It packs a board into numbers, holds them for a turn, and unpacks them.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from sheetlife.build.endless import lay_out_endless
from sheetlife.build.look import Look
from sheetlife.build.plan import Plan
from sheetlife.build.theme import load_theme
from sheetlife.check.claims import Claim, Game, Site, edges_of
from sheetlife.check.diagnosis.blame import Blame
from sheetlife.check.diagnosis.outcomes import obstacle_findings
from sheetlife.check.findings import Finding
from sheetlife.check.judging import judge
from sheetlife.check.kinds import Cause
from sheetlife.check.proof.premises import require_provable
from sheetlife.check.proof.prover import fills_at
from sheetlife.check.referee.replay import drawing, soup, testimony
from sheetlife.check.report import Witness
from sheetlife.check.result import CheckResult, described
from sheetlife.check.standard.book import other_edges
from sheetlife.check.standard.names import name_findings
from sheetlife.check.standard.rules import Rules
from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.book import Fill, Sheet
from sheetlife.formula.dialects import Dialect
from sheetlife.formula.obstacles import UncomputableError
from sheetlife.formula.syntax.tree import Node, Range, Ref, fixed, with_leaves
from sheetlife.formula.values import Values
from sheetlife.layout import BOARD, GENERATION, PLAYING, START, STEPS, WATCH
from sheetlife.layout.endless import EndlessLayout
from sheetlife.life import Colony
from sheetlife.lifebook import LifeBook
from sheetlife.lifebook.cells import is_alive, is_dead
from sheetlife.messages import message
from sheetlife.workbook.model import Block

_PRESSES = 4
"""Enough for each half to take in a board, hold it, and take in another."""


class EndlessCheck:
    def __init__(self, book: LifeBook) -> None:
        self.book, self.places = book, EndlessLayout(book.layout.universe)
        require_provable(book.source, book.layout.universe.shape)

    def __call__(self, dialect: Dialect) -> CheckResult:
        book, result = self.book, CheckResult("endless")
        missing = (name for name in (START, STEPS, WATCH) if name not in book.workbook.sheet_names)
        result.findings = [Finding(Cause("unproved/endless"), name) for name in missing]
        if not result.findings:
            try:
                rules = Rules(book, dialect, [STEPS])
                self._check(rules, result)
            except UncomputableError as error:
                result.findings += obstacle_findings(error, book.workbook)
        return result

    def _check(self, rules: Rules, result: CheckResult) -> None:
        book, places = self.book, self.places
        result.universe = universe = replace(places.universe, rule=rules.rule)
        edges, (rows, cols) = message(f"terms.{universe.edges}"), universe.shape
        rule = str(rules.rule)
        result.checked = message("report.endless", rows=rows, cols=cols, edges=edges, rule=rule)
        names = {
            PLAYING: (WATCH, Area(*places.playing, *places.playing)),
            GENERATION: (WATCH, Area(*places.generation, *places.generation)),
            BOARD: (WATCH, places.shown.area),
        }
        result.findings += [
            *rules.findings,
            *name_findings(book, names, [STEPS]),
            *other_edges(book),
        ]
        game = Game(Site(START, places.start), [self._step(rules, 1), self._step(rules, 0)], True)
        is_proved = all(step.is_proved for step in judge(rules.mended, game, result))
        result.found += described(result.steps[:1], rules.rule if is_proved else None, edges)
        result.found.append(message("report.loop"))
        result.findings += self._machinery(rules, game, is_sound=is_proved and not rules.findings)

    def _step(self, rules: Rules, parity: int) -> Claim:
        halves, universe = self.places.halves, self.places.universe
        before, after = Site(STEPS, halves[1 - parity].board), Site(STEPS, halves[parity].coming)
        boards = [(STEPS, it.area) for half in halves for it in (half.board, half.coming)]
        boards.append((WATCH, self.places.shown.area))
        edges = edges_of(universe.shape, universe.wraps, universe.wraps)
        return Claim("step", before, after, edges, rules.choices, 2 - parity, boards)

    def _machinery(self, rules: Rules, game: Game, is_sound: bool) -> list[Finding]:
        """A change to it is a fault if playing shows it, and otherwise a doubt."""
        iteration, blame = self.book.workbook.iteration, Blame(self.places.start.span)
        if iteration is None or iteration.steps != 1:
            return [Finding(Cause("circular/not-one-step"), STEPS)]
        for name, block in self._built_blocks():
            _blame_changes(self.book.workbook.sheet(name), block, blame)
        changes = blame.findings()
        if not (witness := is_sound and self._played(rules, game.claims[0])):
            return changes
        cause = Cause("wrong-result/machinery")
        faults = [replace(it, cause=cause) if it.is_doubt else it for it in changes]
        dispute = Finding(Cause.of("unproved/disputed", witness=witness.in_words), WATCH)
        return [replace(it, witness=witness) for it in faults] or [dispute]

    def _built_blocks(self) -> Iterator[tuple[str, Block]]:
        """Those with formulas or weights, but for the steps."""
        universe, places = self.places.universe, self.places
        look = Look.fitting(universe, load_theme("default", "en"))
        built = lay_out_endless(Plan(Colony(universe, universe.empty()), 0, "table", look, 0, True))
        for sheet in (it for it in built.sheets if it.name in (STEPS, WATCH)):
            on_steps = sheet.name == STEPS
            for block in sheet.blocks:
                is_step = any(half.coming.area.overlaps(block.bounds) for half in places.halves)
                is_weights = on_steps and block.bounds.top == places.weights_row
                if (block.formula or is_weights) and not (on_steps and is_step):
                    yield sheet.name, block

    def _played(self, rules: Rules, step: Claim) -> Witness | None:
        """From a soup, press by press."""
        places, universe = self.places, replace(self.places.universe, rule=rules.rule)
        start, shown = Site(START, places.start), Site(WATCH, places.shown)
        board, switch = soup(start, 0), Area(*places.playing, *places.playing)
        calculation = rules.mended.calculation.changed([drawing(start, board, [None])])
        calculation = calculation.changed([(WATCH, switch, 0.0)])
        for press in range(_PRESSES + 1):
            values = calculation.cells(WATCH, *shown.cells)
            if (wrong := ~np.where(board, is_alive(values), is_dead(values))).any():
                claim = replace(step, after=shown, generation=press)
                return testimony(calculation, start, claim, values, board, wrong)
            board = universe.step(board)
            calculation = calculation.pressed().changed([(WATCH, switch, 1.0)])
        return None


def _blame_changes(sheet: Sheet, block: Block, blame: Blame) -> None:
    rows, cols = np.broadcast_arrays(np.array(block.rows)[:, None], np.array(block.cols))
    places, changed = sheet.index(rows, cols), Cause("unproved/machinery")
    has_formula = sheet.fill_numbers.take(places) != 0
    if block.formula is None:
        built, held = Values.listing(block.values).reshape(*rows.shape), sheet.stored.take(places)
        differs = has_formula | (held.kind != built.kind) | (held.number != built.number)
        blame.add(changed, sheet.name, rows[differs], cols[differs])
        return
    blame.add(Cause("constant-over-formula"), sheet.name, rows[~has_formula], cols[~has_formula])
    for fill in fills_at(sheet, rows, cols):
        if any(
            _seen_from(fill.formula, cell) != _seen_from(block.formula, cell)
            for cell in _extremes(fill)
        ):
            blame.add(changed, sheet.name, fill.rows, fill.cols)


def _extremes(fill: Fill) -> set[Cell]:
    """Two formulas that agree in these cells agree in all."""
    ends = (0, -1, fill.cols.argmin(), fill.cols.argmax())
    return {Cell(int(fill.rows[nth]), int(fill.cols[nth])) for nth in ends}


def _seen_from(formula: Node, cell: Cell) -> Node:
    """A formula as it acts in one cell, whatever `$` it has."""

    def pinned(node: Node) -> Node:
        match node:
            case Ref():
                return fixed(node.seen_from(cell), node.sheet)
            case Range(first, last):
                ends = fixed(first.seen_from(cell), first.sheet), fixed(last.seen_from(cell))
                return ends[0] if ends[1] == fixed(first.seen_from(cell)) else Range(*ends)
        return node

    return with_leaves(formula, pinned)
