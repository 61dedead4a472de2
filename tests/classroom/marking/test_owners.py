"""What the name of a file tells of whose it is."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetlife import Colony, Universe
from sheetlife.classroom.assignment import Assignment
from sheetlife.classroom.marking.owners import likely_owner, sender_of, shared_folders

START = Colony(Universe(6, 6), Universe(6, 6).empty())


def class_of(*names):
    return [Assignment(it, "L", n, ("names",), 3, START) for n, it in enumerate(names, start=1)]


PUPILS = class_of(
    "Иванов Пётр",
    "Иванова Анна",
    "Иванова Юлия",
    "Щукин Алексей Ильич",
    "Zoë Müller",
    "Ann Lee",
    "Ann Lee",
    "Mark Twain",
    "Mary Ann Lee",
)


@pytest.mark.parametrize(
    ("name", "number"),
    [
        ("иванов.xlsx", 1),
        ("Иванова.xlsx", None),
        ("Иванова Ю..xlsx", 3),
        ("ИвановаАнна7Б.ods", 2),
        ("Ivanov_Pyotr.xls", 1),
        ("shchukin alexey.xlsx", 4),
        ("Julia.xlsx", 3),
        ("MULLER.xlsx", 5),
        ("Ann Lee.xlsx", None),
        ("07-Ann-Lee.xlsx", 7),
        ("7Б/Щукин/жизнь.xlsx", 4),
        ("Twain.zip/Book1.xlsx", 8),
        ("to mark.zip/Book1.xlsx", None),
        ("Life with Mr Twain/Book1.xlsx", None),
        ("mullerzoe_late_4211_90210_Book1.xlsx", 5),
        ("Книга1.xlsx", None),
        ("04.xlsx", None),
    ],
)
def test_a_file_without_a_record_is_named_for_one_pupil_or_for_none(name, number):
    found = likely_owner(name, PUPILS)
    assert (found and found.number) == number


@pytest.mark.parametrize(
    ("name", "owner", "sender"),
    [
        ("Иванова Анна.xlsx", 1, 2),
        ("7Б/Anna Ivanova/жизнь.xlsx", 1, 2),
        ("Щукин Алексей.xlsx", 1, 4),
        ("06-Ann-Lee.xlsx", 7, 6),
        ("Алексей Щукин_123_assignsubmission_file_/01-Иванов-Пётр.xlsx", 1, 4),
        ("Mark Twain_9_assignsubmission_file_work.zip/life.xlsx", 1, 8),
        ("twainmark_4211_90210_01-Иванов-Пётр.xlsx", 1, 8),
        ("Zoë Müller - 01-Иванов-Пётр.xlsx", 1, 5),
        ("01-Иванов-Пётр - Zoë Müller.xlsx", 1, 5),
        ("to mark.zip/01-Иванов-Пётр.xlsx", 1, None),
        ("Mark Twain.zip/life.xlsx", 1, None),
        ("Twain/mark.xlsx", 1, None),
        ("Иванова А.xlsx", 1, None),
        ("08.xlsx", 1, None),
        ("Mark Twain/Пётр Иванов_5_assignsubmission_file_/Zoë Müller.xlsx", 1, None),
        ("Иванов Пётр and Mark Twain.xlsx", 1, None),
        ("Ann Lee.xlsx", 7, None),
        ("Ann Lee.xlsx", 1, None),
        ("Ann Lee_5_assignsubmission_file_/life.xlsx", 9, None),
    ],
)
def test_only_an_unmistakable_name_counts_against_the_record(name, owner, sender):
    found = sender_of(name, PUPILS[owner - 1], PUPILS)
    assert (found and found.number) == sender


def test_a_folder_of_the_whole_class_may_bear_its_collector_s_name():
    names = [f"Mark Twain/{pupil.file_stem}.xlsx" for pupil in PUPILS[:2]]
    assert sender_of(names[0], PUPILS[0], PUPILS, shared_folders(names, PUPILS)) is None


def test_without_names_the_number_tells():
    pupils = class_of("", "", "")
    assert [likely_owner(it, pupils) for it in ("02 (1).xlsx", "2.xlsx")] == [pupils[1], None]


@given(st.lists(st.text("аиеёйнАИЁ Aai-.'1", max_size=12), min_size=1, max_size=6))
def test_a_book_under_the_name_that_it_was_given_or_its_owner_s_is_never_a_classmate_s(names):
    pupils = class_of(*names)
    for pupil in pupils:
        for name in pupil.file_stem, pupil.pupil, f"{pupil.pupil}_1_assignsubmission_file_/a":
            assert sender_of(f"{name}.xlsx", pupil, pupils) is None


@given(st.text())
def test_any_name_can_be_asked_about(name):
    assert likely_owner(name, PUPILS) in (*PUPILS, None)
    assert sender_of(name, PUPILS[0], PUPILS) in (*PUPILS[1:], None)
