"""What a file says besides its cells, and the short ways of reading those."""

import io
import random

import openpyxl
import pytest
from openpyxl.worksheet.table import Table

from sheetlife import ErrorValue, open_workbook, recompute
from sheetlife.errors import InputError
from sheetlife.formula.addresses import Cell
from sheetlife.formula.book import Iteration
from sheetlife.formula.syntax.printing import spell
from sheetlife.workbook.read import read_workbook
from sheetlife.workbook.read.xlsx import sheet as xlsx_sheet
from tests.support.office import parts, rewrite

SIGNATURE = '<fileVersion appName="xl"/>'


def saying(path, words, part="xl/workbook.xml", before="<sheets>"):
    content = parts(path)[part].decode()
    assert before in content
    rewrite(
        path, lambda name, xml: content.replace(before, words + before) if name == part else xml
    )
    return path


@pytest.mark.parametrize(
    ("program", "version", "words", "expected"),
    [
        ("Microsoft Excel", "16.0300", SIGNATURE, True),
        ("Microsoft Macintosh Excel", "14.0300", "", True),
        ("Microsoft Excel", "12.0000", SIGNATURE, True),
        ("Microsoft Excel", "12.0000", SIGNATURE + '<calcPr fullCalcOnLoad="1"/>', False),
        ("Microsoft Excel Compatible / Openpyxl 3.1.5", "3.1", "", False),
        ("LibreOffice/7.4", "15.0000", '<fileVersion appName="Calc"/>', False),
    ],
)
def test_excel_is_told_from_those_who_borrow_its_name(xlsx, program, version, words, expected):
    about = f"<p><Application>{program}</Application><AppVersion>{version}</AppVersion></p>"
    book = xlsx('<row r="1"><c r="A1"><f>TRUE=1</f></c></row>', parts={"docProps/app.xml": about})
    assert recompute(saying(book, words), "s") == [[not expected]]


def test_iteration_and_macros_are_read_in_both_formats(xlsx, ods):
    plain = read_workbook(xlsx())
    assert (plain.iteration, plain.has_macros) == (None, False)
    book = saying(xlsx(), '<calcPr iterate="1" iterateCount="3"/>')
    link = '<Relationship Id="m" Type="x/vbaProject" Target="vbaProject.bin"/>'
    book = read_workbook(saying(book, link, "xl/_rels/workbook.xml.rels", "</Relationships>"))
    assert (book.iteration, book.has_macros) == (Iteration(3), True)

    assert not read_workbook(ods(parts={"Basic/Standard/script-lb.xml": ""})).has_macros
    settings = (
        '<table:calculation-settings><table:iteration table:status="enable" table:steps="1" '
        'table:minimum-difference="10"/></table:calculation-settings>'
    )
    book = ods(parts={"Basic/Standard/Module1.xml": ""})
    book = read_workbook(saying(book, settings, "content.xml", "<table:table "))
    assert (book.iteration, book.has_macros) == (Iteration(1, 10), True)


def test_fractions_are_refused_where_values_are_rounded_as_they_are_shown(xlsx):
    book = xlsx('<row r="1"><c r="A1"><f>6/3</f></c><c r="B1"><f>1/3</f></c></row>')
    book = open_workbook(saying(book, '<calcPr fullPrecision="0"/>'))
    assert book.value("A1") == 2
    with pytest.raises(InputError, match="as they are shown"):
        book.value("B1")


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("06:00:00", 0.25),
        ("T18:00", 0.75),
        ("PT36H", 1.5),
        ("2024-01-01", 45292),
        ("10000-01-01", 2958466),
    ],
)
def test_an_iso_time_is_a_number_of_days(xlsx, text, days):
    assert recompute(xlsx(f'<row r="1"><c r="A1" t="d"><v>{text}</v></c></row>'), "s") == [[days]]


def test_a_table_is_read_from_a_stream():
    workbook, stream = openpyxl.Workbook(), io.BytesIO()
    for row in (["n", None, "=SUM(Cells[n])"], [4], [5]):
        workbook.active.append(row)
    workbook.active.add_table(Table(displayName="Cells", ref="A1:A3"))
    workbook.save(stream)
    stream.seek(0)
    book = open_workbook(stream)
    assert (book.value("C1"), book.range("Cells[n]")) == (9, [[4], [5]])
    with pytest.raises(InputError, match="binary stream"):
        open_workbook(io.StringIO("text"))


SPILLING = (
    '<row r="1"><c r="A1"><v>3</v></c><c r="C1" cm="1"><f t="array" ref="C1:C3">'
    'ROW(Z1:INDEX(Z:Z,A1))*10</f><v>10</v></c><c r="D1"><f>SUM(C1:C5)</f><v>60</v></c></row>'
    '<row r="2"><c r="C2"><v>20</v></c></row><row r="3"><c r="C3"><v>30</v></c></row>'
)


@pytest.mark.parametrize(("size", "total"), [(5, 150), (2, 30), (3, 60)])
def test_a_stored_dynamic_array_takes_the_size_that_it_needs(xlsx, size, total):
    assert recompute(xlsx(SPILLING), "s", {"A1": size})[0][3] == total


