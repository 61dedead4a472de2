"""Tells which parts of a formula depend on where the cell is, and on no board."""

from collections.abc import Callable, Iterator

from sheetlife.check.unfolding.reads import once_each
from sheetlife.formula.functions import FUNCTIONS, Function, Takes
from sheetlife.formula.syntax.tree import (
    INTERSECTION,
    REFERENCE_OPERATORS,
    SPAN,
    Array,
    Binary,
    Call,
    Constant,
    Intersect,
    Node,
    Range,
    Ref,
    Unary,
    Varying,
    children,
)

_MOST_SETTINGS = 2
"""An index that reads more cells than this, and not its position, may be counting neighbours."""

_SIZED_BY_VALUES = ("FILTER", "UNIQUE", "TOCOL", "TOROW", "IF", "CHOOSE")


def entry_of(node: Node) -> Function | None:
    """Of a call that has a right number of arguments."""
    function = FUNCTIONS.get(node.function) if isinstance(node, Call) else None
    return function if function and len(children(node)) in function.arity else None


def taken(call: Call) -> Iterator[tuple[Node, Takes]]:
    """Each argument of a call, and how the function takes it."""
    takes, count = FUNCTIONS[call.function].takes, len(call.arguments)
    return ((argument, takes.at(nth, count)) for nth, argument in enumerate(call.arguments))


class Geometry:
    """A part is *known* if its value needs no board, and *placed* if it is a reference whose
    whereabouts need none. Either may read *settled* cells, such as the height of the board."""

    def __init__(self, is_settled: Callable[[Ref | Range], bool]) -> None:
        self._is_settled = is_settled
        self.is_known, self.is_placed = once_each(self._known), once_each(self._placed)
        self.is_positional = once_each(self._positional)

    def is_index(self, node: Node) -> bool:
        """Whether it may be computed now, to choose cells by."""
        if not self.is_known(node):
            return False
        cells = set(self.values_read(node, as_place=False))
        return len(cells) <= _MOST_SETTINGS or self.is_positional(node)

    def values_read(self, node: Node, as_place: bool) -> Iterator[Ref | Range]:
        """The cells whose values go into a part, or else only into its whereabouts or size."""
        waiting, seen = [(node, as_place)], set()
        while waiting:
            node, as_place = waiting.pop()
            if (id(node), as_place) in seen:
                continue
            seen.add((id(node), as_place))
            if isinstance(node, Ref | Range) and not as_place:
                yield node
            elif isinstance(node, Call) and (entry := entry_of(node)):
                for argument, how in taken(node):
                    is_passed = as_place and (entry.elementwise or how != Takes.VALUE)
                    waiting.append((argument, is_passed or how == Takes.PLACE or _measures(node)))
            else:
                waiting += ((child, as_place) for child in children(node))

    def _known(self, node: Node) -> bool:
        match node:
            case Constant() | Array() | Varying():
                return True
            case Ref() | Range():
                return self._is_settled(node)
            case Binary(operator) if operator in REFERENCE_OPERATORS:
                return False
            case Unary() | Binary() | Intersect():
                return all(map(self.is_known, children(node)))
            case Call("ROWS" | "COLUMNS", (array,)) if self._has_a_fixed_size(array):
                return True
            case Call() if entry := entry_of(node):
                return not (entry.volatile or entry.makes_references) and all(
                    self.is_placed(argument) if how == Takes.PLACE else self.is_known(argument)
                    for argument, how in taken(node)
                )
        return False

    def _has_a_fixed_size(self, array: Node) -> bool:
        if self.is_placed(array) or self.is_known(array):
            return True
        match array:
            case Unary() | Binary():
                return all(map(self._has_a_fixed_size, children(array)))
            case Call(function) if entry := entry_of(array):
                return (entry.elementwise or function not in _SIZED_BY_VALUES) and all(
                    map(self._has_a_fixed_size, array.arguments)
                )
        return False

    def _placed(self, node: Node) -> bool:
        match node:
            case Ref() | Range():
                return True
            case Intersect(inner) | Call("ANCHORARRAY" | "SINGLE", (inner,)):
                return self.is_placed(inner)
            case Binary(operator, left, right) if operator in (SPAN, INTERSECTION):
                return self.is_placed(left) and self.is_placed(right)
            case Call("INDEX" | "OFFSET", (cells, *indexes)) if entry_of(node):
                return self.is_placed(cells) and all(map(self.is_index, indexes))
            case Call("INDIRECT", arguments) if entry_of(node):
                return all(map(self.is_known, arguments))
        return False

    def _positional(self, node: Node) -> bool:
        entry = entry_of(node)
        if _measures(node) or isinstance(node, Varying) or (entry and entry.positional):
            return True
        parts = children(node)
        is_among_headings = any(map(is_heading, parts)) and Range in map(type, parts)
        return (isinstance(node, Binary) and is_among_headings) or any(
            map(self.is_positional, parts)
        )


def is_heading(node: Node) -> bool:
    """Whether it keeps to a row or to a column, as `$A2` does."""
    return isinstance(node, Ref) and node.row_fixed != node.col_fixed


def _measures(node: Node) -> bool:
    return isinstance(node, Call) and node.function in ("ROWS", "COLUMNS")
