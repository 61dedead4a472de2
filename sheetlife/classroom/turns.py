"""Runs take turns at a folder, and a run changes a lesson's files all together or not at all.

New files are first written to a hidden draft folder. A list of the moves that put them in place is
saved there, and is deleted after the last move. Whoever finds such a list undoes its moves.
"""

import json
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeAlias

from filelock import FileLock

from sheetlife.errors import OutputError
from sheetlife.files import cause_of, guard
from sheetlife.messages import message

Move: TypeAlias = tuple[Path, Path]
"""From a file to a place that is free by then."""

DRAFT = ".sheetlife-draft"
"""In the folder at which turns are taken. It is removed when the turn ends."""

_LOCK, _MOVES = ".sheetlife-lock", "moves.json"


@contextmanager
def taking_turn(folder: Path) -> Iterator[None]:
    """Wait for any other run to leave the folder. It is made if need be, and not left empty."""
    made = [each for each in (folder, *folder.parents) if not os.path.lexists(each)]
    guard.make_folder(folder)
    lock = FileLock(folder / _LOCK)
    try:
        with _blaming(folder):
            lock.acquire()
        _tidy(folder)  # after a run that was killed
        try:
            yield
        finally:
            _tidy(folder)
    finally:
        if lock.is_locked:
            with suppress(OSError):  # Windows refuses, and there releasing removes it
                (folder / _LOCK).unlink()
            lock.release()
        with suppress(OSError):
            for each in made:
                each.rmdir()


def wait_until_whole(folder: Path) -> None:
    """For a run that only reads the lesson there."""
    if (folder / DRAFT).exists():
        with taking_turn(folder):
            pass


def move_together(folder: Path, moves: Sequence[Move]) -> None:
    """Within a turn at `folder`. If it fails, the end of the turn puts everything back."""
    listed = [[os.path.relpath(path, folder.parent) for path in move] for move in moves]
    with guard.writing(folder / DRAFT / _MOVES) as file:
        file.write(json.dumps(listed).encode())
    for source, target in moves:
        if os.path.lexists(source):  # a disk that ignores case has one file under two names
            _move(source, target)
    with _blaming(folder):
        (folder / DRAFT / _MOVES).unlink()


def _tidy(folder: Path) -> None:
    """Undo the moves of a change that was not finished, and remove its draft."""
    with suppress(FileNotFoundError):
        listed = json.loads((folder / DRAFT / _MOVES).read_bytes())
        moves = [[folder.parent / path for path in it] for it in listed if all(map(_is_within, it))]
        for source, target in reversed(moves):
            if os.path.lexists(target) and not os.path.lexists(source):
                _move(target, source)
        (folder / DRAFT / _MOVES).unlink()
        for _, target in moves:
            with suppress(OSError):  # only empty folders go
                os.removedirs(target.parent)
    shutil.rmtree(folder / DRAFT, ignore_errors=True)


def _is_within(path: str) -> bool:
    return not Path(path).anchor and ".." not in Path(path).parts


def _move(source: Path, target: Path) -> None:
    guard.make_folder(target.parent)
    with _blaming(target if DRAFT in source.parts else source):
        shutil.move(source, target)


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = message("files.in_use") if isinstance(error, PermissionError) else cause_of(error)
        raise OutputError(message("files.not_written", path=path, cause=cause)) from error
