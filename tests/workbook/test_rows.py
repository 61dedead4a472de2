import zipfile
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sheetlife.formula.addresses import MAX_ROWS, Area, Cell
from sheetlife.formula.syntax.printing import spell
from sheetlife.formula.syntax.tree import Ref, call
from sheetlife.workbook.model import Band, Block, SheetPlan, Workbook
from sheetlife.workbook.write import rows, write_workbook
from sheetlife.workbook.write.xlsx import _Printer


def sheet_of(name, block, **details):
    page = Area(1, 1, *block.bounds.last)
    bands = [Band(page.right, 20)], [Band(page.bottom, 20)]
    return SheetPlan(name, [block], *bands, page, **details)


@settings(max_examples=25)
@given(
    top=st.sampled_from([8, 9, 10, 96, 97, 998]),
    height=st.integers(1, 4),
    offsets=st.lists(st.integers(-3, 11), min_size=1, max_size=4),
)
def test_each_cell_is_spelled_for_its_own_place_as_numbers_gain_digits(top, height, offsets):
    formula = call("SUM", *(Ref(offset, offset) for offset in offsets))
    block = Block(range(top, top + height), range(25, 29), formula=formula)
    xml = b"".join(
        row.cells for row in rows.rows_of(sheet_of("a", block), _Printer({block.style: 0}))
    )
    written = {cell.get("r"): cell.findtext("f") for cell in fromstring(b"<r>%b</r>" % xml)}
    cells = [Cell(row, col) for row in block.rows for col in block.cols]
    assert written == {str(cell): spell(formula, cell) for cell in cells}


def test_there_is_a_mark_for_every_digit_of_the_last_row():
    assert {len(marks) for marks in rows._DIGIT_MARKS.values()} == {len(str(MAX_ROWS))}


@pytest.mark.parametrize("difference", [{"protected": True}, {"frozen": Cell(2, 1)}])
def test_a_sheet_among_lookalikes_keeps_its_own_settings(tmp_path, difference):
    block = Block(range(1, 3), range(1, 3))
    sheets = [sheet_of(name, block, **difference if name == "d" else {}) for name in "abcdef"]
    write_workbook(tmp_path / "book.xlsx", Workbook("title", sheets, opens_on="a"))
    with zipfile.ZipFile(tmp_path / "book.xlsx") as archive:
        a, b, c, d, e, f = (archive.read(f"xl/worksheets/sheet{n}.xml") for n in range(1, 7))
    assert b == c == e == f
    assert len({a, b, d}) == 3
