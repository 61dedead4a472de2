"""Users' files: read as people save them, and written whole or not at all."""

import codecs
import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BufferedIOBase, BytesIO
from pathlib import Path
from typing import BinaryIO, TypeAlias

from sheetlife.errors import InputError, LimitError, OutputError

PathLike: TypeAlias = str | os.PathLike[str]

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKED_ENCODINGS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}

_WRITE_FAILURES = {
    errno.ENOSPC: "the disk is full",
    errno.EACCES: "it is open in another program, or you may not write there",
}


def read_bytes(path: PathLike, *, limit: int) -> bytes:
    """A file's content, refused if it is longer than `limit` bytes."""
    if Path(path).is_dir():
        raise InputError(f"{path}: this is a folder, not a file")
    try:
        with Path(path).open("rb") as file:
            _require_short(os.fstat(file.fileno()).st_size, limit, str(path))
            return read_stream(file, str(path), limit=limit)  # a pipe has no size
    except OSError as error:
        raise InputError(f"{path}: {_cause(error)}") from error


def read_stream(stream: BufferedIOBase | BinaryIO, source: str, *, limit: int) -> bytes:
    """In pieces, because asking for `limit` bytes at once would reserve that much memory."""
    data = BytesIO()
    while piece := stream.read(1 << 20):
        data.write(piece)
        _require_short(data.tell(), limit, source)
    return data.getvalue()


def _require_short(size: int, limit: int, source: str) -> None:
    if size > limit:
        raise LimitError(f"{source}: this is longer than the limit of {limit:,} bytes")


def read_text(path: PathLike, *, limit: int) -> str:
    return decode(read_bytes(path, limit=limit), str(path))


def decode(data: bytes, source: str) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1251, with every line ending as a newline."""
    for encoding in _likely_encodings(data):
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if "\0" not in text:
                # DOS editors end a file with Ctrl-Z.
                return text.removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    raise InputError(f"{source}: this is not text in UTF-8, UTF-16 or Windows-1251")


def _likely_encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKED_ENCODINGS.items():
        if data.startswith(mark):
            return [encoding]
    # Unmarked UTF-16 shows in every other byte: 0 in Latin, and 4 in Cyrillic.
    for encoding, high in ("utf-16-le", data[1:4096:2]), ("utf-16-be", data[:4096:2]):
        if 2 * (high.count(0) + high.count(4)) > len(high):
            return [encoding]
    return ["utf-8", "cp1251"]


def require_writable(path: PathLike) -> None:
    """Refuse a destination that cannot work, before time is spent on its content."""
    target = Path(path)
    try:
        if not target.parent.is_dir():
            raise OutputError(f"{path}: there is no folder {target.parent}")
        if target.is_dir():
            raise OutputError(f"{path}: this is a folder, not a file")
        if target.exists() and not target.is_file():
            raise OutputError(f"{path}: this is not an ordinary file")
        if target.exists() and not os.access(target, os.W_OK):
            raise OutputError(f"{path}: the file is read-only")
    except OSError as error:
        raise OutputError(f"{path}: {_cause(error)}") from error


@contextmanager
def atomic_write(path: PathLike) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete."""
    require_writable(path)
    target = Path(os.path.realpath(path))  # write through a link, not over it
    draft = target.with_name(f".sheetlife-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        cause = _WRITE_FAILURES.get(error.errno or 0) or _cause(error)
        raise OutputError(f"{path}: not written: {cause}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
