"""Lessons and gradebooks that 1.0.0 and 1.1.0 stored are marked as before, and take a newcomer."""

import shutil
from pathlib import Path

import openpyxl

from sheetlife import mark_lesson, read_lesson, write_handout
from tests.support.lessons import page_texts, write_books
from tests.support.pupils import Pupil

STORED = Path(__file__).parents[1] / "stored"


def outcomes(marked):
    return [(it.status, it.points, it.out_of, it.grade) for it in marked.pupils]


def test_a_lesson_of_1_0_0_with_its_gradebook_of_1_1_0(tmp_path):
    folder = shutil.copytree(STORED / "1-lesson", tmp_path / "lesson")
    gradebook = openpyxl.load_workbook(STORED / "2-gradebook-of-1-lesson.xlsx")
    gradebook["Оценки"]["K3"] = 18
    gradebook.save(folder / "teacher" / "gradebook.xlsx")
    ann = Pupil(folder / "pupils" / "01-Ann-Lee.xlsx").all().saves(tmp_path / "in" / "a.xlsx")
    handout = write_books(folder, pupils=["Aaron", "Ann Lee", "Bob Ray"])
    Pupil(handout.new_books[0]).names().saves(ann.with_name("b.xlsx"))
    assert outcomes(mark_lesson(folder, ann.parent)) == [
        ("marked", 20, 20, 5),
        ("marked", 33, 40, 4),
        ("marked", 4, 20, 2),
    ]
    assert sorted((folder / "teacher" / "solved").iterdir()) == handout.solutions


def test_the_exercises_of_a_lesson_of_1_0_0_are_read_from_its_worksheets(tmp_path):
    folder = shutil.copytree(STORED / "1-lesson", tmp_path / "lesson")
    printed = write_handout(tmp_path / "x", seed=7, lang="ru", paper="letter", exercises=["seam"])
    shutil.copy(printed.worksheets, folder / "pupils")
    lesson = write_books(folder, pupils=3).lesson
    assert (lesson.exercises, lesson.paper, len(lesson.names)) == (("seam",), "letter", 3)


def test_a_lesson_and_a_gradebook_of_1_1_0(tmp_path):
    folder = shutil.copytree(STORED / "2-lesson", tmp_path / "lesson")
    as_printed_then = [
        ("marked", 20, 26, "B"),
        ("marked", 19, 26, "B"),
        ("unchecked", None, 26, None),
        ("absent", None, 26, None),
    ]
    marked = mark_lesson(folder)
    assert outcomes(marked) == as_printed_then
    assert marked.pupils[0].notes == marked.pupils[2].notes != ()
    assert [it.name for it in marked.strays] == ["photo.jpg"]

    before = read_lesson(folder)
    di = Pupil(folder / "pupils" / "04-Di-Poe.xlsx").names().saves(tmp_path / "in" / "a.xlsx")
    handout = write_handout(folder, pupils=["Abe"])
    assert handout.lesson.assignments[:4] == before.assignments
    assert handout.lesson.assignments[4].variant == 2
    assert "482913" not in " ".join(page_texts(handout.worksheets))
    Pupil(handout.new_books[0]).names().saves(di.with_name("b.xlsx"))
    late = [("marked", 4, 26, "F")] * 2
    assert outcomes(mark_lesson(folder, di.parent)) == as_printed_then[:3] + late
