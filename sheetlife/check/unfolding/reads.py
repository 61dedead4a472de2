"""What a formula may read, told without computing it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

import numpy as np

from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.book import Book
from sheetlife.formula.functions import FUNCTIONS, Takes
from sheetlife.formula.operands import Reference
from sheetlife.formula.syntax.tree import (
    SPAN,
    ArrayFormula,
    Binary,
    Call,
    Constant,
    Name,
    Node,
    Range,
    Ref,
    Value,
    Varying,
    children,
    fixed,
    fixed_range,
    with_leaves,
)
from sheetlife.formula.values import Ints

PARAMETER = "\N{SECTION SIGN}"
"""Begins the name of a LAMBDA's parameter once it is made unlike every other name."""

_Answer = TypeVar("_Answer")


class Read(NamedTuple):
    """A rectangle that a formula may read: the smallest that holds these corners."""

    sheet: str
    corners: tuple[Ref, ...]

    @property
    def is_fixed(self) -> bool:
        """Whether it is the same from every cell."""
        return all(corner.row_fixed and corner.col_fixed for corner in self.corners)

    def seen_from(self, rows: Ints, cols: Ints) -> Reference:
        return Reference.around(self.sheet, self.corners, rows, cols)

    def reach(self, rows: Ints, cols: Ints) -> Area:
        """All that it covers from any of these cells."""
        return self.seen_from(rows, cols).reach

    def at(self, cell: Cell) -> Area:
        """What it covers from one cell."""
        rows, cols = zip(*(corner.seen_from(cell) for corner in self.corners), strict=True)
        if min(*rows, *cols) < 1:  # a relative name counts round the end of the sheet
            return self.reach(np.array([cell.row]), np.array([cell.col]))
        return Area(min(rows), min(cols), max(rows), max(cols))


@dataclass
class Needs:
    """What a formula depends on."""

    reads: list[Read] = field(default_factory=list)
    """Each once, in reading order."""
    unknown_names: list[str] = field(default_factory=list)
    is_local: bool = True
    """False if the formula can tell where it is, or may read unnamed cells that depend on that."""
    reads_unnamed: bool = False
    """Whether it may read cells that it does not name."""
    looks_up: bool = False
    """Whether it finds a cell by OFFSET from a fixed one, as in a table of the rule."""


def distinct_nodes(formula: Node) -> Iterator[Node]:
    """As `tree.walk`, but a part that is shared comes once."""
    waiting, seen = [formula], set()
    while waiting:
        node = waiting.pop()
        if id(node) not in seen:
            seen.add(id(node))
            yield node
            waiting.extend(reversed(children(node)))


def once_each(answer: Callable[[Node], _Answer]) -> Callable[[Node], _Answer]:
    """Remembers answers by the very node, since parts are shared and hashing one takes long."""
    known: dict[int, tuple[Node, _Answer]] = {}  # the node is kept, so its id stays its own

    def remembered(node: Node) -> _Answer:
        if id(node) not in known:
            known[id(node)] = node, answer(node)
        return known[id(node)][1]

    return remembered


def pinned(formula: Node, cell: Cell, own: Node | None = None) -> Node:
    """A formula as it acts in one cell, with `$` throughout. `ROW()` is then the row of `own`."""

    def pin(node: Node) -> Node:
        match node:
            case Ref():
                return fixed(Read("", (node,)).at(cell).first, node.sheet)
            case Range(first, last):
                return reference_to(first.sheet, Read("", (first, last)).at(cell))
            case Call("ROW" | "COLUMN" as function, ()) if own:
                return Call(function, (own,))
        return node

    return with_leaves(formula, pin)


def reference_to(sheet: str | None, area: Area) -> Node:
    return fixed(area.first, sheet) if area.first == area.last else fixed_range(area, sheet)


def literals(formula: Node) -> Iterator[Value]:
    """The constants that are written in a formula, TRUE() and FALSE() among them."""
    for node in distinct_nodes(formula):
        match node:
            case Constant(value) if value is not None:
                yield value
            case Call("TRUE" | "FALSE" as function):
                yield function == "TRUE"


def read_of(node: Ref | Range, sheet: str, book: Book) -> Read | None:
    """None if the book has no such sheet."""
    corners = (node,) if isinstance(node, Ref) else (node.first, node.last)
    found = book.find(corners[0].sheet or sheet)
    return Read(found, corners) if found else None


def needs_of(formula: Node, sheet: str, book: Book) -> Needs:
    """Of a formula whose names are written out."""
    needs, reads = Needs(), []
    waiting, seen = [formula], set()
    while waiting:
        node = waiting.pop()
        if id(node) in seen:
            continue
        seen.add(id(node))
        parts = children(node)
        match node:
            case Ref() | Range():
                reads.append(read_of(node, sheet, book))
            case Name(name) if not name.startswith(PARAMETER):
                if book.meaning(node, sheet) is None:
                    needs.unknown_names.append(name)
                else:  # it is defined by itself
                    needs.is_local, needs.reads_unnamed = False, True
            case Varying() | ArrayFormula():
                needs.is_local = False
            case Binary(operator, left, right) if operator == SPAN:
                reads += _spanned([needs_of(side, sheet, book) for side in (left, right)])
            case Call(function) if function in FUNCTIONS:
                parts = _note_call(node, needs, sheet, book)
        waiting.extend(reversed(parts))
    needs.reads = list(dict.fromkeys(filter(None, reads)))
    return needs


def _note_call(call: Call, needs: Needs, sheet: str, book: Book) -> tuple[Node, ...]:
    """Gives the arguments that may be read."""
    function, arguments = FUNCTIONS[call.function], call.arguments
    if len(arguments) not in function.arity:
        return arguments
    if call.function == "OFFSET" and isinstance(base := arguments[0], Ref | Range):
        origin = read_of(base, sheet, book)
        needs.looks_up = needs.reads_unnamed = True
        needs.is_local &= origin is not None and origin.is_fixed
    elif function.positional or (function.makes_references and not _resizes_nothing(call)):
        needs.is_local = False
        needs.reads_unnamed |= function.makes_references
    return tuple(
        argument
        for nth, argument in enumerate(arguments)
        if function.takes.at(nth, len(arguments)) != Takes.PLACE
        or not isinstance(argument, Ref | Range)
    )


def _resizes_nothing(call: Call) -> bool:
    """SUMIF takes its third range to be of the size of its first, whatever is written."""

    def size(node: Node) -> object:
        if not isinstance(node, Range):
            return (0, 0) if isinstance(node, Ref) else id(node)
        first, last = node.first, node.last
        is_rigid = (first.row_fixed, first.col_fixed) == (last.row_fixed, last.col_fixed)
        return (last.row - first.row, last.col - first.col) if is_rigid else id(node)

    return call.function in ("SUMIF", "AVERAGEIF") and len(set(map(size, call.arguments[::2]))) == 1


def _spanned(sides: list[Needs]) -> Iterator[Read]:
    """`A1:INDEX(C:C,5)` also reads what lies between its two ends."""
    reads = [read for side in sides for read in side.reads]
    for sheet in dict.fromkeys(read.sheet for read in reads):
        corners = (corner for read in reads if read.sheet == sheet for corner in read.corners)
        yield Read(sheet, tuple(dict.fromkeys(corners)))
