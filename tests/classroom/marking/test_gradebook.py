"""Marking again keeps all that the teacher has done in the gradebook."""

import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, contextmanager
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest
from lxml import etree
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill

from sheetlife import OutputError, libreoffice, mark_lesson, recompute
from sheetlife.classroom.marking.gradebook.memory import recall, remember
from sheetlife.files.seal import is_sealed
from sheetlife.workbook.edit import Editor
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


@pytest.mark.parametrize("worse", ["draft", "blank", "cut short"])
def test_a_worse_file_under_the_name_of_a_better_one_takes_nothing_away(teacher, worse):
    path = teacher.inbox / "ann.xlsx"
    if worse == "draft":
        teacher.pupil(1).names().saves(path)
    else:
        path.write_bytes(teacher.handout.books[0].read_bytes()[: None if worse == "blank" else 900])
    ann = teacher.marks().pupils[0]
    assert (ann.points, ann.grade) == (20, "A")
    assert ann.notes[0].startswith("Also handed in")


def test_the_same_content_under_another_name_is_one_hand_in(teacher):
    Path("again.zip").write_bytes(zipped({"final (2).xlsx": Path("inbox/ann.xlsx").read_bytes()}))
    assert teacher.marks("again.zip").pupils[0].notes == ()


def test_the_notes_on_a_book_under_another_name_stay_whatever_comes_later(teacher):
    shutil.copy("inbox/ann.xlsx", "Cy Fox.xlsx")
    ann, _, cy = teacher.marks("Cy Fox.xlsx").pupils
    assert (ann.points, cy.status, cy.notes) == (20, "unchecked", ann.notes)
    Path("Cy Fox.xlsx").unlink()
    later = teacher.marks("late").pupils
    assert (later[0].notes, later[2].notes, later[2].points) == (ann.notes, ann.notes, 15)


def test_a_result_outlives_its_file_when_a_classmate_s_is_saved_over_it(teacher):
    shutil.copy("late/cy.xlsx", "life.xlsx")
    teacher.marks("life.xlsx")
    shutil.copy("inbox/ann.xlsx", "life.xlsx")
    assert [each.points for each in teacher.marks("life.xlsx").pupils] == [20, 19, 15]


def test_a_trial_with_the_solved_books_leaves_no_points_behind(teacher):
    teacher.gradebook.unlink()
    assert teacher.marks(teacher.lesson / "teacher" / "solved").pupils[2].points == 20
    assert [each.points for each in teacher.marks().pupils] == [20, 19, None]


def test_a_file_that_is_nobody_s_stays_listed_until_it_comes_with_a_name(teacher):
    def listed(work):
        return [each.name for each in teacher.marks(work).strays]

    book = teacher.pupil(3).names().erases_the_record().saves(Path("Book1.xlsx"))
    Path("a.zip").write_bytes(zipped({"1.xlsx": b"", "photo.jpg": b"1"}))
    assert listed("a.zip") == listed("a.zip") == ["a.zip/1.xlsx", "a.zip/photo.jpg"]
    Path("a.zip").unlink()
    assert listed(book)[1:] == ["a.zip/photo.jpg", "Book1.xlsx"]
    assert listed(book.rename("Fox.xlsx")) == ["a.zip/1.xlsx", "a.zip/photo.jpg"]
    assert recompute(teacher.gradebook, "Other files")[1][0] == "a.zip/1.xlsx"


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


def typing(path, **cells):
    with editing(path) as book:
        for cell, value in cells.items():
            book["Grades"][cell] = value
    return path


def saved_as(teacher, suffix, **cells):
    """The teacher types in the gradebook, and lets Calc save it in another format."""
    draft = typing(Path(shutil.copy(teacher.gradebook, "gradebook.xlsx")), **cells)
    return libreoffice.recompute([draft], suffix, teacher.out)[0]


