"""Pupils are played by openpyxl, which copies the solution's cells into the exercise book."""

import csv
import json
import shutil
import subprocess
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import openpyxl
import pytest

from sheetlife.check import check_workbook
from sheetlife.classroom import mark_files
from sheetlife.classroom.assignment import Assignment, label_of, read_assignment
from sheetlife.classroom.making.books.exercise_book import exercise_book
from sheetlife.formula.addresses import Cell
from sheetlife.life import Colony, Universe
from sheetlife.workbook.read import read_workbook
from sheetlife.workbook.write import write_workbook
from tests.support.lessons import lesson, write_books

DONE = {"names": "done", "border": "done", "formulas": "done"}


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lesson")
    return write_books(folder, pupils=["Ann Lee", "=Bob"], seed=1, exercises=[])


@cache
def solution(path):
    return openpyxl.load_workbook(path)


@pytest.fixture
def hand_in(handout, tmp_path):
    def hand_in(pupil=0, *, name=None, cells=(), names=True, sheets=4):
        book = openpyxl.load_workbook(handout.books[pupil])
        solved = solution(handout.solutions[pupil])
        book.defined_names.update(solved.defined_names if names else {})
        for source in solved.worksheets[1 : 1 + sheets]:
            sheet = book[source.title] if source.title in book else book.create_sheet(source.title)
            for cell in (cell for row in source.iter_rows() for cell in row):
                sheet[cell.coordinate] = cell.value
        for place, value in dict(cells).items():
            sheet, address = place.split("!")
            book[sheet][address] = value
        path = tmp_path / (name or handout.books[pupil].name)
        book.save(path)
        return path

    return hand_in


def start_cells(path):
    return openpyxl.load_workbook(path)["settings"]["B35"].value.split()


def first_fault(mark):
    found = mark.report.faults[0]
    return found.kind, found.sheet, found.first_cell


@pytest.mark.parametrize("rule", ["Life", "hex", "B36/S23"])
@pytest.mark.parametrize("leave", ["names", "border", "formulas", "names border formulas"])
def test_an_untouched_book_has_just_its_tasks_undone(tmp_path, rule, leave):
    assignment = (
        lesson(rule=rule, leave=leave.split(), exercises=[]).one_of_each_variant[0].assignment
    )
    write_workbook(tmp_path / "01.xlsx", exercise_book(assignment, "en"))
    [mark] = mark_files([tmp_path])
    assert not mark.report.ok
    assert mark.tasks == dict.fromkeys(leave.split(), "unfinished"), str(mark)
    assert all(it.is_unwritten for it in mark.report.faults), str(mark)


def test_a_completed_book_passes(hand_in):
    [mark] = mark_files([hand_in()])
    assert (mark.report.ok, mark.pupil, mark.variant, mark.tasks) == (True, "Ann Lee", 1, DONE)
    assert not mark.notes


def test_the_teacher_s_solution_passes_but_is_noted(handout):
    assert check_workbook(handout.solutions[0]).ok
    mark, _ = mark_files(handout.solutions[0].parent)
    assert mark.report.ok
    assert mark.notes == ("This is the teacher's solved book.",)


@pytest.mark.parametrize(
    ("slip", "standing", "fault"),
    [
        ({"names": False}, {"names": "unfinished"}, ("name-missing", "settings", "B2")),
        ({"sheets": 2}, {"formulas": "unfinished"}, ("sheet-missing", "02i", None)),
        ({"cells": {"00i!A1": "=B2"}}, {"border": "wrong"}, ("wrong-corner", "00i", "A1")),
        ({"cells": {"02i!F6": 1}}, {"formulas": "wrong"}, ("constant-over-formula", "02i", "F6")),
        ({"cells": {"settings!B4": 4}}, {}, ("rule-changed", "settings", "B4")),
        ({"cells": {"00i!E12": 1}}, {}, ("start-changed", "00i", "E12")),
    ],
)
def test_a_slip_is_put_down_to_its_task_and_cell(hand_in, slip, standing, fault):
    [mark] = mark_files([hand_in(**slip)])
    assert (mark.tasks, first_fault(mark)) == (DONE | standing, fault)


def test_no_task_is_called_done_if_the_generations_could_not_be_checked(hand_in):
    [mark] = mark_files([hand_in(cells={"settings!B2": "=FOO(1)", "01i!C3": 1})])
    assert "done" not in mark.tasks.values()


@pytest.mark.parametrize("sheets", [1, 2])
def test_the_sheets_not_made_yet_are_one_fault(hand_in, sheets):
    [mark] = mark_files([hand_in(sheets=sheets)])
    assert [fault.sheets for fault in mark.report.faults] == [("01i", "02i", "03i")[sheets - 1 :]]


def test_a_misnamed_sheet_is_not_also_missing(hand_in):
    book = openpyxl.load_workbook(path := hand_in())
    book["03i"].title = "3i"
    book.save(path)
    [mark] = mark_files([path])
    assert [fault.kind for fault in mark.report.faults] == ["sheet-misnamed"]


def test_a_number_retyped_as_text_is_not_also_called_a_change(hand_in, handout):
    retyped = {f"00i!{start_cells(handout.books[0])[0]}": "1", "settings!B2": "2"}
    [mark] = mark_files([hand_in(cells=retyped)])
    assert [fault.kind for fault in mark.report.faults] == ["setting-not-a-number", "text-one"]


@pytest.mark.parametrize(
    ("name", "is_own"), [("10-grade-Lee-Ann", True), ("12-March", True), ("10-Ann-Lee", False)]
)
def test_a_number_before_the_owner_s_name_may_be_a_class_or_a_namesake_s(hand_in, name, is_own):
    [mark] = mark_files([hand_in(name=f"{name}.xlsx")])
    assert mark.report.ok == is_own


