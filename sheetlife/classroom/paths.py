"""Where each file is in a lesson's folder."""

from pathlib import Path

PUPILS, TEACHER = Path("pupils"), Path("teacher")
SOLUTIONS = TEACHER / "solved"
RECORD = TEACHER / "lesson.json"

WORKSHEETS, GUIDE = PUPILS / "worksheets.pdf", PUPILS / "guide.pdf"
PLAN, ANSWERS = TEACHER / "plan.pdf", TEACHER / "answers.pdf"
GRADEBOOK, FEEDBACK = TEACHER / "gradebook.xlsx", TEACHER / "feedback.pdf"
"""Marking may be told to write these two elsewhere."""

EARLIER = "earlier-"
"""With a number, the folder in `TEACHER` that keeps what one run has replaced."""


def numbered_books(folder: Path) -> list[Path]:
    """The workbooks in a folder that are named as we name them: by a pupil's number."""
    return sorted([*folder.glob("[0-9][0-9]*.xlsx"), *folder.glob("[0-9][0-9]*.ods")])
