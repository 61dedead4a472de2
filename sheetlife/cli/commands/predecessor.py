"""`sheetlife predecessor`."""

from typing import TYPE_CHECKING, Any

import click

from sheetlife.cli import console, options, searching
from sheetlife.cli.searching import counting

if TYPE_CHECKING:
    from sheetlife.search import Found, Patch


@click.command("predecessor", short_help="Find a board that leads to a pattern.")
@click.argument("patterns", metavar="PATTERN...", nargs=-1, required=True)
@options.universe("open")
@click.option(
    "--steps",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="How far back.  [default: 1]",
)
@click.option("--smallest", is_flag=True, help="Look for the fewest live cells, and for a proof.")
@click.option("--count", is_flag=True, help="Count the predecessors, on a small board.")
@click.option("--dimacs", metavar="FILE", help="Only write the problem, for another SAT solver.")
@searching.seed
@searching.time_limit
@options.output
@searching.generations("Let the workbook or GIF go on past the pattern, to generation N.")
@options.lang()
@options.force
@options.as_json
def command(
    patterns: tuple[str, ...],
    steps: int,
    smallest: bool,
    count: bool,
    dimacs: str | None,
    seed: int,
    time_limit: float,
    output: str | None,
    generations: int | None,
    lang: str,
    force: bool,
    as_json: bool,
    **universe: Any,
) -> None:
    """Run Life backwards: find a board that becomes PATTERN, or prove that none does.

    With --edges open, PATTERN is a box on the infinite plane, and the answer is a larger box.
    The exit code is 0 if a board is found, 1 if there is none, and 3 if time ran out.

    \b
    Examples:
      sheetlife predecessor text:HELLO --steps 2 -o hello.xlsx
      sheetlife predecessor glider --smallest
      sheetlife predecessor blinker --rows 5 --cols 5 --edges dead --count
    """
    from sheetlife import search
    from sheetlife.patterns import place
    from sheetlife.search.problem import Problem

    if dimacs:
        searching.refuse_together(
            "--dimacs", count=count, smallest=smallest, output=output, json=as_json
        )
    if count:
        searching.refuse_together("--count", smallest=smallest, output=output)
    if open_edges := universe["edges"] == "open":
        universe.update(edges="dead", fit=True)
    target = place(*patterns, **universe)
    destination = None
    if output:
        destination = searching.Destination(output, max(steps, generations or 0), lang, force)
        destination.require_usable(Problem.of(target, steps, open_edges).universe)

    with console.progress_bar("Searching") as progress:
        asked: dict[str, Any] = {"steps": steps, "open_edges": open_edges, "progress": progress}
        outcome: object = None
        if dimacs:
            search.write_dimacs(dimacs, target, **asked)
        elif count:
            outcome = search.count_predecessors(target, time_limit=time_limit, **asked)
        else:
            outcome = search.find_predecessor(
                target, smallest=smallest, seed=seed, time_limit=time_limit, **asked
            )

    tell = searching.Teller(as_json, destination)
    match outcome:
        case search.Found(colony, margin, minimal, cut_short):
            summary = _found_in_words(outcome, steps, smallest)
            tell.found(
                colony, summary, steps=steps, margin=margin, minimal=minimal, cut_short=cut_short
            )
        case search.Impossible(patch) if patch:
            where = "on the infinite plane" if open_edges else f"in a {target.universe}"
            tell.impossible(_impossible_in_words(patch, steps, where), patch=_patch_as_json(patch))
        case search.Undecided():
            tell.undecided(outcome)
        case int():
            tell.counted(outcome)
        case _:
            click.echo(f"Wrote {dimacs}.")


def _found_in_words(found: "Found", steps: int, smallest: bool) -> str:
    colony, (down, right) = found.colony, found.margin
    lines = [
        f"Found a board of {counting(colony.population, 'live cell')} that becomes the pattern in "
        f"{counting(steps, 'step')} ({colony.universe})."
    ]
    if down:
        lines.append(f"The pattern's box begins in row {down + 1}, column {right + 1}.")
    if found.minimal:
        lines.append("It is proved that none has fewer live cells.")
    elif smallest:
        lines.append("It is the smallest found, but that is not proved to be the minimum.")
    if found.cut_short:
        lines.append("Time ran out while it was being thinned, so another run may differ.")
    return "\n".join(lines)


def _impossible_in_words(patch: "Patch", steps: int, where: str) -> str:
    row, col = patch.corner
    return (
        f"Impossible: no board becomes the pattern in {counting(steps, 'step')} {where}.\n"
        f"This patch of {counting(patch.size, 'cell')}, drawn from row {row + 1}, "
        f"column {col + 1}, is enough to prove it (? is any cell):\n{patch}"
    )


def _patch_as_json(patch: "Patch") -> dict[str, object]:
    row, col = patch.corner
    return {"row": row + 1, "col": col + 1, "size": patch.size, "picture": str(patch).split()}
