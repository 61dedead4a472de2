"""A lesson's folder tells its class. What release 1.0.0 stored keeps working."""

import json
import shutil
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from sheetlife.classroom import write_handout
from sheetlife.classroom.assignment import AlteredRecordError, read_assignment
from sheetlife.classroom.opening import read_lesson
from sheetlife.errors import InputError
from sheetlife.workbook.read import read_workbook
from tests.support.lessons import lesson, page_texts, write_books
from tests.support.office import type_in

STORED = Path(__file__).parents[1] / "stored"
OLD_TEMPLATES = STORED / "1-templates"
NAMES = ["Ann Lee", "Bob Ray", "=Cy"]
WISHES = {"variants": 2, "track": "gentle", "answers_in_book": True, "lang": "ru", "rule": "hex"}


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    return write_books(tmp_path_factory.mktemp("lesson"), pupils=NAMES, seed=3, **WISHES)


@pytest.fixture
def folder(handout, tmp_path):
    return shutil.copytree(handout.record.parents[1], tmp_path / "lesson")


@pytest.fixture
def old_folder(tmp_path):
    return shutil.copytree(STORED / "1-lesson", tmp_path / "old")


def test_the_record_gives_back_the_class_and_the_keys(handout, folder):
    saved, dealt = read_lesson(folder), lesson(NAMES, seed=3, **WISHES)
    assert list(saved.assignments) == [read_assignment(read_workbook(it)) for it in handout.books]
    assert [(it.number, it.variant) for it in saved.assignments] == [(1, 1), (2, 2), (3, 1)]
    assert (saved.lang, saved.track, saved.rubric) == ("ru", "gentle", dealt.rubric)
    for name, puzzle in dealt.pupils[1].puzzles.items():
        key = saved.keys[2][name]
        assert np.array_equal(key.given, puzzle.key.given)
        assert np.array_equal(key.model.boards, puzzle.key.model.boards)
        assert key.model.entries == puzzle.key.model.entries


@pytest.mark.parametrize("part", ["teacher", "pupils"])
def test_either_half_stands_for_the_folder(folder, part):
    assert read_lesson(folder / part).names == NAMES


@pytest.mark.parametrize("row", [38, 39, 40])
def test_the_later_fields_of_a_book_s_record_cannot_be_changed_unseen(folder, row):
    [path] = (folder / "pupils").glob("03*")
    assert read_assignment(read_workbook(path))
    type_in(path, {("settings", row, 2): 2})
    with pytest.raises(AlteredRecordError):
        read_assignment(read_workbook(path))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text[:200], "damaged"),
        (lambda text: "[]", "damaged"),
        (lambda text: text.replace('"seed": "3"', '"seed": "4"'), "damaged"),
        (lambda text: text.replace("Bob", "Rob"), "damaged"),
        (lambda text: json.dumps(json.loads(text) | {"keys": {}}), "damaged"),
        (lambda text: json.dumps(json.loads(text) | {"pupils": []}), "damaged"),
        (lambda text: json.dumps(json.loads(text) | {"exercises": ["new"]}), "damaged"),
        (lambda text: text.replace('"format": 2', '"format": 3'), "a later sheetlife"),
    ],
)
def test_a_spoilt_record_is_refused_by_name(folder, change, cause):
    record = folder / "teacher" / "lesson.json"
    record.write_text(change(record.read_text("utf-8")), "utf-8")
    with pytest.raises(InputError, match=rf"lesson\.json: .*{cause}"):
        read_lesson(folder)


def test_without_the_record_answers_cannot_be_marked(folder):
    (folder / "teacher" / "lesson.json").unlink()
    with pytest.raises(InputError, match="record is missing"):
        read_lesson(folder)


def test_a_folder_with_no_lesson_is_refused(tmp_path):
    with pytest.raises(InputError, match="not a lesson's folder"):
        read_lesson(tmp_path)
    with pytest.raises(InputError, match="no such folder"):
        read_lesson(tmp_path / "nowhere")


@pytest.mark.parametrize("lost", ["", "teacher/solved/01*", "teacher/solved/*", "pupils/*"])
def test_a_lesson_of_1_0_0_tells_its_class_by_its_books(old_folder, lost):
    for book in old_folder.glob(lost) if lost else ():
        book.unlink()
    saved = read_lesson(old_folder)
    assert [(it.pupil, it.variant) for it in saved.assignments] == [("Ann Lee", 1), ("Bob Ray", 2)]
    assert (saved.lang, saved.exercises, saved.rubric[-1].key) == ("ru", None, "worksheet")


def test_a_late_pupil_can_be_added_to_a_lesson_of_1_0_0(old_folder):
    before, ann = read_lesson(old_folder), old_folder / "pupils" / "01-Ann-Lee.xlsx"
    openpyxl.load_workbook(ann).save(ann)
    work = ann.read_bytes()
    handout = write_handout(old_folder, pupils=NAMES, seed=7, lang="ru")
    assert ann.read_bytes() == work
    assert read_lesson(old_folder).assignments[:2] == before.assignments
    key = " ".join(page_texts(handout.answers))
    for printed_then in "А: 1, Б: 0, В: 2, Г: 5, Д: 4, Е: 3.", "'03i'!H$6:J6", "15, 15, 16":
        assert printed_then in key


def test_the_templates_of_1_0_0_set_a_lesson_with_everything_new(tmp_path, caplog):
    handout = write_handout(tmp_path, pupils=NAMES, seed=3, template=OLD_TEMPLATES, **WISHES)
    sheets = page_texts(handout.worksheets)
    assert [name for page in sheets[::4] for name in NAMES if name in page] == NAMES
    assert "оцениваются именно они" in " ".join(sheets)
    assert "Ann Lee, =Cy" in " ".join(page_texts(handout.answers))
    assert "верно всё, кроме углов" in " ".join(page_texts(handout.plan))
    assert "СУММ('00i'!" in "".join(page_texts(handout.guide))
    assert "so ours is used" in caplog.text


@pytest.mark.parametrize("name", sorted(path.name for path in OLD_TEMPLATES.iterdir()))
def test_any_one_template_of_1_0_0_works_among_the_new(tmp_path, name, caplog):
    handout = write_handout(tmp_path, seed=1, exercises=["seam"], template=OLD_TEMPLATES / name)
    assert "Across the seam" in page_texts(handout.worksheets)[0]
    assert "Add generations" in " ".join(page_texts(handout.guide))
    assert (
        " ".join(page_texts(handout.answers) + page_texts(handout.plan)).count("but for its") == 1
    )
    assert not caplog.text
