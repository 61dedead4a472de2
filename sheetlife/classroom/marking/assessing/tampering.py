"""Holds a checked book to its assignment: the start, the rule, and the sheets to be made."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import cast

import numpy as np

from sheetlife.check import Fault, Report
from sheetlife.classroom.assignment import ENTRY_CELLS, Assignment, rule_cells
from sheetlife.errors import InputError
from sheetlife.formula.addresses import Cell
from sheetlife.layout import SETTINGS, sheet_name
from sheetlife.lifebook import LifeBook
from sheetlife.messages import message

_TEXT_FOR_A_NUMBER = ("text-one", "setting-not-a-number")
"""Such a cell differs from the one handed out, but that is a slip and no change of the task."""


def held_to(assignment: Assignment, report: Report, book: LifeBook | None) -> Report:
    """The report, with what only the assignment can tell."""
    if book is None:
        return report
    changes = [*_rule_faults(assignment, book, report), *_start_faults(assignment, book, report)]
    faults = _with_missing_sheets(report.faults, assignment, book, report.lang)
    return replace(report, faults=(*changes, *faults))


def record_fault(kind: str, lang: str, **details: object) -> Fault:
    """A sign that the book is someone else's."""
    return _fault(kind, lang, SETTINGS, ENTRY_CELLS["pupil"], **details)


def _fault(key: str, lang: str, sheet: str, cell: Cell | None = None, **details: object) -> Fault:
    """`key` is the fault's kind, with a variant after a slash if the kind has several phrases."""
    words, place = (
        message(f"assignment.{key}", lang, cell=cell, **details),
        str(cell) if cell else None,
    )
    return Fault(key.partition("/")[0], words, (sheet,), place, place, count=int(bool(cell)))


def _start_faults(assignment: Assignment, book: LifeBook, report: Report) -> Iterator[Fault]:
    given, start = assignment.start.board, report.start
    if start is None:  # the checker has said why
        return
    if start.shape != given.shape:
        rows, cols = given.shape
        resized = _fault("start-changed/size", report.lang, book.sheets[0], rows=rows, cols=cols)
        yield replace(resized, part="start", generations=(0,))
        return
    mistyped = {at for it in report.faults if it.kind in _TEXT_FOR_A_NUMBER for at in it.positions}
    differing = (cast(tuple[int, int], tuple(at)) for at in np.argwhere(start != given).tolist())
    if changed := tuple(at for at in differing if at not in mistyped):
        how = "erased" if not start.any() else "removed" if given[changed[0]] else "added"
        cell = book.layout.address(*changed[0])
        fault = _fault(f"start-changed/{how}", report.lang, book.sheets[0], cell)
        yield replace(fault, part="start", generations=(0,), positions=changed)


def _rule_faults(assignment: Assignment, book: LifeBook, report: Report) -> Iterator[Fault]:
    rule, sheet = assignment.start.universe.rule, book.settings_sheet
    if sheet is None:
        return
    mistyped = {it.first_cell for it in report.faults if it.kind == "setting-not-a-number"}
    with suppress(InputError):  # a cell that cannot be computed is the checker's to report
        for cell, number in rule_cells(rule).items():
            if (book.value(sheet, cell) or 0) != number and str(cell) not in mistyped:
                fault = _fault("rule-changed", report.lang, sheet, cell, rule=rule, number=number)
                yield replace(fault, part="settings")
                return


def _with_missing_sheets(
    faults: Sequence[Fault], assignment: Assignment, book: LifeBook, lang: str
) -> list[Fault]:
    """Only the assignment tells how many are wanted, so its fault stands for the checker's."""
    wanted = {number: sheet_name(number) for number in range(assignment.generations + 1)}
    made = {*book.sheets, *(number for number, name in wanted.items() if name in book.misnamed)}
    missing = {number: name for number, name in wanted.items() if number not in made}
    if not missing:
        return list(faults)
    names, last = tuple(missing.values()), wanted[assignment.generations]
    others = [it for it in faults if it.kind != "sheet-missing" or set(it.sheets) - set(names)]
    fault = _fault("sheet-missing", lang, names[0], sheets=", ".join(names), last=last)
    return [*others, replace(fault, sheets=names, part="sheets", generations=tuple(missing))]
