"""`sheetlife recompute`."""

import sys
from datetime import date, datetime, time
from typing import TYPE_CHECKING

import click

from sheetlife.cli import console, options
from sheetlife.cli.console import Exit

if TYPE_CHECKING:
    from sheetlife.recomputation import Comparison, Survey
    from sheetlife.recomputation.changes import Changes

UNCOMPUTED = "#UNCOMPUTED"
_MOST_CAUSES = 20


@click.command()
@click.argument("book")
@click.option("--sheet", metavar="NAME", help="The sheet to print, from A1.")
@click.option("--range", "place", metavar="RANGE", help="The cell, range or name to print.")
@click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="CELL=VALUE",
    help="Type this in a cell, a range or a name first. The file is not changed.",
)
@click.option(
    "--dialect",
    type=options.one_of("excel", "calc"),
    help="Whose rules to follow.  [default: excel if Excel saved the file, else calc]",
)
@click.option(
    "--recalculate",
    type=click.IntRange(min=0),
    metavar="N",
    help="Press F9 N times, in a workbook that allows iteration.  [default: 1]",
)
@click.option(
    "--now", metavar="TIME", help='The clock, as "2026-01-31 09:00".  [default: the real one]'
)
@options.seed("the random numbers")
@click.option(
    "--region",
    metavar="NAME",
    help="Read texts and formats as in en-US, en-GB, de-DE or ru-RU.",
)
@click.option(
    "--dates", is_flag=True, help="Print a cell that is formatted as a date as 2026-01-31."
)
@click.option(
    "--keep-going",
    is_flag=True,
    help=f"Print {UNCOMPUTED} for a cell that cannot be computed, and print the rest.",
)
@click.option(
    "--compare", is_flag=True, help="List the cells whose stored value is not the computed one."
)
@options.as_json
def command(
    book: str,
    sheet: str | None,
    place: str | None,
    settings: tuple[str, ...],
    dialect: str | None,
    recalculate: int | None,
    now: str | None,
    seed: int | None,
    region: str | None,
    dates: bool,
    keep_going: bool,
    compare: bool,
    as_json: bool,
) -> None:
    """Recompute a sheet of any workbook, and print it as CSV.

    The formulas are evaluated by sheetlife itself, and what it cannot compute it does not guess.
    --compare looks at the whole workbook, unless --sheet or --range is given. The exit code is 1
    if it finds a difference, and 3 if it could not tell or if --keep-going left a cell out.

    \b
    Examples:
      sheetlife recompute life.xlsx --sheet 05i --set 'settings!B4=4'
      sheetlife recompute life.xlsx --range 'overview!C3' --json
      sheetlife recompute loan.xlsx --sheet Plan --now 2026-01-31 --dates
      sheetlife recompute life.xlsx --compare
    """
    from sheetlife import open_workbook
    from sheetlife.messages import message

    if sheet is not None and place is not None:
        raise click.UsageError(message("recompute.sheet_and_range"))
    if sheet is None and place is None and not compare:
        raise click.UsageError(message("recompute.sheet_or_range"))
    changes = _changes(settings, region)
    workbook = open_workbook(book, dialect=dialect, now=_clock(now), seed=seed, region=region)
    if recalculate is not None and not workbook.iterates:
        console.notice(message("recompute.no_iteration", source=book))
    home = sheet or (place and changes and workbook.sheet_of(place)) or None
    workbook = workbook.with_changes(changes, sheet=home)
    workbook = workbook.recalculated(1 if recalculate is None else recalculate)
    if compare:
        sys.exit(_print_comparison(workbook.compare(sheet=sheet, place=place), as_json))
    survey = workbook.survey(sheet=sheet, place=place, dates=dates)
    if not keep_going:
        survey.require_whole()
    sys.exit(_print_survey(survey, as_json))


def _clock(text: str | None) -> datetime | None:
    from sheetlife.messages import message
    from sheetlife.recomputation.changes import typed

    moment = None if text is None else typed(text)
    if text is not None and not isinstance(moment, datetime):
        raise click.UsageError(message("recompute.bad_now", text=text))
    return moment if isinstance(moment, datetime) else None


def _changes(settings: tuple[str, ...], region: str | None) -> "Changes":
    import re

    from sheetlife.messages import message
    from sheetlife.recomputation.changes import Content, is_doubtful, typed
    from sheetlife.recomputation.circumstances import region_named

    changes: dict[str, Content] = {}
    for setting in settings:
        # A sheet's name in apostrophes may hold an equals sign of its own.
        match = re.fullmatch(r"((?:'[^']*')*[^=]*)=(.*)", setting, re.DOTALL)
        if match is None:
            raise click.UsageError(message("recompute.set_without_value", text=setting))
        changes.pop(match[1], None)  # the last word on a cell also comes last
        changes[match[1]] = typed(match[2], region_named(region))
        if is_doubtful(changes[match[1]]):
            console.notice(message("recompute.kept_as_text", place=match[1], text=match[2]))
    return changes


def _print_survey(survey: "Survey", as_json: bool) -> Exit:
    import csv

    from sheetlife.formula.values import shown
    from sheetlife.messages import message

    if as_json:
        console.print_json(survey.as_json())
    else:
        rows = [
            [str(each) if isinstance(each, date | time) else shown(each) for each in row]
            for row in survey.rows
        ]
        for gap in survey.gaps:
            rows[gap.row][gap.col] = UNCOMPUTED
        csv.writer(sys.stdout, lineterminator="\n").writerows(rows)
    for notice in survey.notices:
        console.notice(notice)
    causes = {gap.failure.obstacle.args: gap.failure for gap in reversed(survey.gaps)}
    for failure in list(reversed(causes.values()))[:_MOST_CAUSES]:
        console.notice(
            message("recompute.because", place=failure.place, why=failure.obstacle.reason)
        )
    if survey.gaps:
        console.notice(message("recompute.left_out", count=len(survey.gaps)))
    return Exit.UNDECIDED if survey.gaps else Exit.DONE


def _print_comparison(comparison: "Comparison", as_json: bool) -> Exit:
    from collections import defaultdict

    from sheetlife.formula.syntax.printing import literal, quoted
    from sheetlife.messages import message

    if as_json:
        console.print_json(comparison.as_json())
    else:
        for sheet, cell, *values in comparison.differences:
            stored, computed = (literal(value) or message("recompute.nothing") for value in values)
            place = f"{quoted(sheet)}!{cell}"
            console.say(message("recompute.differs", place=place, stored=stored, computed=computed))
        places = defaultdict(list)
        for sheet, cell, reason in comparison.unknown:
            places[reason].append(f"{quoted(sheet)}!{cell}")
        for reason, cells in places.items():
            listed = ", ".join(cells[:3] + ["…"] * (len(cells) > 3))
            why = console.spoken(reason).removeprefix(f"{listed}: ")  # it begins with its cause
            console.say(message("recompute.cannot_tell", places=listed, why=why))
        counts = {"different": len(comparison.differences), "unknown": len(comparison.unknown)}
        console.say(message("recompute.compared", cells=comparison.cells, **counts))
    return {"same": Exit.DONE, "different": Exit.PROVED_NO}.get(comparison.verdict, Exit.UNDECIDED)
