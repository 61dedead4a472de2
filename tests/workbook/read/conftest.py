"""Workbooks written by hand, down to their XML."""

import zipfile

import pytest

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
ODF = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text")
)


def links(**targets):
    each = (f'<Relationship Id="{k}" Type="{LINKS}/{k}" Target="{v}"/>' for k, v in targets.items())
    return f"<Relationships>{''.join(each)}</Relationships>"


def packed(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


@pytest.fixture
def xlsx(tmp_path):
    """One sheet `s`, from the XML of its rows. `parts` replace whole parts."""

    def write(rows="", *, names="", strings="", parts=(), name="book.xlsx", main=MAIN):
        workbook = (
            f'<workbook xmlns="{main}" xmlns:r="{LINKS}"><sheets><sheet name="s" r:id="worksheet"/>'
            f"</sheets><definedNames>{names}</definedNames></workbook>"
        )
        usual = {
            "_rels/.rels": links(officeDocument="xl/workbook.xml"),
            "xl/_rels/workbook.xml.rels": links(worksheet="/xl/s.xml", sharedStrings="t.xml"),
            "xl/workbook.xml": workbook,
            "xl/s.xml": f'<worksheet xmlns="{main}"><sheetData>{rows}</sheetData></worksheet>',
            "xl/t.xml": f'<sst xmlns="{main}">{strings}</sst>',
        }
        return packed(tmp_path / name, usual | dict(parts))

    return write


@pytest.fixture
def ods(tmp_path):
    def write(rows="", *, names="", parts=(), name="book.ods"):
        content = (
            f"<office:document-content {ODF}><office:body><office:spreadsheet>"
            f'<table:table table:name="s">{rows}</table:table>'
            f"<table:named-expressions>{names}</table:named-expressions>"
            "</office:spreadsheet></office:body></office:document-content>"
        )
        usual = {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "content.xml": content,
        }
        return packed(tmp_path / name, usual | dict(parts))

    return write
