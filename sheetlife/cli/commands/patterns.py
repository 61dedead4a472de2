"""`sheetlife patterns`."""

from itertools import groupby

import click

from sheetlife.cli import console
from sheetlife.errors import InputError
from sheetlife.messages import fill, message
from sheetlife.templates import ENGLISH, wording


@click.command("patterns", short_help="List the named figures, or draw one.")
@click.argument("name", required=False)
@click.option(
    "--rule",
    metavar="RULE",
    help="Only this rule's figures. With hex, blinker is the hexagonal one.",
)
def command(name: str | None, rule: str | None) -> None:
    """List the library of figures, or draw the one called NAME.

    Any of a figure's names, in English or Russian, serves as a PATTERN in the other commands.

    \b
    Examples:
      sheetlife patterns
      sheetlife patterns gosper-gun
      sheetlife patterns --lang ru --rule hex
    """
    lang = console.language()
    click.echo(_listing(rule, lang) if name is None else _portrait(name, rule, lang))


def _listing(spelling: str | None, lang: str) -> str:
    from sheetlife import figures
    from sheetlife.life import Rule

    wanted = Rule.parse(spelling) if spelling else None
    shown = [figure for figure in figures() if wanted in (None, figure.rule)]
    if not shown:
        raise InputError(message("run.no_figures", rule=str(wanted)))
    second = "ru" if lang == ENGLISH else lang  # the names to type are English already
    tables = []
    for rule, group in groupby(shown, lambda figure: figure.rule):
        rows = [(each.name, each.title(second), each.behaviour(lang)) for each in group]
        names, titles, _ = (max(map(len, column)) for column in zip(*rows, strict=True))
        lines = [f"  {name:{names}}  {title:{titles}}  {does}" for name, title, does in rows]
        tables.append("\n".join([fill(wording(lang, "patterns")["rule"], lang, rule=rule), *lines]))
    return "\n\n".join(tables)


def _portrait(name: str, rule: str | None, lang: str) -> str:
    from sheetlife import find_figure
    from sheetlife.cli.drawing import draw

    figure, phrases = find_figure(name, rule), wording(lang, "patterns")
    colony = figure.colony()
    rows, cols = colony.board.shape
    names = [*figure.names.get(lang, ()), *(n for each in figure.names.values() for n in each)]
    size = fill(phrases["size"], lang, rows=rows, cols=cols, population=colony.population)
    lines = [
        f"{', '.join(dict.fromkeys(names))} ({figure.credit(lang)})",
        f"{fill(phrases['rule'], lang, rule=figure.rule)}: {figure.behaviour(lang)}",
        size,
        draw(colony),
    ]
    return "\n".join(lines)
