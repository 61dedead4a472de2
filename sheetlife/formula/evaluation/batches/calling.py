"""Names and LAMBDAs: what a name stands for, and what a call gives."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from contextvars import copy_context
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from sheetlife.formula.evaluation.batches.branches import Result, over, picked
from sheetlife.formula.functions import FUNCTIONS
from sheetlife.formula.limits import MAX_CALLS, MAX_DEEP_CALLS, MAX_DEPTH
from sheetlife.formula.obstacles import Obstacle
from sheetlife.formula.operands import OMITTED, Closure, Operand, Split
from sheetlife.formula.syntax.tree import Call, ErrorValue, Name, TableRef
from sheetlife.formula.values import Ints, Values
from sheetlife.messages import message

if TYPE_CHECKING:
    from sheetlife.formula.evaluation.batches.scope import Scope

_DEEP = 8
_LARGEST_REMEMBERED = 64
"""Members of a batch whose calls are remembered. It bounds the memory that they take."""
_CALLS_ON_A_STACK = 8
"""Python's stack is short, and raising its limit would change the whole process. So a deep
recursion goes on in a new thread, which has a stack of its own, while the old one waits."""


@dataclass(frozen=True)
class Calls:
    """How far the LAMBDAs of one formula have gone."""

    depth: int = 0
    made: Counter[str] = field(default_factory=Counter)
    """How many in "all", and how many "deep" ones. Every depth shares it."""
    remembered: dict[Hashable, tuple[Closure, Values]] = field(default_factory=dict)
    """The results of deep calls, so that a recursion like Fibonacci's makes each only once.
    The LAMBDA is kept too, lest another get its id."""

    def deeper(self) -> Calls:
        """The account inside one more call, or the obstacle to making it."""
        self.require_room(1)
        self.made["all"] += 1
        self.made["deep"] += self.depth >= _DEEP
        if self.made["deep"] > MAX_DEEP_CALLS:
            raise Obstacle("too-large", message("formula.recursion_limit", limit=MAX_DEEP_CALLS))
        if self.depth >= MAX_DEPTH:
            raise Obstacle("too-large", message("formula.depth_limit", limit=MAX_DEPTH))
        return Calls(self.depth + 1, self.made, self.remembered)

    def require_room(self, count: int) -> None:
        """Before so many more calls."""
        if self.made["all"] + count > MAX_CALLS:
            raise Obstacle("too-large", message("formula.calls_limit", limit=MAX_CALLS))


def named(scope: Scope, name: Name) -> Result:
    """What LET or LAMBDA gave the name; or else its definition, its table or its function."""
    word = name.name.upper()
    if name.sheet is None and (given := scope.bound.get(word)) is not None:
        return given
    meaning = scope.source.formulas.meaning(name, scope.sheet)
    if meaning is None:
        if word in scope.book.tables:
            return scope.written(TableRef(word, (), ()))
        if word in FUNCTIONS:  # as in BYROW(A1:C3,SUM)
            return Closure(None, Call(word, ()), {})
        return Values.of(ErrorValue.NAME)
    key = f"{name.sheet}!{word}"
    if key in scope.open_names:
        raise Obstacle("circular", message("formula.name_by_itself", name=name.name))
    inner = scope.knowing({}) if scope.bound else scope
    outer_names, inner.open_names = inner.open_names, (*scope.open_names, key)
    try:
        return inner.result(meaning)
    finally:
        inner.open_names = outer_names


def not_a_lambda(callee: Operand) -> Values:
    """The result of calling what is no LAMBDA."""
    if isinstance(callee, Values):
        return Values.of(ErrorValue.VALUE).unless_failed(callee[:1, :1])
    return Values.of(ErrorValue.REF)


def apply(scope: Scope, closure: Closure, arguments: Sequence[Operand | Closure]) -> Result:
    """The result of one call in each member."""
    key, remembered = _call_key(scope, closure, arguments), scope.calls.remembered
    if key in remembered:
        return remembered[key][1]
    result = _called(scope, closure, arguments)
    if key and isinstance(result, Values) and result.is_single:
        remembered[key] = closure, result
    return result


def _call_key(scope: Scope, closure: Closure, arguments: Sequence[Operand | Closure]) -> Hashable:
    """All that a result depends on; or None, unless it is a deep call with plain single values."""
    if scope.calls.depth < _DEEP or len(scope.rows) > _LARGEST_REMEMBERED:
        return None
    arrays: list[NDArray[Any]] = [scope.rows, scope.cols, scope.members]
    for argument in arguments:
        if type(argument) is not Values or argument is OMITTED or not argument.is_single:
            return None
        arrays += argument.kind, argument.number
    names = id(closure.bound) if closure.bound else None
    return id(closure.body), closure.parameters, names, *(array.tobytes() for array in arrays)


def _called(scope: Scope, closure: Closure, arguments: Sequence[Operand | Closure]) -> Result:
    parameters, body = closure.parameters, closure.body
    if parameters is None:
        assert isinstance(body, Call)
        parameters = tuple(Name(f"#{nth}") for nth in range(len(arguments)))
        body = replace(body, arguments=parameters)
    if not closure.takes(len(arguments)):
        return Values.of(ErrorValue.VALUE)
    given = [*arguments, *[OMITTED] * (len(parameters) - len(arguments))]
    names = {name.name.upper(): each for name, each in zip(parameters, given, strict=True)}
    inner = scope.knowing(over(names, closure.bound))
    inner.calls, inner.open_names = scope.calls.deeper(), ()
    if inner.calls.depth % _CALLS_ON_A_STACK:
        return inner.result(body)
    from concurrent.futures import ThreadPoolExecutor  # slow to import, and seldom needed

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(copy_context().run, inner.result, body).result()


def apply_each(
    scope: Scope, closure: Closure, arguments: Sequence[Operand], count: int
) -> Values | None:
    """Many calls in each member, as one batch with a member for each call."""
    members = len(scope.rows)
    if members > 1:
        scope.require_room(count * _largest_array(closure))
    owners = np.tile(np.arange(members), count)
    calls = scope.knowing({}).narrowed(owners)
    if members > 1:
        closure = picked(closure, owners)

    def compute(part: Scope, index: Ints) -> Values:
        result = apply(part, picked(closure, index), [picked(each, index) for each in arguments])
        return part.values_of(result, ErrorValue.CALC)

    results = Values.empty(owners.shape)
    for index, values in calls.in_parts(np.arange(len(owners)), compute):
        if not values.is_single:
            if members > 1:
                raise Split(np.arange(members))
            return None
        results[index] = values[0, 0]
    return results.reshape(count, members)


def _largest_array(closure: Closure) -> int:
    """Of those that it knows by name and that differ by member: each call gets a copy."""
    sizes = [1]
    for known in closure.bound.values():
        if isinstance(known, Values) and known.shape[2] > 1:
            sizes.append(known.shape[0] * known.shape[1])
    return max(sizes)
