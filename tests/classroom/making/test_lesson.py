"""What a lesson's pages and books say: the plan, the rubric, the variants, the legend."""

import re
from io import BytesIO

import openpyxl
import pytest
from PIL import Image
from pypdf import PdfReader

from sheetlife import list_exercises, preview_handout, write_handout
from sheetlife.classroom.exercises import EXERCISES
from sheetlife.classroom.making.pages import documents
from sheetlife.classroom.making.pages.teacher_page import teacher_content
from sheetlife.classroom.making.pages.worksheets import Pages
from sheetlife.classroom.opening import read_lesson
from sheetlife.classroom.rubric import DEDUCTIONS, describe_deduction
from sheetlife.templates import LANGUAGES
from tests.support.boards import naive_step, picture
from tests.support.lessons import lesson, page_texts, write_books


def squeezed(text):
    return "".join(text.split())


@pytest.fixture(scope="module", params=LANGUAGES)
def handout(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    return write_handout(folder, pupils=["=Ann"], seed=1, lang=request.param)


def test_the_key_prints_the_rubric_that_marking_reads(handout):
    saved, key = read_lesson(handout.record.parent), squeezed("".join(page_texts(handout.answers)))
    for item in saved.rubric:
        for level, points in item.levels.items():
            assert squeezed(f"{points}{item.describe(level, saved.lang)}") in key
    for name, points in DEDUCTIONS.items():
        assert squeezed(f"−{points}{describe_deduction(name, saved.lang)}") in key
    assert f":{sum(item.out_of for item in saved.rubric)}." in key


def test_the_plan_is_one_page(handout):
    assert len(page_texts(handout.plan)) == 1


def test_every_file_is_either_the_pupils_or_the_teacher_s(handout):
    folder = handout.record.parents[1]
    assert set(handout.for_pupils) == set((folder / "pupils").rglob("*.*"))
    assert set(handout.for_teacher) == set((folder / "teacher").rglob("*.*"))


def test_a_book_opens_on_its_task_with_the_name_as_text(handout):
    book = openpyxl.load_workbook(handout.books[0])
    assert book.active.title in ("task", "задание")
    assert book.sheetnames == ["settings", "00i", book.active.title]
    assert (book.active["B2"].value, book.active["B2"].data_type != "f") == ("=Ann", True)
    hints = {str(it.sqref): it for it in book["00i"].data_validations.dataValidation}
    assert set(hints) == {"C2:Q2", "B3:Q13"}  # Calc 7.4 would stop the formula that goes in B2
    for area, hint in hints.items():
        assert (hint.errorStyle, hint.formula1.count(area[:2])) == ("warning", 3)


@pytest.mark.parametrize(
    ("leave", "said"),
    [(["names", "border"], "is yours to fill in"), (["formulas"], "It is ready: leave it")],
)
def test_settings_agrees_with_the_worksheet(tmp_path, leave, said):
    [path] = write_books(tmp_path, seed=1, exercises=[], leave=leave).books
    settings = " ".join(str(cell.value) for cell in openpyxl.load_workbook(path)["settings"]["A"])
    assert said in settings
    assert "not change the" in settings
    assert "Leave the start on 00i as it is" in settings
    assert "Change the four numbers" not in settings
    assert "type 1 in a cell" not in settings


def test_a_worksheet_begins_by_saying_that_the_answers_go_in_the_book(tmp_path):
    name = "Константинопольская Александра Вячеславовна"
    options = {"pupils": name, "lang": "ru", "exercises": [1], "answers_in_book": True}
    [page] = page_texts(write_handout(tmp_path, seed=1, **options).worksheets)
    assert page.index("введите в своей книге") < page.index("Сосчитайте соседей")
    assert not Pages(lesson(exercises=[1])).worksheets()["notice"]


def test_the_legend_explains_grey_cells_where_there_are_any(tmp_path):
    for name, has_grey in ("changes", True), ("step", False):
        [page] = page_texts(write_handout(tmp_path / name, seed=1, exercises=[name]).worksheets)
        assert ("alive too: grey" in page) == has_grey


@pytest.mark.parametrize("exercises", [None, [], ["step"], [1], [3]])
@pytest.mark.parametrize("leave", [["names", "border", "formulas"], ["names"]])
def test_the_timing_fills_the_lesson_and_places_every_exercise(exercises, leave):
    plan = lesson(exercises=exercises, leave=leave)
    content = teacher_content(plan)
    times = [int(end) for span, _ in content["timing"] for end in span.split("–")]
    assert (times[0], times[-1], times[1:-1:2]) == (0, 45, times[2::2])
    said = " ".join([*(text for _, text in content["timing"]), content["later"]])
    runs = re.findall(r"exercises? (\d+)(?:–(\d+))?", said)
    placed = [n for first, last in runs for n in range(int(first), int(last or first) + 1)]
    assert placed == list(range(1, len(plan.exercises) + 1))


@pytest.mark.parametrize("rule", ["Life", "hex", "B36/S125", "B2/S"])
def test_the_worked_example_is_right(rule):
    plan = lesson(rule=rule, exercises=[])
    example, small = teacher_content(plan)["example"], lesson(rule=rule, rows=6, cols=6).universe
    before, after = (picture(" ".join(each["board"])) for each in example["boards"])
    assert (naive_step(small, before) == after).all()
    for cell, line in zip(example["boards"][0]["lettered"], example["lines"], strict=True):
        count = sum(before[each] for each in small.neighbours(*cell))
        assert f"is {'alive' if before[cell] else 'dead'}, and its count is {count}" in line
        assert line.endswith(("survives.", "born.")) == after[cell]


def test_the_glider_comes_home_when_the_plan_says():
    content, universe = teacher_content(lesson(exercises=[])), lesson().universe
    start = universe.empty()
    start[:6, :6] = picture(" ".join(content["example"]["boards"][0]["board"]))
    board, generations = universe.step(start), 1
    while (board != start).any():
        board, generations = universe.step(board), generations + 1
    assert f"(After {generations} generations.)" in content["early"][0]


def test_variants_go_round_the_class_and_the_key_has_each_once():
    pages = Pages(lesson(list("ABCDE"), variants=2, exercises=["step"]))
    sheets, alone = pages.worksheets()["pupils"], Pages(lesson(2, exercises=["step"])).worksheets()
    assert [it["variant"] for it in sheets] == [1, 2, 1, 2, 1]
    assert [it["exercises"] for it in sheets[2:4]] == [it["exercises"] for it in alone["pupils"]]
    assert "`05-E.xlsx`" in sheets[4]["workbook"]["text"]
    assert [it["name"] for it in pages.answers()["pupils"]] == ["A, C, E", "B, D"]
    assert len(lesson(2, variants=9, exercises=[]).one_of_each_variant) == 2


def test_a_large_class_is_set_in_parts_that_make_one_document(tmp_path, monkeypatch):
    def written(folder):
        return write_handout(tmp_path / folder, pupils=3, seed=1, exercises=["step"])

    at_once = written("at-once")
    for limit in "WHOLE_CLASS", "_SHEETS_IN_A_PART", "_PANELS_IN_A_PART":
        monkeypatch.setattr(documents, limit, 2)
    joined = written("joined")
    assert page_texts(joined.worksheets) == page_texts(at_once.worksheets)
    assert joined.worksheets.read_bytes() == written("again").worksheets.read_bytes()
    assert PdfReader(joined.answers).metadata.title == PdfReader(at_once.answers).metadata.title
    key = page_texts(joined.answers)
    assert re.findall(r"How to mark|Variant (\d)", " ".join(key)) == ["", "1", "2", "3"]
    assert [page.rpartition(" ")[2] for page in key] == [str(n + 1) for n in range(len(key))]


def test_the_preview_shows_each_page_of_the_first_pupil_s_lesson(tmp_path):
    wishes = {"seed": 1, "exercises": [1, 2], "track": "gentle", "paper": "letter"}
    handout, pages = write_handout(tmp_path, **wishes), preview_handout(pupils=3, ppi=20, **wishes)
    assert [(page.document, page.number) for page in pages] == [
        (document, number + 1)
        for document in ("worksheets", "guide", "plan", "answers")
        for number in range(len(PdfReader(getattr(handout, document)).pages))
    ]
    assert {Image.open(BytesIO(page.png)).size for page in pages} == {(170, 220)}
    with pytest.raises(TypeError, match="colour"):
        preview_handout(seed=1, colour="red")


def test_the_exercises_are_listed_in_each_language():
    english, russian = list_exercises(), list_exercises("ru")
    assert [it.name for it in english] == [it.name for it in russian] == list(EXERCISES)
    assert [(it.name, it.points) for it in english if it.needs_human] == [("orphans", 4)]
    assert (english[2].title, russian[2].title) == ("Two steps", "Два хода")
