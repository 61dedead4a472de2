"""Tells the lesson's own files from the pupils' work, wherever the teacher keeps each."""

import os
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from sheetlife.classroom import paths
from sheetlife.classroom.folder import SavedLesson, read_lesson
from sheetlife.classroom.paths import PUPILS, RECORD, SOLUTIONS
from sheetlife.errors import InputError
from sheetlife.files import PathLike
from sheetlife.files.seal import is_sealed
from sheetlife.handins import HandIn, collect
from sheetlife.messages import message

_FOLDERS_OF_BOOKS = (SOLUTIONS.name, PUPILS.name, "")
_DOCUMENTS = (paths.WORKSHEETS, paths.GUIDE, paths.PLAN, paths.ANSWERS, paths.FEEDBACK, RECORD)


def open_lesson(source: PathLike | Mapping[str, PathLike]) -> tuple[SavedLesson, Path]:
    """From its folder, a zip of that, or its files by their names. Also, where results belong."""
    if isinstance(source, Mapping):
        return _unpacked(source, ", ".join(list(source)[:1])), Path()
    if Path(source).suffix.lower() == ".zip" and not Path(source).is_dir():
        return _unpacked(source, str(source)), Path(source).parent
    lesson = read_lesson(source)
    return lesson, lesson.folder / paths.TEACHER


def is_work(file: HandIn, lesson: SavedLesson) -> bool:
    """Not what `handout` or `mark` wrote, unless the teacher has named it or its very folder."""
    *folders, name = PurePosixPath(file.name).parts or ("",)
    if paths.is_gradebook(name) or any(name == each.name for each in _DOCUMENTS):
        return False
    if folders and is_among_solutions(file.file):
        return False
    is_where_handed_out = folders[-1:] == [PUPILS.name] and Path(file.file).parent.resolve() == (
        (lesson.folder / PUPILS).resolve()
    )
    return not (is_where_handed_out and is_sealed(Path(file.file)))


def is_among_solutions(file: str) -> bool:
    """Whether it lies in some lesson's folder of solved books."""
    return paths.is_solution(Path(os.path.abspath(file)).as_posix())  # noqa: PTH100 (no links)


def _unpacked(source: PathLike | Mapping[str, PathLike], name: str) -> SavedLesson:
    with collect(source, also=[RECORD.name]) as pile, tempfile.TemporaryDirectory() as scratch:
        if sum(PurePosixPath(it.name).name == RECORD.name for it in pile.workbooks) > 1:
            raise InputError(message("marking.several_lessons", path=name))
        root = Path(scratch)
        (root / SOLUTIONS).mkdir(parents=True)
        for number, file in enumerate(pile.workbooks):
            if file.refusal and len(pile.workbooks) == 1:
                raise file.refusal
            own = PurePosixPath(file.name)
            suffix = ".ods" if own.suffix.lower() == ".ods" else ".xlsx"
            copy = RECORD if own.name == RECORD.name else SOLUTIONS / f"{number:05}{suffix}"
            # A zip of the class's work, given first by mistake, must not pass for a lesson.
            if file.path and (copy == RECORD or own.parent.name in _FOLDERS_OF_BOOKS):
                shutil.copyfile(file.path, root / copy)
        try:
            return read_lesson(root)
        except InputError:
            raise InputError(message("marking.no_lesson", path=name)) from None
