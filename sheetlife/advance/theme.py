"""Finds the theme that a book was built with.

A book keeps it among its properties. One from release 1.0.0 does not, so it is laid out again
with each colour and phrase standing for itself, and the book is asked what it has in their places.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from statistics import mode

from sheetlife.build.generations import start_sheet
from sheetlife.build.look import Look
from sheetlife.build.overview import overview_sheet
from sheetlife.build.plan import Plan
from sheetlife.build.settings import settings_sheet
from sheetlife.build.theme import PLACEHOLDER, Changes, Theme, changed_theme, changes_in, load_theme
from sheetlife.errors import InputError
from sheetlife.files import PathLike
from sheetlife.formula.addresses import Cell
from sheetlife.layout import RECORD_CELLS, SETTINGS
from sheetlife.life import Colony
from sheetlife.lifebook import LifeBook
from sheetlife.workbook.model import Block, SheetPlan, Style
from sheetlife.workbook.read.appearance import cell_colours, chart_colours, custom_properties
from sheetlife.workbook.read.package import Package


def theme_of(path: PathLike, book: LifeBook, lang: str) -> Theme:
    """In the language `lang`, but for the phrases that the theme itself sets."""
    package = Package.open(path)
    changes = changes_in(custom_properties(package), lang)
    if changes is None:
        changes = _changes_seen(package, book) if _is_as_built(book) else {}
    return changed_theme(changes, lang, source=path)


def _is_as_built(book: LifeBook) -> bool:
    """An inserted row or column would put other words in the places of ours."""
    if book.record is None or not book.workbook.find(SETTINGS):
        return False
    settings = book.workbook.sheet(SETTINGS)
    return all(settings.stored_at(c._replace(col=1)) == name for name, c in RECORD_CELLS.items())


def _changes_seen(package: Package, book: LifeBook) -> Changes:
    usual = load_theme(lang=book.lang)
    keys = Theme(
        book.lang, {key: key for key in usual.colours}, {k: f"<{k}>" for k in usual.phrases}
    )
    universe = book.universe
    look = Look.fitting(universe, keys)
    plan = Plan(Colony(universe, universe.empty()), 1, book.formula, look)
    painted = settings, start = settings_sheet(plan), start_sheet(replace(plan, hints=False))
    colours = dict(pair for sheet in painted for pair in _colours(package, book, sheet))
    begin = Block.at(Cell(start.page.bottom + 1, 1), "<begin>", Style())  # where the caption is now
    sheets = [settings, replace(start, blocks=[begin])]
    if book.has_overview:
        sheets.append(overview := overview_sheet(plan))
        colours |= dict(_chart_colours(package, overview))
    return {
        "colours": {key: colour for key, colour in colours.items() if key in usual.colours},
        "wording": dict(pair for sheet in sheets for pair in _phrases(book, sheet, usual)),
    }


def _colours(package: Package, book: LifeBook, sheet: SheetPlan) -> Iterator[tuple[str, str]]:
    """The colour that most cells agree on, since the user may have painted some."""
    name = book.workbook.find(sheet.name)
    blocks = {cell: b for b in sheet.blocks for cell in (b.bounds.first, _last_cell(b))}
    votes: dict[str, list[str]] = {}
    for cell, seen in (cell_colours(package, name, blocks) if name else {}).items():
        style, highlight = blocks[cell].style, blocks[cell].highlight
        keys = style.fill, style.ink, style.outline, highlight.colour if highlight else None
        for key, colour in zip(keys, seen, strict=True):
            if key and colour:
                votes.setdefault(key, []).append(colour)
    return ((key, mode(colours)) for key, colours in votes.items())


def _last_cell(block: Block) -> Cell:
    return Cell(block.rows[-1], block.cols[-1])


def _chart_colours(package: Package, overview: SheetPlan) -> Iterator[tuple[str, str]]:
    assert overview.chart is not None
    lines, grid = chart_colours(package)
    keys = [overview.chart.grid_colour, *(line.colour for line in overview.chart.lines)]
    return ((key, colour) for key, colour in zip(keys, [grid, *lines], strict=False) if colour)


def _phrases(book: LifeBook, sheet: SheetPlan, usual: Theme) -> Iterator[tuple[str, str]]:
    if not book.workbook.find(sheet.name):
        return
    cells = book.workbook.sheet(sheet.name)
    for block in sheet.blocks:
        mark = re.fullmatch(r"<(\w+)>", str(block.values[0]))
        text = cells.stored_at(block.bounds.first)
        if not mark or not isinstance(text, str) or cells.formula_at(block.bounds.first):
            continue
        words = map(re.escape, PLACEHOLDER.split(usual.phrases[mark[1]])[::2])
        if not re.fullmatch(".*".join(words), text):
            with suppress(InputError):  # then it was typed there, and came from no theme
                changed_theme({"wording": {mark[1]: text}}, book.lang, book.source)
                yield mark[1], text
