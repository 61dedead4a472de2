"""What `predecessor` and `orphan` share: their options, and how they report an outcome."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

import click

from sheetlife.cli import console, options
from sheetlife.cli.console import Exit
from sheetlife.messages import message

if TYPE_CHECKING:
    from sheetlife import Colony, Universe
    from sheetlife.search import Undecided

seed = click.option(
    "--seed",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="Another seed gives another answer.  [default: 0]",
)
time_limit = click.option(
    "--time-limit",
    type=click.FloatRange(min=0, min_open=True),
    default=60,
    metavar="S",
    help="Give up after so many seconds; inf never does.  [default: 60]",
)


def generations(meaning: str) -> Callable[[options.Function], options.Function]:
    """The option `--generations`, with this help."""
    return click.option("--generations", type=click.IntRange(min=0), metavar="N", help=meaning)


_EXITS = {"found": Exit.DONE, "impossible": Exit.PROVED_NO, "undecided": Exit.UNDECIDED}


def refuse_together(option: str, **others: object) -> None:
    """Refuse options that `option` would silently make pointless."""
    for name, value in others.items():
        if value:
            raise click.UsageError(message("search.not_together", option=option, other=f"--{name}"))


class Destination(NamedTuple):
    """The file that `-o` names."""

    path: str
    generations: int
    lang: str
    force: bool
    endless: bool = False

    def require_usable(self, universe: "Universe") -> None:
        """So that no search ends in a refusal to save what it found."""
        from sheetlife.build import require_buildable
        from sheetlife.patterns import require_savable
        from sheetlife.workbook.write import SUFFIXES

        require_savable(self.path, self.force, self.endless)
        if self.path.lower().endswith(SUFFIXES):
            require_buildable(universe, self.generations, endless=self.endless)

    def save(self, colony: "Colony") -> None:
        """Write the board, or the game that follows from it."""
        from sheetlife.patterns import save

        with console.progress_bar(message("search.writing")) as progress:
            save(
                self.path,
                colony,
                generations=self.generations,
                lang=self.lang,
                force=self.force,
                endless=self.endless,
                progress=progress,
            )


class Reporter(NamedTuple):
    """Prints an outcome in words or as JSON, and exits with its code."""

    as_json: bool
    destination: Destination | None
    interrupted: bool = False

    def found(self, colony: "Colony", summary: list[str], **facts: Any) -> NoReturn:
        """A pipe gets the bare board, which every command reads as a PATTERN."""
        from sheetlife.cli.drawing import draw_to_fit

        universe, destination = colony.universe, self.destination
        if destination:
            destination.save(colony)
        if self.as_json:
            size = {"rows": universe.rows, "cols": universe.cols}
            game = {"rule": str(universe.rule), "edges": universe.edges}
            board = {"population": colony.population, "board": str(colony).split()}
            self._finish("found", "", **size, **game, **facts, **board)
        if sys.stdout.isatty():
            click.echo(draw_to_fit(colony))
        elif not destination:
            click.echo(colony)
        for line in summary:
            console.notice(line)
        self._finish("found", message("search.wrote", path=destination.path) if destination else "")

    def counted(self, count: int) -> NoReturn:
        """A count of 0 is a proved "no"."""
        self._finish("found" if count else "impossible", str(count), count=count)

    def impossible(self, words: str, **facts: Any) -> NoReturn:
        """There is no such board."""
        self._finish("impossible", words, **facts)

    def undecided(self, outcome: "Undecided") -> NoReturn:
        """Nothing is proved."""
        words = message("search.undecided", reason=outcome.reason)
        self._finish("undecided", words, reason=outcome.reason)

    def _finish(self, outcome: str, words: str, **facts: Any) -> NoReturn:
        if self.as_json:
            console.print_json({"outcome": outcome, **facts})
        elif words:
            console.say(words)
        if self.destination and outcome != "found":
            console.notice(message("search.not_written", path=self.destination.path))
        sys.stdout.flush()
        sys.exit(Exit.INTERRUPTED if self.interrupted else _EXITS[outcome])
