"""Marking again keeps all that the teacher has done in the gradebook."""

import os
import shutil
import subprocess
from contextlib import chdir, contextmanager
from pathlib import Path

import openpyxl
import pytest
from lxml import etree
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill

from sheetlife import OutputError, libreoffice, mark_lesson, recompute
from sheetlife.files.seal import is_sealed
from tests.support.lessons import page_texts, write_books
from tests.support.macro_pupil import opening, run_macro, saving_copy
from tests.support.office import parts
from tests.support.pupils import SIDES, Pupil
from tests.support.zips import zipped

# A number, B pupil, C status, D total, E out of, F grade, G names, H border, I formulas,
# J deductions, K the exercise on paper, L comment, M notes. Ann is in row 2.


@pytest.fixture(scope="module")
def first_marking(small_lesson, tmp_path_factory):
    """Ann is right, Bob has no corners, and Cy is late."""
    (lesson, handout), folder = small_lesson, tmp_path_factory.mktemp("first")
    Pupil(handout.books[0]).all().saves(folder / "inbox" / "ann.xlsx")
    Pupil(handout.books[1]).names().border(SIDES).generations().saves(folder / "inbox" / "bob.xlsx")
    Pupil(handout.books[2]).all(last=1).saves(folder / "late" / "cy.xlsx")
    with chdir(folder):
        mark_lesson(lesson, "inbox", out="out")
    return folder


