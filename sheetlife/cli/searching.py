"""What `predecessor`, `orphan` and `find` share: their options, and how they report an outcome."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

import click

from sheetlife.cli import console, options
from sheetlife.cli.console import Exit
from sheetlife.messages import message

if TYPE_CHECKING:
    from sheetlife import Found, Undecided, Universe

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
given = click.option(
    "--given",
    metavar="FILE",
    callback=options.named,
    help="Cells that the answer must have: a grid of *, . and ?, where ? is any cell.",
)
answers = click.option(
    "--answers",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="Find so many different answers.  [default: 1]",
)
smallest = click.option(
    "--smallest", is_flag=True, help="Look for the fewest live cells, and for a proof."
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


def require_endless_usable(generations: int | None, output: str | None) -> None:
    refuse_together("--endless", generations=generations is not None)
    if not output:
        raise click.UsageError(message("search.needs_output", option="--endless"))


def searched(search: Callable[..., object], *question: Any, **asked: Any) -> tuple[object, bool]:
    """A search's outcome, under a progress bar, and whether Ctrl-C cut it short."""
    from sheetlife import SearchInterrupted

    try:
        with console.progress_bar(message("search.searching")) as progress:
            return search(*question, progress=progress, **asked), False
    except SearchInterrupted as interruption:
        return interruption.found, True


def remarks(found: "Found", asked: dict[str, Any], interrupted: bool) -> Iterator[str]:
    """What is proved of the answers, and what is not."""
    if found.minimal:
        yield message("search.minimal_in_box" if found.objects else "search.minimal")
    elif asked["smallest"]:
        yield message("search.not_minimal")
    if len(found.colonies) < asked["answers"]:
        key = "search.no_more" if found.no_more else "search.maybe_more"
        yield message(key, answers=len(found.colonies))
    if found.cut_short:
        yield message("search.interrupted" if interrupted else "search.cut_short")


class Destination(NamedTuple):
    """The file that `-o` names."""

    path: str
    generations: int
    lang: str
    force: bool
    endless: bool = False

    def paths(self, answers: int) -> list[str]:
        """Further answers are numbered: `parent.rle`, `parent-2.rle`."""
        path = Path(self.path)
        return [
            self.path,
            *(str(path.with_stem(f"{path.stem}-{n}")) for n in range(2, answers + 1)),
        ]

    def require_usable(self, universe: "Universe", answers: int = 1) -> None:
        """So that no search ends in a refusal to save what it found."""
        from sheetlife import Colony
        from sheetlife.patterns import require_savable, require_size_savable
        from sheetlife.search.effort import number_of_answers

        require_savable(self.path, self.force, self.endless)
        for path in self.paths(number_of_answers(answers))[1:]:
            require_savable(path, self.force, self.endless)
        empty = Colony(universe, universe.empty())
        require_size_savable(self.path, empty, self.generations, endless=self.endless)

    def save(self, found: "Found") -> list[str]:
        """Write each board, or the game that follows from it, and give the files' names."""
        from sheetlife import PlaneColony, save

        paths = self.paths(len(found.colonies))
        with console.progress_bar(message("search.writing")) as progress:
            for path, colony in zip(paths, found.colonies, strict=True):
                save(
                    path,
                    PlaneColony.of(colony) if found.on_plane else colony,
                    generations=self.generations,
                    lang=self.lang,
                    force=self.force,
                    endless=self.endless,
                    progress=progress,
                )
        return paths


class Reporter(NamedTuple):
    """Prints an outcome in words or as JSON, and exits with its code."""

    as_json: bool
    destination: Destination | None
    interrupted: bool = False

    def found(self, found: "Found", summary: list[str], **facts: Any) -> NoReturn:
        """A pipe gets the bare boards, each of which every command reads as a PATTERN."""
        from sheetlife.cli.drawing import draw_to_fit

        colony, universe = found.colony, found.colony.universe
        paths = self.destination.save(found) if self.destination else []
        if self.as_json:
            size = {"rows": universe.rows, "cols": universe.cols}
            edges = "plane" if found.on_plane else universe.edges
            game = {"rule": str(universe.rule), "edges": edges, "population": colony.population}
            boards = [str(each).split() for each in found.colonies]
            answers = {"board": boards[0], "boards": boards, "no_more": found.no_more}
            self._finish("found", "", **size, **game, **facts, **answers)
        if sys.stdout.isatty() or not paths:
            click.echo(
                "\n\n".join(map(draw_to_fit if sys.stdout.isatty() else str, found.colonies))
            )
        for line in summary:
            console.notice(line)
        self._finish("found", message("search.wrote", path=paths) if paths else "")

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
