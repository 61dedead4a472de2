"""Opens a stored lesson: from its folder, from a zip of that, or from its uploaded files.

A lesson's *home* is the folder that holds its record: `teacher`, or an `earlier-N` within that.
"""

import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from sheetlife.classroom.assignment import (
    AlteredRecordError,
    Assignment,
    label_of,
    parse_entries,
    read_entries,
)
from sheetlife.classroom.lesson import Lesson, parse_record, variants_among
from sheetlife.classroom.paths import PUPILS, RECORD, SOLUTIONS, TEACHER, numbered_books
from sheetlife.classroom.turns import wait_until_whole
from sheetlife.errors import InputError
from sheetlife.files import PathLike, cause_of, guard, read_bytes
from sheetlife.handins import collect
from sheetlife.lifebook.settings import read_record
from sheetlife.messages import message
from sheetlife.templates import LANGUAGES
from sheetlife.workbook.read import read_workbook

Source: TypeAlias = PathLike | Mapping[str, PathLike]
"""A folder or a zip; or files that are stored under other names, by their own."""

_LONGEST_RECORD = 20_000_000

_PLACES = {
    r"(.*/)?((?:teacher|pupils)/[^:]+)": Path(),
    r"(.*/)?(lesson\.json|solved/[^/:]+)": TEACHER,  # the teacher's half, without its folder
}
"""How a name parts into the lesson's folder and a path, and where in a lesson that path begins."""


def read_lesson(source: Source) -> Lesson:
    """The lesson in a folder that `write_handout` filled, or in a zip of that."""
    with home_of(source) as home:
        return required_lesson(home, source)


def unpack_lesson(source: Source, folder: PathLike) -> None:
    """Copy the workbooks, pages and record of a zipped or uploaded lesson into an empty folder."""
    with collect(source, also=(".json", ".pdf")) as pile:
        lessons: dict[str, dict[Path, Path]] = {}
        for file in pile.workbooks:
            if file.refusal and len(pile.workbooks) == 1:
                raise file.refusal
            if (place := _place_of(file.name)) and not file.refusal:
                lessons.setdefault(place[0], {})[place[1]] = file.stored_at
        found = [it for it in lessons.values() if RECORD in it] or list(lessons.values())
        if len(found) != 1:
            key = "marking.several_lessons" if found else "marking.no_lesson"
            raise InputError(message(key, path=_called(source)))
        for place_in_lesson, path in found[0].items():
            guard.make_folder((folder / place_in_lesson).parent)
            try:
                shutil.copy2(path, folder / place_in_lesson)
            except OSError as error:
                cause = cause_of(error)
                raise InputError(message("files.failed", path=path, cause=cause)) from None


def is_packed(source: Source) -> bool:
    """Whether the lesson has no folder of its own on this disk."""
    return isinstance(source, Mapping) or Path(source).is_file()


@contextmanager
def home_of(source: Source) -> Iterator[Path]:
    """Either half of a lesson's folder stands for it. A zip is unpacked until the block ends."""
    if isinstance(source, Mapping) or is_packed(source):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            unpack_lesson(source, scratch)
            yield scratch / TEACHER
        return
    folder = Path(source)
    if not folder.is_dir():
        raise InputError(message("handout.no_folder", folder=source))
    home = folder / TEACHER
    if not home.is_dir():
        if folder.resolve().name == PUPILS.name:
            home = folder.resolve().parent / TEACHER
        elif (folder / RECORD.name).exists() or (folder / SOLUTIONS.name).is_dir():
            home = folder
    wait_until_whole(home)
    yield home


def required_lesson(home: Path, source: Source) -> Lesson:
    """The lesson that `home_of(source)` holds, or a refusal that names `source`."""
    if is_packed(source):
        lesson = lesson_at(home, called=f"{_called(source)}: {RECORD.as_posix()}")
        complaint = message("marking.no_lesson", path=_called(source))
    else:
        lesson, complaint = lesson_at(home), message("handout.no_lesson", folder=source)
    if lesson is None:
        raise InputError(complaint)
    return lesson


def lesson_at(home: Path, seed: int | None = None, called: str | None = None) -> Lesson | None:
    """None if there is none. A lesson whose record is lost can be had back with its `seed`."""
    record = home / RECORD.name
    books = [*numbered_books(home / SOLUTIONS.name), *numbered_books(home.parent / PUPILS)]
    if record.exists():
        lesson = parse_record(read_bytes(record, limit=_LONGEST_RECORD), called or str(record))
    elif not (found := _from_books(books)):
        return None
    elif seed is not None and label_of(seed) == found.label:
        lesson = replace(found, seed=seed)
    elif found.seed is None or found.answers_in_book:
        raise InputError(message("handout.missing_record", path=called or record))
    else:
        lesson = found
    is_ods = books and all(book.suffix == ".ods" for book in books)  # earlier releases do not say
    return replace(lesson, book_format="ods") if is_ods else lesson


def _from_books(books: list[Path]) -> Lesson | None:
    """Release 1.0.0 wrote no record, so its class is gathered from the records in the books."""
    found: dict[int, Assignment] = {}
    lang, seed = "en", None
    for path in books:
        if any(path.stem == known.file_stem for known in found.values()):
            continue
        with suppress(AlteredRecordError, InputError):
            book = read_workbook(path)
            if (entries := read_entries(book)) and (record := read_record(book)):
                assignment = replace(parse_entries(*entries), is_solution=False)
                if all(it.lesson == assignment.lesson for it in found.values()):
                    found.setdefault(assignment.number, assignment)
                    lang = record.language if record.language in LANGUAGES else lang
                    seed = entries[0].seed if seed is None else seed
    if not found:
        return None
    assignments = tuple(found[number] for number in sorted(found))
    answered, is_old = assignments[0].answered, seed is not None
    return Lesson(
        assignments,
        seed,
        exercises=answered or None,
        variants=variants_among(assignments),
        lang=lang,
        is_itemised=bool(answered) or not is_old,
        exercises_track="standard" if is_old else assignments[0].track,
    )


def _place_of(name: str) -> tuple[str, Path] | None:
    """The lesson's folder that a file is in, and its path within that."""
    for pattern, start in _PLACES.items():
        if (match := re.fullmatch(pattern, name)) and ".zip/" not in match[2].lower():
            return match[1] or "", start / match[2]
    return None


def _called(source: Source) -> str:
    return next(iter(source), "").partition("/")[0] if isinstance(source, Mapping) else str(source)
