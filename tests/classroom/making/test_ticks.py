"""The task sheet follows a pupil who works in LibreOffice, and agrees with marking at each step.

Nothing here asks for a recalculation after the book is open: the ticks are read as they showed.
"""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pytest

from sheetlife import libreoffice, recompute
from sheetlife.classroom.lesson import Lesson
from sheetlife.classroom.making.books.exercise_book import exercise_book
from sheetlife.classroom.making.books.task_sheet import (
    FIRST_STEP_ROW,
    HINT_COL,
    TICK_COL,
    WARNING_ROW,
    ticks_of,
)
from sheetlife.classroom.marking.assessing.assess import assess
from sheetlife.classroom.rubric import TASK_LEVELS
from sheetlife.formula.syntax.tree import Call, Constant, walk
from sheetlife.handins import HandIn
from sheetlife.workbook.write import write_workbook
from tests.support.effort import IS_EXHAUSTIVE
from tests.support.lessons import lesson
from tests.support.macro_pupil import opening, run_macro, saving_copy, steps, type_in
from tests.support.office import stored_values

EVERY_KIND = {
    "life.xlsx": {},
    "gentle-hex.ods": {"rule": "hex", "track": "gentle"},
    "only-names.xlsx": {"leave": ["names"]},
    "life.ods": {},
    "gentle.xlsx": {"track": "gentle"},
    "hex.xlsx": {"rule": "hex"},
    "table.ods": {"rule": "B36/S23", "edges": "dead", "track": "gentle"},
    "only-border.ods": {"leave": ["border"], "rule": "hex"},
    "ready.xlsx": {"leave": ["formulas"]},
    "small.ods": {"leave": ["names", "border"], "track": "gentle", "rows": 6, "cols": 7},
    "narrow.xlsx": {"rule": "hex", "edges": "dead", "rows": 7, "cols": 6},
}
LESSONS = dict(list(EVERY_KIND.items())[: None if IS_EXHAUSTIVE else 3])
TICK_EARNED_BY = {"names": "names", "corners": "border", "counts": "counts", "01i": "first"}

# Each is done to a finished book: what goes off then, and what the pupil is told.
SLIPS = {
    "short-fill": (['At("03i", "B13:Q13").clearContents(23)'], {"rest"}, "On 03i, some cells"),
    "not-repointed": (['Repoint("03i", "02i", "01i")'], {"rest"}, "03i does not follow from 02i"),
    "centre-counted": (
        type_in("01i", "B2", '=IF(SUM($00i.A1:C3)=3,1,"")', ["B2:Q13"]),
        {"first", "rest"},
        "01i is not the next generation",
    ),
    "no-corner": (['At("03i", "R14").clearContents(23)'], {"border"}, "03i still has empty cells"),
    "near-edge": (type_in("03i", "B1", "=B2", ["B1:Q1"]), {"border"}, "does not show the far edge"),
    "name-astray": (
        ['book.NamedRanges.getByName("VPZ").Content = "$settings.$B$6"'],
        {"names"},
        "VPZ stands for the wrong cells",
    ),
}
CHANGES = {
    "x": ('At("00i", "E9").String = "x"', "Cell E9 on 00i is not a number"),
    "text-one": ('At("00i", "Q13").String = "1"', "Cell Q13 on 00i is not a number"),
    "new-cell": ('At("00i", "E9").Value = 1', "The start on 00i has changed"),
    "new-rule": ('At("settings", "B2").Value = 1', "The rule on settings has changed"),
}


class Moment(NamedTuple):
    ticked: set[str]
    hints: str
    warning: str
    earned: set[str]
    """The ticks that marking's points stand for."""


class Sitting:
    """A pupil works through one book, and saves a copy of it at each moment."""

    def __init__(self, folder, name):
        self.book, self.lesson = folder / name, lesson(exercises=[], **LESSONS[name])
        self.assignment, self.copies = self.lesson.pupils[0].assignment, {}
        write_workbook(self.book, exercise_book(self.assignment, "en"))

    def saving(self, moment):
        self.copies[moment] = self.book.with_name(f"{moment} {self.book.name}")
        return saving_copy(self.copies[moment])

    def trying(self, moment, lines):
        """The lines are undone afterwards."""
        yield 'book.UndoManager.enterUndoContext("try")'
        yield from lines
        yield "book.UndoManager.leaveUndoContext()"
        yield self.saving(moment)
        yield "book.UndoManager.undo()"

    def macro(self):
        """In the first lesson the pupil also goes astray."""
        guide, is_first = steps(self.lesson), self.book.name == "life.xlsx"
        yield from (opening(self.book), self.saving("opened"))
        for change, (line, _) in CHANGES.items() if is_first else ():
            yield from self.trying(change, [line])
        for step, lines in guide.items():
            yield from (*lines, self.saving(step))
        if is_first:
            for slip, (lines, *_) in SLIPS.items():
                yield from self.trying(slip, lines)
            yield from ("book.close(True)", opening(self.book))
            yield from (
                it for step in guide if step not in ("sides", "corners") for it in guide[step]
            )
            yield self.saving("no-border")

    def seen(self, copy):
        cells = stored_values(copy)["task"]
        rows = dict(enumerate(ticks_of(self.assignment), FIRST_STEP_ROW))
        saved = Lesson((self.assignment,))
        return Moment(
            {tick for row, tick in rows.items() if cells.get((row, TICK_COL)) == "✓"},
            " ".join(cells.get((row, HINT_COL), "") for row in rows),
            cells.get((WARNING_ROW, TICK_COL), ""),
            earned(assess(saved, HandIn(str(copy), copy.name)).levels),
        )


