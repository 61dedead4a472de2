"""Exercise books pass the same validators as built ones."""

import shutil

import pytest

from sheetlife import check_workbook
from tests.support.lessons import write_books
from tests.support.office import parts
from tests.support.validator import validator_errors
from tests.workbook import test_written_files as built

LESSONS = {
    "russian": {"lang": "ru"},
    "bricks": {"rule": "hex", "track": "gentle", "leave": ["names", "border"]},
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("books")
    for name, wishes in LESSONS.items():
        for suffix in "xlsx", "ods":
            handout = write_books(
                folder / suffix / name,
                seed=1,
                exercises=["neighbours", "orphans", "formula"],
                answers_in_book=True,
                book_format=suffix,
                **wishes,
            )
            shutil.copy(handout.books[0], folder / f"{name}.{suffix}")
    return folder


@pytest.mark.parametrize("name", LESSONS)
def test_every_part_is_valid(outside_data, folder, name):
    built.test_every_xlsx_part_is_valid(outside_data, folder, name)
    built.test_every_ods_part_is_valid(outside_data, folder, name)


@pytest.mark.parametrize("name", LESSONS)
def test_a_book_steps_in_no_trap_that_validators_miss(folder, name):
    xlsx = parts(folder / f"{name}.xlsx")
    built.test_no_conditional_format_dangles(xlsx)
    built.test_a_sheets_elements_are_in_schema_order(xlsx)
    built.test_only_one_sheet_is_selected(xlsx)
    formulas = built.worksheets(xlsx).split("<f>")[1:]
    assert max(len(each.partition("</f>")[0]) for each in formulas) < 8192  # Excel's limit


def test_microsofts_validator_finds_nothing(folder):
    for name in LESSONS:
        assert validator_errors(folder / f"{name}.xlsx") == [], name


def test_the_solved_books_are_correct(folder):
    reports = [check_workbook(path) for path in folder.glob("*/*/teacher/solved/*")]
    assert [str(report) for report in reports if not report.ok] == []
    assert len(reports) == 4
