"""A formula as a tree, in relative form: every cell of a filled range has the same one."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from typing import TypeAlias

from sheetlife.formula.addresses import Area, Cell


class ErrorValue(Enum):
    NULL = "#NULL!"
    DIV0 = "#DIV/0!"
    VALUE = "#VALUE!"
    REF = "#REF!"
    NAME = "#NAME?"
    NUM = "#NUM!"
    NA = "#N/A"


Value: TypeAlias = float | str | bool | ErrorValue | None
"""What a cell holds. None is an empty cell."""


@dataclass(frozen=True, slots=True)
class Constant:
    """A literal. `Constant(None)` is an argument left out, as in `SUM(A1,)`."""

    value: Value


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
    name: str
    sheet: str | None = None
    """Whose name it is, if the formula says so: `settings!NGV`."""


@dataclass(frozen=True, slots=True)
class Call:
    function: str
    """In English capitals."""
    arguments: tuple["Node", ...]


@dataclass(frozen=True, slots=True)
class Unary:
    operator: str
    """A leading `-` or `+`, or a trailing `%`."""
    operand: "Node"


@dataclass(frozen=True, slots=True)
class Binary:
    operator: str
    left: "Node"
    right: "Node"


@dataclass(frozen=True, slots=True)
class Array:
    """A table of literals, as in `{2,3}`."""

    rows: tuple[tuple[Value, ...], ...]


@dataclass(frozen=True, slots=True)
class ArrayFormula:
    """A cell's share of a formula that was entered as an array, whose top left is `anchor`."""

    formula: "Node"
    anchor: Ref


@dataclass(frozen=True, slots=True)
class Unreadable:
    """Text that could not be parsed. It troubles only those who need its value."""

    text: str
    reason: str


Node: TypeAlias = (
    Constant | Ref | Range | Name | Call | Unary | Binary | Array | ArrayFormula | Unreadable
)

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
    match node:
        case Call(_, arguments):
            return arguments
        case Binary(_, left, right):
            return left, right
        case Unary(_, inner) | ArrayFormula(inner):
            return (inner,)
    return ()


def walk(formula: Node) -> Iterator[Node]:
    """Every node, in reading order. A long sum is a deep tree, so this does not recurse."""
    waiting = [formula]
    while waiting:
        node = waiting.pop()
        yield node
        waiting.extend(reversed(children(node)))


def call(function: str, *arguments: Node | Value) -> Call:
    return Call(function, tuple(map(_node, arguments)))


def op(left: Node | Value, operator: str, right: Node | Value) -> Binary:
    return Binary(operator, _node(left), _node(right))


def fixed(cell: Cell, sheet: str | None = None) -> Ref:
    """`$B$2`."""
    return Ref(cell.row, cell.col, row_fixed=True, col_fixed=True, sheet=sheet)


def fixed_range(area: Area, sheet: str | None = None) -> Range:
    """`$B$2:$C$3`."""
    return Range(fixed(area.first, sheet), fixed(area.last))


def _node(part: Node | Value) -> Node:
    return part if isinstance(part, Node) else Constant(part)
