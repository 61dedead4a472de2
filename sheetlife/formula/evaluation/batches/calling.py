"""Names and LAMBDAs: what a name stands for, and what a call gives."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextvars import copy_context
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from sheetlife.formula.evaluation.batches.batch import Batch, Source
from sheetlife.formula.evaluation.batches.branches import PickedNames, Result, over, picked
from sheetlife.formula.functions import FUNCTIONS
from sheetlife.formula.limits import MAX_CALLS, MAX_DEEP_CALLS, MAX_DEPTH
from sheetlife.formula.obstacles import Interruption, Obstacle
from sheetlife.formula.operands import OMITTED, Closure, Operand, Split
from sheetlife.formula.syntax.tree import Call, ErrorValue, Name, Node, TableRef
from sheetlife.formula.values import Ints, Values, groups
from sheetlife.messages import message

_Outcome = TypeVar("_Outcome")

_DEEP = 8
_LARGEST_REMEMBERED = 64
"""Members of a batch whose calls are remembered. It bounds the memory that they take."""
_CALLS_ON_A_STACK = 8
"""After this many nested LAMBDAs the call goes on in a new thread, only to get a fresh stack:
Python's holds about a hundred, and raising its limit would let any code in the process crash it."""


@dataclass(frozen=True)
class Calls:
    """Counts the LAMBDA calls of one formula, to hold them to the limits."""

    depth: int = 0
    made: Counter[str] = field(default_factory=Counter)
    """How many in "all", and how many "deep" ones. Every depth shares it."""
    remembered: dict[Hashable, tuple[Closure, Values]] = field(default_factory=dict)
    """The results of deep calls, so that a recursion like Fibonacci's makes each only once.
    The LAMBDA is kept too, lest another get its id."""

    def deeper(self) -> "Calls":
        """The counts inside one more call. Raises `Obstacle` past a limit."""
        self.require_room(1)
        self.made["all"] += 1
        self.made["deep"] += self.depth >= _DEEP
        if self.made["deep"] > MAX_DEEP_CALLS:
            raise Obstacle("too-large", message("formula.recursion_limit", limit=MAX_DEEP_CALLS))
        if self.depth >= MAX_DEPTH:
            raise Obstacle("too-large", message("formula.depth_limit", limit=MAX_DEPTH))
        return Calls(self.depth + 1, self.made, self.remembered)

    def require_room(self, count: int) -> None:
        """Raise `Obstacle` if so many more calls would pass the limit."""
        if self.made["all"] + count > MAX_CALLS:
            raise Obstacle("too-large", message("formula.calls_limit", limit=MAX_CALLS))


