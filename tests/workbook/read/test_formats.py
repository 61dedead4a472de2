from sheetlife.formula.addresses import Cell
from sheetlife.recomputation import ErrorValue, recompute
from sheetlife.workbook.read import read_workbook


def row(*cells, repeated=1):
    count = f'table:number-rows-repeated="{repeated}"'
    return f"<table:table-row {count}>{''.join(cells)}</table:table-row>"


def cell(attributes="", inside="", repeated=1):
    count = f'table:number-columns-repeated="{repeated}"'
    return f"<table:table-cell {count} {attributes}>{inside}</table:table-cell>"


def number(value):
    return f'office:value-type="float" office:value="{value}"'


def test_a_shared_formula_is_shifted_from_its_master_wherever_that_is(xlsx):
    follower = '<f t="shared" si="7"/>'
    book = xlsx(
        '<row r="1"><c r="A1"><v>1</v></c><c r="B1"><v>2</v></c></row>'
        f'<row r="2"><c r="A2">{follower}</c>'
        '<c r="B2"><f t="shared" si="7" ref="A2:B3">B1*10+$A$1</f></c></row>'
        f'<row r="3"><c r="A3">{follower}</c><c r="B3">{follower}</c></row>'
    )
    assert recompute(book, "s") == [[1, 2], [11, 21], [111, 211]]


def test_every_kind_of_value_is_read_without_addresses_too(xlsx):
    book = xlsx(
        '<row><c t="s"><v>0</v></c><c t="inlineStr"><is><t>x_x000A_y</t></is></c><c s="1"/>'
        '<c t="b"><v>1</v></c><c t="e"><v>#N/A</v></c>'
        '<c t="d"><v>1900-03-01T12:00:00</v></c></row>',
        strings="<si><r><t>ж</t></r><r><t>изнь</t></r><rPh><t>no</t></rPh></si>",
        name="macros.xlsm",
        main="http://purl.oclc.org/ooxml/spreadsheetml/main",
    )
    assert recompute(book, "s") == [["жизнь", "x\ny", None, True, ErrorValue.NA, 61.5]]


def test_a_stored_empty_text_is_a_value_and_no_value_is_none(xlsx, ods):
    formula = 'table:formula="of:=1"'
    for book in (
        xlsx('<row><c t="str"><f>1</f><v></v></c><c><f>1</f><v/></c></row>'),
        ods(row(cell(formula, "<text:p/>"), cell(formula))),
    ):
        sheet = read_workbook(book).sheet("s")
        assert [sheet.stored_at(Cell(1, col)) for col in (1, 2)] == ["", None]


def test_an_array_formula_covers_its_range(xlsx, ods):
    span = 'table:number-matrix-columns-spanned="3" table:number-matrix-rows-spanned="1"'
    for book in (
        xlsx(
            "<row><c><v>2</v></c><c><v>3</v></c></row>"
            '<row><c><f t="array" ref="A2:C2">A1:B1*2</f></c><c><v>0</v></c></row>'
        ),
        ods(
            row(cell(number(2)), cell(number(3)))
            + row(cell(f'table:formula="of:=[.A1:.B1]*2" {span}'))
        ),
    ):
        assert recompute(book, "s")[1] == [4, 6, ErrorValue.NA]


def test_a_sheets_own_name_hides_the_workbooks(xlsx, ods):
    names = '<definedName name="a">1</definedName><definedName name="b">20</definedName>'
    own = '<definedName name="A" localSheetId="0">3</definedName>'
    assert recompute(xlsx("<row><c><f>a+B</f></c></row>", names=own + names), "s") == [[23]]

    def name(word, value):
        return f'<table:named-expression table:name="{word}" table:expression="of:={value}"/>'

    own = f"<table:named-expressions>{name('A', 3)}</table:named-expressions>"
    book = ods(row(cell('table:formula="of:=a+B"')) + own, names=name("a", 1) + name("b", 20))
    assert recompute(book, "s") == [[23]]


def test_a_relative_name_counts_from_its_base_cell(ods):
    name = (
        '<table:named-range table:name="up" table:base-cell-address="$s.$C$5" '
        'table:cell-range-address="$s.C4"/>'
    )
    assert recompute(
        ods(row(cell(number(4))) + row(cell('table:formula="of:=up"')), names=name), "s"
    ) == [[4], [4]]


def test_repeated_values_count_and_repeated_emptiness_costs_nothing(ods):
    book = ods(
        row(cell(number(1), repeated=3), cell(repeated=16381), repeated=2)
        + row(cell('table:formula="of:=SUM([.A1:.C2])"', repeated=2))
        + row(cell(repeated=16384), repeated=1_048_573)
    )
    assert recompute(book, "s") == [[1, 1, 1], [1, 1, 1], [6, 6, None]]
    assert read_workbook(book).sheet("s").stored.shape == (4, 4)


def test_a_stray_cell_in_the_far_corner_costs_nothing(xlsx):
    sheet = read_workbook(xlsx('<row><c r="XFD1048576"><v>1</v></c></row>')).sheet("s")
    assert (sheet.extent, sheet.stored.shape) == ((1_048_576, 16_384), (2, 2))


def test_texts_times_and_excels_own_syntax_in_an_ods(ods):
    note = "<office:annotation><text:p>a note</text:p></office:annotation>"
    words = '<text:p>a<text:s text:c="2"/><text:span>b</text:span>c</text:p><text:p>d</text:p>'
    cells = (
        cell('office:value-type="string"', note + words),
        cell(inside=note),
        "<table:covered-table-cell/>",
        cell('office:value-type="time" office:time-value="PT12H00M00S"'),
        cell('table:formula="msoxl:=SUM(D1,1)"'),
    )
    book = ods(f"<table:table-header-rows>{row(*cells)}</table:table-header-rows>")
    assert recompute(book, "s") == [["a  bc\nd", None, None, 0.5, 1.5]]
