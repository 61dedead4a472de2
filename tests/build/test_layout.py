"""The workbook is where its users, and those who build it by hand, expect it."""

import openpyxl
import pytest
from hypothesis import given
from pypdf import PdfReader

from sheetlife import Colony, InputError, Rule, Universe, build_workbook, libreoffice
from sheetlife.build.limits import usual_formula
from sheetlife.build.plan import choose_formula
from sheetlife.layout import Layout
from tests.support.boards import soup, universes


@pytest.fixture(scope="module")
def default(tmp_path_factory):
    path = tmp_path_factory.mktemp("layout") / "default.xlsx"
    build_workbook(path, Colony(Universe(), Universe().empty()))
    return openpyxl.load_workbook(path)


@pytest.fixture
def built(tmp_path):
    def build(universe=None, generations=1, **options):
        start = soup(universe or Universe(4, 5))
        build_workbook(tmp_path / "book.xlsx", start, generations=generations, **options)
        return openpyxl.load_workbook(tmp_path / "book.xlsx")

    return build


def test_the_sheets_come_in_order_and_the_book_opens_on_the_start(default):
    assert default.sheetnames == ["settings", *(f"{n:02}i" for n in range(11)), "overview"]
    assert default.active.title == "00i"


def test_the_hundredth_sheet_follows_the_ninety_ninth(built):
    book = built(Universe(1, 1), generations=101, overview=False)
    assert book.sheetnames[-3:] == ["99i", "100i", "101i"]
    assert book["101i"]["B2"].value.startswith("=IF('100i'!B2=1,")


def test_the_four_names_point_at_conways_numbers(default):
    for name, row, value in ("NGV", 2, 2), ("VGV", 4, 3), ("NPZ", 6, 3), ("VPZ", 8, 3):
        assert default.defined_names[name].attr_text == f"settings!$B${row}"
        assert default["settings"].cell(row, 2).value == value


def test_the_record_is_at_its_fixed_cells(default):
    record = [cell.value for (cell,) in default["settings"]["B20:B26"]]
    assert record == [1, 50, 100, "torus", "square", 0, "en"]


@pytest.mark.parametrize("sheet", ["00i", "10i"])
def test_the_border_copies_the_far_edge(default, sheet):
    copies = {"B1": "B51", "CW52": "CW2", "A2": "CW2", "CX51": "B51"}
    copies |= {"A1": "CW51", "CX1": "B51", "A52": "CW2", "CX52": "B2"}
    assert {cell: default[sheet][cell].value[1:] for cell in copies} == copies


def test_the_classic_formula(default):
    s = "SUM('00i'!A1:C1,'00i'!A2,'00i'!C2,'00i'!A3:C3)"
    assert default["01i"]["B2"].value == (
        f"""=IF('00i'!B2=1,IF(AND({s}>=NGV,{s}<=VGV),1,""),IF(AND({s}>=NPZ,{s}<=VPZ),1,""))"""
    )


def test_the_table_formula(built):
    formula = built(formula="table")["01i"]["B2"].value
    assert formula == "=INDEX(RULE,SUM('00i'!A1:C3)+1,('00i'!B2=1)+1)"


def test_the_array_formula(built):
    sheet = built(formula="array")["01i"]
    around = ["A1:E4", "B1:F4", "C1:G4", "A2:E5", "C2:G5", "A3:E6", "B3:F6", "C3:G6"]
    s, alive = "+".join(f"('00i'!{cells}=1)" for cells in around), "('00i'!B2:F5=1)"
    assert sheet["B2"].value.text == f"=({s}>=NPZ+{alive}*(NGV-NPZ))*({s}<=VPZ+{alive}*(VGV-VPZ))"
    assert (sheet["B2"].value.ref, sheet["C3"].data_type, sheet["B1"].value.text) == (
        "B2:F5",
        "n",
        "=B5:F5",
    )


@pytest.mark.parametrize(
    ("generations", "asked", "formula"),
    [(24, None, "classic"), (25, None, "classic"), (26, None, "array"), (26, "classic", "classic")],
)
def test_past_a_quarter_of_a_million_formulas_it_is_the_usual_one(generations, asked, formula):
    universe = Universe(100, 100, edges="dead")
    usual = usual_formula(universe, generations, overview=False)
    assert choose_formula(universe.rule, asked, usual) == formula


def test_a_rule_with_a_gap_gets_a_table_of_constants(built):
    settings = built(Universe(4, 5, Rule.parse("B36/S23")))["settings"]
    assert [row for row in range(3, 13) if settings.cell(row, 6).value == 1] == [3 + 3, 3 + 6]
    assert "not used" in settings["C2"].value


def test_the_classic_formula_is_refused_for_such_a_rule(built):
    with pytest.raises(InputError, match="cannot play B36/S23"):
        built(Universe(4, 5, Rule.parse("B36/S23")), formula="classic")


@pytest.mark.parametrize("name", ["generations", "first_generation"])
def test_generations_are_counted_in_whole_numbers(built, name):
    assert "01i" in built(**{name: 1.0}).sheetnames
    with pytest.raises(InputError, match=f"{name} must be a whole number, not 1.5"):
        built(**{name: 1.5})


def test_the_start_must_be_a_colony(tmp_path):
    with pytest.raises(InputError, match="start must be a Colony, not 'glider'"):
        build_workbook(tmp_path / "book.xlsx", "glider")


def test_an_empty_list_is_a_lower_bound_above_the_upper(built):
    settings = built(Universe(4, 5, Rule.parse("B2/S")))["settings"]
    assert settings["B2"].value > settings["B4"].value


def test_dead_edges_are_grey_and_empty(built):
    corner = built(Universe(4, 5, edges="dead"))["01i"]["A1"]
    assert (corner.value, corner.fill.fgColor.rgb) == (None, "FFE6E6E6")


def test_a_live_cell_is_black_in_font_and_fill(default):
    *_, rule = default["05i"].conditional_formatting["B2:CW51"]
    assert rule.dxf.font.color.rgb == rule.dxf.fill.bgColor.rgb == "FF000000"


def test_cells_accept_only_what_makes_sense(default):
    def accepted(sheet):
        rule, _ = default[sheet].data_validations.dataValidation
        return str(rule.sqref), rule.type, rule.formula1, rule.formula2, rule.showErrorMessage

    assert accepted("settings") == ("B2 B4 B6 B8", "whole", "0", "8", True)
    assert accepted("00i") == ("B2:CW51", "whole", "0", "1", True)


def test_a_russian_book(built):
    assert built(lang="ru")["settings"]["C2"].value == "нижняя граница выживаемости"


def test_bricks_are_offset_by_half(built):
    merged = built(Universe(2, 2, Rule.parse("hex")))["00i"].merged_cells
    assert {"C2:D2", "E2:F2", "D3:E3", "F3:G3"} <= set(map(str, merged.ranges))


@given(universes())
def test_an_address_leads_back_to_its_cell(universe):
    layout = Layout(universe)
    for part in (*layout.inside(), *layout.border()):
        for row in part.rows:
            for col in part.cols:
                assert layout.position(layout.address(row, col)) == (row, col)


def test_each_generation_prints_on_one_page(soffice, tmp_path):
    books = [tmp_path / "wide.xlsx", tmp_path / "tall.ods"]
    for book, universe in zip(books, [Universe(8, 100), Universe(120, 6)], strict=True):
        build_workbook(book, soup(universe), generations=2, overview=False)
    for pdf in libreoffice.recompute(books, "pdf", tmp_path):
        headers = [page.extract_text().split()[0] for page in PdfReader(pdf).pages]
        assert headers == ["settings", "00i", "01i", "02i"]
