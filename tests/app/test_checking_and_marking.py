"""Checking and marking in Chromium, from the first screen to the gradebook."""

import shutil

import openpyxl
import pytest
from playwright.sync_api import expect

import sheetlife
from sheetlife import libreoffice
from tests.support.lessons import page_texts
from tests.support.pages import (
    TABLET,
    choose,
    download,
    drag,
    drop,
    enter,
    obstacles,
    picture,
    press,
)
from tests.support.pupils import Pupil

NAMES = ["Ann Lee", "<i>Ben</i> Fox", "Cy Young", "Cy Young"]


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    """A lesson and its zip. Ann's work is right, Ben's fill is a row short, one Cy's is late."""
    folder = tmp_path_factory.mktemp("school")
    books = sheetlife.write_handout(folder / "lesson", pupils=NAMES, seed=1, exercises="step").books
    shutil.make_archive(folder / "lesson", "zip", folder / "lesson")
    Pupil(books[0]).all().saves(folder / "7A" / "mine" / "life.xlsx")
    Pupil(books[1]).all(area="B2:Q12").saves(folder / "7A" / "life.xlsx")
    Pupil(books[2]).all().saves(folder / "late.xlsx")
    (folder / "7A" / "notes.csv").write_text("1;2", "utf-8")
    return folder


def row(page, name):
    return page.get_by_role("row").filter(has_text=name).get_by_role("cell")


def test_a_workbooks_faulty_cells_are_drawn_on_its_board(page, school):
    enter(page, "Check and mark")
    assert obstacles(page) == []
    drop(page.locator("#one-drop"), {"<b>.xlsx": (school / "7A" / "life.xlsx").read_bytes()})
    expect(page.locator(".verdict")).to_contain_text("Faults found")
    expect(page.locator(".verdict .file")).to_have_text(f"<b>.xlsx{NAMES[1]}")
    expect(page.locator(".finding")).to_contain_text("Sheet 01i, B13:Q13")
    assert picture(page.locator("#report canvas"), 12, 16).split() == ["." * 16] * 11 + ["X" * 16]
    assert obstacles(page) == []

    page.get_by_label("Русский").check()
    page.reload()
    expect(page.locator(".verdict")).to_contain_text("Есть ошибки")
    expect(page.locator(".finding")).to_contain_text("формул")


def test_a_right_book_one_with_no_game_and_a_broken_one_get_three_answers(page, school, tmp_path):
    enter(page, "Check and mark")
    button = page.get_by_role("button", name="Choose a workbook")
    choose(button, school / "late.xlsx")
    expect(page.locator(".verdict h2")).to_have_text("Correct")
    assert picture(page.locator("#report canvas"), 12, 16) == str(
        sheetlife.place(school / "late.xlsx")
    )

    sums = openpyxl.Workbook()
    sums.active["A1"] = "=B1+C1"
    sums.save(tmp_path / "sums.xlsx")
    choose(button, tmp_path / "sums.xlsx")
    expect(page.locator(".verdict h2")).to_have_text("Not checked")
    expect(page.locator(".finding")).to_contain_text("No game was found")
    expect(page.locator(".finding")).not_to_contain_text("--")
    drop(page.locator("#one-drop"), {"cut.xlsx": (school / "late.xlsx").read_bytes()[:2000]})
    expect(page.locator("#one-status")).to_contain_text("cut.xlsx: the file is damaged")
    expect(page.locator(".verdict")).to_have_count(0)
    drag(page.locator("#one-drop"), [school / "7A"])
    expect(page.locator("#one-status")).to_contain_text("choose “A whole class”")


def test_a_class_is_marked_and_marked_again_with_late_work(page, school, tmp_path, soffice):
    enter(page, "Check and mark")
    page.get_by_label("A whole class").check()
    press(page, "Mark the class")
    expect(page.locator("#lesson-tray")).to_contain_text("Add the lesson first.")
    drop(page.locator("#lesson-tray"), {"lesson.zip": (school / "lesson.zip").read_bytes()})
    drag(page.locator("#work-tray"), [school / "7A"])
    expect(page.locator("#work-tray .held")).to_have_text("7A3 files")
    press(page, "Mark the class")
    expect(row(page, NAMES[1])).to_have_text(["A", "17 of 20", "4 done", "4 done", "9 partly"])
    expect(row(page, "Cy Young (no. 3)").first).to_have_text("not handed in")
    expect(page.locator("#gradebook")).to_contain_text("7A/notes.csv")
    assert obstacles(page) == []

    page.reload()
    press(page, NAMES[1])
    assert picture(page.locator("#pupil canvas"), 14, 18).split()[12] == f".{'X' * 16}."
    assert obstacles(page) == []
    press(page, "Next pupil")
    expect(page.get_by_role("dialog")).to_contain_text("No workbook of this pupil")
    page.keyboard.press("Escape")
    slips = " ".join(page_texts(download(page, "Slips to hand back (.pdf)", tmp_path)))
    assert NAMES[1] in slips and "B13:Q13" in slips

    typed = openpyxl.load_workbook(download(page, "Gradebook (.xlsx)", tmp_path))
    cells = [cell for line in typed.worksheets[0].iter_rows() for cell in line]
    ben = next(cell.row for cell in cells if cell.value == NAMES[1])
    next(cell for cell in cells if (cell.row, cell.value) == (ben, 9)).value = 11
    typed.save(tmp_path / "7A marks.xlsx")
    choose(page.get_by_role("button", name="Choose the gradebook"), tmp_path / "7A marks.xlsx")
    choose(page.get_by_role("button", name="Choose files"), school / "late.xlsx")
    press(page, "Mark the class")
    expect(row(page, "Cy Young (no. 3)").nth(1)).to_have_text("20 of 20")
    expect(row(page, NAMES[1]).nth(1)).to_have_text("19 of 20")

    gradebook = download(page, "Gradebook (.xlsx)", tmp_path)
    (recomputed,) = libreoffice.recompute([gradebook], "xlsx", tmp_path / "recomputed")
    lines = openpyxl.load_workbook(recomputed, data_only=True).worksheets[0].values
    assert next(line for line in lines if NAMES[1] in line).count(19) == 1


def test_a_lessons_folder_and_a_zip_of_work_are_marked_on_a_russian_tablet(open_page, school):
    page = open_page(locale="ru", **TABLET)
    enter(page, "Проверить работы")
    page.get_by_label("Весь класс").check()
    work = shutil.make_archive(school / "работы", "zip", school / "7A")
    choose(page.get_by_role("button", name="Выбрать папку").first, school / "lesson")
    choose(page.get_by_role("button", name="Выбрать файлы"), work)
    press(page, "Проверить класс")
    expect(row(page, NAMES[0]).nth(1)).to_have_text("20 из 20")
    assert obstacles(page) == []


def test_files_that_are_not_what_they_should_be_are_named(app, school):
    lesson, work = ((school / name).read_bytes() for name in ("lesson.zip", "late.xlsx"))
    right = {"lesson": [app.upload("lesson.zip", lesson)], "work": [app.upload("a.xlsx", work)]}
    as_lesson, as_gradebook = (
        app.run("mark", files=right | {use: [app.upload("не то.xlsx", b"nonsense")]})
        for use in ("lesson", "gradebook")
    )
    strays = as_gradebook["result"]["ru"]["strays"]
    assert [stray["name"] for stray in strays] == ["не то.xlsx"]
    for text in *as_lesson["error"].values(), strays[0]["reason"]:
        assert "не то.xlsx" in text and "sheetlife-app" not in text and "--" not in text
