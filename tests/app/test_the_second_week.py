"""A teacher's second week in Chromium: a late pupil, a list that is not plain, and late work."""

from io import BytesIO
from zipfile import ZipFile

import openpyxl
import pytest
from playwright.sync_api import expect

import sheetlife
from tests.support.lessons import page_texts
from tests.support.pages import choose, download, drop, enter, obstacles, press
from tests.support.pupils import Pupil
from tests.support.zips import zipped

DOWNLOAD = "Download the lesson (.zip)"


def register(lesson):
    return [(it.number, it.pupil, it.variant) for it in sheetlife.read_lesson(lesson).assignments]


def book_of(lesson, number):
    with ZipFile(lesson) as archive:
        [name] = (it for it in archive.namelist() if it.startswith(f"pupils/{number:02}"))
        return Pupil(BytesIO(archive.read(name)))


def type_names(page, *names):
    page.get_by_label("Paste the names").fill("\n".join(names))
    expect(page.locator("#names li")).to_have_text(list(names))


def row(page, name):
    return page.get_by_role("row").filter(has_text=name).get_by_role("cell")


@pytest.fixture(scope="module")
def last_week(tmp_path_factory):
    """The zip of a lesson, for a class in which one pupil is called Mark."""
    folder = tmp_path_factory.mktemp("last-week")
    sheetlife.write_handout(folder / "7A", pupils=["Cy Fox", "Mark Ray"], exercises="neighbours")
    files = filter(lambda path: path.is_file(), (folder / "7A").rglob("*"))
    contents = {path.relative_to(folder / "7A").as_posix(): path.read_bytes() for path in files}
    (folder / "lesson.zip").write_bytes(zipped(contents))
    return folder / "lesson.zip"


def test_last_week_s_zip_takes_a_late_pupil(page, last_week, tmp_path):
    enter(page, "Make a lesson")
    choose(page.get_by_role("button", name="Open an earlier lesson"), last_week)
    label = sheetlife.read_lesson(last_week).label
    expect(page.locator("#earlier-status")).to_contain_text(f"Lesson {label}, with 2 pupils")
    expect(page.get_by_label("Two steps")).to_be_disabled()
    type_names(page, "Ann Lee", "Cy Fox")
    page.reload()
    expect(page.locator("#earlier-status")).to_contain_text(label)
    again = download(page, DOWNLOAD, tmp_path)
    expect(page.locator("#lesson-status")).to_contain_text("1 pupil was added")
    assert obstacles(page) == []
    assert register(again) == [*register(last_week), (3, "Ann Lee", 3)]

    work = book_of(last_week, 1).all().saves(tmp_path / "work.xlsx")
    assert sheetlife.mark_lesson(again, work, out=tmp_path / "marks").pupils[0].points == 20


def test_a_name_added_after_the_download_renumbers_nobody(page, tmp_path):
    enter(page, "Make a lesson")
    for title in "Count the neighbours", "Two steps", "Across the seam", "How does it end?":
        page.get_by_role("checkbox", name=title).uncheck()
    type_names(page, "Bob Ray")
    first = download(page, DOWNLOAD, tmp_path).rename(tmp_path / "first.zip")
    type_names(page, "Ann Lee", "Bob Ray")
    second = download(page, DOWNLOAD, tmp_path)
    assert register(second) == [(1, "Bob Ray", 1), (2, "Ann Lee", 2)]
    assert sheetlife.read_lesson(second).seed == sheetlife.read_lesson(first).seed > 10**15
    with ZipFile(second) as archive:
        assert "sheetlife mark" not in page_texts(archive.extract("teacher/plan.pdf", tmp_path))[0]

    with page.expect_request("**/tasks/lesson"):
        press(page, DOWNLOAD)
    page.get_by_label("Paste the names").fill("Di Orr")
    expect(page.locator("#lesson-status")).to_contain_text("changed while it was being made")


def test_the_names_are_chosen_from_a_table_that_is_not_plain(page):
    enter(page, "Make a lesson")
    table = b"Lee,Ann,dyslexia\nRay,Bob,none\nStaff,Visitor,none\n"
    drop(page.locator("#class-card"), {"7A.csv": table})
    expect(page.get_by_role("dialog")).to_contain_text("dyslexia")
    assert obstacles(page) == []
    for column in "AB":
        page.get_by_label(f"Column {column}").check()
    page.get_by_label("Row 3").uncheck()
    press(page, "Use these names")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.locator("#names li")).to_have_text(["Lee Ann", "Ray Bob"])


def test_downloads_of_moodle_and_google_classroom_and_what_the_teacher_typed(
    page, last_week, tmp_path
):
    cy, mark = (
        book_of(last_week, n).all().saves(tmp_path / f"{n}.xlsx").read_bytes() for n in (1, 2)
    )
    moodle = zipped({"Cy Fox_4711_assignsubmission_file/life.xlsx": cy})
    google = zipped({"Life homework/Mark Ray - 02-Mark-Ray.xlsx": mark})
    enter(page, "Check and mark")
    page.get_by_label("A whole class").check()
    drop(page.locator("#lesson-tray"), {"lesson.zip": last_week.read_bytes()})
    drop(page.locator("#work-tray"), {"INF7 (Mr Mark Ray)-Life-812.zip": moodle})
    press(page, "Mark the class")
    expect(row(page, "Cy Fox").nth(1)).to_have_text("20 of 20")
    expect(row(page, "Mark Ray").first).to_have_text("not handed in")

    typed = openpyxl.load_workbook(download(page, "Gradebook (.xlsx)", tmp_path))
    typed["Grades"]["K2"], typed["Grades"]["F3"] = 1, "ill"
    typed.save(gradebook := tmp_path / "gradebook (1).xlsx")
    for tray in "lesson", "work":
        page.locator(f"#{tray}-tray .held button").click()
    drop(page.locator("#gradebook-tray"), {gradebook.name: gradebook.read_bytes()})
    press(page, "Mark the class")
    expect(row(page, "Cy Fox")).to_contain_text(["21 of 22", "1 partly"])
    expect(row(page, "Mark Ray").first).to_have_text("ill")
    assert obstacles(page) == []

    drop(page.locator("#lesson-tray"), {"lesson.zip": last_week.read_bytes()})
    drop(page.locator("#work-tray"), {"drive-download-20261231T090000Z-001.zip": google})
    press(page, "Mark the class")
    expect(row(page, "Cy Fox").nth(1)).to_have_text("21 of 22")
    expect(row(page, "Mark Ray").nth(1)).to_have_text("20 of 20")
    expect(page.locator(".noted")).to_have_count(0)