class NamedBatch(Batch, ABC):
    """A batch with the names that LET and LAMBDA have given it, and what it has computed."""

    def __init__(self, source: Source, sheet: str, rows: Ints, cols: Ints, members: Ints) -> None:
        super().__init__(source, sheet, rows, cols, members)
        self.bound: Mapping[str, Operand | Closure] = {}
        self.calls = Calls()
        self.open_names: tuple[str, ...] = ()
        """The defined names that are being computed, each for the one before."""
        self._results: dict[int, Result] = {}
        self._values: dict[int, Values] = {}
        self._wider: tuple[Self, Ints] | None = None

    def knowing(self, bound: Mapping[str, Operand | Closure]) -> Self:
        """The same cells, with these names and no others."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin.bound, twin._results, twin._values, twin._wider = bound, {}, {}, None
        return twin

    def binding(self, names: Mapping[str, Operand | Closure]) -> Self:
        return self.knowing(over(names, self.bound))

    def narrowed(self, index: Ints) -> Self:
        """The members at these positions."""
        part = self.knowing(PickedNames(self.bound, index) if self.bound else {})
        part.rows, part.cols, part.members = self.rows[index], self.cols[index], self.members[index]
        part._wider = self, index
        return part

    def in_parts(
        self, index: Ints, compute: Callable[[Self, Ints], _Outcome]
    ) -> Iterator[tuple[Ints, _Outcome]]:
        """Compute for some of the members, in as many parts as they turn out to need."""
        waiting = [index]
        while waiting:
            index = waiting.pop()
            part = self.narrowed(index)
            try:
                outcome = compute(part, index)
            except Split as split:
                waiting += (index[group] for group in groups(split.labels))
            except Interruption as interruption:
                if interruption.members is None:
                    interruption.members = part.members
                raise
            else:
                yield index, outcome

    def apply_each(
        self, closure: Closure, arguments: Sequence[Operand], count: int
    ) -> Values | None:
        """Many calls in each member, as one batch with a member for each call."""
        members = len(self.rows)
        if members > 1:
            self.require_room(count * _largest_array(closure))
        owners = np.tile(np.arange(members), count)
        calls = self.knowing({}).narrowed(owners)
        if members > 1:
            closure = picked(closure, owners)

        def compute(part: Self, index: Ints) -> Values:
            result = apply(
                part, picked(closure, index), [picked(each, index) for each in arguments]
            )
            return part.values_of(result, ErrorValue.CALC)

        results = Values.empty(owners.shape)
        for index, values in calls.in_parts(np.arange(len(owners)), compute):
            if not values.is_single:
                if members > 1:
                    raise Split(np.arange(members))
                return None
            results[index] = values[0, 0]
        return results.reshape(count, members)

    def require_calls(self, count: int) -> None:
        self.calls.require_room(count)

    @abstractmethod
    def result(self, node: Node) -> Result: ...

    @abstractmethod
    def written(self, node: Node) -> Operand: ...

    @abstractmethod
    def values_of(self, result: Result, closure: ErrorValue) -> Values: ...


def named(batch: NamedBatch, name: Name) -> Result:
    """What LET or LAMBDA gave the name; or else its definition, its table or its function."""
    word = name.name.upper()
    if name.sheet is None and (given := batch.bound.get(word)) is not None:
        return given
    meaning = batch.source.formulas.meaning(name, batch.sheet)
    if meaning is None:
        if word in batch.book.tables:
            return batch.written(TableRef(word, (), ()))
        if word in FUNCTIONS:  # as in BYROW(A1:C3,SUM)
            return Closure(None, Call(word, ()), {})
        return Values.of(ErrorValue.NAME)
    key = f"{name.sheet}!{word}"
    if key in batch.open_names:
        raise Obstacle("circular", message("formula.name_by_itself", name=name.name))
    inner = batch.knowing({}) if batch.bound else batch
    outer_names, inner.open_names = inner.open_names, (*batch.open_names, key)
    try:
        return inner.result(meaning)
    finally:
        inner.open_names = outer_names


def not_a_lambda(callee: Operand) -> Values:
    """The result of calling what is no LAMBDA."""
    if isinstance(callee, Values):
        return Values.of(ErrorValue.VALUE).unless_failed(callee[:1, :1])
    return Values.of(ErrorValue.REF)


def apply(batch: NamedBatch, closure: Closure, arguments: Sequence[Operand | Closure]) -> Result:
    """The result of one call in each member."""
    key, remembered = _call_key(batch, closure, arguments), batch.calls.remembered
    if key in remembered:
        return remembered[key][1]
    drawn = batch.draws.times
    result = _called(batch, closure, arguments)
    if key and isinstance(result, Values) and result.is_single and drawn == batch.draws.times:
        remembered[key] = closure, result
    return result


def _call_key(
    batch: NamedBatch, closure: Closure, arguments: Sequence[Operand | Closure]
) -> Hashable:
    """All that a result depends on; or None, unless it is a deep call with plain single values."""
    if batch.calls.depth < _DEEP or len(batch.rows) > _LARGEST_REMEMBERED:
        return None
    arrays: list[NDArray[Any]] = [batch.rows, batch.cols, batch.members]
    for argument in arguments:
        if type(argument) is not Values or argument is OMITTED or not argument.is_single:
            return None
        arrays += argument.kind, argument.number
    names = id(closure.bound) if closure.bound else None
    return id(closure.body), closure.parameters, names, *(array.tobytes() for array in arrays)


def _called(batch: NamedBatch, closure: Closure, arguments: Sequence[Operand | Closure]) -> Result:
    parameters, body = closure.parameters, closure.body
    if parameters is None:
        assert isinstance(body, Call)
        parameters = tuple(Name(f"#{nth}") for nth in range(len(arguments)))
        body = replace(body, arguments=parameters)
    if not closure.takes(len(arguments)):
        return Values.of(ErrorValue.VALUE)
    given = [*arguments, *[OMITTED] * (len(parameters) - len(arguments))]
    names = {name.name.upper(): each for name, each in zip(parameters, given, strict=True)}
    inner = batch.knowing(over(names, closure.bound))
    inner.calls, inner.open_names = batch.calls.deeper(), ()
    if inner.calls.depth % _CALLS_ON_A_STACK:
        return inner.result(body)
    from concurrent.futures import ThreadPoolExecutor  # slow to import, and seldom needed

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(copy_context().run, inner.result, body).result()


def _largest_array(closure: Closure) -> int:
    """The size of the largest named array that each call would get a copy of."""
    sizes = [1]
    for known in closure.bound.values():
        if isinstance(known, Values) and known.shape[2] > 1:
            sizes.append(known.shape[0] * known.shape[1])
    return max(sizes)
