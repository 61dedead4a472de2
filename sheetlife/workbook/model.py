"""A workbook to be written, in no particular format. Lengths are pixels at 100 % zoom."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.tree import Node, Range, Ref, Value

FONT = "Arial"
FONT_SIZE = 12
"""Excel and Calc measure columns in this font's digits, and at this size they nearly agree."""

POINTS_PER_PIXEL = 0.75


@dataclass(frozen=True)
class Style:
    """Colours are `#RRGGBB`; the size is in points."""

    size: float = FONT_SIZE
    bold: bool = False
    ink: str = "#000000"
    fill: str | None = None
    outline: str | None = None
    align: Literal["left", "center", "right"] = "left"
    indent: bool = False
    wrap: bool = False
    whole_numbers: bool = False
    """The number format `0`, where otherwise the program guesses one from the formula."""


@dataclass(frozen=True)
class Highlight:
    """A conditional format: a cell that equals `value` is all one colour, font and fill."""

    name: str
    value: int
    colour: str


@dataclass(frozen=True)
class WholeNumbers:
    """What a cell accepts, besides nothing at all, and what it says to anything else."""

    least: Node
    most: Node
    message: str


@dataclass(frozen=True, eq=False)
class Block:
    """Evenly spaced cells that share a formula and a look.

    The cell in the block's i-th row and j-th column stores `values[picks[i, j]]`.
    Without `picks`, all store `values[0]`.
    """

    rows: range
    cols: range
    values: Sequence[Value] = (None,)
    picks: NDArray[Any] | None = None
    formula: Node | None = None
    style: Style = Style()
    span: int = 1
    """How many columns each cell is merged across."""
    highlight: Highlight | None = None
    accepts: WholeNumbers | None = None

    @classmethod
    def at(cls, cell: Cell, value: Value, style: Style, **more: Any) -> Self:
        """A block of one cell."""
        row, col = cell
        return cls(range(row, row + 1), range(col, col + 1), (value,), style=style, **more)

    @classmethod
    def listing(cls, area: Area, values: Sequence[Value], **more: Any) -> Self:
        """A block whose cells each store a value of their own, given in reading order."""
        picks = np.arange(len(values)).reshape(len(area.rows), len(area.cols))
        return cls(area.rows, area.cols, values, picks, **more)

    @property
    def bounds(self) -> Area:
        return Area(self.rows[0], self.cols[0], self.rows[-1], self.cols[-1] + self.span - 1)

    def areas(self) -> list[Area]:
        """Rectangles that cover the block and none of the rows that it skips."""
        if self.rows.step == 1:
            return [self.bounds]
        return [self.bounds._replace(top=row, bottom=row) for row in self.rows]


class Band(NamedTuple):
    """A run of rows or columns of one size. Bands follow each other from the first."""

    length: int
    size: float
    hidden: bool = False


def numbered(bands: Sequence[Band]) -> Iterator[tuple[range, Band]]:
    """Each band with the numbers of its rows or columns."""
    first = 1
    for band in bands:
        if band.length:
            yield range(first, first + band.length), band
        first += band.length


class Series(NamedTuple):
    """A column of cells under a heading, with what they hold now."""

    heading: str
    area: Area
    values: Sequence[int]
    colour: str = "#000000"

    @property
    def heading_cell(self) -> Cell:
        return Cell(self.area.top - 1, self.area.left)


@dataclass(frozen=True)
class LineChart:
    corner: Cell
    width: float
    height: float
    font_size: float
    line_width: float
    """In points, like the font."""
    grid_colour: str
    across: Series
    lines: Sequence[Series]


@dataclass(frozen=True)
class Sheet:
    name: str
    blocks: Sequence[Block]
    widths: Sequence[Band]
    heights: Sequence[Band]
    page: Area
    """What is printed, shrunk to the width of one page."""
    pages_tall: int | None = 1
    """None for as many pages as it takes."""
    landscape: bool = True
    cursor: Cell = Cell(1, 1)  # noqa: RUF009 (a tuple)
    chart: LineChart | None = None

    @property
    def size(self) -> int:
        """How many cells it has."""
        return sum(len(block.rows) * len(block.cols) for block in self.blocks)

    @property
    def last_cell(self) -> Cell:
        """The bottom right corner of all that the sheet holds."""
        corners = [block.bounds.last for block in self.blocks] or [Cell(1, 1)]
        return Cell(max(cell.row for cell in corners), max(cell.col for cell in corners))


@dataclass(frozen=True)
class Workbook:
    title: str
    sheets: Sequence[Sheet]
    opens_on: str
    zoom: int = 100
    """In per cent. There is one for the book because Calc applies one to all sheets."""
    names: Mapping[str, Ref | Range] = field(default_factory=dict)

    @property
    def blocks(self) -> Iterator[Block]:
        return (block for sheet in self.sheets for block in sheet.blocks)

    @property
    def styles(self) -> list[Style]:
        return list(dict.fromkeys(block.style for block in self.blocks))
