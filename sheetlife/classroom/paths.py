"""Where each file is in a lesson's folder."""

from pathlib import Path, PurePosixPath

from sheetlife.errors import OutputError
from sheetlife.files import cause_of
from sheetlife.messages import message

PUPILS, TEACHER = Path("pupils"), Path("teacher")
SOLUTIONS = TEACHER / "solved"
RECORD = TEACHER / "lesson.json"

WORKSHEETS, GUIDE = PUPILS / "worksheets.pdf", PUPILS / "guide.pdf"
PLAN, ANSWERS = TEACHER / "plan.pdf", TEACHER / "answers.pdf"
GRADEBOOK, FEEDBACK = TEACHER / "gradebook.xlsx", TEACHER / "feedback.pdf"
"""Marking may be told to write these two elsewhere."""


def is_solution(path: str) -> bool:
    """Whether a path, with forward slashes, leads to some lesson's folder of solved books."""
    return PurePosixPath(path).parts[-3:-1] == SOLUTIONS.parts


def is_gradebook(name: str) -> bool:
    """Also a copy that was kept, or was saved in another format."""
    return name.startswith(f"{GRADEBOOK.stem}.")


def make_folder(folder: Path) -> None:
    """With its parents, if need be."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise OutputError(message("handout.not_a_folder", folder=folder)) from None
    except OSError as error:
        cause = cause_of(error)
        raise OutputError(message("handout.folder_not_made", folder=folder, cause=cause)) from None
