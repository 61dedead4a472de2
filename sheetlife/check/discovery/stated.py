"""Tells which rule a workbook of any layout states: in words, or in the cells that it plays by."""

import re
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from sheetlife.check.discovery.games import Link
from sheetlife.check.unfolding import Unfolded
from sheetlife.errors import InputError
from sheetlife.formula.addresses import Area
from sheetlife.formula.syntax.tree import Value
from sheetlife.formula.values import TEXT, Values, shown
from sheetlife.layout import BOUND_CELLS
from sheetlife.life import CONWAY, Rule
from sheetlife.lifebook.cells import is_dead
from sheetlife.lifebook.settings import named_area, rule_in_bounds

_IN_DIGITS = re.compile(
    r"(?<!\w)(?:[BВ]\d* ?/ ?S\d*|S\d* ?/ ?[BВ]\d*|B\d+S\d*)(?!\w)", re.IGNORECASE
)
_WELL_KNOWN = {
    r"Conway|Конве[йяе]": "B3/S23",
    r"High ?Life": "B36/S23",
    r"Day ?(and|&) ?Night|День и ночь": "B3678/S34678",
    r"\bSeeds\b|Семена": "B2/S",
    r"Life without death|Жизнь без смерти": "B3/S012345678",
    r"\bMaze\b|Лабиринт": "B3/S12345",
    r"\b3-?4 Life": "B34/S34",
    r"Morley": "B368/S245",
    r"Replicator": "B1357/S1357",
    r"Diamoeba": "B35678/S5678",
}
_LARGEST_TABLE = 2_000


def rule_of(link: Link) -> tuple[Rule, bool]:
    """The rule that a step is held to, and whether it is surely the one that was meant.

    One wrong entry in a table makes another rule, so cells alone vouch only for a well-known one.
    """
    book = link.probe.book
    played, settings = link.behaviour.rule, _settings(book, link)
    texts = {name: list(_named_on(book, name)) for name in book.book.sheet_names}
    named = {rule for found in texts.values() for rule, _ in found}
    if _spells(settings, CONWAY):
        return CONWAY, True
    if all(named_area(book.book, name) for name in BOUND_CELLS):
        with suppress(InputError):
            return rule_in_bounds(book.calculation, CONWAY.grid) or CONWAY, True
    if played and _spells(settings, played):
        if str(played) in _WELL_KNOWN.values() or played in named:
            return played, played in named or not named
        return (named.pop(), True) if len(named) == 1 else (played, False)
    for sheets in ({link.before[0], link.after[0]}, texts):
        found = [it for sheet in sheets for it in texts[sheet]]
        # A rule that is only mentioned is not held against a book that plays Conway's.
        declared = {rule for rule, is_declared in found if is_declared}
        rules = declared if declared or played == CONWAY else {rule for rule, _ in found}
        if played in {rule for rule, _ in found} and (played != CONWAY or played in rules):
            return played or CONWAY, True
        if len(rules) == 1:
            return rules.pop(), True
    return CONWAY, True


def _named_on(book: Unfolded, name: str) -> Iterator[tuple[Rule, bool]]:
    """With whether it is declared: it stands alone, or is called the rule."""
    sheet = book.book.sheet(name)
    typed = sheet.stored[(sheet.stored.kind == TEXT) & (sheet.fill_numbers == 0)]
    for text in map(str, typed.distinct()[0]):
        is_called_so = bool(re.search("(?i)rule|правил", text))
        for spelling in _IN_DIGITS.findall(text):
            with suppress(InputError):
                yield Rule.parse(spelling), is_called_so or text.strip() == spelling
        for words, spelling in _WELL_KNOWN.items():
            if re.search(words, text, re.IGNORECASE):
                yield Rule(spelling), is_called_so and not _IN_DIGITS.search(text)


def _settings(book: Unfolded, link: Link) -> list[Values]:
    """The values of the ranges that the formulas share, and of the typed cells behind those."""
    tracer, switches = link.probe.tracer, [switch[:2] for switch in link.behaviour.switches]
    switches += tracer.conditions_in(link.probe.fills)
    looks_up = any(book.needs(fill).looks_up for fill in book.fills_in(*link.after))
    behind = (typed for setting in link.probe.settings for typed in tracer.typed_behind(setting))
    tables = []
    for sheet, area in dict.fromkeys([*link.probe.settings, *behind]):
        if area.shape == (1, 1) and looks_up:
            area = Area(*area.first, area.top + 10, area.left + 10)  # OFFSET reads on from there
        if (sheet, area) not in switches and area.shape[0] * area.shape[1] <= _LARGEST_TABLE:
            tables.append(book.calculation.attempt(sheet, *area.grid)[0])
    return tables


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
