"""`sheetlife census`."""

import sys
from typing import TYPE_CHECKING, Any

import click

from sheetlife.cli import console, options
from sheetlife.cli.console import Exit
from sheetlife.messages import message

if TYPE_CHECKING:
    from sheetlife import Census


@click.command("census", short_help="Count what many random soups leave.")
@click.option("--soups", type=click.IntRange(min=1), required=True, metavar="N", help="How many.")
@click.option(
    "--size",
    type=click.IntRange(min=1),
    default=16,
    metavar="N",
    help="Rows and columns of a soup.  [default: 16]",
)
@click.option(
    "--density",
    type=options.share,
    default="0.5",
    metavar="DENSITY",
    help="The share of its cells that are alive.  [default: 0.5]",
)
@options.symmetry
@options.rule
@options.seed("the soups")
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    callback=options.named,
    help="Write the count to .xlsx or .ods, with pictures, charts and the rare objects' soups.",
)
@options.lang()
@options.force
@options.as_json
def command(
    soups: int,
    rule: str | None,
    seed: int | None,
    output: str | None,
    lang: str,
    force: bool,
    as_json: bool,
    **recipe: Any,
) -> None:
    """Play random soups on the endless plane, and count the objects that they leave.

    It uses all cores. Ctrl-C gives the count so far.

    \b
    Examples:
      sheetlife census --soups 1000 -o census.xlsx
      sheetlife census --soups 200 --symmetry D8
      sheetlife census --soups 500 --rule hex --size 5 --density 0.3
    """
    import sheetlife

    if output:
        from sheetlife.workbook.write import require_replaceable

        require_replaceable(output, force)
    recipe |= {"seed": options.seed_or_drawn(seed), "rule": "Life" if rule is None else rule}
    try:
        with console.progress_bar(message("census.counting")) as progress:
            census = sheetlife.take_census(soups, progress=progress, **recipe)
    except sheetlife.CensusInterrupted as interruption:
        census = interruption.census
        console.notice(message("census.interrupted", done=census.soups, soups=soups))
    if as_json:
        console.print_json(_as_json(census))
    else:
        _print(census)
    if output and census.soups:
        sheetlife.write_census(output, census, lang=lang, force=force)
    if census.soups < soups:
        sys.exit(Exit.INTERRUPTED)


def _as_json(census: "Census") -> dict[str, object]:
    from sheetlife.patterns.formats.rle import as_text

    objects = [
        console.object_as_json(tally) | {"soup": as_text(census.soup_of(tally.code))}
        for tally in census.objects
    ]
    return {
        "soups": census.soups,
        "unsettled": census.unsettled,
        "objects": objects,
        "lifespans": census.lifespans,
    }


def _print(census: "Census") -> None:
    total, lang = sum(tally.count for tally in census.objects), console.language()
    console.say(message("census.left", soups=census.soups - census.unsettled, objects=total))
    names = [tally.title(lang) or "" for tally in census.objects]
    for tally, name in zip(census.objects, names, strict=True):
        share = message("census.share", share=100 * tally.count / total)
        count, name = f"{tally.count:>{len(str(total))}}", name.ljust(max(map(len, names)))
        click.echo(f"  {count}  {console.spoken(share)}  {name}  {tally.code}")
    if census.unsettled:
        console.say(message("census.unsettled", soups=census.unsettled))
    if 2 * census.unsettled > census.soups and census.recipe.size > 5:
        console.notice(message("census.explosive"))
