import struct

import pytest

from sheetlife.errors import InputError, LimitError
from sheetlife.recomputation import recompute

OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)
LAUGHS = '<!DOCTYPE a [<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;">]><a>&b;</a>'


def refusal(path, kind=InputError):
    with pytest.raises(kind) as caught:
        recompute(path, "s")
    assert str(caught.value).startswith(f"{path}: ")
    return str(caught.value)


def patched_directory(path, offset, form, value):
    """Overwrite a field in each entry of the zip's directory."""
    data = bytearray(path.read_bytes())
    start = -1
    while (start := data.find(b"PK\x01\x02", start + 1)) >= 0:
        struct.pack_into(form, data, start + offset, value)
    path.write_bytes(data)
    return path


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (OLE, "old .xls"),
        (OLE + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        (b"1;0;1\r\n", "renamed .csv"),
        (b"%PDF-1.7", "a PDF"),
        (b"\xef\xbb\xbf<html>", "web page"),
        (bytes(range(256)), "not an .xlsx or .ods"),
    ],
)
def test_a_file_that_is_no_workbook_is_named_for_what_it_is(tmp_path, content, words):
    (tmp_path / "book.xlsx").write_bytes(content)
    assert words in refusal(tmp_path / "book.xlsx")


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    assert "no such file" in refusal(tmp_path / "book.xlsx")
    assert "a folder" in refusal(tmp_path)


def test_a_renamed_file_is_told_its_true_format(xlsx, ods):
    assert "an .ods workbook that was renamed" in refusal(ods(name="book.xlsx"))
    assert "an .xlsx workbook that was renamed" in refusal(xlsx(name="book.ods"))
    assert "a Word document" in refusal(xlsx(parts={"word/document.xml": ""}))
    assert ".xlsb" in refusal(xlsx(parts={"xl/workbook.bin": ""}))
    assert "another kind" in refusal(
        ods(parts={"mimetype": "application/vnd.oasis.opendocument.text"})
    )


def test_a_file_cut_short_anywhere_is_refused(xlsx, ods):
    for path in (xlsx(), ods()):
        whole = path.read_bytes()
        for length in range(4, len(whole), 37):
            path.write_bytes(whole[:length])
            assert "cut short" in refusal(path)


def test_an_encrypted_file_is_refused(xlsx, ods):
    manifest = "<manifest><file-entry><encryption-data/></file-entry></manifest>"
    assert "encrypted" in refusal(ods(parts={"META-INF/manifest.xml": manifest}))
    assert "encrypted" in refusal(patched_directory(xlsx(), 8, "<H", 1))


def test_a_zip_bomb_is_refused_before_it_is_unpacked(xlsx):
    assert "zip bomb" in refusal(xlsx(" " * 20_000_000), LimitError)
    assert "5,000,000,000" in refusal(patched_directory(xlsx(), 24, "<I", 2**31), LimitError)


def test_a_zip_that_understates_its_size_is_not_unpacked_past_it(xlsx):
    assert "damaged" in refusal(patched_directory(xlsx(" " * 20_000_000), 24, "<I", 100))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_xml_with_entities_is_refused_in_any_part(xlsx, ods, encoding):
    xml = (f"<!--{' ' * 70_000}-->" + LAUGHS).encode(encoding)
    for part in ("xl/s.xml", "xl/workbook.xml", "_rels/.rels"):
        assert "entities" in refusal(xlsx(parts={part: xml}))
    assert "entities" in refusal(ods(parts={"content.xml": xml}))


def test_a_value_repeated_over_the_whole_sheet_is_refused_unexpanded(ods):
    book = ods(
        '<table:table-row table:number-rows-repeated="1048576"><table:table-cell office:value="1" '
        'office:value-type="float" table:number-columns-repeated="16384"/></table:table-row>'
    )
    assert "100,000,000 cells" in refusal(book, LimitError)


@pytest.mark.parametrize(
    "rows",
    [
        "<row><c>",
        '<row r="x"/>',
        '<row><c r="1A"><v>1</v></c></row>',
        '<row><c r="A0"><v>1</v></c></row>',
        '<row><c r="ZZZ1"><v>1</v></c></row>',
        "<row><c><v>one</v></c></row>",
        '<row><c t="s"><v>3</v></c></row>',
        '<row><c><f t="shared" si="1"/></c></row>',
        '<row><c><f t="array" ref="?">1</f></c></row>',
    ],
)
def test_a_sheet_that_makes_no_sense_is_called_damaged(xlsx, rows):
    assert "damaged" in refusal(xlsx(rows))
