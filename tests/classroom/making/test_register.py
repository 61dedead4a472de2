"""A lesson is a stored thing: it is opened, added to, replaced whole, and keeps its secret."""

import errno
import re
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest
from pypdf import PdfReader

from sheetlife import InputError, OutputError, mark_lesson, read_lesson, write_handout
from sheetlife.classroom.making import dealing
from tests.support.lessons import lesson, page_texts, write_books
from tests.support.pupils import Pupil

STORED = Path(__file__).parents[2] / "stored"


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("made") / "lesson"
    options = {"exercises": ["step"], "lang": "ru", "paper": "letter", "variants": 3}
    write_books(folder, pupils=["Ann Lee", "Cy Fox"], answers_in_book=True, **options)
    return folder


@pytest.fixture
def folder(made, tmp_path):
    return shutil.copytree(made, tmp_path / "lesson")


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def work_in(path):
    return Pupil(path).names().saves(path).read_bytes()


@pytest.mark.parametrize(
    "names",
    [["Ann Lee", "Bob Ray", "Cy Fox", "Di"], ["Bob Ray", "FOX, Cy", "Di"], ["Bob Ray", "Di"]],
)
def test_newcomers_get_new_numbers_wherever_they_stand_and_all_else_stays(folder, names):
    before, files = read_lesson(folder), contents(folder)
    handout = write_handout(folder, pupils=names)
    after = read_lesson(folder)
    assert after.assignments[:2] == before.assignments
    assert [(it.pupil, it.variant) for it in after.assignments[2:]] == [("Bob Ray", 3), ("Di", 1)]
    assert [it.name for it in handout.new_books] == ["03-Bob-Ray.xlsx", "04-Di.xlsx"]
    assert (after.seed, after.lang, after.paper) == (before.seed, "ru", "letter")
    assert (after.exercises, after.template) == (("step",), before.template)
    assert handout.books[1].read_bytes() == files["pupils/02-Cy-Fox.xlsx"]
    assert len(contents(folder)) == len(files) + 4


def test_the_command_with_no_options_prints_the_same_lesson_again(cli, folder):
    work_in(folder / "pupils" / "01-Ann-Lee.xlsx")
    before = contents(folder)
    result = cli("handout", folder)
    assert "again for 2 pupils" in result.stdout and "Seed" not in result.stderr
    after = contents(folder)
    assert after.keys() == before.keys()
    assert all(after[name] == before[name] for name in after if not name.endswith(".pdf"))


def test_how_a_lesson_looks_may_change(folder):
    before = read_lesson(folder)
    write_handout(folder, book_format="ods", lang="en", large_print=True)
    assert read_lesson(folder).assignments == before.assignments
    assert {path.suffix for path in folder.rglob("0*")} == {".ods"}


@pytest.mark.parametrize(
    "change",
    [
        *[{"seed": 2}, {"rule": "hex"}, {"exercises": [1]}, {"leave": ["names"]}],
        *[{"track": "gentle"}, {"answers_in_book": False}, {"variants": 1}],
    ],
    ids=str,
)
def test_a_different_lesson_is_refused(folder, change):
    before = contents(folder)
    with pytest.raises(OutputError, match=r"it holds a lesson with .* --force"):
        write_handout(folder, **change)
    assert contents(folder) == before


def test_with_force_it_takes_the_place_and_the_old_one_can_still_be_marked(folder):
    old, ann = read_lesson(folder), folder / "pupils" / "01-Ann-Lee.xlsx"
    work = work_in(ann)
    mark_lesson(folder, ann)
    openpyxl.Workbook().save(folder / "pupils" / "2026 register.xlsx")
    new = write_handout(folder, rule="hex", force=True).lesson
    assert (new.names, new.lang) == (old.names, "ru") and new.label != old.label
    earlier = folder / "teacher" / "earlier-1"
    assert (earlier / "handed-out" / ann.name).read_bytes() == work
    assert read_lesson(earlier).assignments == old.assignments
    assert mark_lesson(earlier).pupils[0].points == 4
    assert (folder / "pupils" / "2026 register.xlsx").exists()
    assert not (folder / "teacher" / "gradebook.xlsx").exists()


