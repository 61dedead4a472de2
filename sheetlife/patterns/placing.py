"""From PATTERN arguments and universe options to a colony. Every command comes through here."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from sheetlife.errors import InputError
from sheetlife.feedback import notices
from sheetlife.files import PathLike
from sheetlife.life import CONWAY, Board, Colony, Edges, Grid, Rule, Universe
from sheetlife.patterns import geometry
from sheetlife.patterns.complaints import blaming
from sheetlife.patterns.formats import picture
from sheetlife.patterns.golly import parse_habitat
from sheetlife.patterns.pattern import Habitat, Pattern
from sheetlife.patterns.request import Request, parse_request
from sheetlife.patterns.sources import load

MARGIN = 10
"""Dead cells on each side of a pattern that made its universe grow."""

_PIXEL_ART = 256
"""The longest side of a picture that is taken a pixel a cell without being asked."""

_DEFAULT = Universe()
_AXES = ("rows", "columns")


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


def place(
    *patterns: PathLike,
    rows: int | None = None,
    cols: int | None = None,
    rule: str | Rule | None = None,
    edges: Edges | None = None,
    fit: bool = False,
    density: float | None = None,
    seed: int | None = None,
) -> Colony:
    """A colony of these patterns, in the universe that the arguments or the patterns ask for.

    A pattern is a file, `-`, a library name, `text:HELLO` or `book.ods#07i`. It is centred unless
    it ends in `@ROW,COL`, and `@turn90`, `@mirror` and `@flip` move it first. `fit` makes a size
    that is not given that of the patterns' box. `density` adds a random soup, drawn from `seed`.
    """
    if fit and not patterns:
        raise InputError("--fit needs a pattern to fit the universe to")
    asked = asked_habitat(rows, cols, rule, edges)
    requests = [parse_request(pattern) for pattern in patterns]
    sources = dict.fromkeys(request.source for request in requests)  # `-` can be read only once
    found = {source: load(source, asked.rule) for source in sources}
    habitat = _agreed(asked, found, fit)
    rule, edges = habitat.rule or CONWAY, habitat.edges or _DEFAULT.edges

    pieces = [_piece(each, found[each.source], habitat, rule.grid, fit) for each in requests]
    shape = [
        _size(axis, pieces, given, usual, edges, rule.grid, fit)
        for axis, given, usual in (
            (0, asked.rows, habitat.rows or _DEFAULT.rows),
            (1, asked.cols, habitat.cols or _DEFAULT.cols),
        )
    ]
    universe = Universe(shape[0], shape[1], rule, edges)
    if not fit and shape != [habitat.rows or _DEFAULT.rows, habitat.cols or _DEFAULT.cols]:
        notices.info("The universe grew to %d×%d, to hold the pattern and a margin.", *shape)

    board = universe.empty() if density is None else _soup(universe, density, seed)
    for piece in pieces:
        _stamp(piece, board, universe.grid)
    return Colony(universe, board)


def asked_habitat(
    rows: int | None, cols: int | None, rule: str | Rule | None, edges: Edges | None
) -> Habitat:
    """The arguments, with whatever a rule such as `B3/S23:T20,10` adds to them."""
    if any(size is not None and size < 1 for size in (rows, cols)):
        raise InputError("a universe has at least 1 row and 1 column")
    spelt = parse_habitat(rule) if isinstance(rule, str) else Habitat(rule=rule)
    if spelt.obstacle:
        raise InputError(spelt.obstacle)
    return Habitat(rows or spelt.rows, cols or spelt.cols, spelt.rule, edges or spelt.edges)


def _agreed(asked: Habitat, patterns: dict[str, Pattern], fit: bool) -> Habitat:
    """What was asked for, and for the rest what the patterns say, if they do not differ."""
    for source, pattern in patterns.items():
        if pattern.habitat.obstacle and not (asked.edges or asked.rows or asked.cols):
            raise InputError(f"{source}: {pattern.habitat.obstacle}")

    def settle(field: str) -> Any:
        if getattr(asked, field) or (fit and field in ("rows", "cols")):
            return getattr(asked, field)
        wishes = {getattr(pattern.habitat, field): source for source, pattern in patterns.items()}
        wishes.pop(None, None)
        if len(wishes) > 1:
            differences = " and ".join(f"{source} has {wish}" for wish, source in wishes.items())
            raise InputError(f"{differences}: choose with --{field}")
        return next(iter(wishes), None)

    return Habitat(settle("rows"), settle("cols"), settle("rule"), settle("edges"))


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
        piece = misfits[0]
        where = " at {},{}".format(*(n + 1 for n in piece.corner)) if piece.corner else ""
        raise InputError(
            f"{piece.source}: a pattern of {piece.cells.shape[0]}×{piece.cells.shape[1]} cells"
            f"{where} does not fit in {given} {_AXES[axis]}; it needs {piece.reach(axis)}"
        )
    size = max(piece.reach(axis) + MARGIN * (1 if piece.corner else 2) for piece in misfits)
    return size + -size % grid.period


def _soup(universe: Universe, density: float, seed: int | None) -> Board:
    if not 0 <= density <= 1:
        raise InputError(f"a soup's density is between 0 and 1, such as 0.35, not {density:g}")
    if seed is None or seed < 0:
        raise InputError("a random soup needs a seed, a whole number from 0")
    generator, board = np.random.default_rng(seed), universe.empty()
    # In parts, because a random number takes eight times the memory of a cell.
    for part in np.array_split(board.reshape(-1), board.size // 1_000_000 + 1):
        part[:] = generator.random(len(part)) < density
    return board


def _stamp(piece: _Piece, board: Board, grid: Grid) -> None:
    (height, width), (rows, cols) = piece.cells.shape, board.shape
    middle = (rows - height) // 2
    top, left = piece.corner or (middle - middle % grid.period, (cols - width) // 2)
    # What lies past an edge of a torus comes in at the other.
    for down, band in ((top, piece.cells[: rows - top]), (0, piece.cells[rows - top :])):
        for across, part in ((left, band[:, : cols - left]), (0, band[:, cols - left :])):
            board[down : down + part.shape[0], across : across + part.shape[1]] |= part
