"""Folders, zips and old workbooks, as people hand them in."""

import io
import os
import shutil
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetlife import InputError, LimitError, libreoffice
from sheetlife.handins import collect, names, read_handed_in, zips
from tests.support.zips import zipped

BOOK = (Path(__file__).parents[1] / "stored" / "1-classic.xlsx").read_bytes()


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def put(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content)


def collected(paths):
    """The workbooks' names with why each cannot be read, and the names passed over."""

    def trouble(each):
        try:
            assert "00i" in each.read().sheet_names
        except InputError as error:
            return str(error)

    with collect(paths) as pile:
        return {it.name: trouble(it) for it in pile.workbooks}, [it.name for it in pile.passed_over]


def test_a_folder_gives_its_workbooks_in_order_and_lists_the_rest():
    hidden = ["~$Ёж.xlsx", ".~lock.a.ods#", "Thumbs.db", ".git/a.xlsx", "__MACOSX/._a.xlsx"]
    put({f"in/{name}": BOOK for name in ["Яна.xlsx", "Ёж.xlsx", "late/b.XLSM", "c.csv", *hidden]})
    books, passed_over = collected("in")
    assert list(books.items()) == [("late/b.XLSM", None), ("Ёж.xlsx", None), ("Яна.xlsx", None)]
    assert passed_over == ["c.csv"]


def test_a_file_that_is_given_twice_is_there_once():
    put({"in/a.xlsx": BOOK})
    with collect(["in", "in/a.xlsx"]) as pile:
        assert len(pile.workbooks) == 1


def test_a_subfolder_that_cannot_be_listed_is_reported(monkeypatch):
    put({"in/a.xlsx": BOOK, "in/locked/b.xlsx": BOOK})
    scandir = os.scandir

    def refusing(folder):  # the tests may run as root, whom no permission stops
        if str(folder).endswith("locked"):
            raise PermissionError(13, "Permission denied")
        return scandir(folder)

    monkeypatch.setattr(os, "scandir", refusing)
    books, _ = collected("in")
    assert books["a.xlsx"] is None
    assert "locked: this folder cannot be read" in books["locked"]


@pytest.mark.skipif(os.name == "nt", reason="links and pipes are POSIX's")
def test_links_are_followed_but_not_in_circles_and_pipes_are_not_read():
    put({"in/a.xlsx": BOOK, "elsewhere/b.xlsx": BOOK})
    Path("in/more").symlink_to("../elsewhere")
    Path("in/again").symlink_to(".")
    os.mkfifo("in/pipe.xlsx")
    assert collected("in") == ({"a.xlsx": None, "more/b.xlsx": None}, ["pipe.xlsx"])


@pytest.mark.parametrize(
    ("encoding", "pupils"),
    [
        ("cp866", ["7Б/Ёлкина Аня", "7Б/работа №2"]),
        ("cp866", ["Ян"]),
        ("cp1251", ["Иванов Пётр", "Яна"]),
        ("cp850", ["Müller", "Zoë Lefèvre"]),
        ("utf-8", ["Müller", "Андрей"]),
        (None, ["Müller", "Андрей"]),
    ],
)
def test_a_zip_s_names_are_read_whatever_their_encoding(encoding, pupils):
    put({"a.zip": zipped({f"{name}.xlsx": BOOK for name in pupils}, encoding)})
    assert collected("a.zip")[0] == {f"a.zip/{name}.xlsx": None for name in pupils}


@given(st.lists(st.from_regex(r"[А-ЯЁ][а-яё]{1,9}( [А-Я]\.)?\.xlsx", fullmatch=True), min_size=1))
def test_any_russian_names_come_out_of_cp866(pupils):
    stored = [name.encode("cp866") for name in [*pupils, "Иванов.xlsx"]]
    assert names.decoded(stored)[:-1] == pupils


