"""No write costs anyone their work."""

import os
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sheetlife
from sheetlife.errors import OutputError
from sheetlife.files import guard, ledger, noting_inputs, read_bytes


def write(path, content=b"new", **how):
    with guard.writing(path, **how) as file:
        file.write(content)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_write_that_stops_leaves_nothing(tmp_path):
    with pytest.raises(KeyboardInterrupt), guard.writing(tmp_path / "new.txt") as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert not contents(tmp_path)


@pytest.mark.skipif(os.name == "nt", reason="links and modes are POSIX's")
def test_a_replaced_file_keeps_its_mode_and_its_links(tmp_path):
    real, link = tmp_path / "real.txt", tmp_path / "link.txt"
    real.touch(mode=0o600)
    link.symlink_to(real)
    write(link)
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (b"new", 0o600)
    assert link.is_symlink()


def test_a_folder_or_no_name_is_refused(tmp_path):
    with pytest.raises(OutputError, match="this is a folder"):
        write(tmp_path)
    with pytest.raises(OutputError, match="name is empty"):
        write("")


@pytest.mark.parametrize("name", ["mine.xlsx", "MINE.XLSX", "mine.txt", "LIFE.OUT", "mine"])
def test_a_saved_workbook_is_known_whatever_its_name(tmp_path, name):
    openpyxl.Workbook().save(tmp_path / name)
    before = contents(tmp_path)
    with pytest.raises(OutputError, match="may hold someone's work"):
        write(tmp_path / name)
    assert contents(tmp_path) == before
    write(tmp_path / name, force=True)
    assert contents(tmp_path) == {name: b"new"}


@pytest.mark.parametrize(
    "start",
    [
        bytes.fromhex("d0cf11e0a1b11ae1"),
        b"PK\x03\x04 and cut short",
        b'<?xml version="1.0"?><d mimetype="application/vnd.oasis.opendocument.spreadsheet">',
    ],
)
def test_old_damaged_and_flat_workbooks_are_workbooks_too(tmp_path, start):
    (tmp_path / "renamed.dat").write_bytes(start)
    with pytest.raises(OutputError, match="may hold someone's work"):
        write(tmp_path / "renamed.dat")


def test_a_workbook_that_is_saved_while_we_write_is_not_replaced(tmp_path):
    book = tmp_path / "book.xlsx"
    sheetlife.build_workbook(book, sheetlife.place(rows=3, cols=3), generations=1)
    with pytest.raises(OutputError, match="someone's work"), guard.writing(book):
        openpyxl.load_workbook(book).save(book)
    assert list(contents(tmp_path)) == ["book.xlsx"]


def test_with_keep_an_edited_workbook_is_kept_and_not_refused(tmp_path):
    openpyxl.Workbook().save(tmp_path / "grades.xlsx")
    old = (tmp_path / "grades.xlsx").read_bytes()
    write(tmp_path / "grades.xlsx", keep=True)
    assert contents(tmp_path) == {"grades.xlsx": b"new", "grades.kept.xlsx": old}


def test_the_commands_input_is_kept_with_a_notice(tmp_path, caplog):
    pattern = tmp_path / "q.rle"
    write(pattern, b"old")
    with noting_inputs():
        read_bytes(pattern, limit=9)
        write(pattern)
    assert contents(tmp_path) == {"q.rle": b"new", "q.kept.rle": b"old"}
    assert "q.kept.rle" in caplog.text
    write(pattern, b"newer")  # another command, which has not read it
    assert contents(tmp_path) == {"q.rle": b"newer", "q.kept.rle": b"old"}


@given(st.lists(st.sampled_from([b"ours 1", b"ours 2", b"typed 1", b"typed 2", b"typed 3"])))
def test_all_that_was_typed_survives_once_and_nothing_else_does(tmp_path_factory, steps):
    table = tmp_path_factory.mktemp("marks") / "marks.csv"
    overwritten = set()
    for content in steps:
        if not content.startswith(b"ours"):
            table.write_bytes(content)
            continue
        if table.exists() and table.read_bytes().startswith(b"typed"):
            overwritten.add(table.read_bytes())
        write(table, content)
    kept = [content for name, content in contents(table.parent).items() if name != table.name]
    assert sorted(kept) == sorted(overwritten)


@pytest.mark.parametrize("lock", ["~$book.xlsx", ".~lock.book.xlsx#"])
def test_a_refusal_for_a_lock_file_names_it(tmp_path, lock):
    sheetlife.build_workbook(tmp_path / "book.xlsx", sheetlife.place(rows=3, cols=3), generations=1)
    (tmp_path / lock).touch()
    with pytest.raises(OutputError, match="it is open in") as refusal:
        write(tmp_path / "book.xlsx")
    assert f"delete the lock file {lock}" in str(refusal.value)


def test_a_users_workbook_that_we_brought_up_to_date_is_still_the_users(tmp_path):
    openpyxl.Workbook().save(tmp_path / "grades.xlsx")
    write(tmp_path / "grades.xlsx", (tmp_path / "grades.xlsx").read_bytes(), keep=True)
    with pytest.raises(OutputError, match="someone's work"):
        write(tmp_path / "grades.xlsx")


def test_without_a_cache_our_own_file_is_merely_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("SHEETLIFE_CACHE", str(tmp_path / "out.txt" / "no folder"))
    (tmp_path / "out.txt").touch()
    write(tmp_path / "out.txt", b"first")
    write(tmp_path / "out.txt", b"second")
    assert contents(tmp_path) == {"out.txt": b"second", "out.kept.txt": b"first"}


def test_the_ledger_forgets_the_oldest_and_stays_small(tmp_path, monkeypatch):
    monkeypatch.setenv("SHEETLIFE_CACHE", str(tmp_path))
    monkeypatch.setattr(ledger, "MAX_ENTRIES", 4)
    for number in range(5):
        for entry in tmp_path.glob("written/*"):
            os.utime(entry, (0, entry.stat().st_mtime - 60))
        write(tmp_path / str(number), b"%d" % number)
    known = [ledger.is_remembered(tmp_path / str(number)) for number in range(5)]
    assert known == [False, False, True, True, True]


@pytest.mark.skipif(os.name == "nt", reason="Windows replaces no file that is being read")
def test_writers_side_by_side_lose_nothing(tmp_path):
    (tmp_path / "out.txt").write_bytes(b"a stranger's")
    outputs = [b"run %d" % number for number in range(8)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(write, [tmp_path / "out.txt"] * 8, outputs))
    assert contents(tmp_path)["out.txt"] in outputs
    assert b"a stranger's" in contents(tmp_path).values()
