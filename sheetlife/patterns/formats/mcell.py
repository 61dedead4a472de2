"""The format of Mirek's Cellebration: `#RULE 23/3`, `#BOARD 100x50`, and runs on `#L` lines."""

import re

from sheetlife.errors import InputError
from sheetlife.life import CONWAY
from sheetlife.life.rule import colours_cells
from sheetlife.messages import message
from sheetlife.patterns import geometry, golly
from sheetlife.patterns.complaints import blaming, excerpt, line_at
from sheetlife.patterns.formats import runs
from sheetlife.patterns.pattern import Habitat, Pattern

_SIGNATURE = re.compile(r"^[ \t]*+#MCell\b", re.MULTILINE | re.IGNORECASE)
_ALL_BUT_RUNS = re.compile(r"^(?:[ \t]*+#L[ \t]|.*)", re.MULTILINE)
_BOARD = re.compile(r"([0-9]{1,12}) *+[xX×] *+([0-9]{1,12})")

# Their rules are spelt as Golly's are, so the rule itself tells whether it can be played.
_KNOWN_GAMES = {"life", "generations", "larger than life"}

# MCell colours a live cell by its age.
_ANY_STATE = dict.fromkeys(runs.ODD_STATES, "o")


def recognises(text: str) -> bool:
    """By its `#MCell` line."""
    return bool(_SIGNATURE.search(text))


def read(text: str) -> Pattern:
    """The cells, in the middle of the file's board if it has one."""
    rule = _setting(text, "GOLLY") or _setting(text, "RULE")
    game = None if _setting(text, "GOLLY") else _setting(text, "GAME")
    if game and game[1].lower() not in _KNOWN_GAMES:
        with blaming(line_at(text, game.start())):
            raise InputError(message("formats.mcell_game", game=excerpt(game[1])))
    habitat = _habitat(text, rule)

    tags = {".": "b"} | (runs.ODD_STATES if rule and colours_cells(rule[1]) else _ANY_STATE)
    body = _ALL_BUT_RUNS.sub("", text)  # the lines keep their numbers
    if stray := runs.stray(body, tags):
        with blaming(line_at(body, stray.start())):
            raise InputError(message("formats.mcell_tag", tag=stray[0]))
    cells, _ = runs.decode(runs.compact(body, 0, len(body), tags), (0, 0))

    # Golly draws the runs from the corner, then moves them by half of the room that is left.
    down, across = (
        max(side + 1 - (live.stop - live.start), 0) // 2 - side // 2
        for side, live in zip(
            (habitat.rows or 0, habitat.cols or 0), geometry.live_bounds(cells), strict=True
        )
    )
    return golly.placed(cells, habitat, (down, across))


def _habitat(text: str, rule: re.Match[str] | None) -> Habitat:
    habitat = Habitat()
    if rule:
        with blaming(line_at(text, rule.start())):
            habitat = golly.parse_habitat(rule[1])
    if not (board := _setting(text, "BOARD")):
        return habitat
    wrap = _setting(text, "WRAP")
    with blaming(line_at(text, board.start())):
        if not (size := _BOARD.fullmatch(board[1])):
            raise InputError(message("formats.mcell_board", text=excerpt(board[1])))
        kind = "T" if wrap and wrap[1] != "0" else "P"
        return golly.parse_habitat(f"{habitat.rule or CONWAY}:{kind}{size[1]},{size[2]}")


def _setting(text: str, name: str) -> re.Match[str] | None:
    """The first line such as `#WRAP 1`, with its value as the group."""
    return re.search(rf"^[ \t]*+#{name}[ \t]++(.*\S)", text, re.MULTILINE)
