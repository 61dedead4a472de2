"""The page's own files from `templates/app/`, and the facts that it starts from."""

import re
from functools import cache
from pathlib import Path

import sheetlife
from sheetlife.app import boards, drawings
from sheetlife.app.boards import Json
from sheetlife.app.store import MAX_UPLOAD
from sheetlife.app.tasks import lesson
from sheetlife.app.texts import by_language
from sheetlife.templates import LANGUAGES, TEMPLATES, wording

_FOLDER = TEMPLATES / "app"
_INCLUDE = re.compile(r"<!-- include (\S+) -->")

# Not `mimetypes`: on Windows it asks the registry, which may call a script plain text.
MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


def html() -> str:
    """`index.html`, with the files that it includes."""
    return _INCLUDE.sub(lambda match: _read(match[1]), _read("index.html"))


@cache
def assets() -> dict[str, Path]:
    """The scripts, styles and pictures, by their addresses."""
    paths = (path for path in _FOLDER.rglob("*") if path.suffix in MEDIA_TYPES)
    return {path.relative_to(_FOLDER).as_posix(): path for path in paths}


def facts() -> Json:
    """The page's phrases, the library, the exercises and the limits."""
    return {
        "version": sheetlife.__version__,
        "wording": {lang: phrases(lang) for lang in LANGUAGES},
        "figures": list(map(_figure, sheetlife.figures())),
        "exercises": lesson.exercises(),
        "limits": {
            "upload": MAX_UPLOAD,
            "rows": boards.MAX_ROWS,
            "cols": boards.MAX_COLS,
            "word": drawings.MAX_WORD,
        },
    }


def phrases(lang: str) -> Json:
    """The tables of all the screens' wording."""
    files = (wording(lang, f"app/{name}") for name in ("frame", "workbook", "lesson", "marking"))
    return {name: table for file in files for name, table in file.items()}


def _figure(figure: sheetlife.Figure) -> Json:
    return {
        "name": figure.name,
        "kind": figure.kind,
        "title": by_language(figure.title),
        "behaviour": by_language(figure.behaviour),
        "board": boards.as_json(figure.colony()),
        "needs": _needs(figure),
    }


def _needs(figure: sheetlife.Figure) -> Json:
    """The settings under which it behaves as the library says: the least, if they are sizes."""
    if not figure.room:
        return {"rule": str(figure.rule)}
    rows, cols = figure.room
    return {"rule": str(figure.rule), "edges": "dead", "rows": rows, "cols": cols}


def _read(name: str) -> str:
    return (_FOLDER / name).read_text("utf-8")
