"""What the page may start as a job. Each task turns a form into calls of the public API."""

from sheetlife.app.jobs import Task
from sheetlife.app.tasks import ending, lesson, marking, workbook

TASKS: dict[str, Task] = {
    "open-pattern": workbook.open_pattern,
    "predecessor": workbook.predecessor,
    "orphan": workbook.orphan,
    "figure": workbook.figure,
    "ending": ending.ending,
    "save": workbook.save,
    "names": lesson.names,
    "open-lesson": lesson.open_lesson,
    "preview": lesson.preview,
    "lesson": lesson.pack,
    "check": marking.check,
    "mark": marking.mark,
}
