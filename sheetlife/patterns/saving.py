"""Writes a colony in the format that a file's suffix names."""

from pathlib import Path

from sheetlife.errors import InputError
from sheetlife.files import PathLike, atomic_write, require_writable
from sheetlife.life import Colony
from sheetlife.patterns.formats import rle

_WORKBOOKS = (".xlsx", ".ods")
_WRITERS = {".rle": rle.write, ".txt": lambda colony: f"{colony}\n".encode()}


def require_savable(path: PathLike, force: bool = False) -> None:
    suffix = Path(path).suffix.lower()
    if suffix not in (*_WORKBOOKS, *_WRITERS):
        raise InputError(f"{path}: end the name with one of {', '.join([*_WORKBOOKS, *_WRITERS])}")
    require_writable(path)
    if suffix in _WORKBOOKS:
        from sheetlife.build import require_replaceable

        require_replaceable(path, force)


def save(
    path: PathLike,
    colony: Colony,
    *,
    generations: int | None = None,
    lang: str = "en",
    force: bool = False,
) -> None:
    require_savable(path, force)
    suffix = Path(path).suffix.lower()
    if suffix in _WORKBOOKS:
        from sheetlife.build import build_workbook

        sheets = 10 if generations is None else generations
        build_workbook(path, colony, generations=sheets, lang=lang, force=force)
        return
    with atomic_write(path) as file:
        file.write(_WRITERS[suffix](colony))
