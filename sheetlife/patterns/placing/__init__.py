"""From PATTERN arguments and universe options to a colony. Every command comes through here.

What reads patterns and Golly's rules is imported only when there is one to read.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np

from sheetlife.errors import InputError
from sheetlife.feedback import notices
from sheetlife.life import Colony, Edges, PlaneColony, Rule, Sketch, Universe, soups
from sheetlife.life.arguments import require_kind, whole_number
from sheetlife.life.plane import places_on
from sheetlife.life.universe import parse_edges
from sheetlife.messages import message
from sheetlife.patterns.pattern import Habitat

if TYPE_CHECKING:
    from sheetlife.patterns.placing.arranging import Arrangement, PatternLike

Patterns: TypeAlias = "PatternLike | Sequence[PatternLike]"

_USUAL = Universe()


def place(
    *patterns: Patterns,
    rows: int | None = None,
    cols: int | None = None,
    rule: str | Rule | None = None,
    edges: Edges | None = None,
    fit: bool = False,
    room: bool = False,
    density: float | None = None,
    seed: int | None = None,
    usual: Universe = _USUAL,
) -> Colony:
    """A colony of these patterns, in the universe that the arguments or the patterns ask for.

    A pattern is a `Figure`, a colony, a file, `-`, a library name, an apgcode, an RLE,
    `text:HELLO`, `book.ods#07i` or `book.xlsx#Sheet1!B2:K11`. It is centred unless it ends in
    `@ROW,COL`, and `@turn90`, `@mirror` and `@flip` move it first. `fit` makes a size that is not
    given that of the patterns' box. With `room`, a library figure brings the size and the edges
    that it needs to do what it is known for. What nobody asks for is as in the `usual` universe.
    `density` adds a random soup, drawn from `seed`.
    """
    asked = asked_habitat(rows, cols, rule, edges)
    require_kind(usual, Universe, "usual")
    if patterns or fit:
        colony = _arrangement(patterns, asked, fit, usual).on_board(room)
    else:
        universe = asked.completed(usual)
        colony = Colony(universe, universe.empty())
    return _with_soup(colony, density, seed)


def place_to_run(
    *patterns: Patterns,
    rows: int | None = None,
    cols: int | None = None,
    rule: str | Rule | None = None,
    edges: Edges | Literal["plane"] | None = None,
    fit: bool = False,
    density: float | None = None,
    seed: int | None = None,
) -> Colony | PlaneColony:
    """As `place`, but on the endless plane, unless a pattern or an argument names a size or edges.

    `edges="plane"` asks for it in any case. A soup there is 16×16, or `rows` by `cols`. A rule with
    B0 would fill the plane: it stays on the torus, with a notice, and `edges="plane"` is refused.
    """
    asked = asked_habitat(rows, cols, rule, None if edges == "plane" else edges)
    arrangement = _arrangement(patterns, asked, fit)
    if edges != "plane" and (arrangement.is_bounded or arrangement.rule.fills_emptiness):
        if not arrangement.is_bounded:
            notices.info(message("patterns.stays_on_torus", rule=str(arrangement.rule)))
        return _with_soup(arrangement.on_board(), density, seed)

    colony = arrangement.on_plane()
    if density is None:
        return colony
    shape = asked.rows or soups.SIDE, asked.cols or soups.SIDE
    broth = Universe(*shape, colony.rule, "dead")
    cells = places_on(soups.soup(broth.shape, density, seed), broth.grid)
    top, left = arrangement.usual.centred(*shape)
    cells += top, left + broth.grid.shear(top)
    return replace(colony, places=np.unique(np.vstack([colony.places, cells]), axis=0))


def sketch(
    *patterns: Patterns,
    rows: int | None = None,
    cols: int | None = None,
    rule: str | Rule | None = None,
    edges: Edges | None = None,
    fit: bool = False,
    open_around: bool = False,
) -> Sketch:
    """As `place`, where a `?` in a grid of `*` and `.` is a cell that may be anything.

    With `open_around`, so is every cell outside the patterns' boxes.
    """
    return _arrangement(patterns, asked_habitat(rows, cols, rule, edges), fit).sketch(open_around)


def asked_habitat(
    rows: int | None, cols: int | None, rule: str | Rule | None, edges: Edges | None
) -> Habitat:
    """The arguments, with whatever a rule such as `B3/S23:T20,10` adds to them."""
    rows = None if rows is None else whole_number(rows, "rows")
    cols = None if cols is None else whole_number(cols, "cols")
    edges = parse_edges(edges) if edges else None
    if any(size is not None and size < 1 for size in (rows, cols)):
        raise InputError(message("patterns.no_size"))
    if isinstance(rule, str):
        from sheetlife.patterns.golly import parse_habitat

        spelt = parse_habitat(rule)
    else:
        spelt = Habitat(rule=None if rule is None else Rule.parse(rule))
    if spelt.obstacle:
        raise InputError(spelt.obstacle)
    return Habitat(rows or spelt.rows, cols or spelt.cols, spelt.rule, edges or spelt.edges)


def _arrangement(
    patterns: Sequence[Patterns], asked: Habitat, fit: bool, usual: Universe = _USUAL
) -> "Arrangement":
    from sheetlife.patterns.placing.arranging import Arrangement

    listed: list[Any] = [
        one for each in patterns for one in (each if isinstance(each, list | tuple) else [each])
    ]
    if fit and not listed:
        raise InputError(message("patterns.nothing_to_fit"))
    return Arrangement(listed, asked, fit, usual)


def _with_soup(colony: Colony, density: float | None, seed: int | None) -> Colony:
    if density is not None:
        colony.board[:] |= soups.soup(colony.universe.shape, density, seed)
    return colony
