"""Parts a batch whose members take different branches, and puts their results together again."""

from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias, TypeVar, cast

import numpy as np

from sheetlife.formula.operands import Closure, Operand, Reference, Split, Union
from sheetlife.formula.values import Ints, Values


@dataclass(frozen=True, eq=False)
class Mixed:
    """The results of members that took different branches, while some are references or arrays."""

    parts: Sequence[tuple[Ints, "Result"]]
    """Which members, and their result."""

    def split(self) -> Split:
        """The `Split` that parts the batch by branch, so that each part has one kind of result."""
        labels = np.zeros(sum(len(index) for index, _ in self.parts), np.intp)
        for label, (index, _) in enumerate(self.parts):
            labels[index] = label
        return Split(labels)


Result: TypeAlias = Operand | Closure | Mixed
Names: TypeAlias = Mapping[str, Operand | Closure]
_Kept = TypeVar("_Kept", bound=Operand | Closure)


def merged(parts: Sequence[tuple[Ints, Result]]) -> Values | Mixed:
    """One array if each part has single values."""
    if not all(isinstance(result, Values) and result.is_single for _, result in parts):
        return Mixed(parts)
    whole = Values.empty((sum(len(index) for index, _ in parts),))
    for index, result in parts:
        whole[index] = cast(Values, result)[0, 0]
    return whole.reshape(1, 1, -1)


def picked(result: _Kept, index: Ints) -> _Kept:
    """The result for the members at these positions, which may repeat."""
    part: Operand | Closure = result
    if isinstance(result, Values) and result.shape[2] > 1:
        part = type(result)(result.kind.take(index, 2), result.number.take(index, 2))
    elif isinstance(result, Reference) and not result.is_shared:
        top, left = _line(result.top, index), _line(result.left, index)
        bottom = top if result.bottom is result.top else _line(result.bottom, index)
        right = left if result.right is result.left else _line(result.right, index)
        part = Reference(result.sheet, top, left, bottom, right)
    elif isinstance(result, Union):
        part = Union(tuple(picked(area, index) for area in result.parts))
    elif isinstance(result, Closure) and result.bound:
        part = replace(result, bound=PickedNames(result.bound, index))
    return cast(_Kept, part)


def _line(numbers: Ints, index: Ints) -> Ints:
    return numbers if len(numbers) == 1 else numbers.take(index)


def over(inner: Names, outer: Names) -> Names:
    """The names of both, where the inner ones hide the outer."""
    return ChainMap(cast(Any, inner), cast(Any, outer))  # neither is ever written to


class PickedNames(Mapping[str, Operand | Closure]):
    """What names stand for in some members. Each is picked out only if it is used."""

    def __init__(self, names: Names, index: Ints) -> None:
        self._names, self._index = names, index
        self._picked: dict[str, Operand | Closure] = {}

    def __getitem__(self, name: str) -> Operand | Closure:
        if name not in self._picked:
            self._picked[name] = picked(self._names[name], self._index)
        return self._picked[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __bool__(self) -> bool:
        return True
