"""The files that are in a lesson's folder already, and what becomes of each."""

from collections.abc import Collection
from itertools import count
from pathlib import Path
from typing import NamedTuple

from sheetlife.classroom import paths
from sheetlife.classroom.assignment import read_entries
from sheetlife.classroom.typesetting import first_pages
from sheetlife.errors import InputError, OutputError
from sheetlife.files import guard, ledger
from sheetlife.files.seal import is_sealed
from sheetlife.messages import message
from sheetlife.workbook.read import read_workbook


class Leftovers(NamedTuple):
    """Paths within the lesson's folder. Any other file is none of our business."""

    worked_in: list[Path]
    """Books of this lesson that stay as they are."""
    discarded: list[Path]
    """What we wrote, and can write again."""
    kept: list[Path]
    """What moves to a folder `earlier-N`: all of another lesson, and what `force` replaces."""
    strangers: list[Path]
    """Pages that we cannot tell we wrote. They are discarded once a copy stands beside them."""


def survey(
    folder: Path,
    files: Collection[Path],
    handed_out: Collection[Path],
    seed: int | None,
    force: bool,
) -> Leftovers:
    """Before `files` are written. `handed_out` are those that this lesson has written before."""
    found, is_new = Leftovers([], [], [], []), not handed_out
    for file in (file for file in files if (folder / file).exists()):
        path = folder / file
        is_ours = is_sealed(path) or ledger.is_remembered(path) or file == paths.RECORD
        if file.suffix in (".xlsx", ".ods") and not (is_ours or force):
            if file not in handed_out:
                raise OutputError(message("handout.worked_in", path=path))
            found.worked_in.append(file)
            continue
        guard.require_writable(path, force)
        if is_ours:
            (found.kept if is_new else found.discarded).append(file)
        elif force or (file == paths.WORKSHEETS and str(seed) in first_pages(path)[0].split()):
            found.kept.append(file)  # pages of 1.1.0 show the seed, so they leave `pupils`
        else:
            found.strangers.append(file)
    for half in paths.PUPILS, paths.SOLUTIONS:
        others = (it for it in paths.numbered_books(folder / half) if half / it.name not in files)
        stale = [half / book.name for book in others if _is_untouched_book(book)]
        (found.kept if is_new else found.discarded).extend(stale)
    if is_new:  # the marks of the lesson before go with its key
        marks = *(folder / paths.TEACHER).glob(f"{paths.GRADEBOOK.stem}.*"), folder / paths.FEEDBACK
        found.kept.extend(paths.TEACHER / path.name for path in marks if path.exists())
    return found


def free_archive(folder: Path) -> Path:
    """The first `teacher/earlier-N` that is not there yet."""
    archives = (folder / paths.TEACHER / f"{paths.EARLIER}{number}" for number in count(1))
    return next(archive for archive in archives if not archive.exists())


def archived(file: Path) -> Path:
    """Where in an archive a file goes. The archive is then a home for the lesson that it holds."""
    half, *rest = file.parts
    return Path(*rest) if half == paths.TEACHER.name else Path("handed-out", *rest)


def _is_untouched_book(path: Path) -> bool:
    try:
        return is_sealed(path) and read_entries(read_workbook(path)) is not None
    except InputError:
        return False