def test_an_exercise_that_was_left_out_or_has_run_out_stops_no_newcomer():
    wishes = {"rule": "hex", "exercises": [3], "seed": 1}
    for size, has_it in (45, True), (46, False):
        stored = dealing.dealt(wishes | {"pupils": size})
        grown = dealing.dealt(wishes | {"pupils": size + 1}, stored)
        assert ("still-life" in grown.pupils[-1].puzzles) == has_it


def test_a_lesson_that_would_be_dealt_otherwise_is_not_printed_with_a_wrong_key(monkeypatch):
    stored, deal = lesson(2, exercises=["step"]), dealing.deal
    monkeypatch.setattr(dealing, "deal", lambda *arguments: deal(*arguments)[::-1])
    with pytest.raises(InputError, match="deals other variants"):
        dealing.dealt({}, stored)


def test_a_lost_record_is_not_written_over_and_comes_back_with_the_seed(folder):
    before = read_lesson(folder)
    (folder / "teacher" / "lesson.json").unlink()
    with pytest.raises(InputError, match="record is missing"):
        write_books(folder)
    assert write_books(folder, seed=before.seed).lesson.assignments == before.assignments


@pytest.mark.parametrize("mishap", [KeyboardInterrupt(), OSError(errno.ENOSPC, "full")], ids=repr)
@pytest.mark.parametrize("after", [0, 7, 16])
def test_a_lesson_is_written_whole_or_not_at_all(folder, monkeypatch, mishap, after):
    before, moves, move = contents(folder), iter(range(99)), shutil.move

    def failing(source, target):
        if next(moves) == after:
            raise mishap
        return move(source, target)

    monkeypatch.setattr(shutil, "move", failing)
    with pytest.raises((KeyboardInterrupt, OutputError)):
        write_handout(folder, seed=2, force=True)
    assert contents(folder) == before
    assert [it.name for it in (folder / "teacher").iterdir() if it.is_dir()] == ["solved"]


def test_the_next_run_puts_right_what_a_killed_one_left(folder):
    before = contents(folder)
    script = """if True:
        import os, shutil, sys, sheetlife
        moves, move = iter(range(14)), shutil.move
        shutil.move = lambda *paths: os._exit(9) if next(moves, None) is None else move(*paths)
        sheetlife.write_handout(sys.argv[1], seed=2, force=True)"""
    assert subprocess.run([sys.executable, "-c", script, folder]).returncode == 9
    assert contents(folder) != before
    assert read_lesson(folder).seed != 2
    assert contents(folder) == before


def all_that_is_in(path):
    """A file's bytes, its parts unpacked, and the text and the metadata of its pages."""
    found = [path.read_bytes().decode("latin-1")]
    if path.suffix == ".pdf":
        return " ".join([*found, *page_texts(path), str(PdfReader(path).metadata)])
    with ZipFile(path) as archive:
        return " ".join(found + [archive.read(it).decode("latin-1") for it in archive.namelist()])


@pytest.mark.parametrize("templates", [None, "1-templates", "2-templates"])
def test_nothing_that_pupils_get_has_the_seed(tmp_path, templates):
    handout = write_handout(tmp_path, exercises=["step"], template=templates and STORED / templates)
    seed, label = str(handout.lesson.seed), handout.lesson.label
    assert len(seed) > 18
    for path in *handout.for_pupils, mark_lesson(tmp_path, handout.books).feedback:
        assert seed[:9] not in all_that_is_in(path), path
    assert f"Lesson {label}" in page_texts(handout.worksheets)[0]
    assert label in all_that_is_in(handout.books[0])
    assert seed in page_texts(handout.answers)[0]
    assert handout.solutions[0].name != handout.books[0].name


def test_pages_made_in_the_browser_name_no_command(tmp_path):
    handout = write_handout(tmp_path, exercises=["step"], in_browser=True)
    for text in (" ".join(page_texts(it)) for it in (handout.plan, handout.answers)):
        assert "Check and mark" in text and "sheetlife mark" not in text


def test_in_russian_an_exercise_is_called_by_its_title(cli):
    refused = cli("handout", "x", "--rule", "B/S", "--exercises", "predecessor", "--lang", "ru")
    assert "«Ход назад»" in refused.stderr and not re.search("predecessor", refused.stderr)
