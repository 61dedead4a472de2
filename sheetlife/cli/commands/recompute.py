"""`sheetlife recompute`."""

import click


@click.command()
@click.argument("book")
@click.option("--sheet", required=True, metavar="NAME", help="The sheet to print.")
@click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="CELL=VALUE",
    help="Type this in a cell, a range or a name first. The file is not changed.",
)
def command(book: str, sheet: str, settings: tuple[str, ...]) -> None:
    """Recompute a sheet of any workbook, and print it as CSV.

    The formulas are evaluated by sheetlife itself; the values that the file stores are not used.

    \b
    Example:
      sheetlife recompute life.xlsx --sheet 05i --set 'settings!B4=4'
    """
    import csv
    import re
    import sys

    from sheetlife.formula.values import shown
    from sheetlife.recomputation import Value, recompute, typed

    changes: dict[str, Value] = {}
    for setting in settings:
        # A sheet's name in apostrophes may hold an equals sign of its own.
        match = re.fullmatch(r"((?:'[^']*')*[^=]*)=(.*)", setting, re.DOTALL)
        if match is None:
            raise click.UsageError(f"--set {setting!r} has no value: write it like settings!B4=4")
        changes.pop(match[1], None)  # the last word on a cell also comes last
        changes[match[1]] = typed(match[2])
    rows = recompute(book, sheet, changes)
    csv.writer(sys.stdout, lineterminator="\n").writerows(map(shown, row) for row in rows)