def test_a_zip_is_never_unpacked_by_its_own_paths_and_leaves_nothing(tmp_path):
    paths = ["../up.xlsx", f"{tmp_path.as_posix()}/root.xlsx", "dos\\a\x1b.xlsx", "й.xlsx"]
    put({"in/a.zip": zipped(dict.fromkeys([*paths[:3], "и\u0306.xlsx"], BOOK))})
    with collect("in/a.zip") as pile:
        shown = {each.name.removeprefix("a.zip/") for each in pile.workbooks}
        copies = [each.path for each in pile.workbooks]
        assert all(copy.exists() and copy.name.isdigit() for copy in copies)
    assert shown > {"up.xlsx", "dos/a\ufffd.xlsx", "й.xlsx"}
    assert not any(copy.exists() for copy in copies)
    assert [path.name for path in tmp_path.rglob("*.*")] == ["a.zip"]


def test_a_pupil_s_zip_in_the_class_s_is_opened_and_a_bad_member_stops_nothing():
    inner = zipped({"life.xlsx": BOOK, "photo.jpg": b"\xff"})
    put({"a.zip": zipped({"Ann.zip": inner, "Bob.zip": inner[:99], "Cy.zip": BOOK, "d.ods": b""})})
    assert collected("a.zip") == (
        {
            "a.zip/Ann.zip/life.xlsx": None,
            "a.zip/Bob.zip": "a.zip/Bob.zip: the zip is damaged or cut short: copy or download it "
            "again",
            "a.zip/Cy.zip": None,
            "a.zip/d.ods": "a.zip/d.ods: the file is empty",
        },
        ["a.zip/Ann.zip/photo.jpg"],
    )


def test_a_password_and_an_unusual_method_are_named():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("a.xlsx", BOOK, zipfile.ZIP_BZIP2)
        archive.writestr("b.xlsx", BOOK)
        archive.getinfo("b.xlsx").flag_bits |= 1
    put({"a.zip": file.getvalue()})
    method, password = collected("a.zip")[0].values()
    assert "unusual method" in method
    assert "password" in password


@pytest.mark.parametrize(
    ("limit", "value"), [("MAX_BYTES", 2 * len(BOOK)), ("MAX_MEMBERS", 3), ("MAX_DEPTH", 1)]
)
def test_a_zip_past_a_limit_is_refused_whole(monkeypatch, limit, value):
    monkeypatch.setattr(zips, limit, value)
    put({"a.zip": zipped({"a.xlsx": BOOK, "b.zip": zipped({"c.xlsx": BOOK, "d.xlsx": BOOK})})})
    with collect("a.zip") as pile, pytest.raises(LimitError, match=f"{value:,}"):
        [only] = pile.workbooks
        only.read()


@given(st.integers(0, 299), st.integers(0, 255))
def test_no_damage_to_a_zip_gives_a_traceback(tmp_path_factory, place, byte):
    data = bytearray(zipped({"Аня.xlsx": b"x" * 50, "b/c.ods": b"PK"}))
    data[place % len(data)] = byte
    path = tmp_path_factory.getbasetemp() / "damaged.zip"
    path.write_bytes(data)
    assert all(collected(path)[0].values())


def test_uploads_are_known_by_their_own_names():
    put({"1": BOOK, "2": zipped({"b.xlsx": BOOK}), "3": b"text"})
    uploads = {"7A/Аня.xlsx": "1", "all.zip": "2", "c.xlsx": "3", "d.txt": "3", "~$c.xlsx": "3"}
    books, passed_over = collected(uploads)
    assert books.pop("c.xlsx").startswith("c.xlsx: this is plain text")
    assert (books, passed_over) == ({"7A/Аня.xlsx": None, "all.zip/b.xlsx": None}, ["d.txt"])


def test_an_xls_is_read_through_libreoffice_or_else_explained(soffice, tmp_path, monkeypatch):
    put({"a.xlsx": BOOK})
    [old] = libreoffice.recompute([Path("a.xlsx")], "xls", tmp_path)
    put({"in/one/a.xls": old.read_bytes(), "in/text.xls": b"1,2"})
    shutil.make_archive("in/two", "zip", "in/one")
    books, _ = collected("in")
    assert "plain text" in books.pop("text.xls")
    assert books == {"one/a.xls": None, "two.zip/a.xls": None}
    monkeypatch.setattr(libreoffice, "find_program", lambda: None)
    with pytest.raises(InputError, match=r"a\.xls: this is an old \.xls .* save it as \.xlsx"):
        read_handed_in(old)
