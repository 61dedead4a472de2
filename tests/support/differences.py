"""Our results of random calls beside LibreOffice's."""

import re
import zipfile
from typing import NamedTuple

import pytest

from sheetlife.formula.addresses import Cell
from sheetlife.formula.evaluation import Calculation
from sheetlife.formula.syntax.tree import ErrorValue
from sheetlife.workbook.read import read_workbook
from tests.support.calls import COLUMN, FIRST_ROW

REFUSED = object()
OWN_ERROR = "an error of Calc's own"
_FOR_OWN_ERRORS = ErrorValue.VALUE, ErrorValue.NUM, ErrorValue.REF, ErrorValue.CALC
_BLURRED = "RATE", "IRR", "XIRR", "PPMT"
_SHOWN = re.compile(r' table:formula="[^>]*>(?:<text:p>(Err:)?)?')


class Outcome(NamedTuple):
    call: str
    ours: object
    theirs: object

    @property
    def function(self):
        return self.call.partition("(")[0]

    @property
    def differs(self):
        """Err:502 and its kin have no name in a file, so we give Excel's error for them."""
        _, ours, theirs = self
        if ours is REFUSED or theirs is OWN_ERROR:
            return ours is not REFUSED and ours not in _FOR_OWN_ERRORS
        if isinstance(ours, str):
            ours = re.sub("[\1-\10\13-\37]", "", ours)  # an .ods cannot hold them
        if not isinstance(theirs, float | bool) or not isinstance(ours, float | bool):
            return ours != theirs
        blur = 1e-6 if self.function in _BLURRED else 1e-10
        return float(ours) != pytest.approx(float(theirs), rel=blur, abs=blur / 100)


def outcomes(calls, book, saved):
    """For each call in a book: our result, and the one in the .ods that LibreOffice saved."""
    ours, theirs = Calculation(read_workbook(book)), read_workbook(saved).sheet("data")
    with zipfile.ZipFile(saved) as archive:
        own_errors = _SHOWN.findall(archive.read("content.xml").decode())[-len(calls) :]
    for row, (call, is_own) in enumerate(zip(calls, own_errors, strict=True), FIRST_ROW):
        cell = Cell(row, COLUMN)
        result = REFUSED if ours.failure("data", cell) else ours.cell("data", cell)
        yield Outcome(call, result, OWN_ERROR if is_own else theirs.stored_at(cell))
