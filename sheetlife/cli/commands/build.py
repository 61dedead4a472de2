"""`sheetlife build`."""

from typing import Any

import click
from click.core import ParameterSource

from sheetlife.cli import console, options


@click.command("build", short_help="Build a workbook that plays Life.")
@click.argument("out")
@options.universe()
@click.option(
    "--generations", default=10, show_default=True, metavar="N", help="Sheets after the start."
)
@options.endless
@click.option(
    "--pattern",
    "patterns",
    multiple=True,
    metavar="PATTERN",
    help="A file, a library name, text:WORDS or BOOK#SHEET; @ROW,COL places it. May be repeated.",
)
@click.option(
    "--random",
    "density",
    type=options.share,
    metavar="DENSITY",
    help="Start from a random soup with this share of live cells, such as 0.35.",
)
@options.seed("a soup")
@click.option(
    "--formula",
    type=options.one_of("classic", "table", "array"),
    help="classic shows the four names at work; table plays any rule; so does array, which opens"
    " fastest.  [default: classic; array past 250,000 formulas]",
)
@options.no_overview
@options.lang()
@options.theme
@options.force
def command(
    out: str,
    generations: int,
    endless: bool,
    patterns: tuple[str, ...],
    density: float | None,
    seed: int | None,
    formula: Any,
    no_overview: bool,
    lang: str,
    theme: str,
    force: bool,
    **universe: Any,
) -> None:
    """Build OUT, an .xlsx or .ods workbook that plays Life with formulas alone.

    It has a sheet for each generation. With --endless it has one board instead, and each press
    of F9 is the next generation.

    \b
    Examples:
      sheetlife build --rows 50 --cols 100 out.xlsx
      sheetlife build --endless --pattern r-pentomino endless.xlsx
      sheetlife build --pattern "glider@2,2" --pattern pulsar --lang ru out.ods
      sheetlife build --random 0.35 --seed 1 --rule hex out.xlsx
    """
    from sheetlife import build_workbook, place
    from sheetlife.build import require_buildable, require_replaceable
    from sheetlife.messages import message

    given = click.get_current_context().get_parameter_source("generations")
    if endless and given is not ParameterSource.DEFAULT:
        raise click.UsageError(message("build.no_last_generation"))
    require_replaceable(out, force)
    if density is not None:
        if not patterns:  # refuse a vast soup before it is drawn
            require_buildable(place(**universe).universe, generations, not no_overview, endless)
        seed = options.seed_or_drawn(seed)
    start = place(*patterns, room=True, density=density, seed=seed, **universe)
    with console.progress_bar(message("build.building")) as progress:
        build_workbook(
            out,
            start,
            generations=generations,
            formula=formula,
            overview=not no_overview,
            endless=endless,
            lang=lang,
            theme=theme,
            first_generation=start.generation,
            force=force,
            progress=progress,
        )
    described = start.universe.description
    if endless:
        console.say(message("build.wrote_endless", path=out, universe=described))
    else:
        console.say(message("build.wrote", path=out, universe=described, last=generations))
    if not start.population:
        console.notice(message("build.is_empty_endless" if endless else "build.is_empty"))
