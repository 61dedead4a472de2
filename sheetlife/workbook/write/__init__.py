"""Writes the model to disk, in the format that the file's suffix names.

openpyxl and odfpy make each document, but with no cells. The cells are streamed into it here,
which is what gives formulas their stored values, and keeps writing fast and memory low.
"""

import os
from importlib import import_module
from itertools import count
from pathlib import Path

from sheetlife.errors import InputError, OutputError
from sheetlife.feedback import Progress, no_progress
from sheetlife.files import PathLike, atomic_write, require_writable
from sheetlife.workbook.model import Workbook
from sheetlife.workbook.write.package import is_sealed, write_package

SUFFIXES = (".xlsx", ".ods")


def require_replaceable(path: PathLike, force: bool = False) -> None:
    """Refuse a bad suffix or folder and, without `force`, a file that may hold someone's work."""
    target = Path(path)
    if target.suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: a workbook's name must end in {' or '.join(SUFFIXES)}")
    require_writable(path)
    if force or not target.exists():
        return
    locks = {f"~${target.name}": "Excel", f".~lock.{target.name}#": "LibreOffice"}
    for lock, program in locks.items():
        if os.path.lexists(target.with_name(lock)):
            raise OutputError(f"{path}: it is open in {program}; close it and try again")
    if not is_sealed(target):
        raise OutputError(
            f"{path}: another program saved this file, so it may hold someone's work; "
            "choose another name, or replace it with --force"
        )


def write_workbook(
    path: PathLike, book: Workbook, *, force: bool = False, progress: Progress = no_progress
) -> None:
    require_replaceable(path, force)
    # By name, so that only the library of this format is loaded.
    writer = import_module(__name__ + Path(path).suffix.lower())
    total = sum(band.length for sheet in book.sheets for band in sheet.heights)
    done = count(1)
    with atomic_write(path) as file:
        parts = writer.parts(book, on_row=lambda: progress(min(next(done), total), total))
        write_package(file, parts)
        require_replaceable(path, force)  # it may have been opened or saved meanwhile
