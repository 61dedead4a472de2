"""`sheetlife find`."""

import re
from typing import TYPE_CHECKING, Any

import click

from sheetlife.cli import console, options, searching
from sheetlife.messages import message

if TYPE_CHECKING:
    from sheetlife import Found

_LAPS = 4
"""For so many periods a workbook or a GIF plays a figure, unless told."""


def _move(text: str) -> tuple[int, float]:
    typed = re.fullmatch(
        r"([-+]?\d{1,9})[,; ]+([-+]?\d{1,9}(?:[.,]\d+)?)", text.strip().replace("−", "-")
    )
    if not typed:
        raise click.BadParameter(message("search.not_a_move", text=text))
    return int(typed[1]), float(typed[2].replace(",", "."))


@click.command("find", short_help="Find a still life, an oscillator or a spaceship.")
@click.option(
    "--period",
    type=click.IntRange(min=1),
    required=True,
    metavar="P",
    help="After so many generations, and no fewer, it is back. 1 is a still life.",
)
@click.option(
    "--move",
    type=_move,
    default="0,0",
    metavar="DOWN,RIGHT",
    help="How far it flies in a period.  [default: 0,0]",
)
@click.option(
    "--rows", type=click.IntRange(min=1), metavar="N", help="Of its box.  [default: grown]"
)
@click.option(
    "--cols", type=click.IntRange(min=1), metavar="N", help="Of its box.  [default: grown]"
)
@options.rule
@options.symmetry
@searching.given
@searching.answers
@searching.smallest
@searching.seed
@searching.time_limit
@options.output
@searching.generations("How long a workbook or a GIF plays it.  [default: four periods]")
@options.endless
@options.lang()
@options.force
@options.as_json
def command(
    period: int,
    rule: str | None,
    given: str | None,
    output: str | None,
    generations: int | None,
    endless: bool,
    lang: str,
    force: bool,
    as_json: bool,
    **asked: Any,
) -> None:
    """Find one object of just this period on the endless plane, or prove that its box has none.

    The exit code is 0 if one is found, 1 if there is none, and 3 if time ran out.
    Ctrl-C gives the answers so far, with exit code 130.

    \b
    Examples:
      sheetlife find --period 5 --rows 12 --cols 12
      sheetlife find --period 4 --move "1,1" -o ship.gif
      sheetlife find --period 3 --move "2,0" --rule hex
      sheetlife find --period 1 --rows 4 --cols 4 --answers 20
    """
    from sheetlife import Found, Impossible, Undecided, Universe, search_figure, sketch

    if endless:
        searching.require_endless_usable(generations, output)
    rows, cols = asked["rows"], asked["cols"]
    if given is not None:
        asked["given"] = sketch(
            given, rows=rows, cols=cols, rule=rule, edges="dead", fit=True, open_around=True
        )
    asked["rule"] = asked["given"].colony.rule if given else "Life" if rule is None else rule
    destination = None
    if output:
        # A GIF that loops needs no copy of its first frame.
        last = _LAPS * period - output.lower().endswith(".gif")
        last = last if generations is None else generations
        destination = searching.Destination(output, last, lang, force, endless)
        destination.require_usable(
            Universe(rows or 1, cols or 1, asked["rule"], "dead"), asked["answers"]
        )
    outcome, interrupted = searching.searched(search_figure, period, **asked)

    report = searching.Reporter(as_json, destination, interrupted)
    match outcome:
        case Found(minimal=minimal, cut_short=cut_short, objects=objects):
            summary = [*_names(outcome), *searching.remarks(outcome, asked, interrupted)]
            listed = [console.object_as_json(each) for each in objects]
            facts = {key: listed[0][key] for key in ("code", "name", "kind", "period")}
            facts |= {"move": asked["move"], "minimal": minimal, "cut_short": cut_short}
            report.found(outcome, summary, objects=listed, **facts)
        case Impossible():
            report.impossible(message("search.no_figure"))
        case Undecided():
            report.undecided(outcome)


def _names(found: "Found") -> list[str]:
    lang = console.language()
    return [
        message(
            "search.named_figure" if figure.name else "search.nameless_figure",
            name=figure.title(lang),
            code=figure.code,
            cells=colony.population,
        )
        for figure, colony in zip(found.objects, found.colonies, strict=True)
    ]
