"""Carries a game on in a new workbook, as users do by hand when they paste values."""

from dataclasses import dataclass
from pathlib import Path

from sheetlife.advance.theme import theme_of
from sheetlife.build import build_workbook, require_replaceable
from sheetlife.build.limits import require_countable
from sheetlife.errors import InputError, OutputError
from sheetlife.fates import run
from sheetlife.feedback import Progress, no_progress, notices
from sheetlife.files import PathLike
from sheetlife.files.seal import is_sealed
from sheetlife.layout import sheet_name
from sheetlife.life import Colony
from sheetlife.life.arguments import whole_number
from sheetlife.lifebook import LifeBook
from sheetlife.lifebook.endless import SHEETS, board_shown, is_endless
from sheetlife.messages import message

_USUAL_GENERATIONS = 10


@dataclass(frozen=True)
class Advance:
    """What `advance_workbook` wrote."""

    start: Colony
    """What the new book starts from."""
    generation: int
    """How many generations have passed in all."""
    left_behind: list[str]
    """The user's own sheets, which stay in the old book only."""


def advance_workbook(
    path: PathLike,
    out: PathLike,
    *,
    by: int | None = None,
    endless: bool | None = None,
    lang: str | None = None,
    theme: PathLike | None = None,
    force: bool = False,
    progress: Progress = no_progress,
) -> Advance:
    """Write a book that starts from the last generation of the one at `path`, or `by` later
    than its `00i`. An endless book goes on from the board that it shows, or `by` later.

    The new book is of the same kind, language and theme, unless told otherwise. The old one is
    recomputed, and is never replaced.
    """
    require_replaceable(out, force=True)
    if Path(out).exists() and Path(path).exists() and Path(out).samefile(path):
        raise OutputError(message("build.same_book", path=out))
    require_replaceable(out, force)
    if by is not None and (by := whole_number(by, "by")) < 0:
        raise InputError(message("build.backwards", by=by))
    book = LifeBook.read(path)
    was_endless = is_endless(book)
    start, generation = (_from_board_shown if was_endless else _from_sheets)(book, by, progress)
    endless, lang = was_endless if endless is None else endless, lang or book.lang
    build_workbook(
        out,
        start,
        generations=book.generations or _USUAL_GENERATIONS,
        formula=book.formula if endless == was_endless else None,
        overview=book.has_overview or book.record is None or was_endless,
        endless=endless,
        lang=lang,
        theme=theme_of(path, book, lang) if theme is None else theme,
        first_generation=generation,
        force=force,
        progress=progress,
    )
    ours = set(map(book.workbook.find, SHEETS)) if was_endless else set()
    left_behind = [name for name in book.other_sheets if name not in ours]
    if not is_sealed(Path(path)):
        things = [message("build.the_sheet", name=name) for name in left_behind]
        things.append(message("build.notes_and_formatting"))
        notices.warning(message("build.not_carried_over", path=path, things=things))
    return Advance(start, generation, left_behind)


def _from_board_shown(book: LifeBook, by: int | None, progress: Progress) -> tuple[Colony, int]:
    colony, generation = board_shown(book)
    require_countable(generation + (by or 0))
    return run(colony, by or 0, progress=progress).last, generation + (by or 0)


def _from_sheets(book: LifeBook, by: int | None, progress: Progress) -> tuple[Colony, int]:
    """By the book's own formulas as far as its sheets go, and from there by its rule."""
    book = book.validated()
    steps = book.generations if by is None else by
    require_countable(book.first_generation + steps)
    last = max(number for number in book.sheets if number <= steps)
    colony = Colony(book.universe, book.board(last))
    if colony != run(Colony(book.universe, book.board(0)), last).last:
        sheets = {"first": sheet_name(0), "last": sheet_name(last)}
        rule = str(book.universe.rule)
        notices.warning(message("build.taken_as_it_stands", path=book.source, rule=rule, **sheets))
    return run(colony, steps - last, progress=progress).last, book.first_generation + steps
