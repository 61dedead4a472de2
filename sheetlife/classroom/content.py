"""The plain data that every typst template is given, and boards as `boards.typ` draws them."""

from typing import Any, TypeAlias

import numpy as np

from sheetlife.classroom.exercises.puzzle import Picture
from sheetlife.classroom.phrasing import rule_in_words
from sheetlife.life import Board, Universe
from sheetlife.templates import wording

Content: TypeAlias = dict[str, Any]


def common_content(
    universe: Universe, lang: str, paper: str, large_print: bool, label: str
) -> Content:
    """What `style.typ` and `boards.typ` read. It has no secret, since pupils' pages get it.

    Templates that were copied from an earlier release print `seed`, so that is the label too.
    """
    grid, words = universe.grid, wording(lang, "handout")["page"]
    return {
        "lang": lang,
        "paper": paper,
        "large_print": large_print,
        "label": label,
        "seed": label,
        "grid": grid.name,
        "neighbours": [(1 + down, 1 + right) for down, right in grid.offsets(1)],
        "rule": rule_in_words(universe, lang),
        "words": words | {"seed": words["label"]},
    }


def picture_content(picture: Picture, caption: str = "") -> Content:
    """A board with its marks."""
    return vars(picture) | {"board": drawn(picture.board), "caption": caption}


def drawn(board: Board) -> list[str]:
    """A text for each row, with `*` for a live cell and `.` for a dead one."""
    return ["".join(row) for row in np.where(board, "*", ".").tolist()]
