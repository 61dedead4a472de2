import json
import re
import sys
from pathlib import Path

import openpyxl
import pytest
from pypdf import PdfReader

from sheetlife import place, read_lesson
from sheetlife.classroom import write_handout
from sheetlife.classroom.phrasing import rule_in_words
from sheetlife.classroom.typesetting import open_typesetter
from sheetlife.errors import InputError, OutputError
from sheetlife.life import Rule, Universe
from sheetlife.templates import LANGUAGES, wording
from tests.support.lessons import page_texts, write_books

MM = 72 / 25.4
ODD_NAMES = ["#panic(1)", "$x^2$ *b*", "../../up", "=1+1", "..", "CON", "Ann", "Ann", "я" * 100]


def quick(folder, **options):
    return write_handout(folder, **{"seed": 1, "exercises": ["step"]} | options)


def unprinted(folder, **options):
    return write_books(folder, **{"seed": 1, "exercises": []} | options)


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def text_places(page):
    places = []

    def visit(text, outer, inner, *_):
        if text.strip():
            x, y = inner[4:]
            places.append([x * outer[n] + y * outer[n + 2] + outer[n + 4] for n in (0, 1)])

    page.extract_text(visitor_text=visit)
    return places


@pytest.mark.skipif(sys.getfilesystemencoding() != "utf-8", reason="files cannot have any name")
def test_the_command_keeps_the_pupils_files_from_the_teacher_s(cli):
    Path("class.txt").write_text("ФИО\nИванова Анна\n\nПетров Пётр\n", encoding="cp1251")
    result = cli("handout", "lesson", "--names", "class.txt", "--lang", "ru", "--format", "ods")
    assert result.exit_code == 0
    books = ["01-Иванова-Анна.ods", "02-Петров-Пётр.ods"]
    assert {path.as_posix() for path in contents(Path("lesson"))} == {
        *(f"pupils/{name}" for name in ("worksheets.pdf", "guide.pdf", *books)),
        *(f"teacher/{name}" for name in ("answers.pdf", "plan.pdf", "lesson.json")),
        *(f"teacher/solved/{name.replace('.', '-solved.')}" for name in books),
    }
    label = read_lesson("lesson").label
    pages = page_texts("lesson/pupils/worksheets.pdf")
    assert len(pages) == 8
    for number, page in enumerate(pages):
        assert f"Вариант {number // 4 + 1} · Урок {label}" in page
        assert "ровно 3 живых соседа" in page
        assert "тор" in page
    assert "Петров Пётр" in " ".join(page_texts("lesson/teacher/answers.pdf"))


@pytest.mark.parametrize(
    ("lang", "paper", "large_print", "rule", "edges"),
    [
        ("en", "letter", False, "B36/S23", "dead"),
        ("en", "a4", True, "hex", "torus"),
        ("ru", "letter", True, "Life", "torus"),
    ],
)
def test_pages_have_their_size_and_keep_their_text_inside_the_margins(
    tmp_path, lang, paper, large_print, rule, edges
):
    handout = write_handout(
        tmp_path, seed=1, lang=lang, paper=paper, large_print=large_print, rule=rule, edges=edges
    )
    width, height = {"a4": (595, 842), "letter": (612, 792)}[paper]
    for pdf in handout.worksheets, handout.guide, handout.answers, handout.plan:
        for page in PdfReader(pdf).pages:
            assert (round(page.mediabox.width), round(page.mediabox.height)) == (width, height)
            for x, y in text_places(page):
                assert 14 * MM < x < width - 14 * MM
                assert 6 * MM < y < height - 6 * MM
            for font in page["/Resources"]["/Font"].values():
                assert re.search("Libertinus|DejaVuSansMono|NewCM", font["/BaseFont"])
    assert len(PdfReader(handout.worksheets).pages) % 2 == 0


@pytest.mark.parametrize(("large_print", "side"), [(False, 7), (True, 10)])
def test_cells_to_write_in_are_large_enough(tmp_path, large_print, side):
    page = PdfReader(quick(tmp_path, large_print=large_print).worksheets).pages[0]
    outlines, columns = [], []
    for operands, operator in page.get_contents().operations:
        if operator == b"m":
            columns.append(float(operands[0]))
        elif operator in (b"S", b"s", b"B", b"f"):
            outlines, columns = [*outlines, columns], []
    boards = [starts for starts in outlines if len(starts) == 36]
    assert len(boards) >= 3
    assert all((starts[1] - starts[0]) / MM > side - 0.01 for starts in boards[1:])


def test_odd_names_stay_text_and_make_safe_files(tmp_path):
    handout = quick(tmp_path / "lesson", pupils=ODD_NAMES)
    assert [path.stem for path in handout.books[:8]] == [
        *("01-panic-1", "02-x-2-b", "03-up", "04-1-1", "05", "06-CON", "07-Ann", "08-Ann")
    ]
    assert {path.parent for path in handout.books} == {tmp_path / "lesson" / "pupils"}
    pages, key = page_texts(handout.worksheets), "".join(page_texts(handout.answers))
    for name, path, page in zip(ODD_NAMES, handout.books, pages, strict=True):
        assert name.replace(" ", "") in page.replace(" ", "")
        assert name.replace(" ", "") in key.replace(" ", "")
        cell = openpyxl.load_workbook(path)["settings"]["B29"]
        assert (cell.value, cell.data_type in ("s", "inlineStr")) == (name, True)


def test_a_name_that_the_fonts_lack_is_left_to_be_written_in(tmp_path, caplog):
    handout = quick(tmp_path, pupils=["李明", "Әлия Nguyễn"])
    chinese, kazakh = page_texts(handout.worksheets)
    assert "李" not in chinese
    assert "Әлия Nguyễn" in kazakh
    assert caplog.text.count("cannot print") == 1


