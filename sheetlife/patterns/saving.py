"""Writes a colony in the format that a file's suffix names."""

import os
from pathlib import Path

from sheetlife.errors import InputError
from sheetlife.feedback import Progress, no_progress
from sheetlife.files import PathLike, guard
from sheetlife.life import Colony, PlaneColony
from sheetlife.life.arguments import require_kind, whole_number, wrong_argument
from sheetlife.messages import message
from sheetlife.patterns.complaints import blaming
from sheetlife.patterns.formats import drawing, rle, table

_WORKBOOKS = (".xlsx", ".ods")
_TEXTS = {".rle": rle.write, ".cells": drawing.write_cells}
_GRIDS = {".csv": table.write, ".txt": drawing.write_text}
"""These hold a board and nothing else."""
SUFFIXES = (*_WORKBOOKS, *_TEXTS, *_GRIDS, ".png", ".gif")

_GENERATIONS = 10


def require_savable(path: PathLike, force: bool = False, endless: bool = False) -> None:
    """Refuse now what `save` would refuse after the work: the suffix, the folder, or a workbook
    that may hold someone's work."""
    if endless and _suffix(path) not in _WORKBOOKS:
        raise InputError(message("patterns.endless_is_a_workbook", path=path))
    if _suffix(path) not in SUFFIXES:
        raise InputError(message("patterns.bad_suffix", path=path, suffixes=", ".join(SUFFIXES)))
    guard.require_writable(path, force=force)


def require_size_savable(
    path: PathLike,
    colony: Colony | PlaneColony,
    generations: int | None = None,
    *,
    endless: bool = False,
    strip: bool = False,
) -> None:
    """Likewise, refuse a size or a number of generations that the format cannot hold."""
    steps = _forward(generations)
    with blaming(str(path)):
        universe = _board_of(colony).universe
        if _suffix(path) in _WORKBOOKS:
            from sheetlife.build import require_buildable

            require_buildable(universe, steps, endless=endless)
        elif _suffix(path) == ".gif":
            from sheetlife.patterns.pictures.animation import require_animation

            require_animation(universe.shape, universe.grid, steps)
        elif strip:
            from sheetlife.patterns.pictures.strip import require_strip

            require_strip(steps)


def save(
    path: PathLike,
    colony: Colony | PlaneColony,
    *,
    generations: int | None = None,
    lang: str = "en",
    force: bool = False,
    endless: bool = False,
    progress: Progress = no_progress,
) -> None:
    """Write the colony in the format that the suffix names.

    A workbook or a GIF goes on from the colony for `generations`, 10 unless told. An `endless`
    workbook plays a generation at each press of F9 instead. A colony from the plane gets a board
    that holds what is shown. A file that sheetlife did not write is kept beside the new one or, if
    it is a workbook, refused. `force` replaces either.
    """
    require_savable(path, force, endless)
    suffix, steps = _suffix(path), _forward(generations)
    require_size_savable(path, colony, steps, endless=endless)
    if suffix in _WORKBOOKS:
        from sheetlife.build import build_workbook
        from sheetlife.fates.staging import in_a_workbook

        if isinstance(colony, PlaneColony):
            colony = in_a_workbook(colony, None if endless else steps)
        build_workbook(
            path,
            colony,
            generations=steps,
            endless=endless,
            lang=lang,
            first_generation=colony.generation,
            force=force,
            progress=progress,
        )
        return
    with guard.writing(path, force=force) as file, blaming(str(path)):
        if suffix in _TEXTS:
            file.write(_TEXTS[suffix](colony))
        elif suffix in _GRIDS:
            file.write(_GRIDS[suffix](_board_of(colony)))
        elif suffix == ".png":
            from sheetlife.patterns.pictures.still import write_png

            write_png(file, colony)
        else:
            from sheetlife.patterns.pictures.animation import write_gif

            write_gif(file, colony, steps, progress)


def save_strip(
    path: PathLike,
    colony: Colony | PlaneColony,
    generations: int,
    *,
    lang: str = "en",
    force: bool = False,
) -> None:
    """A PNG of generations 0 to `generations` side by side, cropped to where anything happens."""
    from sheetlife.patterns.pictures.strip import write_strip

    if _suffix(path) != ".png":
        raise InputError(message("patterns.strip_is_a_picture", path=path))
    generations = _forward(generations)
    require_size_savable(path, colony, generations, strip=True)
    with guard.writing(path, force=force) as file, blaming(str(path)):
        write_strip(file, colony, generations, lang)


def _board_of(colony: Colony | PlaneColony) -> Colony:
    """From the plane, the smallest that holds the cells, which may be past the limit."""
    if isinstance(colony, PlaneColony):
        return colony.on_board()
    require_kind(colony, Colony, "colony")
    return colony


def _suffix(path: PathLike) -> str:
    if not isinstance(path, str | os.PathLike):
        raise wrong_argument(path, "path", message("patterns.a_path"))
    return Path(path).suffix.lower()


def _forward(generations: int | None) -> int:
    if generations is None:
        return _GENERATIONS
    if (count := whole_number(generations, "generations")) < 0:
        raise InputError(message("patterns.negative_generations", generations=count))
    return count
