"""Tells the pupils' work from a lesson's own files, which may lie in the same folder or zip."""

import re
from collections.abc import Sequence
from pathlib import Path

from sheetlife.classroom import paths
from sheetlife.files.seal import is_sealed
from sheetlife.handins import HandIn
from sheetlife.templates import LANGUAGES, wording

_DOCUMENTS = (paths.WORKSHEETS, paths.GUIDE, paths.PLAN, paths.ANSWERS, paths.FEEDBACK)
_TEACHERS_OWN = re.compile(
    rf"(.*/)?{paths.TEACHER}/({paths.SOLUTIONS.name}/[^/]+|{paths.EARLIER}\d+/.+"
    rf"|{paths.GRADEBOOK.stem}\.[^/]+|{re.escape(paths.RECORD.name)})"
)


def lesson_around(file: HandIn) -> Path | None:
    """The lesson's folder, if this is a solved book, a gradebook or the like that was found in it.

    Such a file is still taken when it is named, or the very folder that it is in.
    """
    match = "/" in file.name and _TEACHERS_OWN.fullmatch(Path(file.file).as_posix())
    return Path(match[1] or "") if match else None


def work_among(files: Sequence[HandIn]) -> list[HandIn]:
    """Without a lesson's pages and solutions, and its books that nobody has touched.

    Its gradebook stays among them, to be read.
    """
    handed_out = {lesson / paths.PUPILS for lesson in map(lesson_around, files) if lesson}
    notes = {wording(lang, "app/lesson")["lesson"]["note"]["name"] for lang in LANGUAGES}
    documents = {paths.RECORD.name, *(each.name for each in _DOCUMENTS), *notes}

    def is_work(file: HandIn) -> bool:
        path = Path(file.file)
        if path.name in documents or (path.parent in handed_out and is_sealed(file.stored_at)):
            return False
        is_gradebook = path.with_suffix(paths.GRADEBOOK.suffix).match(paths.GRADEBOOK.as_posix())
        return is_gradebook or not lesson_around(file)

    return list(filter(is_work, files))
