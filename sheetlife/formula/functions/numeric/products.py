"""A column of `SUMPRODUCT((A$1:A$999=A1)*B$1:B$999)`, in time that is in step with its rows.

It is taken for what it means, a SUMIFS: each comparison of one long array with a member's own value
is a side of a box. Any other form gives None, and is computed element by element.
"""

import math
from itertools import product
from typing import NamedTuple

import numpy as np

from sheetlife.formula.functions.boxes import Boxes, Measure, totals_in
from sheetlife.formula.functions.coercion import as_numbers, finite
from sheetlife.formula.functions.comparing import COMPARISONS, places_by_operator
from sheetlife.formula.functions.entry import Evaluator
from sheetlife.formula.functions.numeric.samples import among
from sheetlife.formula.operands import Closure, common, size
from sheetlife.formula.syntax.tree import Binary, Constant, Node, Unary
from sheetlife.formula.values import EMPTY, ERROR, Floats, Ints, Values

_LONG = 200
"""Cells. For a shorter array it does not pay."""
_MOST_TERMS = 8
_ONE = Constant(1.0)
"""Stands over a divisor, which so becomes a factor."""
_MIRRORED = {"=": "=", "<>": "<>", "<": ">", "<=": ">=", ">": "<", ">=": "<="}


class _OtherFormError(Exception):
    pass


class _Test(NamedTuple):
    places: Ints
    """Of the array's cells, in the order of their values."""
    runs: list[tuple[Ints, Ints]]
    """Where the places that pass each member's test start and stop."""


def sum_of_one_product(context: Evaluator, *arguments: Node) -> Values | None:
    """The shortcut of SUM, as in the array formula `SUM((A$1:A$999=A1)*B$1:B$999)`."""
    return sum_of_products(context, *arguments) if len(arguments) == 1 else None


def sum_of_products(context: Evaluator, *arguments: Node) -> Values | None:
    """The shortcut of SUMPRODUCT."""
    if not any(map(_has_a_test, arguments)) or any(map(_is_a_test, arguments)):
        return None
    try:
        expanded = [_terms(argument) for argument in arguments]
        if math.prod(map(len, expanded)) > _MOST_TERMS:
            return None
        factors = _Factors(context, arguments)
        terms = ([factor for part in parts for factor in part] for parts in product(*expanded))
        return finite(Values.numbers(sum(map(factors.total, terms))))
    except _OtherFormError:
        return None


def _is_a_test(node: Node) -> bool:
    return isinstance(node, Binary) and node.operator in COMPARISONS


def _has_a_test(node: Node, depth: int = 8) -> bool:
    match node:
        case Binary("*" | "/" | "+", left, right) if depth:
            return _has_a_test(right, depth - 1) or _has_a_test(left, depth - 1)
        case Unary("-", Unary("-", inner)):
            return _is_a_test(inner)
    return _is_a_test(node)


def _terms(node: Node) -> list[list[Node]]:
    """A tree as a sum of products, taken apart as far as its tests."""
    match node if _has_a_test(node) else None:
        case Binary("+", left, right):
            return _terms(left) + _terms(right)
        case Binary("*", left, right) if len(_terms(left)) * len(_terms(right)) <= _MOST_TERMS:
            return [ours + theirs for ours, theirs in product(_terms(left), _terms(right))]
        case Binary("/", left, right) if not _has_a_test(right):
            return [[*term, Binary("/", _ONE, right)] for term in _terms(left)]
        case Unary(_, Unary(_, inner)):
            return [[inner]]
    return [[node]]


class _Factors:
    """Reads factors, each of which must be one value, or an array that all the members share."""

    def __init__(self, context: Evaluator, arguments: tuple[Node, ...]) -> None:
        self._context, self._arguments = context, arguments
        self._shape: tuple[int, ...] | None = None

    def total(self, term: list[Node]) -> Floats:
        """Each member's sum of one product."""
        tests, weights, scale = [], np.ones(1), np.ones((1, 1, 1))
        for factor in term:
            if isinstance(factor, Binary) and (test := self._test(factor)):
                tests.append(test)
            elif (numbers := self._numbers(factor)).shape[:2] == (1, 1):
                scale = scale * numbers
            else:
                weights = weights * numbers.ravel()
        if not tests:
            raise _OtherFormError
        members = np.arange(len(self._context.rows))
        corners = np.array(list(product(*(test.runs for test in tests))))
        starts, stops = corners.transpose(2, 1, 0, 3).reshape(2, len(tests), -1)
        boxes = Boxes(starts, stops, np.tile(members, len(corners)))
        points = np.array([test.places for test in tests])
        measure = Measure(np.broadcast_to(weights, points[0].shape), np.add, 0.0)
        return totals_in(boxes, points, [measure], len(members))[0] * scale + 0.0

    def _read(self, node: Node) -> Values:
        operand = self._context.anything(node)
        if isinstance(operand, Closure) or 1 < np.max(np.multiply(*size(operand))) < _LONG:
            raise _OtherFormError
        values = self._context.value(node)
        if not values.is_single:
            self._shape = self._shape or (*values.shape[:2], 1)
            if values.shape != self._shape or (values.kind == ERROR).any():
                raise _OtherFormError
        return values

    def _numbers(self, node: Node) -> Floats:
        if isinstance(node, Binary) and node.left is _ONE:
            reciprocal = 1 / self._numbers(node.right)
            if not np.isfinite(reciprocal).all():
                raise _OtherFormError
            return reciprocal
        values = self._read(node)
        if any(node is argument for argument in self._arguments):
            if values.is_single:
                raise _OtherFormError
            return among(self._context, values).numbers
        numbers = as_numbers(self._context, values)
        if not numbers.is_plain:
            raise _OtherFormError
        return numbers.number

    def _test(self, node: Binary) -> _Test | None:
        """None unless it compares an array with one value."""
        if not _is_a_test(node):
            return None
        sign, cells, keys = node.operator, self._read(node.left), self._read(node.right)
        if cells.is_single == keys.is_single:
            return None
        if cells.is_single:
            sign, cells, keys = _MIRRORED[sign], keys, cells
        kind = common(keys.kind.astype(np.intp))
        filled = set(np.unique(cells.kind).tolist()) - {EMPTY}
        if kind == ERROR or (kind == EMPTY and len(filled) != 1):
            raise _OtherFormError
        keys = keys.broadcast((1, 1, len(self._context.rows)))
        kinds, numbers = np.append(cells.kind, keys.kind), np.append(cells.number, keys.number)
        kinds[kinds == EMPTY] = filled.pop() if kind == EMPTY else kind  # 0, "" or FALSE
        places = places_by_operator(self._context, Values(kinds, numbers), sign)
        places, own = np.split(places, [cells.kind.size])
        first, last = np.zeros_like(own), np.full_like(own, places.max() + 1)
        runs = {
            "=": [(own, own + 1)],
            "<>": [(first, own), (own + 1, last)],
            "<": [(first, own)],
            "<=": [(first, own + 1)],
            ">": [(own + 1, last)],
            ">=": [(own, last)],
        }
        return _Test(places, runs[sign])
