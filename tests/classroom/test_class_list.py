from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetlife import libreoffice
from sheetlife.classroom import read_class_list
from sheetlife.classroom.class_list import parse_class_list
from sheetlife.errors import InputError, LimitError

RUSSIAN = ["Иванова Анна", "Петров Пётр", "Петров Пётр"]
ENGLISH = ["Ada Lovelace", "Alan Turing"]


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "class.csv").write_bytes(text.encode(encoding))
        return read_class_list(tmp_path / "class.csv")

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1251", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "Иванова Анна\r\n\r\n  Петров   Пётр\r\nПетров\u00a0Пётр\r\n\r\n",
        "ФИО\nИванова Анна\nПетров Пётр\nПетров Пётр",
        "Список 7 «А» класса\n1. Иванова Анна\n2) Петров Пётр\n3 Петров Пётр\nИтого: 3",
        "№;Фамилия;Имя;Класс\n1;Иванова;Анна;7А\n;;;\n2;Петров;Пётр;7А\n3;Петров;Пётр;7А\n4;;;",
        "7А;;\n№ п/п;Ф. И. О. ученика;ФИО родителя\n"
        "1;Иванова Анна;Иванова Ольга\n2;Петров Пётр;\n3;Петров Пётр;Петров Иван",
        "1\tИванова Анна\t01.02.2012\n2\tПетров Пётр\t03.04.2012\n3\tПетров Пётр\t05.06.2012",
        "Фамилия, имя, отчество (при наличии);Пол\n"
        "Иванова Анна;жен\nПетров Пётр;муж\nПетров Пётр;муж",
        "Ф.И.О. уч-ся;ФИО родителя\n"
        "Иванова Анна;Иванова Ольга\nПетров Пётр;\nПетров Пётр;Петров Иван",
        "МБОУ СОШ № 5\nСписок учащихся 7Б класса\n"
        "1. Иванова Анна\n2. Петров Пётр\n3. Петров Пётр\n3 человека",
    ],
)
def test_a_russian_list_is_read_however_it_was_kept(read, text, encoding):
    assert read(text, encoding) == RUSSIAN


@pytest.mark.parametrize(
    "text",
    [
        "Names:\n- Ada Lovelace\n- Alan Turing",
        "Student ID,First name,Last name,Email\n7,Ada,Lovelace,a@x.org\n8,Alan,Turing,b@x.org",
        'sep=;\n"Pupil";"Mark"\n"Ada Lovelace";"4,5"\n"Alan\nTuring";"5"',
        "Full name,first_name,last_name\nAda Lovelace,Ada,Lovelace\nAlan Turing,Alan,Turing",
        "Ada Lovelace,a@x.org,F\nAlan Turing,b@x.org,M",
        '```\n"Ada\nLovelace"\n-----\nAlan Turing\n```',
        "Ada Lovelace,,\nAlan Turing,,",
        "No,Name,No,Name\n1,Ada Lovelace,2,Alan Turing",
        "Student,ID,Section\n    Points Possible,,\nAda Lovelace,1,7B\nAlan Turing,2,7B",
        "Ada Lovelace <ada@x.org>\nAlan Turing alan@x.org",
        "Ada Lovelace (dyslexia)\nAlan Turing - free meals",
        "Name;Mark\nAda Lovelace +44 20 7946 0000;5\nAlan Turing 23.06.1912;4",
    ],
)
def test_so_is_an_english_one(read, text):
    assert read(text) == ENGLISH


def test_a_comma_in_a_name_is_kept(read):
    assert read('Lovelace, Ada\n"Turing, Alan"') == ["Lovelace, Ada", "Turing, Alan"]


def test_signs_in_a_name_are_kept(read):
    names = ["#Ann", "$Bob", "../../etc", "=SUM(A1,B1)", '"Joe" O\'Neil', "Pupil 7", ".."]
    assert read("\n".join(names)) == names


@pytest.fixture
def workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in [], [None, "No.", "Name"], [None, 1, ENGLISH[0]], [None, 2, ENGLISH[1]]:
        sheet.append(row)
    book.save(tmp_path / "class.xlsx")
    return tmp_path / "class.xlsx"


