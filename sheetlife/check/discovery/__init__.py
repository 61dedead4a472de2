"""Finds the games in a workbook of any layout, from its formulas and not from its names.

Nothing here is trusted: it only tells the proof what to prove.
"""

from typing import NamedTuple

from sheetlife.check.discovery.boards import BoardFinder
from sheetlife.check.discovery.games import FoundGame, Joiner, Link
from sheetlife.check.discovery.loose_ends import loose_ends
from sheetlife.check.findings import Finding
from sheetlife.check.unfolding import Unfolded
from sheetlife.life import Rule

__all__ = ["Discovery", "FoundGame", "Link", "find_games"]


class Discovery(NamedTuple):
    games: list[FoundGame]
    loose_ends: list[Finding]


def find_games(book: Unfolded, rule: Rule) -> Discovery:
    """`rule` is the one that is expected. It only helps to tell a board from a helper grid."""
    finder = BoardFinder(book, rule)
    games = Joiner(finder).games()
    return Discovery(games, list(loose_ends(finder, games)))
