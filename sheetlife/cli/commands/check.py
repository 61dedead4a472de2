"""`sheetlife check`."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

import click

from sheetlife.cli import console, options
from sheetlife.cli.console import Exit

if TYPE_CHECKING:
    from sheetlife.check import Report
    from sheetlife.classroom import Mark


@click.command()
@click.argument("books", nargs=-1, required=True, metavar="BOOK|FOLDER...")
@click.option("--before", metavar="RANGE", help="With --after: prove one step, in any layout.")
@click.option("--after", metavar="RANGE", help="The cells that must follow from --before.")
@options.rule
@options.edges()
@click.option("--libreoffice", is_flag=True, help="Also recompute in LibreOffice, and compare.")
@options.lang(default=None)
@click.option("--csv", "csv_file", metavar="FILE", help="Also write a table, a row for each file.")
@options.as_json
def command(books: tuple[str, ...], csv_file: str | None, as_json: bool, **how: Any) -> None:
    """Check workbooks, and say where and why each is wrong.

    Every formula is proved on all neighbourhoods, so even an empty board hides nothing.
    An exercise book from `sheetlife handout` is also marked against its assignment.
    Exits with 0 if all are correct, 1 if faults were found, 2 if a file could not be read.

    \b
    Examples:
      sheetlife check life.xlsx
      sheetlife check handed-in/ --csv marks.csv --lang ru
      sheetlife check mine.ods --before 'Sheet1!B2:K11' --after 'Sheet1!N2:W11'
    """
    from sheetlife.check.marks import require_csv_destination
    from sheetlife.classroom import mark_files, write_marks

    if csv_file is not None:
        require_csv_destination(csv_file)
    with console.progress_bar("Checking") as progress:
        marks = mark_files(books, progress=progress, **how)
    reports = [mark.report for mark in marks]
    lang = how["lang"] or _commonest_language(reports)
    if as_json:
        console.print_json([mark.as_json() for mark in marks])
    _print(marks, lang, only_refusals=as_json)
    if csv_file is not None:
        write_marks(csv_file, marks, lang)
    if not all(report.is_readable for report in reports):
        sys.exit(Exit.BAD_INPUT)
    sys.exit(Exit.DONE if all(report.ok for report in reports) else Exit.PROVED_NO)


def _commonest_language(reports: list[Report]) -> str:
    spoken = [report.lang for report in reports if report.is_readable]
    return max(sorted(set(spoken)), key=spoken.count, default="en")


def _print(marks: list[Mark], lang: str, only_refusals: bool) -> None:
    from sheetlife.templates import wording

    for mark in marks:
        if not mark.report.is_readable:
            console.notice("sheetlife: " + " ".join(str(mark).splitlines()))
        elif not only_refusals:
            click.echo(mark)
    reports = [mark.report for mark in marks]
    if len(reports) > 1 and not only_refusals:
        correct, readable = sum(it.ok for it in reports), sum(it.is_readable for it in reports)
        counts = {"faulty": readable - correct, "unreadable": len(reports) - readable}
        summary = wording(lang, "check")["report"]["summary"]
        click.echo(summary.format(files=len(reports), correct=correct, **counts))
