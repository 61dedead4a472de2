"""The `sheetlife` program: finds the command, and turns whatever stops it into one line."""

import gc
import importlib
import os
import pkgutil
import re
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from sheetlife import __version__
from sheetlife.cli import commands, console, options, streams
from sheetlife.cli.console import Exit
from sheetlife.cli.language import speaking
from sheetlife.cli.translation import translated, translating_click
from sheetlife.errors import SheetlifeError


class _Commands(click.Group):
    def main(self, args: Sequence[str] | None = None, *more: Any, **settings: Any) -> Any:
        with speaking(sys.argv[1:] if args is None else args), translating_click():
            # On Windows click would read `life[1].xlsx` as a wildcard, and open `life1.xlsx`.
            settings["windows_expand_args"] = False
            return click.Group.main(translated(self, "sheetlife"), args, *more, **settings)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        if not any("--lang" in parameter.opts for parameter in command.params):
            options.spoken_language(command)
        return translated(command, cmd_name)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _failing_in_one_line():  # --help is printed from here
            return super().parse_args(ctx, [_unquoted(word) for word in args])

    def invoke(self, ctx: click.Context) -> None:
        from sheetlife.files import noting_inputs

        with _failing_in_one_line(), noting_inputs():
            try:
                super().invoke(ctx)
            finally:  # also on the way out with an exit code
                sys.stdout.flush()


def _unquoted(word: str) -> str:
    """bash needs apostrophes round `settings!B4`, and cmd.exe passes them on to us."""
    quoted = re.fullmatch(r"'([^']*![^']*)'", word)
    return quoted[1] if quoted else word


@contextmanager
def _failing_in_one_line() -> Iterator[None]:
    try:
        yield
    except click.exceptions.NoArgsIsHelpError:
        raise
    except (SheetlifeError, click.UsageError, OSError, MemoryError, KeyboardInterrupt) as error:
        if isinstance(error, OSError) and not error.filename:
            streams.abandon_output()
            if streams.is_closed_pipe(error):
                sys.exit(Exit.CLOSED_PIPE)  # quietly, as `sheetlife … | head` expects
        console.complain(_complaint(error))
        sys.exit(Exit.INTERRUPTED if isinstance(error, KeyboardInterrupt) else Exit.BAD_INPUT)


def _complaint(error: BaseException) -> object:
    from sheetlife.files import cause_of
    from sheetlife.messages import message

    match error:
        case click.UsageError():
            return error.format_message().replace(error.message, console.spoken(error.message))
        case OSError():
            path = error.filename or message("program.output")
            return message("files.failed", path=path, cause=cause_of(error))
        case MemoryError():
            return message("program.no_memory")
        case KeyboardInterrupt():
            return message("program.interrupted")
    return error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="sheetlife")
@options.spoken_language
def program() -> None:
    """Conway's Game of Life as a live workbook for Excel and LibreOffice.

    \b
    Example:
      sheetlife build --rows 50 --cols 100 --pattern glider out.xlsx
    """
    console.show_notices()


def tune_process() -> None:
    """Settings for speed, which a program may choose and a library may not."""
    # Nothing here multiplies matrices, and starting the threads for it slows numpy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports alone set the collector off hundreds of times, and it finds nothing.
    gc.set_threshold(100_000)


def main() -> None:
    tune_process()
    # So that a polite kill, or a closed terminal, tidies up as Ctrl-C does.
    for number in signal.Signals:
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    streams.prepare()
    try:
        program(prog_name="sheetlife")
    finally:
        gc.freeze()  # or Python would search all objects for cycles, only to exit
