"""Takes what a script naturally passes, and refuses the rest by the argument's name."""

import reprlib
from numbers import Integral, Real

from sheetlife.errors import InputError, LimitError
from sheetlife.messages import Message, message


def whole_number(value: object, name: str) -> int:
    """An `int` from any number that is whole, such as numpy's or 5.0."""
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real) and float(value).is_integer():
        return int(float(value))
    raise wrong_argument(value, name, message("life.a_whole_number"))


def within(value: object, name: str, limit: int) -> int:
    """A whole number from 1 to a limit."""
    if not 1 <= (number := whole_number(value, name)) <= limit:
        raise LimitError(message("life.out_of_range", name=name, number=number, limit=limit))
    return number


def seconds(value: object, name: str) -> float:
    """A length of time, which must be more than none."""
    if not isinstance(value, Real):
        raise wrong_argument(value, name, message("life.some_seconds"))
    if not float(value) > 0:
        raise InputError(message("life.bad_time_limit", seconds=value))
    return float(value)


def require_kind(value: object, kind: type, name: str) -> None:
    """Refuse anything but an instance of this class."""
    if not isinstance(value, kind):
        raise wrong_argument(value, name, message("life.an_instance", kind=kind.__name__))


def require_function(value: object, name: str) -> None:
    """Refuse anything that cannot be called."""
    if not callable(value):
        raise wrong_argument(value, name, message("life.a_function"))


def wrong_argument(value: object, name: str, wanted: Message) -> InputError:
    """The error for an argument of the wrong type. Only a plain value is quoted in it."""
    is_plain = value is None or isinstance(value, str | Real)
    given = reprlib.repr(value) if is_plain else type(value).__name__
    return InputError(message("life.wrong_argument", name=name, wanted=wanted, given=given))
