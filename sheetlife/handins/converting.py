"""Has an installed LibreOffice save as .xlsx the workbooks that sheetlife cannot read itself."""

import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from sheetlife.errors import InputError
from sheetlife.handins.pile import HandIn

_OFFICE_97 = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_BEGINNINGS = {".xls": _OFFICE_97, ".xlsb": b"PK", ".fods": b"<?xml"}
"""LibreOffice would take any other file of such a name for text, and make a workbook of that."""

_SECONDS, _SECONDS_A_BOOK = 60, 10


def converted(workbooks: Sequence[HandIn], new_folder: Callable[[], Path]) -> list[HandIn]:
    """What is not converted stays as it is, and the reader then says how to save it as .xlsx."""
    old = [each for each in workbooks if is_convertible(each)]
    saved = saved_as_xlsx(old, new_folder()) if old else {}
    return [replace(each, converted=saved.get(each)) for each in workbooks]


def is_convertible(workbook: HandIn) -> bool:
    """Whether it is in a format that LibreOffice must convert, as its suffix says it is."""
    beginning = _BEGINNINGS.get(Path(workbook.file).suffix.lower())
    if beginning and not workbook.refusal:
        with suppress(OSError), workbook.stored_at.open("rb") as file:
            return file.read(len(beginning)) == beginning
    return False


def saved_as_xlsx(old: list[HandIn], folder: Path) -> dict[HandIn, Path]:
    """All in one run, since starting takes longest. A book that ends it costs only itself."""
    from sheetlife import libreoffice

    if libreoffice.find_program() is None:
        return {}
    # Under numbers, as two pupils' files may have one name, and a name may read as an option.
    copies = {it: folder / f"{n}{Path(it.file).suffix.lower()}" for n, it in enumerate(old)}
    for each, copy in copies.items():
        shutil.copyfile(each.stored_at, copy)
    books = list(copies.values())
    while books:
        with suppress(InputError):
            libreoffice.recompute(books, "xlsx", folder, _SECONDS + _SECONDS_A_BOOK * len(books))
        books = [book for book in books if not book.with_suffix(".xlsx").exists()][1:]
    saved = {each: copy.with_suffix(".xlsx") for each, copy in copies.items()}
    return {each: path for each, path in saved.items() if path.exists()}
