"""Compares the recomputed values with the file's own, and with LibreOffice's."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from sheetlife.check.findings import Finding
from sheetlife.check.kinds import Cause
from sheetlife.check.regions import Region
from sheetlife.errors import InputError
from sheetlife.files import PathLike
from sheetlife.formula.addresses import Area
from sheetlife.formula.book import Book, Sheet
from sheetlife.formula.dialects import CALC
from sheetlife.formula.evaluation import Calculation
from sheetlife.formula.values import EMPTY, ERROR, Ints, Mask, Values
from sheetlife.lifebook.cells import as_typed
from sheetlife.messages import message
from sheetlife.workbook.read import read_workbook


def stale_values(calculation: Calculation, regions: Iterable[Region]) -> Iterator[Finding]:
    """Only on the first sheet that has any: those after it follow from that one."""
    return _first_difference(calculation, calculation.book, regions, "stale-value")


def unlike_libreoffice(book: Book, path: PathLike, regions: Iterable[Region]) -> Iterator[Finding]:
    from sheetlife import libreoffice

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        # A copy, so that no lock file appears beside the user's, whatever that is called.
        copy = Path(folder, "book.ods" if Path(path).suffix.lower() == ".ods" else "book.xlsx")
        shutil.copyfile(path, copy)
        try:
            (saved,) = libreoffice.recompute([copy], "ods", Path(folder, "saved"))
            theirs = read_workbook(saved)
        except InputError as error:
            cause = str(error).removeprefix(f"{copy}: ")
            raise InputError(message("check.about", source=book.source, cause=cause)) from None
    calculation = Calculation(book, CALC)
    findings = list(_first_difference(calculation, theirs, regions, "libreoffice-differs"))
    if calculation.has_met_random:  # LibreOffice has drawn other numbers
        return _first_difference(Calculation(theirs, CALC), theirs, regions, "libreoffice-differs")
    return iter(findings)


def formula_cells(sheet: Sheet, area: Area) -> tuple[Ints, Ints]:
    window = sheet.window(area)
    down, across = np.nonzero(sheet.fill_numbers[window])
    return sheet.rows[window[0]][down], sheet.cols[window[1]][across]


def _first_difference(
    calculation: Calculation, other: Book, regions: Iterable[Region], key: str
) -> Iterator[Finding]:
    for name, area in regions:
        rows, cols = formula_cells(calculation.book.sheet(name), area)
        sheet = other.sheet(name)
        theirs = sheet.stored_in(rows, cols)
        if not theirs.kind.any():
            continue
        ours, failed = calculation.attempt(name, rows, cols)
        differs = (theirs.kind != EMPTY) & ~failed & ~_agree(ours, theirs)
        if differs.any():
            stored, computed = (as_typed(values[differs].item(0)) for values in (theirs, ours))
            cause = Cause.of(key, theirs=stored, ours=computed)
            yield Finding.around(cause, name, rows[differs], cols[differs])
            return


def _agree(ours: Values, theirs: Values) -> Mask:
    """Programs round differently, store TRUE as 1, and have their own errors for a bad argument."""
    close = np.isclose(ours.number, theirs.number, rtol=1e-9, atol=1e-12)
    same = (ours.kind == theirs.kind) & ((ours.number == theirs.number) | (ours.kind == ERROR))
    agree: Mask = same | (ours.is_numeric & theirs.is_numeric & close)
    return agree
