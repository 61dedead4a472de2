"""The jobs of "Make a workbook"."""

from pathlib import Path

import sheetlife
from sheetlife import Found, Impossible, InputError, Undecided
from sheetlife.app import boards, drawings
from sheetlife.app.boards import Json
from sheetlife.app.forms import Form
from sheetlife.app.texts import by_language, in_every_language
from sheetlife.feedback import Progress
from sheetlife.messages import message
from sheetlife.templates import LANGUAGES

_MOST = 999
"""Generations forwards or steps back."""
_LONGEST_SEARCH = 3600
_WAYS: dict[str, tuple[int, float]] = {
    "still": (0, 0),
    "up": (-1, 0),
    "down": (1, 0),
    "left": (0, -1),
    "right": (0, 1),
    "up_left": (-1, -1),
    "up_right": (-1, 1),
    "down_left": (1, -1),
    "down_right": (1, 1),
}


def open_pattern(form: Form, folder: Path, progress: Progress) -> Json:
    """The board in a pattern file, a picture or a workbook.

    Whatever the file does not say of its universe stays as it is on the page's `board`.
    """
    upload = form.upload("pattern")
    colony = sheetlife.place(upload.path, usual=boards.read_universe(form.part("board")))
    if not colony.population:
        raise InputError(message("app.no_live_cells", name=upload.name))
    boards.require_drawable(upload.name, *colony.universe.shape)
    return {"board": boards.as_json(colony)}


def predecessor(form: Form, folder: Path, progress: Progress) -> Json:
    """A board that becomes this one in `steps`."""
    target, steps = boards.read_colony(form), form.number("steps", 1, _MOST)
    seconds = form.number("seconds", 1, _LONGEST_SEARCH)
    outcome = sheetlife.find_predecessor(target, steps=steps, time_limit=seconds, progress=progress)
    return {**_outcome(outcome), "goal": steps}


def orphan(form: Form, folder: Path, progress: Progress) -> Json:
    """A board of this universe that no board leads to."""
    universe, seed = boards.read_universe(form.part("board")), form.number("seed", 0, 2**32)
    seconds = form.number("seconds", 1, _LONGEST_SEARCH)
    return _outcome(
        sheetlife.find_orphan(universe, seed=seed, time_limit=seconds, progress=progress)
    )


def figure(form: Form, folder: Path, progress: Progress) -> Json:
    """A new still life, oscillator or spaceship of the board's rule, in the middle of the board."""
    universe, direction = boards.read_universe(form.part("board")), form.choice("way", _WAYS)
    (down, right), steps = _WAYS[direction], form.number("distance", 1, _MOST)
    if universe.grid.indent(down):  # hexagons have no cell straight above
        down, right = (down, right / 2) if right else (2 * down, 0)
    outcome = sheetlife.search_figure(
        form.number("period", 1, _MOST),
        move=(down * steps, right * steps),
        rule=universe.rule,
        seed=form.number("seed", 0, 2**32),
        time_limit=form.number("seconds", 1, _LONGEST_SEARCH),
        progress=progress,
    )
    if not isinstance(outcome, Found):
        return _outcome(outcome)
    [found] = outcome.objects
    return {
        "outcome": "found",
        "board": boards.as_json(drawings.housed(found.code, outcome.colony, universe)),
        "name": by_language(lambda lang: found.title(lang) or ""),
        "code": found.code,
    }


def save(form: Form, folder: Path, progress: Progress) -> Json:
    """The board as a workbook, chained or endless, or as a GIF."""
    suffix = form.choice("format", ("xlsx", "ods", "gif"))
    endless = suffix != "gif" and form.flag("endless")
    sheetlife.save(
        folder / f"life.{suffix}",
        boards.read_colony(form),
        generations=None if endless else form.number("generations", 1, _MOST),
        endless=endless,
        lang=form.choice("lang", LANGUAGES),
        progress=progress,
    )
    return {"file": f"life.{suffix}"}


def _outcome(outcome: Found | Impossible | Undecided) -> Json:
    match outcome:
        case Found():
            return {"outcome": "found", "board": boards.as_json(outcome.colony)}
        case Impossible():
            patch = outcome.patch and boards.packed(outcome.patch.cells)
            return {"outcome": "impossible", "patch": patch}
        case Undecided():
            return {"outcome": "undecided", "reason": in_every_language(outcome.reason)}
