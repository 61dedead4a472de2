"""Finds a universe that suits some patterns, and stamps each of them on its board."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np

from sheetlife.errors import InputError, LimitError
from sheetlife.feedback import notices
from sheetlife.files import PathLike
from sheetlife.library import Figure
from sheetlife.life import Board, Colony, Edges, Grid, PlaneColony, Rule, Sketch, Universe
from sheetlife.life.arguments import wrong_argument
from sheetlife.life.symmetry import matrix_of
from sheetlife.life.universe import MAX_CELLS
from sheetlife.messages import Message, message
from sheetlife.patterns import geometry
from sheetlife.patterns.complaints import blaming
from sheetlife.patterns.formats import picture
from sheetlife.patterns.pattern import Habitat, Pattern
from sheetlife.patterns.placing.request import Request, parse_request
from sheetlife.patterns.placing.sources import load

_MARGIN = 10
"""Dead cells on each side of a pattern that made its universe grow."""

_PIXEL_ART = 256
"""The longest side of a picture that is taken a pixel a cell without being asked."""

_UNKNOWN = np.uint8(2)

PatternLike: TypeAlias = PathLike | Figure | Colony | PlaneColony


@dataclass(frozen=True, eq=False)
class _Piece:
    """A pattern as it will be stamped on the board."""

    source: str
    cells: Board
    unknown: Board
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


class Arrangement:
    """Patterns that have been read, and can be put on a board or on the plane.

    With `fit`, a size that was not asked for is that of the patterns' box.
    """

    def __init__(
        self, patterns: Iterable[PatternLike], asked: Habitat, fit: bool, usual: Universe
    ) -> None:
        self._asked, self._fit = asked, fit
        self._requests, self._found = _gathered(patterns, asked.rule)
        self.rule: Rule = _chosen("rule", asked, self._found) or usual.rule
        spare_row = -usual.rows % self.rule.grid.period if usual.wraps else 0
        self.usual = replace(usual, rows=usual.rows + spare_row, rule=self.rule)
        self._generation = max((it.generation for it in self._found.values()), default=0)

    @property
    def is_bounded(self) -> bool:
        """Whether anything names a size or edges."""
        habitats = [self._asked, *(pattern.habitat for pattern in self._found.values())]
        return self._fit or any(habitat.is_bounded for habitat in habitats)

    def on_board(self, room: bool = False) -> Colony:
        self._require_known()
        universe, pieces = self._laid_out(room)
        return Colony(universe, _stamped(pieces, universe), self._generation)

    def sketch(self, open_around: bool) -> Sketch:
        universe, pieces = self._laid_out(room=False)
        unknown = _stamped([replace(it, cells=it.unknown) for it in pieces], universe)
        if open_around:
            boxes = [replace(it, cells=np.ones_like(it.cells)) for it in pieces]
            unknown |= ~_stamped(boxes, universe)
        alive = _stamped(pieces, universe)
        return Sketch(Colony(universe, alive), unknown & ~alive)

    def on_plane(self) -> PlaneColony:
        """Where they would be on the usual board, if that had room for them."""
        self._require_known()
        places = [np.empty((0, 2), np.int64)]
        for piece in self._pieces(Habitat(self._asked.rows, self._asked.cols)):
            top, left = piece.corner or self.usual.centred(*piece.cells.shape)
            if max(top, left) > MAX_CELLS:
                raise LimitError(message("patterns.far_off", source=piece.source, limit=MAX_CELLS))
            rows, cols = np.nonzero(piece.cells)
            rows, cols = rows + top, cols + left
            places.append(np.column_stack([rows, cols + self.rule.grid.shear(rows)]))
        cells = places[-1] if len(places) < 3 else np.unique(np.concatenate(places), axis=0)
        return PlaneColony(self.rule, cells, self._generation)

    def _laid_out(self, room: bool) -> tuple[Universe, list[_Piece]]:
        habitat = _agreed(self._asked, self._found, self._fit)
        usual = self._roomy() if room and not self._fit else self.usual
        edges = habitat.edges or usual.edges
        wished = habitat.rows or usual.rows, habitat.cols or usual.cols
        pieces = self._pieces(habitat)
        rows, cols = (
            _size(axis, pieces, given, wished[axis], edges, self.rule.grid, self._fit)
            for axis, given in enumerate((self._asked.rows, self._asked.cols))
        )
        if not self._fit and (rows, cols) != wished:
            notices.info(message("patterns.grew", rows=rows, cols=cols))
        return Universe(rows, cols, self.rule, edges), pieces

    def _roomy(self) -> Universe:
        """The usual universe, or a larger one with dead edges if a figure needs that."""
        rooms = [
            (pattern.room, request.turns)
            for request in self._requests
            if (pattern := self._found[request.source]).room and pattern.habitat.rule == self.rule
        ]
        sizes = [(max(room),) * 2 if turned else room for room, turned in rooms]
        if not sizes:
            return self.usual
        rows, cols = np.max([self.usual.shape, *sizes], axis=0)
        return Universe(rows, cols, self.rule, "dead")

    def _pieces(self, habitat: Habitat) -> list[_Piece]:
        usual, fit = self.usual, self._fit
        return [_piece(it, self._found[it.source], habitat, usual, fit) for it in self._requests]

    def _require_known(self) -> None:
        for source, pattern in self._found.items():
            if pattern.unknown is not None:
                raise InputError(message("patterns.has_unknown_cells", source=source))


def _gathered(
    patterns: Iterable[PatternLike], rule: Rule | None
) -> tuple[list[Request], dict[str, Pattern]]:
    """What each argument asks for, and the pattern of each source."""
    requests: list[Request] = []
    found: dict[str, Pattern] = {}
    for number, pattern in enumerate(patterns, start=1):
        if isinstance(pattern, Figure | Colony | PlaneColony):
            request = Request(message("patterns.colony", number=number))
            found[request.source] = _as_pattern(pattern)
        elif isinstance(pattern, str | os.PathLike):
            request = parse_request(pattern)
            if request.source not in found:  # `-` can be read only once
                found[request.source] = load(request.source, rule)
        else:
            raise wrong_argument(pattern, "pattern", message("patterns.a_pattern"))
        requests.append(request)
    return requests, found


def _as_pattern(cells: Figure | Colony | PlaneColony) -> Pattern:
    if isinstance(cells, Figure):
        return Pattern.of_figure(cells)
    return Pattern.of(cells) if isinstance(cells, Colony) else Pattern.homeless(cells.on_board())


def _agreed(asked: Habitat, patterns: dict[str, Pattern], fit: bool) -> Habitat:
    """The size and the edges that were asked for, or else those that the patterns say."""
    for source, pattern in patterns.items():
        if pattern.habitat.obstacle and not asked.is_bounded:
            raise InputError(message("patterns.at", place=source, cause=pattern.habitat.obstacle))
    rows, cols = (_chosen(side, asked, {} if fit else patterns) for side in ("rows", "cols"))
    return Habitat(rows, cols, edges=_chosen("edges", asked, patterns))


def _chosen(field: str, asked: Habitat, patterns: dict[str, Pattern]) -> Any:
    """What was asked for, or else what the patterns say, if they do not differ."""
    if getattr(asked, field):
        return getattr(asked, field)
    wishes = {getattr(pattern.habitat, field): source for source, pattern in patterns.items()}
    wishes.pop(None, None)
    if len(wishes) > 1:
        (one, first), (other, second), *_ = wishes.items()
        facts = {"first": first, "one": str(one), "second": second, "other": str(other)}
        raise InputError(message("patterns.sources_differ", option=field, **facts))
    return next(iter(wishes), None)


def _piece(
    request: Request, pattern: Pattern, habitat: Habitat, usual: Universe, fit: bool
) -> _Piece:
    corner, grid = request.corner, usual.grid
    at_home = (pattern.habitat.rows, pattern.habitat.cols) == (habitat.rows, habitat.cols)
    if corner is None and at_home and not request.moves:
        corner = pattern.corner
    with blaming(request.source):
        cells = geometry.unsheared(pattern.cells, grid) if pattern.sheared else pattern.cells
        if pattern.unknown is not None:  # they are moved with the live cells, as a third state
            cells = cells + _UNKNOWN * pattern.unknown.view(np.uint8)
        cells = geometry.transformed(cells, grid, [matrix_of(it, grid) for it in request.moves])
        if pattern.scalable:
            cells = picture.shrunk(cells, *_picture_size(cells, habitat, usual, fit))
        if corner:
            cells = geometry.lowered(cells, grid, corner[0])
    if pattern.unknown is None:
        return _Piece(request.source, cells, np.broadcast_to(False, cells.shape), corner)
    return _Piece(request.source, cells == 1, cells == _UNKNOWN, corner)


def _picture_size(cells: Board, habitat: Habitat, usual: Universe, fit: bool) -> tuple[int, int]:
    """How large a picture may stay. A small one is pixel art, for which the universe grows."""
    if habitat.rows or habitat.cols or fit or max(cells.shape) <= _PIXEL_ART:
        return habitat.rows or cells.shape[0], habitat.cols or cells.shape[1]
    return usual.shape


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


def _stamped(pieces: list[_Piece], universe: Universe) -> Board:
    board, (rows, cols) = universe.empty(), universe.shape
    for piece in pieces:
        top, left = piece.corner or universe.centred(*piece.cells.shape)
        # What lies past an edge of a torus comes in at the other.
        for down, band in ((top, piece.cells[: rows - top]), (0, piece.cells[rows - top :])):
            for across, part in ((left, band[:, : cols - left]), (0, band[:, cols - left :])):
                board[down : down + part.shape[0], across : across + part.shape[1]] |= part
    return board
