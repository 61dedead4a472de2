"""Writes a colony in the format that a file's suffix names."""

from pathlib import Path

from sheetlife.errors import InputError
from sheetlife.feedback import Progress, no_progress
from sheetlife.files import PathLike, atomic_write, require_writable
from sheetlife.life import Colony
from sheetlife.patterns.complaints import blaming
from sheetlife.patterns.formats import drawing, rle, table

_WORKBOOKS = (".xlsx", ".ods")
_TEXTS = {
    ".rle": rle.write,
    ".cells": drawing.write_cells,
    ".csv": table.write,
    ".txt": drawing.write_text,
}
SUFFIXES = (*_WORKBOOKS, *_TEXTS, ".png", ".gif")

_GENERATIONS = 10


def require_savable(path: PathLike, force: bool = False) -> None:
    """Refuse now what `save` would refuse after the work: the suffix, the folder, or a workbook
    that may hold someone's work."""
    if _suffix(path) not in SUFFIXES:
        raise InputError(f"{path}: end the name with one of {', '.join(SUFFIXES)}")
    require_writable(path)
    if _suffix(path) in _WORKBOOKS:
        from sheetlife.build import require_replaceable

        require_replaceable(path, force)


def save(
    path: PathLike,
    colony: Colony,
    *,
    generations: int | None = None,
    lang: str = "en",
    force: bool = False,
    progress: Progress = no_progress,
) -> None:
    """A workbook or a GIF goes on from the colony for `generations`, 10 unless told."""
    require_savable(path, force)
    suffix, steps = _suffix(path), _GENERATIONS if generations is None else generations
    _require_forward(steps)
    if suffix in _WORKBOOKS:
        from sheetlife.build import build_workbook

        build_workbook(path, colony, generations=steps, lang=lang, force=force, progress=progress)
        return
    with atomic_write(path) as file, blaming(str(path)):
        if suffix in _TEXTS:
            file.write(_TEXTS[suffix](colony))
        elif suffix == ".png":
            from sheetlife.patterns.pictures.still import write_png

            write_png(file, colony)
        else:
            from sheetlife.patterns.pictures.animation import write_gif

            write_gif(file, colony, steps, progress)


def save_strip(path: PathLike, colony: Colony, generations: int, *, lang: str = "en") -> None:
    """A PNG of generations 0 to `generations` side by side, cropped to where anything happens."""
    from sheetlife.patterns.pictures.strip import write_strip

    if _suffix(path) != ".png":
        raise InputError(f"{path}: a strip of generations is a picture: end the name with .png")
    _require_forward(generations)
    with atomic_write(path) as file, blaming(str(path)):
        write_strip(file, colony, generations, lang)


def _suffix(path: PathLike) -> str:
    return Path(path).suffix.lower()


def _require_forward(generations: int) -> None:
    if generations < 0:
        raise InputError(f"the number of generations is 0 or more, not {generations}")
