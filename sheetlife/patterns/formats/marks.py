"""The characters with which people draw cells, and the one way from rows of them to a box."""

import numpy as np

from sheetlife.errors import InputError
from sheetlife.life import Board
from sheetlife.messages import message
from sheetlife.patterns import geometry

# Each live mark, with its other case and its Cyrillic look-alikes.
_LIVE_KINDS = ("*", "OoОо", "XxХх×", "#", "1", "@", "+", "■█⬛●•")
LIVE = "".join(_LIVE_KINDS)
DEAD = ".0-_·□⬜○"
UNKNOWN = "?"
ALL = frozenset(LIVE + DEAD)

_BITS = str.maketrans(dict.fromkeys(LIVE, "\1") | dict.fromkeys(DEAD + UNKNOWN + " ", "\0"))


def box(rows: dict[int, str]) -> Board:
    """Rows of marks, by line number. A space is dead, and so is the rest of a short row."""
    width = max(map(len, rows.values()), default=0)
    geometry.require_room(len(rows), width)
    _require_one_meaning(rows)
    bits = "".join(row.ljust(width) for row in rows.values()).translate(_BITS)
    return np.frombuffer(bits.encode(), dtype=bool).reshape(len(rows), width)


def unknown_cells(rows: dict[int, str]) -> Board | None:
    """Those of the box that may be anything, if there are any."""
    if not any(UNKNOWN in row for row in rows.values()):
        return None
    width = max(map(len, rows.values()))
    return np.array([[mark == UNKNOWN for mark in row.ljust(width)] for row in rows.values()])


def lines(cells: Board, dead: str, alive: str, between: str = "") -> bytes:
    """The cells as ASCII text, a line a row."""
    stride = len(between) + 1
    text = np.full((len(cells), (cells.shape[1] - 1) * stride + 2), ord(between or dead), np.uint8)
    text[:, :-1:stride] = np.where(cells, np.uint8(ord(alive)), np.uint8(ord(dead)))
    text[:, -1] = ord("\n")
    return text.tobytes()


def _require_one_meaning(rows: dict[int, str]) -> None:
    """Refuse a drawing in which O might be dead, as among X's, or 0 alive, as among dots."""
    text = "".join(rows.values())
    used = {mark for mark in ALL if mark in text}
    live = [min(used & set(kind)) for kind in _LIVE_KINDS if used & set(kind)]
    if len(live) > 1 and ("1" in live or not used & set(DEAD)):
        doubtful, other = sorted(live, key=text.count)[:2]
    elif {"0", "."} <= used and "1" not in live:
        doubtful, other = "0", "."
    else:
        return
    line = next(number for number, row in rows.items() if doubtful in row)
    raise InputError(message("formats.doubtful_mark", line=line, mark=doubtful, other=other))
