"""One pupil's variant of one exercise, in no particular language."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

import numpy as np

from sheetlife.formula.addresses import Cell
from sheetlife.formula.syntax.tree import Node, Value
from sheetlife.life import Board

Place: TypeAlias = tuple[int, int]


class Formula(NamedTuple):
    """A formula, or a piece of one, as it reads in a cell."""

    tree: Node
    cell: Cell


@dataclass(frozen=True, eq=False)
class Picture:
    """A board as it is printed."""

    board: Board
    writable: bool = False
    """The pupil writes in it, so its cells are large and its live ones pale."""
    framed: bool = False
    """It has a border, to copy the far edges into."""
    lettered: Sequence[Place] = ()
    ringed: Sequence[Place] = ()
    born: Sequence[Place] = ()
    dying: Sequence[Place] = ()


@dataclass(frozen=True)
class Statement:
    """A question or an answer."""

    pictures: Sequence[Picture] = ()
    facts: Mapping[str, object] = field(default_factory=dict)
    """What fills the braces of its wording."""
    phrase: str = "text"
    """Which of the exercise's phrases that is."""
    formulas: Sequence[Formula] = ()


@dataclass(frozen=True, eq=False)
class Reply:
    """An answer as it is typed in a book: boards, and single cells."""

    boards: tuple[Board, ...] = ()
    entries: tuple[Value, ...] = ()


@dataclass(frozen=True, eq=False)
class Key:
    """All that judging a reply needs."""

    given: tuple[Board, ...]
    model: Reply
    """A right reply. Others may be right too."""


@dataclass(frozen=True)
class Puzzle:
    """A question, and its answer for the printed key and for the book."""

    identity: Hashable
    """No two pupils get puzzles in which this is equal."""
    question: Statement
    answer: Statement
    key: Key


def blank(like: Board) -> Picture:
    """A board for the pupil to fill in."""
    return Picture(np.zeros_like(like), writable=True)


def places(board: Board) -> list[Place]:
    """The live cells, in reading order."""
    return [(row, col) for row, col in np.argwhere(board).tolist()]
