"""Sizes and styles that put the whole universe in a laptop's window, and keep text readable."""

from dataclasses import dataclass
from math import ceil
from typing import Any, Self

from sheetlife.build.theme import Theme
from sheetlife.life import Universe
from sheetlife.workbook.model import Band, Highlight, NumberFormat, Style

_WINDOW = (1260, 470)
"""The pixels that a 1366×768 screen leaves for cells."""

HINTS_ROOM = (318, 160)
"""The pixels that the hints take: across if they are beside the board, down if below it."""

CAPTION_ROOM = (330, 24)
"""The pixels that the line under a board takes, across and down."""

_LEGIBLE_HEADER = 22
"""The pixels that two letters need in a column's header."""

_CELL = 20
"""Zoomed out, a cell keeps this size, in which a digit can be typed comfortably."""

_LARGEST_CELL = 36
_LEAST_ZOOM = 25
"""Any further, and the columns of `settings` would be wider than Excel allows."""


@dataclass(frozen=True)
class Look:
    """A theme at the zoom that suits one universe."""

    theme: Theme
    zoom: int
    cell: int
    """The side of a cell on a generation sheet, before the zoom."""
    hints_below: bool = False
    """Where they leave larger cells than they would beside the board."""

    @classmethod
    def fitting(cls, universe: Universe, theme: Theme) -> Self:
        (width, height), (across, down) = _WINDOW, HINTS_ROOM
        height -= CAPTION_ROOM[1]
        framed = universe.rows + 2, universe.cols + 3, universe.grid.period
        beside = _largest_cell(width - across, height, *framed)
        below = _largest_cell(width, height - down, *framed)
        on_screen = max(beside, below, 1)
        zoom = min(max(100 * on_screen // _CELL, _LEAST_ZOOM), 100)
        return cls(theme, zoom, ceil(100 * on_screen / zoom), hints_below=below > beside)

    def tile_within(self, room: tuple[int, int], universe: Universe) -> int:
        """The side of a cell for another view of the board, in so many pixels on the screen."""
        on_screen = _largest_cell(*room, universe.rows, universe.cols + 1, universe.grid.period)
        return min(self.whole_pixels(on_screen), self.cell)

    def has_legible_headers(self, span: int) -> bool:
        return self.column(self.cell, span) * self.zoom / 100 >= _LEGIBLE_HEADER

    def column(self, cell: int, span: int) -> float:
        """The width of each of the `span` columns under a cell: whole pixels on the screen."""
        return self.whole_pixels(ceil(cell * self.zoom // 100 / span))

    def whole_pixels(self, on_screen: int) -> int:
        """The least size that is drawn this large: Calc rounds each row and column down."""
        return ceil(max(on_screen, 1) * 100 / self.zoom)

    def unzoomed(self, size: float) -> float:
        """The size that looks like `size` under the book's zoom."""
        return round(size * 100 / self.zoom)

    def bands(self, *sizes: float, times: int = 1) -> list[Band]:
        """Rows or columns of text, by their sizes on the screen."""
        return [Band(times, self.unzoomed(size)) for size in sizes]

    def text(self, size: float = 11, ink: str = "text", **more: Any) -> Style:
        return Style(size=self.unzoomed(size), ink=self.theme.colours[ink], **more)

    def heading(self, size: float = 12) -> Style:
        return self.text(size, "heading", bold=True)

    def boxed(self, size: float = 11, fill: str | None = None, **more: Any) -> Style:
        """A cell of a table, or one to type in."""
        colours = self.theme.colours
        fill = fill and colours[fill]
        return self.text(size, fill=fill, outline=colours["lines"], align="center", **more)

    def tile(
        self, fill: str, ink: str | None = None, number_format: NumberFormat = "whole"
    ) -> Style:
        """A cell of a board. With no `ink` of its own, whatever it holds is invisible."""
        colours = self.theme.colours
        return Style(
            size=max(self.cell // 2, 1),
            ink=colours[ink or fill],
            fill=colours[fill],
            outline=colours["lines"],
            align="center",
            # Calc 7.4 crashes if it has to guess a format while it paints a conditional one.
            number_format=number_format,
        )

    @property
    def alive(self) -> Highlight:
        return Highlight("alive-cell", 1, self.theme.colours["alive"])

    @property
    def alive_in_border(self) -> Highlight:
        return Highlight("alive-copy", 1, self.theme.colours["border_alive"])


def _largest_cell(width: int, height: int, rows: int, cols: int, span: int) -> int:
    """Its side in pixels, which the `span` columns under a cell must share evenly."""
    side = min(width // cols, height // rows, _LARGEST_CELL)
    return side - side % span
