"""`sheetlife advance`."""

from typing import Any

import click

from sheetlife.cli import console, options
from sheetlife.messages import message


@click.command("advance", short_help="Carry a workbook's game on in a new workbook.")
@click.argument("book")
@click.argument("out")
@click.option(
    "--by",
    type=click.IntRange(min=0),
    metavar="N",
    help="Start N generations after BOOK's 00i, or after the board that an endless BOOK shows."
    "  [default: from its last sheet, or from that board]",
)
@click.option(
    "--endless/--no-endless",
    default=None,
    help="Whether OUT plays a generation for each press of F9.  [default: as BOOK does]",
)
@options.lang(None)
@click.option(
    "--theme",
    metavar="NAME|FILE",
    help="Colours and wording: default, chalkboard, or your own .toml file.  [default: BOOK's]",
)
@options.force
def command(book: str, out: str, **choices: Any) -> None:
    """Write OUT, a workbook that starts where BOOK ends, under the rule now on its settings.

    \b
    Examples:
      sheetlife advance out.xlsx next.xlsx
      sheetlife advance out.xlsx later.ods --by 1000
    """
    from sheetlife import advance_workbook

    with console.progress_bar(message("build.advancing")) as progress:
        result = advance_workbook(book, out, progress=progress, **choices)
    universe = result.start.universe.description
    console.say(
        message("build.advanced", path=out, universe=universe, generation=result.generation)
    )
