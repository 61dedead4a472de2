"""`sheetlife check`."""

from __future__ import annotations

import sys
from collections import Counter
from typing import TYPE_CHECKING, Any

import click

from sheetlife.cli import console, options
from sheetlife.cli.console import Exit
from sheetlife.messages import message

if TYPE_CHECKING:
    from sheetlife import Mark, Report

_EXITS = {"unreadable": Exit.BAD_INPUT, "faults": Exit.PROVED_NO, "unchecked": Exit.UNDECIDED}
"""The first outcome that any file has decides."""


@click.command()
@click.argument("books", nargs=-1, required=True, metavar="BOOK|FOLDER|ZIP...")
@click.option("--before", metavar="RANGE", help="With --after: prove just this one step.")
@click.option("--after", metavar="RANGE", help="The cells that must follow from --before.")
@options.rule
@options.edges()
@click.option("--libreoffice", is_flag=True, help="Also recompute in LibreOffice, and compare.")
@options.lang(default=None)
@click.option(
    "--csv",
    "csv_file",
    metavar="FILE",
    callback=options.named,
    help="Also write a table, a row for each file. One that you have edited is kept beside it.",
)
@click.option("--force", is_flag=True, help="Replace the table's file, whatever it holds.")
@options.as_json
def command(
    books: tuple[str, ...], csv_file: str | None, force: bool, as_json: bool, **how: Any
) -> None:
    """Check Life workbooks, and say where and why each is wrong.

    It finds the game in a workbook of any layout, and proves every formula on all
    neighbourhoods, so even an empty board hides nothing. An old .xls needs LibreOffice.
    An exercise book is also held to its assignment; for points and grades, see `sheetlife mark`.

    Exits with 2 if a file could not be read, else 1 if any has faults, else 3 if any could not
    be checked, and 0 if all are correct.

    \b
    Examples:
      sheetlife check life.xlsx
      sheetlife check handed-in.zip --csv marks.csv --lang ru
      sheetlife check mine.ods --before 'Sheet1!B2:K11' --after 'Sheet1!N2:W11'
    """
    from sheetlife import mark_files, write_marks
    from sheetlife.check.csv_table import require_csv_destination

    if csv_file is not None:
        require_csv_destination(csv_file, force)
    if console.language() != "en" and not as_json:
        how["lang"] = console.language()
    with console.progress_bar(message("marking.checking")) as progress:
        marks = mark_files(books, progress=progress, **how)
    reports = [mark.report for mark in marks]
    outcomes = Counter(it.verdict if it.is_readable else "unreadable" for it in reports)
    lang = how["lang"] or _commonest_language(reports)
    try:
        if csv_file is not None:  # first, since printing ends when its reader leaves
            write_marks(csv_file, marks, lang, force=force)
    finally:
        _print(marks, as_json)
        if len(marks) > 1 and not as_json:
            _print_summary(outcomes, lang)
    sys.exit(next((code for outcome, code in _EXITS.items() if outcomes[outcome]), Exit.DONE))


def _commonest_language(reports: list[Report]) -> str:
    spoken = [report.lang for report in reports if report.is_readable]
    return max(sorted(set(spoken)), key=spoken.count, default="en")


def _print(marks: list[Mark], as_json: bool) -> None:
    if as_json:
        console.print_json([mark.as_json() for mark in marks])
    for mark in marks:
        if not mark.report.is_readable:
            console.complain(mark.report.in_language(console.language()))
        elif not as_json:
            click.echo(mark)


def _print_summary(outcomes: Counter[Any], lang: str) -> None:
    counts = {outcome: outcomes[outcome] for outcome in ("correct", *_EXITS)}
    key = "marking.summary_with_unchecked" if outcomes["unchecked"] else "marking.summary"
    click.echo(message(key, lang, files=outcomes.total(), **counts))
