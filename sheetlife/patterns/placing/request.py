"""What a PATTERN argument asks for: `glider@10,20,turn90,mirror`."""

import os
import re
from dataclasses import dataclass

from sheetlife.errors import InputError
from sheetlife.files import PathLike
from sheetlife.messages import message

TEXT = "text:"

_MOVE = r"(?:turn-?\d{1,3}|mirror|flip)"
_PLACING = re.compile(
    rf"(?:(?P<row>-?\d{{1,12}}),(?P<col>-?\d{{1,12}})(?:,|$))?(?P<moves>{_MOVE}(?:,{_MOVE})*)?",
    re.ASCII,
)


@dataclass(frozen=True)
class Request:
    """A pattern's source, and where and which way up it goes."""

    source: str
    """A file, a sheet or range, a library name, `text:…` or `-`."""
    corner: tuple[int, int] | None = None
    """Where the top left cell goes, counting from 0."""
    moves: tuple[str, ...] = ()

    @property
    def turns(self) -> bool:
        return any(move.startswith("turn") for move in self.moves)


def parse_request(argument: PathLike) -> Request:
    """An `@` that belongs to a file's name or to a text stays where it is."""
    whole = os.fspath(argument)
    source, _, placing = whole.rpartition("@")
    if not source or exists(whole):
        return Request(whole)
    match = _PLACING.fullmatch("".join(placing.lower().split())) if placing else None
    if not match:
        in_a_path = re.search(r"[/\\#]|\.[A-Za-z]", placing)
        if whole.startswith(TEXT) or in_a_path or exists(source.rpartition("#")[0]):
            return Request(whole)
        raise InputError(message("patterns.bad_placing", whole=whole, source=source))
    moves = tuple(match["moves"].split(",")) if match["moves"] else ()
    if match["row"] is None:
        return Request(source, None, moves)
    row, col = int(match["row"]), int(match["col"])
    if min(row, col) < 1:
        raise InputError(message("patterns.counted_from_one", whole=whole))
    return Request(source, (row - 1, col - 1), moves)


def exists(name: str) -> bool:
    """Unlike `Path.exists`, this takes any text, however long or odd."""
    return os.path.exists(name)  # noqa: PTH110
