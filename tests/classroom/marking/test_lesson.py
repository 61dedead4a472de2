"""What `mark` makes of unusual work, unusual lessons, and wrong arguments."""

import json
import pickle
import shutil
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest

import sheetlife
from sheetlife import mark_lesson
from sheetlife.classroom.opening import read_lesson
from tests.support.lessons import page_texts, type_answers, write_books
from tests.support.pupils import Pupil, rule
from tests.support.zips import zipped

STORED = Path(__file__).parents[2] / "stored"


def test_a_book_without_its_record_is_known_by_its_name(teacher):
    teacher.pupil(2).all().erases_the_record().saves(teacher.inbox / "Ray" / "life.xlsx")
    teacher.pupil(2).all().erases_the_record().saves(teacher.inbox / "fox.xlsx")
    _, bob, cy = teacher.marks().pupils
    assert (bob.points, cy.points) == (20, 19)
    assert "handed out to: Bob Ray" in cy.notes[-1]


def test_a_zip_of_the_class_s_work_may_bear_a_name(teacher, tmp_path):
    files = {it.name: it.read_bytes() for it in teacher.handout.books[:2]}
    (tmp_path / "Mrs Fox.zip").write_bytes(zipped(files))
    marked = teacher.marks(tmp_path / "Mrs Fox.zip")
    assert [each.status for each in marked.pupils] == ["marked", "marked", "absent"]


def test_a_book_alone_in_a_zip_that_has_a_classmate_s_name_is_its_owner_s(teacher, tmp_path):
    book = teacher.pupil(1).all().saves(tmp_path / "fox.xlsx")
    (tmp_path / "Bob Ray.zip").write_bytes(zipped({"ray/fox.xlsx": book.read_bytes()}))
    marked = teacher.marks(tmp_path / "Bob Ray.zip")
    assert [(it.points, it.notes) for it in marked.pupils] == [(20, ()), (None, ()), (None, ())]


def test_a_solved_book_that_is_handed_in_is_left_to_the_teacher(teacher, tmp_path):
    ann = teacher.marks(shutil.copy(teacher.handout.solutions[0], tmp_path)).pupils[0]
    assert (ann.status, ann.points) == ("unchecked", None)
    assert ann.notes == ("This is the teacher's solved book.",)


def test_untouched_books_beside_their_lesson_are_absent_however_it_is_given(teacher, tmp_path):
    folder = shutil.copytree(teacher.lesson, tmp_path / "7A")
    teacher.pupil(2).names().saves(folder / "pupils" / teacher.handout.books[1].name)
    uploads = {it.relative_to(tmp_path).as_posix(): it for it in folder.rglob("*.*")}
    for work in folder, uploads, shutil.make_archive(tmp_path / "7A", "zip", folder):
        marked = teacher.marks(work)
        assert ([it.points for it in marked.pupils], marked.strays) == ([None, 4, None], ())


@pytest.mark.parametrize("name", ["01-Ann-Lee.xlsx", "pupils/01-Ann-Lee.xlsx"])
def test_one_pupil_s_book_is_no_lesson(teacher, name):
    with pytest.raises(sheetlife.InputError, match=r"no lesson in it|record is missing"):
        mark_lesson({name: teacher.handout.books[0]}, teacher.handout.books, out=teacher.out)


def test_a_pupil_whose_book_a_classmate_sent_with_his_own_is_not_called_absent(teacher):
    teacher.pupil(1).saves(teacher.inbox / "Bob Ray" / "a.xlsx")
    teacher.pupil(2).names().saves(teacher.inbox / "Bob Ray" / "b.xlsx")
    ann, bob, _ = teacher.marks().pupils
    assert (ann.status, bob.points) == ("unchecked", 4)
    assert "Bob Ray/a.xlsx" in ann.notes[0]


def test_the_commonest_mistakes_tell_namesakes_apart(tmp_path):
    handout = write_books(tmp_path, pupils=["Ann Lee", "Ann Lee", "Bob Ray"], seed=1)
    for book in handout.books[1:]:
        Pupil(book).all(area="B2:Q12").saves(tmp_path / "in" / book.name)
    [mistake] = mark_lesson(tmp_path, [tmp_path / "in"]).mistakes
    assert mistake.pupils == ("Ann Lee (no. 2)", "Bob Ray")


def test_a_retyped_name_is_left_to_the_teacher(teacher):
    teacher.pupil(1).all().fill("settings", "B29", "Cy Fox").saves(teacher.inbox / "life.xlsx")
    ann, _, cy = teacher.marks().pupils
    assert (ann.status, cy.status, cy.points, cy.grade) == ("absent", "unchecked", None, None)


