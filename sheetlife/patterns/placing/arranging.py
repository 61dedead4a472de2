"""Finds a universe that suits some patterns, and stamps each of them on its board."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

from sheetlife.errors import InputError
from sheetlife.feedback import notices
from sheetlife.files import PathLike
from sheetlife.life import Board, Colony, Edges, Grid, Rule, Universe
from sheetlife.life.arguments import wrong_argument
from sheetlife.messages import Message, message
from sheetlife.patterns import geometry
from sheetlife.patterns.complaints import blaming
from sheetlife.patterns.formats import picture
from sheetlife.patterns.library import Figure
from sheetlife.patterns.pattern import Habitat, Pattern
from sheetlife.patterns.placing.request import Request, parse_request
from sheetlife.patterns.placing.sources import load

_MARGIN = 10
"""Dead cells on each side of a pattern that made its universe grow."""

_PIXEL_ART = 256
"""The longest side of a picture that is taken a pixel a cell without being asked."""

_DEFAULT = Universe()

PatternLike: TypeAlias = PathLike | Figure | Colony


@dataclass(frozen=True, eq=False)
class _Piece:
    """A pattern as it will be stamped on the board."""

    source: str
    cells: Board
    corner: tuple[int, int] | None

    def reach(self, axis: int) -> int:
        """The size that holds it without wrapping."""
        return int(self.cells.shape[axis]) + (self.corner[axis] if self.corner else 0)

    def fits(self, axis: int, size: int, edges: Edges) -> bool:
        if edges == "torus" and self.corner:
            return self.corner[axis] < size and self.cells.shape[axis] <= size
        return self.reach(axis) <= size

    def misfit(self, axis: int, size: int) -> Message:
        """Why this many rows or columns are too few."""
        where = ""
        if self.corner:
            where = message("patterns.at_corner", row=self.corner[0] + 1, col=self.corner[1] + 1)
        height, width = self.cells.shape
        facts = {"source": self.source, "height": height, "width": width, "where": where}
        if axis == 0:
            return message("patterns.too_few_rows", given=size, needed=self.reach(axis), **facts)
        return message("patterns.too_few_cols", given=size, needed=self.reach(axis), **facts)


def arranged(patterns: Iterable[PatternLike], asked: Habitat, fit: bool) -> Colony:
    """With `fit`, a size that was not asked for is that of the patterns' box."""
    requests, found = _gathered(patterns, asked.rule)
    habitat = _agreed(asked, found, fit)
    rule, edges = habitat.rule or _DEFAULT.rule, habitat.edges or _DEFAULT.edges
    usual = habitat.rows or _DEFAULT.rows, habitat.cols or _DEFAULT.cols

    pieces = [_piece(each, found[each.source], habitat, rule.grid, fit) for each in requests]
    rows, cols = (
        _size(axis, pieces, given, usual[axis], edges, rule.grid, fit)
        for axis, given in enumerate((asked.rows, asked.cols))
    )
    universe = Universe(rows, cols, rule, edges)
    if not fit and universe.shape != usual:
        notices.info(message("patterns.grew", rows=rows, cols=cols))

    board = universe.empty()
    for piece in pieces:
        _stamp(piece, board, universe.grid)
    return Colony(universe, board)


def _gathered(
    patterns: Iterable[PatternLike], rule: Rule | None
) -> tuple[list[Request], dict[str, Pattern]]:
    """What each argument asks for, and the pattern of each source."""
    requests: list[Request] = []
    found: dict[str, Pattern] = {}
    for number, pattern in enumerate(patterns, start=1):
        if isinstance(pattern, Figure | Colony):
            request = Request(message("patterns.colony", number=number))
            found[request.source] = (
                pattern.pattern() if isinstance(pattern, Figure) else Pattern.of(pattern)
            )
        elif isinstance(pattern, str | os.PathLike):
            request = parse_request(pattern)
            if request.source not in found:  # `-` can be read only once
                found[request.source] = load(request.source, rule)
        else:
            raise wrong_argument(pattern, "pattern", message("patterns.a_pattern"))
        requests.append(request)
    return requests, found


def _agreed(asked: Habitat, patterns: dict[str, Pattern], fit: bool) -> Habitat:
    """What was asked for, and for the rest what the patterns say, if they do not differ."""
    for source, pattern in patterns.items():
        if pattern.habitat.obstacle and not (asked.edges or asked.rows or asked.cols):
            raise InputError(message("patterns.at", place=source, cause=pattern.habitat.obstacle))

    def choose(field: str) -> Any:
        if getattr(asked, field) or (fit and field in ("rows", "cols")):
            return getattr(asked, field)
        wishes = {getattr(pattern.habitat, field): source for source, pattern in patterns.items()}
        wishes.pop(None, None)
        if len(wishes) > 1:
            (one, first), (other, second), *_ = wishes.items()
            raise InputError(
                message(
                    "patterns.sources_differ",
                    first=first,
                    one=str(one),
                    second=second,
                    other=str(other),
                    option=field,
                )
            )
        return next(iter(wishes), None)

    return Habitat(choose("rows"), choose("cols"), choose("rule"), choose("edges"))


def _piece(request: Request, pattern: Pattern, habitat: Habitat, grid: Grid, fit: bool) -> _Piece:
    matrices = request.matrices(grid)
    corner = request.corner
    at_home = (pattern.habitat.rows, pattern.habitat.cols) == (habitat.rows, habitat.cols)
    if corner is None and at_home and not matrices:
        corner = pattern.corner
    with blaming(request.source):
        cells = geometry.unsheared(pattern.cells, grid) if pattern.sheared else pattern.cells
        cells = geometry.transformed(cells, grid, matrices)
        if pattern.scalable:
            cells = picture.shrunk(cells, *_room(cells, habitat, fit))
        if corner:
            cells = geometry.lowered(cells, grid, corner[0])
    return _Piece(request.source, cells, corner)


def _room(cells: Board, habitat: Habitat, fit: bool) -> tuple[int, int]:
    """How large a picture may stay. A small one is pixel art, for which the universe grows."""
    if habitat.rows or habitat.cols or fit or max(cells.shape) <= _PIXEL_ART:
        return habitat.rows or cells.shape[0], habitat.cols or cells.shape[1]
    return _DEFAULT.shape


def _size(
    axis: int,
    pieces: list[_Piece],
    given: int | None,
    usual: int,
    edges: Edges,
    grid: Grid,
    fit: bool,
) -> int:
    """A size that was given is kept or refused; any other grows to hold every piece."""
    if fit and not given:
        return max(1, *(piece.reach(axis) for piece in pieces))
    misfits = [piece for piece in pieces if not piece.fits(axis, given or usual, edges)]
    if not misfits:
        return given or usual
    if given:
        raise InputError(misfits[0].misfit(axis, given))
    size = max(piece.reach(axis) + _MARGIN * (1 if piece.corner else 2) for piece in misfits)
    return size + -size % grid.period


def _stamp(piece: _Piece, board: Board, grid: Grid) -> None:
    (height, width), (rows, cols) = piece.cells.shape, board.shape
    middle = (rows - height) // 2
    top, left = piece.corner or (middle - middle % grid.period, (cols - width) // 2)
    # What lies past an edge of a torus comes in at the other.
    for down, band in ((top, piece.cells[: rows - top]), (0, piece.cells[rows - top :])):
        for across, part in ((left, band[:, : cols - left]), (0, band[:, cols - left :])):
            board[down : down + part.shape[0], across : across + part.shape[1]] |= part
