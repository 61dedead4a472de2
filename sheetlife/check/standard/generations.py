"""Proposes the game of the standard layout: each sheet follows from the one before."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from sheetlife.check.claims import Claim, Game, Notation, Site, dead_values, distinct, edges_of
from sheetlife.check.diagnosis.entries import start_values
from sheetlife.check.proof.prover import typical_table
from sheetlife.check.proof.truth_table import TruthTable
from sheetlife.check.standard.rules import Rules
from sheetlife.check.unfolding.reads import literals
from sheetlife.formula.obstacles import UncomputableError
from sheetlife.formula.syntax.tree import Value, exact
from sheetlife.lifebook import LifeBook
from sheetlife.lifebook.cells import is_mark


def game_of(book: LifeBook, rules: Rules, notation: Notation) -> Game:
    claims, blanks = list(_claims(book, rules, notation)), list[Value]([None])
    with suppress(UncomputableError):
        # A game goes on by pasting over the start, whose dead cells are then as formulas give.
        table = _first_table(book, rules, notation.alive)
        blanks += table.dead_results if table and table.is_complete else []
    return Game(claims[0].after, claims, is_ours=True, blanks=blanks, renamed=list(book.misnamed))


def notation_in_use(book: LifeBook, rules: Rules) -> Notation:
    """The number 1, unless the first step does better with another mark for a live cell."""
    usual = _first_table(book, rules, 1.0)
    if usual is None or not usual.wrong.any():
        return Notation()
    start = start_values(rules.mended.calculation, Site(book.sheets[0], book.layout))[0]
    evident = distinct([*start.distinct()[0], *literals(usual.fill.formula)])
    marks = filter(is_mark, distinct([*evident, True]))
    tables = filter(None, (_first_table(book, rules, mark) for mark in marks))
    for table in sorted(tables, key=lambda table: table.wrong.sum()):
        is_evident = exact(table.terms.alive) in map(exact, evident)
        is_better = table.wrong.sum() < usual.wrong.sum() and table.gives_life.any()
        if is_better and (is_evident or not rules.mended.met_difference):
            return Notation(table.terms.alive)
    return Notation()


def _claims(book: LifeBook, rules: Rules, notation: Notation) -> Iterator[Claim]:
    layout, wraps = book.layout, book.layout.universe.wraps
    edges = edges_of(layout.universe.shape, wraps, wraps)
    boards = [(name, layout.framed_area) for name in book.sheets.values()]
    for number, name in sorted(book.sheets.items()):
        site = Site(name, layout, notation)
        border = Claim("border", site, site, edges, rules.choices, number, boards, has_border=True)
        if number:
            before = Site(book.name_of(number - 1), layout, notation)
            yield replace(border, relation="step", before=before)
        yield border


def _first_table(book: LifeBook, rules: Rules, alive: Value) -> TruthTable | None:
    """Of a typical cell of the first step, under the book's own rule."""
    step = next((it for it in _claims(book, rules, Notation(alive)) if it.generation == 1), None)
    own, dead = rules.choices[:1], dead_values([None])
    return typical_table(rules.mended, replace(step, choices=own, dead=dead)) if step else None
