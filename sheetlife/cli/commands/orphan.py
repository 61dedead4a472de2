"""`sheetlife orphan`."""

from typing import Any

import click

from sheetlife.cli import console, options, searching

_GENERATIONS = 10


@click.command("orphan", short_help="Find a board that no board leads to.")
@options.universe("open")
@click.option(
    "--lives", type=click.IntRange(min=0), metavar="L", help="It is still alive in generation L."
)
@click.option("--count", is_flag=True, help="Count the orphans, on a board of up to 25 cells.")
@searching.seed
@searching.time_limit
@options.output
@searching.generations("Where the workbook or GIF ends.  [default: 10, or L if that is more]")
@options.lang()
@options.force
@options.as_json
def command(
    lives: int | None,
    count: bool,
    seed: int,
    time_limit: float,
    output: str | None,
    generations: int | None,
    lang: str,
    force: bool,
    as_json: bool,
    **shape: Any,
) -> None:
    """Find a board that has no predecessor and prove it, or prove that there is no such board.

    With --edges open it is a Garden of Eden: nothing on the infinite plane leads to it.
    The exit code is 0 if a board is found, 1 if there is none, and 3 if time ran out.

    \b
    Examples:
      sheetlife orphan --lives 10 -o orphan.xlsx
      sheetlife orphan --rows 20 --cols 20 --edges open --seed 7
      sheetlife orphan --rows 4 --cols 4 --edges dead --count
    """
    from sheetlife import search
    from sheetlife.messages import message
    from sheetlife.patterns import place

    if count:
        searching.refuse_together("--count", output=output)
    if open_edges := shape["edges"] == "open":
        shape["edges"] = "dead"
    universe = place(**shape).universe
    destination = None
    if output:
        last = max(_GENERATIONS, lives or 0) if generations is None else generations
        destination = searching.Destination(output, last, lang, force)
        destination.require_usable(universe)

    with console.progress_bar(message("search.searching")) as progress:
        asked: dict[str, Any] = {"lives": lives, "open_edges": open_edges, "time_limit": time_limit}
        outcome: object
        if count:
            outcome = search.count_orphans(universe, progress=progress, **asked)
        else:
            outcome = search.find_orphan(universe, seed=seed, progress=progress, **asked)

    report = searching.Reporter(as_json, destination)
    where = message("search.in_universe", universe=universe.description)
    if open_edges:
        rows, cols, rule = *universe.shape, str(universe.rule)
        where = message("search.in_part_of_the_plane", rows=rows, cols=cols, rule=rule)
    lasting = "" if lives is None else message("search.lasting", generation=lives)
    match outcome:
        case search.Found(colony):
            words = message("search.orphan", cells=colony.population, lasting=lasting, where=where)
            report.found(outcome, [words])
        case search.Impossible():
            report.impossible(message("search.no_orphan", lasting=lasting, where=where))
        case search.Undecided():
            report.undecided(outcome)
        case int():
            report.counted(outcome)
