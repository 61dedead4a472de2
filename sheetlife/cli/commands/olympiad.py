"""`sheetlife olympiad`."""

import sys
from pathlib import Path

import click

from sheetlife.cli.console import Exit
from sheetlife.errors import LimitError

_STREAM = "-"
_MAX_BYTES = 100_000


@click.command("olympiad", short_help="Solve or judge the olympiad tasks.")
@click.argument("task", metavar="[LIFE.IN", default="LIFE.IN")
@click.argument("answer", metavar="[LIFE.OUT]]", default="LIFE.OUT")
@click.option("--verify", is_flag=True, help="Judge LIFE.OUT: exit 0 if it is right, 1 if wrong.")
def command(task: str, answer: str, verify: bool) -> None:
    """Solve the task in LIFE.IN and write LIFE.OUT; - is the standard input or output.

    The board has dead edges. If LIFE.IN is a board in * and . the answer is a predecessor.
    If it is M N L, the answer is an M×N board with no predecessor that does not die out before
    step L. NOT POSSIBLE is an answer like any other, with exit code 0.

    \b
    Examples:
      sheetlife olympiad
      echo 2 2 10 | sheetlife olympiad - -
      sheetlife olympiad --verify LIFE.IN pupil/LIFE.OUT
    """
    from sheetlife.files import atomic_write
    from sheetlife.search import judge_olympiad, solve_olympiad

    if verify and task == answer == _STREAM:
        raise click.UsageError("only one of the task and the answer can be the standard input")
    text = _read(task)
    if _STREAM not in (task, answer) and Path(task).resolve() == Path(answer).resolve():
        raise click.UsageError(f"{answer} cannot be both the task and the answer")
    if verify:
        accepted, reason = judge_olympiad(text, _read(answer), source=_name(task))
        click.echo(f"{'Accepted' if accepted else 'Wrong answer'}: {reason}")
        sys.exit(Exit.DONE if accepted else Exit.PROVED_NO)
    solution = solve_olympiad(text, source=_name(task))
    if answer == _STREAM:
        click.echo(solution, nl=False)
    else:
        with atomic_write(answer) as file:
            file.write(solution.encode())


def _read(path: str) -> str:
    from sheetlife.files import decode, read_text

    if path != _STREAM:
        return read_text(path, limit=_MAX_BYTES)
    data = sys.stdin.buffer.read(_MAX_BYTES + 1)
    if len(data) > _MAX_BYTES:
        raise LimitError(f"{_name(path)}: it is longer than the limit of {_MAX_BYTES:,} bytes")
    return decode(data, _name(path))


def _name(path: str) -> str:
    return "standard input" if path == _STREAM else path
