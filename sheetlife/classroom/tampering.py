"""Where a returned book is no longer what was handed out: its start, its rule, or its owner."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np

from sheetlife.check import Fault
from sheetlife.classroom.assignment import Assignment, rule_cells, slug
from sheetlife.errors import InputError
from sheetlife.formula.addresses import Cell
from sheetlife.layout import SETTINGS, sheet_name
from sheetlife.life import Board
from sheetlife.lifebook import LifeBook
from sheetlife.lifebook.cells import is_alive
from sheetlife.templates import wording

_HANDED_OUT_NAME = re.compile(r"([0-9]{2,3})(-[^\W\d_]{2}.*)?")


def fault(key: str, lang: str, sheet: str, cell: Cell | None = None, **facts: object) -> Fault:
    """`key` is the fault's kind, with a variant after a slash if the kind has several phrases."""
    message = wording(lang, "marking")["faults"][key].format(cell=cell, **facts)
    place = str(cell) if cell else None
    return Fault(key.partition("/")[0], message, (sheet,), place, place, count=int(bool(cell)))


def start_in(book: LifeBook) -> Board | None:
    """None if it cannot be told, which the checker has then reported."""
    with suppress(InputError):
        return is_alive(book.values(0))
    return None


def start_faults(
    assignment: Assignment, start: Board, book: LifeBook, lang: str
) -> Iterator[Fault]:
    given = assignment.start.board
    for row, col in np.argwhere(start != given)[:1].tolist():
        how = "erased" if not start.any() else "removed" if given[row, col] else "added"
        yield fault(f"start-changed/{how}", lang, sheet_name(0), book.layout.address(row, col))


def rule_faults(assignment: Assignment, book: LifeBook, lang: str) -> Iterator[Fault]:
    rule = assignment.start.universe.rule
    with suppress(InputError):  # a cell that cannot be computed is the checker's to report
        for cell, number in rule_cells(rule).items():
            if (book.value(SETTINGS, cell) or 0) != number:
                yield fault("rule-changed", lang, SETTINGS, cell, rule=rule, number=number)
                return


def is_named_for_another(file: str, assignment: Assignment) -> bool:
    """Whether a file has the kind of name that we give, with another variant's number."""
    match = _HANDED_OUT_NAME.fullmatch(Path(file).stem)
    if match is None or int(match[1]) == assignment.variant:
        return False
    # With the owner's whole name and more, as in `10-grade-Ann-Lee`, the number is no variant.
    owner = _words(slug(assignment.pupil))
    return not (owner and owner < _words(match[2] or ""))


def is_named_for_owner(file: str, assignment: Assignment) -> bool:
    """Pupils and school systems rename files, or put each in a folder of the pupil's name."""
    words = _words(slug(assignment.pupil))
    signs = {f"{assignment.variant:02}", *(word for word in words if len(word) > 1)}
    path = Path(file)
    return bool(signs & _words(f"{path.parent.name} {path.stem}"))


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", text.casefold()))
