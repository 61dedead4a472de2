"""The `sheetlife` program: finds the command, and turns whatever stops it into one line."""

import gc
import importlib
import os
import pkgutil
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import click

from sheetlife import __version__
from sheetlife.cli import commands, console, streams
from sheetlife.cli.console import Exit
from sheetlife.errors import SheetlifeError


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _failing_in_one_line():  # --help is printed from here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> None:
        with _failing_in_one_line():
            super().invoke(ctx)
            sys.stdout.flush()


@contextmanager
def _failing_in_one_line() -> Iterator[None]:
    try:
        yield
    except click.exceptions.NoArgsIsHelpError:
        raise
    except SheetlifeError as error:
        _stop(str(error), Exit.BAD_INPUT)
    except click.UsageError as error:
        _stop(error.format_message(), Exit.BAD_INPUT)
    except OSError as error:
        if not error.filename:
            streams.abandon_output()
            if streams.is_closed_pipe(error):
                sys.exit(Exit.CLOSED_PIPE)  # quietly, as `sheetlife … | head` expects
        _stop(f"{error.filename or 'output'}: {error.strerror or error}", Exit.BAD_INPUT)
    except MemoryError:
        _stop("there is not enough memory for this; try a smaller size", Exit.BAD_INPUT)
    except KeyboardInterrupt:
        _stop("interrupted; no file was left half-written", Exit.INTERRUPTED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="sheetlife")
def program() -> None:
    """Conway's Game of Life as a live workbook for Excel and LibreOffice.

    \b
    Example:
      sheetlife build --rows 50 --cols 100 --pattern glider out.xlsx
    """
    console.show_notices()


def main() -> None:
    # Nothing here multiplies matrices, and starting the threads for it slows numpy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports alone set the collector off hundreds of times, and it finds nothing.
    gc.set_threshold(100_000)
    # So that a polite kill, or a closed terminal, tidies up as Ctrl-C does.
    for number in signal.Signals:
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    streams.prepare()
    program(prog_name="sheetlife")


def _stop(message: str, code: Exit) -> NoReturn:
    console.notice("sheetlife: " + " ".join(message.splitlines()))
    sys.exit(code)
