"""LET, LAMBDA, and the functions that call a LAMBDA for each part of an array."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from sheetlife.formula.functions.coercion import as_array
from sheetlife.formula.functions.entry import Evaluator, Function, Signature, Takes, of_ranges
from sheetlife.formula.functions.settings import may_fail, whole_setting
from sheetlife.formula.obstacles import Obstacle
from sheetlife.formula.operands import OMITTED, Closure, Operand, Reference, Split, common, size
from sheetlife.formula.syntax.tree import ErrorValue, Name, Node
from sheetlife.formula.values import EMPTY, Ints, Values
from sheetlife.messages import message

_WRONG, _NESTED = Values.of(ErrorValue.VALUE), Values.of(ErrorValue.CALC)


def _let(context: Evaluator, *arguments: Node) -> Operand | Closure:
    for name, meaning in zip(arguments[:-1:2], arguments[1::2], strict=True):
        if not isinstance(name, Name):
            return _WRONG
        context = context.binding({name.name.upper(): context.anything(meaning)})
    return context.anything(arguments[-1])


def _lambda(context: Evaluator, *arguments: Node) -> Values | Closure:
    names = tuple(name for name in arguments[:-1] if isinstance(name, Name))
    if len({name.name.upper() for name in names}) < len(arguments) - 1:
        return _WRONG
    return Closure(names, arguments[-1], context.bound)


def _make_array(context: Evaluator, rows: Values, cols: Values, function: object) -> Values:
    height, width = (whole_setting(context, side, default=1) for side in (rows, cols))
    if height < 1 or width < 1:
        return _WRONG
    context.require_room(height * width)
    lines = np.indices((height, width)).reshape(2, -1).repeat(len(context.rows), axis=1) + 1
    numbers = [Values.numbers(line[None, None]) for line in lines]
    return _each(context, function, numbers, (height, width))


def _map(context: Evaluator, *arguments: Operand) -> Values:
    *arrays, function = arguments
    shapes = {_shape(array) for array in arrays}
    if len(shapes) > 1:
        raise Obstacle("unsure", message("formula.map_sizes"))
    [(height, width)] = shapes
    context.require_room(height * width)
    down, across = np.indices((height, width)).reshape(2, -1)
    elements = [_parts(context, array, down, across) for array in arrays]
    return _each(context, function, elements, (height, width))


def _by_line(axis: int, context: Evaluator, array: Operand, function: object) -> Values:
    shape = _shape(array)
    context.require_room(shape[0] * shape[1])
    lines = np.arange(shape[axis])
    parts = _parts(context, array, *((lines, None), (None, lines))[axis])
    return _each(context, function, [parts], ((len(lines), 1), (1, len(lines)))[axis])


def _each(
    context: Evaluator,
    function: object,
    arguments: list[Operand] | list[Values],
    shape: tuple[int, int],
) -> Values:
    if not isinstance(function, Closure) or not function.takes(len(arguments)):
        return _refusal(function)
    results = context.apply_each(function, arguments, shape[0] * shape[1])
    return _NESTED if results is None else as_array(results.reshape(*shape, -1))


def _reduce(context: Evaluator, *arguments: Operand) -> Operand | Closure:
    if not isinstance(function := arguments[-1], Closure) or not function.takes(2):
        return _refusal(function)
    *_, total = _running(context, function, *arguments[:-1])
    return total


def _scan(context: Evaluator, *arguments: Operand) -> Values:
    if not isinstance(function := arguments[-1], Closure) or not function.takes(2):
        return _refusal(function)
    height, width = _shape(arguments[-2])
    context.require_room(height * width)
    results = Values.empty((height * width, len(context.rows)))
    for nth, total in enumerate(_running(context, function, *arguments[:-1])):
        if isinstance(total, Closure) or not (values := context.table(total)).is_single:
            if len(context.rows) > 1:
                raise Split(np.arange(len(context.rows)))
            return _NESTED
        results[nth] = values.where(values.kind == EMPTY, 0.0)[0, 0]
    return as_array(results.reshape(height, width, -1))


def _running(
    context: Evaluator, function: Closure, start: Operand, array: Operand | None = None
) -> Iterator[Operand | Closure]:
    """With no start, the first element is the first result."""
    total: Operand | Closure = OMITTED if array is None else start
    array = start if array is None else array
    height, width = _shape(array)
    context.require_calls(height * width)
    for nth in range(height * width):
        element = _parts(context, array, *np.divmod([nth], width))
        is_first = nth == 0 and total is OMITTED
        total = element if is_first else context.apply(function, [total, element])
        yield total


def _shape(operand: Operand) -> tuple[int, int]:
    heights, widths = size(operand)
    return common(heights), common(widths)


def _parts(context: Evaluator, array: Operand, down: Ints | None, across: Ints | None) -> Operand:
    """Elements, rows or columns, from 0, each in a member. Those of a range are references."""
    members = len(context.rows)
    count = max(len(line) for line in (down, across) if line is not None)

    def spread(each_member: Ints, steps: Ints | None) -> Ints:
        steps = np.zeros(count, np.intp) if steps is None else steps
        return (np.broadcast_to(each_member, members) + steps[:, None]).ravel()

    if isinstance(array, Reference):
        top, left = spread(array.top, down), spread(array.left, across)
        bottom = spread(array.bottom, None) if down is None else top
        right = spread(array.right, None) if across is None else left
        return Reference(array.sheet, top, left, bottom, right)
    values = context.table(array)
    height, width, own_members = values.shape
    nowhere = np.zeros(1, np.intp)
    rows = np.arange(height)[:, None, None] if down is None else spread(nowhere, down)[None, None]
    cols = np.arange(width)[None, :, None] if across is None else spread(nowhere, across)
    parts = values[rows, cols, spread(np.arange(members), None) % own_members]
    return as_array(parts) if down is None or across is None else parts


def _refusal(function: object) -> Values:
    return _WRONG.unless_failed(function[:1, :1]) if isinstance(function, Values) else _WRONG


def _not_in_calc(entry: Function) -> Function:
    def call(context: Evaluator, *arguments: object) -> Operand | Closure:
        if context.surroundings.is_calc_alone:
            raise Obstacle("unsure", message("formula.lambda_in_calc"))
        return entry.compute(context, *arguments)

    return replace(entry, compute=call)


def _giving_array(compute: Callable[..., Values], arity: range, takes: Signature) -> Function:
    return replace(of_ranges(compute, arity, takes), gives_array=True)


_FORMULAS = Signature((), (Takes.FORMULA,))
_ARRAYS = Signature((), (Takes.ARRAY,), Takes.LAMBDA)

_OF_LAMBDAS = {
    "BYCOL": _giving_array(partial(_by_line, 1), range(2, 3), _ARRAYS),
    "BYROW": _giving_array(partial(_by_line, 0), range(2, 3), _ARRAYS),
    "ISOMITTED": of_ranges(
        lambda context, given: Values.of(given is OMITTED), range(1, 2), Signature((Takes.LAMBDA,))
    ),
    "LAMBDA": of_ranges(_lambda, range(1, 255), _FORMULAS),
    "MAKEARRAY": _giving_array(
        may_fail(_make_array), range(3, 4), Signature((Takes.VALUE, Takes.VALUE, Takes.LAMBDA))
    ),
    "MAP": _giving_array(_map, range(2, 255), _ARRAYS),
    "REDUCE": replace(of_ranges(_reduce, range(2, 4), _ARRAYS), passes_references=True),
    "SCAN": _giving_array(_scan, range(2, 4), _ARRAYS),
}

FUNCTIONS = {
    "LET": replace(of_ranges(_let, range(3, 256, 2), _FORMULAS), passes_references=True),
    **{name: _not_in_calc(entry) for name, entry in _OF_LAMBDAS.items()},
}
