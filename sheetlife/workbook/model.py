"""A workbook to be written, in no particular format. Lengths are pixels at 100 % zoom."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.syntax.tree import Node, Range, Ref, Value

FONT = "Arial"
FONT_SIZE = 12
"""Excel and Calc measure columns in this font's digits, and at this size they nearly agree."""

POINTS_PER_PIXEL = 0.75


class Saying(NamedTuple):
    """A number format that shows a text for 1, and nothing for 0."""

    text: str


NumberFormat: TypeAlias = Literal["whole", "unless_zero", "nothing"] | Saying
"""`unless_zero` shows a whole number but not 0, and `nothing` shows no number at all."""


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
    shrink: bool = False
    """Whether the type gets smaller when the text would not fit."""
    number_format: NumberFormat | None = None
    """With none, the program guesses one from the formula."""
    locked: bool = True
    """Whether a protected sheet refuses to change the cell."""


@dataclass(frozen=True)
class Highlight:
    """A conditional format: a cell is filled with `colour` if it equals `value`, or if that is a
    formula which is true of it. Such a formula reaches another sheet only through a name."""

    name: str
    value: int | str | Node
    colour: str
    ink: str | None = None
    """With none, the text takes the fill's colour, and cannot be seen."""
    unless: tuple["Highlight", ...] = ()
    """Others that are tried first."""

    @property
    def in_order(self) -> tuple["Highlight", ...]:
        return *self.unless, self


@dataclass(frozen=True)
class WholeNumbers:
    """What a cell accepts, besides nothing at all, and what it says to anything else."""

    least: Node
    most: Node
    message: str


@dataclass(frozen=True)
class Condition:
    """A formula that should be true of what is typed in a cell."""

    formula: Node
    message: str
    refuses: bool = False
    """Or else it only warns."""
    prompts: bool = False
    """Whether the message also appears as soon as the cell is selected."""


@dataclass(frozen=True)
class OneOf:
    """A list to pick from, and what the cell says to anything that is not on it."""

    name: str
    """Of the cells that hold the list."""
    message: str


Validation: TypeAlias = WholeNumbers | Condition | OneOf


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
    accepts: Validation | None = None
    fills: tuple[int, int] | None = None
    """If each cell's formula is an array formula: the rows and columns that it fills."""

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


class Matrix(NamedTuple):
    """One array formula that fills an area. The sheet's blocks give it its values and its look.

    Calc 7.4 opens an .xlsx with its arrays not yet computed, and until they are, it passes no
    change on through them. So whatever reads one must be an array formula too, or must also read
    what the array is computed from.
    """

    area: Area
    formula: Node
    """As it is seen from the area's first cell."""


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


def _extent_before(number: int, bands: Sequence[Band]) -> float:
    return sum(
        band.size * len(range(numbers.start, min(numbers.stop, number)))
        for numbers, band in numbered(bands)
        if not band.hidden
    )


class Series(NamedTuple):
    """A column of cells under a heading, with what they hold now."""

    heading: str
    area: Area
    values: Sequence[Value]
    colour: str = "#000000"
    dashed: bool = False
    """So that a line under it shows through."""

    @property
    def heading_cell(self) -> Cell:
        return Cell(self.area.top - 1, self.area.left)


@dataclass(frozen=True)
class Chart:
    """Lines or bars over a common axis, drawn from cells of its own sheet."""

    corner: Cell
    width: float
    height: float
    font_size: float
    line_width: float
    """In points, like the font."""
    grid_colour: str
    across: Series
    lines: Sequence[Series]
    bars: bool = False
    """Whether `lines` are drawn as bars. `across` then holds texts, and not numbers."""


class Paragraph(NamedTuple):
    """Of a shape's text. The size is in points."""

    text: str
    size: float
    ink: str
    bold: bool = False

    @property
    def space_after(self) -> float:
        return self.size / 2


@dataclass(frozen=True)
class Shape:
    """A rectangle that floats above the cells, placed from its drawing's corner."""

    left: float
    top: float
    width: float
    height: float
    fill: str | None = None
    outline: str | None = None
    text: Sequence[Paragraph] = ()
    centred: bool = False
    link: str | None = None
    """The sheet that a click on it opens, at that sheet's cursor."""


class Drawing(NamedTuple):
    """Shapes that are moved or deleted as one."""

    corner: Cell
    shapes: Sequence[Shape]

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, width and height."""
        left, top = min(s.left for s in self.shapes), min(s.top for s in self.shapes)
        right = max(shape.left + shape.width for shape in self.shapes)
        bottom = max(shape.top + shape.height for shape in self.shapes)
        return left, top, right - left, bottom - top


@dataclass(frozen=True)
class SheetPlan:
    """Its blocks do not overlap, and lie within the rows that have a height."""

    name: str
    blocks: Sequence[Block]
    widths: Sequence[Band]
    heights: Sequence[Band]
    page: Area
    """What is printed, shrunk to the width of one page. Nothing of a hidden sheet is."""
    pages_tall: int | None = 1
    """None for as many pages as it takes."""
    landscape: bool = True
    cursor: Cell = Cell(1, 1)  # noqa: RUF009 (a tuple)
    chart: Chart | None = None
    drawing: Drawing | None = None
    """A sheet has a chart or a drawing, not both."""
    hidden: bool = False
    protected: bool = False
    """Against changes by accident: there is no password."""
    headers: bool = True
    """The row numbers and column letters. Calc shows all sheets as it does the first opened."""
    frozen: Cell | None = None
    """The first cell that scrolls: the rows above it and the columns to its left stay."""
    matrices: Sequence[Matrix] = ()
    """None of their cells may be merged."""
    names: Mapping[str, Ref | Range] = field(default_factory=dict)
    """Those that only this sheet knows. One without `$` is relative to the cell that uses it."""

    @property
    def last_cell(self) -> Cell:
        """The bottom right corner of all that the sheet holds."""
        corners = [block.bounds.last for block in self.blocks] or [Cell(1, 1)]
        return Cell(max(cell.row for cell in corners), max(cell.col for cell in corners))

    def distance_to(self, cell: Cell) -> tuple[float, float]:
        """From the sheet's corner to a cell's: across, and down."""
        return _extent_before(cell.col, self.widths), _extent_before(cell.row, self.heights)


@dataclass(frozen=True)
class Workbook:
    """All that a writer needs."""

    title: str
    sheets: Sequence[SheetPlan]
    opens_on: str
    zoom: int = 100
    """In per cent. There is one for the book because Calc applies one to all sheets."""
    names: Mapping[str, Ref | Range] = field(default_factory=dict)
    properties: Mapping[str, str] = field(default_factory=dict)
    """The document's custom properties, which programs keep. Excel allows 255 characters each."""
    least_change: int | None = None
    """With one, circular formulas are allowed, and computed once in each recalculation. Calc
    shows Err:523 if a cell then changes by more."""

    @property
    def blocks(self) -> Iterator[Block]:
        return (block for sheet in self.sheets for block in sheet.blocks)

    def cursor_on(self, name: str) -> Cell:
        return next(sheet.cursor for sheet in self.sheets if sheet.name == name)

    @property
    def styles(self) -> list[Style]:
        return list(dict.fromkeys(block.style for block in self.blocks))
