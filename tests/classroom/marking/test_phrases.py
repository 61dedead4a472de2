"""The words of `marking.toml`."""

from sheetlife.classroom.exercises import EXERCISES
from sheetlife.templates import wording


def test_every_kind_of_fault_has_a_title_for_the_slips():
    kinds = {key.partition("/")[0] for key in wording("en", "messages/faults")}
    doubts = {"unreadable", "too-large", "random", "unproved"}
    not_in_a_lesson = {"libreoffice-differs", "no-game", "macros-only"}
    assert kinds - doubts - not_in_a_lesson - set(wording("en", "marking")["mistakes"]) == set()


def test_no_exercise_shares_its_name_with_another_column():
    assert not set(EXERCISES) & set(wording("en", "marking")["gradebook"]["columns"])
