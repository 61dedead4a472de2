"""The jobs of "Make a lesson"."""

import shutil
import zipfile
from pathlib import Path
from typing import Any

import sheetlife
from sheetlife.app.boards import Json
from sheetlife.app.forms import Form
from sheetlife.feedback import Progress
from sheetlife.templates import LANGUAGES, wording

MAX_PUPILS = 200
_PREVIEW_PPI = 110


def exercises() -> Json:
    """The exercises to choose from, by language."""
    shown = ("name", "level", "title", "summary", "minutes")
    return {
        lang: [{key: getattr(it, key) for key in shown} for it in sheetlife.list_exercises(lang)]
        for lang in LANGUAGES
    }


def names(form: Form, folder: Path, progress: Progress) -> Json:
    """The pupils in a dropped file, or else in the pasted `text`."""
    if form.uploads:
        return {"names": sheetlife.read_class_list(form.upload("list").path)}
    return {"names": sheetlife.parse_class_list(form.text("text"))}


def preview(form: Form, folder: Path, progress: Progress) -> Json:
    """Pictures of the first pupil's pages, and of the teacher's."""
    pages = []
    for page in sheetlife.preview_handout(ppi=_PREVIEW_PPI, **_options(form)):
        name = f"{page.document}-{page.number}.png"
        (folder / name).write_bytes(page.png)
        pages.append({"document": page.document, "file": name})
    return {"pages": pages}


def pack(form: Form, folder: Path, progress: Progress) -> Json:
    """The whole lesson as one zip, with a note on which of its two folders is for whom."""
    options, lesson = _options(form), folder / "lesson"
    handout = sheetlife.write_handout(lesson, progress=progress, **options)
    note = wording(options["lang"], "app/lesson")["lesson"]["note"]
    with zipfile.ZipFile(folder / "lesson.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        # With the mark and the line ends that an old Notepad needs.
        archive.writestr(note["name"], note["text"].replace("\n", "\r\n").encode("utf-8-sig"))
        for path in *handout.for_pupils, *handout.for_teacher:
            archive.write(path, path.relative_to(lesson).as_posix())
    shutil.rmtree(lesson)
    return {"file": "lesson.zip", "pupils": len(handout.books)}


def _options(form: Form) -> dict[str, Any]:
    pupils = form.texts("names") or form.number("pupils", 1, MAX_PUPILS)
    variants = form.number("variants", 0, MAX_PUPILS)
    return {
        "pupils": pupils,
        "variants": min(variants, pupils if isinstance(pupils, int) else len(pupils)) or None,
        "seed": form.number("seed", 0, 2**32),
        "exercises": form.texts("exercises"),
        "track": form.text("track"),
        "answers_in_book": form.flag("answers_in_book"),
        "book_format": form.text("book_format"),
        "paper": form.text("paper"),
        "large_print": form.flag("large_print"),
        "lang": form.choice("lang", LANGUAGES),
    }
