"""What `predecessor` and `orphan` share: their options, and how they tell an outcome."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NoReturn

import click

from sheetlife.cli import console, options
from sheetlife.cli.console import Exit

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
    return click.option("--generations", type=click.IntRange(min=0), metavar="N", help=meaning)


_EXITS = {"found": Exit.DONE, "impossible": Exit.PROVED_NO, "undecided": Exit.UNDECIDED}


def refuse_together(option: str, **others: object) -> None:
    """Refuse options that `option` would silently make pointless."""
    for name, value in others.items():
        if value:
            raise click.UsageError(f"{option} cannot be combined with --{name}")


@dataclass(frozen=True)
class Destination:
    """The file that `-o` names."""

    path: str
    generations: int
    lang: str
    force: bool

    def require_usable(self, universe: "Universe") -> None:
        """So that no search ends in a refusal to save what it found."""
        from sheetlife.build import require_buildable
        from sheetlife.patterns import require_savable
        from sheetlife.workbook.write import SUFFIXES

        require_savable(self.path, self.force)
        if self.path.lower().endswith(SUFFIXES):
            require_buildable(universe, self.generations)

    def save(self, colony: "Colony") -> None:
        from sheetlife.patterns import save

        with console.progress_bar("Writing") as progress:
            save(
                self.path,
                colony,
                generations=self.generations,
                lang=self.lang,
                force=self.force,
                progress=progress,
            )


@dataclass(frozen=True)
class Teller:
    """Prints an outcome in words or as JSON, and exits with its code."""

    as_json: bool
    destination: Destination | None

    def found(self, colony: "Colony", summary: str, **facts: Any) -> NoReturn:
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
        console.notice(summary)
        self._finish("found", f"Wrote {destination.path}." if destination else "")

    def counted(self, count: int) -> NoReturn:
        self._finish("found" if count else "impossible", str(count), count=count)

    def impossible(self, words: str, **facts: Any) -> NoReturn:
        self._finish("impossible", words, **facts)

    def undecided(self, outcome: "Undecided") -> NoReturn:
        words = f"Undecided: {outcome.reason}. Nothing is proved either way."
        self._finish("undecided", words, reason=outcome.reason)

    def _finish(self, outcome: str, words: str, **facts: Any) -> NoReturn:
        if self.as_json:
            console.print_json({"outcome": outcome, **facts})
        elif words:
            click.echo(words)
        if self.destination and outcome != "found":
            console.notice(f"{self.destination.path} was not written.")
        sys.exit(_EXITS[outcome])


def counting(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
