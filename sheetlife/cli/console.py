"""Results go to standard output; notices and progress go to standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from enum import IntEnum
from time import monotonic
from typing import TYPE_CHECKING

import click

from sheetlife.cli.language import language as language
from sheetlife.cli.streams import can_print
from sheetlife.messages import worded

if TYPE_CHECKING:
    from sheetlife import Tally

_BAR_DELAY = 0.4
"""Seconds of work before a progress bar is worth showing."""


class Exit(IntEnum):
    DONE = 0
    PROVED_NO = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    INTERRUPTED = 130
    CLOSED_PIPE = 141


def spoken(message: object) -> str:
    """A message or an error, in the user's language."""
    return worded(message, language())


def say(message: object) -> None:
    click.echo(spoken(message))


def notice(message: object) -> None:
    click.echo(spoken(message), file=sys.stderr)


def complain(error: object) -> None:
    """One line, whatever the names in it hold."""
    notice("sheetlife: " + " ".join(spoken(error).splitlines()))


def print_json(result: object) -> None:
    import json

    readable = json.dumps(result, ensure_ascii=False)
    click.echo(readable if can_print(readable) else json.dumps(result))


def object_as_json(tally: "Tally") -> dict[str, object]:
    return {key: getattr(tally, key) for key in ("code", "name", "kind", "period", "count")}


def show_notices() -> None:
    """Pass the library's notices on to the user."""
    import logging

    from sheetlife.feedback import notices

    class Echo(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            notice(record.getMessage() if record.args else record.msg)

    notices.handlers = [Echo()]
    notices.setLevel(logging.INFO)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """A `Progress` that draws a bar: on a terminal only, and only once the work proves long."""
    due = monotonic() + _BAR_DELAY
    draw: Callable[[int, int], None] | None = None

    def report(done: int, total: int) -> None:
        nonlocal draw
        if draw is None and monotonic() > due and sys.stderr.isatty():
            draw = stack.enter_context(_rich_bar(spoken(label)))
        if draw:
            draw(done, total)

    with ExitStack() as stack:
        yield report


@contextmanager
def _rich_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(label))
        yield lambda done, total: bar.update(task, completed=done, total=total)
