"""Cards of words, pictures and links, and their arrangement. Sizes are pixels on the screen."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from textwrap import wrap
from typing import NamedTuple

from sheetlife.build.look import HINTS_ROOM, Look
from sheetlife.formula.addresses import Cell
from sheetlife.life import Grid
from sheetlife.workbook.model import POINTS_PER_PIXEL, Drawing, Paragraph, Shape

WIDTH = HINTS_ROOM[0] - 18

_GAP = 8
_TILE = 16
_BUTTON_HEIGHT = 30
_LATIN_WIDTH, _OTHER_WIDTH, _LINE_HEIGHT = 0.48, 0.55, 1.2
"""In ems, and generous: a text box does not grow with its text."""


class Card(NamedTuple):
    """Shapes that belong together, `WIDTH` wide."""

    height: float
    shapes: Sequence[Shape]
    """Placed from the card's own corner."""


def words(look: Look, heading: str | None, *lines: str, size: float = 10) -> Card:
    """A text box. The size is in points."""
    colours = look.theme.colours
    head = [Paragraph(heading, 12, colours["heading"], bold=True)] if heading else []
    text = [*head, *(Paragraph(line, size, colours["text"]) for line in lines)]
    height = _height(text, WIDTH)
    return Card(height, [Shape(0, 0, WIDTH, height, text=text)])


def button(look: Look, label: str, sheet: str) -> Card:
    """A box that opens a sheet."""
    colours = look.theme.colours
    text = [Paragraph(label, 10, colours["heading"], bold=True)]
    height = max(_BUTTON_HEIGHT, _height(text, WIDTH))
    face = Shape(0, 0, WIDTH, height, colours["table"], colours["heading"], text, True, sheet)
    return Card(height, [face])


def picture(
    look: Look,
    grid: Grid,
    fills: Mapping[tuple[int, int], str],
    caption: str,
    marks: Mapping[tuple[int, int], str],
) -> Card:
    """Some cells of a board, each in one of the theme's colours, with words on their right."""
    colours, shapes = look.theme.colours, []
    for (row, col), fill in fills.items():
        mark = [Paragraph(marks[row, col], 8, colours["text"])] if (row, col) in marks else []
        left, top = (col + grid.indent(row)) * _TILE, row * _TILE
        shapes.append(Shape(left, top, _TILE, _TILE, colours[fill], colours["lines"], mark, True))
    left = max(shape.left for shape in shapes) + _TILE + _GAP
    text = [Paragraph(caption, 10, colours["text"])]
    height = max(max(shape.top for shape in shapes) + _TILE, _height(text, WIDTH - left))
    return Card(height, [*shapes, Shape(left, 0, WIDTH - left, height, text=text)])


def arrange(
    look: Look, cards: Sequence[Card], corner: Cell, margin: tuple[int, int], across: bool = False
) -> Drawing:
    """One under another, or side by side, and scaled for the book's zoom."""
    left, top = map(float, margin)
    shapes: list[Shape] = []
    for card in cards:
        shapes += (_placed(shape, left, top, 100 / look.zoom) for shape in card.shapes)
        if across:
            left += WIDTH + _GAP
        else:
            top += card.height + _GAP
    return Drawing(corner, shapes)


def _placed(shape: Shape, left: float, top: float, scale: float) -> Shape:
    return replace(
        shape,
        left=(shape.left + left) * scale,
        top=(shape.top + top) * scale,
        width=shape.width * scale,
        height=shape.height * scale,
        text=[line._replace(size=round(line.size * scale, 1)) for line in shape.text],
    )


def _height(text: Sequence[Paragraph], width: float) -> float:
    height = 0.0
    for paragraph in text:
        em = paragraph.size / POINTS_PER_PIXEL
        is_latin = all(letter.isascii() for letter in paragraph.text if letter.isalpha())
        letter = em * (_LATIN_WIDTH if is_latin else _OTHER_WIDTH)
        lines = len(wrap(paragraph.text, int(width / letter)))
        height += lines * em * _LINE_HEIGHT + paragraph.space_after / POINTS_PER_PIXEL
    return height