@pytest.mark.parametrize("suffix", ["ods", "xls"])
def test_a_gradebook_saved_in_another_format_is_gone_on_with(teacher, soffice, suffix):
    copy = saved_as(teacher, suffix, K2=1, L3="Good", F4="ill", N1="Oral", N2="=K2*7")
    marked = teacher.marks("late")
    assert outcomes(marked) == [(21, 22, "A"), (19, 20, "A"), (15, 20, "ill")]
    assert recompute(teacher.gradebook, "Grades")[1][13] == 7
    assert sorted(files(teacher)) == sorted(["feedback.pdf", copy.name, "gradebook.xlsx"])
    typing(teacher.gradebook, K2=2)  # the copy is out of date now, and must not undo this
    assert teacher.marks().pupils[0].points == 22


def test_without_libreoffice_an_ods_still_gives_the_entries_and_the_scale(
    teacher, soffice, monkeypatch
):
    with editing(teacher.gradebook) as book:
        book["Scale"]["A6"] = 99
    saved_as(teacher, "ods", K2=1, L3="Good")
    teacher.gradebook.unlink()
    monkeypatch.setattr(libreoffice, "find_program", lambda: None)
    for marked in teacher.marks("late"), teacher.marks("late"):
        assert outcomes(marked)[:2] == [(21, 22, "B"), (19, 20, "B")]
        assert marked.pupils[1].comment == "Good"


def test_two_copies_that_were_both_typed_in_lose_nothing(teacher):
    home = Path(shutil.copy(teacher.gradebook, "late/7B marks.xlsx"))
    typing(teacher.gradebook, K2=1, K3=2, N1="Oral", N4=5)
    os.utime(teacher.gradebook, (1e9, 1e9))
    typing(home, K3=0, L2="Well done")
    marked = teacher.marks("late")
    assert [(it.points, it.comment) for it in marked.pupils[:2]] == [(21, "Well done"), (19, "")]
    assert "gradebook.xlsx has “2”" in marked.pupils[1].notes[0]
    assert [row[13] for row in recompute(teacher.gradebook, "Grades")] == ["Oral", None, None, 5]
    assert not marked.strays

    typing(teacher.gradebook, K2=2, K3=1)  # and now each goes its own way again
    typing(home, L2="Very well done", K4=2)
    ann, bob, cy = teacher.marks("late").pupils
    assert (ann.points, ann.comment, bob.points, bob.notes) == (22, "Very well done", 20, ())
    assert cy.points == 17


def test_a_pupil_cannot_hand_in_a_gradebook(teacher, caplog):
    forged = Path(shutil.copy(teacher.gradebook, "late/mine.xlsx"))
    editor = Editor(typing(forged, K4=2).read_bytes(), "mine.xlsx")
    known = {it.number: it.entries.checksum for it in teacher.handout.lesson.assignments}
    remember(replace(recall(editor.book()), pupils=known), editor, editor.book())
    forged.write_bytes(editor.saved())
    assert teacher.marks("late").pupils[2].points == 15
    assert "mine.xlsx is the gradebook of another lesson" in caplog.text


@pytest.mark.parametrize("given", ["the lesson", "the gradebook"])
def test_slips_are_made_again_with_no_work(cli, teacher, given):
    typing(teacher.gradebook, K3=2, F4="ill")
    shutil.rmtree("inbox")
    lesson = [teacher.lesson, "-o", teacher.out] if given == "the lesson" else [teacher.gradebook]
    assert "not handed in, grade ill" in cli("mark", *lesson).stdout
    [slips] = page_texts(teacher.out / "feedback.pdf")
    assert "21 of 22" in slips and "The border has no corners" in slips and "ill" in slips


def test_two_runs_at_once_take_turns(teacher):
    teacher.gradebook.unlink()
    with ThreadPoolExecutor() as pool:
        list(pool.map(teacher.marks, ["inbox/ann.xlsx", "inbox/bob.xlsx", "late"]))
    again = mark_lesson(teacher.lesson, out=teacher.out)
    assert [each.points for each in again.pupils] == [20, 19, 15]
    assert sorted(files(teacher)) == ["feedback.pdf", "gradebook.xlsx"]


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
