"""The words of `marking.toml`."""

from string import Formatter

from sheetlife.classroom.exercises import EXERCISES
from sheetlife.templates import wording


def blanks(phrases):
    if isinstance(phrases, dict):
        return {key: blanks(inner) for key, inner in phrases.items()}
    if isinstance(phrases, list):
        return list(map(blanks, phrases))
    return {field for _, field, _, _ in Formatter().parse(phrases) if field}


def test_both_languages_have_the_same_phrases_with_the_same_blanks():
    assert blanks(wording("ru", "marking")) == blanks(wording("en", "marking"))


def test_every_kind_of_fault_has_a_title_for_the_slips():
    kinds = {key.partition("/")[0] for key in wording("en", "check")["faults"]}
    doubts = {"unreadable", "too-large", "random", "unproved"}
    not_in_a_lesson = {"libreoffice-differs", "no-game", "macros-only"}
    assert kinds - doubts - not_in_a_lesson - set(wording("en", "marking")["mistakes"]) == set()


def test_no_exercise_shares_its_name_with_another_column():
    assert not set(EXERCISES) & set(wording("en", "marking")["gradebook"]["columns"])
