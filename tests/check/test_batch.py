import csv
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from sheetlife import libreoffice, mark_files
from sheetlife.check import Report, write_csv
from sheetlife.check.csv_table import report_row
from tests.support.handmade import classic, handmade
from tests.support.zips import zipped


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "class"
    (folder / "late").mkdir(parents=True)
    handmade(generations=1).save(folder / "Аня.xlsx")
    handmade(classic("SUM(@A1:C3)"), generations=1).save(folder / "late" / "bob.XLSM")
    for name in ("cut.ods", "~$Аня.xlsx", ".~lock.cut.ods#", "._Аня.xlsx", "notes.txt"):
        (folder / name).write_bytes(b"PK\x03\x04")
    return folder


def table(path, separator=","):
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=separator))


def test_the_exit_code_tells_correct_from_faulty_from_unreadable(cli, folder):
    names = ("Аня.xlsx", "late", "cut.ods", "absent.xlsx")
    assert [cli("check", folder / name).exit_code for name in names] == [0, 1, 2, 2]


def test_one_unreadable_file_stops_nothing_and_lock_files_are_skipped(cli, folder):
    result = cli("check", "class")
    assert "cut short" in result.stderr
    assert "'01i'!B2:H7: The centre is counted" in result.stdout
    assert result.stdout.endswith("Files: 3. Correct: 1. With faults: 1. Unreadable: 1.\n")


def test_json_has_an_object_for_each_file(cli, folder):
    cut, bob, anya = json.loads(cli("check", "class", "--json").stdout)
    assert (cut["ok"], cut["faults"][0]["kind"]) == (False, "unreadable-file")
    assert [anya[key] for key in ("file", "ok", "faults", "verdict")] == [
        str(folder.relative_to(folder.parent) / "Аня.xlsx"),
        True,
        [],
        "correct",
    ]
    (fault,) = bob["faults"]
    assert (fault["sheet"], fault["cell"], fault["kind"]) == ("01i", "B2:H7", "centre-counted")


@pytest.mark.parametrize(
    ("lang", "separator", "last"), [("en", ",", "correct"), ("ru", ";", "верно")]
)
def test_csv_has_a_row_for_each_file(cli, folder, lang, separator, last):
    cli("check", "class", "--csv", "marks.csv", "--lang", lang)
    _, _, bob, anya = table(folder.parent / "marks.csv", separator)
    assert {"01i", "B2:H7", "centre-counted"} < set(bob)
    assert last in anya


def test_a_name_stays_text_and_a_row_may_have_more_columns(tmp_path):
    names = ["=1+1", "-Ann", "@home", "007", "1.2", "TRUE", '7b, "Ann"']
    rows = [{"pupil": name, **report_row(Report("a.xlsx", ())), "mark": -1} for name in names]
    write_csv(tmp_path / "marks.csv", rows)
    _, *lines = table(tmp_path / "marks.csv")
    assert [line[0] for line in lines] == [*(f"'{name}" for name in names[:-1]), names[-1]]
    assert {line[-1] for line in lines} == {"-1"}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--csv", "class/Аня.xlsx"], "the table is CSV"),
        (["--csv", "nowhere/marks.csv"], "no folder"),
        (["--rule", "B9/S"], "cannot count 9"),
        (["--before", "B2:C3"], "go together"),
        (["--before", "B2-C3", "--after", "E2:F3"], "not a cell or a range"),
        (["--libreoffice"], "not installed"),
    ],
)
def test_bad_options_are_refused_once_before_any_file(cli, folder, monkeypatch, arguments, words):
    monkeypatch.setattr(libreoffice, "find_program", lambda: None)
    result = cli("check", "class", *arguments)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert words in result.stderr


def test_what_cannot_be_computed_is_neither_a_fault_nor_a_pass(cli, folder):
    handmade(classic("NEIGHBOURS(@A1:C3)"), generations=1).save("odd.xlsx")
    others = [], ["class/Аня.xlsx"], ["class/late"], ["class/cut.ods"]
    assert [cli("check", "odd.xlsx", *more).exit_code for more in others] == [3, 3, 1, 2]
    result = cli("check", "odd.xlsx", "class/Аня.xlsx", "--csv", "marks.csv")
    assert "With faults: 0. Not checked: 1." in result.stdout
    odd = table(folder.parent / "marks.csv")[1]
    assert (odd[1:3], odd[5]) == (["unchecked", "0"], "unknown-function")


def test_a_zip_is_checked_as_a_folder_is_and_other_files_are_listed(cli, folder):
    files = {it.relative_to(folder).as_posix(): it.read_bytes() for it in folder.rglob("*.*")}
    Path("class.zip").write_bytes(zipped(files, "cp866"))
    unzipped, result = cli("check", "class"), cli("check", "class.zip")
    assert result.stdout.replace("class.zip", "class") == unzipped.stdout.replace(os.sep, "/")
    assert "not a workbook: class.zip/notes.txt" in result.stderr


def test_a_book_in_a_zip_gets_libreoffice_s_opinion_too(cli, folder, soffice):
    Path("a.zip").write_bytes(zipped({"a.xlsx": (folder / "Аня.xlsx").read_bytes()}))
    assert cli("check", "a.zip", "--libreoffice").exit_code == 0


def test_one_path_is_not_taken_for_its_letters(folder):
    assert [len(mark_files(path)) for path in (str(folder), folder / "late")] == [3, 1]


def test_an_unreadable_file_is_explained_in_russian(cli, folder):
    result = cli("check", "class", "--lang", "ru", "--csv", "marks.csv")
    assert not re.search(
        "[a-z]{3,} [a-z]{3,}", result.output + Path("marks.csv").read_text("utf-8")
    )


def test_our_own_table_is_replaced_without_litter_though_the_results_differ(cli, folder):
    for work in "class/late", "class/late", "class/Аня.xlsx":
        assert not cli("check", work, "--csv", "marks.csv").stderr
    assert [path.name for path in Path().glob("*.*")] == ["marks.csv"]


@pytest.mark.parametrize(
    "edit",
    [
        lambda old: old.replace(b"\r\n", b",5\r\n"),
        lambda old: old.replace(b",1,", b",5,"),
        lambda old: b"Ann Lee\nBob Ray\n",
    ],
    ids=["a column of grades", "one digit", "a class list"],
)
def test_any_other_table_is_kept_unless_it_is_forced(cli, folder, edit):
    marks = Path("marks.csv")
    cli("check", "class/late", "--csv", marks)
    ours = marks.read_bytes()
    marks.write_bytes(edit(ours))
    cli("check", "class/late", "--csv", marks, "--force")
    assert list(Path().glob("*.*")) == [marks]
    marks.write_bytes(edit(ours))
    assert "marks.kept.csv" in cli("check", "class/late", "--csv", marks).stderr
    assert (marks.read_bytes(), Path("marks.kept.csv").read_bytes()) == (ours, edit(ours))


def test_the_table_is_written_though_nobody_reads_the_output(cli, folder):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        command = [sys.executable, "-m", "sheetlife", "check", "class", "--csv", "marks.csv"]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        assert subprocess.run(command, stdout=pipe, env=environment).returncode == 141
    assert len(table(Path("marks.csv"))) == 4


def test_a_folder_without_workbooks_is_no_success(cli):
    assert cli("check", ".").exit_code == 2
