"""`sheetlife run`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from sheetlife.cli import console, options
from sheetlife.cli.console import Exit

if TYPE_CHECKING:
    from sheetlife import Colony, Game, Spaceship, Universe
    from sheetlife.life import Board
    from sheetlife.messages import Message

_FRAME = 0.1
"""Seconds for which --watch shows a generation."""


@click.command("run", short_help="Play a pattern until its game ends.")
@click.argument("patterns", metavar="PATTERN...", nargs=-1, required=True)
@options.universe()
@click.option(
    "--generations",
    type=click.IntRange(min=0),
    metavar="N",
    help="Play exactly N generations.  [default: to the end, or 100,000]",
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
    generations: int | None,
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
    """Play PATTERN until nothing is alive, nothing changes, or a board recurs.

    PATTERN is a figure's name, a file, text:HELLO, or a sheet or range of a workbook.
    -o writes the last board; a .gif shows the whole game. The exit code is 3 if the game
    was to be played to its end and did not get there.

    \b
    Examples:
      sheetlife run r-pentomino --watch
      sheetlife run glider --generations 4 --strip -o glider.png
      sheetlife run "glider@2,2" "blinker@10,12" --generations 0 --endless -o two.xlsx
    """
    from sheetlife import place, run
    from sheetlife.cli.drawing import draw_to_fit
    from sheetlife.life.game import GENERATION_LIMIT
    from sheetlife.messages import message
    from sheetlife.patterns import require_savable

    if strip and not (output or "").lower().endswith(".png"):
        raise click.UsageError(message("run.strip_needs_png"))
    if endless and output is None:
        raise click.UsageError(message("run.endless_needs_workbook"))
    if output is not None:
        require_savable(output, force, endless)
        most = _most_shown(output, strip)
        if most and generations and generations > most:
            raise click.UsageError(
                message("run.long_picture", path=output, generations=generations, limit=most)
            )
    on_terminal = sys.stdout.isatty() and not as_json
    if watch and not on_terminal:
        console.notice(message("run.cannot_watch"))
    start = place(*patterns, **universe)
    most_played = generations or GENERATION_LIMIT
    watching = _animation(start.universe) if watch and on_terminal else _bar(most_played)
    with watching as show:
        game = run(start, generations, stop_at_edge=stop_at_edge, watch=show)
    if output:
        _write(output, start, game, strip=strip, endless=endless, lang=lang, force=force)
    if as_json:
        console.print_json(_as_json(game))
    else:
        if on_terminal:
            click.echo(draw_to_fit(game.last))
        for line in _in_words(game):
            console.say(line)
    if generations is None and game.fate == "undecided" and not game.touched_edge:
        sys.exit(Exit.UNDECIDED)


def _most_shown(path: str, strip: bool) -> int | None:
    """How many generations the file can show; None for one that holds only the last board."""
    if not strip and not path.lower().endswith(".gif"):
        return None
    from sheetlife.patterns.pictures import animation
    from sheetlife.patterns.pictures import strip as strips

    return strips.MAX_GENERATIONS if strip else animation.MAX_GENERATIONS


def _write(
    path: str, start: "Colony", game: "Game", *, strip: bool, endless: bool, lang: str, force: bool
) -> None:
    from sheetlife import save, save_strip
    from sheetlife.messages import message

    most = _most_shown(path, strip)
    shown = min(game.generations, most or game.generations)
    with console.progress_bar(message("run.writing")) as progress:
        if strip:
            save_strip(path, start, shown, lang=lang, force=force)
        elif most:
            # A cycle's last board is a copy of its first, which the looping GIF shows anyway.
            loops = game.since == 0 and shown == game.period
            save(path, start, generations=shown - loops, force=force, progress=progress)
        else:
            save(path, game.last, lang=lang, force=force, endless=endless, progress=progress)
    if shown < game.generations:
        console.notice(message("run.cut_short", path=path, shown=shown))
    if game.generations and path.lower().endswith((".xlsx", ".ods")):
        console.notice(message("run.starts_from_last", path=path, generation=game.generations))


def _as_json(game: "Game") -> dict[str, object]:
    return {
        "fate": game.fate,
        "since": game.since,
        "period": game.period,
        "spaceship": game.spaceship and game.spaceship._asdict(),
        "touched_edge": game.touched_edge,
        "populations": game.populations,
    }


def _in_words(game: "Game") -> Iterator["Message"]:
    from sheetlife.messages import message

    population, universe = game.last.population, game.last.universe.description
    yield message("run.last", generation=game.generations, population=population, universe=universe)
    if game.touched_edge:
        yield message("run.at_edge")
    if game.fate != "undecided" or not game.touched_edge:
        yield {
            "extinct": message("run.extinct", since=game.since),
            "stable": message("run.stable", since=game.since),
            "periodic": message("run.periodic", since=game.since, period=game.period),
            "undecided": message("run.undecided"),
        }[game.fate]
    if game.spaceship:
        yield _flight(game.spaceship)


def _flight(ship: "Spaceship") -> "Message":
    from sheetlife.messages import message

    down, right = abs(ship.down), abs(ship.right)
    along = message("run.down", cells=down) if ship.down > 0 else message("run.up", cells=down)
    across = (
        message("run.right", cells=right) if ship.right > 0 else message("run.left", cells=right)
    )
    both = message("run.both_ways", one=along, other=across)
    moves = both if down and right else along if down else across
    if ship.period == 1:
        return message("run.spaceship_of_period_one", speed=ship.speed, moves=moves)
    return message("run.spaceship", speed=ship.speed, moves=moves, period=ship.period)


@contextmanager
def _bar(total: int) -> Iterator[Callable[[int, "Board"], None]]:
    from sheetlife.messages import message

    with console.progress_bar(message("run.playing")) as progress:
        yield lambda generation, _: progress(generation, total)


@contextmanager
def _animation(universe: "Universe") -> Iterator[Callable[[int, "Board"], None]]:
    from time import sleep

    from rich.live import Live
    from rich.text import Text

    from sheetlife import Colony
    from sheetlife.cli.drawing import draw_to_fit
    from sheetlife.messages import message

    def show(generation: int, board: "Board") -> None:
        colony = Colony(universe, board)
        caption = console.spoken(
            message("run.frame", generation=generation, population=colony.population)
        )
        screen.update(Text(f"{draw_to_fit(colony)}\n{caption}", no_wrap=True), refresh=True)
        sleep(_FRAME)

    with Live(auto_refresh=False, transient=True, redirect_stdout=False) as screen:
        yield show
