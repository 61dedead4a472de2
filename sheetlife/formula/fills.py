"""Recognises the cells of a fill, so that their formula is parsed once.

A file spells the formula out in every cell. Given one spelling, it is far quicker to predict the
next cell's and compare the two texts than to parse anything.
"""

from collections.abc import Iterator

from sheetlife.formula.addresses import MAX_COLS, Cell, column_letters, column_number
from sheetlife.formula.lexing import MAX_LENGTH, Syntax, tokens
from sheetlife.formula.parsing import parse_leniently
from sheetlife.formula.tree import ArrayFormula, Node, Ref

_Shape = tuple[str, tuple[int, ...], tuple[int, ...]]
"""A text with holes for its relative rows and columns, and the offsets that go in them."""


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
        letters = self.letters.get(col)
        if letters is None:
            letters = self.letters[col] = tuple(
                column_letters(col + offset) if 0 < col + offset <= MAX_COLS else _NOWHERE
                for offset in self.col_offsets
            )
        return self.in_row % letters


_NOWHERE = "\0"
"""Spells a place off the sheet. No XML can hold it, so such a prediction always fails."""


class Fills:
    """Numbers the distinct formulas of one sheet from 1, as its cells come in reading order."""

    def __init__(self) -> None:
        self.formulas: list[Node] = []
        self._known: dict[tuple[_Shape, int, bool], _Spelling] = {}
        self._last = _Spelling((_NOWHERE, (), ()), 0)
        self._above: dict[int, _Spelling] = {}

    def number(self, text: str, row: int, col: int, syntax: Syntax) -> int:
        spelling = self._last
        if spelling.at(row, col) != text:
            above = self._above.get(col)
            if above is not None and above.at(row, col) == text:
                spelling = above
            else:
                spelling = self._above[col] = self._look_up(text, Cell(row, col), syntax)
            self._last = spelling
        return spelling.fill

    def number_array(self, text: str, here: Cell, syntax: Syntax, *, one_cell: bool) -> int:
        """For a formula that was entered as an array, from its top left cell."""
        if one_cell:
            return self._look_up(text, here, syntax, as_array=True).fill
        formula = parse_leniently(text, here, syntax, pinned=True)
        return self._add(ArrayFormula(formula, Ref(*here, row_fixed=True, col_fixed=True)))

    def number_repeated(self, text: str, here: Cell, syntax: Syntax) -> int:
        """For cells that all have the very same text, and so look at the very same cells."""
        return self._add(parse_leniently(text, here, syntax, pinned=True))

    def _look_up(self, text: str, here: Cell, syntax: Syntax, as_array: bool = False) -> _Spelling:
        key = (_shape(text, here, syntax), id(syntax), as_array)
        if key not in self._known:
            formula = parse_leniently(text, here, syntax)
            fill = self._add(ArrayFormula(formula, Ref(0, 0)) if as_array else formula)
            self._known[key] = _Spelling(key[0], fill)
        return self._known[key]

    def _add(self, formula: Node) -> int:
        self.formulas.append(formula)
        return len(self.formulas)


def _shape(text: str, here: Cell, syntax: Syntax) -> _Shape:
    """The template is filled in twice, first with rows and then with columns."""
    parts, rows, cols, done = [], [], [], 0
    for axis, start, end in _relative_parts(text, syntax):
        parts.append(text[done:start].replace("%", "%%%%"))
        if axis == "row":
            parts.append("%s")
            rows.append(int(text[start:end]) - here.row)
        else:
            parts.append("%%s")
            cols.append(column_number(text[start:end]) - here.col)
        done = end
    parts.append(text[done:].replace("%", "%%%%"))
    return "".join(parts), tuple(rows), tuple(cols)


def _relative_parts(text: str, syntax: Syntax) -> Iterator[tuple[str, int, int]]:
    if len(text) > MAX_LENGTH + 1:
        return
    for kind, match, _ in tokens(text, syntax):
        if kind == "reference":
            for axis in ("col", "row"):
                if match[axis] and match[axis][0] != "$":
                    yield axis, *match.span(axis)
