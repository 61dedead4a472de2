"""Formulas that differ only in their references and literals, as a script may write them.

With `$` on every reference, each cell has a formula of its own, and parsing and computing each by
itself takes a hundred times as long as a fill. So a crowd of lookalikes is turned back into fills.
"""

import re
import sys
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

import numpy as np

from sheetlife.formula.addresses import MAX_COLS, MAX_ROWS, Cell, column_number
from sheetlife.formula.syntax.lexing import MAX_LENGTH, NUMBER, TEXT, Syntax, tokens
from sheetlife.formula.syntax.tree import Name, Node, Value, Varying, with_leaves
from sheetlife.formula.values import Ints

_CROWD = 32
"""Fewer lookalikes than this are left as they were written."""
_FEW = 8
"""A literal with no more values than this tells fills apart. With more, it is `Varying`."""

_PATTERNS = {"col": "[A-Z]{1,3}", "row": "[0-9]{1,7}", "number": NUMBER, "text": TEXT}
_STAND_IN = "\\varying."


class Slot(NamedTuple):
    """A part of a formula's text in which a lookalike may differ."""

    kind: str
    """A key of `_PATTERNS`."""
    start: int
    end: int
    is_fixed: bool = False
    """Whether a `$` comes before it."""


@lru_cache(maxsize=512)
def slots_of(text: str, syntax: Syntax) -> list[Slot]:
    """A formula's slots, in order. The literals of an array constant are left out."""
    slots, in_braces = [], False
    for kind, match, _ in tokens(text, syntax) if len(text) <= MAX_LENGTH + 1 else ():
        if kind == "reference":
            for axis in ("col", "row"):
                if match[axis]:
                    is_fixed = match[axis][0] == "$"
                    slots.append(
                        Slot(axis, match.start(axis) + is_fixed, match.end(axis), is_fixed)
                    )
        elif kind in ("number", "text") and not in_braces:
            slots.append(Slot(kind, *match.span()))
        elif kind in ("{", "}"):
            in_braces = kind == "{"
    return slots


class Lookalikes:
    """Cells whose formulas have the same text between their slots."""

    def __init__(self, text: str, slots: list[Slot], parse: Callable[[str, Cell], Node]) -> None:
        self._between, self._slots, self._parse = _between(text, slots), slots, parse
        self._contents: list[str] = []
        """Of each slot of each cell. Equal ones are one object, which saves much memory."""
        self._cells: list[tuple[int, int]] = []

    @staticmethod
    def key(text: str, slots: list[Slot]) -> tuple[str, ...]:
        """What lookalikes have in common."""
        return (*_between(text, slots), *(slot.kind for slot in slots))

    @property
    def is_crowd(self) -> bool:
        """Whether there are enough to be worth regrouping."""
        return len(self._cells) > _CROWD

    def add(self, text: str, slots: list[Slot], here: Cell) -> None:
        """Take in a cell that is known to belong."""
        self._contents += [text[slot.start : slot.end] for slot in slots]
        self._cells.append(here)

    def admits(self, text: str, row: int, col: int) -> bool:
        """Take in a cell if it belongs."""
        match = self._pattern.fullmatch(text)
        if match is not None:
            self._contents += map(sys.intern, match.groups())
            self._cells.append((row, col))
        return match is not None

    def fills(self, number: Callable[[Callable[[], Node]], int]) -> tuple[Ints, Ints, Ints]:
        """The cells' rows and columns, and the numbers that their fills were given."""
        rows, cols = np.array(self._cells).T
        traits, freed, varying = [], set(), {}
        for nth, slot in enumerate(self._slots):
            texts = self._contents[nth :: len(self._slots)]
            distinct = dict.fromkeys(texts)
            if slot.kind in ("row", "col"):
                here, limit = (rows, MAX_ROWS) if slot.kind == "row" else (cols, MAX_COLS)
                read = int if slot.kind == "row" else column_number
                lines = _looked_up({text: read(text) for text in distinct}, texts)
                if slot.is_fixed and 2 * len(np.unique(lines - here)) <= len(distinct):
                    freed.add(nth)
                trait = lines - here if nth in freed or not slot.is_fixed else lines
                # What is off the sheet is a name and no reference, and so is like no other.
                own = 2**32 + np.arange(len(lines))
                traits.append(np.where((lines < 1) | (lines > limit), own, trait))
            elif len(distinct) > _FEW and np.inf not in (literals := list(map(_literal, texts))):
                varying[nth] = Varying(dict(zip(self._cells, literals, strict=True)))
            else:
                traits.append(_looked_up({text: n for n, text in enumerate(distinct)}, texts))
        labels, firsts = np.zeros(len(rows), np.intp), np.zeros(1, np.intp)
        for trait in traits:
            if (trait != trait[firsts][labels]).any():
                _, firsts, labels = np.unique(labels * 2**34 + trait, True, True)
        numbers = [number(partial(self._tree, nth, freed, varying)) for nth in firsts.tolist()]
        return rows, cols, np.array(numbers)[labels]

    def _tree(self, member: int, freed: set[int], varying: dict[int, Varying]) -> Node:
        parts, count = [], len(self._slots)
        for nth, content in enumerate(self._contents[member * count : (member + 1) * count]):
            parts.append(self._between[nth].removesuffix("$" if nth in freed else ""))
            parts.append(f"{_STAND_IN}{nth}" if nth in varying else content)
        formula = self._parse("".join(parts) + self._between[-1], Cell(*self._cells[member]))
        leaves = {Name(f"{_STAND_IN}{nth}"): leaf for nth, leaf in varying.items()}
        return with_leaves(formula, lambda n: leaves.get(n, n) if isinstance(n, Name) else n)

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        holes = [f"({_PATTERNS[slot.kind]})" for slot in self._slots]
        pairs = zip(self._between, [*holes, ""], strict=True)
        return re.compile("".join(re.escape(text) + hole for text, hole in pairs))


def _between(text: str, slots: list[Slot]) -> list[str]:
    starts, ends = [0, *(slot.end for slot in slots)], [*(slot.start for slot in slots), len(text)]
    return [text[start:end] for start, end in zip(starts, ends, strict=True)]


def _looked_up(table: dict[str, int], texts: Sequence[str]) -> Ints:
    if len(table) == 1:
        return np.full(len(texts), table[texts[0]])
    return np.fromiter(map(table.__getitem__, texts), np.intp, len(texts))


def _literal(text: str) -> Value:
    return text[1:-1].replace('""', '"') if text[0] == '"' else float(text)
