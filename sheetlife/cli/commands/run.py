"""`sheetlife run`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from sheetlife.cli import console, options
from sheetlife.cli.console import Exit

if TYPE_CHECKING:
    from sheetlife import Colony, Game, Universe
    from sheetlife.life import Board

_FRAME = 0.1
"""Seconds for which --watch shows a generation."""

_FATES = {
    "extinct": "Died out in generation {since}.",
    "stable": "Stable from generation {since}.",
    "periodic": "Period {period} from generation {since}.",
    "undecided": "Still going.",
}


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
    lang: str,
    force: bool,
    as_json: bool,
    **universe: Any,
) -> None:
    """Play PATTERN until nothing is alive, nothing changes, or a board recurs.

    -o writes the last board; a .gif shows the whole game. The exit code is 3 if the game
    was to be played to its end and did not get there.

    \b
    Examples:
      sheetlife run r-pentomino --watch
      sheetlife run glider --generations 4 --strip -o glider.png
    """
    from sheetlife import place, run
    from sheetlife.cli.drawing import draw_to_fit
    from sheetlife.life.game import PATIENCE
    from sheetlife.patterns import require_savable

    if strip and not (output or "").lower().endswith(".png"):
        raise click.UsageError("--strip needs -o FILE.png")
    if output is not None:
        require_savable(output, force)
        most = _most_shown(output, strip)
        if most and generations and generations > most:
            raise click.UsageError(
                f"{output}: a picture of {generations:,} generations; the limit is {most:,}"
            )
    on_terminal = sys.stdout.isatty() and not as_json
    if watch and not on_terminal:
        console.notice("--watch is left out: it needs a terminal, and no --json.")
    start = place(*patterns, **universe)
    watching = (
        _animation(start.universe) if watch and on_terminal else _bar(generations or PATIENCE)
    )
    with watching as show:
        game = run(start, generations, stop_at_edge=stop_at_edge, limit=PATIENCE, watch=show)
    if output:
        _write(output, start, game, strip, lang, force)
    if as_json:
        console.print_json(_as_json(game))
    else:
        if on_terminal:
            click.echo(draw_to_fit(game.last))
        click.echo("\n".join(_in_words(game)))
    if generations is None and game.fate == "undecided" and not game.touched_edge:
        sys.exit(Exit.UNDECIDED)


def _most_shown(path: str, strip: bool) -> int | None:
    """How many generations the file can show; None for one that holds only the last board."""
    if not strip and not path.lower().endswith(".gif"):
        return None
    from sheetlife.patterns.pictures import animation
    from sheetlife.patterns.pictures import strip as strips

    return strips.MAX_GENERATIONS if strip else animation.MAX_GENERATIONS


def _write(path: str, start: "Colony", game: "Game", strip: bool, lang: str, force: bool) -> None:
    from sheetlife import save, save_strip

    most = _most_shown(path, strip)
    shown = min(game.generations, most or game.generations)
    with console.progress_bar("Writing") as progress:
        if strip:
            save_strip(path, start, shown, lang=lang)
        elif most:
            # A cycle's last board is a copy of its first, which the looping GIF shows anyway.
            loops = game.since == 0 and shown == game.period
            save(path, start, generations=shown - loops, progress=progress)
        else:
            save(path, game.last, lang=lang, force=force, progress=progress)
    if shown < game.generations:
        console.notice(f"{path} has room for generations 0 to {shown:,} only; see --generations.")
    if game.generations and path.lower().endswith((".xlsx", ".ods")):
        console.notice(
            f"{path} starts from generation {game.generations}, the last. "
            "For a workbook that starts from the pattern, use `sheetlife build --pattern`."
        )


def _as_json(game: "Game") -> dict[str, object]:
    return {
        "fate": game.fate,
        "since": game.since,
        "period": game.period,
        "spaceship": game.spaceship and game.spaceship._asdict(),
        "touched_edge": game.touched_edge,
        "populations": game.populations,
    }


def _in_words(game: "Game") -> Iterator[str]:
    last = game.last
    yield f"Generation {game.generations}: population {last.population} ({last.universe})."
    if game.touched_edge:
        yield "Stopped here: the colony touches the edge."
    if game.fate != "undecided" or not game.touched_edge:
        yield _FATES[game.fate].format(since=game.since, period=game.period)
    if ship := game.spaceship:
        ways = (ship.down, "up", "down"), (ship.right, "left", "right")
        moves = " and ".join(f"{abs(by):g} {on if by > 0 else back}" for by, back, on in ways if by)
        every = "generation" if ship.period == 1 else f"{ship.period} generations"
        yield f"A spaceship of speed {ship.speed}: it moves {moves} every {every}."


@contextmanager
def _bar(total: int) -> Iterator[Callable[[int, "Board"], None]]:
    with console.progress_bar("Playing") as progress:
        yield lambda generation, _: progress(generation, total)


@contextmanager
def _animation(universe: "Universe") -> Iterator[Callable[[int, "Board"], None]]:
    from time import sleep

    from rich.live import Live
    from rich.text import Text

    from sheetlife import Colony
    from sheetlife.cli.drawing import draw_to_fit

    def show(generation: int, board: "Board") -> None:
        colony = Colony(universe, board)
        caption = f"Generation {generation}: population {colony.population}. Ctrl-C stops."
        screen.update(Text(f"{draw_to_fit(colony)}\n{caption}", no_wrap=True), refresh=True)
        sleep(_FRAME)

    with Live(auto_refresh=False, transient=True, redirect_stdout=False) as screen:
        yield show
