"""`sheetlife check`."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

import click

from sheetlife.cli import console, options
from sheetlife.cli.console import Exit

if TYPE_CHECKING:
    from sheetlife.check import Report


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
    Exits with 0 if all are correct, 1 if faults were found, 2 if a file could not be read.

    \b
    Examples:
      sheetlife check life.xlsx
      sheetlife check handed-in/ --csv marks.csv --lang ru
      sheetlife check mine.ods --before 'Sheet1!B2:K11' --after 'Sheet1!N2:W11'
    """
    from dataclasses import replace

    from sheetlife.check import check_files, write_csv
    from sheetlife.check.marks import require_csv_destination

    if csv_file is not None:
        require_csv_destination(csv_file)
    with console.progress_bar("Checking") as progress:
        # Each opened book is let go at once: a folder may hold hundreds.
        reports = [replace(it, book=None) for it in check_files(books, progress=progress, **how)]
    lang = how["lang"] or _commonest_language(reports)
    if as_json:
        console.print_json([report.as_json() for report in reports])
    _print(reports, lang, only_refusals=as_json)
    if csv_file is not None:
        write_csv(csv_file, reports, lang)
    if not all(report.is_readable for report in reports):
        sys.exit(Exit.BAD_INPUT)
    sys.exit(Exit.DONE if all(report.ok for report in reports) else Exit.PROVED_NO)


def _commonest_language(reports: list[Report]) -> str:
    spoken = [report.lang for report in reports if report.is_readable]
    return max(sorted(set(spoken)), key=spoken.count, default="en")


def _print(reports: list[Report], lang: str, only_refusals: bool) -> None:
    from sheetlife.templates import wording

    for report in reports:
        if not report.is_readable:
            console.notice("sheetlife: " + " ".join(str(report).splitlines()))
        elif not only_refusals:
            click.echo(report)
    if len(reports) > 1 and not only_refusals:
        correct, readable = sum(it.ok for it in reports), sum(it.is_readable for it in reports)
        counts = {"faulty": readable - correct, "unreadable": len(reports) - readable}
        summary = wording(lang, "check")["report"]["summary"]
        click.echo(summary.format(files=len(reports), correct=correct, **counts))
