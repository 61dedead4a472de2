"""The library's figures that a book offers, and the columns of `steps` that hold them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Self

import numpy as np

from sheetlife.build.endless.tables import PLAIN, codes_of
from sheetlife.build.plan import Plan
from sheetlife.formula.addresses import Area
from sheetlife.formula.syntax.tree import Name, Node, Range, Value, call, fixed_range, op
from sheetlife.layout import FIGURE, STEPS
from sheetlife.layout.endless import FIGURE_COLUMNS, EndlessLayout
from sheetlife.library import figures
from sheetlife.workbook.model import Block

_NAMES, _FIRSTS, _KEYS, _CODES = map(Name, FIGURE_COLUMNS[1:])


@dataclass(frozen=True)
class Shelf:
    """The figures of a book's rule that fit its board, with the still lifes last.

    Every code of every figure has a key, in the order of their tables, but only those that are
    not 0 are stored. Each name of a figure has the key that comes before its first.
    """

    places: EndlessLayout
    columns: Sequence[Sequence[Value]]
    """The `FIGURE_COLUMNS`."""

    @classmethod
    def of(cls, plan: Plan) -> Self:
        universe, lang = plan.universe, plan.look.theme.lang
        titles, firsts, codes = list[str](), dict[str, int](), dict[int, int]()
        ours = (figure for figure in figures() if figure.rule == universe.rule)
        for figure in sorted(ours, key=lambda it: (it.kind == "still", it.title(lang).lower())):
            # A gun is worth watching even where its gliders come back to wreck it.
            if (board := replace(figure, room=None).board_in(universe)) is not None:
                titles.append(figure.title(lang))
                table = codes_of(board).ravel()
                first = len(titles) * len(table)
                codes |= {first + int(n) + 1: int(table[n]) for n in np.flatnonzero(table)}
                firsts |= {it.lower(): first for it in chain([figure.name], *figure.names.values())}
        columns = titles, [*firsts], [*firsts.values()], [*codes], [*codes.values()]
        return cls(EndlessLayout(universe), columns)

    @property
    def is_empty(self) -> bool:
        return not self.columns[0]

    @property
    def names(self) -> dict[str, Range]:
        ranges = (fixed_range(area, STEPS) for area in self._areas())
        return dict(zip(FIGURE_COLUMNS, ranges, strict=True))

    def blocks(self) -> Iterator[Block]:
        for area, values in zip(self._areas(), self.columns, strict=True):
            yield Block.listing(area, values or [None], style=PLAIN)

    def _areas(self) -> Iterator[Area]:
        top, left = self.places.figures
        for col, values in enumerate(self.columns, start=left):
            yield Area(top, col, top + max(len(values), 1) - 1, col)


def chosen_figure() -> Node:
    """The key before the first of the figure that is named on `watch`; 0 if none is."""
    is_named = op(_NAMES, "=", call("LOWER", call("TRIM", Name(FIGURE))))
    return call("SUMPRODUCT", op(is_named, "*", _FIRSTS))


def stored_code(key: Node) -> Node:
    """The code that has this key."""
    return call("SUMIF", _KEYS, key, _CODES)
