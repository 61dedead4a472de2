"""Small workbooks with filters, what-if tables, links, dates and options of their own."""

import zipfile
from datetime import date, datetime, time

from openpyxl import Workbook
from openpyxl.packaging.relationship import Relationship
from openpyxl.workbook.external_link import external
from openpyxl.worksheet.formula import DataTableFormula


def write_everyday_book(path):
    book = Workbook()
    book.remove(book.active)
    for name, fill in SHEETS.items():
        fill(book.create_sheet(name))
    book._external_links.append(_link())
    book.save(path)


def _totals(sheet):
    for row in range(2, 7):
        sheet.cell(row, 1, 2 ** (row - 2))
    sheet["A1"], sheet["A7"] = "n", "=SUBTOTAL(9,A2:A3)*100"
    sheet["C1"], sheet["D1"] = "=SUBTOTAL(9,A2:A7)", "=SUBTOTAL(109,A:A)"
    for col, options in zip("EFGH", (0, 1, 4, 5), strict=True):
        sheet[f"{col}1"] = f"=_xlfn.AGGREGATE(9,{options},A2:A7)"
    sheet.row_dimensions[4].hidden = True


def _filtered(sheet):
    _totals(sheet)
    sheet.auto_filter.ref = "A1:A6"
    sheet.auto_filter.add_filter_column(0, ["1", "2", "8", "16"])


def _what_if(sheet):
    sheet.append([2, 10, "=A1*B1", "=C1+A1"])
    for place, content in {"A3": "=D1", "B3": 3, "C3": 4, "A4": 100, "A5": 200}.items():
        sheet[place] = content
    sheet["B4"] = DataTableFormula("B4:C5", dt2D="1", dtr="1", r1="A1", r2="B1")
    for place, content in {"B7": "=C1", "C7": "=D1", "A8": 5, "A9": 6}.items():
        sheet[place] = content
    sheet["B8"] = DataTableFormula("B8:C9", dt2D="0", dtr="0", r1="A1")
    for place, content in {"B11": 7, "C11": 8, "A12": "=D1"}.items():
        sheet[place] = content
    sheet["B12"] = DataTableFormula("B12:C12", dt2D="0", dtr="1", r1="B1")


def _links(sheet):
    sheet.append(["='[1]Two words'!B2*2", "=SUM([1]One!A1:A3)", "=[1]One!B1&[1]One!A2"])


def _link():
    def copy(number, *rows):
        return external.ExternalSheetData(number, row=[external.ExternalRow(*row) for row in rows])

    cell = external.ExternalCell
    first = copy(0, (1, [cell("A1", v="4"), cell("B1", "str", v="x")]), (2, [cell("A2", v="5")]))
    copies = external.ExternalSheetDataSet([first, copy(1, (2, [cell("B2", v="21")]))])
    names = [external.ExternalDefinedName("rate", "='Two words'!$B$2")]
    sheets = external.ExternalSheetNames(["One", "Two words"])
    link = external.ExternalLink(external.ExternalBook(sheets, names, copies, id="rId1"))
    link.file_link = Relationship(
        "rId1", type="externalLinkPath", Target="absent.xlsx", TargetMode="External"
    )
    return link


def _dates(sheet):
    sheet.append([date(2024, 2, 29), "=A1+1", datetime(2024, 1, 2, 9, 30), time(18, 5), "=A1", 7])
    sheet["B1"].number_format, sheet["E1"].number_format = "d mmm yy", '0 "days"'


def _spelling(sheet):
    sheet.append([1, '=IF((A1)>0,"a; b",SUM($A$1:A2))', "=_xlfn.FORMULATEXT(B1)"])


SHEETS = {
    "hidden": _totals,
    "filtered": _filtered,
    "what_if": _what_if,
    "links": _links,
    "dates": _dates,
    "spelling": _spelling,
}

WORDS = ["apple", "Apple", "a*e", "a.*e", "pineapple", "ap", "a+", 17]
SOUGHT = ["apple", "APPLE", "a*e", "a.*e", "a?", "ap+le", "^p", "[ab]p", "a~*e", "1.", "7", "<>ap"]
SEEKING = [
    "COUNTIF([.$A$1:.$A$8];{0})",
    "MATCH({0};[.$A$1:.$A$8];0)",
    "VLOOKUP({0};[.$A$1:.$A$8];1;0)",
    "SEARCH({0};[.$A$5])",
    "SUMPRODUCT(([.$A$1:.$A$8]={0})*1)",
    "SUMPRODUCT(([.$A$1:.$A$7]&gt;{0})*1)",
    "COM.MICROSOFT.SWITCH([.$A$2];{0};1;2)",
]
OPTIONS = {
    "usual": "",
    "wildcards": 'table:case-sensitive="false" table:use-wildcards="true" '
    'table:use-regular-expressions="false"',
    "parts": 'table:search-criteria-must-apply-to-whole-cell="false"',
    "plain": 'table:use-regular-expressions="false" '
    'table:search-criteria-must-apply-to-whole-cell="false"',
}
"""Of an .ods, by a name for each."""


def write_book_with_options(path, options):
    """Words in column A, and beside them each way of seeking each text."""
    rows = []
    for nth, sought in enumerate(SOUGHT):
        word, text = (WORDS + [""] * len(SOUGHT))[nth], sought.replace("<>", "&lt;&gt;")
        kind = "string" if isinstance(word, str) else "float"
        value = f'office:value-type="{kind}" office:value="{word}"><text:p>{word}</text:p>'
        calls = (form.format(f"&quot;{text}&quot;") for form in SEEKING)
        formulas = (f'table:formula="of:={call}">' for call in calls)
        cells = (f"<table:table-cell {each}</table:table-cell>" for each in (value, *formulas))
        rows.append(f"<table:table-row>{''.join(cells)}</table:table-row>")
    urn, kind = (
        "urn:oasis:names:tc:opendocument:xmlns",
        "application/vnd.oasis.opendocument.spreadsheet",
    )
    names = " ".join(f'xmlns:{name}="{urn}:{name}:1.0"' for name in ("office", "table", "text"))
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", kind)
        archive.writestr(
            "META-INF/manifest.xml",
            f'<m:manifest xmlns:m="{urn}:manifest:1.0">'
            f'<m:file-entry m:full-path="/" m:media-type="{kind}"/>'
            '<m:file-entry m:full-path="content.xml" m:media-type="text/xml"/></m:manifest>',
        )
        archive.writestr(
            "content.xml",
            f'<office:document-content {names} xmlns:of="{urn}:of:1.2"><office:body>'
            f"<office:spreadsheet><table:calculation-settings {options}/>"
            f'<table:table table:name="s">{"".join(rows)}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
