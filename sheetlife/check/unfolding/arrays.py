"""Takes one element out of a computed array, as a formula of its own.

Element (i, j) of `A1:C3+D1:F3` is the sum of two cells. Where a function only moves elements
about, the real evaluator runs it on their serial numbers, which tells where each came from.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import chain
from typing import NamedTuple, TypeAlias

import numpy as np

from sheetlife.check.unfolding.batch import UnfoldedCells
from sheetlife.check.unfolding.geometry import Geometry, entry_of, taken
from sheetlife.check.unfolding.masks import MOST_GATHERED, has_a_mask, may_count, set_places
from sheetlife.check.unfolding.names import Inliner, TooInvolvedError
from sheetlife.check.unfolding.reads import once_each
from sheetlife.formula.effort import spend
from sheetlife.formula.functions import Takes
from sheetlife.formula.operands import Reference, agreed, common
from sheetlife.formula.syntax.tree import (
    REFERENCE_OPERATORS,
    Binary,
    Call,
    Constant,
    ErrorValue,
    Intersect,
    Node,
    Range,
    Unary,
    call,
    children,
    with_children,
)
from sheetlife.formula.values import ERROR, Ints, Mask, Values

Shape: TypeAlias = tuple[int, int]

_MOST_ELEMENTS = 3_000
"""Of the parts of one formula. One step of Life needs a few hundred."""
_ONE_BY_ONE = (Takes.VALUE, Takes.BRANCH, Takes.CORNER)


class _Source(NamedTuple):
    """An array whose elements have the serial numbers from `start` on."""

    node: Node
    start: int
    shape: Shape


class Arrays:
    """Rows and columns of an array count from 0, and there is one of each for every cell."""

    def __init__(self, batch: UnfoldedCells, geometry: Geometry, inliner: Inliner) -> None:
        self.batch, self.geometry, self.inliner = batch, geometry, inliner
        self.shape, self._origin = once_each(self._shape), once_each(self._serial_numbers)
        self._elements: dict[tuple[int, bytes, bytes], tuple[Node, Node]] = {}

    def element(self, node: Node, down: Ints, across: Ints) -> Node:
        """An array of one row or one column is repeated, as it is in a formula."""
        height, width = self.shape(node)
        down, across = down * (height > 1), across * (width > 1)
        if agreed((down >= height) | (across >= width)):
            return Constant(ErrorValue.NA)
        key = id(node), down.tobytes(), across.tobytes()
        if key not in self._elements:
            self._elements[key] = node, self._element(node, down, across)
        return self._elements[key][1]

    def gathered(self, node: Node) -> Node:
        """A small array, made anew from its elements."""
        rows = self._listed(node)
        if self.shape(node) == (1, 1):
            return rows[0][0]
        return call("VSTACK", *(call("HSTACK", *row) for row in rows))

    def _listed(self, node: Node) -> list[list[Node]]:
        (height, width), zeros = self.shape(node), np.zeros(len(self.batch), np.intp)
        if height * width > MOST_GATHERED:
            raise TooInvolvedError
        return [
            [self.element(node, zeros + i, zeros + j) for j in range(width)] for i in range(height)
        ]

    def regroups(self, node: Node) -> bool:
        """Whether an element of it may come from another place in its arguments."""
        if self.geometry.is_placed(node):
            return self._lifted_shape(node) != (1, 1)
        return self._moves(node) or _is_call(node, "MAKEARRAY", "MAP", "MMULT", "REDUCE")

    def branch_taken(self, node: Node) -> Node | None:
        """Of an IF that asks only where the cell is."""
        if not _is_call(node, "IF") or len(children(node)) != 3:
            return None
        test, yes, no = children(node)
        if not (self.geometry.is_known(test) and self.geometry.is_positional(test)):
            return None
        values = self.batch.values(test)
        if values.shape[:2] != (1, 1) or not values.is_numeric.all():
            return None
        branch = yes if agreed(values.number != 0) else no
        return None if isinstance(branch, Constant) and branch.value is None else branch

    def without_zeros(self, total: Call) -> Call | None:
        """A SUM or SUMPRODUCT under a known mask, over only the elements that count.

        The others would add nothing, unless they gave an error. But then so would those that
        are kept, which have the same formula, or else the book as it stands.
        """
        if not any(has_a_mask(self.geometry, factor) for factor in total.arguments):
            return None
        shapes = {self.shape(factor) for factor in total.arguments}
        (height, width), *others = shapes
        if others:
            return None
        self.batch.require_room(height * width)
        counted = reduce(np.logical_and, map(self._may_count, total.arguments))
        whole = np.broadcast_to(counted, (height, width, len(self.batch)))
        places = [np.divmod(nth, width) for nth in set_places(whole.reshape(height * width, -1))]
        kept = ([self.element(factor, *place) for place in places] for factor in total.arguments)
        return call(total.function, *(call("HSTACK", *elements) for elements in kept))

    def _is_given(self, node: Node) -> bool:
        """Whether to take it at its value. Cells are left to be read wherever they can be."""
        if not self.geometry.is_known(node):
            return False
        is_made = _makes_an_array(node) or _is_a_matrix(node) or self.geometry.is_positional(node)
        return is_made or not any(self.geometry.values_read(node, False))

    def _shape(self, node: Node) -> Shape:
        if self._is_given(node):
            height, width, _ = self.batch.values(node).shape
            return height, width
        if self.geometry.is_placed(node) and not self.regroups(node):
            found = self.batch.operand(node)
            if isinstance(found, Reference):
                return common(found.heights), common(found.widths)
            return 1, 1
        if branch := self.branch_taken(node):
            return self.shape(branch)
        if self._moves(node):
            height, width, _ = self._origin(node)[0].shape
            return height, width
        match node:
            case Call("MAKEARRAY", (rows, cols, _)):
                return self._whole_number(rows), self._whole_number(cols)
            case Call("MAP", (*arrays, _)):
                return self._widest(arrays)
            case Call("MMULT", (left, right)):
                return self.shape(left)[0], self.shape(right)[1]
            case Call("REDUCE"):
                return self.shape(self._unrolled(node))
            case Intersect(inner, implied):
                return self.shape(inner) if implied and not self._may_be_cells(inner) else (1, 1)
        return self._lifted_shape(node)

    def _element(self, node: Node, down: Ints, across: Ints) -> Node:
        spend(len(down))
        if len(self._elements) > _MOST_ELEMENTS:
            raise TooInvolvedError
        batch, is_single = self.batch, self.shape(node) == (1, 1)
        if self._is_given(node):
            return node if is_single else batch.varying(_picked(batch.values(node), down, across))
        if self.geometry.is_placed(node) and not self.regroups(node):
            found = batch.operand(node)
            if is_single or not isinstance(found, Reference):
                return node
            rows, cols = found.top + down, found.left + across
            return batch.reference(Reference(found.sheet, rows, cols, rows, cols))
        if branch := self.branch_taken(node):
            return self.element(branch, down, across)
        if self._moves(node):
            return self._moved_element(node, down, across)
        match node:
            case Call("MAKEARRAY", (_, _, callee)):
                places = (batch.varying(Values.numbers(line + 1)) for line in (down, across))
                return self._single(self._applied(callee, list(places)))
            case Call("MAP", (*arrays, callee)):
                elements = [self.element(array, down, across) for array in arrays]
                return self._single(self._applied(callee, elements))
            case Call("MMULT", (left, right)):
                return self._product_element(left, right, down, across)
            case Call("REDUCE"):
                return self.element(self._unrolled(node), down, across)
            case Intersect(inner):
                return node if is_single else self.element(inner, down, across)
        if is_single:
            return node
        parts = zip(children(node), self._lifted(node), strict=True)
        return with_children(
            node, [self.element(part, down, across) if lifts else part for part, lifts in parts]
        )

    def _lifted(self, node: Node) -> list[bool]:
        """For each child: whether the node is computed once for each of its elements."""
        match node:
            case Binary(operator):
                return [operator not in REFERENCE_OPERATORS] * 2
            case Unary():
                return [True]
            case Call() if entry_of(node) and not _makes_an_array(node):
                return [how in _ONE_BY_ONE for _, how in taken(node)]
        if self.geometry.is_placed(node):
            return [False] * len(children(node))
        if children(node):
            raise TooInvolvedError
        return []

    def _lifted_shape(self, node: Node) -> Shape:
        parts = zip(children(node), self._lifted(node), strict=True)
        return self._widest([part for part, lifts in parts if lifts])

    def _widest(self, arrays: Sequence[Node]) -> Shape:
        heights, widths = zip((1, 1), *map(self.shape, arrays), strict=True)
        return max(heights), max(widths)

    def _may_be_cells(self, node: Node) -> bool:
        entry = entry_of(node)
        return entry is None or entry.passes_references or entry.makes_references

    def _moves(self, node: Node) -> bool:
        if not isinstance(node, Call) or not _moved(node):
            return False
        if self.geometry.is_placed(node) or (
            _is_call(node, "TOCOL", "TOROW") and node.arguments[1:]
        ):
            return False  # their second argument leaves elements out by their values
        moved = _moved(node)
        rest = (argument for nth, argument in enumerate(node.arguments) if nth not in moved)
        return all(map(self.geometry.is_index, rest))

    def _serial_numbers(self, node: Node) -> tuple[Values, list[_Source]]:
        """For each element of a moved array, the serial number of the one that it is."""
        sources: list[_Source] = []

        def numbered(part: Node) -> Node:
            if isinstance(part, Call) and self._moves(part):
                moved, arguments = _moved(part), enumerate(part.arguments)
                return with_children(part, [numbered(a) if n in moved else a for n, a in arguments])
            start = sources[-1].start + int(np.prod(sources[-1].shape)) if sources else 0
            sources.append(_Source(part, start, self.shape(part)))
            return call("SEQUENCE", *map(float, (*self.shape(part), start)))

        return self.batch.values(numbered(node)), sources

    def _moved_element(self, node: Node, down: Ints, across: Ints) -> Node:
        serials, sources = self._origin(node)
        serial = _picked(serials, down, across)
        if agreed(serial.kind == ERROR):
            return self.batch.literal(serial.reshape(1, 1, -1))
        numbers = serial.number.astype(np.intp)
        source = sources[
            common(np.searchsorted([it.start for it in sources], numbers, "right")) - 1
        ]
        return self.element(source.node, *np.divmod(numbers - source.start, source.shape[1]))

    def _product_element(self, left: Node, right: Node, down: Ints, across: Ints) -> Node:
        """A row times a column, without the terms that a known factor makes zero."""
        length, cells = self.shape(left)[1], np.arange(len(self.batch))
        if length != self.shape(right)[0]:
            return Constant(ErrorValue.VALUE)
        row = np.broadcast_to(self._may_count(left), (*self.shape(left), len(cells)))
        col = np.broadcast_to(self._may_count(right), (*self.shape(right), len(cells)))
        places = set_places(row[down, :, cells].T & col[:, across, cells])
        return call(
            "MMULT",
            call("HSTACK", *(self.element(left, down, nth) for nth in places)),
            call("VSTACK", *(self.element(right, nth, across) for nth in places)),
        )

    def _may_count(self, node: Node) -> Mask:
        return may_count(self.geometry, self.batch, node)

    def _unrolled(self, node: Node) -> Node:
        """REDUCE as the calls that it makes."""
        if len(children(node)) != 3:
            raise TooInvolvedError
        total, items, callee = children(node)
        for item in chain(*self._listed(items)):
            total = self._applied(callee, [total, item])
        return total

    def _applied(self, callee: Node, arguments: list[Node]) -> Node:
        if (body := self.inliner.applied(callee, arguments)) is None:
            raise TooInvolvedError
        return body

    def _single(self, node: Node) -> Node:
        if self.shape(node) != (1, 1):
            raise TooInvolvedError
        return node

    def _whole_number(self, node: Node) -> int:
        if not self.geometry.is_index(node) or not self.batch.values(node).is_numeric.all():
            raise TooInvolvedError
        return common(self.batch.values(node).number.astype(np.intp))


def _moved(node: Node) -> range:
    """The arguments whose elements a function only moves about."""
    entry = entry_of(node)
    return entry.moves if entry else range(0)


def _makes_an_array(node: Node) -> bool:
    """Whether it gives an array whose elements cannot be told one by one."""
    entry = entry_of(node)
    is_followed = _is_call(node, "MAKEARRAY", "MAP", "MMULT")
    return entry is not None and entry.gives_array and not entry.moves and not is_followed


def _is_a_matrix(node: Node) -> bool:
    ends = (node.first, node.last) if isinstance(node, Range) else ()
    return len({end.row for end in ends}) == len({end.col for end in ends}) == 2


def _is_call(node: Node, *functions: str) -> bool:
    return isinstance(node, Call) and node.function in functions


def _picked(array: Values, down: Ints, across: Ints) -> Values:
    return array[down, across, np.arange(len(down)) % array.shape[2]]