def test_a_list_may_be_a_workbook(workbook):
    assert read_class_list(workbook) == ENGLISH


def test_a_school_system_s_xls_may_be_an_old_workbook_or_only_text(soffice, workbook, tmp_path):
    [path] = libreoffice.recompute([workbook], "xls", tmp_path)
    assert read_class_list(path) == ENGLISH
    path.write_text("Name\tMark\nAda Lovelace\t5\nAlan Turing\t4")
    assert read_class_list(path) == ENGLISH


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        ("\n \n", InputError, "no names"),
        ("Name\n", InputError, "no names"),
        ("{\\rtf1\\ansi\nAnn Lee\\\nBob Ray}", InputError, "a document or a web page"),
        ("\ufeff\n<HTML>\n<tr><td>Ann</td></tr>", InputError, "a document or a web page"),
        ("PK\x03\x04\0word/document.xml", InputError, "a document or a web page"),
        ("Ann,Bob,Cy,Di,Ed", InputError, "choose the columns"),
        ("Ann Lee, Bob Ray, Cy Fox, Di Day", InputError, "one pupil on each line"),
        ('Name;Mark\n"Ann;5\nBob;4\nCy;3', InputError, "never closed"),
        ("Ann\n" + "x" * 101, LimitError, "line 2: .* 100 characters"),
        ("Ann\n" * 201, LimitError, "201 pupils; the limit is 200"),
    ],
)
def test_a_list_that_cannot_be_used_says_why(read, text, error, cause):
    with pytest.raises(error, match=f"class.csv: .*{cause}"):
        read(text)


@pytest.mark.parametrize("title", ["7Б", "11-а", "9 «В»", "8b"])
def test_a_bare_class_number_is_a_title_and_no_pupil(tmp_path, title):
    (tmp_path / "class.txt").write_text(f"{title}\nИванов Иван\n", "utf-8")
    assert read_class_list(tmp_path / "class.txt") == ["Иванов Иван"]


def test_short_russian_names_are_not_taken_for_western_ones(tmp_path):
    (tmp_path / "class.txt").write_text("Ли Ян\nИя\n", "cp1251")
    assert read_class_list(tmp_path / "class.txt") == ["Ли Ян", "Ия"]


def test_a_pasted_list_needs_no_file():
    assert parse_class_list("\ufeffName\tMark\r\nAda Lovelace\t5\r\nAlan Turing\t4") == ENGLISH
    with pytest.raises(InputError, match=r"^the class list: there are no names"):
        parse_class_list(" \n")


@pytest.mark.parametrize(
    "footer",
    [
        "Классный руководитель: Сидорова М. И.",
        "Классный руководитель Сидорова М. И.",
        "Кл. рук. — Сидорова М. И.",
        "Всего: 3\nДиректор ________ /Орлов/\n01.09.2025",
        "Klassenlehrerin: Frau Weber",
    ],
)
@pytest.mark.parametrize("layout", ["{name}", "{number}. {name}", "{number};{name};7А"])
def test_a_footer_is_no_pupil_and_is_told(read, caplog, footer, layout):
    rows = [layout.format(number=n, name=name) for n, name in enumerate(RUSSIAN, start=1)]
    assert read("\n".join([*rows, footer])) == RUSSIAN
    assert footer.split("\n")[-1] in caplog.text


def test_a_teacher_in_the_column_of_names_is_no_pupil(read):
    assert read("№;ФИО\n1;Ли Ян\nКлассный руководитель:;Сидорова М. И.") == ["Ли Ян"]


def test_a_line_between_the_boys_and_the_girls_is_no_pupil(read):
    assert read("Teacher: Mr Fox\nGirls:\nAda Lovelace\nBoys:\nAlan Turing") == ENGLISH


