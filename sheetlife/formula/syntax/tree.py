"""A formula as a tree, in relative form: every cell of a filled range has the same one."""

import operator
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import TypeAlias

from sheetlife.formula.addresses import Area, Cell


class ErrorValue(Enum):
    """An error that a cell can hold, such as `ErrorValue.DIV0`. Its `value` is how it is shown."""

    NULL = "#NULL!"
    DIV0 = "#DIV/0!"
    VALUE = "#VALUE!"
    REF = "#REF!"
    NAME = "#NAME?"
    NUM = "#NUM!"
    NA = "#N/A"
    SPILL = "#SPILL!"
    CALC = "#CALC!"


Value: TypeAlias = float | str | bool | ErrorValue | None
"""What a cell holds. None is an empty cell."""


def exact(value: Hashable) -> Hashable:
    """A key by which to compare or deduplicate values, or tuples of them, so that TRUE is not 1.

    Python holds that `True == 1.0`. A spreadsheet does not.
    """
    if isinstance(value, tuple):
        return tuple(map(exact, value))
    return (bool, value) if isinstance(value, bool) else value


@dataclass(frozen=True, slots=True)
class Constant:
    """A literal. `Constant(None)` is an argument left out, as in `SUM(A1,)`."""

    value: Value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Constant) and exact(self.value) == exact(other.value)


@dataclass(frozen=True, slots=True)
class Ref:
    """One cell. A fixed (`$`) row or column is its number; any other is an offset from here."""

    row: int
    col: int
    row_fixed: bool = False
    col_fixed: bool = False
    sheet: str | None = None

    def seen_from(self, here: Cell) -> Cell:
        return Cell(
            self.row if self.row_fixed else here.row + self.row,
            self.col if self.col_fixed else here.col + self.col,
        )


@dataclass(frozen=True, slots=True)
class Range:
    """A rectangle between two corners. The first says which sheet it is on."""

    first: Ref
    last: Ref


@dataclass(frozen=True, slots=True)
class Name:
    """A defined name, a table's, or one that LET or LAMBDA gives."""

    name: str
    sheet: str | None = None
    """Whose name it is, if the formula says so: `settings!NGV`."""
    is_optional: bool = False
    """Of a parameter of a LAMBDA: `[step]`."""


@dataclass(frozen=True, slots=True)
class Call:
    """A call of a function by its name."""

    function: str
    """In English capitals."""
    arguments: tuple["Node", ...]


@dataclass(frozen=True, slots=True)
class Unary:
    """An operator with one operand."""

    operator: str
    """A leading `-` or `+`, or a trailing `%`."""
    operand: "Node"


@dataclass(frozen=True, slots=True)
class Binary:
    """An operator between two operands."""

    operator: str
    left: "Node"
    right: "Node"


@dataclass(frozen=True, slots=True)
class Array:
    """A table of literals, as in `{2,3}`."""

    rows: tuple[tuple[Value, ...], ...]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Array) and exact(self.rows) == exact(other.rows)


@dataclass(frozen=True, slots=True)
class ArrayFormula:
    """A cell's share of a formula that was entered as an array, whose top left is `anchor`."""

    formula: "Node"
    anchor: Ref
    spills: bool = False
    """Whether it is a dynamic array, which takes as many cells as its result needs."""


@dataclass(frozen=True, slots=True)
class Intersect:
    """Implicit intersection, `@`: of a range, the cell in the formula's own row or column."""

    operand: "Node"
    implied: bool = False
    """Whether it goes unwritten, in a plain formula. It then leaves arrays whole."""


@dataclass(frozen=True, slots=True)
class Apply:
    """A call of a LAMBDA, as in `LAMBDA(x,x+1)(5)`."""

    callee: "Node"
    arguments: tuple["Node", ...]


@dataclass(frozen=True, slots=True)
class TableRef:
    """Part of a table, as in `Cells[[#Headers],[n]:[m]]`."""

    table: str
    """Empty for the table that the formula is in."""
    parts: tuple[str, ...]
    """Such as `#Headers`. With none, it is the data."""
    columns: tuple[str, ...]
    """None for all; or one; or the first and the last."""


