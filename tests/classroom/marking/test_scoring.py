"""The level of the rubric that each kind of work reaches: names, border, formulas, deducted."""

import pytest

from sheetlife.classroom.marking.assessing.assess import assess
from sheetlife.classroom.opening import read_lesson
from sheetlife.handins import HandIn
from tests.support.pupils import BOARD, DIAGONALS, NAMES, SIDES, rule

WORK = {
    "no names": (lambda it: it.border().generations(), (0, 4, 12, 0)),
    "no border": (lambda it: it.names().generations(), (4, 0, 12, 0)),
    "only corners": (lambda it: it.border(DIAGONALS), (0, 0, 0, 0)),
    "a wrong corner": (lambda it: it.border(SIDES | DIAGONALS | {"A1": "=B2"}), (0, 3, 0, 0)),
    "a wrong name": (lambda it: it.all().names(NAMES | {"VPZ": "B6"}), (2, 4, 12, 0)),
    "a spoilt cell": (lambda it: it.all().fill("02i", "F6", 1), (4, 4, 9, 0)),
    "a sheet of values": (lambda it: it.all().fill("03i", BOARD, 0), (4, 4, 7, 0)),
    "a copy not re-pointed": (
        lambda it: it.all().fill("02i", BOARD, rule().replace("@", "'00i'!")),
        (4, 4, 7, 0),
    ),
    "values for formulas": (lambda it: it.all(last=1).fill("01i", BOARD, 0), (4, 4, 0, 0)),
    "one cell only": (lambda it: it.all(last=1, area="B2"), (4, 4, 3, 0)),
    "a bad extra sheet": (lambda it: it.all(last=4).fill("04i", "A1:C3", 1), (4, 4, 12, 0)),
    "numbers, and no names": (
        lambda it: it.border().generations(formula=rule(names=(2, 3, 3, 3))),
        (0, 4, 12, 0),
    ),
    "numbers, and only 01i": (
        lambda it: it.all(last=1, formula=rule(names=(2, 3, 3, 3))),
        (4, 4, 7, 1),
    ),
    "wrong numbers": (lambda it: it.all(formula=rule(names=(2, 4, 3, 3))), (4, 4, 3, 0)),
    "no rule at all": (
        lambda it: it.all(formula='=IF(SUM(@A1:C3)=3,1,"")'),
        (4, 4, 3, 0),
    ),
    "half a fill": (lambda it: it.all(area="B2:Q7"), (4, 4, 9, 0)),
    "right in Calc alone": (
        lambda it: it.all(formula=rule(is_alive="(@B2=1)=1")),
        (4, 4, 12, 1),
    ),
    "own names": (
        lambda it: (
            it.names(dict(zip(("мало", "много", "от", "до"), NAMES.values(), strict=True)))
            .border()
            .generations(formula=rule(names=("мало", "много", "от", "до")))
        ),
        (4, 4, 12, 1),
    ),
    "addresses, and no names": (
        lambda it: it.border().generations(
            formula=rule(names=[f"settings!$B${row}" for row in (2, 4, 6, 8)])
        ),
        (0, 4, 12, 0),
    ),
    "x in the start alone": (lambda it: it.all().marks_the_start("x"), (4, 4, 12, 1)),
    "another rule": (lambda it: it.all().fill("settings", "B4", 4), (4, 4, 12, 1)),
    "only an erased start": (lambda it: it.marks_the_start(None), (0, 0, 0, 0)),
    "an unknown function": (
        lambda it: it.all(formula=rule("NEIGHBOURS(@A1:C3)")),
        (4, 4, None, 0),
    ),
}


@pytest.mark.parametrize("case", WORK)
def test_the_rubric_s_levels(teacher, case):
    work, expected = WORK[case]
    path = work(teacher.pupil(1)).saves(teacher.inbox / "a.xlsx")
    lesson = read_lesson(teacher.lesson)
    ann = assess(lesson, HandIn(str(path), path.name))
    points = [item.points(ann.level(item)) for item in lesson.rubric[:3]]
    assert (*points, ann.deducted(lesson.rubric)) == expected, str(ann.report)