@pytest.mark.parametrize(
    "header",
    [
        *["Schüler;Klasse", "Nom de l'élève;Classe", "Apellidos y nombre;Curso", "ПІБ учня;Клас"],
        *["Imię i nazwisko;Klasa", "Аты-жөні;Сынып", "ADI SOYADI;SINIFI"],
    ],
)
def test_a_header_may_be_in_any_language(read, header):
    assert read(f"{header}\nAda Lovelace;7a\nAlan Turing;7a") == ENGLISH


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Мальчиков Денис\nДевочкин Иван", ["Мальчиков Денис", "Девочкин Иван"]),
        (
            "1. Ли Ян\n2. Ким Ия\n3. Цой Ада\nМальчиков Денис",
            ["Ли Ян", "Ким Ия", "Цой Ада", "Мальчиков Денис"],
        ),
        (
            "Ann Lee\nAnn Lee (2)\nBob Ray, Jr.\nAl Head",
            ["Ann Lee", "Ann Lee (2)", "Bob Ray, Jr.", "Al Head"],
        ),
        ("Ann\nIme\nŽák", ["Ann", "Ime", "Žák"]),
        ("Ime;Prezime\nAna;Horvat", ["Ana Horvat"]),
        ("1. Ли Ян\n2. Учитель Алексей", ["Ли Ян", "Учитель Алексей"]),
    ],
)
def test_a_pupil_who_looks_like_a_heading_stays(read, text, names):
    assert read(text) == names


@pytest.mark.parametrize(
    ("names", "code_pages"),
    [
        ("Иванова Анна, Петров Пётр", "cp1251 cp866 koi8-r mac-cyrillic iso8859-5"),
        ("Шевченко Ігор, Їжак Євгенія", "cp1251 koi8-u cp1125"),
        ("Wałęsa Łukasz, Dąbrowska Zofia, Wiśniewski Paweł", "cp1250 iso8859-2 cp852"),
        ("Dvořák Jiří, Němcová Růžena, Beneš Tomáš", "cp1250 iso8859-2 cp852"),
        ("Petrović Ana, Kovač Đuro", "cp1250"),
        ("Chloë Piñeiro, Giosuè Leão", "cp1252"),
        ("José Núñez, Zoë Müller, Søren Ström, João Lefèvre", "cp1252"),
        ("Søren Kjær, Åse Møller", "cp1252"),
        ("Hélène Lefèvre, François Noël", "cp1252 cp850 mac-roman"),
        ("Ayşe Yılmaz, Çağla Doğan", "cp1254"),
        ("Jānis Bērziņš, Līga Kalniņa", "cp1257"),
        ("Νίκος Παππάς, Ελένη Δήμου", "cp1253"),
    ],
)
def test_the_code_page_is_told_from_the_names(read, names, code_pages):
    for code_page in code_pages.split():
        assert read(names.replace(", ", "\r\n"), code_page) == names.split(", "), code_page


@pytest.mark.parametrize(
    "data",
    [
        "山田太郎\n佐藤花子\n鈴木一郎".encode("shift-jis"),
        "王小明\n李华\n张伟".encode("gbk"),
        "Иванова Анна\nПетров Пётр\n".encode() + "Ли Ян".encode("cp1251"),
    ],
)
def test_names_that_would_be_garbled_are_refused(data):
    with pytest.raises(InputError, match=r"encoding cannot be told.*CSV UTF-8"):
        parse_class_list(data)


def test_names_in_a_code_page_are_shown_as_they_were_read(read, caplog):
    assert read("Søren Holm") == ["Søren Holm"] and not caplog.text
    assert read("Søren Holm", "cp1252") == ["Søren Holm"]
    assert "its encoding is a guess, cp1252, and the names read Søren Holm." in caplog.text


@pytest.mark.parametrize("word", ["Pupil", "Student", "Ученик"])
def test_pupils_who_are_known_by_a_letter_are_no_heading(read, word):
    names = [f"{word} {letter}" for letter in "ABDEILOSYАБВИОПФЯ"]
    assert read("\n".join(names)) == names


