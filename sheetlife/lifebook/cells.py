"""What the value of a cell says about life and death."""

import numpy as np

from sheetlife.errors import InputError
from sheetlife.formula.addresses import Cell
from sheetlife.formula.syntax.printing import quoted
from sheetlife.formula.syntax.tree import Value
from sheetlife.formula.values import NUMBER, TEXT, Ints, Mask, Values, shown
from sheetlife.layout import Layout
from sheetlife.life import Board
from sheetlife.messages import message


def is_alive(values: Values) -> Mask:
    """The number 1. Not TRUE, which Excel does not count and LibreOffice does."""
    alive: Mask = (values.kind == NUMBER) & (values.number == 1)
    return alive


def is_dead(values: Values) -> Mask:
    """Empty, 0, FALSE, or a text that shows nothing."""
    dead: Mask = (values.kind <= TEXT) & (values.number == 0)
    words = (values.kind == TEXT) & ~dead
    if words.any():
        dead[words] = values[words].each(lambda text: not str(text).strip()).number
    return dead


def is_mark(value: Value) -> bool:
    """Whether it is what people put for a live cell in place of the number 1: "x", "■", TRUE."""
    if not isinstance(value, str):
        return value is True
    return 0 < len(value.strip()) <= 2 and not any(map(str.isdigit, value))


def as_typed(value: Value) -> str:
    """A value for a message, where the text "1" must not look like the number."""
    text = shown(value)
    return f'"{text[:30]}"' if isinstance(value, str) else text


def addresses(layout: Layout, margin: int = 0) -> tuple[Ints, Ints]:
    """The sheet's row and column for each cell of the board; with a margin of 1, of the border."""
    rows, cols = layout.universe.shape
    starts = np.array([layout.address(row, 0) for row in range(-margin, rows + margin)])
    across = starts[:, 1:] + np.arange(-margin, cols + margin) * layout.span
    return np.broadcast_to(starts[:, :1], across.shape), across


def board_of(values: Values, source: str, sheet: str, places: tuple[Ints, Ints]) -> Board:
    """The live cells among the values at a sheet's places. One that is neither is refused."""
    alive = is_alive(values)
    if (strange := ~alive & ~is_dead(values)).any():
        place = f"{quoted(sheet)}!{first_of(strange, *places)}"
        value = as_typed(values[strange].item(0))
        raise InputError(message("lifebook.strange_cell", source=source, place=place, value=value))
    return alive


def first_of(mask: Mask, rows: Ints, cols: Ints) -> Cell:
    """The address of the first cell that the mask picks."""
    place = np.unravel_index(mask.argmax(), mask.shape)
    return Cell(int(rows[place]), int(cols[place]))
