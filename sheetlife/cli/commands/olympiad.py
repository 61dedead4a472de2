"""`sheetlife olympiad`."""

import sys
from pathlib import Path

import click

from sheetlife.cli import console, options
from sheetlife.cli.console import Exit

_STREAM = "-"
_MAX_BYTES = 100_000


@click.command("olympiad", short_help="Solve or judge the olympiad tasks.")
@click.argument("task", metavar="[LIFE.IN", default="LIFE.IN", callback=options.named)
@click.argument("answer", metavar="[LIFE.OUT]]", default="LIFE.OUT", callback=options.named)
@click.option("--verify", is_flag=True, help="Judge LIFE.OUT: exit 0 if it is right, 1 if wrong.")
@options.force
def command(task: str, answer: str, verify: bool, force: bool) -> None:
    """Solve the task in LIFE.IN and write LIFE.OUT; - is the standard input or output.

    The board has dead edges. If LIFE.IN is a board in * and . the answer is a predecessor.
    If it is M N L, the answer is an M×N board with no predecessor that does not die out before
    step L. NOT POSSIBLE is an answer like any other, with exit code 0. A LIFE.OUT that sheetlife
    did not write is kept as LIFE.kept.OUT.

    \b
    Examples:
      sheetlife olympiad
      echo 2 2 10 | sheetlife olympiad - -
      sheetlife olympiad --verify LIFE.IN pupil/LIFE.OUT
    """
    from sheetlife.files import guard
    from sheetlife.messages import message
    from sheetlife.search import judge_olympiad, solve_olympiad

    if verify and task == answer == _STREAM:
        raise click.UsageError(message("olympiad.one_stream"))
    text = _read(task)
    if _STREAM not in (task, answer) and Path(task).resolve() == Path(answer).resolve():
        raise click.UsageError(message("olympiad.same_file", path=answer))
    if verify:
        accepted, reason = judge_olympiad(text, _read(answer), source=_name(task))
        console.say(message("olympiad.accepted" if accepted else "olympiad.wrong", reason=reason))
        sys.exit(Exit.DONE if accepted else Exit.PROVED_NO)
    solution = solve_olympiad(text, source=_name(task))
    if answer == _STREAM:
        click.echo(solution, nl=False)
        return
    with guard.writing(answer, force) as file:
        file.write(solution.encode())


def _read(path: str) -> str:
    from sheetlife.files import read_stream
    from sheetlife.files.decoding import decode, read_text

    if path != _STREAM:
        return read_text(path, limit=_MAX_BYTES)
    return decode(read_stream(sys.stdin.buffer, _name(path), limit=_MAX_BYTES), _name(path))


def _name(path: str) -> str:
    from sheetlife.messages import message

    return message("olympiad.standard_input") if path == _STREAM else path
