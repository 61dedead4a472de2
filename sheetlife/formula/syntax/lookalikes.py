"""Formulas that differ only in their references and literals, as a script may write them.

With `$` on every reference, each cell has a formula of its own, and parsing and computing each by
itself takes a hundred times as long as a fill. So a crowd of lookalikes is turned back into fills.
If its references follow no pattern, each becomes an INDEX of the whole sheet, so that it is one.
"""

import re
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

import numpy as np

from sheetlife.formula.addresses import (
    MAX_COLS,
    MAX_ROWS,
    Area,
    Cell,
    column_number,
    is_in_another_file,
)
from sheetlife.formula.syntax.lexing import MAX_LENGTH, NUMBER, TEXT, Syntax, tokens
from sheetlife.formula.syntax.tree import (
    SPAN,
    Binary,
    Name,
    Node,
    Range,
    Ref,
    Value,
    Varying,
    call,
    fixed_range,
    walk,
    with_leaves,
)
from sheetlife.formula.values import Ints

_CROWD = 32
"""Fewer lookalikes than this are left as they were written."""
_FEW = 8
"""A literal with no more values than this tells fills apart. With more, it is `Varying`."""

_PATTERNS = {"col": "[A-Z]{1,3}", "row": "[0-9]{1,7}", "number": NUMBER, "text": TEXT}
_LAST = {"row": MAX_ROWS, "col": MAX_COLS}
_SHEET = Area(1, 1, MAX_ROWS, MAX_COLS)
_OFF_THE_SHEET = 2**32
_SCATTERED = 500
"""Fills. Only a crowd that would make more has its references turned into INDEX."""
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
        traits, freed, varying, lines = {}, set(), {}, {}
        for nth, slot in enumerate(self._slots):
            texts = self._contents[nth :: len(self._slots)]
            distinct = dict.fromkeys(texts)
            if slot.kind in _LAST:
                here, read = (rows, int) if slot.kind == "row" else (cols, column_number)
                lines[nth] = own = _looked_up({text: read(text) for text in distinct}, texts)
                if slot.is_fixed and 2 * len(np.unique(own - here)) <= len(distinct):
                    freed.add(nth)
                trait = own - here if nth in freed or not slot.is_fixed else own
                # What is off the sheet is a name and no reference, and so is like no other.
                is_off = (own < 1) | (own > _LAST[slot.kind])
                traits[nth] = np.where(is_off, _OFF_THE_SHEET + np.arange(len(own)), trait)
            elif len(distinct) > _FEW and np.inf not in (literals := list(map(_literal, texts))):
                varying[nth] = Varying(dict(zip(self._cells, literals, strict=True)))
            else:
                traits[nth] = _looked_up({text: n for n, text in enumerate(distinct)}, texts)
        firsts, labels = _grouped(traits.values(), len(rows))
        if len(firsts) > max(_SCATTERED, len(rows) // 2) and self._may_scatter(traits):
            firsts, labels = _grouped((traits[n] for n in traits.keys() - lines), len(rows))
            for nth, own in lines.items():
                varying[nth] = Varying(
                    dict(zip(self._cells, map(float, own.tolist()), strict=True))
                )
        numbers = [number(partial(self._tree, nth, freed, varying)) for nth in firsts.tolist()]
        return rows, cols, np.array(numbers)[labels]

    def _may_scatter(self, traits: dict[int, Ints]) -> bool:
        """Whether each reference is to one sheet of this file, and has a row and a column."""
        kinds = "".join(slot.kind[0] for slot in self._slots)
        is_on_the_sheet = all(trait.max() < _OFF_THE_SHEET for trait in traits.values())
        if not is_on_the_sheet or {"c", "r"} & set(kinds.replace("cr", "")):
            return False
        leaves = list(walk(self._tree(0, set(), {})))
        corners = [
            n.first if isinstance(n, Range) else n for n in leaves if isinstance(n, Ref | Range)
        ]
        count = len(corners) + sum(isinstance(node, Range) for node in leaves)
        is_linked = any(is_in_another_file(corner.sheet or "") for corner in corners)
        return count == kinds.count("cr") and not is_linked

    def _tree(self, member: int, freed: set[int], varying: dict[int, Varying]) -> Node:
        """Each slot that varies is parsed as a stand-in: a name, or a fixed row with its number."""
        parts, count = [], len(self._slots)
        for nth, content in enumerate(self._contents[member * count : (member + 1) * count]):
            stand_in = {"col": "$A", "row": f"${nth}"}.get(
                self._slots[nth].kind, f"{_STAND_IN}{nth}"
            )
            is_changed = nth in freed or (nth in varying and self._slots[nth].is_fixed)
            parts.append(self._between[nth].removesuffix("$" if is_changed else ""))
            parts.append(stand_in if nth in varying else content)
        formula = self._parse("".join(parts) + self._between[-1], Cell(*self._cells[member]))
        literals = {Name(f"{_STAND_IN}{nth}"): leaf for nth, leaf in varying.items()}
        is_scattered = any(self._slots[nth].kind == "row" for nth in varying)

        def cell(corner: Ref, sheet: str | None) -> Node:
            return call(
                "INDEX", fixed_range(_SHEET, sheet), varying[corner.row], varying[corner.row - 1]
            )

        def real(leaf: Node) -> Node:
            if is_scattered and isinstance(leaf, Range):
                sheet = leaf.first.sheet
                return Binary(SPAN, cell(leaf.first, sheet), cell(leaf.last, sheet))
            if is_scattered and isinstance(leaf, Ref):
                return cell(leaf, leaf.sheet)
            return literals.get(leaf, leaf) if isinstance(leaf, Name) else leaf

        return with_leaves(formula, real)

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        holes = [f"({_PATTERNS[slot.kind]})" for slot in self._slots]
        pairs = zip(self._between, [*holes, ""], strict=True)
        return re.compile("".join(re.escape(text) + hole for text, hole in pairs))


def _between(text: str, slots: list[Slot]) -> list[str]:
    starts, ends = [0, *(slot.end for slot in slots)], [*(slot.start for slot in slots), len(text)]
    return [text[start:end] for start, end in zip(starts, ends, strict=True)]


def _grouped(traits: Iterable[Ints], count: int) -> tuple[Ints, Ints]:
    """Label the cells that agree in all their traits: the first of each label, and each cell's."""
    labels, firsts = np.zeros(count, np.intp), np.zeros(1, np.intp)
    for trait in traits:
        if (trait != trait[firsts][labels]).any():
            _, firsts, labels = np.unique(labels * 2**34 + trait, True, True)
    return firsts, labels


def _looked_up(table: dict[str, int], texts: Sequence[str]) -> Ints:
    if len(table) == 1:
        return np.full(len(texts), table[texts[0]])
    return np.fromiter(map(table.__getitem__, texts), np.intp, len(texts))


def _literal(text: str) -> Value:
    return text[1:-1].replace('""', '"') if text[0] == '"' else float(text)
