"""Recognises the cells of a fill, so that their formula is parsed once.

A file spells the formula out in every cell. Given one spelling, it is far quicker to predict the
next cell's and compare the two texts than to parse anything.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import partial
from itertools import pairwise, repeat
from math import inf
from typing import NamedTuple

import numpy as np

from sheetlife.formula.addresses import MAX_COLS, Cell, column_letters, column_number
from sheetlife.formula.syntax.lexing import Syntax
from sheetlife.formula.syntax.lookalikes import Lookalikes, Slot, slots_of
from sheetlife.formula.syntax.parsing import parse_leniently
from sheetlife.formula.syntax.tree import ArrayFormula, Constant, Node, Ref, fixed
from sheetlife.formula.values import Ints

_Shape = tuple[str, tuple[int, ...], tuple[int, ...]]
"""A text with holes for its relative rows and columns, and the offsets that go in them."""

_NOWHERE = "\0"
"""Spells a place off the sheet. No XML can hold it, so such a prediction always fails."""
_BETWEEN_CELLS = "\1"
_ROW_MARKS = [chr(code) for code in (*range(2, 9), *range(14, 32))]
"""More characters that no XML holds. A row of formulas that needs more is read cell by cell."""
_A_ROW_MARK = re.compile(f"([{''.join(_ROW_MARKS)}])")


class Entry(Enum):
    """How a formula was entered."""

    PLAIN = auto()
    ARRAY = auto()
    DYNAMIC = auto()

    def of(self, formula: Node, anchor: Ref = Ref(0, 0)) -> Node:  # noqa: B008
        """The tree of a formula that was entered so."""
        return (
            formula if self is Entry.PLAIN else ArrayFormula(formula, anchor, self is Entry.DYNAMIC)
        )


class Escaping(NamedTuple):
    """How a file spells some characters, so that texts can be compared as they are in it."""

    undo: Callable[[str], str]
    do_like: Callable[[str, str], str]
    """Given a sample from the file, and the text to be escaped in the same way."""


class Fills:
    """Numbers the distinct formulas of one sheet from 1, as its cells come in reading order."""

    def __init__(self) -> None:
        self._makers: list[Callable[[], Node]] = []
        self.spellings: dict[int, Callable[[int, int], str]] = {}
        """By number, but for crowds of lookalikes: the text in a row and a column."""
        self._recognisers: dict[tuple[Syntax, Entry], Recogniser] = {}

    def recogniser(self, syntax: Syntax, entry: Entry = Entry.PLAIN) -> "Recogniser":
        """The recogniser for one-cell formulas of this syntax and way of entry."""
        key = syntax, entry
        if key not in self._recognisers:
            self._recognisers[key] = Recogniser(self, syntax, entry)
        return self._recognisers[key]

    def number_block(self, text: str, here: Cell, syntax: Syntax, entry: Entry) -> int:
        """The number of a text that many cells share: an array formula, or a repeated cell."""
        formula = parse_leniently(text, here, syntax, pinned=True)
        return self.add(partial(entry.of, formula, fixed(here)))

    def add(self, make: Callable[[], Node]) -> int:
        """A number for a new formula, whose tree is made at the end, if a cell still has it."""
        self._makers.append(make)
        return len(self._makers)

    def regrouped(self) -> Iterator[tuple[Ints, Ints, Ints]]:
        """At the end: the rows and columns of cells that get other numbers, and those numbers."""
        for recogniser in self._recognisers.values():
            for lookalikes in recogniser.lookalikes.values():
                if lookalikes.is_crowd:
                    yield lookalikes.fills(self.add)

    def formulas(self, used: set[int]) -> list[Node]:
        """The trees, by number."""
        makers = enumerate(self._makers, start=1)
        return [make() if number in used else Constant(None) for number, make in makers]


class _Spelling:
    """How one fill is spelled in any cell."""

    __slots__ = ("col_offsets", "fill", "in_row", "letters", "row", "row_offsets", "template")

    def __init__(self, shape: _Shape, fill: int) -> None:
        self.template, self.row_offsets, self.col_offsets = shape
        self.fill = fill
        self.row, self.in_row = 0, ""
        self.letters: dict[int, tuple[str, ...]] = {}

    def at(self, row: int, col: int) -> str:
        if row != self.row:
            self.row = row
            numbers = (row + offset for offset in self.row_offsets)
            self.in_row = self.template % tuple(n if n > 0 else _NOWHERE for n in numbers)
        return self.in_row % (self.letters.get(col) or self._letters(col))

    def with_marks(self, col: int, marks: Mapping[int, str]) -> str:
        """In a column, with the mark of its offset in place of each relative row."""
        return self.template % tuple(map(marks.get, self.row_offsets)) % self._letters(col)

    def _letters(self, col: int) -> tuple[str, ...]:
        if col not in self.letters:
            self.letters[col] = tuple(
                [
                    column_letters(col + offset) if 0 < col + offset <= MAX_COLS else _NOWHERE
                    for offset in self.col_offsets
                ]
            )
        return self.letters[col]


_NO_FORMULA = _Spelling(("", (), ()), 0)


class _RowSpelling:
    """How a whole row of cells is spelled in any row."""

    def __init__(
        self, cols: list[int], spellings: list[_Spelling], escape: Callable[[str], str]
    ) -> None:
        self.cols, self.numbers = cols, [spelling.fill for spelling in spellings]
        offsets = {offset for spelling in set(spellings) for offset in spelling.row_offsets}
        self.marks = dict(zip(offsets, _ROW_MARKS, strict=False))
        self.first_row = 1 - min(offsets, default=0) if len(offsets) <= len(_ROW_MARKS) else inf
        texts = map(_Spelling.with_marks, spellings, cols, repeat(self.marks))
        self.parts = _A_ROW_MARK.split(escape(_BETWEEN_CELLS.join(texts)))
        self.slots = self.parts[1::2]

    def fits(self, row: int, cols: list[int], texts: Sequence[str]) -> bool:
        if cols != self.cols or row < self.first_row:
            return False
        numbers = {mark: str(row + offset) for offset, mark in self.marks.items()}
        self.parts[1::2] = map(numbers.__getitem__, self.slots)
        return "".join(self.parts) == _BETWEEN_CELLS.join(texts)


class Recogniser:
    """Numbers the formulas of a sheet that have one syntax and were entered in one way."""

    def __init__(self, fills: Fills, syntax: Syntax, entry: Entry) -> None:
        self.fills, self.syntax, self.entry = fills, syntax, entry
        self.lookalikes: dict[tuple[str, ...], Lookalikes] = {}
        self._known: dict[_Shape, _Spelling] = {}
        self._last = self._nothing = _Spelling((_NOWHERE, (), ()), 0)
        self._above: dict[int, _Spelling] = {}
        self._row: _RowSpelling | None = None
        self._crowds: list[Lookalikes] = []

    def number(self, text: str, row: int, col: int) -> int:
        """A cell's number. It is 0 for one of a crowd of lookalikes, until they are regrouped."""
        spelling = self._last
        if spelling is self._nothing or spelling.at(row, col) != text:
            above = self._above.get(col)
            if above is not None and above.at(row, col) == text:
                spelling = above
            elif self._crowds and self._joins_a_crowd(text, row, col):
                self._last = self._nothing
                self._above.pop(col, None)
                return 0
            else:
                spelling = self._above[col] = self._look_up(text, Cell(row, col), may_join=True)
            self._last = spelling
        return spelling.fill

    def numbers(
        self, texts: Sequence[str], rows: list[int], cols: list[int], escaping: Escaping
    ) -> list[int]:
        """The same for many cells, of which those with no formula have an empty text.

        A row that is the last one moved down is known by one comparison.
        """
        numbers: list[int] = []
        ends = np.flatnonzero(np.diff(rows, append=0)) + 1
        for start, end in pairwise([0, *ends.tolist()]):
            row, own_texts, own_cols = rows[start], texts[start:end], cols[start:end]
            if self._row and self._row.fits(row, own_cols, own_texts):
                numbers += self._row.numbers
                continue
            own, spellings = [], []
            for text, col in zip(own_texts, own_cols, strict=True):
                own.append(self.number(escaping.undo(text), row, col) if text else 0)
                spellings.append(self._last if text else _NO_FORMULA)
            is_repeated = any(own) and own == numbers[-len(own) :]
            escape = partial(escaping.do_like, "".join(own_texts))
            self._row = _RowSpelling(own_cols, spellings, escape) if is_repeated else None
            numbers += own
        return numbers

    def number_shared(self, text: str, here: Cell) -> int:
        """The number of a formula that other cells will have without spelling it."""
        return self._look_up(text, here, may_join=False).fill

    def _joins_a_crowd(self, text: str, row: int, col: int) -> bool:
        for crowd in self._crowds:  # noqa: SIM110
            if crowd.admits(text, row, col):
                return True
        return False

    def _look_up(self, text: str, here: Cell, *, may_join: bool) -> _Spelling:
        slots = slots_of(text, self.syntax)
        shape = _shape(text, slots, here)
        if shape not in self._known:
            number = self.fills.add(partial(self._tree, text, here))
            self._known[shape] = _Spelling(shape, number)
            self.fills.spellings[number] = self._known[shape].at
            if slots and may_join:
                self._note(text, slots, here)
        return self._known[shape]

    def _note(self, text: str, slots: list[Slot], here: Cell) -> None:
        key = Lookalikes.key(text, slots)
        if key not in self.lookalikes:
            self.lookalikes[key] = Lookalikes(text, slots, self._tree)
        lookalikes = self.lookalikes[key]
        lookalikes.add(text, slots, here)
        if lookalikes.is_crowd and lookalikes not in self._crowds:
            self._crowds = [lookalikes, *self._crowds[:7]]

    def _tree(self, text: str, here: Cell) -> Node:
        return self.entry.of(parse_leniently(text, here, self.syntax))


def _shape(text: str, slots: list[Slot], here: Cell) -> _Shape:
    """The template is filled in twice, first with rows and then with columns."""
    parts, rows, cols, done = [], [], [], 0
    for kind, start, end, is_fixed in slots:
        if is_fixed or kind not in ("row", "col"):
            continue
        parts.append(text[done:start].replace("%", "%%%%"))
        if kind == "row":
            parts.append("%s")
            rows.append(int(text[start:end]) - here.row)
        else:
            parts.append("%%s")
            cols.append(column_number(text[start:end]) - here.col)
        done = end
    parts.append(text[done:].replace("%", "%%%%"))
    return "".join(parts), tuple(rows), tuple(cols)
