"""`sheetlife run`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

import click

from sheetlife.cli import console, options
from sheetlife.cli.console import Exit
from sheetlife.errors import LimitError
from sheetlife.messages import message

if TYPE_CHECKING:
    from sheetlife import Colony, Game, PlaneColony

_FRAME = 0.1
"""Seconds for which --watch shows a generation."""


@click.command("run", short_help="Play a pattern, and say what it becomes.")
@click.argument("patterns", metavar="PATTERN...", nargs=-1)
@options.universe("plane", default="plane, or with a size torus")
@click.option(
    "--random",
    "density",
    type=options.share,
    is_flag=False,
    flag_value="0.5",
    metavar="[DENSITY]",
    help="Play a random soup, of 16×16 cells unless a size is given.  [default: 0.5]",
)
@options.seed("a soup")
@click.option(
    "--generations",
    type=click.IntRange(min=0),
    metavar="N",
    help="Play exactly N generations.  [default: to the end, or 100,000]",
)
@click.option(
    "--time-limit",
    type=float,
    metavar="S",
    help="Give up after S seconds.  [default: 30 on the plane, without --generations]",
)
@click.option("--stop-at-edge", is_flag=True, help="End the game when a live cell is at an edge.")
@click.option("--watch", is_flag=True, help="Animate the game in the terminal.")
@options.output
@click.option("--strip", is_flag=True, help="With -o FILE.png: all the generations, side by side.")
@options.endless
@options.lang()
@options.force
@options.as_json
def command(
    patterns: tuple[str, ...],
    density: float | None,
    seed: int | None,
    generations: int | None,
    time_limit: float | None,
    stop_at_edge: bool,
    watch: bool,
    output: str | None,
    strip: bool,
    endless: bool,
    lang: str,
    force: bool,
    as_json: bool,
    **universe: Any,
) -> None:
    """Play PATTERN until its fate is proved, and say what is left.

    PATTERN is a figure's name, a file, an apgcode, an RLE, text:HELLO, or a part of a workbook.
    It is played on the endless plane, unless it or an option names a size or edges.
    -o writes the last board; a .gif shows the whole game. The exit code is 3 if the game
    did not get to its end, or to generation N.

    \b
    Examples:
      sheetlife run r-pentomino
      sheetlife run --random --watch
      sheetlife run glider --generations 4 --strip -o glider.png
      sheetlife run "glider@2,2" "blinker@10,12" --generations 0 --endless -o two.xlsx
    """
    from sheetlife import place, place_to_run, run

    if not patterns and density is None:
        raise click.UsageError(message("run.needs_a_start"))
    if strip and not (output or "").lower().endswith(".png"):
        raise click.UsageError(message("run.strip_needs_png"))
    if endless and output is None:
        raise click.UsageError(message("run.endless_needs_workbook"))
    if density is not None:
        seed = options.seed_or_drawn(seed)
    placing = place if stop_at_edge and universe["edges"] != "plane" else place_to_run
    start = placing(*patterns, density=density, seed=seed, **universe)
    if output is not None:
        _require_writable(output, start, generations, strip=strip, endless=endless, force=force)
    on_terminal = sys.stdout.isatty() and not as_json
    if watch and not on_terminal:
        console.notice(message("run.cannot_watch"))
    with _showing(start, animated=watch and on_terminal) as showing:
        game = run(start, generations, stop_at_edge=stop_at_edge, time_limit=time_limit, **showing)
    if as_json:
        console.print_json(_as_json(game))
    else:
        _print(game, drawn=on_terminal)
    if generations is not None and game.generations < generations and not game.touched_edge:
        console.notice(message("run.stopped_short", generation=start.generation + generations))
        sys.exit(Exit.UNDECIDED)
    if output:
        _write(output, game, strip=strip, endless=endless, lang=lang, force=force)
    if generations is None and game.fate == "undecided" and not game.touched_edge:
        sys.exit(Exit.UNDECIDED)


def _most_shown(path: str, strip: bool) -> int | None:
    """How many generations the file can show; None for one that holds only the last board."""
    if not strip and not path.lower().endswith(".gif"):
        return None
    from sheetlife.patterns.pictures import animation
    from sheetlife.patterns.pictures import strip as strips

    return strips.MAX_GENERATIONS if strip else animation.MAX_GENERATIONS


def _require_writable(
    path: str,
    start: "Colony | PlaneColony",
    generations: int | None,
    *,
    strip: bool,
    endless: bool,
    force: bool,
) -> None:
    """Refuse all that can be known before the game."""
    from sheetlife.patterns import require_savable, require_size_savable

    require_savable(path, force, endless)
    shown = generations if _most_shown(path, strip) else None
    require_size_savable(path, start, shown, endless=endless, strip=strip)


def _write(path: str, game: "Game", *, strip: bool, endless: bool, lang: str, force: bool) -> None:
    from sheetlife import save, save_strip

    most, start = _most_shown(path, strip), game.start
    shown = min(game.generations, most or game.generations)
    with console.progress_bar(message("run.writing")) as progress:
        if strip:
            save_strip(path, start, shown, lang=lang, force=force)
        elif most:
            # A cycle's last board is a copy of its first, which the looping GIF shows anyway.
            loops = game.fate in ("stable", "periodic") and shown == game.period
            loops = loops and game.since == start.generation
            save(path, start, generations=shown - loops, force=force, progress=progress)
        else:
            save(path, game.last, lang=lang, force=force, endless=endless, progress=progress)
    if shown < game.generations:
        console.notice(message("run.cut_short", path=path, shown=shown))
    if game.generations and path.lower().endswith((".xlsx", ".ods")):
        console.notice(message("run.starts_from_last", path=path, generation=game.last.generation))


def _as_json(game: "Game") -> dict[str, object]:
    from sheetlife import Colony

    start = game.start
    return {
        "fate": game.fate,
        "since": game.since,
        "period": game.period,
        "spaceship": game.spaceship and game.spaceship._asdict(),
        "touched_edge": game.touched_edge,
        "edges": start.universe.edges if isinstance(start, Colony) else "plane",
        "first_generation": start.generation,
        "generation": start.generation + game.generations,
        "population": game.population,
        "objects": [console.object_as_json(tally) for tally in game.objects],
        "other_cells": game.other_cells,
        "populations": game.populations,
    }


def _print(game: "Game", drawn: bool) -> None:
    from sheetlife import describe_game
    from sheetlife.cli.drawing import draw_to_fit

    lang, start = console.language(), game.start
    if drawn:
        with suppress(LimitError):  # a gun's billionth generation is not to be had
            click.echo(draw_to_fit(game.last))
    last = {"generation": start.generation + game.generations, "population": game.population}
    console.say(message("run.last", universe=start.description, **last))
    for sentence in describe_game(game, lang):
        console.say(sentence)
    if codes := [f"{it.title(lang)} {it.code}" for it in game.objects if it.name]:
        console.say(message("run.codes", codes=codes))


@contextmanager
def _showing(
    start: "Colony | PlaneColony", animated: bool
) -> Iterator[dict[str, Callable[..., None]]]:
    """The argument of `run` that animates the game, or else the one that draws a bar."""
    if animated:
        with _animation(start) as watch:
            yield {"watch": watch}
    else:
        with console.progress_bar(message("run.playing")) as progress:
            yield {"progress": progress}


@contextmanager
def _animation(start: "Colony | PlaneColony") -> Iterator[Callable[[int, Any], None]]:
    from time import sleep

    from rich.live import Live
    from rich.text import Text

    from sheetlife import Colony
    from sheetlife.cli.drawing import draw_to_fit, window_on

    def show(generation: int, cells: Any) -> None:
        if isinstance(start, Colony):
            colony = seen = Colony(start.universe, cells)
        else:
            colony, seen = cells, cells.on_board(window_on(start))
        number = start.generation + generation
        caption = message("run.frame", generation=number, population=colony.population)
        frame = f"{draw_to_fit(seen)}\n{console.spoken(caption)}"
        screen.update(Text(frame, no_wrap=True), refresh=True)
        sleep(_FRAME)

    with Live(auto_refresh=False, transient=True, redirect_stdout=False) as screen:
        yield show