def test_an_array_does_not_spill_into_merged_cells(xlsx):
    merged = '<mergeCells><mergeCell ref="B4:C4"/></mergeCells>'
    book = saying(xlsx(SPILLING), merged, "xl/s.xml", "</worksheet>")
    assert recompute(book, "s", {"A1": 4})[0][3] is ErrorValue.SPILL


def scripted(rng, row, col):
    """A formula that differs in every cell, though most are a fill in disguise."""
    above, odd = Cell((row - 2) % 9 + 1, col), rng.choice(["$A$1", "$B$2", "$XFE$1", "$A$0"])
    fixed = f"${str(above)[0]}${above.row}"
    return f'IF({fixed}<>"{row}""{col}",{fixed}+{row * 100 + col}%+SUM({{1,2}}),{odd})'


def test_a_crowd_of_lookalikes_is_a_few_fills_that_give_the_same(xlsx, monkeypatch):
    rng, workbook, stream = random.Random(1), openpyxl.Workbook(), io.BytesIO()
    texts = {Cell(r, c): scripted(rng, r, c) for r in range(11, 31) for c in range(1, 21)}
    for cell, text in texts.items():
        workbook.active.cell(*cell, "=" + text)
        workbook.active.cell(cell.row % 9 + 1, cell.col, rng.randrange(99))
    workbook.save(stream)
    sheet = read_workbook(io.BytesIO(stream.getvalue())).sheet("Sheet")
    assert len(sheet.fills) < 250
    for cell, text in texts.items():
        assert spell(sheet.formula_at(cell), cell).replace("$", "") == text.replace("$", "")
    grouped = recompute(io.BytesIO(stream.getvalue()), "Sheet")
    monkeypatch.setattr("sheetlife.formula.syntax.lookalikes._CROWD", 10**6)
    assert grouped == recompute(io.BytesIO(stream.getvalue()), "Sheet")


def test_a_dollar_on_every_reference_leaves_one_fill(xlsx):
    rows = (f'<row r="{r}"><c r="B{r}"><f>$A${r}*$C$1</f></c></row>' for r in range(1, 99))
    [fill] = read_workbook(xlsx("".join(rows))).sheet("s").fills.values()
    assert spell(fill.formula, fill.first) == "$A1*$C$1"


@pytest.mark.parametrize("reach", [1, 25, 40])
def test_the_one_odd_cell_in_rows_of_a_fill_is_seen_however_many_rows_it_reads(xlsx, reach):
    texts = {
        Cell(row, col): "+".join(f"{'AB'[col - 3]}{row + down}" for down in range(reach))
        for row in range(1, 13)
        for col in (3, 4)
    }
    texts[Cell(11, 4)] = texts[Cell(10, 4)]
    rows = (f'<row r="{c.row}"><c r="{c}"><f>{text}</f></c></row>' for c, text in texts.items())
    sheet = read_workbook(xlsx("".join(rows))).sheet("s")
    assert {cell: spell(sheet.formula_at(cell), cell) for cell in texts} == texts
    assert len(sheet.fills) == 2


def contents(path):
    book = read_workbook(path)
    for sheet in map(book.sheet, book.sheet_names):
        formulas = [
            (f.first, spell(f.formula, f.first), f.cols.tolist()) for f in sheet.fills.values()
        ]
        yield (
            sheet.rows.tolist(),
            sheet.cols.tolist(),
            sheet.stored.tolist(),
            formulas,
            sheet.merged,
        )


def test_the_quick_scan_reads_what_the_xml_parser_reads(outside_data, monkeypatch):
    books = sorted((outside_data / "excel").glob("*.xlsx"))
    parsed, read_any = [], xlsx_sheet.SheetReader.read_any
    monkeypatch.setattr(
        xlsx_sheet.SheetReader, "read_any", lambda *given: parsed.append(read_any(*given))
    )
    scanned = [list(contents(path)) for path in books]
    assert len(parsed) < len(books) / 4

    def give_up(*given):
        raise xlsx_sheet.IrregularError

    monkeypatch.setattr(xlsx_sheet.SheetReader, "read_plain", give_up)
    assert [list(contents(path)) for path in books] == scanned


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ('<row r="1"><c r="A1"><f>"&amp;lt;&#1078;"&amp;1&lt;2</f></c></row>', False),
        ('<row r="1"><c r="A1"><f>"&amp;lt;&#1078;"</f></c></row>', "&lt;ж"),
        ('<row r="1"><!-- <c r="B1"><v>1</v></c> --><c r="A1"><v>2</v></c></row>', 2),
        ("<row r='1'><c t='str' r='A1'><v><![CDATA[<3]]></v></c></row>", "<3"),
        ('<row r="1"><c r="A1" t="str"><v/></c></row>', ""),
    ],
)
def test_any_way_of_writing_xml_is_read(xlsx, rows, expected):
    assert recompute(xlsx(rows), "s") == [[expected]]
