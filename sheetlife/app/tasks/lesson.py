"""The jobs of "Make a lesson"."""

import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import sheetlife
from sheetlife import InputError
from sheetlife.app.boards import Json
from sheetlife.app.forms import Form, malformed
from sheetlife.app.texts import in_every_language
from sheetlife.feedback import Progress
from sheetlife.formula.addresses import column_letters
from sheetlife.templates import LANGUAGES, wording

if TYPE_CHECKING:  # the server itself never loads the classroom
    from sheetlife import ClassList

MAX_PUPILS = 200
_PREVIEW_PPI = 110
_SHOWN_ROWS, _SHOWN_COLS = 2000, 40
"""Of a class list's table."""


def exercises() -> Json:
    """The exercises to choose from, by language."""
    shown = ("name", "level", "title", "summary", "minutes")
    return {
        lang: [{key: getattr(it, key) for key in shown} for it in sheetlife.list_exercises(lang)]
        for lang in LANGUAGES
    }


def names(form: Form, folder: Path, progress: Progress) -> Json:
    """The `table` in a dropped file or a pasted `text`, with its `names` or else a `complaint`."""
    given = form.upload("list").path if form.uploads else form.text("text")
    asked = {"sheet", "columns", "lines", "encoding"} & form.values.keys()
    table = sheetlife.open_class_list(given, None, **{key: form.text(key) for key in asked})
    try:
        return {"table": _table(table), "names": table.settled()}
    except InputError as error:
        complaint = in_every_language(error, form.uploads)
        return {"table": _table(table), "names": None, "complaint": complaint}


def open_lesson(form: Form, folder: Path, progress: Progress) -> Json:
    """What the page shows of an earlier lesson, which never includes its seed."""
    lesson = sheetlife.read_lesson(form.by_name("lesson"))
    shown = "label names exercises variants track answers_in_book large_print book_format paper"
    return {name: getattr(lesson, name) for name in shown.split()}


def preview(form: Form, folder: Path, progress: Progress) -> Json:
    """Pictures of the first pupil's pages, and of the teacher's."""
    with _lesson_folder(form, folder) as lesson:
        pages = sheetlife.preview_handout(lesson, ppi=_PREVIEW_PPI, **_options(form))
    files = [f"{page.document}-{page.number}.png" for page in pages]
    for file, page in zip(files, pages, strict=True):
        (folder / file).write_bytes(page.png)
    return {"pages": [{"document": file.partition("-")[0], "file": file} for file in files]}


def pack(form: Form, folder: Path, progress: Progress) -> Json:
    """The whole lesson as one zip, with a note on which of its two folders is for whom."""
    with _lesson_folder(form, folder) as lesson:
        handout = sheetlife.write_handout(lesson, progress=progress, **_options(form))
        note = wording(handout.lesson.lang, "app/lesson")["lesson"]["note"]
        with zipfile.ZipFile(folder / "lesson.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            # With the mark and the line ends that an old Notepad needs.
            archive.writestr(note["name"], note["text"].replace("\n", "\r\n").encode("utf-8-sig"))
            for path in sorted(filter(Path.is_file, lesson.rglob("*"))):
                archive.write(path, path.relative_to(lesson).as_posix())
    added = len(handout.new_books) if form.uploads else 0
    return {"file": "lesson.zip", "pupils": len(handout.books), "added": added}


def _table(table: "ClassList") -> Json:
    width = min(max((len(row.cells) for row in table.rows), default=0), _SHOWN_COLS)
    taken = {row.line for row in table.taken}
    return {
        "has_question": table.question is not None,
        "sheets": table.sheets,
        "sheet": table.sheet,
        "encodings": table.encodings,
        "encoding": table.encoding,
        "letters": [column_letters(col + 1) for col in range(width)],
        "blocks": table.blocks,
        "rows": [
            {"line": row.line, "cells": row.cells[:width], "is_taken": row.line in taken}
            for row in table.rows[:_SHOWN_ROWS]
        ],
        "names": table.names[:_SHOWN_ROWS],
    }


@contextmanager
def _lesson_folder(form: Form, folder: Path) -> Iterator[Path]:
    """It holds the earlier lesson, if one was dropped."""
    if form.uploads:
        sheetlife.unpack_lesson(form.by_name("lesson"), folder / "lesson")
    yield folder / "lesson"
    shutil.rmtree(folder / "lesson", ignore_errors=True)


def _options(form: Form) -> dict[str, Any]:
    """An earlier lesson keeps its questions and its language."""
    options = {
        "pupils": form.texts("names") or form.number("pupils", 1, MAX_PUPILS),
        "book_format": form.text("book_format"),
        "paper": form.text("paper"),
        "large_print": form.flag("large_print"),
        "in_browser": True,
    }
    if form.uploads:
        return options
    if not (seed := form.text("seed")[:99]).isdecimal():  # JavaScript has no number so long
        raise malformed("seed")
    return options | {
        "variants": form.number("variants", 0, MAX_PUPILS) or None,
        "seed": int(seed),
        "exercises": form.texts("exercises"),
        "track": form.text("track"),
        "answers_in_book": form.flag("answers_in_book"),
        "lang": form.choice("lang", LANGUAGES),
    }
