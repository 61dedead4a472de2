"""What is written is valid, and steps in none of the traps that no validator sees."""

import re
import warnings
from functools import cache
from itertools import product
from zipfile import ZIP_STORED, ZipFile

import openpyxl
import pytest
from lxml import etree

from sheetlife import (
    Attempt,
    Rule,
    Standing,
    Universe,
    build_workbook,
    libreoffice,
    take_census,
    write_census,
    write_standings,
)
from sheetlife.formula.addresses import Area, Cell
from sheetlife.workbook.model import Band, Block, SheetPlan, Style, Workbook
from sheetlife.workbook.write import write_workbook
from tests.support.boards import soup
from tests.support.office import parts, stored_values
from tests.support.validator import validator_errors

BOOKS = {
    "classic": (soup(Universe(4, 30)), {}),
    "empty": (soup(Universe(3, 3, edges="dead"), density=0), {"formula": "table", "lang": "ru"}),
    "constants": (soup(Universe(3, 4, Rule.parse("B36/S23"))), {"theme": "chalkboard"}),
    "bricks": (soup(Universe(4, 3, Rule.parse("hex"))), {}),
    "array": (soup(Universe(4, 30)), {"formula": "array"}),
    "array-constants": (soup(Universe(3, 4, Rule.parse("B36/S23"), "dead")), {"formula": "array"}),
    "endless": (soup(Universe(4, 30)), {"endless": True, "theme": "chalkboard"}),
    "endless-bricks": (soup(Universe(4, 3, Rule.parse("hex"))), {"endless": True, "lang": "ru"}),
}
TABLES = ["census", "standings"]
TEXTS = [" outer spaces ", "two  spaces", "=1+1", "<a & b>", "_x0041_", "100%d", "Жизнь"]

