"""`sheetlife contest make` and `sheetlife contest judge`."""

from typing import TYPE_CHECKING

import click

from sheetlife.cli import console, options
from sheetlife.messages import message

if TYPE_CHECKING:
    from sheetlife import Standing


@click.group("contest", short_help="Set the olympiad task as a contest, and judge programs.")
def command() -> None:
    """Set the olympiad task as a contest, and judge programs on its tests.

    \b
    Examples:
      sheetlife contest make life
      sheetlife contest judge life ann.py bob.exe
    """


@command.command(short_help="Write the task as a problem package.")
@click.argument("folder", callback=options.named)
@options.seed("the secret tests")
@options.lang()
@options.force
def make(folder: str, seed: int | None, lang: str, force: bool) -> None:
    """Write a problem package for Kattis, DOMjudge or `sheetlife contest judge`.

    Contestants get problem.pdf and data/sample; the rest is secret. A folder that has tests keeps
    them, unless you give --seed.

    \b
    Example:
      sheetlife contest make life --lang ru
    """
    from sheetlife import write_contest
    from sheetlife.contest import has_tests

    if seed is None and not has_tests(folder):
        seed = options.drawn_secret()
    with console.progress_bar(message("contest.making")) as progress:
        tests = write_contest(folder, seed=seed, lang=lang, force=force, progress=progress)
    key = "contest.made_on_old_tests" if seed is None else "contest.made"
    console.say(message(key, folder=folder, tests=len(tests)))


@command.command(short_help="Run programs on a package's tests.")
@click.argument("folder")
@click.argument("programs", metavar="PROGRAM...", nargs=-1, required=True)
@click.option(
    "--time-limit", type=float, metavar="S", help="Seconds for each test.  [default: the package's]"
)
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    callback=options.named,
    help="Write the results to .xlsx or .ods, with each program's first failure explained.",
)
@options.force
@options.as_json
@options.spoken_language
def judge(
    folder: str,
    programs: tuple[str, ...],
    time_limit: float | None,
    output: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Run each PROGRAM, an executable or a .py file, on the secret tests, and show a table.

    This is no sandbox: a program can do whatever you can, so run only those that you trust.
    It may use the standard input and output, or LIFE.IN and LIFE.OUT in either case of letters.

    \b
    Example:
      sheetlife contest judge life ann.py bob.exe -o results.xlsx
    """
    from sheetlife import judge_contest, write_standings
    from sheetlife.workbook.write import require_replaceable

    if output:
        require_replaceable(output, force)
    with console.progress_bar(message("contest.judging")) as progress:
        standings = judge_contest(folder, programs, time_limit=time_limit, progress=progress)
    try:
        if output:
            write_standings(output, standings, lang=console.language(), force=force)
    finally:  # a file that cannot be written must not cost the results
        if as_json:
            console.print_json([_as_json(standing) for standing in standings])
        else:
            _print_table(standings)


def _as_json(standing: "Standing") -> dict[str, object]:
    tests = [
        {
            "name": it.name,
            "verdict": it.verdict,
            "reason": it.reason,
            "seconds": round(it.seconds, 2),
        }
        for it in standing.tests
    ]
    return {
        "program": standing.program,
        "points": standing.points,
        "out_of": standing.out_of,
        "tests": tests,
    }


def _print_table(standings: "list[Standing]") -> None:
    """A sign for each test, in its groups."""
    from sheetlife.contest.results import ranked

    signs = {"accepted": "+", "wrong": "W", "timeout": "T", "crashed": "C"}
    width = max(len(standing.program) for standing in standings)
    for place, standing in ranked(standings):
        groups = standing.groups.values()
        row = " ".join("".join(signs[test.verdict] for test in group.tests) for group in groups)
        points = f"{standing.points:>3}/{standing.out_of}"
        console.say(f"{place:>2}  {standing.program:<{width}} {points}  {row}")
    console.say(message("contest.legend"))
