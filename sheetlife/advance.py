"""Carries a game on in a new workbook, as users do by hand when they paste values."""

from dataclasses import dataclass
from pathlib import Path

from sheetlife.build import build_workbook, require_replaceable
from sheetlife.build.limits import require_countable
from sheetlife.errors import InputError, OutputError
from sheetlife.feedback import Progress, no_progress, notices
from sheetlife.files import PathLike
from sheetlife.layout import sheet_name
from sheetlife.life import Colony
from sheetlife.life.game import after
from sheetlife.lifebook import LifeBook, open_book
from sheetlife.workbook.write.package import is_sealed

_USUAL_GENERATIONS = 10


@dataclass(frozen=True)
class Advance:
    start: Colony
    """What is on the new book's `00i`."""
    generation: int
    """How many generations have passed in all."""
    left_behind: list[str]
    """The user's own sheets, which stay in the old book only."""


def advance_workbook(
    path: PathLike,
    out: PathLike,
    *,
    by: int | None = None,
    lang: str | None = None,
    theme: PathLike = "default",
    force: bool = False,
    progress: Progress = no_progress,
) -> Advance:
    """Write a book that starts from the last generation of the one at `path`, or `by` later
    than its `00i`. The old book is recomputed, and is never replaced."""
    require_replaceable(out, force=True)
    if Path(out).exists() and Path(path).exists() and Path(out).samefile(path):
        raise OutputError(f"{out}: this is the book to advance; give the new one another name")
    require_replaceable(out, force)
    if by is not None and by < 0:
        raise InputError(f"a book advances by 0 generations or more, not {by}")
    book = open_book(path)
    steps = book.generations if by is None else by
    generation = book.first_generation + steps
    require_countable(generation)
    start = _colony_after(book, steps, progress)
    build_workbook(
        out,
        start,
        generations=book.generations or _USUAL_GENERATIONS,
        formula=book.formula,
        overview=book.has_overview or book.record is None,
        lang=lang or book.lang,
        theme=theme,
        first_generation=generation,
        force=force,
        progress=progress,
    )
    if not is_sealed(Path(path)):
        sheets = "".join(f"the sheet {name!r}, " for name in book.other_sheets)
        notices.warning(f"Not carried over from {path}: {sheets}any notes and formatting.")
    return Advance(start, generation, book.other_sheets)


def _colony_after(book: LifeBook, steps: int, progress: Progress) -> Colony:
    """By the book's own formulas as far as its sheets go, and from there by its rule."""
    last = max(number for number in book.sheets if number <= steps)
    colony = Colony(book.universe, book.board(last))
    if colony != after(Colony(book.universe, book.board(0)), last):
        notices.warning(
            f"{book.source}: {sheet_name(last)} is taken as it stands, but it is not what "
            f"{book.universe.rule} makes of {sheet_name(0)}; `sheetlife check` tells why."
        )
    return after(colony, steps - last, progress)
