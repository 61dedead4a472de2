"""Turns faults into what a pupil is told: the slip, its cells, and the step to reread."""

from collections.abc import Iterator, Sequence

import numpy as np

from sheetlife.check import Fault, Report
from sheetlife.classroom.assignment import Assignment
from sheetlife.classroom.marking.assessing.assessment import Diagnosis
from sheetlife.classroom.marking.assessing.scoring import is_assigned
from sheetlife.classroom.marking.phrases import translations

_STEP_OF_PART = {
    "sheets": "sheets",
    "start": "sheets",
    "names": "names",
    "settings": "names",
    "border": "border",
    "corners": "border",
    "formulas": "formula",
}
_LONGEST_TEXT = 400
_LARGEST_PICTURE = 20_000
_MOST_PLACES = 4


def diagnoses_of(report: Report, assignment: Assignment) -> Iterator[Diagnosis]:
    """One for each kind of fault, in the report's order, so that causes come first."""
    kinds: dict[str, list[Fault]] = {}
    for fault in report.faults:
        if is_assigned(fault, assignment):
            kinds.setdefault(_kind(fault), []).append(fault)
    for kind, (first, *others) in kinds.items():
        places = list(dict.fromkeys([first.place, *(_place_beside(first, it) for it in others)]))
        place = ", ".join(places[:_MOST_PLACES]) + ", …" * (len(places) > _MOST_PLACES)
        text = {lang: _cut_short(words) for lang, words in translations(first.message).items()}
        drawn = [first, *(fault for fault in others if fault.sheet == first.sheet)]
        yield Diagnosis(kind, place, text, _step(first), _picture(drawn, report))


def _kind(fault: Fault) -> str:
    """The class's mistakes are counted by it, so it parts what a teacher would explain apart."""
    if fault.kind == "border-missing" and fault.part == "corners":
        return "corners-missing"
    if fault.kind == "sheet-missing" and min(fault.generations, default=0) > 1:
        return "later-sheets-missing"
    return fault.kind


def _place_beside(first: Fault, other: Fault) -> str:
    return other.cell if other.cell and other.sheet == first.sheet else other.place


def _cut_short(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"


def _step(fault: Fault) -> str | None:
    first = min(fault.generations, default=0)
    if first and (fault.part == "sheets" or fault.kind == "wrong-generation"):
        return "formula" if first == 1 else "copies"
    return _STEP_OF_PART.get(fault.part or "")


def _picture(faults: Sequence[Fault], report: Report) -> tuple[str, ...]:
    positions = [at for fault in faults for at in fault.positions]
    if report.universe is None or not positions:
        return ()
    rows, cols = report.universe.shape
    if rows * cols > _LARGEST_PICTURE:
        return ()
    picture = np.pad(np.full((rows, cols), "."), 1, constant_values="-")
    if faults[0].part == "start" and report.start is not None:
        picture[1:-1, 1:-1][report.start] = "*"
    for row, col in positions:
        picture[row + 1, col + 1] = "X"
    return tuple("".join(row) for row in picture.tolist())
