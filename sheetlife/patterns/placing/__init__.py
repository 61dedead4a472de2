"""From PATTERN arguments and universe options to a colony. Every command comes through here.

What reads patterns and Golly's rules is imported only when there is one to read.
"""

from numbers import Real
from typing import TYPE_CHECKING

import numpy as np

from sheetlife.errors import InputError
from sheetlife.life import Board, Colony, Edges, Rule, Universe
from sheetlife.life.arguments import whole_number, wrong_argument
from sheetlife.life.universe import parse_edges
from sheetlife.messages import message
from sheetlife.patterns.pattern import Habitat

if TYPE_CHECKING:
    from sheetlife.patterns.placing.arranging import PatternLike


def place(
    *patterns: "PatternLike | list[PatternLike] | tuple[PatternLike, ...]",
    rows: int | None = None,
    cols: int | None = None,
    rule: str | Rule | None = None,
    edges: Edges | None = None,
    fit: bool = False,
    density: float | None = None,
    seed: int | None = None,
) -> Colony:
    """A colony of these patterns, in the universe that the arguments or the patterns ask for.

    A pattern is a `Figure`, a `Colony`, a file, `-`, a library name, `text:HELLO`, `book.ods#07i`
    or `book.xlsx#Sheet1!B2:K11`. It is centred unless it ends in `@ROW,COL`, and `@turn90`,
    `@mirror` and `@flip` move it first. `fit` makes a size that is not given that of the
    patterns' box. `density` adds a random soup, drawn from `seed`.
    """
    listed = [
        one for each in patterns for one in (each if isinstance(each, list | tuple) else [each])
    ]
    if fit and not listed:
        raise InputError(message("patterns.nothing_to_fit"))
    asked = asked_habitat(rows, cols, rule, edges)
    if listed:
        from sheetlife.patterns.placing.arranging import arranged

        colony = arranged(listed, asked, fit)
    else:
        universe = asked.completed(Universe())
        colony = Colony(universe, universe.empty())
    if density is not None:
        _add_soup(colony.board, density, seed)
    return colony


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


def _add_soup(board: Board, density: object, seed: int | None) -> None:
    if not isinstance(density, Real):
        raise wrong_argument(density, "density", message("patterns.a_number"))
    if not 0 <= float(density) <= 1:
        raise InputError(message("patterns.bad_density", density=f"{float(density):g}"))
    if seed is None or (seed := whole_number(seed, "seed")) < 0:
        raise InputError(message("patterns.no_seed"))
    generator = np.random.default_rng(seed)
    # In parts, because a random number takes eight times the memory of a cell.
    for part in np.array_split(board.reshape(-1), board.size // 1_000_000 + 1):
        part |= generator.random(len(part)) < float(density)