def test_the_fonts_have_every_sign_of_the_wording():
    printed = "handout", "exercises", "guide", "rubric", "teacher"
    topics = [wording(lang, it) for lang in LANGUAGES for it in printed]
    with open_typesetter(None) as typesetter:
        assert typesetter.has_glyphs("".join(set(json.dumps(topics, ensure_ascii=False) + "…⋮·−")))
        assert not typesetter.has_glyphs("李")


def test_the_same_seed_gives_the_same_bytes(tmp_path):
    for folder in "ab":
        write_handout(tmp_path / folder, pupils=2, seed=5)
    assert contents(tmp_path / "a") == contents(tmp_path / "b")


def test_progress_rises_to_its_end(tmp_path):
    calls = []
    unprinted(tmp_path, pupils=2, progress=lambda done, total: calls.append(done / total))
    assert calls == sorted(calls)
    assert calls[0] < calls[-1] == 1


@pytest.mark.parametrize("name", ["pupils/guide.pdf", "teacher/plan.pdf"])
def test_a_workbook_under_the_name_of_another_file_stops_the_run(tmp_path, name):
    (tmp_path / name).parent.mkdir()
    openpyxl.Workbook().save(tmp_path / name)
    before = contents(tmp_path)
    with pytest.raises(OutputError, match="someone's work"):
        unprinted(tmp_path)
    assert contents(tmp_path) == before


def test_without_typst_the_command_says_so_and_writes_nothing(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    result = cli("handout", "lesson", "--seed", 1)
    [line] = result.stderr.splitlines()
    assert (result.exit_code, "typst" in line, Path("lesson").exists()) == (2, True, False)


def test_with_lang_ru_the_command_answers_in_russian(cli):
    done = cli("handout", "x", "--level", "step", "--lang", "ru", "--pupils", 2, "--variants", 1)
    assert done.stdout.startswith("Готов урок для 2 учеников.")
    refused = cli("handout", "x", "--level", "stepp", "--lang", "ru")
    assert "задания 'stepp' нет (может быть, step?)" in refused.stderr


def test_a_teacher_can_edit_a_copy_of_the_templates(cli):
    assert cli("handout", "mine", "--copy-templates").exit_code == 0
    style = Path("mine/style.typ")
    edited = style.read_text("utf-8").replace('"bold", words.title', '"bold", [Школа 57]')
    style.write_text(edited, encoding="utf-16")
    assert cli("handout", "lesson", "--template", "mine", "--level", "1").exit_code == 0
    assert "Школа 57" in page_texts("lesson/pupils/worksheets.pdf")[0]
    assert ".kept.typ" in cli("handout", "mine", "--copy-templates").stderr
    assert cli("handout", "mine", "--copy-templates", "--force").exit_code == 0
    assert "Школа 57" not in style.read_text("utf-8")


def test_one_file_is_a_template_for_the_worksheets(tmp_path):
    template = tmp_path / "plain.typ"
    template.write_text('#import "style.typ": content\n#for it in content.pupils [Hi #it.name]')
    assert page_texts(quick(tmp_path, pupils=["Ann"], template=template).worksheets) == ["Hi Ann"]


def test_a_faulty_template_is_blamed_and_nothing_is_written(tmp_path):
    (tmp_path / "bad.typ").write_text("Fine.\n#nonsense")
    with pytest.raises(InputError, match=r"bad\.typ: .*line 2: unknown variable"):
        quick(tmp_path / "lesson", template=tmp_path / "bad.typ")
    assert not (tmp_path / "lesson").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--pupils 0", "from 1 to 200 pupils"),
        ("--pupils 99999999999", "from 1 to 200 pupils"),
        ("--pupils 2 --names x", "not both"),
        ("--names nowhere.txt", "nowhere.txt: no such file"),
        ("--variants 0", "--variants"),
        ("--track steep", "--track"),
        ("--exercises 4", "no exercise '4'"),
        ("--leave colours", "'colours' is no part"),
        ("--leave border --edges dead", "nothing is left"),
        ("--rows 5", "at least 6 × 6"),
        ("--rule hex --rows 7", "even number of rows"),
        ("--rows 9000 --cols 9000", "the limit is"),
        ("--seed 1000000000000000000000000", "the seed is from 0"),
        ("--template notes.docx", "a template is a typst file"),
    ],
)
def test_a_bad_request_gets_its_cause_and_no_files(cli, arguments, cause):
    result = cli("handout", "lesson", *arguments.split())
    assert result.exit_code == 2
    assert cause in result.stderr
    assert not Path("lesson").exists()


@pytest.mark.parametrize(
    ("rule", "lang", "birth", "survival"),
    [
        ("B36/S1", "en", "has 3 or 6 live neighbours", "exactly 1 live neighbour;"),
        ("B368/S1", "ru", "3, 6 или 8 живых соседей", "ровно 1 живой сосед;"),
        ("B2/SH", "ru", "ровно 2 живых соседа", "Ни одна живая клетка не выживает"),
    ],
)
def test_the_rule_is_worded_from_its_numbers(rule, lang, birth, survival):
    words = rule_in_words(Universe(rule=Rule.parse(rule)), lang)
    assert birth in words["birth"]
    assert survival in words["survival"]


def test_a_rule_may_name_its_universe_as_in_the_other_commands(cli):
    cli("handout", "lesson", "--level", "step", "--rule", "B3/S23:P10,8")
    [book] = Path("lesson/pupils").glob("*.xlsx")
    assert str(place(book).universe) == "8×10 box with dead edges, B3/S23"
