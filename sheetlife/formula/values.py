"""Spreadsheet values by the array: a kind and a number for each, so that numpy does the work."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sheetlife.formula.syntax.tree import ErrorValue, Value
from sheetlife.formula.text_numbers import number_of, text_of

Ints: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]
Floats: TypeAlias = NDArray[np.float64]

EMPTY, NUMBER, LOGICAL, TEXT, ERROR = range(5)
"""The kinds. Those before TEXT take part in arithmetic as they are."""

Coded: TypeAlias = tuple[int, float]
"""One value as its kind and number. A text's number comes from `text_numbers`."""

_ERRORS = list(ErrorValue)


def encode(value: Value) -> Coded:
    """A value as its kind and number."""
    match value:
        case None:
            return EMPTY, 0.0
        case bool():
            return LOGICAL, float(value)
        case str():
            return TEXT, number_of(value)
        case ErrorValue():
            return ERROR, _ERRORS.index(value)
    return NUMBER, float(value)


def decode(kind: int, number: float) -> Value:
    """The value of a kind and a number."""
    if kind == TEXT:
        return text_of(int(number))
    if kind == ERROR:
        return _ERRORS[int(number)]
    return (None, float(number), bool(number))[kind]


def shown(value: Value) -> str:
    """A value as a cell in the General format shows it, given room."""
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case str():
            return value
        case ErrorValue():
            return value.value
    return f"{value + 0.0:.15G}"  # adding 0 turns -0 into 0


def least(numbers: NDArray[Any]) -> int:
    """The least of some whole numbers. On small arrays it is several times as quick as `min`."""
    number: int = numbers.item(numbers.argmin())
    return number


def most(numbers: NDArray[Any]) -> int:
    """The most of some whole numbers. On small arrays it is several times as quick as `max`."""
    number: int = numbers.item(numbers.argmax())
    return number


def groups(labels: Ints) -> list[Ints]:
    """For each label that occurs, from the least: the places that have it, in order."""
    order = labels.argsort(kind="stable")
    return np.split(order, np.flatnonzero(np.diff(labels[order])) + 1) if len(order) else []


def joint_labels(columns: list[Ints]) -> tuple[Ints, Ints]:
    """Label the distinct rows of some columns: the first row of each label, and each row's."""
    labels = firsts = np.zeros(len(columns[0]), np.intp)
    for column in columns:
        _, firsts, labels = np.unique(labels * (column.max() + 1) + column, True, True)
    return firsts, labels


@dataclass(frozen=True, eq=False, slots=True)
class Values:
    """Two arrays of one shape. In a formula that is rows × columns × the cells computed at once."""

    kind: NDArray[np.uint8]
    number: Floats

    @staticmethod
    def of(value: Value) -> "Values":
        kind, number = encode(value)
        return Values(np.array([[[kind]]], np.uint8), np.array([[[number]]], float))

    @staticmethod
    def listing(values: Iterable[Value]) -> "Values":
        coded = np.array([encode(value) for value in values], float).reshape(-1, 2)
        return Values(coded[:, 0].astype(np.uint8), coded[:, 1])

    @staticmethod
    def empty(shape: tuple[int, ...]) -> "Values":
        return Values(np.zeros(shape, np.uint8), np.zeros(shape))

    @staticmethod
    def numbers(numbers: ArrayLike, kind: int = NUMBER) -> "Values":
        array = np.asarray(numbers, float)
        kinds = np.empty(array.shape, np.uint8)
        kinds.fill(kind)
        return Values(kinds, array)

    @staticmethod
    def logicals(truths: ArrayLike) -> "Values":
        return Values.numbers(truths, LOGICAL)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.kind.shape

    @property
    def is_plain(self) -> bool:
        """Whether there is no text and no error, so that arithmetic takes all as it is."""
        return not self.kind.size or most(self.kind) < TEXT

    @property
    def is_single(self) -> bool:
        """Whether each member has one value, and not an array."""
        return self.kind.shape[:2] == (1, 1)

    @property
    def is_numeric(self) -> Mask:
        mask: Mask = (self.kind == NUMBER) | (self.kind == LOGICAL)
        return mask

    def __getitem__(self, index: Any) -> "Values":
        return Values(self.kind[index], self.number[index])

    def __setitem__(self, index: Any, values: "Values") -> None:
        self.kind[index], self.number[index] = values.kind, values.number

    def rearranged(self, move: Callable[[NDArray[Any]], NDArray[Any]]) -> "Values":
        return Values(move(self.kind), move(self.number))

    def take(self, flat_index: Ints) -> "Values":
        return Values(self.kind.take(flat_index), self.number.take(flat_index))

    def reshape(self, *shape: int) -> "Values":
        return Values(self.kind.reshape(shape), self.number.reshape(shape))

    def broadcast(self, shape: tuple[int, ...]) -> "Values":
        if shape == self.shape:
            return self
        return Values(np.broadcast_to(self.kind, shape), np.broadcast_to(self.number, shape))

    def where(self, mask: Mask, other: "Values | Value") -> "Values":
        """These values, but `other` where the mask is set."""
        if not np.count_nonzero(mask):
            return self
        kind, number = (other.kind, other.number) if isinstance(other, Values) else encode(other)
        return Values(np.where(mask, kind, self.kind), np.where(mask, number, self.number))

    def unless_failed(self, *sources: "Values") -> "Values":
        """These values, but the first error of the sources wherever they have one."""
        values = self
        for source in reversed(sources):
            if not source.is_plain:
                values = values.where(source.kind == ERROR, source)
        return values

    def holds(self, value: Value) -> Mask:
        kind, number = encode(value)
        mask: Mask = (self.kind == kind) & (self.number == number)
        return mask

    def distinct(self) -> tuple[list[Value], Ints]:
        """The values that occur, and which of them each element is."""
        if not self.number.any():  # as with dead cells: this spares a sort
            kinds = np.flatnonzero(np.bincount(self.kind.ravel()))
            return [decode(kind, 0) for kind in kinds.tolist()], kinds.searchsorted(self.kind)
        keys, which = np.unique(self.kind + 1j * self.number, return_inverse=True)
        return [decode(int(key.real), key.imag) for key in keys], which.reshape(self.shape)

    def each(self, convert: Callable[[Value], Value]) -> "Values":
        """Apply a Python function, once for each distinct value."""
        values, which = self.distinct()
        return Values.listing(map(convert, values)).take(which)

    def item(self, *index: int) -> Value:
        return decode(self.kind.item(*index), self.number.item(*index))

    def tolist(self) -> list[list[Value]]:
        """The rows of a two-dimensional array, as Python values."""
        values, which = self.distinct()
        return [[values[index] for index in row] for row in which.tolist()]
