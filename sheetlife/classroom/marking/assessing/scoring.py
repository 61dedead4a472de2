"""Which level of the rubric each task of a workbook has reached, and what is deducted."""

from collections.abc import Iterable
from contextlib import suppress

from sheetlife.check import Fault, Report, Step
from sheetlife.classroom.assignment import Assignment
from sheetlife.classroom.marking.assessing.tasks import faults_of, is_judged
from sheetlife.errors import InputError
from sheetlife.formula.book import Fill
from sheetlife.layout import BOUND_CELLS
from sheetlife.lifebook import LifeBook

UNCHECKED = "human"
"""The rubric's level for what only the teacher can judge."""

_PLAYS_ALL_THE_SAME = ("names-ignored", "excel-only", "calc-only")
"""Faults to the checker. But the pupil saw the book play Life, so to the rubric they are little."""

_FEW = 0.1
"""The share of a sheet's cells that may be spoilt, and still be a slip."""


def task_levels(assignment: Assignment, report: Report, book: LifeBook | None) -> dict[str, str]:
    """`report` has been held to the assignment."""
    levels = dict.fromkeys(assignment.tasks, UNCHECKED)
    for task in assignment.tasks:
        if book and is_judged(task, report):
            faults = _costly(faults_of(task, report), assignment)
            if task == "names":
                levels[task] = _names_level(faults, assignment)
            elif task == "border":
                levels[task] = _border_level(faults, book)
            else:
                levels[task] = _formulas_level(faults, assignment, report, book)
    return levels


def deductions(assignment: Assignment, report: Report, levels: dict[str, str]) -> tuple[str, ...]:
    """The keys of the rubric's deductions that apply."""
    faults = [fault for fault in report.faults if is_assigned(fault, assignment)]
    if levels.get("names", "done") != "done":  # it has been paid for
        faults = [fault for fault in faults if fault.kind not in ("names-ignored", "name-other")]
    applies = {
        "convention": any(map(is_little, faults)),
        "changed": any(it.part in ("start", "settings") and not is_little(it) for it in faults),
    }
    return tuple(key for key, does in applies.items() if does)


def is_little(fault: Fault) -> bool:
    """Whether the book plays Life in spite of it."""
    return fault.is_convention or fault.kind in _PLAYS_ALL_THE_SAME


def is_assigned(fault: Fault, assignment: Assignment) -> bool:
    """Sheets past the last one that was asked for cost nothing."""
    return min(fault.generations, default=0) <= assignment.generations


def misplaced_formulas(assignment: Assignment, book: LifeBook) -> Fill | None:
    """A board's worth of them, beside the start or on a sheet that is no generation.

    On the gentle track, such a sheet is only the count of neighbours.
    """
    rows, cols = book.layout.universe.shape
    others = [name for name in book.workbook.sheet_names if name not in book.sheets.values()]
    area, start = book.layout.area, [book.sheets[0]] if 0 in book.sheets else []
    for name in start if assignment.track == "gentle" else start + others:
        with suppress(InputError):  # a damaged sheet of the pupil's own spoils no other
            for fill in book.workbook.sheet(name).fills.values():
                is_the_start = name in start and fill.first == area.first
                if 2 * len(fill.rows) >= rows * cols and not is_the_start:
                    return fill
    return None


def _costly(faults: Iterable[Fault], assignment: Assignment) -> list[Fault]:
    return [it for it in faults if is_assigned(it, assignment) and not is_little(it)]


def _names_level(faults: list[Fault], assignment: Assignment) -> str:
    wanted = len(BOUND_CELLS) if assignment.start.universe.rule.bounds else 1
    return "done" if not faults else "some" if len(faults) < wanted else "none"


def _border_level(faults: list[Fault], book: LifeBook) -> str:
    if all(fault.part == "corners" for fault in faults):
        return "corners" if faults else "done"
    rows, cols = book.layout.universe.shape
    sides = [
        *({(row, col) for col in range(cols)} for row in (-1, rows)),
        *({(row, col) for row in range(rows)} for col in (-1, cols)),
    ]
    wrong = {at for fault in faults if 0 in fault.generations for at in fault.positions}
    return "some" if any(side.isdisjoint(wrong) for side in sides) else "none"


def _formulas_level(
    faults: list[Fault], assignment: Assignment, report: Report, book: LifeBook
) -> str:
    steps = {step.generation: step for step in report.steps}
    little = [fault for fault in faults_of("formulas", report) if fault.kind in _PLAYS_ALL_THE_SAME]
    states = [
        _state(steps[number], faults, little) if number in steps else "missing"
        for number in range(1, assignment.generations + 1)
    ]
    if set(states) <= {"right", "slip"}:
        return "slip" if "slip" in states else "done"
    if states[0] == "right":
        return "first"
    if _has_formulas(book):
        return "attempt"
    return UNCHECKED if misplaced_formulas(assignment, book) else "none"


def _state(step: Step, faults: list[Fault], little: list[Fault]) -> str:
    def its(faults: list[Fault]) -> list[Fault]:
        return [fault for fault in faults if step.generation in fault.generations]

    right = min(step.cells, step.right_cells + sum(fault.count for fault in its(little)))
    if right == step.cells and not its(faults):
        return "right"
    unfilled = sum(fault.count for fault in its(faults) if fault.kind == "fill-stopped-short")
    return "slip" if right and step.cells - right - unfilled <= _FEW * step.cells else "wrong"


def _has_formulas(book: LifeBook) -> bool:
    """Within the border of the first generation."""
    if 1 not in book.sheets:
        return False
    sheet = book.workbook.sheet(book.sheets[1])
    return bool(sheet.fill_numbers[sheet.window(book.layout.area)].any())