def test_a_file_that_is_no_workbook_is_for_the_teacher_to_see_unless_a_workbook_came_too(teacher):
    teacher.pupil(1).all().saves(teacher.inbox / "Ann.xlsx")
    for name in "Ann.png", "Bob.rar":
        (teacher.inbox / name).write_bytes(b"\0")
    marked = teacher.marks()
    assert [each.status for each in marked.pupils] == ["marked", "unchecked", "absent"]
    assert [each.name for each in marked.strays] == ["Ann.png", "Bob.rar"]


def test_a_file_that_may_be_better_is_not_outdone_by_a_draft(teacher):
    teacher.pupil(1).names().saves(teacher.inbox / "1.xlsx")
    teacher.pupil(1).all(formula=rule("NEIGHBOURS(@A1:C3)")).saves(teacher.inbox / "2.xlsx")
    teacher.pupil(2).saves(teacher.inbox / "bob.xlsx")
    (teacher.inbox / "bob 2.xlsx").write_bytes(b"PK")
    assert [each.status for each in teacher.marks().pupils[:2]] == ["unchecked"] * 2


def test_a_generation_beside_the_start_is_left_to_the_teacher(teacher):
    beside = teacher.pupil(1).names().border().fill("00i", "T2:AI13", rule().replace("@", ""))
    ann = teacher.marks(beside.saves(teacher.inbox / "a.xlsx")).pupils[0]
    assert [ann.scores[task].points for task in ("names", "border", "formulas")] == [4, 4, None]
    assert "on the sheet 00i, from T2" in ann.notes[0]


def test_a_book_of_another_lesson_earns_nothing_here(teacher):
    teacher.pupil(1).all().saves(teacher.inbox / "a.xlsx")
    shutil.copy(STORED / "1-solved-exercise.xlsx", teacher.inbox / "b.xlsx")
    [stray] = teacher.marks().strays
    assert "another lesson" in stray.reason


def test_a_folder_may_hold_the_lesson_and_the_work_together(cli, teacher):
    shutil.copytree(teacher.lesson, "lesson")
    teacher.pupil(1).all().saves(teacher.inbox / "a.xlsx")
    teacher.pupil(2).names().saves(Path("lesson/pupils") / teacher.handout.books[1].name)
    for _ in range(2):
        result = cli("mark", "lesson", ".", "--json")
        assert [each["points"] for each in json.loads(result.stdout)] == [20, 4, None]
        assert not result.stderr
    assert Path("lesson/teacher/feedback.pdf").exists()


def test_the_lesson_and_the_work_may_be_uploads(teacher, tmp_path):
    files = {f"7A/{it.relative_to(teacher.lesson)}": it for it in teacher.lesson.rglob("*.*")}
    (tmp_path / "1").write_bytes(zipped({name: it.read_bytes() for name, it in files.items()}))
    work = {"Bob.xlsx": teacher.pupil(2).names().erases_the_record().saves(tmp_path / "2")}
    for lesson in files, {"lesson.zip": tmp_path / "1"}:
        marked = pickle.loads(pickle.dumps(mark_lesson(lesson, work, out=teacher.out)))
        assert [(it.file, it.points) for it in marked.pupils[1:]] == [("Bob.xlsx", 4), (None, None)]


def test_of_two_lessons_in_one_zip_neither_is_guessed(teacher, tmp_path):
    record = teacher.handout.record.read_bytes()
    files = {f"{group}/teacher/lesson.json": record for group in ("7A", "7B")}
    (tmp_path / "term.zip").write_bytes(zipped(files))
    with pytest.raises(sheetlife.InputError, match=r"term\.zip: there are several lessons"):
        mark_lesson(tmp_path / "term.zip", teacher.handout.books)


def test_a_lesson_of_1_0_0_is_known_by_its_books(tmp_path):
    old = STORED / "1-lesson"
    work = Pupil(old / "pupils" / "02-Bob-Ray.xlsx").all(last=1).saves(tmp_path / "a.xlsx")
    marked = mark_lesson(old, work, out=tmp_path)
    assert [(it.key, it.on_paper) for it in marked.tasks][-1] == ("worksheet", True)
    assert [(it.pupil, it.points, it.grade) for it in marked.pupils] == [
        ("Ann Lee", None, None),
        ("Bob Ray", 15, 4),
    ]