@pytest.mark.parametrize(
    ("text", "shown", "choice", "names"),
    [
        (
            "Ann Lee,dyslexia\nBob Ray,ADHD",
            "B (dyslexia / ADHD)",
            {"columns": "A"},
            "Ann Lee|Bob Ray",
        ),
        ("Ann Lee, ADHD\nBob Ray", "A (Ann Lee / Bob Ray)", {"columns": "a"}, "Ann Lee|Bob Ray"),
        ("Weber;Jan\nSchüler;Anna", "B (Jan / Anna)", {"columns": "B,A"}, "Jan Weber|Anna Schüler"),
        ("Ann;Cy\nBob;Di", "A (Ann / Bob)", {"columns": "1;2"}, "Ann|Bob|Cy|Di"),
        ("Disgybl;Blwyddyn\nAnn;7\nBob;7", "A (Disgybl / Ann)", {"columns": "Disgybl"}, "Ann|Bob"),
        ("Ли Ян;н\nКим Ия;5\nЦой;4", "--lines", {"lines": "1-"}, "Ли Ян|Ким Ия|Цой"),
        ("Name,Tel,Name,Tel\nAnn,1,Ma,2", "C (Ma)", {"columns": "A"}, "Ann"),
    ],
)
def test_what_is_not_plain_is_shown_and_then_chosen(text, shown, choice, names):
    with pytest.raises(InputError, match="--columns") as question:
        parse_class_list(text)
    assert shown in str(question.value)
    assert parse_class_list(text, **choice) == names.split("|")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("ИВАНОВА АННА\nПЕТРОВ ПЁТР", "cp1251"),
        ("ИВАНОВА АННА\nПЕТРОВ ПЁТР", "cp866"),
        ("Ann", "utf-16-le"),
    ],
)
def test_an_encoding_that_cannot_be_told_is_chosen_by_how_the_names_read(text, encoding):
    with pytest.raises(InputError, match="--encoding") as question:
        parse_class_list(text.encode(encoding))
    assert f"{encoding} ({text.splitlines()[-1]})" in str(question.value)
    assert parse_class_list(text.encode(encoding), encoding=encoding) == text.splitlines()


def test_a_guess_between_two_western_code_pages_is_shown_and_can_be_overruled(caplog):
    content = "José Núñez\nZoë Müller".encode("cp1252")
    assert f"the names read {', '.join(parse_class_list(content))}." in caplog.text
    assert parse_class_list(content, encoding="cp1252") == ["José Núñez", "Zoë Müller"]


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_a_sheet_is_chosen_and_what_is_hidden_is_left_out(cli, request, suffix):
    book = openpyxl.Workbook()
    for title, names in {"7A": ENGLISH, "Old": RUSSIAN, "7B": ["Name", "Cy", "Gone", "Di"]}.items():
        sheet = book.create_sheet(title)
        for row, name in enumerate(names, start=2):
            sheet.cell(row, 3, name)
    book["Old"].sheet_state, book["7B"].row_dimensions[4].hidden = "hidden", True
    book.save(path := Path("class.xlsx"))
    if suffix == "ods":
        request.getfixturevalue("soffice")
        [path] = libreoffice.recompute([path], suffix, Path("calc"))
    asked = cli("handout", "x", "--names", path)
    assert asked.exit_code == 2 and not Path("x").exists()
    assert asked.stderr.endswith("--sheet: 7A (Alan Turing), 7B (Di)\n")
    assert read_class_list(path, sheet="7b", columns="C") == ["Cy", "Di"]
    assert read_class_list(path, sheet="7B", lines="3-4") == ["Cy", "Gone"]


SURNAMES = ["Мальчиков", "Учитель", "Староста", "Head", "Form", "Total", "Schüler", "Lee"]
GIVEN_NAMES = ["Ann", "Пётр", "D'Arcy", "Анна-Мария", "J."]


@given(
    st.lists(st.tuples(st.sampled_from(SURNAMES), st.sampled_from(GIVEN_NAMES)), min_size=1),
    st.booleans(),
)
def test_nobody_is_dropped_from_a_plain_list(pupils, is_numbered):
    names = [" ".join(words) for words in pupils]
    listed = [f"{n}. {name}" if is_numbered else name for n, name in enumerate(names, start=1)]
    assert parse_class_list("\n".join(listed)) == names


@pytest.mark.parametrize("number", ["2а", "-", "n/a", "#REF!", ""])
def test_a_pupil_with_an_odd_number_stays_on_the_list(number):
    table = f"No,Name\n1,Ann Lee\n{number},Bob Ray\n3,Cy Fox\n4,Di Orr\nTotal:,four"
    assert parse_class_list(table) == ["Ann Lee", "Bob Ray", "Cy Fox", "Di Orr"]
