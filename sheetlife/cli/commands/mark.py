"""`sheetlife mark`."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

import click

from sheetlife.cli import console, options
from sheetlife.messages import message
from sheetlife.templates import LANGUAGES, wording

if TYPE_CHECKING:
    from sheetlife import Gradebook, Result

_LONGEST_NAME = 40


@click.command()
@click.argument("lesson", metavar="LESSON")
@click.argument("work", nargs=-1, metavar="[WORK...]")
@click.option(
    "-o",
    "--output",
    metavar="FOLDER",
    callback=options.named,
    help="Where gradebook.xlsx and feedback.pdf go.  [default: LESSON/teacher]",
)
@click.option(
    "--lang",
    type=options.one_of(*LANGUAGES),
    help="English or Russian.  [default: as in the lesson]",
)
@click.option(
    "--force",
    is_flag=True,
    help="Write the gradebook even if it seems to be open, or is another lesson's.",
)
@options.as_json
def command(
    lesson: str,
    work: tuple[str, ...],
    output: str | None,
    lang: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Mark a class's work: a gradebook, and a slip for each pupil.

    LESSON is the folder that `sheetlife handout` made. WORK is what came back: files, folders
    and zips. Points follow the rubric in the answer key. What cannot be checked, or came in
    under another pupil's name, is left to you, and is never a zero.

    Run it again for late work, or with no WORK to put your marks for paper on the slips. Every
    hand-in, and all that you typed in the gradebook, is kept.

    \b
    Examples:
      sheetlife mark lesson handed-in.zip
      sheetlife mark lesson late/Ann.xlsx
      sheetlife mark lesson
      sheetlife mark lesson inbox -o marks --lang ru
    """
    from sheetlife import mark_lesson

    with console.progress_bar(message("marking.marking")) as progress:
        marked = mark_lesson(lesson, work, out=output, lang=lang, force=force, progress=progress)
    # Like `check`, it speaks the lesson's language to a user who has asked for none.
    marked = marked.in_language(console.language()) if console.language() != "en" else marked
    if as_json:
        console.print_json([each.as_json() for each in marked.in_language("en").pupils])
    else:
        _print_class(marked)
    for stray in marked.strays:
        said = message("marking.stray", marked.lang, file=stray.file, reason=stray.reason)
        click.echo(said, err=True)
    if not as_json:
        statuses = Counter(each.status for each in marked.pupils)
        counts = {status: statuses[status] for status in ("marked", "unchecked", "absent")}
        click.echo(message("marking.class_summary", marked.lang, **counts))
        files = {"gradebook": marked.workbook, "feedback": marked.feedback}
        click.echo(message("marking.written", marked.lang, **files))


def _print_class(marked: Gradebook) -> None:
    width = min(_LONGEST_NAME, max(len(each.pupil) for each in marked.pupils))
    for each in marked.pupils:
        click.echo(f"{each.number:3}  {each.pupil:{width}}  {_outcome(each, marked.lang)}")
        for note in each.notes:
            click.echo(f"       {note}")


def _outcome(result: Result, lang: str) -> str:
    if result.points is None:
        status = str(wording(lang, "marking")["statuses"][result.status])
        if result.grade is None:
            return status
        return message("marking.status_and_grade", lang, status=status, grade=result.grade)
    grade = "—" if result.grade is None else result.grade
    return message("marking.points", lang, points=result.points, out_of=result.out_of, grade=grade)