def test_an_erased_start_shows(hand_in, handout):
    erased = {f"00i!{cell}": None for cell in start_cells(handout.books[0])}
    [mark] = mark_files([hand_in(cells=erased)])
    assert "The start was erased" in mark.report.faults[0].message


@pytest.mark.parametrize(
    "edit", [{"B29": "Cy"}, {"B32": "names"}, {"B23": "dead"}, {"B37": None}, {"B21": 13}]
)
def test_an_edited_record_shows(hand_in, edit):
    [mark] = mark_files([hand_in(cells={f"settings!{cell}": it for cell, it in edit.items()})])
    assert first_fault(mark)[0] == "record-altered"


def test_a_book_whose_record_was_erased_stands_out(hand_in):
    erased = {f"settings!{col}{row}": None for col in "AB" for row in range(28, 38)}
    _, mark = mark_files([hand_in(0), hand_in(1, cells=erased)])
    assert mark.pupil is None
    assert "records no assignment" in mark.notes[0]


def test_rows_inserted_above_the_record_do_no_harm(hand_in):
    path = hand_in()
    book = openpyxl.load_workbook(path)
    book["settings"].merged_cells.ranges.clear()
    book["settings"].insert_rows(12, 20)
    book.save(path)
    [mark] = mark_files([path])
    assert (mark.report.ok, mark.pupil) == (True, "Ann Lee")


def test_a_classmate_s_book_under_one_s_own_file_name_shows_even_alone(hand_in):
    [mark] = mark_files([hand_in(0, name="02-Bob-Ray.xlsx")])
    assert first_fault(mark)[0] == "copy"
    assert "Ann Lee, variant 1" in mark.report.faults[0].message


def test_of_two_copies_the_one_in_its_owner_s_name_passes(hand_in):
    own, copy = mark_files([hand_in(name="lee_final.xlsx"), hand_in(name="02-Bob-Ray.xlsx")])
    assert own.report.ok
    assert own.notes == ("The same book was also handed in as 02-Bob-Ray.xlsx.",)
    assert first_fault(copy)[0] == "copy"


def test_a_start_pasted_from_a_classmate_is_traced(hand_in, handout):
    ann, bob = ([f"00i!{cell}" for cell in start_cells(path)] for path in handout.books)
    pasted = dict.fromkeys(bob) | dict.fromkeys(ann, 1)
    _, mark = mark_files([hand_in(0), hand_in(1, cells=pasted)])
    assert first_fault(mark)[0] == "start-changed"
    assert "Ann Lee, variant 1" in mark.notes[0]


def test_the_table_has_a_row_for_each_pupil(cli, hand_in):
    hand_in(0)
    hand_in(1, cells={"01i!C3": None, "01i!D3": None})
    Path("03-Cy.xlsx").write_text("not a workbook")
    assert cli("check", ".", "--csv", "marks.csv").exit_code == 2
    with Path("marks.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    columns = "pupil", "variant", "formulas", "result", "sheet", "cell"
    assert [tuple(row[column] for column in columns) for row in rows] == [
        ("Ann Lee", "1", "done", "correct", "", ""),
        ("'=Bob", "2", "wrong", "faults", "01i", "C3"),
        ("", "", "", "unreadable", "", ""),
    ]
    assert "no formula here" in rows[1]["cause"]


@pytest.mark.parametrize("given", ["term/lesson", "term", "lesson.zip", "term.zip"])
def test_checking_a_lesson_passes_over_the_teacher_s_books(cli, handout, given):
    shutil.copytree(handout.worksheets.parent.parent, "term/lesson")
    openpyxl.Workbook().save("term/lesson/teacher/gradebook.xlsx")
    for folder in Path("term"), Path("term/lesson"):
        shutil.make_archive(folder.name, "zip", folder)
    result = cli("check", given, "--json")
    assert result.exit_code == 1
    assert [(it["pupil"], it["ok"]) for it in json.loads(result.stdout)] == [
        ("Ann Lee", False),
        ("=Bob", False),
    ]


@pytest.mark.parametrize("suffix", [".xlsx", ".ods"])
def test_the_record_keeps_its_form_for_ever(tmp_path, suffix):
    board = Universe(6, 8).empty()
    board[0, 0] = board[2, 3] = True
    assignment = Assignment("007", "42", 7, ("names", "border"), 3, Colony(Universe(6, 8), board))
    write_workbook(tmp_path / f"book{suffix}", exercise_book(assignment, "ru"))
    book = read_workbook(tmp_path / f"book{suffix}")
    stored = book.sheet("settings").stored_at
    assert {stored(Cell(row, 1)): stored(Cell(row, 2)) for row in range(29, 38)} == {
        "pupil": "007",
        "lesson": "42",
        "variant": 7,
        "tasks": "names border",
        "rule": "B3/S23",
        "generations": 3,
        "start": "B2 E4",
        "copy": "exercise",
        "checksum": "sha256:af1a8206fed320ef",
    }
    assert read_assignment(book) == replace(assignment, lesson=label_of(42))


def test_a_task_that_is_begun_is_shown_as_partly_done(hand_in):
    [mark] = mark_files(hand_in(sheets=2, names=False))
    assert "names: not done, border: done, formulas: partly" in str(mark)


def test_checking_a_lone_workbook_loads_nothing_that_only_a_class_needs():
    book = Path(__file__).parents[2] / "stored" / "1-classic.xlsx"
    script = "import sys, sheetlife; sheetlife.mark_files(sys.argv[1]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script, book], text=True).split()
    assert "sheetlife.handins" in loaded
    needless = {"workers", "libreoffice", "handins.zips", "classroom.exercises", "build"}
    assert not {f"sheetlife.{name}" for name in needless}.intersection(loaded)
