"""The task sheet follows a pupil who works in LibreOffice, and agrees with marking at each step.

Nothing here asks for a recalculation after the book is open: the ticks are read as they showed.
"""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pytest

from sheetlife import libreoffice, recompute
from sheetlife.classroom import mark_lesson, write_handout
from sheetlife.classroom.making.books.exercise_book import exercise_book
from sheetlife.classroom.making.books.task_sheet import (
    FIRST_STEP_ROW,
    HINT_COL,
    TICK_COL,
    WARNING_ROW,
    ticks_of,
)
from sheetlife.classroom.rubric import TASK_LEVELS
from sheetlife.formula.syntax.tree import Call, Constant, walk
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
    """A class that has one variant. At each moment, the next pupil of it saves the book."""

    def __init__(self, folder, name, moments):
        self.folder, suffix = folder / name, name.partition(".")[2]
        self.moments, wishes = moments, LESSONS[name] | {"exercises": [], "variants": 1}
        self.ticks = ticks_of(lesson(**wishes).pupils[0].assignment)
        pupils = [f"Pupil {chr(65 + number) * 3}" for number in range(len(moments))]
        self.books = write_handout(
            self.folder, pupils=pupils, seed=1, book_format=suffix, **wishes
        ).books
        (self.folder / "work").mkdir()

    def macros(self):
        for book, lines in zip(self.books, self.moments.values(), strict=True):
            yield [opening(book), *lines, saving_copy(self.folder / "work" / book.name)]

    def seen(self):
        results = mark_lesson(self.folder, self.folder / "work").pupils
        for moment, book, result in zip(self.moments, self.books, results, strict=True):
            cells = stored_values(self.folder / "work" / book.name)["task"]
            rows = dict(enumerate(self.ticks, FIRST_STEP_ROW))
            yield (
                moment,
                Moment(
                    {tick for row, tick in rows.items() if cells.get((row, TICK_COL)) == "✓"},
                    " ".join(cells.get((row, HINT_COL), "") for row in rows),
                    cells.get((WARNING_ROW, TICK_COL), ""),
                    earned(result.scores),
                ),
            )


def earned(scores):
    ticks = {
        task for task in ("names", "border") if task in scores and scores[task].standing == "done"
    }
    if formulas := scores.get("formulas"):
        ticks |= {"first"} if formulas.points >= TASK_LEVELS["formulas"]["first"] else set()
        ticks |= {"rest"} if formulas.standing == "done" else set()
    return ticks


def moments_of(name):
    """All that has been done by each step. The first lesson also goes astray."""
    guide = steps(lesson(**LESSONS[name]))
    moments, so_far = {"opened": []}, []
    for step, lines in guide.items():
        moments[step] = so_far = [*so_far, *lines]
    if name == "life.xlsx":
        moments |= {slip: [*so_far, *lines] for slip, (lines, *_) in SLIPS.items()}
        moments |= {change: [line] for change, (line, _) in CHANGES.items()}
        skipped = ("sides", "corners")
        moments["no-border"] = [it for step in guide if step not in skipped for it in guide[step]]
    return moments


@pytest.fixture(scope="module")
def watched(soffice, tmp_path_factory):
    folder = tmp_path_factory.mktemp("ticks")
    sittings = {name: Sitting(folder, name, moments_of(name)) for name in LESSONS}
    run_macro(
        soffice, folder / "profile", [it for each in sittings.values() for it in each.macros()]
    )
    return {name: dict(sitting.seen()) for name, sitting in sittings.items()}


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
