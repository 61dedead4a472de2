"""Rewrites a formula so that it says all that it means, and can be computed on whole arrays.

Implicit intersection becomes a node, a table or a run of sheets becomes its ranges, and a call of
a name becomes `Apply`. Excel does the same when it shows an old formula with `@`.
"""

from collections.abc import Callable
from copy import copy
from enum import Enum, auto
from functools import reduce
from typing import TYPE_CHECKING

from sheetlife.formula.book import Book, Fill
from sheetlife.formula.dialects import Dialect
from sheetlife.formula.evaluation.tables import table_cells
from sheetlife.formula.functions import FUNCTIONS, Function, Takes
from sheetlife.formula.obstacles import Obstacle
from sheetlife.formula.surroundings import AS_SAVED, Surroundings
from sheetlife.formula.syntax.tree import (
    REFERENCE_OPERATORS,
    UNION,
    Apply,
    ArrayFormula,
    Binary,
    Call,
    Constant,
    Intersect,
    Name,
    Node,
    Range,
    SheetSpan,
    TableRef,
    Unary,
    call,
    on_sheet,
    with_children,
)
from sheetlife.messages import message

if TYPE_CHECKING:
    from sheetlife.formula.evaluation.calculation import Calculation


class _Mode(Enum):
    PLAIN = auto()
    """A range in the place of one value is cut to the cell in line."""
    INHERITED = auto()
    """In a plain formula, but inside an argument that takes arrays."""
    ARRAY = auto()


class Formulas:
    """A workbook's formulas and names, as one dialect understands them."""

    def __init__(self, book: Book, dialect: Dialect, surroundings: Surroundings = AS_SAVED) -> None:
        self.book, self.surroundings = book, surroundings
        self.calculate: Callable[[Formulas], Calculation] | None = None
        """Starts a calculation on the side, for a what-if table. None inside such a one."""
        self.volatile_met: set[str] = set()
        """The volatile functions that were reached."""
        self.sweeps = 0
        """Of iteration, so far. Each draws new random numbers."""
        self.met_difference = False
        """Whether anything has asked for the dialect."""
        self.intersections = 0
        """How often a range of several cells was cut to the one in line."""
        self._dialect = dialect
        self._fills: dict[tuple[str, int], tuple[Node, Node]] = {}
        self._meanings: dict[tuple[Name, str, _Mode], Node | None] = {}

    def ask_dialect(self) -> Dialect:
        """Note that the two programs differ here, and give the one to follow."""
        self.met_difference = True
        return self._dialect

    def explicit(self, sheet: str, formula: Node, *, as_array: bool = False) -> Node:
        """The explicit form of a formula on this sheet."""
        try:
            return _Rewriter(self, sheet).value(formula, _Mode.ARRAY if as_array else _Mode.PLAIN)
        except RecursionError:
            raise Obstacle("too-large", message("formula.nested_names")) from None

    def of_fill(self, fill: Fill) -> Node:
        """The explicit form of a fill's formula, which is kept."""
        key = fill.sheet, id(fill.formula)
        if key not in self._fills:  # the formula is kept too, lest another get its id
            self._fills[key] = fill.formula, self.explicit(fill.sheet, fill.formula)
        return self._fills[key][1]

    def after_changes(self, book: Book) -> "Formulas":
        """A copy for the same workbook with other contents in its cells."""
        twin = copy(self)
        twin.book, twin._fills, twin._meanings = book, dict(self._fills), dict(self._meanings)
        twin.volatile_met = set(self.volatile_met)
        return twin

    def meaning(self, name: Name, sheet: str, mode: _Mode = _Mode.ARRAY) -> Node | None:
        """A name's explicit definition, as seen from a sheet."""
        key = name, sheet, mode
        if key not in self._meanings:
            # A name that is defined by itself meets its own definition, as it is written.
            written = self._meanings[key] = self.book.meaning(name, sheet)
            try:
                self._meanings[key] = written and _Rewriter(self, sheet).operand(written, mode)
            except BaseException:
                del self._meanings[key]
                raise
        return self._meanings[key]


