"""How a reader says what is wrong: the source, the line, and no more of the text than helps."""

from collections.abc import Iterator
from contextlib import contextmanager

from sheetlife.errors import InputError

_LONGEST_EXCERPT = 60


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Begin any complaint with the place that was being read."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{place}: {error}") from error


def line_at(text: str, position: int) -> str:
    return "line {}".format(text.count("\n", 0, position) + 1)


def excerpt(text: str) -> str:
    text = text.strip()
    return text if len(text) <= _LONGEST_EXCERPT else text[:_LONGEST_EXCERPT] + "…"
