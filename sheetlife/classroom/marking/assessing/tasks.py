"""Puts each of a report's faults down to a task of the assignment."""

from sheetlife.check import Fault, Report

_TASK_OF_PART = {
    "names": "names",
    "border": "border",
    "corners": "border",
    "formulas": "formulas",
}
_TASK_OF_KIND = {"sheet-missing": "formulas", "wrong-result": "formulas"}


def task_of(fault: Fault) -> str | None:
    """None for a fault in what was handed out ready, such as the start."""
    if fault.part == "sheets" and not any(fault.generations):
        return None
    return _TASK_OF_PART.get(fault.part or "") or _TASK_OF_KIND.get(fault.kind)


def faults_of(task: str, report: Report) -> list[Fault]:
    """In the report's order."""
    return [fault for fault in report.faults if task_of(fault) == task]


def is_judged(task: str, report: Report) -> bool:
    """Whether the check got through the task, so that all which has no fault is proved right."""
    if report.layout != "sheetlife" or report.universe is None:
        return False
    return all(task_of(doubt) not in (task, None) for doubt in report.doubts)
