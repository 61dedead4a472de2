"""Each translation is whole, and a new language is a folder of wording with no code."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from string import Formatter

import pytest
from pypdf import PdfReader

import sheetlife
from sheetlife.templates import ENGLISH, LANGUAGES, TEMPLATES, read_table

WORDING = TEMPLATES / "wording"
TOPICS = sorted(
    file.relative_to(WORDING / ENGLISH).with_suffix("").as_posix()
    for file in (WORDING / ENGLISH).rglob("*.toml")
)
PLURAL_FORMS = {"en": 2, "ru": 3}


def phrases(entry, path=()):
    if isinstance(entry, str):
        yield path, entry
    else:
        for key, inner in entry.items() if isinstance(entry, dict) else enumerate(entry):
            yield from phrases(inner, (*path, key))


def all_phrases(lang):
    return dict(phrases({topic: read_table(f"wording/{lang}/{topic}") for topic in TOPICS}))


def blanks(phrase):
    return [(name, spec) for _, name, spec, _ in Formatter().parse(phrase) if name]


@pytest.mark.parametrize("lang", [lang for lang in LANGUAGES if lang != ENGLISH])
def test_a_translation_has_every_phrase_with_the_same_values(lang):
    def values(phrase):
        # A cause may be the English of a library, which a translation may leave out.
        return {name for name, spec in blanks(phrase) if "|" not in spec} - {"cause"}

    english, other = all_phrases(ENGLISH), all_phrases(lang)
    assert other.keys() == english.keys()
    assert [key for key in english if values(other[key]) != values(english[key])] == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_plural_has_a_word_for_each_form(lang):
    specs = {spec for it in all_phrases(lang).values() for _, spec in blanks(it) if "|" in spec}
    assert {spec.count("|") + 1 for spec in specs} == {PLURAL_FORMS[lang]}


def disguised(entry):
    """English with accents on it, and with three plural forms, as Polish has."""
    if isinstance(entry, dict):
        return {key: disguised(inner) for key, inner in entry.items()}
    if isinstance(entry, list):
        return list(map(disguised, entry))
    entry = re.sub(r"\{(\w+):[^{}]*\|[^{}]*\}", r"{\1:ONE|FEW|MANY}", entry)
    return re.sub(r"(\{.*?\}|`.*?`)|e", lambda match: match[1] or "é", entry)


def as_toml(entry):
    if isinstance(entry, dict):
        return "{" + ", ".join(f'"{key}" = {as_toml(it)}' for key, it in entry.items()) + "}"
    return json.dumps(entry, ensure_ascii=False)


@pytest.fixture(scope="module")
def with_polish(tmp_path_factory):
    """Runs a copy of sheetlife that has a pseudo-language, and gives what it prints."""
    home = tmp_path_factory.mktemp("pseudo")
    shutil.copytree(Path(sheetlife.__file__).parent, home / "sheetlife")
    shutil.copytree(TEMPLATES, home / "templates")
    for topic in set(TOPICS) - {"messages/life"}:  # a translation may lag behind
        table = disguised(read_table(f"wording/{ENGLISH}/{topic}"))
        file = home / "templates" / "wording" / "pl" / f"{topic}.toml"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("".join(f'"{key}" = {as_toml(it)}\n' for key, it in table.items()), "utf-8")

    def run(line, code=0):
        done = subprocess.run(
            [sys.executable, "-m", "sheetlife", *line.split()],
            cwd=home,
            env=os.environ
            | {"PYTHONPATH": os.pathsep.join([str(home), *sys.path]), "PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == code, done.stderr
        return done.stdout + done.stderr

    run.home = home
    return run


def test_a_new_language_words_errors_books_and_reports(with_polish):
    assert "no such filé" in with_polish("check absent.xlsx --lang pl", code=2)
    assert "B9" in with_polish("run block --rule B9/S --lang pl", code=2)
    assert "still lifé" in with_polish("patterns --lang pl")
    assert "Usage" in with_polish("build --help --lang pl")
    assert "Wroté" in with_polish("build --rows 6 --cols 6 --lang pl book.xlsx")
    assert "book.xlsx: corréct" in with_polish("check book.xlsx --csv table.csv")
    assert (with_polish.home / "table.csv").read_text("utf-8-sig").startswith("filé;résult")
    assert sheetlife.recompute(with_polish.home / "book.xlsx", "overview")[0][0] == (
        "Thé Gamé of Lifé"
    )


def test_a_new_language_words_a_lesson_from_worksheets_to_slips(with_polish):
    assert "2 FEW" in with_polish("handout lesson --pupils 2 --exercises step --lang pl")
    assert "Not handéd in" in with_polish("mark lesson lesson/pupils")
    for page, words in ("pupils/worksheets", "Two stéps"), ("teacher/feedback", "No namé is right"):
        pdf = PdfReader(with_polish.home / "lesson" / f"{page}.pdf")
        assert words in " ".join(pdf.pages[0].extract_text().split())


def test_a_gradebook_that_is_older_than_a_language_is_marked_again_in_it(with_polish):
    lesson = with_polish.home / "older"
    books = sheetlife.write_handout(lesson, pupils=1, seed=1, exercises=["step"]).books
    work = shutil.copy(books[0], with_polish.home)
    (note,) = sheetlife.mark_lesson(lesson, work).pupils[0].notes
    (with_polish.home / "notes.txt").write_text("no workbook")
    assert note.replace("e", "é") in with_polish("mark older notes.txt --lang pl")
