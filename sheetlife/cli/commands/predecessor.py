"""`sheetlife predecessor`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from sheetlife.cli import console, options, searching
from sheetlife.messages import message

if TYPE_CHECKING:
    from sheetlife import Found, Patch, Sketch, Universe


@click.command("predecessor", short_help="Find a board that leads to a pattern.")
@click.argument("patterns", metavar="PATTERN...", nargs=-1, required=True)
@options.universe("plane", "open")
@click.option(
    "--steps",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="How far back.  [default: 1]",
)
@searching.given
@options.symmetry
@searching.answers
@searching.smallest
@click.option("--count", is_flag=True, help="Count the predecessors, on a small board.")
@click.option(
    "--dimacs",
    metavar="FILE",
    callback=options.named,
    help="Only write the problem, for another SAT solver.",
)
@searching.seed
@searching.time_limit
@options.output
@searching.generations("Let the workbook or GIF go on past the pattern, to generation N.")
@options.endless
@options.lang()
@options.force
@options.as_json
def command(
    patterns: tuple[str, ...],
    steps: int,
    given: str | None,
    symmetry: str | None,
    answers: int,
    smallest: bool,
    count: bool,
    dimacs: str | None,
    seed: int,
    time_limit: float,
    output: str | None,
    generations: int | None,
    endless: bool,
    lang: str,
    force: bool,
    as_json: bool,
    **universe: Any,
) -> None:
    """Run Life backwards: find a board that becomes PATTERN, or prove that none does.

    A ? in a grid of * and . is any cell. With --edges plane, PATTERN lies on an empty plane; with
    --edges open, anything may be around it. The answer is then a larger box.
    The exit code is 0 if a board is found, 1 if there is none, and 3 if time ran out.
    Ctrl-C during --smallest or --answers gives the boards so far, with exit code 130.

    \b
    Examples:
      sheetlife predecessor text:HELLO --steps 2 -o hello.xlsx
      sheetlife predecessor text:HI --steps 5 --endless -o surprise.xlsx
      sheetlife predecessor glider --smallest
      sheetlife predecessor blinker --rows 5 --cols 5 --edges dead --count
    """
    from sheetlife import search, sketch
    from sheetlife.search.targets import Question

    open_edges, on_plane = universe["edges"] == "open", universe["edges"] == "plane"
    for_a_search = {
        "smallest": smallest,
        "output": output,
        "answers": answers > 1,
        "edges plane": on_plane,
    }
    if dimacs:
        searching.refuse_together("--dimacs", count=count, json=as_json, **for_a_search)
    if count:
        searching.refuse_together("--count", given=given, symmetry=symmetry, **for_a_search)
    if endless:
        searching.require_endless_usable(generations, output)
    if open_edges or on_plane:
        universe.update(edges="dead", fit=True)
    target = sketch(*patterns, **universe)
    home = Question.of(target, steps, open_edges, on_plane).problem().universe
    destination = None
    if output:
        last = max(steps, generations or 0)
        destination = searching.Destination(output, last, lang, force, endless)
        destination.require_usable(home, answers)

    asked: dict[str, Any] = {"steps": steps, "open_edges": open_edges}
    wishes: dict[str, Any] = {
        "given": given and _given(given, home, on_plane),
        "symmetry": symmetry,
    }
    if dimacs:
        with console.progress_bar(message("search.writing")) as progress:
            search.write_dimacs(dimacs, target, force=force, progress=progress, **asked, **wishes)
        console.say(message("search.wrote", path=dimacs))
        return
    if not count:
        asked |= wishes | {
            "on_plane": on_plane,
            "answers": answers,
            "smallest": smallest,
            "seed": seed,
        }
    function = search.count_predecessors if count else search.find_predecessor
    outcome, interrupted = searching.searched(function, target, time_limit=time_limit, **asked)

    report = searching.Reporter(as_json, destination, interrupted)
    match outcome:
        case search.Found(_, margin, minimal, cut_short):
            summary = [
                *_found_in_words(outcome, steps),
                *searching.remarks(outcome, asked, interrupted),
            ]
            report.found(
                outcome, summary, steps=steps, margin=margin, minimal=minimal, cut_short=cut_short
            )
        case search.Impossible(search.Patch() as patch):
            words = _impossible_in_words(patch, steps, open_edges or on_plane)
            report.impossible(words, patch=_patch_as_json(patch))
        case search.Impossible():
            report.impossible(message("search.none_to_order", steps=steps), patch=None)
        case search.Undecided():
            report.undecided(outcome)
        case int():
            report.counted(outcome)


def _given(pattern: str, home: "Universe", on_plane: bool) -> "Sketch":
    """On the answer's board; on the plane, which has no corner to count from, in its own box."""
    from sheetlife import sketch

    if on_plane:
        return sketch(pattern, rule=home.rule, edges="dead", fit=True, open_around=True)
    rows, cols = home.shape
    return sketch(pattern, rows=rows, cols=cols, rule=home.rule, edges=home.edges, open_around=True)


def _found_in_words(found: "Found", steps: int) -> Iterator[str]:
    from sheetlife import PlaneColony

    colony = PlaneColony.of(found.colony) if found.on_plane else found.colony
    yield message("search.found", cells=colony.population, steps=steps, universe=colony.description)
    down, right = found.margin
    if down:
        yield message("search.margin", row=down + 1, col=right + 1)


def _impossible_in_words(patch: "Patch", steps: int, on_plane: bool) -> str:
    where = message("search.in_universe", universe=patch.colony.universe.description)
    row, col = patch.corner
    return message(
        "search.impossible",
        steps=steps,
        where=message("search.on_the_plane") if on_plane else where,
        cells=patch.size,
        row=row + 1,
        col=col + 1,
        picture=str(patch),
    )


def _patch_as_json(patch: "Patch") -> dict[str, object]:
    row, col = patch.corner
    return {"row": row + 1, "col": col + 1, "size": patch.size, "picture": str(patch).split()}