@dataclass(frozen=True, slots=True)
class SheetSpan:
    """The same cells on a run of sheets, as in `Jan:Dec!A1`."""

    first: str
    last: str
    cells: Ref | Range


@dataclass(frozen=True, slots=True, eq=False)
class Varying:
    """A literal that differs from cell to cell, in formulas that are otherwise one fill."""

    literals: Mapping[tuple[int, int], Value]
    """By row and column."""


@dataclass(frozen=True, slots=True)
class Unreadable:
    """Text that could not be parsed. It troubles only those who need its value."""

    text: str
    reason: str


Leaf: TypeAlias = (
    Constant | Ref | Range | Name | Array | TableRef | SheetSpan | Varying | Unreadable
)
Node: TypeAlias = Leaf | Call | Apply | Unary | Binary | Intersect | ArrayFormula

PRECEDENCE = {
    **dict.fromkeys(("=", "<>", "<", "<=", ">", ">="), 1),
    "&": 2,
    **dict.fromkeys("+-", 3),
    **dict.fromkeys("*/", 4),
    "^": 5,
}
"""Of the binary operators, which all group to the left. Unary ones bind tighter: -2^2 is 4."""

SPAN, INTERSECTION, UNION = REFERENCE_OPERATORS = ":", " ", "~"
"""The binary operators on references, which bind tightest of all."""


def children(node: Node) -> tuple[Node, ...]:
    """The nodes that a node is made of, in reading order."""
    match node:
        case Call(_, arguments):
            return arguments
        case Binary(_, left, right):
            return left, right
        case Unary(_, inner) | ArrayFormula(inner) | Intersect(inner):
            return (inner,)
        case Apply(callee, arguments):
            return callee, *arguments
    return ()


def with_children(node: Node, new: Sequence[Node]) -> Node:
    """The node with other children; the very same node if they are the same."""
    if all(map(operator.is_, children(node), new)):
        return node
    match node:
        case Call(function):
            return Call(function, tuple(new))
        case Binary(sign):
            return Binary(sign, *new)
        case Unary() | Intersect():
            return replace(node, operand=new[0])
        case ArrayFormula():
            return replace(node, formula=new[0])
    return Apply(new[0], tuple(new[1:]))


def with_leaves(formula: Node, change: Callable[[Node], Node]) -> Node:
    """The formula with each leaf changed. Parts that were one object still are."""
    done: dict[int, Node] = {}
    waiting = [formula]
    while waiting:
        node = waiting[-1]
        parts = children(node)
        if missing := [part for part in parts if id(part) not in done]:
            waiting += missing
        elif id(waiting.pop()) not in done:
            new = [done[id(part)] for part in parts]
            done[id(node)] = with_children(node, new) if parts else change(node)
    return done[id(formula)]


def walk(formula: Node) -> Iterator[Node]:
    """Every node, in reading order. A long sum is a deep tree, so this does not recurse."""
    waiting = [formula]
    while waiting:
        node = waiting.pop()
        yield node
        waiting.extend(reversed(children(node)))


def call(function: str, *arguments: Node | Value) -> Call:
    """A call, in which a plain value stands for its literal."""
    return Call(function, tuple(map(_node, arguments)))


def op(left: Node | Value, operator: str, right: Node | Value) -> Binary:
    """An operation, in which a plain value stands for its literal."""
    return Binary(operator, _node(left), _node(right))


def fixed(cell: Cell, sheet: str | None = None) -> Ref:
    """`$B$2`."""
    return Ref(cell.row, cell.col, row_fixed=True, col_fixed=True, sheet=sheet)


def fixed_range(area: Area, sheet: str | None = None) -> Range:
    """`$B$2:$C$3`."""
    return Range(fixed(area.first, sheet), fixed(area.last))


def on_sheet(cells: Ref | Range, sheet: str | None) -> Ref | Range:
    """The same cells, on another sheet."""
    if isinstance(cells, Range):
        return Range(replace(cells.first, sheet=sheet), cells.last)
    return replace(cells, sheet=sheet)


def _node(part: Node | Value) -> Node:
    return part if isinstance(part, Node) else Constant(part)
