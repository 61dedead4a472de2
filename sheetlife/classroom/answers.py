"""Where exercises are answered in a book, and what the replies there earn.

A hidden column labels the first row of an exercise's boards, and the row of each single cell.
So the sheet may be renamed or moved, and rows may be inserted between the exercises.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from sheetlife.classroom.exercises import EXERCISES
from sheetlife.classroom.exercises.judging import Level, number_in
from sheetlife.classroom.exercises.puzzle import Key, Reply
from sheetlife.formula.addresses import Cell
from sheetlife.formula.book import Book, Sheet
from sheetlife.formula.syntax.printing import spell
from sheetlife.formula.syntax.tree import Range, Ref, Value
from sheetlife.layout import Layout, generation_of
from sheetlife.life import Board, Universe

MARGIN = 2
"""From the column of the labels to the first that is used."""


@dataclass(frozen=True)
class JudgedReply:
    """What a reply in the book earns."""

    level: Level
    key: Key
    reply: Reply | None
    """None if its place in the book is gone."""


def boards_label(exercise: str) -> str:
    """Stands in the first row of an exercise's boards."""
    return f"{exercise}:boards"


def entry_label(exercise: str, entry: int) -> str:
    """Stands in the row of a single cell, counted from 0."""
    return f"{exercise}:entry-{entry + 1}"


def entry_cell(label: Cell) -> Cell:
    """The cell to type in, from its label's."""
    return label._replace(col=label.col + MARGIN)


def board_layouts(key: Key, universe: Universe, label: Cell) -> list[Layout]:
    """Side by side: the given boards, and then those to fill in."""
    layouts, span = [], universe.grid.period
    left = label.col + MARGIN - (span - 1)
    for board in *key.given, *key.model.boards:
        rows, cols = board.shape
        layouts.append(Layout(replace(universe, rows=rows, cols=cols), Cell(label.row, left)))
        left += (cols + 1) * span
    return layouts


def judge_answers(
    book: Book, keys: Mapping[str, Key], universe: Universe
) -> dict[str, JudgedReply]:
    """Of each exercise that has a key. `universe` is the lesson's."""
    judgements = {}
    for name, key in keys.items():
        reply = _read_reply(book, name, key, universe)
        judgements[name] = JudgedReply(_level(name, key, reply, universe), key, reply)
    return judgements


def _level(name: str, key: Key, reply: Reply | None, universe: Universe) -> Level:
    if reply is None:
        return "human"
    if not any(map(np.any, reply.boards)) and all(entry is None for entry in reply.entries):
        return "blank"
    for typed, wanted in zip(reply.entries, key.model.entries, strict=True):
        if isinstance(wanted, int) and isinstance(typed, str) and number_in(typed) is None:
            return "human"  # words where a number was asked for may well be right
    return EXERCISES[name].judge(key, reply, universe)


def _read_reply(book: Book, name: str, key: Key, universe: Universe) -> Reply | None:
    boards, entries = [], []
    if key.model.boards:
        found = _find(book, boards_label(name))
        if found is None:
            return None
        sheet, label = found
        layouts = board_layouts(key, universe, label)
        shown = [_board(sheet, layout) for layout in layouts]
        if not all(map(np.array_equal, shown, key.given)):
            return None  # cells were inserted or deleted, or the question was changed
        boards = shown[len(key.given) :]
    for number in range(len(key.model.entries)):
        found = _find(book, entry_label(name, number))
        if found is None:
            return None
        entries.append(_entry(found[0], entry_cell(found[1])))
    return Reply(tuple(boards), tuple(entries))


def _find(book: Book, label: str) -> tuple[Sheet, Cell] | None:
    for name in book.sheet_names:
        if generation_of(name) is None:
            sheet = book.sheet(name)
            for row, col in np.argwhere(sheet.stored.holds(label)).tolist():
                return sheet, Cell(int(sheet.rows[row]), int(sheet.cols[col]))
    return None


def _board(sheet: Sheet, layout: Layout) -> Board:
    """Any mark is a live cell here, an "x" too: no formula reads it."""
    board = layout.universe.empty()
    for row, col in np.ndindex(board.shape):
        mark = sheet.stored_at(layout.address(row, col))
        mark = mark.strip() if isinstance(mark, str) else mark
        board[row, col] = mark not in (None, "", 0, "0", ".", "-")
    return board


def _entry(sheet: Sheet, cell: Cell) -> Value:
    """A reference that was typed with its `=` is read as it was typed, not for its value."""
    fill, value = sheet.fill_at(cell), sheet.stored_at(cell)
    if fill and (value is None or _leaves_the_sheet(fill.formula)):
        return "=" + spell(fill.formula, cell)
    return value.strip() or None if isinstance(value, str) else value


def _leaves_the_sheet(formula: object) -> bool:
    return isinstance(formula, Range) or (isinstance(formula, Ref) and formula.sheet is not None)
