"""Arguments that say how a function works or what shape it gives. A batch must agree on them."""

from collections.abc import Callable
from typing import TypeVar

from sheetlife.formula.functions.coercion import as_numbers, as_truths, integers
from sheetlife.formula.functions.entry import Context
from sheetlife.formula.obstacles import Obstacle
from sheetlife.formula.operands import OMITTED, agreed, common
from sheetlife.formula.syntax.tree import ErrorValue
from sheetlife.formula.values import ERROR, Values
from sheetlife.messages import message

_Result = TypeVar("_Result")


class ErrorResult(Exception):  # noqa: N818
    """Ends a function early: its result is an error value, for the whole batch."""

    def __init__(self, error: Values | ErrorValue) -> None:
        self.result = error if isinstance(error, Values) else Values.of(error)


def has_failed(value: Values) -> bool:
    """Whether each member's one value is an error."""
    return not value.is_plain and agreed(value.kind == ERROR)


def checked(value: Values) -> Values:
    """One value for each member, which is no error."""
    if not value.is_single:
        raise Obstacle("unsure", message("functions.array_as_setting"))
    if has_failed(value):
        raise ErrorResult(value)
    return value


def whole_setting(context: Context, value: Values, default: int) -> int:
    """A size or a mode, cut toward 0."""
    if value is OMITTED:
        return default
    return common(integers(checked(as_numbers(context, value)).number))


def switch(context: Context, value: Values) -> bool:
    """A condition, which is false if it is left out."""
    return agreed(checked(as_truths(context, value)).number != 0)


def may_fail(compute: Callable[..., _Result]) -> Callable[..., _Result | Values]:
    """Lets a function, and what it calls, raise `ErrorResult`."""

    def call(*arguments: object) -> _Result | Values:
        try:
            return compute(*arguments)
        except ErrorResult as failed:
            return failed.result

    return call
