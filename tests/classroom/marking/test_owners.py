"""Whose a file is, by its name."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetlife import Colony, Universe
from sheetlife.classroom.assignment import Assignment
from sheetlife.classroom.marking.sorting.owners import named_in

START = Colony(Universe(6, 6), Universe(6, 6).empty())


def class_of(*names):
    return [Assignment(it, 1, n, ("names",), 3, START) for n, it in enumerate(names, start=1)]


PUPILS = class_of(
    "Иванов Пётр",
    "Иванова Анна",
    "Иванова Юлия",
    "Щукин Алексей",
    "Zoë Müller",
    "Ann Lee",
    "Ann Lee",
)


@pytest.mark.parametrize(
    ("name", "owner", "named"),
    [
        ("иванов.xlsx", None, 1),
        ("Иванова.xlsx", None, None),
        ("Иванова Ю..xlsx", None, 3),
        ("ИвановаАнна7Б.ods", None, 2),
        ("Ivanov_Pyotr.xls", None, 1),
        ("shchukin alexey.xlsx", None, 4),
        ("Julia.xlsx", None, 3),
        ("MULLER.xlsx", None, 5),
        ("Ann Lee.xlsx", None, None),
        ("07-Ann-Lee.xlsx", None, 7),
        ("7Б/Щукин/жизнь.xlsx", None, 4),
        ("Книга1.xlsx", None, None),
        ("04.xlsx", None, None),
        ("Иванова.xlsx", 2, 2),
        ("работа Иванова.xlsx", 1, 1),
        ("Иванова Анна.xlsx", 1, 2),
        ("Ann Lee.xlsx", 7, 7),
        ("06-Ann-Lee.xlsx", 6, 6),
        ("06-Ann-Lee.xlsx", 7, 6),
        ("Щукин Алексей_123_assignsubmission_file_/01-Иванов-Пётр.xlsx", 1, 4),
        ("Zoë Müller - 01-Иванов-Пётр.xlsx", 1, 5),
        ("01-Иванов-Пётр (2).xlsx", 1, 1),
    ],
)
def test_a_file_is_named_for_one_pupil_or_for_none(name, owner, named):
    found = named_in(name, PUPILS, owner and PUPILS[owner - 1])
    assert (found and found.number) == named


def test_without_names_the_number_tells():
    pupils = class_of("", "", "")
    assert [named_in(it, pupils, None) for it in ("02 (1).xlsx", "2.xlsx")] == [pupils[1], None]


@given(st.lists(st.text("аиеёйнАИЁ Aai-.'1", max_size=12), min_size=1, max_size=6))
def test_a_book_under_the_name_that_it_was_given_is_never_a_classmate_s(names):
    pupils = class_of(*names)
    for pupil in pupils:
        assert named_in(f"{pupil.file_stem}.xlsx", pupils, pupil) in (pupil, None)


@given(st.text())
def test_any_name_can_be_asked_about(name):
    assert named_in(name, PUPILS, PUPILS[0]) in (*PUPILS, None)
