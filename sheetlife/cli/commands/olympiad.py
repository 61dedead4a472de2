"""`sheetlife olympiad`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sheetlife.cli import console, options
from sheetlife.cli.console import Exit
from sheetlife.messages import message

if TYPE_CHECKING:
    from sheetlife import Judgement

_STREAM = "-"


@click.command("olympiad", short_help="Solve or judge the olympiad tasks.")
@click.argument("task", metavar="[LIFE.IN", default="LIFE.IN", callback=options.named)
@click.argument("answer", metavar="[LIFE.OUT", required=False, callback=options.named)
@click.argument("jury", metavar="[JURY.OUT]]]", required=False, callback=options.named)
@click.option(
    "--verify",
    is_flag=True,
    help="Judge LIFE.OUT: exit 0 if it is right, 1 if wrong, and 3 if JURY.OUT is wrong.",
)
@options.force
@options.as_json
def command(
    task: str, answer: str | None, jury: str | None, verify: bool, force: bool, as_json: bool
) -> None:
    """Solve the task in LIFE.IN and write LIFE.OUT; - is the standard input or output.

    The board has dead edges. If LIFE.IN is a board in * and . the answer is a predecessor.
    If it is M N L, the answer is an M×N board with no predecessor that does not die out before
    step L. NOT POSSIBLE is an answer like any other, with exit code 0. A LIFE.OUT that sheetlife
    did not write is kept as LIFE.kept.OUT.

    \b
    Examples:
      sheetlife olympiad
      echo 2 2 10 | sheetlife olympiad - -
      sheetlife olympiad --verify LIFE.IN pupil/LIFE.OUT JURY.OUT
    """
    if not verify and (jury or as_json):
        raise click.UsageError(message("olympiad.only_to_verify"))
    if verify and [task, answer, jury].count(_STREAM) > 1:
        raise click.UsageError(message("olympiad.one_stream"))
    task = _found(task)
    if answer is None:
        answer = "life.out" if Path(task).name == "life.in" else "LIFE.OUT"
    text = _read_task(task)
    if _STREAM not in (task, answer) and Path(task).resolve() == Path(answer).resolve():
        raise click.UsageError(message("olympiad.same_file", path=answer))
    if verify:
        sys.exit(_verify(text, _name(task), _found(answer), jury and _found(jury), as_json))
    _solve(text, _name(task), answer, force)


def _solve(task: str, source: str, answer: str, force: bool) -> None:
    from sheetlife import solve_olympiad
    from sheetlife.files import guard

    solution = solve_olympiad(task, source=source)
    if answer == _STREAM:
        click.echo(solution, nl=False)
        return
    with guard.writing(answer, force) as file:
        file.write(solution.encode())


def _verify(task: str, source: str, answer: str, jury: str | None, as_json: bool) -> Exit:
    """The verdict rests on proof, so the jury's answer is not trusted, but judged too."""
    accepted, reason = _judged(task, source, answer)
    verdict, code = ("accepted", Exit.DONE) if accepted else ("wrong", Exit.PROVED_NO)
    said = message(f"olympiad.{verdict}", reason=reason)
    if jury and not (of_jury := _judged(task, source, jury)).accepted:
        verdict, code = "jury-wrong", Exit.UNDECIDED  # which is also testlib's code for this
        said = reason = message("olympiad.wrong_jury", path=_name(jury), reason=of_jury.reason)
    if as_json:
        console.print_json({"verdict": verdict, "accepted": code == Exit.DONE, "reason": reason})
    else:
        console.say(said)
    return code


def _judged(task: str, source: str, answer: str) -> "Judgement":
    from sheetlife import Judgement, LimitError, judge_olympiad
    from sheetlife.search.olympiad import MAX_BYTES

    try:
        content = _read(answer)
    except LimitError:
        return Judgement(False, message("olympiad.too_long", limit=MAX_BYTES))
    return judge_olympiad(task, content, source=source)


def _read_task(path: str) -> str:
    from sheetlife.files.decoding import decode

    return decode(_read(path), _name(path))


def _read(path: str) -> bytes:
    from sheetlife.files import read_bytes, read_stream
    from sheetlife.search.olympiad import MAX_BYTES

    if path == _STREAM:
        return read_stream(sys.stdin.buffer, _name(path), limit=MAX_BYTES)
    return read_bytes(path, limit=MAX_BYTES)


def _found(path: str) -> str:
    from sheetlife.files import in_any_case

    return path if path == _STREAM else str(in_any_case(Path(path)))


def _name(path: str) -> str:
    return message("olympiad.standard_input") if path == _STREAM else path