OOXML_SCHEMAS = {
    r"xl/(workbook|styles|sharedStrings|worksheets/sheet\d+)\.xml": "sml.xsd",
    r"xl/theme/.*": "dml-main.xsd",
    r"xl/charts/.*": "dml-chart.xsd",
    r"xl/drawings/\w+\.xml": "dml-spreadsheetDrawing.xsd",
    r"docProps/app\.xml": "shared-documentPropertiesExtended.xsd",
    r"\[Content_Types\]\.xml": "opc-contentTypes.xsd",
    r".*\.rels": "opc-relationships.xsd",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("written")
    for (name, (start, options)), suffix in product(BOOKS.items(), ["xlsx", "ods"]):
        build_workbook(folder / f"{name}.{suffix}", start, generations=2, **options)
    blocks = [Block.at(Cell(row, 1), text, Style()) for row, text in enumerate(TEXTS, start=1)]
    sheet = SheetPlan("texts", blocks, [Band(1, 99)], [Band(len(TEXTS), 20)], Area(1, 1, 9, 1))
    for suffix in ("xlsx", "ods"):
        write_workbook(folder / f"texts-{suffix}.{suffix}", Workbook("Texts", [sheet], "texts"))
        write_census(folder / f"census.{suffix}", take_census(1, seed=1, size=6))
        attempt = Attempt("tiny/1", "wrong", "why", 0.1, "**\n**", "=1+1")
        write_standings(folder / f"standings.{suffix}", [Standing("ann.py", (attempt,))])
    return folder


@pytest.fixture(params=BOOKS)
def xlsx(request, folder):
    return parts(folder / f"{request.param}.xlsx")


@pytest.fixture(params=BOOKS)
def ods(request, folder):
    return parts(folder / f"{request.param}.ods")


def worksheets(xlsx):
    return b"".join(xml for name, xml in xlsx.items() if "worksheets/sheet" in name).decode()


@cache
def schema(path):
    return (etree.XMLSchema if path.suffix == ".xsd" else etree.RelaxNG)(file=str(path))


@pytest.mark.parametrize("name", [*BOOKS, *TABLES, "texts-xlsx"])
def test_every_xlsx_part_is_valid(outside_data, folder, name):
    contents = parts(folder / f"{name}.xlsx")
    del contents["docProps/core.xml"]  # its schema needs Dublin Core's, from the network
    contents.pop("docProps/custom.xml", None)  # left to Microsoft's validator
    for part, xml in contents.items():
        [xsd] = (xsd for pattern, xsd in OOXML_SCHEMAS.items() if re.fullmatch(pattern, part))
        root = etree.fromstring(xml.replace(b' xml:space="preserve"', b""))  # Excel's own addition
        schema(outside_data / "schemas" / "ooxml" / xsd).assertValid(root)


@pytest.mark.parametrize("name", [*BOOKS, *TABLES, "texts-ods"])
def test_every_ods_part_is_valid(outside_data, folder, name):
    contents = parts(folder / f"{name}.ods")
    del contents["mimetype"]
    for part, xml in contents.items():
        kind = "manifest-schema" if part.startswith("META-INF") else "schema"
        rng = outside_data / "schemas" / "odf" / f"OpenDocument-v1.3-{kind}.rng"
        schema(rng).assertValid(etree.fromstring(xml))


def test_no_formula_is_shared(xlsx):
    assert set(re.findall(r'<f(?: t="(\w+)"|>)', worksheets(xlsx))) - {"array"} == {""}


def test_no_conditional_format_refers_to_another_sheet(xlsx):
    formulas = re.findall(r"<formula>(.*?)</formula>", worksheets(xlsx))
    assert formulas and "!" not in "".join(formulas)


def test_no_conditional_format_dangles(xlsx):
    used = {int(number) for number in re.findall(r'dxfId="(\d+)"', worksheets(xlsx))}
    assert used == set(range(xlsx["xl/styles.xml"].count(b"<dxf>")))


def test_a_sheets_elements_are_in_schema_order(xlsx):
    order = [
        "sheetPr",
        "dimension",
        "sheetViews",
        "sheetFormatPr",
        "cols",
        "sheetData",
        "sheetProtection",
        "mergeCells",
        "conditionalFormatting",
        "dataValidations",
        "printOptions",
        "pageMargins",
        "pageSetup",
        "headerFooter",
        "drawing",
    ]
    for name in filter(re.compile(r"xl/worksheets/sheet").match, xlsx):
        tags = [etree.QName(element).localname for element in etree.fromstring(xlsx[name])]
        assert tags == sorted(tags, key=order.index)


def test_no_name_is_broken_or_reads_as_a_cell(xlsx):
    names = re.findall(r'<definedName name="(.*?)".*?>(.*?)<', xlsx["xl/workbook.xml"].decode())
    sheets = re.findall(r'<sheet [^>]*name="(.*?)"', xlsx["xl/workbook.xml"].decode())
    assert names
    for name, target in names:
        assert not re.fullmatch(r"[A-Z]{1,3}\d+|R\d*(C\d*)?|C\d*", name, re.IGNORECASE)
        sheet = re.fullmatch(r"'?(\w+)'?!(A1|\$[A-Z]+\$\d+(:\$[A-Z]+\$\d+)?)", target)[1]
        assert sheet in sheets


def test_only_old_and_steady_functions_are_used(xlsx):
    portable = [
        "AND",
        "CHOOSE",
        "IF",
        "INDEX",
        "INT",
        "LOWER",
        "MATCH",
        "MAX",
        "MIN",
        "MMULT",
        "MOD",
        "OR",
        "ROUND",
        "SUM",
        "SUMIF",
        "SUMPRODUCT",
        "TRIM",
    ]
    formulas = " ".join(re.findall(r"<f\b[^>]*>(.*?)</f>", worksheets(xlsx)))
    assert formulas.count("RAND(") == (b'iterate="1"' in xlsx["xl/workbook.xml"])
    formulas = formulas.replace("RAND(", "")
    assert {"IF"} <= set(re.findall(r"([\w.]+)\(", formulas)) <= set(portable)


def test_a_fonts_elements_are_in_excels_order(xlsx):
    fonts = re.findall(r"<font>(.*?)</font>", xlsx["xl/styles.xml"].decode())
    orders = {" ".join(re.findall(r"<(\w+)", font)) for font in fonts}
    assert orders == {"b sz color name", "sz color name", "sz name", "color"}


def test_only_one_sheet_is_selected(xlsx):
    assert worksheets(xlsx).count('tabSelected="1"') == 1


def test_there_are_no_macros(xlsx, ods):
    assert not [name for name in (*xlsx, *ods) if re.search("vba|basic|script", name.lower())]


def test_the_formula_namespace_is_declared(ods):
    declared = etree.fromstring(ods["content.xml"]).nsmap
    assert declared["of"] == "urn:oasis:names:tc:opendocument:xmlns:of:1.2"


def test_every_table_has_a_master_page(ods):
    wanted = set(re.findall(rb'master-page-name="(.*?)"', ods["content.xml"]))
    assert wanted == set(re.findall(rb'<style:master-page style:name="(.*?)"', ods["styles.xml"]))
    assert wanted


def test_live_cells_are_mapped_to_a_named_style_on_every_sheet(ods):
    maps = re.findall(rb'<style:map [^>]*"alive-cell"[^>]*address="(.*?)\.A1"', ods["content.xml"])
    assert set(maps) in ({b"'00i'", b"'01i'", b"'02i'", b"overview"}, {b"start", b"watch"})
    assert b'style:name="alive-cell"' in ods["styles.xml"]


def test_equal_values_of_an_array_are_written_once_but_no_formula_is_repeated(folder):
    content = parts(folder / "array.ods")["content.xml"]
    repeated = re.findall(rb"<table:table-cell table:number-columns-repeated=[^>]*>", content)
    assert b"office:value=" in b"".join(repeated) and b"formula" not in b"".join(repeated)


def test_the_mimetype_comes_first_and_uncompressed(folder):
    with ZipFile(folder / "classic.ods") as archive:
        first = archive.infolist()[0]
    assert (first.filename, first.compress_type, first.extra) == ("mimetype", ZIP_STORED, b"")


def test_cells_under_a_conditional_format_state_their_number_format(folder):
    # Otherwise Calc 7.4 crashes when a generation is chosen on the overview.
    book = openpyxl.load_workbook(folder / "classic.xlsx")
    assert book["overview"]["G5"].number_format == book["01i"]["B2"].number_format == "0"


def test_text_stays_the_same_text(soffice, folder, tmp_path):
    books = [folder / "texts-xlsx.xlsx", folder / "texts-ods.ods"]
    for copy in libreoffice.recompute(books, "xlsx", tmp_path):
        texts = list(stored_values(copy)["texts"].values())
        assert texts[:4] + texts[5:] == TEXTS[:4] + TEXTS[5:]  # Calc 7.4 itself mangles `_x0041_`


def test_microsofts_validator_finds_nothing(folder):
    for name in *BOOKS, *TABLES:
        assert validator_errors(folder / f"{name}.xlsx") == [], name


def test_openpyxl_opens_a_book_with_drawings_quietly(folder):
    with warnings.catch_warnings(action="error"):
        assert openpyxl.load_workbook(folder / "endless.xlsx").active.title == "watch"
