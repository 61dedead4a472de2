"""Reads users' files within a limit, and remembers which ones a command has read."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from io import BufferedIOBase, BytesIO
from pathlib import Path
from typing import BinaryIO, TypeAlias

from sheetlife.errors import InputError, LimitError
from sheetlife.messages import message

PathLike: TypeAlias = str | os.PathLike[str]

_inputs: ContextVar[set[Path]] = ContextVar("inputs")


@contextmanager
def noting_inputs() -> Iterator[None]:
    """The span of one command. What it reads is its input, which `guard` will not let it lose."""
    token = _inputs.set(set())
    try:
        yield
    finally:
        _inputs.reset(token)


def note_input(path: PathLike) -> None:
    """For a reader that opens a file itself, and not through `read_bytes`."""
    _inputs.get(set()).add(Path(path).absolute())


def is_input(path: Path) -> bool:
    return any(read.exists() and read.samefile(path) for read in _inputs.get(set()))


def in_any_case(path: Path) -> Path:
    """The path, or if nothing is there, a file beside it whose name differs only in case."""
    if os.path.lexists(path):
        return path
    alike = (file for file in path.parent.glob("*") if file.name.lower() == path.name.lower())
    return min(alike, default=path)


def read_bytes(path: PathLike, *, limit: int) -> bytes:
    """A file's content, refused if it is longer than `limit` bytes."""
    if Path(path).is_dir():
        raise InputError(message("files.is_folder", path=path))
    note_input(path)
    try:
        with Path(path).open("rb") as file:
            _require_short(os.fstat(file.fileno()).st_size, limit, str(path))
            return read_stream(file, str(path), limit=limit)  # a pipe has no size
    except OSError as error:
        raise InputError(message("files.failed", path=path, cause=cause_of(error))) from error


def read_stream(stream: BufferedIOBase | BinaryIO, source: str, *, limit: int) -> bytes:
    """In pieces, because asking for `limit` bytes at once would reserve that much memory."""
    data = BytesIO()
    while piece := stream.read(1 << 20):
        data.write(piece)
        _require_short(data.tell(), limit, source)
    return data.getvalue()


def _require_short(size: int, limit: int, source: str) -> None:
    if size > limit:
        raise LimitError(message("files.too_long", path=source, limit=limit))


def cause_of(error: OSError) -> str:
    """What went wrong with a file, in our own words where it is common."""
    match error.errno:
        case errno.ENOENT:
            return message("files.missing")
        case errno.EACCES | errno.EPERM:
            return message("files.denied")
        case errno.ENOSPC:
            return message("files.disk_full")
        case errno.ENOTDIR:
            return message("files.not_a_folder")
        case errno.ENAMETOOLONG:
            return message("files.name_too_long")
        case errno.EROFS:
            return message("files.read_only_disk")
    return (error.strerror or str(error)).lower()
