"""A sheet that is one plain table under a row of headings."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.syntax.tree import Node, Value
from sheetlife.workbook.model import Band, Block, SheetPlan, Style

TEXT = Style(size=11, outline="#D0D4D9", indent=True, wrap=True)
CENTRED = replace(TEXT, align="center", indent=False)
MOST_LINES = 24
"""A row is no taller than so many lines of text."""

_HEADING = replace(CENTRED, bold=True, fill="#E8EBEF")
_LINE, _LETTER = 1.65, 0.72
"""The pixels that a line of text and a letter need, for each point of the type's size."""


class Entry(NamedTuple):
    """One cell of a table."""

    value: Value
    style: Style = CENTRED
    formula: Node | None = None


def table_sheet(
    name: str, headings: Sequence[str], widths: list[int], body: Sequence[Sequence[Entry]]
) -> SheetPlan:
    """Rows are as tall as their text needs. The last width serves all further columns."""
    widths = widths + widths[-1:] * (len(headings) - len(widths))
    rows = [[Entry(heading, _HEADING) for heading in headings], *body]
    return SheetPlan(
        name,
        blocks=[
            Block.at(Cell(row, col), entry.value, entry.style, formula=entry.formula)
            for row, entries in enumerate(rows, 1)
            for col, entry in enumerate(entries, 1)
        ],
        widths=[Band(1, width) for width in widths],
        heights=[Band(1, max(map(_height, row, widths))) for row in rows],
        page=Area(1, 1, len(rows), len(headings)),
        pages_tall=None,
        frozen=Cell(2, 1),
    )


def _height(entry: Entry, width: int) -> int:
    size = entry.style.size
    lines = sum(1 + len(line) * size * _LETTER // width for line in str(entry.value).split("\n"))
    return round(min(lines * size, MOST_LINES * TEXT.size) * _LINE) + 8
