"""Tells which rule a workbook of any layout states: in words, or in the cells that it plays by."""

import re
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from sheetlife.check.discovery.games import Link
from sheetlife.check.discovery.precedents import Tracer
from sheetlife.check.unfolding import Needs, Unfolded
from sheetlife.errors import InputError
from sheetlife.formula.addresses import Area
from sheetlife.formula.syntax.tree import Value
from sheetlife.formula.values import TEXT, Values, shown
from sheetlife.layout import BOUND_CELLS
from sheetlife.life import CONWAY, Rule
from sheetlife.lifebook.cells import is_dead
from sheetlife.lifebook.settings import named_area, rule_in_bounds

_RULE_IN_WORDS = re.compile(
    r"(?<!\w)(?:[BВ]\d* ?/ ?S\d*|S\d* ?/ ?[BВ]\d*|B\d+S\d*|High ?Life|Day (?:and|&) Night)(?!\w)",
    re.IGNORECASE,
)
_LARGEST_TABLE = 2_000


def stated_rule(book: Unfolded, link: Link) -> Rule | None:
    """The rule that the step plays, if the book says so; or else the only one that it names."""
    played = link.behaviour.rule
    settings = _settings(book, link)
    if _spells(settings, CONWAY):
        return CONWAY
    if played and _spells(settings, played):
        return played
    if all(named_area(book.book, name) for name in BOUND_CELLS):
        with suppress(InputError):
            return rule_in_bounds(book.calculation, CONWAY.grid)
    for sheets in ({link.before[0], link.after[0]}, book.book.sheet_names):
        named = [it for sheet in sheets for it in _named_on(book, sheet)]
        if any(rule == played for rule, _ in named):
            return played
        # A rule that is only mentioned is not held against a book that plays Conway's.
        rules = {rule for rule, is_declared in named if is_declared or played != CONWAY}
        if len(rules) == 1:
            return rules.pop()
    return None


def _named_on(book: Unfolded, name: str) -> Iterator[tuple[Rule, bool]]:
    """With whether it is declared: it stands alone, or is called the rule."""
    stored = book.book.sheet(name).stored
    for text in stored[stored.kind == TEXT].distinct()[0]:
        for spelling in _RULE_IN_WORDS.findall(str(text)):
            is_declared = str(text).strip() == spelling or re.search("(?i)rule|правил", str(text))
            with suppress(InputError):
                yield Rule.parse(spelling), bool(is_declared)


def _settings(book: Unfolded, link: Link) -> list[Values]:
    """The values of the ranges that the formulas share, and of the typed cells behind those."""
    tracer, switches = Tracer(book), [switch[:2] for switch in link.behaviour.switches]
    switches += tracer.conditions_in(tracer.between((link.after[0], link.cell), link.before))
    behind = (typed for setting in link.settings for typed in tracer.typed_behind(setting))
    tables = []
    for sheet, area in dict.fromkeys([*link.settings, *behind]):
        if area.shape == (1, 1) and any(it.looks_up for it in _needs(book, link)):
            area = Area(*area.first, area.top + 10, area.left + 10)  # OFFSET reads on from there
        if (sheet, area) not in switches and area.shape[0] * area.shape[1] <= _LARGEST_TABLE:
            tables.append(book.calculation.attempt(sheet, *area.grid)[0])
    return tables


def _needs(book: Unfolded, link: Link) -> Iterator[Needs]:
    return map(book.needs, book.fills_in(*link.after))


def _spells(tables: list[Values], rule: Rule) -> bool:
    """Whether these cells hold the rule: as bounds or lists of counts, or as flags by count."""
    lines = [line for table in tables for line in _lines(table)]
    if all(any(_has_flags(it, counts) for it in lines) for counts in (rule.birth, rule.survival)):
        return True
    counts = rule.birth | rule.survival
    ends = {end for side in (rule.birth, rule.survival) for end in _ends(side)}
    numbers = {n for table in tables for value in table.distinct()[0] for n in _counts_in(value)}
    return bool(ends) and ends <= numbers <= counts


def _lines(table: Values) -> Iterator[str]:
    """Each row and column of a table, as a text of ones and zeros."""
    flags = np.where(is_dead(table) | (table.number == 0), "0", "1")
    yield from ("".join(line) for line in (*flags, *flags.T) if len(line) > 6)


def _has_flags(line: str, counts: frozenset[int]) -> bool:
    flags = "".join("01"[count in counts] for count in range(9))
    return flags in line.ljust(9, "0")


def _ends(counts: frozenset[int]) -> set[int]:
    """Those that a list must name, even if it is written as ranges."""
    return {count for count in counts if not {count - 1, count + 1} <= counts}


def _counts_in(value: Value) -> list[int]:
    """Those of `3`, `23`, `"2,3"` or `"B36"`."""
    text = shown(value)
    is_list = re.fullmatch(r"[BSbs/,; 0-8]+", text) is not None
    return [int(digit) for digit in text if digit.isdigit()] if is_list else []