class _Rewriter:
    """Parts that were one object still are, so that they are computed once."""

    def __init__(self, formulas: Formulas, sheet: str) -> None:
        self.formulas, self.sheet = formulas, sheet
        self.operands: dict[tuple[int, _Mode], Node] = {}
        self.intersections: dict[int, Node] = {}
        self.ranges: dict[int, bool] = {}
        self.given_names: set[str] = set()

    def value(self, node: Node, mode: _Mode) -> Node:
        """A node that stands where one value is expected."""
        while isinstance(node, Unary) and node.operator == "+":
            node = node.operand
        operand = self.operand(node, mode)
        if mode is not _Mode.PLAIN or not self.may_be_a_range(operand):
            return operand
        return self.intersections.setdefault(id(operand), Intersect(operand, implied=True))

    def operand(self, node: Node, mode: _Mode) -> Node:
        """A node that may stay a reference."""
        if (id(node), mode) not in self.operands:
            self.operands[id(node), mode] = self.rewritten(node, mode)
        return self.operands[id(node), mode]

    def rewritten(self, node: Node, mode: _Mode) -> Node:
        match node:
            case Binary():
                return self.chain(node, mode)
            case Call(function) if function in FUNCTIONS:
                return self.call(node, FUNCTIONS[function], mode)
            case Call(function, arguments) if self.is_a_name(function):
                return Apply(Name(function), tuple(self.operand(a, _Mode.ARRAY) for a in arguments))
            case Apply(callee, arguments):
                parts = [self.operand(part, _Mode.ARRAY) for part in (callee, *arguments)]
                return with_children(node, parts)
            case Unary("+", inner) if not self.formulas.ask_dialect().plus_reads_a_reference:
                return self.operand(inner, mode)
            case Unary(_, inner):
                return with_children(node, [self.value(inner, mode)])
            case Intersect(inner) | ArrayFormula(inner):
                return with_children(node, [self.operand(inner, _Mode.ARRAY)])
            case Name():
                return self.name(node, mode)
            case TableRef():
                return table_cells(node, self.formulas.book)
            case SheetSpan():
                return self.span(node)
        return node

    def chain(self, last: Binary, mode: _Mode) -> Node:
        """Operators group to the left, so a long sum is a deep tree: climb it in a loop."""
        links = [last]
        while isinstance(left := links[-1].left, Binary) and (id(left), mode) not in self.operands:
            links.append(left)
        for link in reversed(links):
            side = self.operand if link.operator in REFERENCE_OPERATORS else self.value
            result = with_children(link, [side(link.left, mode), side(link.right, mode)])
            self.operands[id(link), mode] = result = (
                Constant(0.0) if _only_forces_recalculation(link) else result
            )
        return result

    def call(self, node: Call, entry: Function, mode: _Mode) -> Node:
        count = len(node.arguments)
        if count not in entry.arity:
            return node
        takes = [entry.takes.at(position, count) for position in range(count)]
        if Takes.FORMULA in takes:
            self.given_names |= {a.name.upper() for a in node.arguments if isinstance(a, Name)}
        pairs = zip(node.arguments, takes, strict=True)
        result = with_children(node, [self.argument(*pair, entry, mode) for pair in pairs])
        if mode is _Mode.INHERITED and Takes.BRANCH in takes:
            plain = self.operand(node, _Mode.PLAIN)
            if plain is not result and not self.formulas.ask_dialect().choices_inherit_arrays:
                return plain
        return result

    def argument(self, node: Node, takes: Takes, entry: Function, mode: _Mode) -> Node:
        match takes:
            case Takes.VALUE:
                return self.value(node, mode)
            case Takes.ARRAY:
                return self.operand(node, _Mode.ARRAY if mode is _Mode.ARRAY else _Mode.INHERITED)
            case Takes.FORMULA | Takes.LAMBDA:
                return self.operand(node, _Mode.ARRAY)
        operand = self.operand(node, mode)
        if mode is _Mode.PLAIN and takes in (Takes.CORNER, Takes.PLACE):
            if not self.may_be_a_range(operand):
                return operand
            if takes is Takes.CORNER and not self.formulas.ask_dialect().n_takes_the_corner:
                return self.value(node, mode)
            if entry.positional and not entry.makes_references:  # ROW(A1:A3) is 1
                return call("INDEX", operand, 1.0, 1.0)
        return operand

    def name(self, name: Name, mode: _Mode) -> Node:
        if mode is _Mode.PLAIN:
            plain = self.formulas.meaning(name, self.sheet, mode)
            differs = plain is not self.formulas.meaning(name, self.sheet)
            if plain and differs and not self.formulas.ask_dialect().names_are_array_formulas:
                return plain
        return name

    def is_a_name(self, word: str) -> bool:
        defined = self.formulas.book.meaning(Name(word), self.sheet)
        return word in self.given_names or defined is not None

    def span(self, span: SheetSpan) -> Node:
        book = self.formulas.book
        ends = [book.find(name) for name in (span.first, span.last)]
        if ends[0] is None or ends[1] is None:
            return on_sheet(span.cells, span.last if ends[0] else span.first)
        start, stop = sorted(book.sheet_names.index(name or "") for name in ends)
        parts: list[Node] = [
            on_sheet(span.cells, name) for name in book.sheet_names[start : stop + 1]
        ]
        return reduce(lambda left, right: Binary(UNION, left, right), parts)

    def may_be_a_range(self, node: Node) -> bool:
        if id(node) not in self.ranges:
            self.ranges[id(node)] = False  # for a name that is defined by itself
            self.ranges[id(node)] = self.judged(node)
        return self.ranges[id(node)]

    def judged(self, node: Node) -> bool:
        match node:
            case Binary(operator):
                return operator in REFERENCE_OPERATORS
            case Name():
                meaning = self.formulas.meaning(node, self.sheet)
                return meaning is not None and self.may_be_a_range(meaning)
            case Call(function, arguments) if entry := FUNCTIONS.get(function):
                passed = entry.passes_references and any(map(self.may_be_a_range, arguments))
                return passed or entry.makes_references
        return isinstance(node, Range | Apply)


def _only_forces_recalculation(node: Binary) -> bool:
    """Whether it is `0*RAND()`, which is there only to have the cell recomputed."""
    return node.operator == "*" and any(
        isinstance(zero, Constant)
        and zero.value == 0
        and isinstance(other, Call)
        and not other.arguments
        and other.function in ("RAND", "NOW", "TODAY")
        for zero, other in ((node.left, node.right), (node.right, node.left))
    )
