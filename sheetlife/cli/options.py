"""Options that several commands share, so that each means the same everywhere."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import click

from sheetlife.cli import console
from sheetlife.messages import message
from sheetlife.templates import LANGUAGES

Function = TypeVar("Function", bound=Callable[..., Any])


def named(ctx: click.Context, option: click.Parameter, file: str | None) -> str | None:
    """A script's unset variable must not pass for "write nothing"."""
    if file == "":
        raise click.BadParameter(console.spoken(message("files.no_name")))
    return file


rule = click.option(
    "--rule", metavar="RULE", help="Such as B36/S23, HighLife or hex.  [default: B3/S23]"
)
symmetry = click.option(
    "--symmetry",
    metavar="SYMMETRY",
    help="mirror, flip, diagonal, a turn such as turn90, several with commas, or C2, C4, D4, D8.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
force = click.option("--force", is_flag=True, help="Replace any file, and keep no copy.")
endless = click.option(
    "--endless", is_flag=True, help="Make a workbook that plays a generation for each press of F9."
)
no_overview = click.option("--no-overview", is_flag=True, help="Leave out the overview sheet.")
theme = click.option(
    "--theme",
    default="default",
    metavar="NAME|FILE",
    help="Colours and wording: default, chalkboard, or your own .toml file.",
)
output = click.option(
    "-o",
    "--output",
    metavar="FILE",
    callback=named,
    help="Write the board to .xlsx, .ods, .rle, .cells, .csv, .txt, .png or .gif.",
)


def one_of(*choices: str) -> "click.Choice[str]":
    return click.Choice(choices, case_sensitive=False)


spoken_language = click.option(
    "--lang",
    type=one_of(*LANGUAGES),
    expose_value=False,  # `language.speaking` has seen it already
    help="The language of messages.  [default: en, or on a terminal the system's]",
)


def seed(repeats: str) -> Callable[[Function], Function]:
    """One that is left out is None, for `seed_or_drawn`."""
    return click.option(
        "--seed",
        type=click.IntRange(min=0),
        metavar="N",
        help=f"Repeats {repeats}.  [default: drawn at random, and printed]",
    )


def seed_or_drawn(seed: int | None) -> int:
    """The seed that was given, or else a new one, which is printed so that it can be reused."""
    return _drawn(digits=6) if seed is None else seed


def drawn_secret() -> int:
    """A new seed that is too long to guess. It is printed, as any other is."""
    return _drawn(digits=24)


def _drawn(digits: int) -> int:
    from secrets import randbelow

    seed = randbelow(10**digits)
    console.notice(message("program.seed", seed=seed))
    return seed


def lang(default: str | None = "en") -> Callable[[Function], Function]:
    """With no default, the language is the workbook's own."""
    return click.option(
        "--lang",
        type=one_of(*LANGUAGES),
        default=default,
        help=f"English or Russian.  [default: {default or 'as in the workbook'}]",
    )


def share(text: str) -> float:
    """As people write one: 0.35, 0,35 or 35%."""
    with suppress(ValueError):
        number = float(text.replace(",", ".").removesuffix("%"))
        share = number / 100 if text.endswith("%") else number
        if 0 <= share <= 1:
            return share
    raise click.BadParameter(message("build.not_a_share", text=text))


def edges(*more: str, default: str = "torus") -> Callable[[Function], Function]:
    return click.option(
        "--edges",
        type=one_of("torus", "dead", *more),
        help=f"What lies past an edge.  [default: {default}]",
    )


def universe(*more_edges: str, default: str = "torus") -> Callable[[Function], Function]:
    """Adds `rows`, `cols`, `rule`, `edges` and `fit`. One that is left out is None."""
    size = click.IntRange(min=1)
    options: list[Callable[[Function], Function]] = [
        click.option("--rows", type=size, metavar="N", help="Rows of cells.  [default: 50]"),
        click.option("--cols", type=size, metavar="N", help="Columns of cells.  [default: 100]"),
        rule,
        edges(*more_edges, default=default),
        click.option("--fit", is_flag=True, help="Make the universe exactly the pattern's box."),
    ]

    def decorate(function: Function) -> Function:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate
