"""A game's outcome in words."""

from collections.abc import Iterator, Sequence

from sheetlife.fates.game import Game
from sheetlife.fates.motion import Spaceship
from sheetlife.fates.objects import Tally
from sheetlife.life import PlaneColony
from sheetlife.messages import Message, message, worded
from sheetlife.templates import ENGLISH


def describe_game(game: Game, lang: str = ENGLISH) -> list[str]:
    """How a game ended and what is left, in a few sentences."""
    return [worded(sentence, lang) for sentence in _sentences(game, lang)]


def _sentences(game: Game, lang: str) -> Iterator[Message]:
    if game.touched_edge:
        yield message("fates.at_edge")
    if game.since is not None:
        population = game.population_after(game.since - game.start.generation)
        yield message(f"fates.{game.fate}", since=game.since, period=game.period, cells=population)
    elif not game.touched_edge:
        yield message("fates.undecided")
    if game.spaceship:
        yield _flight(game.spaceship)
    if game.fate == "growing":
        yield message("fates.gains", objects=_listed([it.counted(lang) for it in game.objects]))
    elif game.objects:
        yield message("fates.left", objects=_leftovers(game, lang))


def _leftovers(game: Game, lang: str) -> str:
    def counted(objects: Sequence[Tally], flying: bool) -> list[str]:
        return [it.counted(lang) for it in objects if (it.kind == "spaceship") == flying]

    parts = counted(game.objects, flying=False)
    if game.other_cells:
        parts.append(message("fates.other_cells", cells=game.other_cells))
    if ships := counted(game.objects, flying=True):
        key = "fates.flying_off" if isinstance(game.start, PlaneColony) else "fates.flying_round"
        parts.append(message(key, ships=_listed(ships)))
    return _listed(parts)


def _listed(parts: list[str]) -> str:
    *others, last = parts
    return message("fates.both", one=others, other=last) if others else last


def _flight(ship: Spaceship) -> Message:
    along = message("fates.down" if ship.down > 0 else "fates.up", cells=abs(ship.down))
    across = message("fates.right" if ship.right > 0 else "fates.leftwards", cells=abs(ship.right))
    moves = _listed([words for words, cells in ((along, ship.down), (across, ship.right)) if cells])
    key = "fates.spaceship" if ship.period > 1 else "fates.spaceship_of_period_one"
    return message(key, speed=ship.speed, moves=moves, period=ship.period)
