import pytest

from sheetlife.check import check_workbook


@pytest.fixture
def checked(tmp_path):
    """Saves an openpyxl workbook, and gives the report on it."""

    def save_and_check(book, **options):
        book.save(tmp_path / "pupil.xlsx")
        return check_workbook(tmp_path / "pupil.xlsx", **options)

    return save_and_check


@pytest.fixture
def faults(checked):
    """The same, as (kind, sheet, cell) for each fault."""
    return lambda book, **options: [
        (fault.kind, fault.sheet, fault.cell) for fault in checked(book, **options).faults
    ]