def test_answers_in_the_book_are_scored_and_words_are_left_to_the_teacher(tmp_path):
    exercises = ["neighbours", "step", "predecessor"]
    handout = write_books(
        tmp_path, pupils=2, variants=1, seed=3, exercises=exercises, answers_in_book=True
    )
    right = {name: key.model for name, key in read_lesson(tmp_path).keys[1].items()}
    first, second = right["step"].boards
    half = replace(right["step"], boards=(first, ~second))
    type_answers(handout.books[0], {"neighbours": right["neighbours"], "step": half})
    type_answers(handout.books[1], {"neighbours": replace(right["neighbours"], entries=["two"])})
    marked = mark_lesson(tmp_path, handout.books)
    scores = [[each.scores[name] for name in exercises] for each in marked.pupils]
    assert [(it.standing, it.points) for it in scores[0]] == [
        ("done", 2),
        ("partly", 1),
        ("unfinished", 0),
    ]
    assert [(it.points, it.out_of) for it in marked.pupils] == [(3, 26), (None, 26)]
    assert scores[1][0].standing == "unchecked"
    assert ("step", ("No. 1",)) in [(it.kind, it.pupils) for it in marked.mistakes]


@pytest.mark.parametrize(
    "options",
    [
        {"rule": "hex"},
        {"rule": "B36/S23", "book_format": "ods"},
        {"edges": "dead", "large_print": True},
        {"leave": ["border"], "rows": 7, "cols": 30},
        {"track": "gentle", "variants": 1},
        {"answers_in_book": True, "exercises": None},
    ],
    ids=str,
)
def test_in_any_lesson_the_solution_earns_all_and_an_untouched_book_nothing(tmp_path, options):
    handout = write_books(tmp_path, pupils=2, seed=3, **{"exercises": []} | options)
    solved, untouched = mark_lesson(tmp_path, [handout.solutions[0], handout.books[1]]).pupils
    assert solved.points == solved.out_of > 0, solved
    assert (untouched.points, untouched.grade) == (0, "F"), untouched
    assert "just as it was handed out" in untouched.notes[0]


def test_odd_names_stay_text_in_the_gradebook_and_on_the_slips(tmp_path):
    names = ["=1+1", "#panic() *a* `b`", "007", "<&> _x0041_", "TRUE"]
    handout = write_books(tmp_path, pupils=names, seed=1, exercises=[])
    Pupil(handout.books[0]).saves(tmp_path / "in" / "=2+2 &b.xlsx")
    (tmp_path / "in" / "=3+3.txt").touch()
    marked = mark_lesson(tmp_path, tmp_path / "in")
    book = openpyxl.load_workbook(marked.workbook)
    assert {cell.data_type for cell in (*book["Grades"]["B"], book["Other files"]["A2"])} == {"s"}
    assert sheetlife.recompute(marked.workbook, "Grades")[4][1] == names[3]
    assert all(name in page_texts(marked.feedback)[0] for name in names)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["nowhere", "inbox"], "nowhere"),
        (["inbox", "lesson"], "inbox"),
        (["inbox.zip", "lesson"], "inbox.zip: there is no lesson in it"),
        (["lesson", "lesson/teacher"], "only the lesson's own files"),
        (["lesson"], "nothing is marked yet"),
        (["lesson", "inbx"], "inbx: no such file"),
        (["lesson", "inbox", "inbx.zip"], "inbx.zip: no such file"),
        (["lesson", "empty"], "no .xlsx"),
        (["lesson", "lesson"], "only the lesson's own files"),
        (["lesson", "inbox", "-o", "inbox/a.xlsx"], "not a folder"),
        (["lesson", "inbox", "-o", ""], "name"),
    ],
)
def test_a_wrong_argument_is_one_line_and_nothing_is_written(cli, teacher, arguments, words):
    shutil.copytree(teacher.lesson, "lesson")
    teacher.inbox.mkdir()
    shutil.copy(teacher.handout.books[0], teacher.inbox / "a.xlsx")
    shutil.make_archive("inbox", "zip", teacher.inbox)
    Path("empty").mkdir()
    result = cli("mark", *arguments)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert words in result.stderr
    assert not list(Path().rglob("gradebook*"))


def test_the_command_speaks_russian(cli, teacher):
    teacher.pupil(1).all().saves(teacher.inbox / "a.xlsx")
    (teacher.inbox / "b.txt").touch()
    result = cli("mark", teacher.lesson, "inbox", "-o", "out", "--lang", "ru")
    assert "Ann Lee    20 из 20, оценка 5" in result.stdout
    assert "Не сдано: 2." in result.stdout
    assert result.stderr.endswith("b.txt. Это не электронная таблица.\n")
    assert openpyxl.load_workbook("out/gradebook.xlsx").sheetnames[0] == "Оценки"
