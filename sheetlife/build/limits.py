"""How large a workbook may be, settled by arithmetic before any memory is spent."""

from bisect import bisect
from collections.abc import Callable
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from sheetlife.build.plan import FormulaKind, Plan
from sheetlife.errors import InputError, LimitError
from sheetlife.feedback import notices
from sheetlife.formula.addresses import MAX_COLS, MAX_ROWS
from sheetlife.layout import BITS, Layout
from sheetlife.layout.endless import EndlessLayout
from sheetlife.layout.overview import OverviewLayout
from sheetlife.life import Universe
from sheetlife.messages import message

MAX_FORMULAS = 10_000_000
MAX_GENERATIONS = 999
MAX_GENERATION_NUMBER = 10**14
"""A spreadsheet keeps 15 digits."""

MOST_CLASSIC_FORMULAS = 250_000
"""A book that would have more gets the `array` formula, unless another is asked for."""

_MANY_FORMULAS = 500_000
_MANY_IN_ARRAYS = 10 * _MANY_FORMULAS
_OLD_CALC_COLS = 1024
_BOARDS_ON_STEPS, _TABLES_ON_STEPS = 4, 8
"""One under another, and in all."""


class _Size(NamedTuple):
    formulas: int
    """An array formula counts once for each of its cells."""
    columns: int
    """Of the widest sheet."""


def require_buildable(
    universe: Universe, generations: int, overview: bool = True, endless: bool = False
) -> None:
    """Refuse a book that would not fit on its sheets, or has too many formulas."""
    if endless:
        _require_room_for_endless(universe)
    else:
        _require_room_for_sheets(universe, generations)
    formulas = _size(universe, generations, overview, endless).formulas
    if formulas > MAX_FORMULAS:
        size = {"rows": universe.rows, "cols": universe.cols, "limit": MAX_FORMULAS}
        raise LimitError(
            message("build.too_many_endless_formulas", formulas=formulas, **size)
            if endless
            else message("build.too_many_formulas", formulas=formulas, count=generations, **size)
        )


def require_countable(generation: int) -> None:
    """Refuse a generation's number that a cell could not keep."""
    if not 0 <= generation <= MAX_GENERATION_NUMBER:
        raise LimitError(
            message("build.uncountable", asked=generation, limit=MAX_GENERATION_NUMBER)
        )


def overview_places(universe: Universe, generations: int, asked: bool) -> OverviewLayout | None:
    """None if the book gets no overview: it was not asked for, or would not fit on a sheet."""
    places = OverviewLayout(universe, generations)
    return places if asked and places.fit_on_a_sheet else None


def usual_formula(universe: Universe, generations: int, overview: bool) -> FormulaKind:
    """`classic`, which is the lesson, for as long as it opens quickly."""
    formulas = _size(universe, generations, overview, endless=False).formulas
    return "array" if formulas > MOST_CLASSIC_FORMULAS else "classic"


def give_notice_of_size(plan: Plan, overview: bool) -> None:
    """Warn of a book that will be slow, too wide for an old Calc, or without its overview."""
    universe, generations, endless = plan.universe, plan.generations, plan.endless
    formulas, columns = _size(universe, generations, overview, endless)
    if formulas > (_MANY_IN_ARRAYS if plan.formula == "array" else _MANY_FORMULAS):
        notices.warning(message("build.slow_to_open", formulas=formulas))
    if overview and not endless and not overview_places(universe, generations, overview):
        notices.warning(message("build.no_room_for_overview"))
    if columns > _OLD_CALC_COLS:
        notices.warning(message("build.wide_for_old_calc", columns=columns, limit=_OLD_CALC_COLS))


def _require_room_for_sheets(universe: Universe, generations: int) -> None:
    if generations < 1:
        raise InputError(message("build.no_generations", asked=generations))
    if generations > MAX_GENERATIONS:
        raise LimitError(
            message("build.too_many_generations", asked=generations, limit=MAX_GENERATIONS)
        )
    _require_room(universe, MAX_ROWS - 2, _framed_width)


def _require_room_for_endless(universe: Universe) -> None:
    other_rows = EndlessLayout(universe).latest.bottom + 1 - _BOARDS_ON_STEPS * universe.rows
    _require_room(universe, (MAX_ROWS - other_rows) // _BOARDS_ON_STEPS, _endless_width)


def _require_room(universe: Universe, most_rows: int, width: Callable[[Universe], int]) -> None:
    if width(universe) > MAX_COLS:
        sizes = range(1, MAX_COLS)
        most = bisect(sizes, MAX_COLS, key=lambda cols: width(replace(universe, rows=2, cols=cols)))
        raise LimitError(message("build.too_many_columns", asked=universe.cols, limit=most))
    if universe.rows > most_rows:
        raise LimitError(message("build.too_many_rows", asked=universe.rows, limit=most_rows))


def _framed_width(universe: Universe) -> int:
    return Layout(universe).framed_area.right


def _endless_width(universe: Universe) -> int:
    return EndlessLayout(universe).shown.area.right


def _size(universe: Universe, generations: int, overview: bool, endless: bool) -> _Size:
    rows, cols = universe.shape
    if endless:
        return _Size(rows * (cols + _TABLES_ON_STEPS * ceil(cols / BITS)), _endless_width(universe))
    border = 2 * (rows + cols + 2) if universe.wraps else 0
    formulas = generations * rows * cols + (generations + 1) * border
    if places := overview_places(universe, generations, overview):
        return _Size(formulas + places.formulas, places.codes.right)
    return _Size(formulas, _framed_width(universe))
