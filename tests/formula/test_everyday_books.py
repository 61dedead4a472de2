"""What a workbook has besides its formulas bears on them as it does in LibreOffice."""

from datetime import date, datetime, time

import pytest

from sheetlife import open_workbook
from sheetlife.errors import InputError
from tests.support.everyday import OPTIONS, write_everyday_book

EXPECTED = {
    "hidden!C1:H1": [[31, 27, 31, 27, 331, 327]],
    "filtered!C1:H1": [[27, 27, 31, 27, 331, 327]],
    "what_if!B4:C5": [[303, 404], [603, 804]],
    "what_if!B8:C9": [[50, 55], [60, 66]],
    "what_if!B12:C12": [[16, 18]],
    "links!A1:C1": [[42, 9, "x5"]],
    "spelling!C1": [['=IF((A1)>0,"a; b",SUM($A$1:A2))']],
}
DATES = [date(2024, 2, 29), date(2024, 3, 1), datetime(2024, 1, 2, 9, 30), time(18, 5), 45351, 7]


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    write_everyday_book(path := tmp_path_factory.mktemp("everyday") / "book.xlsx")
    return open_workbook(path, dialect="excel")


@pytest.mark.parametrize("place", EXPECTED)
def test_hidden_rows_tables_and_links_are_followed(book, place):
    assert book.range(place) == EXPECTED[place]


@pytest.mark.parametrize("place", EXPECTED)
def test_libreoffice_saves_the_same_and_its_ods_is_read_alike(recomputed, place):
    saved = open_workbook(recomputed.ods["everyday"])
    assert saved.range(place) == EXPECTED[place]
    assert saved.compare(place=place).verdict == "same"


def test_dates_are_given_where_cells_are_formatted_so_if_they_are_asked_for(book, recomputed):
    assert book.survey(sheet="dates").rows[0][0] == 45351
    for each in (book, open_workbook(recomputed.ods["everyday"])):
        assert each.survey(sheet="dates", dates=True).rows == [DATES]


def test_a_what_if_table_follows_a_change_deep_in_its_model(book):
    assert book.value("what_if!B8") == 50
    assert book.with_changes({"what_if!B1": 1}).range("what_if!B8:C8") == [[5, 10]]
    assert book.with_changes({"what_if!C1": "=A1^2"}).range("what_if!B8:C8") == [[25, 30]]


@pytest.mark.parametrize("changes", [{"A8": "=A1+1"}, {"C1": "=B8"}, {"C1": "=B12"}])
def test_a_what_if_table_that_feeds_itself_or_another_is_refused(book, changes):
    with pytest.raises(InputError, match="what-if table"):
        book.with_changes(changes, sheet="what_if").value("what_if!B8")


def test_a_name_in_another_file_is_taken_from_the_copy_too(book):
    assert book.with_changes({"links!E1": "=[1]!rate+1"}).value("links!E1") == 22


@pytest.mark.parametrize(
    "formula", ["[1]One!Z9", "'[2]Two words'!B2", "[1]!other", "OFFSET([1]One!A1,5,0)"]
)
def test_what_the_copy_of_another_file_lacks_is_refused(book, formula):
    with pytest.raises(InputError, match="refers to another file"):
        book.with_changes({"links!E1": f"={formula}"}).value("links!E1")


@pytest.mark.parametrize("name", OPTIONS)
def test_texts_are_compared_and_sought_by_the_documents_own_options(recomputed, name):
    comparison = open_workbook(recomputed.ods[name]).compare()
    assert comparison.differences == []
    assert len(comparison.unknown) < comparison.cells / 10
    written, saved = (open_workbook(books[name]) for books in (recomputed.written, recomputed.ods))
    assert written.survey().rows == saved.survey().rows
