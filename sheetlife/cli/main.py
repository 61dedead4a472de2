"""The `sheetlife` program: finds the command, and turns whatever stops it into one line."""

import gc
import importlib
import io
import os
import pkgutil
import signal
import sys
from typing import NoReturn

import click

from sheetlife import __version__
from sheetlife.cli import commands, console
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

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
        except SheetlifeError as error:
            _stop(str(error), Exit.BAD_INPUT)
        except click.UsageError as error:
            _stop(error.format_message(), Exit.BAD_INPUT)
        except BrokenPipeError:
            raise  # click ends quietly, as `sheetlife … | head` expects
        except OSError as error:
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
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe a legacy code page, which may have no Cyrillic and no ×.
            keeps_encoding = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if keeps_encoding else "utf-8", errors="replace")
    program(prog_name="sheetlife")


def _stop(message: str, code: Exit) -> NoReturn:
    console.notice("sheetlife: " + " ".join(message.splitlines()))
    sys.exit(code)