@pytest.fixture
def teacher(teacher, first_marking, tmp_path, monkeypatch):
    shutil.copytree(first_marking, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    teacher.inbox = Path("inbox")
    return teacher


@contextmanager
def editing(path):
    book = openpyxl.load_workbook(path)
    yield book
    book.save(path)


def outcomes(marked):
    return [(each.points, each.out_of, each.grade) for each in marked.pupils]


def files(teacher):
    return {path.name: path.read_bytes() for path in teacher.out.iterdir()}


def test_the_same_command_twice_writes_the_same_two_files(teacher):
    before = files(teacher)
    teacher.marks()
    assert files(teacher) == before
    assert sorted(before) == ["feedback.pdf", "gradebook.xlsx"]


def test_the_sheets_are_valid_after_they_were_changed(teacher, outside_data):
    teacher.marks("late")
    schema = etree.XMLSchema(file=str(outside_data / "schemas" / "ooxml" / "sml.xsd"))
    sheets = [xml for name, xml in parts(teacher.gradebook).items() if "sheets/sheet" in name]
    assert len(sheets) == 5
    for xml in *sheets, parts(teacher.gradebook)["xl/workbook.xml"]:
        schema.assertValid(etree.fromstring(xml))


def test_late_work_alone_is_added_to_the_earlier_results(teacher):
    marked = teacher.marks("late")
    assert outcomes(marked) == [(20, 20, "A"), (19, 20, "A"), (15, 20, "B")]
    assert marked.pupils[1].remarks[0].kind == "corners-missing"
    assert "The border has no corners" in page_texts(marked.feedback)[0]


def test_a_worse_file_does_not_displace_a_better_unless_it_is_the_same_file(teacher):
    draft = teacher.pupil(1).names()
    assert teacher.marks(draft.saves(teacher.out / "ann.xlsx")).pupils[0].points == 20
    assert teacher.marks(draft.saves(teacher.inbox / "ann.xlsx")).pupils[0].points == 4


def test_a_result_outlives_its_file_when_a_classmate_s_is_saved_over_it(teacher):
    shutil.copy("late/cy.xlsx", "life.xlsx")
    teacher.marks("life.xlsx")
    shutil.copy("inbox/ann.xlsx", "life.xlsx")
    assert [each.points for each in teacher.marks("life.xlsx").pupils] == [20, 19, 15]


def test_a_trial_with_the_solved_books_leaves_no_points_behind(teacher):
    teacher.gradebook.unlink()
    assert teacher.marks(teacher.lesson / "teacher" / "solved").pupils[2].points == 20
    assert [each.points for each in teacher.marks().pupils] == [20, 19, None]


def test_a_file_that_is_nobody_s_stays_listed_until_it_is_gone_or_given_again(teacher):
    def listed(work):
        return [each.name for each in teacher.marks(work).strays]

    Path("a.zip").write_bytes(zipped({"1.xlsx": b""}))
    Path("2.xlsx").touch()
    assert listed("a.zip") == ["a.zip/1.xlsx"]
    assert listed("2.xlsx") == ["a.zip/1.xlsx", "2.xlsx"]
    assert recompute(teacher.gradebook, "Other files")[1][0] == "a.zip/1.xlsx"
    Path("2.xlsx").unlink()
    Path("a.zip").write_bytes(zipped({"Cy.xlsx": b""}))
    assert listed("a.zip") == []


def test_a_text_among_the_points_is_named_as_what_holds_back_the_grade(teacher):
    with editing(teacher.gradebook) as book:
        book["Grades"]["K2"] = "1,5"
    ann = teacher.marks("late").pupils[0]
    assert (ann.status, ann.grade) == ("unchecked", None)
    assert ann.notes[0].startswith("Column K holds the text “1,5”.")


@pytest.mark.parametrize("program", ["openpyxl", "Calc", "Gnumeric"])
def test_all_that_the_teacher_typed_is_kept(teacher, tmp_path, program, request):
    with editing(teacher.gradebook) as book:
        grades = book["Grades"]
        grades["K2"], grades["L2"], grades["H3"], grades["K3"] = 0.5, "=Well done", 4, "=1+1"
        grades["L2"].data_type = "s"
        grades["N1"], grades["N2"], grades["D7"] = "Oral", 7, "=SUM(D2:D4)"
        grades["B3"].comment, grades["B4"].fill = (
            Comment("Ill", "T"),
            PatternFill("solid", "FF0000"),
        )
        book["Scale"]["A6"], book["Mistakes"]["E2"] = 95, "Go over it"
        book.create_sheet("Mine")["A1"] = "=Grades!D4*2"
    if program == "Calc":
        request.getfixturevalue("soffice")
        shutil.copy(
            *libreoffice.recompute([teacher.gradebook], "xlsx", tmp_path), teacher.gradebook
        )
    elif program == "Gnumeric":
        ssconvert = request.getfixturevalue("ssconvert")
        subprocess.run([ssconvert, teacher.gradebook, tmp_path / "g.xlsx"], check=True)
        shutil.copy(tmp_path / "g.xlsx", teacher.gradebook)
    marked = teacher.marks("late")
    assert outcomes(marked) == [(20.5, 22, "B"), (22, 22, "A"), (15, 20, "B")]
    assert "=Well done" in page_texts(marked.feedback)[0]
    book, values = (openpyxl.load_workbook(teacher.gradebook, data_only=it) for it in (False, True))
    grades = book["Grades"]
    assert [grades[cell].value for cell in ("K3", "N2", "D7")] == ["=1+1", 7, "=SUM(D2:D4)"]
    assert (grades["B3"].comment.text, grades["B4"].fill.fgColor.rgb[2:]) == ("Ill", "FF0000")
    assert (values["Grades"]["D7"].value, values["Mine"]["A1"].value) == (57.5, 30)
    assert [cell.value for cell in book["Mistakes"][2]][::4] == [
        "The border has no corners",
        "Go over it",
    ]
    before = files(teacher)
    teacher.marks()
    assert files(teacher) == before
    assert len(before) == 2
    assert not is_sealed(teacher.gradebook)


def test_points_typed_for_an_absent_pupil_stay_but_the_late_work_is_pointed_out(teacher):
    with editing(teacher.gradebook) as book:
        book["Grades"]["I4"] = 0
    cy = teacher.marks("late").pupils[2]
    assert (cy.points, cy.notes) == (8, ("Your points were kept. The rubric gives: Formulas 7.",))


def test_a_deduction_that_the_teacher_clears_stays_cleared(teacher):
    pupil = teacher.pupil(3).all()
    pupil.book["00i"]["B2"] = None if pupil.book["00i"]["B2"].value else 1
    pupil.saves(teacher.inbox / "cy.xlsx")
    assert teacher.marks().pupils[2].points == 19
    with editing(teacher.gradebook) as book:
        book["Grades"]["J4"] = None
    assert teacher.marks().pupils[2].points == 20


def test_a_grade_that_is_typed_over_its_formula_goes_on_the_slip(teacher):
    with editing(teacher.gradebook) as book:
        book["Grades"]["F3"] = "A minus"
    assert "A minus" in page_texts(teacher.marks().feedback)[0]


def test_pupils_may_be_sorted_renumbered_and_renamed(teacher):
    with editing(teacher.gradebook) as book:
        grades = book["Grades"]
        for col in "BGHIJK":
            upper, lower = grades[f"{col}2"], grades[f"{col}4"]
            upper.value, lower.value = lower.value, upper.value
        grades["B3"] = "Robert"
    teacher.marks("late")
    rows = openpyxl.load_workbook(teacher.gradebook, data_only=True)["Grades"]["B2:D4"]
    assert [(row[0].value, row[2].value) for row in rows] == [
        ("Cy Fox", 15),
        ("Robert", 19),
        ("Ann Lee", 20),
    ]


def test_in_calc_the_teacher_may_sort_insert_move_and_rename(teacher, soffice, tmp_path):
    edits = [
        opening(teacher.gradebook),
        'At("Grades", "K3").Value = 1',
        "Dim by(0) As New com.sun.star.table.TableSortField",
        "Dim how(1) As New com.sun.star.beans.PropertyValue",
        "by(0).Field = 1 : by(0).IsAscending = False",
        'how(0).Name = "SortFields" : how(0).Value = by()',
        'how(1).Name = "ContainsHeader" : how(1).Value = True',
        'At("Grades", "A1:M4").sort(how())',
        "book.Sheets(0).Columns.insertByIndex(2, 1) : book.Sheets(0).Rows.insertByIndex(0, 2)",
        'At("Grades", "A1").String = "7 B" : At("Grades", "C4").String = "ill"',
        'book.Sheets(0).Name = "Autumn term" : book.Sheets.moveByName("Scale", 0)',
        saving_copy(tmp_path / "edited.xlsx"),
    ]
    run_macro(soffice, tmp_path / "profile", [edits])
    shutil.copy(tmp_path / "edited.xlsx", teacher.gradebook)
    assert outcomes(teacher.marks("late")) == [(20, 20, "A"), (20, 22, "A"), (15, 20, "B")]
    [again] = libreoffice.recompute([teacher.gradebook], "xlsx", tmp_path / "again")
    rows = openpyxl.load_workbook(again, data_only=True)["Autumn term"]["B4:G6"]
    assert [[cell.value for cell in row] for row in rows] == [
        ["Cy Fox", "ill", "marked", 15, 20, "B"],
        ["Bob Ray", None, "marked", 20, 22, "A"],
        ["Ann Lee", None, "marked", 20, 20, "A"],
    ]


def test_a_deleted_row_comes_back_only_with_new_work(teacher):
    with editing(teacher.gradebook) as book:
        book["Grades"].delete_rows(4)
    teacher.marks()
    assert openpyxl.load_workbook(teacher.gradebook)["Grades"]["B4"].value is None
    assert outcomes(teacher.marks("late"))[2] == (15, 20, "B")


def test_a_pupil_who_joins_the_class_gets_a_row(teacher, tmp_path):
    with editing(teacher.gradebook) as book:
        book["Grades"]["K2"], book["Grades"]["B5"] = 2, "Mean"
    pupils = ["Ann Lee", "Bob Ray", "Cy Fox", "Di Poe"]
    grown = write_books(tmp_path / "grown", pupils=pupils, seed=1, exercises=["neighbours"])
    work = Pupil(grown.books[3]).names().saves(tmp_path / "di.xlsx")
    marked = mark_lesson(tmp_path / "grown", work, out=teacher.out)
    assert outcomes(marked) == [(22, 22, "A"), (19, 20, "A"), (None, 20, None), (4, 20, "F")]
    grades = openpyxl.load_workbook(teacher.gradebook)["Grades"]
    assert (grades["B5"].value, grades["B6"].value, grades["K6"].value) == ("Mean", "Di Poe", None)


def test_the_language_changes_only_while_the_gradebook_is_untouched(teacher, caplog):
    assert outcomes(teacher.marks("late", lang="ru"))[0] == (20, 20, 5)
    with editing(teacher.gradebook) as book:
        book["Оценки"]["K2"] = 2
    marked = teacher.marks(lang="en")
    assert "keeps its language" in caplog.text
    assert outcomes(marked)[0] == (22, 22, 5)
    assert "22 of 22" in page_texts(marked.feedback)[0]


@pytest.mark.parametrize("ruin", ["not a zip", "no memory"])
def test_a_file_that_cannot_be_gone_on_with_is_kept(teacher, ruin, caplog):
    if ruin == "no memory":
        with editing(teacher.gradebook) as book:
            del book["sheetlife"]
    else:
        teacher.gradebook.write_text("My grades")
    old = teacher.gradebook.read_bytes()
    assert teacher.marks().pupils[0].points == 20
    assert "new" in caplog.text
    assert files(teacher)["gradebook.kept.xlsx"] == old


def test_a_later_copy_in_calc_s_own_format_gets_a_warning(teacher, caplog):
    os.utime(teacher.gradebook, (1e9, 1e9))
    teacher.gradebook.with_suffix(".ods").touch()
    teacher.marks()
    assert "gradebook.ods is not read" in caplog.text


def test_an_open_gradebook_is_refused_and_force_still_keeps_what_was_typed(teacher):
    with editing(teacher.gradebook) as book:
        book["Grades"]["K2"] = 2
    (teacher.out / "~$gradebook.xlsx").touch()
    with pytest.raises(OutputError, match="open in Excel"):
        teacher.marks()
    assert teacher.marks(force=True).pupils[0].points == 22


def test_another_class_s_gradebook_is_replaced_only_by_force(teacher, tmp_path):
    other = write_books(tmp_path / "other", seed=2, exercises=["neighbours"])
    with pytest.raises(OutputError, match="another lesson or class"):
        mark_lesson(tmp_path / "other", other.solutions, out=teacher.out)
    marked = mark_lesson(tmp_path / "other", other.solutions, out=teacher.out, force=True)
    assert outcomes(marked) == [(20, 20, "A")]


def test_the_most_points_for_paper_can_be_changed(teacher):
    with editing(teacher.gradebook) as book:
        book["Scale"]["E2"], book["Grades"]["K2"] = 10, 4
    marked = teacher.marks()
    assert outcomes(marked)[0] == (24, 30, "B")
    assert "4 / 10" in page_texts(marked.feedback)[0]
    assert recompute(teacher.gradebook, "Grades")[0][10].endswith("(10)")