def earned(levels):
    ticks = {task for task in ("names", "border") if levels.get(task) == "done"}
    if "formulas" in levels:
        points = TASK_LEVELS["formulas"]
        ticks |= {"first"} if points[levels["formulas"]] >= points["first"] else set()
        ticks |= {"rest"} if levels["formulas"] == "done" else set()
    return ticks


@pytest.fixture(scope="module")
def watched(soffice, tmp_path_factory):
    folder = tmp_path_factory.mktemp("ticks")
    sittings = {name: Sitting(folder, name) for name in LESSONS}
    run_macro(soffice, folder / "profile", [each.macro() for each in sittings.values()])
    return {
        name: {moment: sitting.seen(copy) for moment, copy in sitting.copies.items()}
        for name, sitting in sittings.items()
    }


@pytest.mark.parametrize("name", LESSONS)
def test_each_step_of_the_guide_earns_its_tick_and_no_other(watched, name):
    wanted = set()
    for step in "opened", *steps(lesson(**LESSONS[name])):
        wanted |= {(TICK_EARNED_BY | {"03i": "rest"}).get(step)} - {None}
        assert (watched[name][step].ticked, watched[name][step].warning) == (wanted, ""), step
    assert not watched[name][step].hints.strip()


@pytest.mark.parametrize("name", LESSONS)
def test_the_ticks_agree_with_marking_at_every_moment(watched, name):
    for step, moment in watched[name].items():
        assert moment.ticked - {"counts"} == moment.earned, step


def test_the_hints_say_what_is_left(watched):
    seen = watched["life.xlsx"]
    assert "There is no name VPZ yet" in seen["some names"].hints
    assert "Only the four corners on 00i are left" in seen["sides"].hints
    assert "On 01i, some cells of B2:Q13 have no formula" in seen["copy"].hints
    assert "There is no sheet 03i yet" in seen["02i"].hints


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_takes_its_tick_away_and_gets_a_hint(watched, slip):
    _, lost, hint = SLIPS[slip]
    assert watched["life.xlsx"][slip].ticked == {"names", "border", "first", "rest"} - lost
    assert hint in watched["life.xlsx"][slip].hints


def test_right_formulas_are_ticked_though_the_border_was_skipped(watched):
    assert watched["life.xlsx"]["no-border"].ticked == {"names", "first", "rest"}


@pytest.mark.parametrize("change", CHANGES)
def test_a_changed_start_or_rule_gets_a_warning(watched, change):
    assert CHANGES[change][1] in watched["life.xlsx"][change].warning


def fresh_and_solved(folder, name):
    pupil = lesson(exercises=[], **EVERY_KIND[name]).pupils[0]
    for is_solution in False, True:
        path = folder / f"{name.replace('.', '-')}-{is_solution}{Path(name).suffix}"
        write_workbook(
            path, exercise_book(replace(pupil.assignment, is_solution=is_solution), "en")
        )
        yield path


def test_the_books_store_what_libreoffice_computes(soffice, tmp_path):
    """Protected View shows the stored values."""
    books = [book for name in LESSONS for book in fresh_and_solved(tmp_path, name)]
    recomputed = libreoffice.recompute(books, "xlsx", tmp_path / "recomputed")
    for book, copy in zip(books, recomputed, strict=True):
        assert stored_values(copy) == stored_values(book), book.name


@pytest.mark.parametrize("name", EVERY_KIND)
def test_the_ticks_are_the_same_by_excel_s_rules(tmp_path, name):
    for path in fresh_and_solved(tmp_path, name):
        rows = recompute(path, "task", dialect="excel")
        cells = {(r, c): it for r, row in enumerate(rows, 1) for c, it in enumerate(row, 1)}
        computed = {place: value for place, value in cells.items() if value not in (None, "")}
        assert computed == stored_values(path)["task"]


def test_the_task_sheet_keeps_to_excel_2007_and_gives_no_formula_away():
    assignment = lesson(exercises=[], track="gentle").pupils[0].assignment
    sheet = exercise_book(assignment, "ru").sheets[-1]
    nodes = [node for block in sheet.blocks if block.formula for node in walk(block.formula)]
    old = "ADDRESS AND COLUMN COUNTA IF IFERROR INDIRECT INT ISERROR ISNUMBER ISREF MAX MOD N NOT"
    used = {node.function for node in nodes if isinstance(node, Call)}
    assert used == {*old.split(), "OR", "ROW", "ROWS", "SUM", "SUMPRODUCT", "TRIM"}
    texts = [node.value for node in nodes if isinstance(node, Constant)]
    assert max(len(str(text)) for text in texts) <= 255
    for block in sheet.blocks:  # whatever looks at a board knows nothing of the rule
        spelt = repr(block.formula)
        assert not ("ADDRESS" in spelt and ("NGV" in spelt or "settings" in spelt))
