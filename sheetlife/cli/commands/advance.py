"""`sheetlife advance`."""

import click

from sheetlife.cli import console, options


@click.command("advance", short_help="Carry a workbook's game on in a new workbook.")
@click.argument("book")
@click.argument("out")
@click.option(
    "--by",
    type=click.IntRange(min=0),
    metavar="N",
    help="Start N generations after BOOK's 00i.  [default: from its last sheet]",
)
@options.lang(None)
@options.theme
@options.force
def command(book: str, out: str, by: int | None, lang: str | None, theme: str, force: bool) -> None:
    """Write OUT, a workbook that starts where BOOK ends, under the rule now on its settings.

    \b
    Examples:
      sheetlife advance out.xlsx next.xlsx
      sheetlife advance out.xlsx later.ods --by 1000
    """
    from sheetlife import advance_workbook

    with console.progress_bar("Advancing") as progress:
        result = advance_workbook(
            book, out, by=by, lang=lang, theme=theme, force=force, progress=progress
        )
    click.echo(f"Wrote {out}: {result.start.universe}, from generation {result.generation}.")
