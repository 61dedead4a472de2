"""The jobs of "Check and mark"."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import sheetlife
from sheetlife import Colony, InputError
from sheetlife.app import boards
from sheetlife.app.boards import Json
from sheetlife.app.forms import Form
from sheetlife.feedback import Progress
from sheetlife.messages import message
from sheetlife.templates import LANGUAGES

if TYPE_CHECKING:  # the server itself never loads the checker
    from sheetlife import Fault, Gradebook, Report, Result


def check(form: Form, folder: Path, progress: Progress) -> Json:
    """One workbook's verdict, with the cells of each fault."""
    upload = form.upload("book")
    marks = sheetlife.mark_files(form.by_name("book"), progress=progress)
    if len(marks) != 1:
        raise InputError(message("app.several_books", name=upload.name, count=len(marks)))
    report = replace(marks[0].report, notes=(*marks[0].notes, *marks[0].report.notes))
    worded = {lang: report.in_language(lang, terminal=False) for lang in LANGUAGES}
    if not report.is_readable:
        return {"error": {lang: each.faults[0].message for lang, each in worded.items()}}
    return {
        "verdict": report.verdict,
        "has_game": report.layout is not None,
        "plays": report.plays,
        "pupil": marks[0].pupil,
        "board": _board(report),
        "words": {lang: _words(each) for lang, each in worded.items()},
    }


def mark(form: Form, folder: Path, progress: Progress) -> Json:
    """A class's gradebook and slips, and the same results for the page, by language."""
    lesson, work = form.by_name("lesson"), form.by_name("work", "gradebook")
    if not lesson:  # the gradebook alone gives the slips again
        lesson, work = work, {}
    book = sheetlife.mark_lesson(lesson, work, out=folder, progress=progress)
    return {lang: _gradebook(book.in_language(lang)) for lang in LANGUAGES}


def _board(report: "Report") -> Json | None:
    universe = report.universe
    if universe is None or universe.rows > boards.MAX_ROWS or universe.cols > boards.MAX_COLS:
        return None
    start = universe.empty() if report.start is None else report.start
    places = (place for fault in (*report.faults, *report.doubts) for place in fault.positions)
    has_border = any(
        not (0 <= row < universe.rows and 0 <= col < universe.cols) for row, col in places
    )
    return {**boards.as_json(Colony(universe, start)), "frame": int(has_border)}


def _words(report: "Report") -> Json:
    faults = [_fault(fault, is_doubt=False) for fault in report.faults]
    doubts = [_fault(doubt, is_doubt=True) for doubt in report.doubts]
    return {"faults": faults + doubts, **_fields(report, "checked found notes")}


def _fault(fault: "Fault", is_doubt: bool) -> Json:
    return {
        **_fields(fault, "sheet cell message positions"),
        "is_on_start": 0 in fault.generations,
        "is_doubt": is_doubt,
    }


def _gradebook(book: "Gradebook") -> Json:
    universes = (pupil.report.universe for pupil in book.pupils if pupil.report)
    return {
        "workbook": book.workbook.name,
        "feedback": book.feedback.name,
        "grid": next((universe.grid.name for universe in universes if universe), "square"),
        "tasks": [_fields(task, "key title out_of on_paper") for task in book.tasks],
        "pupils": list(map(_pupil, book.pupils)),
        "mistakes": [_fields(mistake, "title pupils step") for mistake in book.mistakes],
        "strays": [_fields(stray, "name reason") for stray in book.strays],
    }


def _pupil(pupil: "Result") -> Json:
    return {
        **_fields(pupil, "pupil number variant handed_in status name notes comment"),
        **_fields(pupil, "deducted points out_of grade"),
        "scores": {key: _fields(score, "standing points") for key, score in pupil.scores.items()},
        "remarks": [_fields(remark, "place text step picture") for remark in pupil.remarks],
    }


def _fields(thing: object, names: str) -> Json:
    return {name: getattr(thing, name) for name in names.split()}
