"""A macro plays the pupil: it types what the guide prints into Calc, and follows its steps."""

from pathlib import Path

import pytest

from sheetlife.classroom import mark_files, write_handout
from sheetlife.classroom.making.books.exercise_book import exercise_book
from sheetlife.classroom.making.formula_lines import lines, shown_by
from sheetlife.classroom.making.pages.guide import guide_content
from sheetlife.classroom.steps import STEPS, step_number, step_title
from sheetlife.formula.addresses import Cell
from sheetlife.formula.syntax.parsing import parse
from sheetlife.workbook.write import write_workbook
from tests.conftest import installed
from tests.support.lessons import lesson, page_texts
from tests.support.macro_pupil import opening, run_macro, steps, typed
from tests.support.office import stored_values

SUM = "SUM('00i'!A1:C1,'00i'!A2,'00i'!C2,'00i'!A3:C3)"
CLASSIC = (
    f'=IF(\'00i\'!B2=1,IF(AND({SUM}>=NGV,{SUM}<=VGV),1,""),IF(AND({SUM}>=NPZ,{SUM}<=VPZ),1,""))'
)

GENTLE = [
    "=SUM('00i'!A1:C3)-'00i'!B2",
    "=IF('00i'!B2=1,AND('00n'!B2>=NGV,'00n'!B2<=VGV),AND('00n'!B2>=NPZ,'00n'!B2<=VPZ))*1",
]


@pytest.mark.parametrize(("lang", "program"), [("en", "excel"), ("ru", "calc"), ("ru", "excel")])
def test_following_the_guide_in_libreoffice_completes_the_book(soffice, tmp_path, lang, program):
    """`test_ticks.py` follows it in the English Calc, through every kind of lesson."""
    if lang == "ru":
        home = Path(soffice).resolve().parent.parent
        installed("LibreOffice's Russian interface", next(home.glob("*/resource/ru"), None))
    cases = {"life.xlsx": {}, "gentle.ods": {"track": "gentle"}}
    if program == "calc":
        cases["table.xlsx"] = {"rule": "B36/S23"}
    plans = {
        tmp_path / name: lesson(lang=lang, exercises=[], seed=seed, **options)
        for seed, (name, options) in enumerate(cases.items())
    }
    subroutines = []
    for path, plan in plans.items():
        write_workbook(path, exercise_book(plan.pupils[0].assignment, lang))
        work = [line for step in steps(plan, program).values() for line in step]
        note = 'At("settings", "H1").String = At("01i", "B2").FormulaLocal'
        subroutines.append([opening(path), *work, note, "book.store()"])
    assert not any(mark.report.ok for mark in mark_files(list(plans)))

    run_macro(soffice, tmp_path / "profile", subroutines, lang, program)

    for mark, (path, plan) in zip(mark_files(list(plans)), plans.items(), strict=True):
        assert mark.report.ok, str(mark)
        assert mark.tasks == dict.fromkeys(plan.tasks, "done")
        stored = stored_values(path)
        assert stored["settings"][1, 8] == typed(guide_content(plan)["formula"]["calc"])
        ticks = list(stored["task" if lang == "en" else "задание"].values()).count("✓")
        assert ticks == (5 if plan.track == "gentle" else 4)


def test_the_gentle_track_has_two_short_formulas_in_the_same_seven_steps(tmp_path):
    handout = write_handout(tmp_path, seed=1, exercises=[], track="gentle")
    printed = "".join(page_texts(handout.guide)).replace(" ", "")
    assert all(formula in printed for formula in GENTLE)
    assert CLASSIC not in printed
    assert max(map(len, GENTLE)) < len(CLASSIC) / 2
    for step in STEPS:
        title = "Count the neighbours" if step == "formula" else step_title(step, "en")
        assert f"{step_number(step)}{title}".replace(" ", "") in printed


@pytest.mark.parametrize(
    ("lang", "check_box", "section"),
    [("en", "All sheets", "Other options"), ("ru", "Все листы", "Другие параметры")],
)
def test_calc_s_box_for_all_sheets_is_not_put_among_the_other_options(lang, check_box, section):
    sentences = guide_content(lesson(lang=lang))["guide"]["copies"]["calc"].split(". ")
    assert [(check_box in it, section in it) for it in sentences[:2]] == [(1, 0), (0, 1)]


def test_each_program_and_language_spells_the_formula_its_own_way():
    english, russian = (guide_content(lesson(lang=lang))["formula"] for lang in ("en", "ru"))
    assert typed(english["excel"]) == CLASSIC
    assert typed(english["calc"]).startswith("=IF($00i.B2=1,IF(AND(SUM($00i.A1:C1,$00i.A2,")
    assert typed(russian["excel"]).startswith("=ЕСЛИ('00i'!B2=1;ЕСЛИ(И(СУММ('00i'!A1:C1;'00i'!A2;")
    assert typed(russian["calc"]).startswith("=ЕСЛИ($00i.B2=1;ЕСЛИ(И(СУММ($00i.A1:C1;$00i.A2;")


@pytest.mark.parametrize("width", [40, 56, 76, 300])
def test_a_formula_is_broken_into_lines_that_fit_and_lose_nothing(width):
    broken = lines(parse(CLASSIC, Cell(2, 2)), Cell(2, 2), shown_by("en")["excel"], width)
    assert typed(broken) == CLASSIC
    assert max(map(len, broken)) <= width


def test_the_printed_guide_has_the_formulas_the_border_and_the_names(tmp_path):
    handout = write_handout(tmp_path, seed=1, exercises=["step"], rows=50, cols=100)
    printed = "".join(page_texts(handout.guide)).replace(" ", "")
    assert CLASSIC in printed
    for row in "B1=B51B1:CW1", "CX2=B2CX2:CX51", "A1=CW51", "CX52=B2", "B4VGV3":
        assert row in printed
