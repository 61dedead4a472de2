"""How large a workbook may be, settled by arithmetic before any memory is spent."""

from sheetlife.build.overview.places import Places
from sheetlife.errors import InputError, LimitError
from sheetlife.feedback import notices
from sheetlife.formula.addresses import MAX_COLS, MAX_ROWS
from sheetlife.layout import Layout
from sheetlife.life import Universe

MAX_FORMULAS = 10_000_000
MAX_GENERATIONS = 999
MAX_GENERATION_NUMBER = 10**14
"""A spreadsheet keeps 15 digits."""

_MANY_FORMULAS = 500_000
_OLD_CALC_COLS = 1024


def require_buildable(universe: Universe, generations: int, overview: bool = True) -> None:
    if generations < 1:
        raise InputError(f"a workbook needs at least 1 generation, not {generations}")
    span = Layout(universe).span
    limits = [
        ("generations", generations, MAX_GENERATIONS),
        ("columns", universe.cols, (MAX_COLS - (span - 1)) // span - 2),
        ("rows", universe.rows, MAX_ROWS - 2),
    ]
    for what, asked, limit in limits:
        if asked > limit:
            raise LimitError(f"{asked:,} {what} are more than a workbook's limit of {limit:,}")
    formulas = _count_formulas(universe, generations, overview)
    if formulas > MAX_FORMULAS:
        raise LimitError(
            f"{universe.rows:,} × {universe.cols:,} cells and {generations} generations take "
            f"{formulas:,} formulas; the limit is {MAX_FORMULAS:,}"
        )


def require_countable(generation: int) -> None:
    if not 0 <= generation <= MAX_GENERATION_NUMBER:
        raise LimitError(
            f"a workbook counts generations from 0 to {MAX_GENERATION_NUMBER:,}, not {generation:,}"
        )


def overview_places(universe: Universe, generations: int, asked: bool) -> Places | None:
    """None if the book gets no overview: it was not asked for, or would not fit on a sheet."""
    places = Places(universe, generations)
    return places if asked and places.fit_on_a_sheet else None


def give_notice_of_size(universe: Universe, generations: int, overview: bool) -> None:
    formulas = _count_formulas(universe, generations, overview)
    if formulas > _MANY_FORMULAS:
        notices.warning(f"The book has {formulas:,} formulas, so it will be slow to open.")
    widest = Layout(universe).framed_area.right
    if places := overview_places(universe, generations, overview):
        widest = places.codes.right
    elif overview:
        notices.warning("The overview is left out: it would not fit on a sheet.")
    if widest > _OLD_CALC_COLS:
        notices.warning(
            f"The book is {widest:,} columns wide; "
            f"LibreOffice before 7.4 has only {_OLD_CALC_COLS:,}."
        )


def _count_formulas(universe: Universe, generations: int, overview: bool) -> int:
    rows, cols = universe.shape
    border = 2 * (rows + cols + 2) if universe.wraps else 0
    count = generations * rows * cols + (generations + 1) * border
    if places := overview_places(universe, generations, overview):
        count += places.formulas
    return count
