"""Making a lesson in Chromium, from the first screen to the zip."""

from zipfile import ZipFile

from playwright.sync_api import expect

import sheetlife
from tests.support.lessons import page_texts
from tests.support.pages import TABLET, download, drop, enter, obstacles, press

MARKUP = "<img src=x onerror=alert(1)>"


def test_a_pasted_list_becomes_a_lesson_with_the_chosen_exercises(page, tmp_path):
    names = ["Ann Lee", MARKUP, "Ben O'Hara"]
    enter(page, "Make a lesson")
    page.get_by_label("Paste the names").fill("Name\n" + "\n".join(names))
    page.get_by_label("Two steps").uncheck()
    page.get_by_label("Find the mistake").check()
    page.reload()  # sooner than the list is read
    expect(page.locator("#names li")).to_have_text(names)
    expect(page.get_by_alt_text("Worksheet, page 1")).to_have_js_property("complete", True)
    assert page.get_by_alt_text("Worksheet, page 1").evaluate("(it) => it.naturalWidth") > 800
    with ZipFile(download(page, "Download the lesson (.zip)", tmp_path)) as archive:
        archive.extractall(folder := tmp_path / "lesson")
    expect(page.locator("#lesson-status")).to_contain_text("3 workbooks")
    assert obstacles(page) == []

    assert {path.name for path in folder.iterdir()} == {"pupils", "teacher", "Read me.txt"}
    printed = " ".join(page_texts(folder / "pupils" / "worksheets.pdf"))
    assert MARKUP in printed and "Find the mistake" in printed and "Two steps" not in printed
    handed_out = sheetlife.mark_files(folder / "pupils")
    assert [(mark.pupil, mark.report.ok) for mark in handed_out] == [(it, False) for it in names]
    solved = sheetlife.mark_files(folder / "teacher" / "solved")
    assert [mark.report.ok for mark in solved] == [True] * 3


def test_a_dropped_list_in_windows_1251_survives_a_bad_file_after_it(open_page, tmp_path):
    names = ["Иванова Анна", "Ёлкин Пётр"]
    page = open_page(locale="ru", **TABLET)
    enter(page, "Подготовить урок")
    table = "№;Фамилия;Имя\n1;Иванова;Анна\n2;Ёлкин;Пётр\n".encode("cp1251")
    drop(page.locator("#class-card"), {"7Б.csv": table})
    expect(page.locator("#names li")).to_have_text(names)
    drop(page.locator("#class-card"), {"фото.bin": b"\0\1\2\xff\0"})
    expect(page.locator("#list-status")).to_contain_text("фото.bin: это не текст")
    page.get_by_label("Книги и печать").check()
    page.get_by_label("Книги для").select_option("ods")
    page.get_by_label("Вариантов").select_option("1")
    lesson = download(page, "Скачать урок (.zip)", tmp_path)
    assert obstacles(page) == []

    assert lesson.name == "урок.zip"
    marks = [it for it in sheetlife.mark_files(lesson) if "pupils/" in it.report.file]
    assert [(it.pupil, it.variant, it.report.lang) for it in marks] == [(n, 1, "ru") for n in names]
    assert all(mark.report.file.endswith(".ods") for mark in marks)


def test_what_is_missing_is_said_beside_the_button(page):
    enter(page, "Make a lesson")
    page.get_by_label("Number of pupils").fill("0")
    press(page, "Download the lesson (.zip)")
    expect(page.locator("#lesson-status")).to_contain_text("from 1 to 200")
    page.get_by_label("Number of pupils").fill("2")
    for tick in page.locator("[name=exercise]").all():
        tick.uncheck()
    press(page, "Download the lesson (.zip)")
    expect(page.locator("#preview-status")).to_have_text("Tick at least one exercise.")
    expect(page.locator("#lesson-status")).to_have_text("Tick at least one exercise.")
